//! Describes each part of a world by names. Every struct is taken apart whole, so that no new field is passed over.

use packwright_actors::{Character, Entity, Kind, Stance};
use packwright_content::{Catalog, Entry, Question, Recipe, Resource, Stack};
use packwright_machines::{Aside, Image, State};
use packwright_menus::{Inventory, Session};
use packwright_server::Server;

/// Names and values, the most telling first.
pub(super) type Fields = Vec<(String, String)>;

/// Variables that hold no number of a generation's, each under its own name.
macro_rules! plain {
    ($($name:ident),*) => { [$((stringify!($name).to_owned(), format!("{:?}", $name))),*] };
}

fn field(name: &str, value: impl Into<String>) -> (String, String) {
    (name.into(), value.into())
}

fn list<T>(all: impl IntoIterator<Item = T>, show: impl Fn(T) -> String) -> String {
    format!("[{}]", all.into_iter().map(show).collect::<Vec<_>>().join(", "))
}

fn stack(Stack { resource, amount }: Stack, catalog: &Catalog) -> String {
    match (amount, resource.wear) {
        (0, _) => "empty".into(),
        (_, 0) => format!("{amount} {}", catalog.resource_name(resource)),
        (_, wear) => format!("{amount} {} worn by {wear}", catalog.resource_name(resource)),
    }
}

fn slots(name: &str, all: &[Stack], catalog: &Catalog) -> Fields {
    all.iter().enumerate().map(|(index, it)| (format!("{name}.{index}"), stack(*it, catalog))).collect()
}

fn sorted(names: impl Iterator<Item = String>) -> String {
    let mut names: Vec<String> = names.collect();
    names.sort_unstable();
    names.join("|")
}

/// Its shape and its cost are for crafting by hand, and no machine reads them.
fn recipe(name: &str, recipe: Option<&Recipe>, catalog: &Catalog) -> Fields {
    let Some(recipe) = recipe else { return Vec::new() };
    let Recipe {
        id,
        duration,
        priority,
        batch,
        inputs,
        outputs,
        tick_inputs,
        tick_outputs,
        mod_entries,
        conditions,
        shape: _,
        cost: _,
    } = recipe;
    let entry = |Entry { kind, ingredient, amount, runs, slot, chance, damage, components_from }: &Entry| {
        let members = sorted(ingredient.members().iter().map(|it: &Resource| catalog.resource_name(*it)));
        format!("{amount} {members} {:?}", (kind, runs, slot, chance, damage, components_from))
    };
    let conditions = list(&conditions.0, |it| match &it.question {
        Question::Block { at, states } => {
            format!("{} {:?}", sorted(states.iter().map(|it| catalog.state_name(*it))), (at, it.reverse, it.group))
        }
        question => format!("{:?}", (question, it.reverse, it.group)),
    });
    let lists =
        [("inputs", inputs), ("outputs", outputs), ("tick_inputs", tick_inputs), ("tick_outputs", tick_outputs)];
    let parts =
        lists.map(|(name, all)| field(name, list(all, entry))).into_iter().chain([field("conditions", conditions)]);
    let parts = parts.chain(plain!(duration, priority, batch, mod_entries));
    [field(name, id.as_str())].into_iter().chain(parts.map(|(part, value)| (format!("{name}.{part}"), value))).collect()
}

pub(super) fn of_machine(Image { recipe: kept, state, parts }: &Image, catalog: &Catalog) -> Fields {
    let State {
        cell: _,
        facing,
        kind,
        slots: held,
        own_slots,
        status,
        waiting_for,
        progress,
        duration,
        running_time,
        fuel_time,
        last_fuel,
        signals,
        light,
        run,
        dirty,
        armed,
        is_skipped,
        took,
        random,
        aside,
    } = state;
    let Aside { lost, overflow, values, mod_states, failed_matches, blocks, biome, flaw } =
        aside.as_deref().cloned().unwrap_or_default();
    let machines = &catalog.generation().machines;
    let mut fields = vec![field("kind", kind.map_or("a placeholder", |it| machines.id(it).as_str()))];
    fields.extend(plain!(status, waiting_for, progress, duration, running_time, fuel_time));
    for store in kind.iter().flat_map(|it| &machines[*it].traits) {
        fields.extend(slots(&format!("slots.{}", store.name), &held[store.slots.clone()], catalog));
    }
    let unnamed = if kind.is_some() { usize::from(*own_slots) } else { 0 };
    fields.extend(slots("other slots", &held[unnamed..], catalog));
    fields.extend(recipe("recipe", kept.as_deref(), catalog));
    fields.extend(recipe("last_fuel", last_fuel.as_deref(), catalog));
    fields.extend([
        field("overflow", list(&overflow, |(from, it)| format!("{} from {from}", stack(*it, catalog)))),
        field("took", list(took, |it| format!("{} {:?}", stack(it.stack(), catalog), (it.slot, it.entry)))),
        field("blocks", list(&blocks, |(offset, it)| format!("{} at {offset}", catalog.state_name(*it)))),
    ]);
    fields.extend(plain!(values, mod_states, parts, flaw, facing, signals, light, biome, lost));
    fields.extend(plain!(run, dirty, armed, is_skipped, failed_matches, random));
    fields
}

/// Its revision only tells clients that it has changed.
pub(super) fn of_entity(Entity { number: _, body, yaw, kind, revision: _ }: &Entity, catalog: &Catalog) -> Fields {
    let what = match kind {
        Kind::Dropped { stack: held, wait } => format!("{}, dropped, to wait {wait}", stack(*held, catalog)),
        Kind::Framed(held) => format!("{}, framed", stack(*held, catalog)),
        Kind::Creature(creature) => format!("{creature:?}"),
    };
    [field("kind", format!("{what} at {}", body.cell()))].into_iter().chain(plain!(body, yaw)).collect()
}

pub(super) fn of_character(character: &Character, is_online: bool, catalog: &Catalog) -> Fields {
    let Character { stance, inventory: Inventory { slots: carried, worn, cursor, spilt }, session, mount, powers } =
        character;
    let Stance { body, intent, vitals, mode, selected, digging, winded } = stance;
    let mut fields = Vec::from(plain!(is_online, body, intent, vitals, mode, selected, digging, winded, mount, powers));
    fields.push(field("cursor", stack(*cursor, catalog)));
    for (name, all) in [("slots.player_inventory", &carried[..]), ("slots.worn", worn), ("spilt", spilt)] {
        fields.extend(slots(name, all, catalog));
    }
    if let Some(Session { menu, cell, slots: own, choice, offer: _ }) = session {
        fields.push(field("menu", catalog.generation().menus.id(*menu).as_str()));
        fields.extend(plain!(cell, choice).into_iter().chain(slots("menu slots", own, catalog)));
    }
    fields
}

pub(super) fn of_world(server: &mut Server) -> Fields {
    let (tick, sky) = (server.machines().now(), server.machines().sky());
    let stored =
        server.storages().all().flat_map(|(mark, all)| slots(&format!("storage {mark}"), all, server.catalog()));
    let ties = server.ties();
    plain!(tick, sky, ties).into_iter().chain(stored).collect()
}

pub(super) fn of_mods(server: &Server) -> Fields {
    let tables = server.mod_host().map(|host| host.world_states()).unwrap_or_default();
    tables.iter().map(|(id, table)| (id.to_string(), format!("{table:?}"))).collect()
}
