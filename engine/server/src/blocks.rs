//! Changes to the world's blocks, and what follows for the machines among them.

use glam::{IVec2, IVec3};
use packwright_content::{BiomeId, Generation, Stack, StateId, TraitType};
use packwright_machines::{self as machines, Handle, Light};
use packwright_world::{
    CELLS, EDGE, Edit, Generator, Section, World, breaking, cell_offset, light_in, section_of, with_pipes_joined,
};

use crate::{Land, Server, Settings, streaming::column_of};

/// The world as machines read it.
pub(crate) struct Ground<'a> {
    pub world: &'a World,
    pub generation: &'a Generation,
    pub settings: Settings,
}

impl machines::Land for Ground<'_> {
    fn state(&self, cell: IVec3) -> StateId {
        self.world.get(cell).unwrap_or_default()
    }

    fn biome(&self, cell: IVec3) -> Option<BiomeId> {
        match self.settings.land {
            Land::Terrain => Generator::new(self.generation, self.settings.seed)?.biome(cell),
            Land::Empty(biome) => biome.filter(|it| (it.0 as usize) < self.generation.biomes.len()),
        }
    }

    fn light(&self, cell: IVec3) -> Light {
        light_in(self.world, self.generation, cell)
    }
}

/// Why a block stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unbroken {
    NothingThere,
    PackAbsent,
    NoRoom,
}

impl Server {
    /// Puts a block into an empty cell, making its section if there is none. None if the cell is taken; otherwise
    /// the block's machine, if it has one.
    pub fn put_block(&mut self, cell: IVec3, state: StateId) -> Option<Option<Handle>> {
        if self.world.section(section_of(cell)).is_none() {
            self.world.insert(section_of(cell), Section::filled(StateId::AIR));
        }
        let is_free = self.world.get(cell) == Some(StateId::AIR) && self.machines.at(cell).is_none();
        is_free.then(|| {
            self.apply(&with_pipes_joined(&self.world, self.generation(), cell, state));
            self.machines.at(cell)
        })
    }

    /// Breaks what is at `cell`, if there is `room_for` its drops and its machine's items, and returns those.
    pub fn break_block(&mut self, cell: IVec3, room_for: impl Fn(&[Stack]) -> bool) -> Result<Vec<Stack>, Unbroken> {
        let (state, handle) = (self.world.get(cell).unwrap_or_default(), self.machines.at(cell));
        let drops = match (self.generation().block(state), state) {
            (Some(block), _) => block.behaviour.drops.iter().map(|it| it.stack).collect(),
            (None, StateId::AIR) => handle.map(|_| Vec::new()).ok_or(Unbroken::NothingThere)?,
            (None, _) => return Err(Unbroken::PackAbsent),
        };
        let spoils = |server: &mut Self| {
            let held = handle.map(|handle| server.machines.look(handle)).into_iter().flat_map(|it| it.belongings());
            let items = held.filter(|stack| server.catalog.resource_kind(stack.resource) == TraitType::Items);
            Some(drops.iter().copied().chain(items).collect::<Vec<_>>())
                .filter(|all| room_for(all))
                .ok_or(Unbroken::NoRoom)
        };
        // Dissolving a structure refunds its run, which can change what this block holds.
        spoils(self)?;
        handle.into_iter().for_each(|handle| self.machines.free(handle));
        let spoils = spoils(self)?;
        self.machines.remove(cell);
        if state != StateId::AIR {
            self.apply(&breaking(&self.world, self.generation(), cell));
        }
        Ok(spoils)
    }

    /// A click on a lever, or on a machine that starts on use. Says whether it did anything.
    pub fn use_block(&mut self, cell: IVec3, held: &mut Stack) -> bool {
        let state = self.world.get(cell).unwrap_or_default();
        if let Some(next) = self.generation().block(state).and_then(|block| block.after_use(state)) {
            self.apply(&[(cell, next)]);
            return true;
        }
        self.survey();
        self.machines.at(cell).is_some_and(|handle| self.machines.use_with(self.machines.core_of(handle), held))
    }

    /// Has machines take in the changes to blocks so far.
    pub(crate) fn survey(&mut self) {
        self.machines.survey(&Ground {
            world: &self.world,
            generation: self.catalog.generation(),
            settings: self.settings,
        });
    }

    /// A hook may change a block's state, but not take away a block that has a machine.
    pub(crate) fn apply_for_hook(&mut self, cell: IVec3, state: StateId) {
        let (generation, old) = (self.generation(), self.world.get(cell).unwrap_or_default());
        let is_same_block =
            generation.block_of(old).is_some() && generation.block_of(old) == generation.block_of(state);
        if old == StateId::AIR
            && (self.settings.land != Land::Terrain || self.world.section(section_of(cell)).is_some())
        {
            self.put_block(cell, state);
        } else if old != StateId::AIR && (is_same_block || self.machines.at(cell).is_none()) {
            self.apply(&[(cell, state)]);
        }
    }

    pub(crate) fn apply(&mut self, edits: &[Edit]) {
        for &(cell, state) in edits {
            self.world.set(cell, state);
            self.edits.push(cell);
            self.edited_columns.insert(column_of(cell));
            self.wire_up(cell, state);
        }
    }

    /// Tells the machines of a block, and gives it its own if it lacks one.
    fn wire_up(&mut self, cell: IVec3, state: StateId) {
        self.machines.note_block(cell, state);
        let Some(block) = self.catalog.generation().block(state) else { return };
        let is_new = block.machine.is_some_and(|kind| self.machines.place(kind, cell, block.facing(state)).is_some());
        // What a machine reads around itself must stay loaded as long as it does.
        if (is_new || block.pipe.is_some()) && self.settings.land == Land::Terrain {
            self.edited_columns.extend((0..25).map(|n| column_of(cell) + IVec2::new(n % 5, n / 5) - 2));
        }
    }

    /// For a section that is new, or whose blocks have new meanings.
    pub(crate) fn wire_up_section(&mut self, position: IVec3) {
        let generation = self.generation().clone();
        let is_wired =
            |state: &StateId| generation.block(*state).is_some_and(|it| it.machine.is_some() || it.pipe.is_some());
        if let Some(section) = self.world.section(position).filter(|it| it.palette().iter().any(is_wired)).cloned() {
            let cells = (0..CELLS).map(|index| (position * EDGE + cell_offset(index), section.get(index)));
            cells.filter(|(_, state)| is_wired(state)).for_each(|(cell, state)| self.wire_up(cell, state));
        }
        [0, EDGE - 1].into_iter().for_each(|corner| self.machines.note_change(position * EDGE + corner));
    }

    /// Joins the pipes and fills the machines among the start blocks of a new column.
    pub(crate) fn furnish(&mut self, column: IVec2) {
        let generation = self.generation().clone();
        let Some(terrain) = generation.terrain() else { return };
        for block in &terrain.start_blocks {
            let cell = Generator::start(terrain) + block.offset;
            let Some(state) = self.world.get(cell).filter(|_| column_of(cell) == column) else { continue };
            self.apply(&with_pipes_joined(&self.world, &generation, cell, state));
            let Some((handle, kind)) = self.machines.at(cell).zip(generation.block(state).and_then(|it| it.machine))
            else {
                continue;
            };
            for (store, stack) in &block.contents {
                self.machines.insert(handle, &generation.machines[kind].traits[*store], *stack);
            }
        }
    }
}
