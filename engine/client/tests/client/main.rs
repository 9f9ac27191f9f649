//! A real client and a real server, joined by the byte pipe and stepped by hand.

mod controls;

use std::sync::Arc;

use glam::IVec3;
use packwright_client::{Meshing, Replica};
use packwright_content::{Generation, Side, Stack, StateId};
use packwright_loader::{Loader, PackSource};
use packwright_menus::{Click, Gesture, SlotRef};
use packwright_protocol::{Action, Shelf, pipe};
use packwright_server::{Server, Settings};
use packwright_sources::Sources;
use packwright_world::{Hit, Intent};

const FURNACE: IVec3 = IVec3::new(0, 40, -3);
const GROUND: IVec3 = IVec3::new(0, 39, 2);

/// `core`, with a pack of this content on top.
fn core_and(content: &str) -> Arc<Generation> {
    let files = [("pack.toml", "format = 1\nid = 'aaa'\nversion = '1.0.0'"), ("content/a.toml", content)];
    let packs = [Sources::read(&[""; 0]).unwrap().packs(), &[PackSource::from_files("aaa", files)]].concat();
    Loader::default().load(&packs).generation.unwrap()
}

struct Game {
    server: Server,
    client: Replica,
}

impl Game {
    fn new(content: &str) -> Self {
        let (mut server, (server_end, client_end), shelf) =
            (Server::new(core_and(content), Settings::default()), pipe(), Shelf::default());
        server
            .join(
                server_end,
                shelf.clone(),
                packwright_protocol::Profile {
                    key: packwright_protocol::PlayerKey([0; 32]),
                    name: "Ada".into(),
                    is_operator: true,
                },
            )
            .unwrap();
        let mut game = Self { server, client: Replica::new(client_end, shelf).unwrap() };
        game.run(1);
        game
    }

    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.server.tick());
        self.client.receive().unwrap();
    }

    fn ask(&mut self, action: Action) {
        self.client.act(action).unwrap();
    }

    fn act(&mut self, action: Action) {
        self.ask(action);
        self.run(1);
    }

    fn place_on(&mut self, cell: IVec3, slot: u8) {
        self.ask(Action::Select(slot));
        self.ask(Action::Place { hit: Hit { cell, side: Side::Up, upper_half: true }, yaw: 0.0 });
    }

    /// Digs for as long as it takes.
    fn mine(&mut self, cell: IVec3) {
        self.ask(Action::Dig(Some(cell)));
        while self.client.character().progress_on(cell, self.client.world(), self.client.generation()) < 1.0 {
            self.act(Action::Move(Intent::default()));
        }
        self.ask(Action::Break(cell));
    }

    fn block_at(&self, cell: IVec3) -> String {
        self.client.catalog().state_name(self.client.world().get(cell).unwrap())
    }

    /// In the player's slots, on the cursor, and in the open menu.
    fn count(&self, item: &str) -> u64 {
        let (inventory, menu) = (self.client.inventory(), self.client.menu());
        let all = inventory.slots.iter().chain([&inventory.cursor]).chain(menu.into_iter().flat_map(|it| &it.slots));
        all.filter(|stack| self.client.catalog().resource_name(stack.resource) == item).map(|stack| stack.amount).sum()
    }

    fn load_furnace(&mut self) {
        self.act(Action::Use(FURNACE));
        self.ask(click("player_inventory", 0, Gesture::Send));
        self.act(click("player_inventory", 1, Gesture::Send));
    }
}

fn click(container: &str, index: usize, gesture: Gesture) -> Action {
    Action::Click(Click::On(SlotRef { container: container.into(), index }, gesture))
}

#[test]
fn moves_and_edits_show_before_the_server_answers_and_are_then_confirmed() {
    let mut game = Game::new("");
    game.act(Action::Command("mode creative".into()));
    game.run(20);
    (0..5).for_each(|_| game.ask(Action::Move(Intent { right: 1, ..Intent::default() })));
    game.place_on(GROUND, 2);
    game.ask(Action::Break(GROUND + IVec3::X));
    let view = |game: &Game| (*game.client.body(), game.client.inventory().clone(), game.block_at(GROUND + IVec3::Y));
    let predicted = view(&game);
    assert!(predicted.0.feet.x > 1.0 && predicted.2 == "core:furnace[facing=south]", "{predicted:?}");
    assert_eq!(game.client.take_changes().1.len(), 2);
    game.run(1);
    assert_eq!(view(&game), predicted);
    assert_eq!(game.client.take_changes().1, [], "a right guess needs no second remesh");
    assert_eq!(game.server.world().get(GROUND + IVec3::X), Some(StateId::AIR));
}

#[test]
fn a_refused_edit_is_taken_back() {
    let mut game = Game::new("");
    game.place_on(GROUND, 3);
    assert_eq!((game.block_at(GROUND + IVec3::Y).as_str(), game.count("core:planks")), ("core:planks", 63));
    game.server.console("setblock 0 40 2 stone");
    game.run(1);
    assert_eq!((game.block_at(GROUND + IVec3::Y).as_str(), game.count("core:planks")), ("core:stone", 64));
}

#[test]
fn a_client_cannot_outrun_the_clock() {
    let mut game = Game::new("");
    (0..100).for_each(|_| game.ask(Action::Move(Intent { forward: -1, ..Intent::default() })));
    game.run(1);
    assert!(game.client.body().feet.z < 1.0, "two ticks have passed: {:?}", game.client.body());
}

#[test]
fn fences_join_and_part_and_nobody_is_built_into() {
    let mut game = Game::new("");
    game.place_on(GROUND, 5);
    game.run(1);
    game.place_on(GROUND + IVec3::X, 5);
    game.run(1);
    assert!(game.block_at(GROUND + IVec3::Y).contains("east=true,north=false"));
    game.mine(GROUND + IVec3::X + IVec3::Y);
    assert!(game.block_at(GROUND + IVec3::Y).contains("east=false"));
    game.place_on(IVec3::new(0, 39, 0), 3);
    game.run(1);
    assert_eq!((game.block_at(IVec3::new(0, 40, 0)).as_str(), game.count("core:planks")), ("air", 64));
}

#[test]
fn the_furnace_smelts_and_gives_everything_back_when_broken() {
    let mut game = Game::new("");
    game.load_furnace();
    game.run(230);
    assert_eq!(["core:iron_ingot", "core:raw_iron", "core:coal"].map(|item| game.count(item)), [1, 14, 15]);
    game.act(Action::Command("mode creative".into()));
    game.act(Action::Break(FURNACE));
    assert_eq!(game.client.menu(), None);
    game.act(Action::Command("tp 0 40 -3".into()));
    game.run(10);
    assert_eq!(
        ["core:iron_ingot", "core:raw_iron", "core:coal", "core:furnace"].map(|item| game.count(item)),
        [1, 15, 15, 4]
    );
}

#[test]
fn random_clicks_are_predicted_exactly_and_lose_nothing() {
    let (mut game, mut random) = (Game::new(""), fastrand::Rng::with_seed(3));
    game.act(Action::Use(FURNACE));
    let furnace = game.server.machines().at(FURNACE).unwrap();
    game.server.machines().perform(furnace, packwright_content::Deed::Suspend);
    let stacks = |game: &Game| -> Vec<Stack> {
        [&game.client.inventory().slots[..], &[game.client.inventory().cursor], &game.client.menu().unwrap().slots]
            .concat()
    };
    let before = packwright_inventory::totals(stacks(&game));
    for _ in 0..500 {
        for _ in 0..random.u8(1..8) {
            let gesture =
                [Gesture::Whole, Gesture::Part, Gesture::Send, Gesture::Hotbar(random.u8(..10))][random.usize(..4)];
            let (container, slots) =
                [("player_inventory", 37), ("input", 1), ("fuel", 2), ("output", 1), ("?", 1)][random.usize(..5)];
            game.ask(click(container, random.usize(..slots), gesture));
        }
        let predicted = stacks(&game);
        game.run(1);
        assert_eq!(stacks(&game), predicted);
        assert_eq!(packwright_inventory::totals(predicted.iter().copied()), before);
        assert!(
            predicted.iter().all(|stack| stack.amount <= 64) && predicted[39].is_empty(),
            "nothing enters the output"
        );
    }
}

#[test]
fn content_that_is_gone_stays_as_a_placeholder_and_comes_back() {
    let content = "block.gem = {}";
    let mut game = Game::new(content);
    game.load_furnace();
    game.act(Action::Command("give gem 3".into()));
    game.act(Action::Command("setblock 0 40 2 gem".into()));
    for (content, is_known) in [("", false), (content, true)] {
        game.server.reload(core_and(content));
        game.run(1);
        let state = game.client.world().get(GROUND + IVec3::Y).unwrap();
        assert_eq!(game.client.generation().block_of(state).is_some(), is_known);
        assert_eq!([GROUND, GROUND + IVec3::Y].map(|cell| game.block_at(cell)), ["core:grass", "aaa:gem"]);
        assert_eq!((game.count("aaa:gem"), game.count("core:coal")), (3, 15));
    }
}

#[test]
fn a_recipe_edit_remeshes_nothing_and_a_block_edit_remeshes_all() {
    let mut game = Game::new("block.gem = {}");
    let mut meshing = Meshing::new(game.client.generation());
    let mut plans_after = |content: &str| {
        game.server.reload(core_and(content));
        game.run(1);
        let (columns, cells) = game.client.take_changes();
        meshing.mark(&columns, &cells);
        meshing.plan(game.client.world(), game.client.generation()).plans.len()
    };
    let all = plans_after("block.gem = {}");
    assert!(all >= 9);
    assert_eq!(plans_after("block.gem = {}\nrecipe_type.t = {}\nrecipe.r.type = 't'"), 0);
    assert_eq!(plans_after("block.gem.tints = ['#ffffff']"), all);
}

#[test]
fn bytes_that_are_no_request_cost_only_their_sender() {
    let mut game = Game::new("");
    for bytes in [vec![], vec![0xff; 40], vec![1, 5, 0], vec![0; 5000]] {
        let (server_end, client_end) = pipe();
        game.server
            .join(
                server_end,
                Shelf::default(),
                packwright_protocol::Profile {
                    key: packwright_protocol::PlayerKey([1; 32]),
                    name: "Bo".into(),
                    is_operator: true,
                },
            )
            .unwrap();
        client_end.send_bytes(bytes).unwrap();
        game.run(1);
        assert_eq!(game.server.player_count(), 1);
    }
}
