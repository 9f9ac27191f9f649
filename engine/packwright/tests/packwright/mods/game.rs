//! A server with the probe's pack and one machine, on either adapter.

use std::{
    fs,
    path::Path,
    sync::{Arc, LazyLock},
};

use glam::IVec3;
use packwright::{
    Generation, Loader, Mods, Native, Outcome, Sources,
    mod_api::{Mod, Registration, Value},
    mod_declarations, registrations_of,
};
use packwright_content::{Setting, Stack, Trait};
use packwright_machines::{Handle, Machine};
use packwright_server::{Land, Server, Settings};
use tempfile::TempDir;

use super::{
    heat::Heat,
    probe::{Probe, list},
};
use crate::{run, write};

pub(super) const PROBE: &str = "probe:probe";
pub(super) const MANIFEST: &str = "format = 1\nid = \"probe\"\nversion = \"1.0.0\"\n[dependencies]\ncore = \"1\"\n";
pub(super) const MACHINE: &str = r#"
values = { dial = { type = "int", min = 0, max = 9 }, charge = { type = "int", min = 0, max = 100, default = 20 } }
traits = [
  { name = "input", type = "items", io = "in" },
  { name = "fuel", type = "items", io = "in" },
  { name = "output", type = "items", io = "out" },
  { name = "bonus", type = "items", io = "none" },
]
"#;
/// With clay from the start, runs finish on ticks 2, 4, 6 and so on.
pub(super) const BRICK: &str = r#"
[recipe.brick]
type = "work"
duration = 2
inputs = ["core:clay_ball"]
outputs = ["core:brick"]
"#;

pub(super) static MODULE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let pack = Path::new(env!("CARGO_TARGET_TMPDIR")).join("probe");
    write(pack.join("mods/probe/lib.rs"), include_str!("probe/lib.rs"));
    run(0, &[&"mod", &"build", &pack]);
    let declarations = fs::read_to_string(pack.join("mods/probe.toml")).unwrap();
    assert!(declarations.contains("[hook.fuel_burning_finish]"), "{declarations}");
    fs::read(pack.join("mods/probe.wasm")).unwrap()
});

#[derive(Clone, Copy, Debug)]
pub(super) enum Adapter {
    Native,
    Wasm,
}

impl Adapter {
    /// The native one has no sandbox to fall back on.
    pub(super) fn mods(self) -> Mods {
        match self {
            Self::Native => Mods::default().with_native(PROBE, Probe::default()).with_native("hearth:heat", Heat),
            Self::Wasm => packwright::mods(),
        }
    }
}

pub(super) fn registrations(code: impl Mod) -> Result<Vec<Registration>, String> {
    registrations_of(&Native(Arc::new(code)))
}

pub(super) fn rule(call: &str, deeds: &[&str]) -> String {
    format!("[\"probe:rule\".{}]\ncall = {call:?}\ndeeds = {deeds:?}\n", call.to_lowercase().replace([' ', ':'], "_"))
}

/// The probe hooks everything of `traced`, only the end of a run of `sleeper`, and nothing of `plain`.
pub(super) struct Pack(TempDir);

impl Pack {
    pub(super) fn new(content: &str) -> Self {
        let pack = Self(tempfile::tempdir().unwrap());
        pack.write("pack.toml", MANIFEST);
        pack.set_content(content);
        pack.set_mod("probe", &registrations(Probe::default()).unwrap(), Some(&MODULE));
        pack
    }

    pub(super) fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        write(self.0.path().join(path), contents);
    }

    /// Keys before the first table of `content` belong to `traced`.
    pub(super) fn set_content(&self, content: &str) {
        let machines =
            ["plain", "sleeper", "traced"].map(|it| format!("[machine.{it}]\nrecipe_type = 'work'{MACHINE}"));
        let work = if content.contains("[recipe_type.work]") { "" } else { "[recipe_type.work]\n" };
        self.write("content/all.toml", [work, &machines.concat(), content].concat());
    }

    pub(super) fn set_mod(&self, name: &str, registrations: &[Registration], module: Option<&[u8]>) {
        self.write(&format!("mods/{name}.toml"), mod_declarations(registrations, module, None));
        module.into_iter().for_each(|bytes| self.write(&format!("mods/{name}.wasm"), bytes));
    }

    pub(super) fn try_load(&self) -> Outcome {
        Loader::default().load(Sources::read(&[self.0.path()]).unwrap().packs())
    }

    pub(super) fn load(&self) -> Arc<Generation> {
        let Outcome { generation, diagnostics } = self.try_load();
        generation.unwrap_or_else(|| panic!("{:#?}", Vec::from_iter(diagnostics.iter().map(|it| &it.message))))
    }
}

pub(super) struct Game {
    pub pack: Pack,
    pub server: Server,
    pub handle: Handle,
    pub faults: Vec<String>,
    /// After each tick: the machine, the probe's table for the world, and the number of calls.
    history: Vec<(Machine, Value, u64)>,
}

/// Plays a case on each adapter, which must agree on every tick and in every message.
pub(super) fn on_both(content: &str, play: impl Fn(&mut Game)) {
    let [native, wasm] = [Adapter::Native, Adapter::Wasm].map(|adapter| {
        println!("on {adapter:?}");
        let mut game = Game::new(Pack::new(content), adapter.mods());
        play(&mut game);
        game
    });
    assert_eq!(native.faults, wasm.faults);
    assert_eq!(native.history, wasm.history);
}

/// The same, for a case in which the mod does nothing wrong.
pub(super) fn soundly_on_both(content: &str, play: impl Fn(&mut Game)) {
    on_both(content, |game| {
        play(game);
        assert_eq!(game.faults, [""; 0]);
    });
}

impl Game {
    /// It has a `traced` at the origin, which searches on ticks 0, 5, 10 and so on.
    pub(super) fn new(pack: Pack, mods: Mods) -> Self {
        let settings = Settings { land: Land::Empty(None), ..Settings::default() };
        let mut server = Server::with_mods(pack.load(), settings, mods);
        let handle = place(&mut server, "traced");
        Self { pack, server, handle, faults: Vec::new(), history: Vec::new() }
    }

    pub(super) fn swap_machine_for(&mut self, name: &str) {
        self.server.machines().remove(IVec3::ZERO);
        self.handle = place(&mut self.server, name);
    }

    pub(super) fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.server.tick();
            self.faults.extend(self.server.take_mod_faults().into_iter().map(|it| it.message));
            let moment = (self.machine().clone(), self.world(), self.calls());
            self.history.push(moment);
        }
    }

    pub(super) fn reload(&mut self) {
        self.server.reload(self.pack.load());
    }

    pub(super) fn machine(&mut self) -> &Machine {
        self.server.machines().look(self.handle)
    }

    fn store(&mut self, name: &str) -> Trait {
        let kind = self.machine().kind().unwrap();
        self.server.generation().machines[kind].find_trait(name).unwrap().clone()
    }

    /// `item` is one of `core`'s.
    pub(super) fn insert(&mut self, store: &str, item: &str, amount: u64) {
        let (store, item) = (self.store(store), self.server.catalog().find_resource(&format!("core:{item}")).unwrap());
        assert!(self.server.machines().insert(self.handle, &store, Stack::new(item, amount)).is_empty());
    }

    pub(super) fn empty(&mut self, store: &str) {
        let slots = self.store(store).slots;
        self.server.machines().change(self.handle, |machine| machine.slots_mut()[slots].fill(Stack::EMPTY));
    }

    /// How many items are in the input, the fuel, the output and the bonus.
    pub(super) fn amounts(&mut self) -> [u64; 4] {
        std::array::from_fn(|slot| self.machine().slots()[slot].amount)
    }

    fn value_number(&mut self, name: &str) -> usize {
        let kind = self.machine().kind().unwrap();
        self.server.generation().machines[kind].find_value(name).unwrap()
    }

    pub(super) fn set(&mut self, name: &str, value: i64) {
        let number = self.value_number(name);
        self.server.machines().set_value(self.handle, number, Setting::Number(value));
    }

    pub(super) fn dial(&mut self) -> i64 {
        let number = self.value_number("dial");
        self.machine().values()[number].number()
    }

    pub(super) fn block_above(&self) -> String {
        self.server.catalog().state_name(self.server.world().get(IVec3::Y).unwrap_or_default())
    }

    pub(super) fn state(&mut self) -> Value {
        self.machine().mod_state(PROBE).cloned().unwrap_or_default()
    }

    /// The lines that start so.
    pub(super) fn log(&mut self, start: &str) -> Vec<String> {
        let state = self.state();
        list(&state["log"]).iter().filter_map(Value::text).filter(|it| it.starts_with(start)).map(Into::into).collect()
    }

    pub(super) fn world(&self) -> Value {
        self.server.mod_host().unwrap().world_state(PROBE)
    }

    pub(super) fn calls(&self) -> u64 {
        self.server.mod_host().unwrap().calls()
    }

    #[track_caller]
    pub(super) fn assert_one_fault(&self, id: &str, words: &[&str]) {
        let [fault] = &self.faults[..] else { panic!("not one fault with {words:?}: {:#?}", self.faults) };
        assert!(fault.starts_with(&format!("the mod {id:?} ")), "{fault}");
        assert!(words.iter().all(|it| fault.contains(it)), "{fault} lacks some of {words:?}");
    }
}

fn place(server: &mut Server, name: &str) -> Handle {
    let kind = server.generation().machines.find(&format!("probe:{name}")).unwrap();
    server.machines().place(kind, IVec3::ZERO, None).unwrap()
}
