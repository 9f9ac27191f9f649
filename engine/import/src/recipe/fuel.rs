//! Makes a recipe of each fuel, from the map and from NeoForge's `furnace_fuels.json`.

use std::collections::BTreeSet;

use packwright_base::Id;
use packwright_format::Duration;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::Names;
use crate::{
    convert::Conversion,
    load_condition::World,
    reference::{Reference, free_id},
    registry::Registry,
    source::{File, Role},
    tag::Tags,
    toml_text::{Table, Toml},
};

struct Fuel<'a> {
    items: Reference,
    /// None if they do not burn.
    ticks: Option<Duration>,
    /// None for the map's.
    file: Option<&'a File>,
}

#[derive(Deserialize)]
struct FuelsFile {
    #[serde(default)]
    replace: bool,
    #[serde(default)]
    values: Map<String, Value>,
    #[serde(default)]
    remove: Vec<Reference>,
}

/// The last word on an item decides, so that each has one burn time.
pub(crate) fn convert<'a>(
    run: &mut Conversion<'a>,
    names: &mut Names<'a>,
    blocks: (&Registry, &Tags),
    mut taken: BTreeSet<Id>,
) {
    let fuels = read(run, names.world(run, blocks));
    let (items, tags) = &mut names.items;
    let mut decided = BTreeSet::new();
    let mut written = Vec::new();
    for Fuel { items: reference, ticks, file } in fuels.into_iter().rev() {
        let members: Vec<_> = match &reference {
            Reference::One(id) => items.find(id).into_iter().collect(),
            Reference::Tag(tag) => tags.contents(tag).filter(|home| items.contains(home)).cloned().collect(),
        };
        if let Some(file) = file.filter(|_| members.is_empty() && ticks.is_some()) {
            run.notes.guess(file, format!("no source has the fuel `{}`, so it is dropped", reference.id()));
        }
        let (burning, overruled): (Vec<_>, Vec<_>) = members.into_iter().partition(|home| decided.insert(home.clone()));
        let (Some(ticks), Some(first)) = (ticks, burning.first()) else { continue };
        let (number, mut input) = match &reference {
            Reference::One(_) => (run.sources.pack_of(first), Reference::One(first.clone())),
            Reference::Tag(tag) => {
                tags.add_use(tag, file);
                (file.map_or(0, |file| file.pack), reference.clone())
            }
        };
        let pack = &run.packs[number];
        let wanted = Id::new(&pack.id, &format!("fuel/{}", input.id().name()));
        let id = free_id(wanted, |id| tags.contains(id) || !taken.insert(id.clone()));

        // A tag of its own, rather than a list, so that what other packs add to the original burns too.
        let mut text = String::new();
        if !overruled.is_empty() {
            let mut tag = Table::default().with("values", Toml::list([pack.spell_reference(&input)]));
            tag.set_list("exclude", overruled.into_iter().map(|home| pack.spell_member(&Reference::One(home), false)));
            text = tag.definition("tag.item", id.name()) + "\n";
            input = Reference::Tag(id.clone());
        }
        let input = Table::default().with("item", pack.spell_reference(&input)).with("slot", "fuel");
        let recipe = Table::default().with("type", "core:burning").with("duration", ticks.get());
        written.push((number, text + &recipe.with("inputs", Toml::list([input])).definition("recipe", id.name())));
    }
    for (number, text) in written.into_iter().rev() {
        run.packs[number].add_content("fuels", [text]);
        run.packs[number].counts.fuels += 1;
    }
}

fn read<'a>(run: &mut Conversion<'a>, world: World) -> Vec<Fuel<'a>> {
    let burning = run.map.fuel.iter().flat_map(|fuel| fuel.items.iter().map(|items| (items, Some(fuel.ticks))));
    let facts = burning.chain(run.map.never_fuel.iter().map(|items| (items, None)));
    let mut fuels: Vec<_> = facts.map(|(items, ticks)| Fuel { items: items.clone(), ticks, file: None }).collect();
    for (file, written) in run.sources.parse(Role::Fuels, &mut run.notes, File::json::<FuelsFile>) {
        if written.replace {
            fuels.clear();
        }
        let mut own = Vec::new();
        for (key, value) in written.values {
            match Reference::parse(&key).and_then(|items| Ok((items, burn_time(value, world)?))) {
                Ok((items, ticks)) => own.push(Fuel { items, ticks, file: Some(file) }),
                Err(fault) => run.notes.guess(file, format!("the fuel `{key}` is dropped: {fault}")),
            }
        }
        // Within a file, an item's own time wins over its tag's.
        own.sort_by_key(|fuel| matches!(fuel.items, Reference::One(_)));
        fuels.extend(own);
        fuels.extend(written.remove.into_iter().map(|items| Fuel { items, ticks: None, file: Some(file) }));
    }
    fuels
}

fn burn_time(mut json: Value, world: World) -> Result<Option<Duration>, String> {
    let verdict = json.as_object_mut().map(|fields| world.take_conditions(fields)).transpose()?.flatten();
    if let Some(verdict) = verdict.filter(|verdict| !verdict.holds) {
        return Err(verdict.reason());
    }
    let ticks = ["neoforge:value", "value", "burn_time"].iter().fold(&json, |json, key| json.get(key).unwrap_or(json));
    if ticks == 0 { Ok(None) } else { Duration::deserialize(ticks).map(Some).map_err(|error| error.to_string()) }
}
