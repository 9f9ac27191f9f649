//! Worlds on disk.

mod damage;
#[cfg(unix)]
mod failures;
mod formats;
#[cfg(unix)]
mod money;
mod packs;
mod players;
mod powers;
mod workshops;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use glam::IVec3;
use packwright::{Generation, Loader, Mods, PlayerKey, Profile};
use packwright_client::Replica;
use packwright_content::Stack;
use packwright_loader::PackSource;
use packwright_protocol::{Action, Shelf, pipe};
use packwright_save::Store;
use packwright_server::{Server, Settings};

const MANIFEST: &str = "format = 1\nid = 'p'\nversion = '1.0.0'\n";
/// Ore and bars turn into each other one for one, so there is always as much metal.
const CONTENT: &str = r#"
item = { ore = {}, bar = {} }
block = { rock.hardness = 1000000, chest = { machine = "chest", hardness = 0 }, kiln.machine = "kiln" }
recipe_type.firing = {}
recipe.bar = { type = "firing", duration = 7, inputs = ["ore"], outputs = ["bar"] }
recipe.ore = { type = "firing", duration = 3, inputs = ["bar"], outputs = ["ore"] }
machine.chest.traits = [{ name = "items", type = "items", io = "none", slots = 3 }]
[machine.kiln]
recipe_type = "firing"
traits = [
  { name = "input", type = "items", io = "in" },
  { name = "output", type = "items", io = "out", push = ["north", "south"] },
]
[terrain.flat]
rock = "rock"
relief = 0
start_items = [{ item = "ore", amount = 100 }, { item = "chest", amount = 5 }]
"#;
const KILN: IVec3 = IVec3::new(0, 40, -2);

fn pack(manifest: &str, content: &str) -> PackSource {
    PackSource::from_files("p", [("pack.toml", manifest), ("content/a.toml", content)])
}

fn generation_of(packs: &[PackSource]) -> Arc<Generation> {
    let outcome = Loader::default().load(packs);
    outcome.generation.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics))
}

fn generation() -> Arc<Generation> {
    generation_of(&[pack(MANIFEST, CONTENT)])
}

fn write_pack(folder: &Path) {
    crate::write(folder.join("p/pack.toml"), MANIFEST);
    crate::write(folder.join("p/content/a.toml"), CONTENT);
}

fn open(world: &Path, generation: &Arc<Generation>) -> Server {
    let saved = Store::open(world).unwrap().load(generation).unwrap().unwrap();
    Server::resume(saved, Settings::default(), Mods::default())
}

fn save(server: &mut Server, world: &Path) {
    Store::open(world).unwrap().save(server).unwrap();
}

/// As an operator, whose key is the first letter of their name.
fn join(server: &mut Server, name: &str) -> Replica {
    let ((server_end, end), shelf) = (pipe(), Shelf::default());
    let profile = Profile { key: PlayerKey([name.as_bytes()[0]; 32]), name: name.into(), is_operator: true };
    server.join(server_end, shelf.clone(), profile).unwrap();
    let mut replica = Replica::new(end, shelf).unwrap();
    act(server, &mut replica, []);
    replica
}

/// A tick for each.
fn act<const N: usize>(server: &mut Server, replica: &mut Replica, actions: [Action; N]) {
    server.tick();
    for action in actions {
        replica.act(action).unwrap();
        server.tick();
    }
    replica.receive().unwrap();
}

fn command(line: &str) -> Action {
    Action::Command(line.into())
}

fn put(server: &mut Server, cell: IVec3, block: &str, contents: &[(&str, &str, u64)]) {
    let generation = server.generation().clone();
    let handle = server.put_block(cell, generation.find_typed_state(block).unwrap()).unwrap();
    for (store, item, amount) in contents {
        let (handle, stack) = (handle.unwrap(), Stack::new(server.catalog().find_resource(item).unwrap(), *amount));
        let kind = &generation.machines[server.machines().look(handle).kind().unwrap()];
        assert!(server.machines().insert(handle, kind.find_trait(store).unwrap(), stack).is_empty());
    }
}

/// How much there is of everything: with players, on the ground, in machines and their runs, and inside any of those.
fn census(server: &mut Server) -> BTreeMap<String, u64> {
    let mut stacks: Vec<Stack> = server.residents().flat_map(|(.., character)| character.stacks()).collect();
    stacks.extend(server.entities().all().filter_map(|entity| entity.kind.stack()));
    for handle in server.machines().handles() {
        stacks.extend(server.machines().look(handle).belongings());
    }
    let held = |mark| server.storages().all().filter(move |it| it.0 == mark).flat_map(|it| it.1);
    stacks.extend(Vec::from_iter(stacks.iter().flat_map(|it| held(it.resource.wear)).copied()));
    let mut totals = BTreeMap::new();
    for stack in stacks.into_iter().filter(|stack| !stack.is_empty()) {
        *totals.entry(server.catalog().resource_name(stack.resource)).or_default() += stack.amount;
    }
    totals
}

fn block_at(server: &Server, cell: IVec3) -> String {
    server.catalog().state_name(server.world().get(cell).unwrap())
}

/// A world with one player, Ada, who has left, and a kiln.
fn small_world(world: &Path, seed: u64) {
    let mut server = Server::new(generation(), Settings { seed, ..Settings::default() });
    let mut ada = join(&mut server, "Ada");
    put(&mut server, KILN, "kiln", &[("input", "p:ore", 9)]);
    act(&mut server, &mut ada, [command("tp 5 40 6")]);
    drop(ada);
    server.tick();
    save(&mut server, world);
}
