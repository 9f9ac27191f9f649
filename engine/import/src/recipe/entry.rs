//! A recipe's ingredients and its result.

use packwright_base::Id;
use serde_json::Value;

use crate::{
    reference::{Reference, parse_id, spell},
    toml_text::{Table, Toml},
};

/// The largest stack that Minecraft allows a result.
const MAX_COUNT: i64 = 99;
/// Well within the nesting that the loader allows a file.
const MAX_COMPONENT_DEPTH: usize = 32;

pub(super) struct Ingredient {
    pub choices: Vec<Reference>,
    pub slot: Option<&'static str>,
}

impl Ingredient {
    pub(super) fn parse(json: &Value, slot: Option<&'static str>) -> Result<Self, String> {
        let choices = json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice).iter().map(|choice| {
            Reference::parse(choice.as_str().ok_or("an ingredient is not an id, a `#tag` or a list of them")?)
        });
        let choices = choices.collect::<Result<Vec<_>, String>>()?;
        if choices.is_empty() { Err("an ingredient is an empty list".into()) } else { Ok(Self { choices, slot }) }
    }

    pub(super) fn toml(&self, pack_id: &str) -> Toml {
        let item = Toml::one_or_more(self.choices.iter().map(|choice| choice.spell(pack_id)));
        match self.slot {
            Some(slot) => Table::default().with("item", item).with("slot", slot).into(),
            None if self.choices.len() > 1 => Table::default().with("item", item).into(),
            None => item,
        }
    }
}

pub(super) struct Product {
    pub item: Id,
    count: i64,
    components: Table,
}

impl Product {
    pub(super) fn parse(json: &Value) -> Result<Self, String> {
        let item = parse_id(json.as_str().or(json["id"].as_str()).ok_or("its result has no `id`")?)?;
        let count = json.get("count").map_or(Some(1), Value::as_i64).filter(|count| (1..=MAX_COUNT).contains(count));
        let count = count.ok_or_else(|| format!("its result's `count` is not a whole number from 1 to {MAX_COUNT}"))?;
        let components = match json.get("components").map(|json| component(json, 0)).transpose()? {
            None => Table::default(),
            Some(Toml::Table(components)) => components,
            Some(_) => return Err("its result's `components` is not an object".into()),
        };
        Ok(Self { item, count, components })
    }

    pub(super) fn toml(&self, pack_id: &str) -> Toml {
        let mut table = Table::default().with("item", spell(&self.item, pack_id));
        if self.count != 1 {
            table.set("amount", self.count);
        }
        if !self.components.is_empty() {
            table.set("components", self.components.clone());
        }
        table.or_shorthand()
    }
}

fn component(json: &Value, depth: usize) -> Result<Toml, String> {
    if depth > MAX_COMPONENT_DEPTH {
        return Err(format!("its result's components nest more than {MAX_COMPONENT_DEPTH} deep"));
    }
    Ok(match json {
        Value::Null => return Err("its result's components hold a null, which TOML cannot".into()),
        Value::Bool(value) => (*value).into(),
        Value::String(text) => text.as_str().into(),
        Value::Number(number) => match (number.as_i64(), number.as_f64()) {
            (Some(whole), _) => whole.into(),
            (None, Some(fraction)) if number.is_f64() => Toml::Float(fraction),
            _ => return Err(format!("its result's components hold {number}, which is too large for TOML")),
        },
        Value::Array(values) => {
            Toml::List(values.iter().map(|value| component(value, depth + 1)).collect::<Result<_, _>>()?)
        }
        Value::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| Ok((key, component(value, depth + 1)?)));
            fields.collect::<Result<Table, String>>()?.into()
        }
    })
}
