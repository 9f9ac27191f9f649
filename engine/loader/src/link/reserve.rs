use std::{collections::BTreeMap, sync::Arc};

use packwright_content::{Cost, Key, Machine, Recipe, RecipeTypeId, Reserve, ReserveId};
use packwright_format as format;

use super::{At, Finding, Linker, Scope, creature::TICKS_A_SECOND, every};
use crate::definition::Kind;

pub(super) fn link(linker: &Linker<'_>) -> Vec<Option<Reserve>> {
    linker.link_each(Kind::Reserve, |at, written: &format::Reserve| {
        let max = written.max.u32();
        let start = written.start.map_or(max, format::Int::u32);
        at.key("start").require(start <= max || !at.is_sound(), &format!("this is more than the `max` of {max}"))?;
        at.key("start").note(|| start.into());
        let regeneration = written.regeneration.get() / TICKS_A_SECOND;
        Some(Reserve { max, start, regeneration, color: written.color.0, column: written.column })
    })
}

/// A table of amounts by resource. Two spellings of one resource add up.
pub(super) fn cost(at: &At<'_>, written: &BTreeMap<String, format::Points>) -> Option<Cost> {
    let entries = written.iter().map(|(name, amount)| match at.key(name).look_up(Kind::Reserve, name) {
        Ok(number) => Some((ReserveId::from_index(number), amount.u32())),
        Err(miss) => {
            at.linker().add_finding(Finding::at_key(at.key(name).finding_for(Kind::Reserve, name, miss)?));
            None
        }
    });
    let mut totals = BTreeMap::<ReserveId, u32>::new();
    for (key, amount) in every(entries)? {
        let total = totals.entry(key).or_default();
        *total = total.saturating_add(amount);
    }
    at.note(|| {
        totals.iter().map(|(key, it)| (at.linker().names(Kind::Reserve).ids()[key.index()].as_str(), *it)).collect()
    });
    Some(totals.into_iter().collect())
}

/// A machine would run such a recipe for nothing.
pub(super) fn check_payers(
    linker: &Linker<'_>,
    recipes: &[Option<(RecipeTypeId, Arc<Recipe>)>],
    machines: &[Option<Machine>],
) {
    for (number, linked) in recipes.iter().enumerate() {
        let Some((recipe_type, _)) = linked.as_ref().filter(|(_, it)| !it.cost.is_empty()) else { continue };
        let runs_it = |it: &Option<Machine>| it.as_ref().is_some_and(|it| it.recipe_type == Some(*recipe_type));
        if let Some(machine) = machines.iter().position(runs_it) {
            let id = &linker.names(Kind::Machine).ids()[machine];
            let message = format!("only a player can pay this, but the machine \"{id}\" runs recipes of this type");
            Scope::numbered(linker, Kind::Recipe, number).root().key("cost").invalid::<()>(message);
        }
    }
}
