//! Clicks in a recipe book, from the client's view to the server's slots.

use packwright_content::Stack;
use packwright_menus::Gesture;
use packwright_protocol::{Action, Request, Update};
use packwright_recipe_book::{Ask, Input, News, Page, Placing, Unplaced, Window};
use packwright_server::{Server, Settings};

use crate::fixture::{AHEAD, Game, connect, on, plain_and};

const STATIONS: &str = r#"
recipe_book = { cuts = {}, smith = {}, shelf = {} }
screen.blank.page = "blank.html"
block = { cutter.menu = "cutter", anvil.menu = "anvil", shelf.menu = "shelf" }
item = { secret = {}, clue = {} }
recipe.secret = { type = "core:crafting", inputs = ["core:dirt"], outputs = ["secret"], unlocked_by = "clue" }
menu.shelf = { screen = "blank", recipe_book = { book = "shelf", recipe_type = "core:smelting" } }
[menu.cutter]
screen = "blank"
containers = [{ name = "input" }]
crafting = { type = "core:stonecutting" }
recipe_book = { book = "cuts", layout = { type = "stonecutter", input = 0 } }
[menu.anvil]
screen = "blank"
containers = [{ name = "addition" }, { name = "base" }, { name = "template" }]
crafting = { type = "core:smithing" }
recipe_book = { book = "smith", layout = { type = "smithing", template = 2, base = 1, addition = 0, result = 3 } }
"#;

impl Game {
    /// With the book of a block's menu open, or that of the inventory.
    fn reading(block: &str, layout: &str) -> Self {
        let mut game = Self::new(plain_and(STATIONS));
        game.read(block);
        game.arrange(layout);
        game
    }

    fn read(&mut self, block: &str) {
        if block == "inventory" {
            self.act(Action::OpenInventory)
        } else {
            self.open(block)
        }
        self.run(1);
        if self.client.book().unwrap().page.is_none() {
            self.book(Input::Toggle);
        }
    }

    fn book(&mut self, input: Input) {
        self.client.use_book(&input).unwrap();
        self.run(1);
    }

    fn page(&self) -> &Page {
        self.client.book().unwrap().page.as_ref().unwrap()
    }

    fn find(&mut self, text: &str) -> usize {
        self.book(Input::Search(text.into()));
        self.page().buttons.len()
    }

    /// On the first recipe that a search finds.
    fn pick(&mut self, text: &str, is_maximum: bool) -> String {
        assert!(self.find(text) > 0);
        self.book(Input::Click { button: 0, is_maximum });
        self.layout()
    }

    fn ghosts(&self) -> String {
        let ghosts = self.client.book().unwrap().ghosts.iter();
        let first = |stacks: &[Stack]| self.name_of(stacks[0]);
        Vec::from_iter(ghosts.map(|it| format!("{}{} {}", it.slot.container, it.slot.index, first(&it.stacks))))
            .join(", ")
    }
}

#[test]
fn a_click_places_one_more_and_a_shift_click_the_most() {
    let mut game = Game::reading("crafting_table", "grid0 dirt 5, own0 coal 4, own1 stick 9");
    assert_eq!(game.pick("torch", false), "grid1 coal 1, grid4 stick 1, own0 coal 3, own1 stick 8, own2 dirt 5");
    assert_eq!(game.pick("torch", false), "grid1 coal 2, grid4 stick 2, own0 coal 2, own1 stick 7, own2 dirt 5");
    assert_eq!(game.pick("torch", true), "grid1 coal 4, grid4 stick 4, own1 stick 5, own2 dirt 5");
    assert_eq!((game.pick("torch", false).len(), game.ghosts()), (game.pick("torch", true).len(), String::new()));
    game.click(on("result", Gesture::Send));
    assert_eq!(game.count("torch"), 16);
}

#[test]
fn nothing_moves_if_what_is_in_the_way_has_nowhere_to_go() {
    let before = "grid0 dirt 5, own0 log 4";
    let mut game = Game::reading("inventory", &format!("{before}, own* bricks 64"));
    assert_eq!(game.pick("planks", false), before);
    assert_eq!((game.last_message(), game.ghosts()), (Unplaced::NoRoom.to_string(), String::new()));
    assert_eq!(game.pick("planks", true), "grid0 log 4, own0 dirt 5");
}

#[test]
fn the_inventorys_book_leaves_out_what_needs_a_table() {
    let mut game = Game::reading("inventory", "");
    assert_eq!([game.find("furnace"), game.find("crafting table")], [0, 1]);
    game.read("crafting_table");
    assert_eq!(game.find("furnace"), 2);
}

#[test]
fn a_furnace_keeps_its_fuel_and_output_and_hints_at_fuel_only_if_it_has_none() {
    let mut game = Game::reading("furnace", "");
    game.pick("glass", false);
    assert!(
        game.ghosts().starts_with("input0 sand, fuel0 ") && game.ghosts().ends_with(", output0 glass"),
        "{}",
        game.ghosts()
    );
    game.arrange("fuel0 log 3, output0 dirt 64");
    assert_eq!(
        (game.pick("charcoal", true), game.ghosts()),
        ("fuel0 log 3, output0 dirt 64".into(), "input0 log".into())
    );
    game.arrange("fuel0 dirt 3, output0 dirt 64, own0 sand 60, own5 sand 9");
    assert_eq!(
        (game.pick("glass", true), game.ghosts()),
        ("input0 sand 64, fuel0 dirt 3, output0 dirt 64, own5 sand 5".into(), String::new())
    );
}

#[test]
fn a_stonecutter_chooses_the_recipe_and_a_smithing_table_fills_each_slot() {
    let mut game = Game::reading("cutter", "own0 stone 2");
    assert_eq!(game.pick("stone slab", false), "input0 stone 1, own0 stone 1");
    game.click(on("result", Gesture::Whole));
    assert_eq!(game.count("stone_slab"), 2);
    game.read("anvil");
    game.arrange("own0 iron_ingot 1, own1 smithing_template 1, own2 stone_axe~5 1");
    assert_eq!(
        game.pick("iron axe", false),
        "addition0 iron_ingot 1, base0 stone_axe~5 1, template0 smithing_template 1"
    );
}

#[test]
fn ghosts_come_only_from_the_answer_to_the_last_click_and_are_revoked() {
    let mut game = Game::reading("crafting_table", "own0 log 1");
    let revocations: [fn(&mut Game); 4] = [
        |game| game.ask(on("own9", Gesture::Whole)),
        |game| game.client.use_book(&Input::Click { button: 0, is_maximum: false }).unwrap(),
        |game| game.act(Action::Use(AHEAD)),
        |game| {
            game.server.reload(plain_and(&format!(
                "item.other = {{}}\n{}",
                STATIONS.replace("item = { secret = {}, clue = {} }", "item.secret = {}\nitem.clue = {}")
            )));
            game.run(1);
        },
    ];
    for revoke in revocations {
        game.run(2);
        game.pick("stick", false);
        assert_eq!(game.ghosts(), "grid1 planks, grid4 planks, result0 stick");
        revoke(&mut game);
        assert_eq!(game.ghosts(), "");
    }
    // The answer about sticks comes after the click on planks.
    for text in ["stick", "planks"] {
        game.client.use_book(&Input::Search(text.into())).unwrap();
        game.client.use_book(&Input::Click { button: 0, is_maximum: false }).unwrap();
    }
    game.run(1);
    assert_eq!(game.ghosts(), "");
    game.run(1);
    assert_eq!((game.layout(), game.ghosts()), ("grid0 log 1".into(), String::new()));
}

#[test]
fn a_book_with_no_layout_only_shows_its_recipes() {
    let mut game = Game::reading("shelf", "own0 sand 1");
    assert_eq!((game.pick("glass", false), game.ghosts()), ("own0 sand 1".into(), String::new()));
    let (_, alternatives) = game.page().alternatives.as_ref().unwrap();
    assert_eq!((alternatives[0].is_craftable, alternatives[0].is_placeable), (true, false));
}

#[test]
fn a_recipe_is_unlocked_by_an_item_highlighted_until_seen_and_saved() {
    let mut game = Game::reading("inventory", "own0 dirt 1");
    assert_eq!(game.find("secret"), 0);
    assert_eq!(game.server.console("as Ada book place secret"), Unplaced::NotPlaceable.to_string());
    game.find("nothing");
    game.arrange("own0 clue 1");
    assert_eq!(game.page().tabs.iter().filter(|it| it.is_highlighted).count(), 1);
    for is_highlighted in [true, false] {
        let mut store = packwright_save::Store::in_memory();
        game.arrange("");
        store.save(&mut game.server).unwrap();
        game.server =
            Server::resume(store.load(game.server.generation()).unwrap().unwrap(), Settings::default(), <_>::default());
        game.client = crate::fixture::join(&mut game.server, 0);
        game.run(1);
        assert_eq!((game.find("secret"), game.page().buttons[0].is_highlighted), (1, is_highlighted));
    }
}

#[test]
fn a_request_holds_only_for_its_own_window() {
    let mut server = Server::new(plain_and(""), Settings::default());
    let ((end, _shelf), mut number) = (connect(&mut server, 0), 0);
    server.console("as Ada give log");
    let mut ask = |action| {
        number += 1;
        end.send(&Request { number, action }).unwrap();
        server.tick();
        let updates = std::iter::from_fn(|| end.receive().unwrap());
        updates.filter_map(|it| if let Update::Book(news) = it { Some(news) } else { None }).last()
    };
    let [Some(News::Window(Some(old))), Some(News::Window(Some(window)))] = [0; 2].map(|_| ask(Action::OpenInventory))
    else {
        panic!()
    };
    let sound =
        Placing { window: window.clone(), click: 1, recipe: "core:planks".into(), alternative: 0, is_maximum: false };
    let stale = [
        old,
        Window { connection: window.connection + 1, ..window.clone() },
        Window { content: <_>::default(), ..window.clone() },
        Window { menu: "core:crafting_table".into(), ..window.clone() },
    ];
    let unlisted =
        ["core:furnace", "core:glass", "core:nothing"].map(|id| Placing { recipe: id.into(), ..sound.clone() });
    let stale = stale.into_iter().map(|window| (Placing { window, ..sound.clone() }, Unplaced::Stale));
    for (placing, why) in stale.chain(
        unlisted
            .into_iter()
            .chain([Placing { alternative: 1, ..sound.clone() }])
            .map(|it| (it, Unplaced::NotPlaceable)),
    ) {
        assert_eq!(
            ask(Action::Book(Ask::Place(placing.clone()))),
            Some(News::Unplaced { window: placing.window, click: 1, why })
        );
    }
    assert_eq!(ask(Action::Book(Ask::Place(sound))), None);
    assert_eq!(server.residents().next().unwrap().2.session.as_ref().unwrap().slots[0].amount, 1);
}

#[test]
fn a_menu_that_borrows_a_built_in_book_lists_only_its_own_type() {
    let content = r#"recipe_type.drying = {}
        recipe.dry = { type = "drying", inputs = ["core:clay"], outputs = ["core:dirt"] }
        block.rack.machine = "rack"
        machine.rack = { recipe_type = "drying", traits = [{ name = "input", type = "items", io = "in" }] }
        menu.rack = { machine = "rack", recipe_book = { book = "furnace" } }"#;
    let mut game = Game::new(plain_and(content));
    game.read("rack");
    assert_eq!((game.find(""), game.page().tabs.len()), (1, 0));
}
