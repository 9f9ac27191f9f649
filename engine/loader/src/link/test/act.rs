//! A test's acts.

use packwright_base::Code;
use packwright_content::*;
use packwright_format::{self as format, Amount};

use super::{TestLinker, resource, store};
use crate::{
    definition::Kind,
    link::{
        at::{At, every},
        machine::{find_trait, find_value, setting},
    },
};

impl TestLinker<'_> {
    pub(super) fn act(&self, at: &At<'_>, written: &format::Act) -> Option<Act> {
        let tick = self.tick(at, written.tick);
        let given = [
            ("insert", written.insert.as_ref().map(|_| true)),
            ("extract", written.extract.as_ref().map(|_| true)),
            ("signal", written.signal.map(|_| true)),
            ("suspend", written.suspend.map(|_| true)),
            ("weather", written.weather.map(|_| true)),
            ("time_of_day", written.time_of_day.map(|_| true)),
            ("set", written.set.as_ref().map(|_| true)),
            ("use", written.click.as_ref().map(|_| true)),
            ("start", written.start),
            ("interrupt", written.interrupt),
            ("break", written.demolish),
            ("place", written.place),
        ];
        let [(name, is_meant)] = given.iter().filter_map(|(name, it)| Some((*name, (*it)?))).collect::<Vec<_>>()[..]
        else {
            return at.invalid(format!("an act has exactly one of: {}", given.map(|(name, _)| name).join(", ")));
        };
        at.key(name).require(is_meant, "this can only be true")?;
        let of_world = written.weather.map(Verb::Weather).or(written.time_of_day.map(|it| Verb::TimeOfDay(it.u32())));
        let verb = match (&written.on, of_world) {
            (None, Some(verb)) => verb,
            (Some(_), Some(_)) => {
                return at.key("on").invalid(format!("the `{name}` is the same everywhere, so it takes no `on`"));
            }
            (None, None) => return at.report(at.fault(Code::MissingKey, "missing key \"on\"")),
            (Some(on), None) => {
                let group = self.group_named(at, on)?;
                Verb::On(group, self.group_verb(at, name, written, group)?)
            }
        };
        Some(Act { tick: tick?, every: written.every.map(format::Int::u64), verb })
    }

    fn group_verb(&self, at: &At<'_>, name: &str, written: &format::Act, group: usize) -> Option<GroupVerb> {
        let (machine, at) = (|| self.machine_of(at, group), at.key(name));
        Some(match (name, written) {
            ("break", _) => GroupVerb::Break,
            ("place", _) => GroupVerb::Place,
            (_, format::Act { click: Some(format::Held { item, amount }), .. }) => GroupVerb::Use(match item {
                Some(item) => {
                    Stack::new(resource(&at.key("item"), Kind::Item, item)?, amount.map_or(1, format::Int::u64))
                }
                None => Stack::EMPTY,
            }),
            (_, format::Act { insert: Some(it), .. }) => {
                let store = find_trait(&at.key("into"), machine()?, &it.into)?;
                at.key("into").require(!machine()?.traits[store].is_hand, "only `use` puts anything in the hand")?;
                let stack =
                    stack(&at, Some(machine()?.traits[store].kind), (&it.item, &it.fluid, it.energy, it.amount))?;
                GroupVerb::Insert { store, stack }
            }
            (_, format::Act { extract: Some(it), .. }) => {
                let (store, kind) = store(&at.key("from"), machine()?, &it.from)?.unzip();
                GroupVerb::Extract { store, stack: stack(&at, kind, (&it.item, &it.fluid, it.energy, it.amount))? }
            }
            (_, format::Act { set: Some(values), .. }) => GroupVerb::Set(settings(&at, machine()?, values)?),
            _ => machine().and(Some(match (name, written.signal, written.suspend) {
                (_, Some(level), _) => GroupVerb::Signal(level.u32() as u8),
                (_, _, Some(suspend)) => GroupVerb::Do(if suspend { Deed::Suspend } else { Deed::Resume }),
                ("start", ..) => GroupVerb::Do(Deed::Start),
                _ => GroupVerb::Do(Deed::Interrupt),
            }))?,
        })
    }
}

pub(super) fn settings(
    at: &At<'_>,
    machine: &Machine,
    written: &std::collections::BTreeMap<String, serde_json::Value>,
) -> Option<Vec<(usize, Setting)>> {
    every(written.iter().map(|(name, value)| {
        let number = find_value(&at.key(name), machine, name)?;
        Some((number, setting(&at.key(name), &machine.values[number], value)?))
    }))
}

/// An item, a fluid, energy and an amount, as written.
type What<'a> = (&'a Option<String>, &'a Option<String>, Option<Amount>, Option<Amount>);

/// The overflow, which has no `kind`, holds anything.
fn stack(at: &At<'_>, kind: Option<TraitType>, what: What<'_>) -> Option<Stack> {
    let (resource, amount) = match (kind, what) {
        (None | Some(TraitType::Items), (Some(item), None, None, amount)) => {
            (resource(&at.key("item"), Kind::Item, item)?, amount)
        }
        (None | Some(TraitType::Fluids), (None, Some(fluid), None, amount)) => {
            (resource(&at.key("fluid"), Kind::Fluid, fluid)?, amount)
        }
        (None | Some(TraitType::Energy), (None, None, energy @ Some(_), None)) => (Resource::ENERGY, energy),
        (None, _) => return at.invalid("give one of `item`, `fluid` and `energy`"),
        (Some(TraitType::Items), _) => return at.invalid("that trait holds items: give an `item` and an `amount`"),
        (Some(TraitType::Fluids), _) => return at.invalid("that trait holds fluids: give a `fluid` and an `amount`"),
        (Some(TraitType::Energy), _) => return at.invalid("that trait holds energy: give only `energy`"),
    };
    Some(Stack::new(resource, amount.map_or(1, format::Int::u64)))
}
