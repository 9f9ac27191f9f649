use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::{IVec2, IVec3};
use packwright_actors::{Entities, Mode, PlayerKey, Storages, Ties};
use packwright_content::{BiomeId, Catalog, Generation, Id, MachineId, Sky, StateId, fraction_of, hash_cell};
use packwright_machines::{Machines, Pace};
use packwright_mod_host::Mods;
use packwright_protocol::Update;
use packwright_save::Resident;
use packwright_world::{Generator, Growing, World, weather_at};
use rustc_hash::FxHashSet;

use crate::{blocks::Ground, books::Library, gauges::Gauges, mods::Hosting, player::Player, saving::Unsaved};

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub seed: u64,
    pub land: Land,
    pub pace: Pace,
    /// That of new players.
    pub mode: Mode,
    /// Whether a player may trade with themselves, to try the screen out.
    pub is_dev: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Land {
    /// The packs' terrain, made around players as they move, under changing weather.
    #[default]
    Terrain,
    /// Nothing but what is put there, all in one biome or in none.
    Empty(Option<BiomeId>),
}

pub struct Server {
    pub(crate) settings: Settings,
    pub(crate) catalog: Catalog,
    pub(crate) world: World,
    pub(crate) machines: Machines,
    pub(crate) entities: Entities,
    pub(crate) storages: Storages,
    pub(crate) growing: Growing,
    pub(crate) players: Vec<Player>,
    /// How often a player has joined this server.
    pub(crate) joins: u64,
    /// The players that the world knows, but who are not in it now.
    pub(crate) absent: BTreeMap<PlayerKey, Resident>,
    /// Columns that stay loaded and are saved, since the terrain alone would not bring back what they hold.
    pub(crate) kept_columns: FxHashSet<IVec2>,
    /// Those among them whose surroundings are kept too, for their machines to read.
    pub(crate) wired_columns: FxHashSet<IVec2>,
    /// The columns whose creature has been let loose.
    pub(crate) peopled: BTreeSet<[i32; 2]>,
    pub(crate) dice: Dice,
    pub(crate) ties: Ties,
    /// The cells that changed in this tick.
    pub(crate) edits: Vec<IVec3>,
    pub(crate) gauges: Gauges,
    pub(crate) unsaved: Unsaved,
    pub(crate) hosting: Hosting,
    pub(crate) library: Library,
    pub(crate) reload_errors: Vec<String>,
    pub(crate) log: Vec<String>,
    pub(crate) wants_reload: bool,
}

/// Rolls the chances of what players do.
pub(crate) struct Dice {
    pub seed: u64,
    pub rolls: u64,
}

impl Dice {
    fn roll(&mut self) -> u64 {
        self.rolls += 1;
        hash_cell(IVec3::splat(self.rolls as i32), self.seed ^ self.rolls)
    }

    pub(crate) fn wins(&mut self, chance: f64) -> bool {
        fraction_of(self.roll()) < chance
    }

    /// For an item. It is rolled, so that one from another world does not answer to a mark of this one.
    pub(crate) fn mark(&mut self) -> u32 {
        (self.roll() >> 32) as u32
    }
}

/// What the machine at a cell, of that id, now is: its block's, or else whatever has that id.
pub(crate) fn machine_at(cell: IVec3, id: &Id, world: &World, generation: &Generation) -> Option<MachineId> {
    match world.get(cell).unwrap_or_default() {
        StateId::AIR => generation.machines.find_stored(id.as_str(), &generation.successors.machines),
        state => generation.block(state)?.machine,
    }
}

impl Server {
    /// It has no code for any mod. Each that the packs declare is reported as a fault.
    pub fn new(generation: Arc<Generation>, settings: Settings) -> Self {
        Self::with_mods(generation, settings, Mods::default())
    }

    pub fn with_mods(generation: Arc<Generation>, settings: Settings, mods: Mods) -> Self {
        let mut server = Self::empty(Catalog::new(generation), settings, mods);
        server.start_mods(BTreeMap::new());
        server
    }

    pub(crate) fn empty(catalog: Catalog, settings: Settings, mods: Mods) -> Self {
        Self {
            settings,
            machines: Machines::new(catalog.generation().clone(), settings.seed, settings.pace),
            library: Library::new(catalog.generation(), &mods),
            catalog,
            world: World::default(),
            entities: Entities::default(),
            storages: Storages::default(),
            growing: Growing::default(),
            players: Vec::new(),
            joins: 0,
            absent: BTreeMap::new(),
            kept_columns: FxHashSet::default(),
            wired_columns: FxHashSet::default(),
            peopled: BTreeSet::new(),
            dice: Dice { seed: settings.seed, rolls: 0 },
            ties: Ties::default(),
            edits: Vec::new(),
            gauges: Gauges::default(),
            unsaved: Unsaved::default(),
            hosting: Hosting::new(mods),
            reload_errors: Vec::new(),
            log: Vec::new(),
            wants_reload: false,
        }
    }

    pub fn generation(&self) -> &Arc<Generation> {
        self.catalog.generation()
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn entities(&self) -> &Entities {
        &self.entities
    }

    /// What items hold.
    pub fn storages(&self) -> &Storages {
        &self.storages
    }

    /// Changes made here count as the first phase of the next tick.
    pub fn machines(&mut self) -> &mut Machines {
        &mut self.machines
    }

    pub fn ties(&self) -> &Ties {
        &self.ties
    }

    /// What has happened since the last call, for the log.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }

    /// Whether an operator has asked for a reload since the last call.
    pub fn take_reload_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_reload)
    }

    /// Where players begin, and begin again.
    pub(crate) fn start(&self) -> IVec3 {
        self.generation()
            .terrain()
            .filter(|_| self.settings.land == Land::Terrain)
            .map_or(IVec3::ZERO, Generator::start)
    }

    /// Players' actions, entities and growth, then every machine's logic, then hooks' changes to blocks and the
    /// transfers, then the news for each player.
    pub fn tick(&mut self) {
        let now = self.machines.now();
        self.stream_columns();
        (0..self.players.len()).for_each(|number| self.tend_powers(number));
        (0..self.players.len()).for_each(|number| self.serve_requests(number));
        self.move_entities();
        if let Some(weather) = weather_at(now, self.settings.seed).filter(|_| self.settings.land == Land::Terrain) {
            self.machines.set_sky(Sky { weather, ..self.machines.sky() });
        }
        let ground = Ground { world: &self.world, generation: self.catalog.generation(), settings: self.settings };
        let of_hooks = self.machines.run_logic(&ground);
        let grown = self.growing.take_due(now, &self.world, self.catalog.generation());
        self.apply(&grown);
        of_hooks.into_iter().for_each(|(cell, state)| self.apply_for_hook(cell, state));
        self.machines.transfer();
        self.hear_from_mods();
        self.report();
        self.see_off();
    }

    /// Swaps in a new generation, between two ticks. One that adds or removes a recipe book is refused, as any faulty edit is.
    pub fn reload(&mut self, generation: Arc<Generation>) {
        if let Err(refusal) = generation.recipe_books.check_succeeds(&self.generation().recipe_books) {
            return self.refuse_reload(vec![refusal]);
        }
        self.refuse_reload(Vec::new());
        let old = self.generation().clone();
        if generation.hash == old.hash {
            return;
        }
        let remap = self.catalog.swap(generation.clone());
        self.world.renumber(&remap);
        self.entities.renumber(&remap);
        self.storages.renumber(&remap);
        self.machines.reload(&self.catalog, &remap, |cell, id| machine_at(cell, id, &self.world, &generation));
        self.start_mods(self.mod_states());
        self.library = Library::new(&generation, &self.hosting.mods);
        self.wire_up_world();
        self.absent.values_mut().for_each(|it| it.character.carry_over(&remap, &old, &generation));
        for player in &mut self.players {
            player.character.carry_over(&remap, &old, &generation);
            player.announce(&generation);
            player.books.carry_over(&generation);
        }
        if generation.look_hash != old.look_hash {
            self.send_gauges_afresh();
        }
    }

    /// Shows players why an edit did not load. The running generation stays.
    pub fn refuse_reload(&mut self, errors: Vec<String>) {
        if errors != self.reload_errors {
            self.players.iter_mut().for_each(|player| player.send(&Update::ReloadErrors(errors.clone())));
            self.reload_errors = errors;
        }
    }

    /// Why the last edit did not load. It is empty once one has.
    pub fn reload_errors(&self) -> &[String] {
        &self.reload_errors
    }

    /// Shows every player a message.
    pub fn say(&mut self, text: &str) {
        self.players.iter_mut().for_each(|player| player.say(text));
    }
}
