//! Levers, tools and buttons, worked with the mouse of a whole client.

use glam::UVec2;
use packwright_client::{Button, Client, Input, Screen};
use packwright_content::{Target, Value};
use packwright_loader::{Loader, PackSource};
use packwright_protocol::{Shelf, pipe};
use packwright_server::{Server, Settings};
use packwright_ui::Viewport;

const VIEWPORT: Viewport = Viewport(UVec2::new(640, 480));

const CONTENT: &str = r#"
item = { log = {}, plank = {}, axe.durability = 2 }
recipe_type = { chopping = {}, sawing = {} }
[recipe]
chop = { type = "chopping", duration = 2, inputs = ["log", { item = "axe", slot = "hand", damage = 1 }], outputs = ["plank"] }
saw = { type = "sawing", duration = 1000, inputs = ["log"], outputs = ["plank"] }
[block]
rock = {}
lever = { signal = 15, emits_when.on = true, properties.on = { values = [false, true], from = "use" } }
stump.machine = "stump"
saw.machine = "saw"
mill.machine = "mill"
hatch.machine = "hatch"
[structure.mill]
layers = [["@", "H"]]
key.H = "hatch"
[machine]
hatch.traits = [{ name = "input", type = "items", io = "in" }]
mill = { recipe_type = "sawing", structure = "mill", traits = [{ name = "output", type = "items", io = "out" }] }
[machine.stump]
recipe_type = "chopping"
start = "use"
traits = [{ name = "input", type = "items", io = "in" }, { name = "output", type = "items", io = "out" }]
[machine.saw]
recipe_type = "sawing"
traits = [{ name = "input", type = "items", io = "in" }, { name = "output", type = "items", io = "out" }]
values = { speed = { type = "int", min = 0, max = 25, step = 10 }, lock.type = "recipe", loud.type = "bool" }
[terrain.flat]
rock = "rock"
relief = 0
start_items = ["axe", { item = "log", amount = 5 }]
"#;

/// The player starts out looking at this cell.
const AHEAD: &str = "at = [0, 0, -2]";
const WITH_LOGS: &str = "contents.input.log = 5";

struct Game {
    server: Server,
    client: Client,
}

impl Game {
    fn new(content: &str, start_blocks: &str) -> Self {
        let content = format!("{content}start_blocks = [{start_blocks}]");
        let files = [("pack.toml", "format = 1\nid = 'p'\nversion = '1.0.0'"), ("content/a.toml", &content)];
        let outcome = Loader::default().load(&[PackSource::from_files("p", files)]);
        let generation = outcome.generation.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics));
        let (mut server, (server_end, client_end), shelf) =
            (Server::new(generation, Settings::default()), pipe(), Shelf::default());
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
        let mut game = Self { server, client: Client::new(client_end, shelf, VIEWPORT, 1).unwrap() };
        game.run();
        game
    }

    /// Long enough for an idle machine to search.
    fn run(&mut self) {
        (0..6).for_each(|_| self.server.tick());
        self.client.frame(0.0, VIEWPORT).unwrap();
    }

    fn input(&mut self, input: Input) {
        self.client.handle(input).unwrap();
        self.run();
    }

    fn right_click(&mut self) {
        self.input(Input::Press(Button::Secondary));
    }

    fn value(&self, path: &str) -> Value {
        let values = self.client.replica().values();
        values.iter().find(|(own, _)| *own == format!("machine.{path}")).unwrap().1.clone()
    }

    fn text(&self, path: &str) -> String {
        self.value(path).to_string()
    }

    /// The open menu's page, laid out as the client has it.
    fn screen(&self) -> Screen {
        let (generation, menu) = (self.client.replica().generation(), self.client.replica().menu().unwrap().menu);
        let mut screen = Screen::open(generation, &generation.screens[generation.menus[menu].screen].page, VIEWPORT);
        screen.page.set("panel", Target::Class("suspended".into()), self.value("suspended"));
        screen.page.refresh(0.0);
        screen
    }

    fn press(&mut self, element: &str) {
        let [min, max] = self.screen().page.area_of(element).unwrap();
        self.input(Input::Pointer(min.midpoint(max)));
        self.input(Input::Press(Button::Primary));
    }

    fn amounts(&self) -> Vec<u64> {
        self.client.replica().menu().unwrap().slots.iter().map(|stack| stack.amount).collect()
    }
}

#[test]
fn a_lever_starts_and_stops_the_machine_beside_it() {
    let content = CONTENT.replace("duration = 1000", "duration = 1000, conditions = [{ type = 'signal', min = 1 }]");
    let blocks = format!("{{ block = 'lever', {AHEAD} }}, {{ block = 'saw', at = [0, 0, -3], {WITH_LOGS} }}");
    let mut game = Game::new(&content, &blocks);
    let lever = game.client.replica().body().cell() - glam::IVec3::Z * 2;
    let saw = game.server.machines().at(lever - glam::IVec3::Z).unwrap();
    for expected in ["p:lever[on=false] idle", "p:lever[on=true] working", "p:lever[on=false] waiting"] {
        let replica = game.client.replica();
        let state = replica.catalog().state_name(replica.world().get(lever).unwrap());
        assert_eq!(format!("{state} {}", game.server.machines().look(saw).status().name()), expected);
        game.right_click();
    }
}

#[test]
fn using_a_machine_wears_the_held_tool_and_without_one_opens_its_menu() {
    let mut game = Game::new(CONTENT, &format!("{{ block = 'stump', {AHEAD}, {WITH_LOGS} }}"));
    for (amount, wear) in [(1, 1), (0, 0)] {
        game.right_click();
        let (held, menu) = (game.client.replica().inventory().slots[0], game.client.replica().menu());
        assert_eq!((held.amount, held.resource.wear, menu), (amount, wear, None));
    }
    game.right_click();
    assert_eq!(game.amounts(), [3, 2, 0]);
    assert_eq!(game.text("why"), "Chop: needs 1 Axe in your hand\nUse the machine to start it");
}

#[test]
fn a_generated_screens_buttons_pause_the_machine_and_set_its_values() {
    let mut game = Game::new(CONTENT, &format!("{{ block = 'saw', {AHEAD}, {WITH_LOGS} }}"));
    game.right_click();
    let presses = [
        ("machine:pause", "status", "Paused"),
        ("machine:resume", "status", "Working"),
        ("less:speed", "values.speed.text", "0"),
        ("more:speed", "values.speed.text", "10"),
        ("more:speed", "values.speed.text", "20"),
        ("more:speed", "values.speed.text", "25"),
        ("toggle:loud", "values.loud.text", "On"),
        ("toggle:lock", "values.lock.text", "Saw"),
        ("toggle:lock", "values.lock.text", "Any"),
    ];
    for (element, path, expected) in presses {
        game.press(element);
        assert_eq!(game.text(path), expected, "{element}");
    }
}

#[test]
fn a_manual_machine_has_start_and_stop() {
    let content = CONTENT.replace("[machine.saw]", "[machine.saw]\nstart = 'manual'");
    let mut game = Game::new(&content, &format!("{{ block = 'saw', {AHEAD}, {WITH_LOGS} }}"));
    game.right_click();
    assert_eq!(game.text("why"), "Saw: waiting to be started");
    game.press("machine:start");
    assert_eq!((game.text("status"), game.amounts()), ("Working".into(), vec![4, 0]));
    game.press("machine:stop");
    assert_eq!((game.text("status"), game.amounts()), ("Idle".into(), vec![5, 0]));
}

#[test]
fn a_hatchs_menu_has_its_own_slots_and_its_cores_status() {
    let mut game =
        Game::new(CONTENT, &format!("{{ block = 'hatch', {AHEAD} }}, {{ block = 'mill', at = [1, 0, -2] }}"));
    game.right_click();
    assert_eq!(game.text("why"), "Saw: needs 1 Log");
    game.input(Input::Key("ShiftLeft".into(), true));
    let logs = game
        .screen()
        .page
        .slots()
        .iter()
        .find(|it| it.container == "player_inventory" && it.index == 1)
        .map(|it| it.min.midpoint(it.max));
    game.input(Input::Pointer(logs.unwrap()));
    game.input(Input::Press(Button::Primary));
    assert_eq!((game.text("status"), game.amounts()), ("Working".into(), vec![4]));
}
