//! A listening server that ticks only when a test waits for something, and players for it.

use std::{
    net::Ipv4Addr,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard},
    thread,
    time::{Duration, Instant},
};

use packwright_content::Generation;
use packwright_loader::{Loader, PackSource, Resolved};
use packwright_net::{Guest, Host, Identity, JoinOptions, Library, Limits, Listener, Roster};
use packwright_protocol::{Action, PlayerKey, Profile, Request, ServerEnd, Shelf, Update};
use packwright_server::{Server, Settings};
use tempfile::TempDir;

/// Only a broken test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) fn load(content: &str) -> (Arc<Generation>, Resolved) {
    let style = format!("/* {} */", "padding ".repeat(2000));
    let files = [
        ("pack.toml", "format = 1\nid = 'p'\nversion = '1.0.0'"),
        ("content/all.toml", content),
        ("pages/a.css", &style),
        ("pages/twin.css", &style),
    ];
    let (outcome, resolved) = Loader::default().load_for_guests(&[PackSource::from_files("p", files)]);
    outcome.generation.zip(resolved).unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics))
}

pub(crate) struct Game {
    server: Mutex<Server>,
    pub roster: Roster,
}

impl Host for Game {
    fn admit(&self, key: PlayerKey) -> Result<(), String> {
        self.roster.admit(key).map(drop)
    }

    fn join(&self, end: ServerEnd, shelf: Shelf, key: PlayerKey, name: String) -> Result<(), String> {
        self.server.lock().unwrap().join(end, shelf, Profile { key, name, is_operator: self.roster.admit(key)? })
    }
}

pub(crate) struct Site {
    pub game: Arc<Game>,
    pub library: Library,
    pub listener: Option<Listener>,
    folder: TempDir,
}

impl Site {
    pub(crate) fn open() -> Self {
        Self::new(true, Limits::default())
    }

    pub(crate) fn new(is_open: bool, limits: Limits) -> Self {
        Self::with_content("[item.pot]", is_open, limits)
    }

    pub(crate) fn with_content(content: &str, is_open: bool, limits: Limits) -> Self {
        let (folder, library, (generation, content)) =
            (tempfile::tempdir().unwrap(), Library::default(), load(content));
        library.publish(&generation, content);
        let roster = Roster::load_or_create(folder.path().join("players.toml"), is_open).unwrap();
        let game = Arc::new(Game { server: Mutex::new(Server::new(generation, Settings::default())), roster });
        let mut site = Self { game, library, listener: None, folder };
        let address = (Ipv4Addr::LOCALHOST, 0).into();
        let listener =
            Listener::bind(address, &site.identity("server"), site.game.clone(), site.library.clone(), limits);
        site.listener = Some(listener.unwrap());
        site
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn address(&self) -> String {
        self.listener.as_ref().unwrap().address().to_string()
    }

    pub(crate) fn server(&self) -> MutexGuard<'_, Server> {
        self.game.server.lock().unwrap()
    }

    pub(crate) fn identity(&self, who: &str) -> Identity {
        Identity::load_or_create(&self.path(&format!("{who}/key"))).unwrap()
    }

    pub(crate) fn options(&self, who: &str) -> JoinOptions {
        JoinOptions::new(self.path(&format!("{who}/known.toml")), self.path(&format!("{who}/cache")))
    }

    pub(crate) fn try_join(&self, who: &str, name: &str, options: &JoinOptions) -> Result<Player, String> {
        let guest = Guest::join(&self.address(), &self.identity(who), name, options).map_err(|it| it.to_string())?;
        Ok(Player { guest, generation: None, requests: 0 })
    }

    pub(crate) fn join(&self, who: &str) -> Player {
        self.try_join(who, who, &self.options(who)).unwrap()
    }

    #[track_caller]
    pub(crate) fn refusal(&self, who: &str, name: &str) -> String {
        self.try_join(who, name, &self.options(who)).err().expect("a refusal")
    }

    pub(crate) fn reload(&self, content: &str) {
        let (generation, content) = load(content);
        self.library.publish(&generation, content);
        self.server().reload(generation);
    }

    pub(crate) fn online(&self) -> Vec<String> {
        self.server().online().into_iter().map(|it| it.name).collect()
    }

    #[track_caller]
    pub(crate) fn tick_until<T>(&self, mut look: impl FnMut() -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(started.elapsed() < PATIENCE, "it never happened");
            self.server().tick();
            thread::sleep(Duration::from_millis(1));
        }
    }
}

pub(crate) struct Player {
    pub guest: Guest,
    generation: Option<Arc<Generation>>,
    requests: u64,
}

impl Player {
    pub(crate) fn act(&mut self, action: Action) {
        self.requests += 1;
        self.guest.end.send(&Request { number: self.requests, action }).unwrap();
    }

    /// As a client does, it expects each generation to be on the shelf as soon as it is named.
    pub(crate) fn receive(&mut self) -> Option<Update> {
        let update = self.guest.end.receive().unwrap()?;
        if let Update::Generation(hash) = update {
            self.generation = Some(self.guest.shelf.take(hash).expect("the generation is on the shelf"));
        }
        Some(update)
    }

    #[track_caller]
    fn wait_for<T>(&mut self, site: &Site, mut look: impl FnMut(&Self, Update) -> Option<T>) -> T {
        site.tick_until(|| {
            while let Some(update) = self.receive() {
                if let found @ Some(_) = look(self, update) {
                    return found;
                }
            }
            None
        })
    }

    #[track_caller]
    pub(crate) fn wait_for_item(&mut self, site: &Site, id: &str) {
        self.wait_for(site, |player, _| player.generation.as_ref()?.items.find(id));
    }

    #[track_caller]
    pub(crate) fn goodbye(&mut self, site: &Site) -> String {
        self.wait_for(site, |_, update| if let Update::Goodbye(reason) = update { Some(reason) } else { None })
    }

    /// A request goes to the server, and its answer comes back.
    #[track_caller]
    pub(crate) fn assert_is_playing(&mut self, site: &Site) {
        self.act(Action::Command("help".into()));
        self.wait_for(site, |player, update| match update {
            Update::Goodbye(reason) => panic!("dismissed: {reason}"),
            Update::State(state) => (state.answered == player.requests).then_some(()),
            _ => None,
        });
    }
}
