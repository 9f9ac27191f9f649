use std::sync::Arc;

use glam::IVec3;
use packwright_content::{Catalog, Generation, StateId};
use packwright_machines::{Handle, Machines, Pace};
use packwright_protocol::{ServerEnd, Shelf, Update};
use packwright_world::{Body, CELLS, EDGE, Edit, Generator, Section, World, cell_offset, section_of};
use rustc_hash::FxHashSet;

use crate::player::Player;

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
    /// Nothing but what is put there.
    Empty,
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
    reload_errors: Vec<String>,
}

impl Server {
    pub fn new(generation: Arc<Generation>, settings: Settings) -> Self {
        let machines = Machines::new(generation.clone(), settings.seed, settings.pace);
        let (world, players, edited_columns, edits, reload_errors) = Default::default();
        Self {
            settings,
            catalog: Catalog::new(generation),
            world,
            machines,
            players,
            edited_columns,
            edits,
            reload_errors,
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

    /// Changes made here count as the first phase of the next tick.
    pub fn machines(&mut self) -> &mut Machines {
        &mut self.machines
    }

    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    /// Lets a player in. `shelf` is where their client looks for each generation.
    pub fn join(&mut self, end: ServerEnd, shelf: Shelf) {
        let generation = self.generation();
        let start = generation.terrain().map_or(IVec3::ZERO, Generator::start);
        let mut player = Player::new(end, shelf, Body::standing_in(start));
        for stack in generation.terrain().iter().flat_map(|terrain| &terrain.start_items) {
            player.inventory.receive(*stack, generation);
        }
        player.announce(generation);
        player.send(&Update::ReloadErrors(self.reload_errors.clone()));
        self.players.push(player);
    }

    /// Players' actions, then every machine's logic, then the news for each player.
    pub fn tick(&mut self) {
        self.stream_columns();
        for number in 0..self.players.len() {
            self.serve_requests(number);
        }
        self.machines.tick();
        let edits = std::mem::take(&mut self.edits);
        for player in &mut self.players {
            player.report(&edits, &self.world, &mut self.machines, &self.catalog);
        }
        self.players.retain(Player::is_connected);
    }

    /// Puts a block into an empty cell, making its section if there is none. None if the cell is taken; otherwise
    /// the block's machine, if it has one.
    pub fn put_block(&mut self, cell: IVec3, state: StateId) -> Option<Option<Handle>> {
        if self.world.section(section_of(cell)).is_none() {
            self.world.insert(section_of(cell), Section::filled(StateId::AIR));
        }
        let is_free = self.world.get(cell) == Some(StateId::AIR) && self.machines.at(cell).is_none();
        is_free.then(|| {
            self.apply(&[(cell, state)]);
            self.machines.at(cell)
        })
    }

    pub(crate) fn apply(&mut self, edits: &[Edit]) {
        for &(cell, state) in edits {
            self.world.set(cell, state);
            self.edits.push(cell);
            self.edited_columns.insert(crate::streaming::column_of(cell));
            self.start_machine(cell, state);
        }
    }

    fn start_machine(&mut self, cell: IVec3, state: StateId) {
        let generation = self.generation();
        if let Some(kind) = generation.block_of(state).and_then(|block| generation.blocks[block].machine) {
            self.machines.place(kind, cell);
            self.edited_columns.insert(crate::streaming::column_of(cell));
        }
    }

    /// Gives a machine to each block of a section that should have one and does not.
    pub(crate) fn start_machines_in(&mut self, position: IVec3) {
        let generation = self.generation().clone();
        let has_machine =
            |state: &StateId| generation.block_of(*state).is_some_and(|it| generation.blocks[it].machine.is_some());
        if let Some(section) = self.world.section(position).filter(|it| it.palette().iter().any(has_machine)).cloned() {
            (0..CELLS).for_each(|index| self.start_machine(position * EDGE + cell_offset(index), section.get(index)));
        }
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
        if remap.changes_looks() {
            self.world.positions().into_iter().for_each(|position| self.start_machines_in(position));
        }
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
