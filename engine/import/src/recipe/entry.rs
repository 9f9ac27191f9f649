//! An input or an output: what, how much, and how likely.

use packwright_format::Amount;
use serde::Deserialize;
use serde_json::Value;

use super::{
    fields::whole,
    ingredient::{Choice, ID_KEYS, TAG_KEYS, WRAPPER_KEYS},
};
use crate::{
    load_condition::World,
    map::{EntryRule, Substance},
    reference::{Reference, parse_id},
    toml_text::{Table, Toml},
};

#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub substance: Substance,
    /// An output has one, and energy none.
    pub choices: Vec<Choice>,
    pub amount: i64,
    pub chance: f64,
    pub slot: Option<String>,
    pub components: Table,
    /// The slot of the input whose components an output keeps.
    pub components_from: Option<&'static str>,
    pub is_tool: bool,
}

pub(super) struct EntryReader<'a> {
    pub world: World<'a>,
    /// How the entries that were read differ from their file.
    pub guesses: Vec<String>,
}

impl EntryReader<'_> {
    /// One item, as Minecraft's own recipe types take.
    pub(super) fn plain_input(&mut self, json: &Value, slot: Option<&str>) -> Result<Entry, String> {
        let (choices, components) = self.ingredient(json)?;
        let (substance, slot) = (Substance::Item, slot.map(String::from));
        Ok(Entry {
            substance,
            choices,
            amount: 1,
            chance: 1.0,
            slot,
            components,
            components_from: None,
            is_tool: false,
        })
    }

    pub(super) fn input(&mut self, json: &Value, rule: &EntryRule) -> Result<Entry, String> {
        let mut entry = measured(json, rule)?;
        if entry.chance > 1.0 {
            return Err("an input's `chance` is more than 1".into());
        }
        if entry.substance != Substance::Energy {
            (entry.choices, entry.components) = self.ingredient(json)?;
        }
        checked(entry)
    }

    /// A chance above 1 is some for certain and perhaps one more, which takes two entries.
    pub(super) fn outputs(&mut self, json: &Value, rule: &EntryRule) -> Result<Vec<Entry>, String> {
        let mut entry = measured(json, rule)?;
        if entry.substance != Substance::Energy {
            let stack = layers(json).last().unwrap_or(json);
            entry.choices = vec![Choice::Named(self.product(stack, entry.substance)?)];
            let holder = layers(json).find(|layer| layer.get("components").or(layer.get("nbt")).is_some());
            entry.components = self.components(holder.unwrap_or(stack))?;
        }
        let entry = checked(entry)?;
        if entry.chance <= 1.0 {
            return Ok(vec![entry]);
        }
        let amount = checked_amount(&(entry.amount as f64 * entry.chance.trunc()).into())?;
        // Rounded, so that 1.1 leaves 0.1.
        let extra = Entry { chance: (entry.chance.fract() * 1e9).round() / 1e9, ..entry.clone() };
        Ok([Entry { amount, chance: 1.0, ..entry }, extra].into_iter().filter(|entry| entry.chance > 0.0).collect())
    }

    fn product(&mut self, stack: &Value, substance: Substance) -> Result<Reference, String> {
        let tag = TAG_KEYS.iter().find_map(|key| stack[key].as_str());
        if let Some(id) = stack.as_str().or_else(|| ID_KEYS.iter().find_map(|key| stack[key].as_str())) {
            return parse_id(id).map(Reference::One);
        }
        let tag = parse_id(tag.ok_or("a result has neither an `id` nor an `item`")?)?;
        let (names, tags) = if substance == Substance::Fluid { self.world.fluids } else { self.world.items };
        let first = tags.contents(&tag).find(|member| names.contains(member));
        let first = first.ok_or_else(|| format!("its result is `#{tag}`, which holds nothing of the sources'"))?;
        self.guesses.push(format!("its result is `#{tag}`, and `{first}` is chosen"));
        Ok(Reference::One(first.clone()))
    }

    /// The `components` of a stack or an ingredient, or the `nbt` that came before those.
    pub(super) fn components(&mut self, json: &Value) -> Result<Table, String> {
        let convert = |json| Toml::from_json(json).map_err(|fault| format!("its components hold {fault}"));
        match (json.get("components"), json.get("nbt")) {
            (Some(components), _) => match convert(components)? {
                Toml::Table(components) => Ok(components),
                _ => Err("its `components` is not an object".into()),
            },
            (_, Some(nbt)) if nbt.as_object().is_none_or(|fields| !fields.is_empty()) && !nbt.is_null() => {
                self.guesses.push("`nbt` becomes the component `minecraft:custom_data`".into());
                Ok(Table::default().with("minecraft:custom_data", convert(nbt)?))
            }
            _ => Ok(Table::default()),
        }
    }
}

/// The value, and each object that it wraps, from the outside in.
fn layers(json: &Value) -> impl Iterator<Item = &Value> {
    let is_wrapped = |inner: &&Value| inner.is_object();
    std::iter::successors(Some(json), move |outer| {
        WRAPPER_KEYS.iter().filter_map(|key| outer.get(key)).find(is_wrapped)
    })
}

/// An entry with all but what it is of.
fn measured(json: &Value, rule: &EntryRule) -> Result<Entry, String> {
    let find = |keys: &[&str]| layers(json).find_map(|layer| keys.iter().find_map(|key| layer.get(key)));
    // Since 1.20.5, all that tells a stack of fluid from one of items is that it has an `amount` for a `count`.
    let is_fluid = find(&ID_KEYS[2..]).or(find(&TAG_KEYS[1..])).is_some()
        || find(&["amount"]).is_some() && (find(&["id"]).is_some() || json["type"] == "neoforge:tag");
    let substance = rule.kind.unwrap_or(if is_fluid { Substance::Fluid } else { Substance::Item });
    let amount = match find(&["count", "amount", "Count", "Amount"]).or(find(&["content"]).filter(|it| it.is_number()))
    {
        Some(amount) => checked_amount(amount)?,
        None if substance == Substance::Energy => checked_amount(json)?,
        None => rule.amount.map_or(1, Amount::get),
    };
    let scale = find(&["maxChance", "max_chance"]).and_then(Value::as_f64).unwrap_or(1.0);
    let chance = match find(&["chance", "probability"]) {
        Some(json) => {
            let chance = json.as_f64().map(|chance| chance / scale).filter(|chance| (0.0..1e6).contains(chance));
            chance.ok_or_else(|| format!("a `chance` is {json}, which is no likelihood"))?
        }
        None => rule.chance.map_or(1.0, |chance| chance.get()),
    };
    let slot = rule.slot.as_ref().map(|slot| slot.0.clone());
    Ok(Entry {
        substance,
        choices: Vec::new(),
        amount,
        chance,
        slot,
        components: Table::default(),
        components_from: None,
        is_tool: rule.tool,
    })
}

fn checked_amount(json: &Value) -> Result<i64, String> {
    let amount = whole(json).and_then(|amount| Amount::deserialize(Value::from(amount)).ok());
    amount
        .map(Amount::get)
        .ok_or_else(|| format!("a `count` or an `amount` is {json}, which is no whole number from 1 up"))
}

fn checked(entry: Entry) -> Result<Entry, String> {
    match entry.substance {
        Substance::Item => Ok(entry),
        _ if entry.is_tool => Err("its tool is not an item".into()),
        _ if !entry.components.is_empty() => Err("a fluid has components, which only items can".into()),
        _ => Ok(entry),
    }
}
