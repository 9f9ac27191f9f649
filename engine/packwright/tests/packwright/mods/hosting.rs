//! The order of mods, what players are told, and the cache of compiled modules.

use std::sync::Arc;

use glam::IVec3;
use packwright::{
    Loader, Mods,
    mod_api::{Answer, Event, Hook, Mod, Registrar, View},
    mod_declarations,
};
use packwright_loader::PackSource;
use packwright_protocol::{Shelf, Update, pipe};
use packwright_server::{Land, Server, Settings};
use packwright_wasm::Wasm;

use super::game::{Game, Pack, on_both, registrations, rule};

#[test]
fn players_are_told_a_mods_message_and_its_fault() {
    on_both(&[rule("tick", &["tell"]), rule("recipe_status_changed", &["panic"])].concat(), |game| {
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
        // The machine at the origin is out of earshot.
        let (start, kind) = (glam::IVec3::Y * 40, game.machine().kind());
        game.server.console("as Bo tp 0 40 0");
        game.tick(1);
        game.server.machines().place(kind.unwrap(), start, None);
        game.tick(1);
        game.server.machines().perform(game.handle, packwright_content::Deed::Suspend);
        game.tick(1);
        let updates = std::iter::from_fn(|| client_end.receive().unwrap());
        let said =
            Vec::from_iter(updates.filter_map(|it| if let Update::Message(text) = it { Some(text) } else { None }));
        // On a tick with a fault, that is what stays on the screen.
        assert_eq!(said, ["<b>Hot</b>", &game.faults[0]]);
    });
}

/// Writes its digit at the end of the machine's `dial`.
struct Digit(i64);

impl Mod for Digit {
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.hook("digit", Hook::Tick, &["*"]);
    }

    fn call(&self, _: &str, _: Event, view: &View<'_>) -> Answer {
        let dial = view.machine.values["dial"].int().unwrap() * 10 + self.0;
        Answer::yes().with(packwright::mod_api::Effect::SetValue("dial".into(), dial.into()))
    }
}

#[test]
fn a_packs_mods_are_called_after_those_of_its_dependencies_and_then_by_name() {
    let declarations = mod_declarations(&registrations(Digit(0)).unwrap(), None, None);
    let first = [
        ("pack.toml", "format = 1\nid = 'z'\nversion = '1.0.0'"),
        ("content/a.toml", "machine.box.values.dial = { type = 'int', min = 0, max = 999 }"),
        ("mods/z.toml", &declarations),
    ];
    let manifest = "format = 1\nid = 'a'\nversion = '1.0.0'\ndependencies.z = '1'";
    let second = [("pack.toml", manifest), ("mods/b.toml", &declarations), ("mods/a.toml", &declarations)];
    let outcome = Loader::default().load(&[PackSource::from_files("a", second), PackSource::from_files("z", first)]);
    let generation = outcome.generation.unwrap_or_else(|| panic!("{:?}", outcome.diagnostics));
    let mods = Mods::default().with_native("a:b", Digit(3)).with_native("a:a", Digit(2)).with_native("z:z", Digit(1));
    let settings = Settings { land: Land::Empty(None), ..Settings::default() };
    let mut server = Server::with_mods(generation.clone(), settings, mods);
    let handle = server.machines().place(generation.machines.find("z:box").unwrap(), IVec3::ZERO, None).unwrap();
    server.tick();
    assert_eq!(server.machines().look(handle).values()[0].number(), 123);
}

#[test]
fn a_compiled_module_is_kept_on_disk_and_a_spoilt_copy_does_no_harm() {
    let cache = tempfile::tempdir().unwrap();
    let count_once = || {
        let mods = Mods::new(Arc::new(Wasm::new(Some(cache.path().into()))));
        let mut game = Game::new(Pack::new(&rule("tick", &["count"])), mods);
        game.tick(1);
        assert_eq!((game.world()["count"].int(), game.faults.len()), (Some(1), 0));
    };
    count_once();
    let files = walkdir::WalkDir::new(cache.path()).into_iter().filter_map(Result::ok);
    let compiled = Vec::from_iter(files.filter(|it| it.file_type().is_file() && it.path().extension().is_none()));
    assert_eq!(compiled.len(), 1);
    std::fs::write(compiled[0].path(), "spoilt").unwrap();
    count_once();
}
