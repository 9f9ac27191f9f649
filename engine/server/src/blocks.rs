//! Changes to the world's blocks, and what follows for the machines among them.

use glam::{IVec2, IVec3};
use packwright_actors::{Use, drops_of, interact};
use packwright_content::{BiomeId, Generation, Stack, StateId, TraitType};
use packwright_machines::{self as machines, Handle, Light};
use packwright_world::{
    CELLS, EDGE, Edit, Generator, Section, World, breaking, cell_offset, column_of, light_in, section_of, sections_of,
    with_pipes_joined,
};

use crate::{Land, Server, Settings};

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

    /// Breaks what is at `cell`, and returns its drops and the items that it held. Without a `tool`, any will do.
    pub fn break_block(&mut self, cell: IVec3, tool: Option<Stack>) -> Result<[Vec<Stack>; 2], Unbroken> {
        let (state, generation) = (self.world.get(cell).unwrap_or_default(), self.generation().clone());
        let drops = match (generation.block(state), state) {
            (Some(block), _) => {
                drops_of(&block.behaviour.drops, tool, |when| block.meets(state, when), |chance| self.dice.wins(chance))
            }
            (None, StateId::AIR) => self.machines.at(cell).map(|_| Vec::new()).ok_or(Unbroken::NothingThere)?,
            (None, _) => return Err(Unbroken::PackAbsent),
        };
        let (machine, framed) = (self.machines.remove(cell), self.unframe(cell));
        self.ties.owners.remove(&cell.to_array());
        let held = machine.iter().flat_map(|it| it.belongings()).chain(framed);
        let held = held.filter(|stack| self.catalog.resource_kind(stack.resource) == TraitType::Items).collect();
        if state != StateId::AIR {
            self.apply(&breaking(&self.world, &generation, cell));
        }
        Ok([drops, held])
    }

    /// A click that sets off an interaction, a lever, a frame or a machine that starts on use. Returns what it gives,
    /// or None if it does nothing.
    pub fn use_block(&mut self, cell: IVec3, held: &mut Stack) -> Option<Vec<Stack>> {
        let generation = self.generation().clone();
        if let Some(Use { edits, gifts }) = interact(cell, held, (&self.world, &generation), |it| self.dice.wins(it)) {
            self.apply(&edits);
            return Some(gifts);
        }
        if self.world.get(cell).and_then(|state| generation.block(state)).is_some_and(|it| it.behaviour.is_frame) {
            return Some(self.use_frame(cell, held));
        }
        self.survey();
        self.machines.use_with(self.machines.core_of(self.machines.at(cell)?), held).then(Vec::new)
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
            self.keep(column_of(cell));
            self.unsaved.sections.insert(section_of(cell));
            self.entities.disturb(cell);
            self.wire_up(cell, state);
        }
    }

    /// A column is saved whole, so that a later change to the terrain leaves no seam within it.
    fn keep(&mut self, column: IVec2) {
        if self.kept_columns.insert(column) {
            self.unsaved.sections.extend(sections_of(column));
        }
    }

    /// Tells the machines of a block, gives it its own if it lacks one, and has it grow.
    fn wire_up(&mut self, cell: IVec3, state: StateId) {
        self.machines.note_block(cell, state);
        let generation = self.catalog.generation();
        let Some(block) = generation.block(state) else { return };
        self.growing.note(cell, state, self.machines.now(), generation);
        block.machine.into_iter().for_each(|kind| _ = self.machines.place(kind, cell, block.facing(state)));
        // What a machine reads around itself must stay loaded as long as it does.
        let is_wired = (block.machine.is_some() || block.pipe.is_some()) && self.settings.land == Land::Terrain;
        if is_wired && self.wired_columns.insert(column_of(cell)) {
            (0..25).for_each(|n| self.keep(column_of(cell) + IVec2::new(n % 5, n / 5) - 2));
        }
    }

    /// For blocks that have all been loaded, or have new meanings.
    pub(crate) fn wire_up_world(&mut self) {
        self.world.positions().into_iter().for_each(|position| self.wire_up_section(position));
        self.survey();
    }

    /// For a section that is new, or whose blocks have new meanings.
    pub(crate) fn wire_up_section(&mut self, position: IVec3) {
        let generation = self.generation().clone();
        let is_wired = |state: &StateId| {
            generation
                .block(*state)
                .is_some_and(|it| it.machine.is_some() || it.pipe.is_some() || it.behaviour.growth.is_some())
        };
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
