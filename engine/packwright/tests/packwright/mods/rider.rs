//! A whole client whose player rides, in a pack with or without the mod `reins`.

use std::{fs, path::Path, sync::LazyLock};

use glam::UVec2;
use packwright::{Loader, Mods, PlayerKey, Profile, mod_api::Registration, mod_declarations};
use packwright_actors::Creature;
use packwright_client::{Board, Client};
use packwright_content::Id;
use packwright_loader::PackSource;
use packwright_protocol::{Shelf, pipe};
use packwright_server::{Land, Server, Settings};
use packwright_ui::{Page, Viewport};

use super::{game::registrations, reins::Reins};
use crate::{run, write};

const KEY: PlayerKey = PlayerKey([1; 32]);
const WINDOW: UVec2 = UVec2::new(400, 240);

static MODULE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let pack = Path::new(env!("CARGO_TARGET_TMPDIR")).join("reins");
    write(pack.join("mods/reins/lib.rs"), include_str!("reins/lib.rs"));
    run(0, &[&"mod", &"build", &pack]);
    fs::read(pack.join("mods/reins.wasm")).unwrap()
});

pub(super) struct Rider {
    // Two of each would not fit on a test's stack.
    server: Box<Server>,
    pub client: Box<Client>,
}

impl Rider {
    pub(super) fn without_mods(content: &str) -> Self {
        Self::new(content, None, Mods::default())
    }

    /// The native one has no sandbox to fall back on.
    pub(super) fn on_both(content: &str) -> [Self; 2] {
        let declared = registrations(Reins).unwrap();
        [Mods::default().with_native("test:reins", Reins), packwright::mods()]
            .map(|mods| Self::new(content, Some((&declared, &MODULE)), mods))
    }

    pub(super) fn new(content: &str, module: Option<(&[Registration], &[u8])>, mods: Mods) -> Self {
        let mut files = vec![
            ("pack.toml", b"format = 1\nid = 'test'\nversion = '1.0.0'".to_vec()),
            ("content/all.toml", content.into()),
            ("pages/panel.html", b"<div id='hud_element'><p id='hearts'></p></div>".to_vec()),
        ];
        if let Some((declared, bytes)) = module {
            let declarations = mod_declarations(declared, Some(bytes), None);
            files.extend([("mods/reins.toml", declarations.into()), ("mods/reins.wasm", bytes.into())]);
        }
        let outcome = Loader::default().load(&[PackSource::from_files("test", files)]);
        let messages = Vec::from_iter(outcome.diagnostics.iter().map(|it| &it.message));
        let generation = outcome.generation.clone().unwrap_or_else(|| panic!("{messages:#?}"));
        let settings = Settings { land: Land::Empty(None), ..Settings::default() };
        let (mut server, (server_end, end), shelf) =
            (Server::with_mods(generation, settings, mods.clone()), pipe(), Shelf::default());
        server.join(server_end, shelf.clone(), Profile { key: KEY, name: "Ada".into(), is_operator: true }).unwrap();
        Self {
            client: Client::with_mods(end, shelf, Viewport::new(WINDOW), 1, mods).unwrap().into(),
            server: server.into(),
        }
    }

    /// Puts the player on a creature with this health, or on foot, short of breath. Then draws one frame.
    pub(super) fn ride(&mut self, mount: Option<(&str, u32)>) {
        let character = self.server.character_mut(KEY).unwrap();
        character.mount = mount.map(|(name, health)| Creature {
            kind: Id::new("test", name),
            health,
            owner: None,
            bond: <_>::default(),
        });
        character.stance.vitals.air = 100;
        self.server.tick();
        self.frame();
    }

    pub(super) fn frame(&mut self) {
        self.client.frame(0.0, Viewport::new(WINDOW)).unwrap();
    }

    pub(super) fn board(&self) -> &Board {
        self.client.interface().hud()
    }

    pub(super) fn page(&self) -> &Page {
        &self.client.hud().page
    }

    pub(super) fn messages(&self) -> String {
        self.page().text_of("messages").unwrap()
    }

    /// The y of each symbol of a status row that the page has.
    pub(super) fn symbols(&self, layer: &str) -> Vec<i32> {
        let own = self.page().names().filter(|name| name.starts_with(&format!("{layer}[")));
        own.filter_map(|name| Some(self.page().area_of(name)?.min.y as i32)).collect()
    }
}
