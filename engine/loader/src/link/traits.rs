//! A machine's traits.

use packwright_base::{Code, is_name};
use packwright_content::*;
use packwright_format as format;

use super::{
    at::At,
    machine::optional,
    resource::Resources,
    transfer::{self, kind_of},
};
use crate::{definition::Kind, limits};

pub(super) fn link(at: &At<'_>, machine: &format::Machine, resources: &Resources<'_>) -> Option<Vec<Trait>> {
    let count_of = |it: &format::Trait| it.slots.or(it.tanks).map_or(1, format::Int::u64);
    at.within_limit(machine.traits.iter().map(count_of).sum(), limits::MACHINE_SLOTS as u64, "slots and tanks")?;
    let (mut earlier, mut end) = (std::collections::BTreeSet::new(), 0);
    let mut traits = at.all(&machine.traits, |at, it| {
        let slots = end..end + count_of(it) as usize;
        end = slots.end;
        let is_reserved =
            [PLAYER_INVENTORY, WORN, OVERFLOW].contains(&&*it.name) || it.name == HAND && machine.start == Start::Use;
        at.key("name").require(is_name(&it.name), "a trait's name uses a-z 0-9 _ . / -")?;
        at.key("name").require(!is_reserved, "the engine uses this name for slots of its own")?;
        if !earlier.insert(&it.name) {
            return at.report(at.key("name").fault(Code::DuplicateId, "this machine already has a trait of this name"));
        }
        let is_closed = machine.owned == Some(true) && it.sides.is_none();
        one(at, it, slots, resources).map(|it| if is_closed { Trait { sides: Sides(0), ..it } } else { it })
    })?;
    traits.extend((machine.start == Start::Use).then(|| Trait { is_hand: true, ..Trait::plain(HAND, end..end + 1) }));
    Some(traits)
}

fn one(at: &At<'_>, it: &format::Trait, slots: std::ops::Range<usize>, resources: &Resources<'_>) -> Option<Trait> {
    let own_keys: &[&str] = match it.kind {
        TraitType::Items => &["slots", "slot_limit", "filter"],
        TraitType::Fluids => &["tanks", "capacity", "filter", "as_energy"],
        TraitType::Energy => &["capacity"],
    };
    if it.kind != TraitType::Energy {
        at.key(own_keys[0]).note(|| slots.len().into());
    }
    let given = [
        ("slots", it.slots.is_some()),
        ("tanks", it.tanks.is_some()),
        ("capacity", it.capacity.is_some()),
        ("slot_limit", it.slot_limit.is_some()),
        ("filter", it.filter.is_some()),
        ("as_energy", it.as_energy.is_some()),
    ];
    if let Some((key, _)) = given.iter().find(|(key, is_given)| *is_given && !own_keys.contains(key)) {
        let fault = at.key(key).key_fault(Code::UnknownKey, format!("this type of trait has no `{key}`"));
        return at.report(fault.help(format!("it has: {}", own_keys.join(", "))));
    }
    let filter = optional(&it.filter, |names| resources.ingredient(&at.key("filter"), kind_of(it.kind)?, names));
    let as_energy = optional(&it.as_energy, |written| {
        let at = at.key("as_energy");
        at.require(matches!(it.io, Io::In | Io::Both), "only a trait that recipes take from can pay for energy")?;
        Some((resources.exact(&at.key("fluid"), Kind::Fluid, &written.fluid, None)?, written.per.u64()))
    });
    let routes = |key, all| {
        at.key(key).all(all, |at, route: &format::OrString<_>| transfer::route(at, route, it.kind, resources))
    };
    let (push, pull) = (routes("push", &it.push), routes("pull", &it.pull));
    let sides = optional(&it.sides, |names| at.key("sides").all(names, |at, name| transfer::sides(at, name)));
    let capacity = match (it.kind, it.capacity) {
        (TraitType::Items, _) => it.slot_limit.map_or(u64::MAX, format::Int::u64),
        (_, Some(capacity)) => capacity.u64(),
        (_, None) => return at.report(at.fault(Code::MissingKey, "missing key \"capacity\"")),
    };
    Some(Trait {
        name: it.name.as_str().into(),
        kind: it.kind,
        io: it.io,
        slots,
        capacity,
        // A tank that pays for energy has no use for any other fluid.
        filter: filter?.or(as_energy?.map(|(fluid, _)| Ingredient::One(fluid))),
        slot_names: it.slot_names.iter().map(|name| name.as_str().into()).collect(),
        distinct: it.distinct,
        exact: it.exact,
        is_hand: false,
        as_energy: as_energy?,
        push: push?,
        pull: pull?,
        sides: sides?.map_or(Sides::ALL, |all| Sides(all.iter().fold(0, |bits, it| bits | it.0))),
    })
}
