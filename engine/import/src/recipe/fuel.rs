//! Makes a recipe of each fuel in the map that the pack has.

use std::collections::BTreeSet;

use packwright_base::Id;

use super::Ingredient;
use crate::{
    convert::Conversion,
    item::Items,
    reference::Reference,
    tag::Tags,
    toml_text::{Table, Toml},
};

/// Returns how many were written. `tags` must be linked.
pub(crate) fn convert(run: &mut Conversion, items: &Items, tags: &Tags, recipes: &BTreeSet<Id>) -> usize {
    let pack_id = &run.source.pack_id;
    let members = |reference: &Reference| -> Vec<Id> {
        match reference {
            Reference::One(item) => Vec::from_iter(items.contains(item).then(|| item.clone())),
            Reference::Tag(tag) => tags.contents(tag).cloned().collect(),
        }
    };
    let never_fuel: BTreeSet<_> = run.map.never_fuel.iter().flat_map(members).collect();
    let mut taken = recipes.clone();
    let mut fuels = Vec::new();
    for (fuel, reference) in run.map.fuel.iter().flat_map(|fuel| fuel.items.iter().map(move |item| (fuel, item))) {
        let members = members(reference);
        let burning = members.iter().filter(|item| !never_fuel.contains(*item)).count();
        if burning == 0 {
            continue;
        }
        let mut id = Id::new(pack_id, &format!("fuel/{}", reference.id().name()));
        while taken.contains(&id) || tags.contains(&id) {
            id = Id::new(pack_id, &format!("{}_", id.name()));
        }
        taken.insert(id.clone());

        // A tag of its own, rather than a list, so that what other packs add to the original burns too.
        let mut text = String::new();
        let mut input = reference.clone();
        if burning < members.len() {
            let mut tag = Table::default().with("values", Toml::list([reference.spell(pack_id)]));
            let present = run.map.never_fuel.iter().filter(|never| match never {
                Reference::One(item) => items.contains(item),
                Reference::Tag(tag) => tags.contains(tag),
            });
            tag.set_list("exclude", present.map(|never| never.spell(pack_id)));
            text = tag.definition("tag.item", id.name()) + "\n";
            input = Reference::Tag(id.clone());
        }
        let input = Ingredient { choices: vec![input], slot: Some("fuel") };
        let recipe = Table::default().with("type", "core:burning").with("duration", fuel.ticks.get());
        fuels.push(text + &recipe.with("inputs", Toml::list([input.toml(pack_id)])).definition("recipe", id.name()));
    }
    let count = fuels.len();
    run.output.add_content("fuels", fuels);
    count
}
