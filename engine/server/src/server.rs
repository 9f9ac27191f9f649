use std::sync::Arc;

use glam::IVec3;
use packwright_content::{BiomeId, Catalog, Generation, StateId};
use packwright_machines::{Machines, Pace};
use packwright_mod_host::Mods;
use packwright_protocol::{PlayerKey, Profile, ServerEnd, Shelf, Update};
use packwright_world::{Body, Generator, World};
use rustc_hash::FxHashSet;

use crate::{blocks::Ground, mods::Hosting, player::Player};

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub seed: u64,
    pub land: Land,
    pub pace: Pace,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Land {
    /// The packs' terrain, made around players as they move.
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
    pub(crate) players: Vec<Player>,
    /// Columns that hold something which the terrain alone would not bring back.
    pub(crate) edited_columns: FxHashSet<glam::IVec2>,
    /// The cells that changed in this tick.
    pub(crate) edits: Vec<IVec3>,
    pub(crate) hosting: Hosting,
    reload_errors: Vec<String>,
    log: Vec<String>,
}

impl Server {
    /// It has no code for any mod. Each that the packs declare is reported as a fault.
    pub fn new(generation: Arc<Generation>, settings: Settings) -> Self {
        Self::with_mods(generation, settings, Mods::default())
    }

    pub fn with_mods(generation: Arc<Generation>, settings: Settings, mods: Mods) -> Self {
        let machines = Machines::new(generation.clone(), settings.seed, settings.pace);
        let (world, players, edited_columns, edits, reload_errors) = Default::default();
        let mut server = Self {
            settings,
            catalog: Catalog::new(generation),
            world,
            machines,
            players,
            edited_columns,
            edits,
            hosting: Hosting::new(mods),
            reload_errors,
            log: Vec::new(),
        };
        server.start_mods();
        server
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

    /// Changes made here count as the first phase of the next tick.
    pub fn machines(&mut self) -> &mut Machines {
        &mut self.machines
    }

    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    /// Lets a player in, or says why not. `shelf` is where their client looks for each generation.
    pub fn join(&mut self, end: ServerEnd, shelf: Shelf, profile: Profile) -> Result<(), String> {
        if self.players.iter().any(|it| it.profile.name == profile.name && it.profile.key != profile.key) {
            return Err(format!("the name {:?} belongs to another player", profile.name));
        }
        self.kick(profile.key, "you joined from elsewhere");
        self.log.push(format!("{} joined", profile.name));
        let generation = self.generation();
        let start = generation.terrain().map_or(IVec3::ZERO, Generator::start);
        let mut player = Player::new(end, shelf, Body::standing_in(start), profile);
        for stack in generation.terrain().iter().flat_map(|terrain| &terrain.start_items) {
            player.inventory.receive(*stack, generation);
        }
        player.announce(generation);
        player.send(&Update::ReloadErrors(self.reload_errors.clone()));
        self.players.push(player);
        Ok(())
    }

    pub fn online(&self) -> Vec<Profile> {
        self.players.iter().map(|player| player.profile.clone()).collect()
    }

    pub fn kick(&mut self, key: PlayerKey, reason: &str) {
        self.players
            .extract_if(.., |it| it.profile.key == key)
            .for_each(|mut it| it.send(&Update::Goodbye(reason.into())));
    }

    pub fn set_operator(&mut self, key: PlayerKey, is_operator: bool) {
        self.players.iter_mut().filter(|it| it.profile.key == key).for_each(|it| it.profile.is_operator = is_operator);
    }

    /// Runs a line of the server's console, and returns the reply.
    pub fn console(&mut self, line: &str) -> String {
        format!("unknown command {line:?}")
    }

    /// What has happened since the last call, for the log.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }

    /// Whether an operator has asked for a reload since the last call.
    pub fn take_reload_request(&mut self) -> bool {
        false
    }

    /// Players' actions, then every machine's logic, then hooks' changes to blocks and the transfers, then the news for each player.
    pub fn tick(&mut self) {
        self.stream_columns();
        for number in 0..self.players.len() {
            self.serve_requests(number);
        }
        let ground = Ground { world: &self.world, generation: self.catalog.generation(), settings: self.settings };
        self.machines.run_logic(&ground).into_iter().for_each(|(cell, state)| self.apply_for_hook(cell, state));
        self.machines.transfer();
        self.hear_from_mods();
        let edits = std::mem::take(&mut self.edits);
        for player in &mut self.players {
            player.report(&edits, &self.world, &mut self.machines, &self.catalog);
        }
        self.players.retain(Player::is_connected);
    }

    /// Swaps in a new generation, between two ticks.
    pub fn reload(&mut self, generation: Arc<Generation>) {
        self.refuse_reload(Vec::new());
        if generation.hash == self.generation().hash {
            return;
        }
        let remap = self.catalog.swap(generation.clone());
        self.world.renumber(&remap);
        let world = &self.world;
        self.machines.reload(&self.catalog, &remap, |cell, id| match world.get(cell).unwrap_or_default() {
            StateId::AIR => generation.machines.find_stored(id.as_str(), &generation.successors.machines),
            state => generation.blocks[generation.block_of(state)?].machine,
        });
        self.start_mods();
        self.world.positions().into_iter().for_each(|position| self.wire_up_section(position));
        self.survey();
        for player in &mut self.players {
            player.inventory.renumber(&remap);
            player.announce(&generation);
        }
    }

    /// Shows players why an edit did not load. The running generation stays.
    pub fn refuse_reload(&mut self, errors: Vec<String>) {
        if errors != self.reload_errors {
            self.players.iter_mut().for_each(|player| player.send(&Update::ReloadErrors(errors.clone())));
            self.reload_errors = errors;
        }
    }
}
