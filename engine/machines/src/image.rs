//! Copies of every machine as of one tick, and a world of machines made from such copies.
//!
//! Copying a million takes many ticks. A machine that is about to change is copied first, so the ticks go on meanwhile.

use std::{ops::Range, sync::Arc};

use glam::IVec3;
use packwright_content::*;

use crate::{Land, Machine, Machines, State};

/// What a kind of machine calls its slots and its values.
#[derive(Debug, PartialEq)]
pub struct Layout {
    pub id: Id,
    pub traits: Vec<(Arc<str>, Range<usize>)>,
    pub values: Vec<Arc<str>>,
}

impl Layout {
    /// By [`MachineId`].
    pub fn all(generation: &Generation) -> Vec<Arc<Self>> {
        let layout = |(key, kind): (MachineId, &packwright_content::Machine)| Self {
            id: generation.machines.id(key).clone(),
            traits: kind.traits.iter().map(|it| (it.name.clone(), it.slots.clone())).collect(),
            values: kind.values.iter().map(|it| it.name.clone()).collect(),
        };
        generation.machines.iter().map(layout).map(Arc::new).collect()
    }
}

#[derive(Debug, PartialEq)]
pub struct Image {
    /// The recipe of the run under way, or the last one.
    pub recipe: Option<Arc<Recipe>>,
    pub state: State,
    /// The cells of its structure's parts, if that stands. Its slots then go on with theirs, whose own are stale.
    pub parts: Option<Box<[IVec3]>>,
}

/// The machines of one numbered region. A machine stays in its region until it is removed.
pub type Region = (u32, Vec<Image>);

/// Whose turn it is on each transfer that has taken turns, by its place in the order of a tick.
pub type Turns = Vec<(u128, [usize; 3])>;

impl Machine {
    /// All of it that does not depend on how machines are numbered.
    pub fn image(&self) -> Image {
        let parts = self.formed.as_ref().map(|formed| formed.cells.clone());
        Image { recipe: self.recipe.clone(), state: self.state.clone(), parts }
    }
}

impl Machines {
    /// Starts to copy the regions that have changed since the last time, or all. No other copying may be under way.
    pub fn begin_copying(&mut self, all: bool) -> Turns {
        self.shards.begin_copying(all, &self.context.world());
        self.topology.turns()
    }

    /// Whether so many machines are about to be stepped that copying would better begin after them.
    pub fn is_wave_near(&self) -> bool {
        self.shards.is_wave_near(self.context.now)
    }

    /// Finishes some of the regions, or all that are left. None once every one has been handed over.
    pub fn copy_more(&mut self, all: bool) -> Option<Vec<Region>> {
        self.shards.copy_more(all, &self.context.world())
    }

    /// Fills an empty world. Each image's kind is None, and its layout says what it was. If `is_same_content`
    /// as when they were made, they go on exactly as they would have. Every pipe must then be told of.
    pub fn restore(
        &mut self,
        (now, sky): (u64, Sky),
        (images, turns): (impl IntoIterator<Item = (Image, Arc<Layout>)>, Turns),
        (catalog, is_same_content): (&Catalog, bool),
        kind_at: impl Fn(IVec3, &Id) -> Option<MachineId>,
        land: &dyn Land,
    ) {
        (self.context.now, self.context.sky) = (now, sky);
        let (mut cores, mut layouts) = (Vec::new(), Vec::new());
        for (Image { recipe, state, parts }, layout) in images {
            let cell = state.cell;
            let handle = self.shards.add(Machine { recipe, formed: None, state }, now);
            self.by_cell.insert(cell, handle);
            cores.extend(parts.map(|parts| (handle, parts)));
            layouts.push((handle, layout));
        }
        let world = self.context.world();
        for (core, parts) in &cores {
            let state = &mut self.shards.get(*core, &world).machine.state;
            let lent: Vec<Stack> = state.slots.drain(usize::from(state.own_slots)..).collect();
            let mut lent = lent.into_iter();
            for part in parts.iter().filter_map(|cell| self.by_cell.get(cell)) {
                let slots = self.shards.get(*part, &world).machine.slots_mut();
                slots.iter_mut().zip(&mut lent).for_each(|(slot, stack)| *slot = stack);
            }
        }
        let current = Layout::all(catalog.generation());
        for (handle, layout) in layouts {
            let machine = &mut self.shards.get(handle, &world).machine;
            match kind_at(machine.cell(), &layout.id) {
                Some(kind) if is_same_content && current[kind.index()] == layout => machine.state.kind = Some(kind),
                kind => machine.refit(&layout, kind, catalog),
            }
        }

        let was_dirty: Vec<bool> = cores.iter().map(|(core, _)| self.shards.peek(*core).machine.state.dirty).collect();
        self.topology.resume_turns(turns);
        self.look_afresh(cores.iter().map(|(core, _)| *core).collect());
        self.survey(land);
        // Forming would otherwise cost a core the recipe that it has kept.
        for ((core, _), was_dirty) in cores.iter().zip(was_dirty) {
            self.change(*core, |machine| machine.state.dirty = was_dirty);
        }
    }
}
