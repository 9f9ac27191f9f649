use packwright_base::{Code, did_you_mean, is_name};
use packwright_content::*;
use packwright_format as format;
use rust_decimal::Decimal;

use super::{Linker, at::At, condition, resource::Resources};
use crate::{definition::Kind, fault::quoted, limits};

pub(super) fn link(linker: &Linker<'_>, resources: &Resources<'_>) -> Vec<Option<Machine>> {
    linker.link_each(Kind::Machine, |at, written: &format::Machine| {
        let recipe_type = at.key("recipe_type").find(Kind::RecipeType, &written.recipe_type);
        let conditions = condition::link(at, &written.conditions);
        let modifiers = at.key("modifiers").all(&written.modifiers, modifier);
        let traits = traits(&at.key("traits"), &written.traits, resources)?;
        let with_io = |first| {
            [first, Io::Both].into_iter().flat_map(|io| traits.iter().filter(move |it| it.io == io)).cloned().collect()
        };
        Some(Machine {
            recipe_type: recipe_type?,
            sources: with_io(Io::In),
            sinks: with_io(Io::Out),
            traits,
            damping: written.damping.u32(),
            consume_inputs_after_working: written.consume_inputs_after_working,
            always_search_recipe: written.always_search_recipe,
            always_modify_recipe: written.always_modify_recipe,
            conditions: conditions?,
            modifiers: modifiers?,
            menu: None,
        })
    })
}

/// The number of a machine's trait, for those who refer to it by name.
pub(super) fn find_trait(at: &At<'_>, machine: &Machine, name: &str) -> Option<usize> {
    machine.traits.iter().position(|it| &*it.name == name).or_else(|| {
        let fault = at.fault(Code::UnknownId, format!("this machine has no trait {}", quoted(name)));
        at.report(fault.help(did_you_mean(name, machine.traits.iter().map(|it| &*it.name))))
    })
}

fn traits(at: &At<'_>, written: &[format::Trait], resources: &Resources<'_>) -> Option<Vec<Trait>> {
    let count_of = |it: &format::Trait| it.slots.or(it.tanks).map_or(1, format::Int::u64);
    at.within_limit(written.iter().map(count_of).sum(), limits::MACHINE_SLOTS as u64, "slots and tanks")?;
    let mut earlier = std::collections::BTreeSet::new();
    let mut end = 0;
    at.all(written, |at, it| {
        let slots = end..end + count_of(it) as usize;
        end = slots.end;
        let (kind, own_keys, count_key): (_, &[&str], _) = match it.kind {
            TraitType::Items => (Kind::Item, &["slots", "slot_limit", "filter"], Some("slots")),
            TraitType::Fluids => (Kind::Fluid, &["tanks", "capacity", "filter"], Some("tanks")),
            TraitType::Energy => (Kind::Item, &["capacity"], None),
        };
        count_key.into_iter().for_each(|key| at.key(key).note(|| slots.len().into()));
        let given = [
            ("slots", it.slots.is_some()),
            ("tanks", it.tanks.is_some()),
            ("capacity", it.capacity.is_some()),
            ("slot_limit", it.slot_limit.is_some()),
            ("filter", it.filter.is_some()),
        ];
        if let Some((key, _)) = given.iter().find(|(key, is_given)| *is_given && !own_keys.contains(key)) {
            let fault = at.key(key).key_fault(Code::UnknownKey, format!("this type of trait has no `{key}`"));
            return at.report(fault.help(format!("it has: {}", own_keys.join(", "))));
        }
        let filter = it.filter.as_ref().map(|names| resources.ingredient(&at.key("filter"), kind, names));
        at.key("name").require(is_name(&it.name), "a trait's name uses a-z 0-9 _ . / -")?;
        at.key("name").require(it.name != PLAYER_INVENTORY, "pages use this name for the player's own slots")?;
        if !earlier.insert(&it.name) {
            return at.report(at.key("name").fault(Code::DuplicateId, "this machine already has a trait of this name"));
        }
        let capacity = match (it.kind, it.capacity) {
            (TraitType::Items, _) => it.slot_limit.map_or(u64::MAX, format::Int::u64),
            (_, Some(capacity)) => capacity.u64(),
            (_, None) => return at.report(at.fault(Code::MissingKey, "missing key \"capacity\"")),
        };
        let slot_names = it.slot_names.iter().map(|name| name.as_str().into()).collect();
        Some(Trait {
            name: it.name.as_str().into(),
            kind: it.kind,
            io: it.io,
            slots,
            capacity,
            filter: filter.flatten(),
            slot_names,
        })
    })
}

pub(crate) fn arithmetic(written: &format::Arithmetic) -> Arithmetic {
    // The shortest text that reads back as the same float is the decimal that the author wrote.
    let decimal = |number: f64| number.to_string().parse::<Decimal>().unwrap_or_default();
    Arithmetic { multiply: decimal(written.multiply.get()), add: decimal(written.add.get()) }
}

fn modifier(at: &At<'_>, written: &format::Modifier) -> Option<Modifier> {
    let arithmetic = |written: &Option<format::Arithmetic>| written.as_ref().map(arithmetic).unwrap_or_default();
    Some(Modifier {
        conditions: condition::link(at, &written.conditions)?,
        inputs: arithmetic(&written.inputs),
        outputs: arithmetic(&written.outputs),
        tick_inputs: arithmetic(&written.tick_inputs),
        tick_outputs: arithmetic(&written.tick_outputs),
        duration: arithmetic(&written.duration),
        parallel: arithmetic(&written.parallel),
    })
}
