//! Players click at random in the same menus, while they come and go and the packs change under them.

mod money;

use std::{collections::BTreeMap, sync::Arc};

use fastrand::Rng;
use glam::IVec3;
use packwright_actors::Offer;
use packwright_client::Replica;
use packwright_content::{Catalog, Generation, Stack};
use packwright_menus::{Click, Gesture, SlotRef};
use packwright_protocol::{Action, Look};
use packwright_server::{Server, Settings};
use packwright_world::Intent;

use crate::fixture::{START, alone, join, onto, profile, slot};

const CONTENT: &str = r#"
recipe_type = { crafting = {}, smelting = {} }
screen.blank.page = "blank.html"

[item]
gem = {}
ore.max_stack = 64
ingot.max_stack = 32
plate = {}
jam.remainder = "jar"
jar.max_stack = 4
sweet = {}
hat = { worn = "head", max_stack = 3 }
bag.storage = 18

[recipe]
smelt = { type = "smelting", duration = 4, inputs = ["ore"], outputs = ["ingot"] }
plate = { type = "crafting", pattern = ["II"], key.I = "ingot", outputs = ["plate"] }
scrap = { type = "crafting", inputs = ["plate"], outputs = ["ore", "ingot"] }
grind = { type = "crafting", inputs = ["ingot"], outputs = ["ore"] }
sweet = { type = "crafting", inputs = ["jam"], outputs = [{ item = "sweet", amount = 3 }] }

[block]
rock = {}
frame = { hardness = 0, solid = false, frame = true }
chest = { hardness = 0, solid = false, machine = "chest" }
table = { hardness = 0, solid = false, menu = "table" }
oven = { hardness = 0, solid = false, machine = "oven" }

[machine]
chest.traits = [{ name = "items", type = "items", io = "none", slots = 6 }]
oven.recipe_type = "smelting"
oven.traits = [{ name = "input", type = "items", io = "in", slots = 2 }, { name = "output", type = "items", io = "out" }]

[menu]
table = { screen = "blank", containers = [{ name = "grid", slots = 9 }], crafting = { type = "crafting", width = 3 } }
own = { personal = true, screen = "blank", containers = [{ name = "grid", slots = 4 }], crafting = { type = "crafting", width = 2 } }

[terrain.flat]
rock = "rock"
relief = 0
start_blocks = [{ block = "chest", at = [-1, 0, -1] }, { block = "table", at = [0, 0, -1] }, { block = "oven", at = [1, 0, -1] }, { block = "frame", at = [2, 0, -1] }]
start_items = ["chest", "table", "oven", "frame", { item = "ore", amount = 20 }, { item = "ingot", amount = 6 }, { item = "plate", amount = 500 }, { item = "jam", amount = 400 }, { item = "hat", amount = 7 }, { item = "gem", amount = 120 }, "bag", "bag"]
"#;

/// Each takes away or shrinks something that players may be using.
const EDITS: [&[(&str, &str)]; 9] = [
    &[],
    &[("gem = {}", ""), (r#"{ item = "gem", amount = 120 },"#, "")],
    &[("bag.storage = 18", ""), (r#", "bag", "bag""#, "")],
    &[("bag.storage = 18", "bag = {}")],
    &[
        ("ore.max_stack = 64", "ore.max_stack = 5"),
        ("ingot.max_stack = 32", "ingot.max_stack = 1"),
        ("worn = \"head\",", ""),
    ],
    &[
        ("storage = 18", "storage = 9"),
        ("slots = 6", "slots = 2"),
        ("slots = 9", "slots = 6"),
        (r#"name = "input""#, r#"name = "hopper""#),
    ],
    &[(r#", menu = "table""#, ""), ("table = { screen", "#"), ("own = { personal", "#")],
    &[
        (r#", machine = "chest""#, ""),
        ("chest.traits", "#"),
        (r#", { name = "output", type = "items", io = "out" }"#, ""),
        ("smelt = {", "#"),
    ],
    &[
        (r#"{ block = "oven", at = [1, 0, -1] },"#, ""),
        (r#""oven", "frame""#, r#""frame""#),
        ("oven = {", "#"),
        ("\noven.", "\n#"),
    ],
];
const PLAYERS: usize = 3;

type Counts = BTreeMap<String, u64>;

/// What an item is made of. Every recipe gives as much of each as it takes.
fn weigh(counts: &mut Counts, name: &str, amount: u64) {
    let parts = match name.trim_start_matches("aaa:") {
        "ore" | "ingot" => vec![("metal", 1)],
        "plate" => vec![("metal", 2)],
        "jam" => vec![("sweet", 3), ("jar", 1)],
        other => vec![(other, 1)],
    };
    parts.into_iter().for_each(|(part, each)| *counts.entry(part.into()).or_default() += each * amount);
}

fn stations() -> impl Iterator<Item = IVec3> {
    (-1..3).map(|x| START + IVec3::new(x, 0, -1))
}

fn count_everything(server: &mut Server) -> Counts {
    let mut stacks: Vec<Stack> = server.residents().flat_map(|(_, _, character)| character.stacks()).collect();
    stacks.extend(server.entities().all().filter_map(|it| it.kind.stack()));
    for handle in server.machines().handles() {
        stacks.extend(server.machines().look(handle).belongings());
    }
    // What is under a mark counts once for each item that has the mark.
    let held = |mark| server.storages().all().filter(move |it| it.0 == mark).flat_map(|it| it.1);
    stacks.extend(Vec::from_iter(stacks.iter().flat_map(|it| held(it.resource.wear)).copied()));
    let (mut counts, catalog) = (Counts::new(), server.catalog());
    for stack in stacks.into_iter().filter(|it| !it.is_empty()) {
        weigh(&mut counts, &catalog.resource_name(stack.resource), stack.amount);
    }
    let blocks = stations().map(|cell| catalog.state_name(server.world().get(cell).unwrap()));
    blocks.filter(|name| name != "air").for_each(|name| weigh(&mut counts, &name, 1));
    counts
}

fn any_slot(client: &Replica, random: &mut Rng) -> SlotRef {
    let menu = client.menu().map(|session| &client.generation().menus[session.menu]);
    let own: Vec<_> = menu.iter().flat_map(|it| it.seen_containers()).map(|it| (&*it.name, it.slots.len())).collect();
    let (name, size) = match (random.u8(..10), random.choice(own)) {
        (0..3, Some(container)) => container,
        (3..5, _) => ("result", 1),
        (5, _) => [("worn", 1), ("choices", 2), ("grid", 10)][random.usize(..3)],
        _ => ("own", 36),
    };
    slot(&format!("{name}{}", random.usize(..size)))
}

fn any_click(client: &Replica, random: &mut Rng) -> Click {
    let gesture = match random.u8(..20) {
        0 => return Click::Outside { whole: random.bool() },
        1 | 2 => {
            let slots = (0..random.u8(..5)).map(|_| any_slot(client, random)).collect();
            return Click::Spread { slots, one_each: random.bool() };
        }
        3 => Gesture::Drop { whole: random.bool() },
        4 => Gesture::Gather,
        5 | 6 => Gesture::Hotbar(random.u8(..10)),
        7..11 => Gesture::Send,
        11..14 => Gesture::Part,
        _ => Gesture::Whole,
    };
    Click::On(any_slot(client, random), gesture)
}

fn any_actions(client: &Replica, random: &mut Rng) -> Vec<Action> {
    let cell = stations().nth(random.usize(..4)).unwrap();
    let is_block = |slot: &u8| client.generation().placed_by(client.inventory().slots[usize::from(*slot)]).is_some();
    match random.u16(..if client.menu().is_some() { 400 } else { 30 }) {
        0 => vec![Action::Break(cell)],
        1..3 => vec![Action::Select((0..9).find(is_block).unwrap_or(0)), onto(cell - IVec3::Y)],
        3..7 => {
            let places = (0..).zip(client.inventory().on_player());
            let bags = places.filter(|(_, it)| client.generation().storage_menu(*it).is_some());
            vec![Action::UseOffer(Offer::Storage(random.choice(Vec::from_iter(bags)).map_or(0, |(place, _)| place)))]
        }
        7..22 => vec![Action::Use(cell)],
        22 | 23 => vec![Action::OpenInventory],
        24 | 25 => vec![Action::CloseMenu],
        26 | 27 => vec![Action::Select(random.u8(..9)), Action::Drop { whole: random.bool() }],
        28 => vec![Action::Select(random.u8(..9)), Action::Consume],
        29 => vec![Action::Move(Intent { yaw: random.f32() * 6.3, ..Intent::default() })],
        _ => vec![Action::Click(any_click(client, random))],
    }
}

/// Puts back the stations that are gone, and adds them to what there should be.
fn rebuild(server: &mut Server, expected: &mut Counts) {
    for (cell, name) in stations().zip(["chest", "table", "oven", "frame"]) {
        if server.console(&format!("setblock {} {} {} {name}", cell.x, cell.y, cell.z)).starts_with("Set") {
            weigh(expected, name, 1);
        }
    }
}

/// What shows that a simulation did what it is for.
#[derive(Debug, Default)]
struct Tally {
    /// The ticks in which two players had one machine's menu open.
    shared_ticks: u64,
    /// Only crafting makes them.
    sweets: u64,
    /// The ticks in which a player had a bag open with something in it.
    bag_ticks: u64,
}

impl Tally {
    fn note_sharing(&mut self, server: &mut Server) {
        let cells: Vec<IVec3> = server.residents().filter_map(|(.., it)| it.session.as_ref()?.cell).collect();
        let is_shared = |nth: usize| cells[..nth].contains(&cells[nth]) && server.machines().at(cells[nth]).is_some();
        self.shared_ticks += u64::from((0..cells.len()).any(is_shared));
        let mut open = server.residents().filter_map(|(.., it)| it.shown_storage(server.generation()));
        let is_filled = |(mark, count)| server.storages().slots(mark, count).iter().any(|it| !it.is_empty());
        self.bag_ticks += u64::from(open.any(is_filled));
    }

    fn note_crafting(&mut self, server: &Server) {
        let is_sweet = |it: &Stack| server.catalog().resource_name(it.resource) == "aaa:sweet";
        let carried = server.residents().flat_map(|(.., character)| character.stacks());
        self.sweets += carried.filter(is_sweet).map(|it| it.amount).sum::<u64>();
    }
}

fn simulate(generations: &[Arc<Generation>], seed: u64, tally: &mut Tally) {
    let (mut server, mut random) = (Server::new(generations[0].clone(), Settings::default()), Rng::with_seed(seed));
    let mut clients: Vec<Option<Replica>> = (0..PLAYERS).map(|nth| Some(join(&mut server, nth))).collect();
    // One starts with no room at all.
    let slots = &mut server.character_mut(profile(1).key).unwrap().inventory.slots;
    let filler = slots[4];
    slots.iter_mut().filter(|it| it.is_empty()).for_each(|slot| *slot = filler);
    server.tick();
    let mut expected = count_everything(&mut server);
    for step in 1..=4000 {
        let (nth, roll) = (random.usize(..PLAYERS), random.u32(..1000));
        let mut order = |line: String| _ = server.console(&format!("as {} {line}", profile(nth).name));
        match (roll, &mut clients[nth]) {
            (..100, None) | (..2, Some(_)) => clients[nth] = Some(join(&mut server, nth)),
            (_, None) => {}
            (2..4, _) => order("kill".into()),
            (4..6, _) => order("tp 9 40 9".into()),
            (6..30, _) => order(format!("tp {} 40 {}", random.i32(-2..3), random.i32(-2..3))),
            (30..33, _) => clients[nth] = None,
            (33..35, _) => {
                server.kick(profile(nth).key, "out");
                clients[nth] = None;
            }
            (35..45, _) => server.reload(random.choice(generations).unwrap().clone()),
            (45..55, _) => rebuild(&mut server, &mut expected),
            (55..250, _) => {
                server.tick();
                tally.note_sharing(&mut server);
            }
            (250..400, Some(client)) => client.receive().unwrap(),
            (_, Some(client)) => any_actions(client, &mut random).into_iter().for_each(|it| client.act(it).unwrap()),
        }
        // Only these reach the server.
        if roll < 250 {
            assert_eq!(count_everything(&mut server), expected, "seed {seed}, step {step}, roll {roll}");
        }
        if step % 200 == 0 {
            // Opening a bag ends a player's turn, so what they asked for after that takes more ticks.
            let waiting = clients.iter().flatten().map(|it| it.unanswered().filter(|it| it.ends_turn()).count());
            (0..=waiting.max().unwrap_or(0)).for_each(|_| server.tick());
            for (nth, client) in clients.iter_mut().enumerate() {
                client.iter_mut().for_each(|client| compare(client, &mut server, nth));
            }
        }
    }
    tally.note_crafting(&server);
}

fn compare(client: &mut Replica, server: &mut Server, nth: usize) {
    client.receive().unwrap();
    let mut truth = server.character_mut(profile(nth).key).unwrap().clone();
    let stored = truth.shown_storage(server.generation()).map(|(mark, count)| server.storages().slots(mark, count));
    if let Some(session) = &mut truth.session {
        session.slots.extend(stored.into_iter().flatten());
        let machine = session.cell.take().and_then(|cell| server.machines().at(cell));
        machine.into_iter().for_each(|handle| session.slots = server.machines().look(handle).slots().into());
        let menu = &server.generation().menus[session.menu];
        for unseen in menu.containers.iter().filter(|it| menu.seen_containers().all(|seen| seen.name != it.name)) {
            session.slots[unseen.slots.clone()].fill(Stack::EMPTY);
        }
    }
    let named = |stacks: Vec<Stack>, catalog: &Catalog| -> Vec<_> {
        stacks.iter().map(|it| (catalog.resource_name(it.resource), it.amount)).collect()
    };
    let (own, theirs) = (client.catalog(), server.catalog());
    assert_eq!(named(client.character().stacks().collect(), own), named(truth.stacks().collect(), theirs));
    assert_eq!(client.menu().map(|it| (it.menu, &it.choice)), truth.session.as_ref().map(|it| (it.menu, &it.choice)));
    assert_eq!(client.character().stance, truth.stance);
    for cell in stations() {
        assert_eq!(
            own.state_name(client.world().get(cell).unwrap()),
            theirs.state_name(server.world().get(cell).unwrap())
        );
    }
    let seen = client.seen().values().filter_map(|it| match it.look {
        Look::Dropped(stack) | Look::Framed(stack) => Some(stack),
        _ => None,
    });
    let mut lying: Vec<_> = server.entities().all().collect();
    lying.sort_by_key(|it| it.number);
    assert_eq!(named(seen.collect(), own), named(lying.iter().filter_map(|it| it.kind.stack()).collect(), theirs));
}

#[test]
fn the_count_of_every_item_holds_and_every_client_ends_up_equal_to_the_server() {
    let edit = |content: String, (from, to): &(&str, &str)| {
        assert!(content.contains(from), "{from}");
        content.replace(from, to)
    };
    let generations = EDITS.map(|edits| alone(&edits.iter().fold(CONTENT.into(), edit)));
    let mut tally = Tally::default();
    (0..12).for_each(|seed| simulate(&generations, seed, &mut tally));
    assert!(tally.shared_ticks > 1000 && tally.sweets > 100 && tally.bag_ticks > 300, "{tally:?}");
}
