use std::{collections::BTreeSet, ops::RangeInclusive};

use packwright_base::{Code, did_you_mean, is_name};
use packwright_content::*;
use packwright_format::{self as format, ConditionType, PropertyValue};

use super::{
    at::{At, every},
    block::Blocks,
    mod_data::{self, Schemas},
};
use crate::{definition::Kind, fault::quoted, limits};

/// What conditions may refer to.
#[derive(Clone, Copy)]
pub(super) struct Subjects<'a> {
    pub blocks: &'a Blocks,
    pub schemas: &'a Schemas,
    /// The names of the values: a machine's own, or for a recipe those of all machines.
    pub values: &'a BTreeSet<&'a str>,
}

/// Links the `conditions` of what `at` points to.
pub(super) fn link(at: &At<'_>, written: &[format::Condition], subjects: Subjects<'_>) -> Option<Conditions> {
    let at = at.key("conditions");
    at.within_limit(written.len() as u64, limits::CONDITIONS, "conditions")?;
    let subject_of = |it: &format::Condition| {
        let in_full = |name: &String| at.vantage().full_name(Kind::ModCondition, name);
        (
            it.subject,
            if it.subject == ConditionType::Mod { it.name.as_ref().map(in_full) } else { it.name.clone() },
            it.at,
        )
    };
    let link = |at: &At<'_>, it: &format::Condition| {
        let group = written.iter().position(|other| subject_of(other) == subject_of(it))? as u8;
        check_keys(at, it)?;
        at.key("label").require(it.label.as_deref().is_none_or(is_name), "a label uses a-z 0-9 _ . / -")?;
        let label = it.label.as_deref().map(Into::into);
        Some(Condition { question: question(at, it, subjects)?, reverse: it.reverse, group, label })
    };
    at.all(written, link).map(|all| Conditions(all.into()))
}

fn check_keys(at: &At<'_>, written: &format::Condition) -> Option<()> {
    let (needed, optional): (&[&str], &[&str]) = match written.subject {
        ConditionType::Weather | ConditionType::Biome => (&["is"], &[]),
        ConditionType::Block => (&["at", "is"], &["state"]),
        ConditionType::Value => (&["name"], &["is", "min", "max"]),
        ConditionType::Mod => (&["name"], &["data"]),
        _ => (&[], &["min", "max"]),
    };
    let format::Condition { is, min, max, name, at: offset, state, data, .. } = written;
    let given = [
        ("is", is.is_some()),
        ("min", min.is_some()),
        ("max", max.is_some()),
        ("name", name.is_some()),
        ("at", offset.is_some()),
        ("state", state.is_some()),
        ("data", data.is_some()),
    ];
    let own = [needed, optional].concat();
    if let Some((key, _)) = given.iter().find(|(key, is_given)| *is_given && !own.contains(key)) {
        let fault = at.key(key).key_fault(Code::UnknownKey, format!("this type of condition has no `{key}`"));
        return at.report(fault.help(format!("it has: {}", own.join(", "))));
    }
    let absent = given.iter().find(|(key, is_given)| !is_given && needed.contains(key));
    absent.map_or(Some(()), |(key, _)| at.report(at.fault(Code::MissingKey, format!("missing key \"{key}\""))))
}

fn question(at: &At<'_>, written: &format::Condition, subjects: Subjects<'_>) -> Option<Question> {
    let (at_is, is) = (at.key("is"), written.is.as_deref().unwrap_or_default());
    let range = |whole: RangeInclusive<i64>, what: &str| {
        for (key, bound) in [("min", written.min), ("max", written.max)] {
            let message = format!("{what} is from {} to {}", whole.start(), whole.end());
            at.key(key).require(bound.is_none_or(|bound| whole.contains(&bound.get())), &message)?;
        }
        let range =
            written.min.map_or(*whole.start(), format::Int::get)..=written.max.map_or(*whole.end(), format::Int::get);
        let may_wrap = written.subject == ConditionType::TimeOfDay;
        at.key("min").require(may_wrap || !range.is_empty(), "`min` is above `max`, so this never holds")?;
        Some(range)
    };
    Some(match written.subject {
        ConditionType::Signal => Question::Signal(range(0..=15, "a signal")?),
        ConditionType::Light => Question::Light(range(0..=15, "light")?),
        ConditionType::Height => Question::Height(range(i64::MIN..=i64::MAX, "a height")?),
        ConditionType::TimeOfDay => {
            let range = range(0..=i64::from(DAY) - 1, "a time of day")?;
            Question::TimeOfDay([*range.start() as u32, *range.end() as u32])
        }
        ConditionType::Weather => Question::Weather(at_is.all(is, |at, PropertyValue(name)| {
            Weather::named(name).or_else(|| {
                let fault = at.fault(Code::InvalidValue, format!("unknown weather {}", quoted(name)));
                at.report(fault.help(did_you_mean(name, Weather::ALL.map(Weather::name))))
            })
        })?),
        ConditionType::Biome => Question::Biome(at_is.all(is, |at, PropertyValue(name)| {
            Some(at.linker().names(Kind::Biome).ids()[at.resolve(Kind::Biome, name)?].clone())
        })?),
        ConditionType::Block => Question::Block {
            at: written.at?.map(format::Int::i32).into(),
            states: states(at, written, subjects.blocks)?.into(),
        },
        ConditionType::Mod => {
            let number = at.key("name").resolve(Kind::ModCondition, written.name.as_deref()?)?;
            let (schema, declared) = (
                subjects.schemas.conditions[number].as_ref()?,
                at.linker().declared(Kind::ModCondition)[number].definition,
            );
            Question::Mod {
                id: declared.id.clone(),
                data: mod_data::link(&at.key("data"), &written.data.clone().unwrap_or_default(), schema)?,
                is_restless: declared.value::<format::ModCondition>()?.every_tick,
            }
        }
        ConditionType::Value => {
            let name = written.name.as_deref()?;
            if !subjects.values.contains(name) && !at.linker().may_hide(Kind::Machine) {
                let fault = at.key("name").fault(Code::UnknownId, format!("unknown value {}", quoted(name)));
                let help = did_you_mean(name, subjects.values.iter().copied());
                return at.report(fault.help(help.unwrap_or("declare it in the machine's `values`".into())));
            }
            at_is.require(
                is.is_empty() || written.min.or(written.max).is_none(),
                "give either `is`, or `min` and `max`",
            )?;
            let exactly = |at: &At<'_>, PropertyValue(text): &PropertyValue| {
                let number = text.parse().ok().or(text.parse::<bool>().ok().map(i64::from));
                number.map(|it| it..=it).or_else(|| at.invalid("a value is a whole number, true or false"))
            };
            let any_of =
                if is.is_empty() { vec![range(i64::MIN..=i64::MAX, "a value")?] } else { at_is.all(is, exactly)? };
            Question::Value { name: name.into(), any_of }
        }
    })
}

/// A block that lacks one of the properties asked for matches in any state, so that a tag may mix lit and unlit things.
fn states(at: &At<'_>, written: &format::Condition, blocks: &Blocks) -> Option<Vec<StateId>> {
    let names = written.is.as_deref().unwrap_or_default();
    let is_air = |name: &str| name == "air" && at.look_up(Kind::Block, name).is_err();
    let named =
        at.key("is").all(names, |at, it| if is_air(&it.0) { Some(Vec::new()) } else { blocks.named(at, &it.0) })?;
    let candidates = every(named.concat().into_iter().map(|block| blocks.all[block.index()].as_ref()))?;
    let (at_state, wanted) = (at.key("state"), written.state.iter().flatten());
    every(wanted.clone().map(|(name, values)| {
        let owners = || candidates.iter().filter(|block| block.properties.iter().any(|it| it.name == *name));
        at_state.key(name).all(values, |at, PropertyValue(value)| {
            let witness = owners().find(|block| block.with_value(block.default_state, name, value).is_some());
            let Some(block) = witness.or(owners().next()).or(candidates.first()) else { return Some(()) };
            super::block::property_value(at, &block.properties, name, value).map(drop)
        })
    }))?;
    at.linker().may_expand(candidates.iter().map(|block| block.state_count as usize).sum()).then_some(())?;
    let suits = |block: &Block, state| {
        wanted.clone().all(|(name, values)| {
            let property = block.properties.iter().find(|it| it.name == *name);
            property.is_none_or(|property| values.iter().any(|it| it.0 == block.value(state, property)))
        })
    };
    let states = candidates.iter().flat_map(|block| block.states().filter(|state| suits(block, *state)));
    let air = names.iter().any(|it| is_air(&it.0)).then_some(StateId::AIR);
    Some(states.chain(air).collect::<BTreeSet<_>>().into_iter().collect())
}
