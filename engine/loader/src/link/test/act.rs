//! A test's acts.

use packwright_base::{Code, did_you_mean};
use packwright_content::*;
use packwright_format::{self as format, Amount};

use super::{TestLinker, missing, resource, store};
use crate::{
    definition::Kind,
    fault::quoted,
    link::{
        at::{At, every},
        machine::{find_trait, find_value, setting},
    },
};

/// Who does a verb.
#[derive(Clone, Copy, PartialEq)]
enum Doer {
    World,
    Test,
    Player,
    TestOrPlayer,
}

/// Each verb, with whether it is given, and then whether it is other than `false`.
fn verbs(act: &format::Act) -> [(&'static str, Doer, Option<bool>); 32] {
    fn given<T>(value: &Option<T>) -> Option<bool> {
        value.as_ref().map(|_| true)
    }
    [
        ("insert", Doer::Test, given(&act.insert)),
        ("extract", Doer::Test, given(&act.extract)),
        ("signal", Doer::Test, given(&act.signal)),
        ("suspend", Doer::Test, given(&act.suspend)),
        ("set", Doer::Test, given(&act.set)),
        ("start", Doer::Test, act.start),
        ("interrupt", Doer::Test, act.interrupt),
        ("use", Doer::TestOrPlayer, given(&act.use_with)),
        ("break", Doer::TestOrPlayer, act.demolish),
        ("place", Doer::TestOrPlayer, act.place),
        ("open", Doer::Player, act.open),
        ("close", Doer::Player, act.close),
        ("click", Doer::Player, given(&act.click)),
        ("spread", Doer::Player, given(&act.spread)),
        ("press", Doer::Player, given(&act.press)),
        ("right_press", Doer::Player, given(&act.right_press)),
        ("hover", Doer::Player, given(&act.hover)),
        ("type", Doer::Player, given(&act.typing)),
        ("key", Doer::Player, given(&act.key)),
        ("key_down", Doer::Player, given(&act.key_down)),
        ("key_up", Doer::Player, given(&act.key_up)),
        ("scroll", Doer::Player, given(&act.scroll)),
        ("select", Doer::Player, given(&act.select)),
        ("eat", Doer::Player, act.eat),
        ("drop", Doer::Player, given(&act.drop)),
        ("command", Doer::Player, given(&act.command)),
        ("leave", Doer::Player, act.leave),
        ("rejoin", Doer::Player, act.rejoin),
        ("weather", Doer::World, given(&act.weather)),
        ("time_of_day", Doer::World, given(&act.time_of_day)),
        ("reload", Doer::World, given(&act.reload)),
        ("save_and_load", Doer::World, act.save_and_load),
    ]
}

impl TestLinker<'_> {
    pub(super) fn act(&self, at: &At<'_>, written: &format::Act) -> Option<Act> {
        let (tick, verbs) = (self.tick(at, written.tick), verbs(written));
        let mut given = verbs.iter().filter_map(|(name, doer, it)| Some((*name, *doer, (*it)?)));
        let (name, doer, is_meant) = match (given.next(), given.next()) {
            (Some(only), None) => only,
            (Some((one, ..)), Some((other, ..))) => {
                return at.invalid(format!("an act has one verb, and this has both `{one}` and `{other}`"));
            }
            (None, _) => return at.invalid(format!("an act needs one of: {}", verbs.map(|it| it.0).join(", "))),
        };
        at.key(name).require(is_meant, "this can only be true")?;
        let verb = match (doer, &written.by, &written.on) {
            (Doer::World | Doer::Test, Some(_), _) => {
                return at.key("by").invalid(format!("`{name}` is not a player's verb, so it takes no `by`"));
            }
            (Doer::World, None, Some(_)) => {
                return at.key("on").invalid(format!("the `{name}` is the same everywhere, so it takes no `on`"));
            }
            (Doer::World, None, None) => self.world_verb(&at.key(name), written)?,
            (_, Some(by), _) => self.player_act(at, name, written, by)?,
            (Doer::Player, None, _) => return missing(at, "by"),
            (_, None, None) => return missing(at, "on"),
            (_, None, Some(on)) => {
                let group = self.group_named(at, on)?;
                Verb::On(group, self.group_verb(at, name, written, group)?)
            }
        };
        Some(Act { tick: tick?, every: written.every.map(format::Int::u64), verb })
    }

    fn world_verb(&self, at: &At<'_>, written: &format::Act) -> Option<Verb> {
        Some(match written {
            format::Act { weather: Some(weather), .. } => Verb::Weather(*weather),
            format::Act { time_of_day: Some(time), .. } => Verb::TimeOfDay(time.u32()),
            format::Act { reload: Some(reload), .. } => {
                at.key("without").all(&reload.without, |at, id| loaded_pack(at, id))?;
                Verb::Reload(reload.clone(), at.place(&self.source))
            }
            _ => Verb::SaveAndLoad(at.place(&self.source)),
        })
    }

    fn group_verb(&self, at: &At<'_>, name: &str, written: &format::Act, group: usize) -> Option<GroupVerb> {
        let (machine, at) = (|| self.machine_of(at, group), at.key(name));
        Some(match (name, written) {
            ("break", _) => GroupVerb::Break,
            ("place", _) => GroupVerb::Place,
            (_, format::Act { use_with: Some(format::Held { item, amount }), .. }) => GroupVerb::Use(match item {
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

/// An optional dependency may be absent already.
fn loaded_pack(at: &At<'_>, id: &str) -> Option<()> {
    let ids = at.linker().packs.iter().skip(1).map(|pack| &*pack.id);
    if ids.clone().any(|known| known == id) || at.pack().dependency_ids().any(|known| known == id) {
        return Some(());
    }
    at.report(at.fault(Code::UnknownId, format!("unknown pack {}", quoted(id))).help(did_you_mean(id, ids)))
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
