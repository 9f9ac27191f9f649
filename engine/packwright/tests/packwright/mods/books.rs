//! A mod's recipe book, on both adapters.

use std::{fs, path::Path, sync::LazyLock};

use glam::IVec3;
use packwright::{
    PlayerKey, Profile,
    mod_api::{Book, BookSettings},
};
use packwright_client::Replica;
use packwright_content::{Resource, Stack};
use packwright_protocol::{Action, Shelf, pipe};
use packwright_recipe_book::Input;
use packwright_server::{Server, Settings};

use super::{
    game::{Pack, registrations},
    librarian::Librarian,
};
use crate::{run, write};

const CONTENT: &str = r#"
[recipe_type.repairing]
[recipe]
axe = { type = "repairing", data = { tool = "core:iron_axe", least_wear = 5 } }
shovel = { type = "repairing", data = { tool = "core:iron_shovel" } }
[block.bench]
machine = "bench"
[machine.bench]
traits = [{ name = "input", type = "items", io = "in" }, { name = "output", type = "items", io = "out" }]
[menu.bench]
machine = "bench"
recipe_book = { book = "repairs", recipe_type = "repairing", layout = { type = "stonecutter", input = 0, result = 1 } }
"#;
const ADA: PlayerKey = PlayerKey([1; 32]);

static MODULE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let pack = Path::new(env!("CARGO_TARGET_TMPDIR")).join("librarian");
    write(pack.join("mods/librarian/lib.rs"), include_str!("librarian/lib.rs"));
    run(0, &[&"mod", &"build", &pack]);
    fs::read(pack.join("mods/librarian.wasm")).unwrap()
});

struct Game {
    server: Server,
    client: Replica,
}

impl Game {
    fn settle(&mut self) {
        for _ in 0..4 {
            self.server.tick();
            self.client.receive().unwrap();
        }
    }

    fn use_book(&mut self, input: Input) {
        self.client.use_book(&input).unwrap();
        self.settle();
    }

    fn own_settings(&self) -> Option<BookSettings> {
        self.client.book_settings(&Book::parse("probe:repairs").unwrap())
    }

    fn give_axe(&mut self, slot: usize, wear: u32) {
        let axe = Resource { wear, ..self.server.catalog().find_resource("core:iron_axe").unwrap() };
        self.server.character_mut(ADA).unwrap().inventory.slots[slot] = Stack::new(axe, 1);
        self.settle();
    }
}

/// Ada has the bench's menu open.
fn on_both(content: &str, play: impl Fn(&mut Game)) {
    let pack = Pack::new(content);
    pack.set_mod("librarian", &registrations(Librarian).unwrap(), Some(&MODULE));
    let native = super::game::Adapter::Native.mods().with_native("probe:librarian", Librarian);
    for mods in [native, packwright::mods()] {
        let (mut server, (server_end, end), shelf) =
            (Server::with_mods(pack.load(), Settings::default(), mods.clone()), pipe(), Shelf::default());
        server.join(server_end, shelf.clone(), Profile { key: ADA, name: "Ada".into(), is_operator: true }).unwrap();
        let mut game = Game { server, client: Replica::new(end, shelf).unwrap() };
        game.client.run_book_mods(mods);
        game.settle();
        let cell = game.client.body().cell() + IVec3::Y * 2;
        let bench = game.server.generation().find_typed_state("probe:bench").unwrap();
        game.server.put_block(cell, bench).unwrap();
        game.client.act(Action::Use(cell)).unwrap();
        game.settle();
        play(&mut game);
    }
}

#[test]
fn the_server_writes_and_the_client_asks_and_neither_may_do_the_others() {
    on_both(CONTENT, |game| {
        let expected = Some(BookSettings { open: true, filtering: true });
        assert_eq!((game.own_settings(), game.server.take_mod_faults().len()), (expected, 0));
        for (book, words) in [("smoker", "only the server can `set`"), ("furnace", "only a client can `request`")] {
            game.client.take_messages();
            game.server.console(&format!("as Ada book {book} open"));
            game.settle();
            let messages = game.client.take_messages();
            assert!(
                messages.len() == 1 && messages[0].contains(words) && messages[0].contains("probe:librarian"),
                "{messages:?}"
            );
            assert_eq!(game.own_settings(), expected);
        }
    });
}

#[test]
fn the_mods_test_and_not_its_picture_says_what_is_placed() {
    on_both(CONTENT, |game| {
        game.use_book(Input::Filter);
        game.give_axe(20, 4);
        assert!(game.client.book().unwrap().page.as_ref().unwrap().buttons[0].is_craftable);
        game.use_book(Input::Click { button: 0, is_maximum: false });
        assert_eq!((game.client.menu().unwrap().slots[0], game.client.book().unwrap().ghosts.len()), (Stack::EMPTY, 2));
        game.give_axe(21, 5);
        game.use_book(Input::Click { button: 0, is_maximum: false });
        assert_eq!(
            (game.client.menu().unwrap().slots[0].resource.wear, game.client.inventory().slots[21]),
            (5, Stack::EMPTY)
        );

        game.use_book(Input::Click { button: 1, is_maximum: false });
        assert!(!game.client.book().unwrap().page.as_ref().unwrap().alternatives.as_ref().unwrap().1[0].is_placeable);
        assert_eq!(game.server.console("as Ada book place shovel"), "This book cannot place that recipe.");
    });
}

#[test]
fn a_display_of_something_unknown_keeps_all_of_the_types_recipes_out() {
    on_both(&CONTENT.replace("iron_shovel", "gold_shovel"), |game| {
        let faults = game.server.take_mod_faults();
        assert!(
            faults.len() == 1
                && faults[0].message.contains("\"probe:shovel\" is refused: there is no item \"core:gold_shovel\""),
            "{faults:?}"
        );
        game.use_book(Input::Filter);
        assert_eq!(game.client.book().unwrap().page.as_ref().unwrap().buttons, []);
    });
}
