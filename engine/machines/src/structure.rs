//! Multiblocks: whether one stands, and the lending of its parts' traits to its core.

use std::sync::Arc;

use glam::IVec3;
use packwright_content::*;

use crate::{Handle, Land, Machines};

/// Slots are numbered in sixteen bits.
const MOST_SLOTS: usize = 60_000;

/// Why a structure does not stand. Keys are numbered as the structure has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The first cell that lacks its block, or its air, and how many do.
    Wrong {
        cell: IVec3,
        key: Option<u8>,
        count: usize,
    },
    /// A cell whose block is not that of the key's first cell.
    Mixed {
        cell: IVec3,
        first: BlockId,
    },
    /// How many cells the blocks of one of a key's limits take.
    Limit {
        key: u8,
        limit: usize,
        count: u64,
    },
    /// The machine here is the core of a structure, or part of another.
    Taken(IVec3),
    TooManySlots,
}

/// A core's traits, with those that its parts lend it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Formed {
    pub traits: Vec<Trait>,
    pub routing: Routing,
    pub parts: Vec<Handle>,
    /// Where those are.
    pub cells: Box<[IVec3]>,
}

/// Where a part's slots and traits are among its core's.
#[derive(Clone, Copy)]
pub(crate) struct Loan {
    pub core: Handle,
    pub first_slot: u16,
    pub first_trait: u16,
}

/// The values that a structure sets, or what is wrong with it.
fn inspect<'s>(
    structure: &'s Structure,
    cells: &[IVec3],
    land: &dyn Land,
    generation: &Generation,
) -> Result<Vec<(&'s Arc<str>, i64)>, Flaw> {
    let found = structure.cells.iter().zip(cells).map(|((_, key), cell)| (*cell, *key, land.state(*cell)));
    let is_right = |key: Option<u8>, state| match key {
        Some(key) => generation.block_of(state).is_some_and(|it| structure.keys[usize::from(key)].blocks.contains(&it)),
        None => state == StateId::AIR,
    };
    let mut wrong = found.clone().filter(|(_, key, state)| !is_right(*key, *state));
    if let Some((cell, key, _)) = wrong.next() {
        return Err(Flaw::Wrong { cell, key, count: 1 + wrong.count() });
    }
    let mut values = Vec::new();
    for (number, key) in (0..).zip(&structure.keys) {
        let own = found.clone().filter(|(_, key, _)| *key == Some(number));
        let blocks: Vec<(IVec3, BlockId)> =
            own.filter_map(|(cell, _, state)| Some((cell, generation.block_of(state)?))).collect();
        if let Some((cell, _)) = blocks.iter().find(|(_, block)| key.same && *block != blocks[0].1) {
            return Err(Flaw::Mixed { cell: *cell, first: blocks[0].1 });
        }
        for (limit, (counted, bounds)) in key.limits.iter().enumerate() {
            let count = blocks.iter().filter(|(_, block)| counted.contains(block)).count() as u64;
            if !bounds.contains(&count) {
                return Err(Flaw::Limit { key: number, limit, count });
            }
        }
        let least = |name: &Arc<str>| {
            blocks.iter().filter_map(|(_, it)| generation.blocks[*it].values.get(&**name).copied()).min()
        };
        values.extend(key.sets.as_ref().and_then(|name| Some((name, least(name)?))));
    }
    // Where two keys set one value, the least is the last to be set.
    values.sort_by_key(|(_, value)| std::cmp::Reverse(*value));
    Ok(values)
}

impl Machines {
    /// Forms, keeps or dissolves a core's structure, by what now stands around it.
    pub(crate) fn inspect_structure(&mut self, core: Handle, land: &dyn Land) {
        let generation = self.context.generation.clone();
        let state = &self.shards.peek(core).machine.state;
        let Some(structure) = state.kind.and_then(|kind| generation.machines[kind].structure) else { return };
        let (structure, origin) = (&generation.structures[structure], state.cell);
        let facings =
            state.facing.map_or(vec![Side::North, Side::East, Side::South, Side::West], |facing| vec![facing]);
        let attempts = facings.into_iter().map(|facing| {
            let cells: Vec<IVec3> =
                structure.cells.iter().map(|(offset, _)| origin + turned(*offset, facing)).collect();
            Ok((inspect(structure, &cells, land, &generation)?, self.parts_among(&cells, core)?))
        });
        let distance = |attempt: &Result<_, Flaw>| match attempt {
            Ok(_) => 0,
            Err(Flaw::Wrong { count, .. }) => 1 + count,
            Err(_) => 1,
        };
        let Some(found) = attempts.min_by_key(distance) else { return };

        let standing = self.shards.peek(core).machine.formed.as_ref().map(|formed| &formed.parts);
        if standing.is_some_and(|parts| found.as_ref().ok().map(|(_, parts)| parts) != Some(parts)) {
            self.dissolve(core, true);
        }
        if let Ok((_, parts)) = &found
            && !self.shards.peek(core).machine.is_formed()
        {
            self.form(core, parts);
        }
        self.operate(core, |step, kept| {
            let (set, flaw) = found.map_or_else(|flaw| (Vec::new(), Some(flaw)), |(values, _)| (values, None));
            for (number, value) in step.kind.values.iter().enumerate().filter(|(_, it)| it.is_derived) {
                let setting = set.iter().rfind(|(name, _)| **name == value.name).map(|(_, it)| Setting::Number(*it));
                step.set_value(number, setting.unwrap_or_else(|| value.default.clone()));
            }
            step.state.aside().flaw = flaw;
            // A run may have been carried over a reload.
            if kept
                .as_ref()
                .is_some_and(|run| step.state.duration > 0 && (step.lacks_structure || !step.has_outlets(run)))
            {
                step.perform(Deed::Interrupt, kept);
            }
        });
    }

    fn parts_among(&self, cells: &[IVec3], core: Handle) -> Result<Vec<Handle>, Flaw> {
        let (mut parts, mut slots) = (Vec::new(), self.shards.peek(core).machine.slots().len());
        for (cell, part) in cells.iter().filter_map(|cell| Some((*cell, self.at(*cell)?))) {
            let sleeper = self.shards.peek(part);
            let kind = sleeper.machine.kind().map(|kind| &self.context.generation.machines[kind]);
            let keeps_to_itself = kind.is_none_or(|it| it.structure.is_some() || it.is_owned);
            if keeps_to_itself || sleeper.loan.is_some_and(|loan| loan.core != core) {
                return Err(Flaw::Taken(cell));
            }
            slots += sleeper.machine.slots().len();
            parts.push(part);
        }
        if slots > MOST_SLOTS { Err(Flaw::TooManySlots) } else { Ok(parts) }
    }

    fn form(&mut self, core: Handle, parts: &[Handle]) {
        let mut traits = self.shards.peek(core).machine.traits(&self.context.generation).to_vec();
        for &part in parts {
            self.perform(part, Deed::Interrupt);
            let world = self.context.world();
            self.topology.touch(self.shards.peek(part).machine.cell(), &mut self.shards, &world);
            let (first_slot, sleeper) = (traits.last().map_or(0, |it| it.slots.end), self.shards.get(part, &world));
            sleeper.loan = Some(Loan { core, first_slot: first_slot as u16, first_trait: traits.len() as u16 });
            let shifted =
                |it: &Trait| Trait { slots: it.slots.start + first_slot..it.slots.end + first_slot, ..it.clone() };
            traits.extend(sleeper.machine.traits(world.generation).iter().map(shifted));
            let slots = sleeper.machine.state.slots.clone();
            self.shards.get(core, &world).machine.state.slots.extend(slots);
        }
        let cells = parts.iter().map(|part| self.shards.peek(*part).machine.cell()).collect();
        let formed = Formed { routing: Routing::new(&traits), traits, parts: parts.into(), cells };
        self.change(core, |machine| (machine.formed, machine.state.dirty) = (Some(Box::new(formed)), true));
    }

    /// Gives the parts their slots back. If it `interrupts`, the run is first refunded into them.
    pub(crate) fn dissolve(&mut self, core: Handle, interrupts: bool) {
        let Some(parts) = self.shards.peek(core).machine.formed.as_ref().map(|formed| formed.parts.clone()) else {
            return;
        };
        if interrupts {
            self.perform(core, Deed::Interrupt);
        }
        for &part in &parts {
            let cell = self.shards.peek(part).machine.cell();
            self.topology.touch(cell, &mut self.shards, &self.context.world());
            // Another structure may have been waiting for it.
            self.survey.note_change(cell);
        }
        for part in parts {
            self.look(part);
            self.shards.get(part, &self.context.world()).loan = None;
            self.shards.wake(part, self.context.now);
        }
        self.change(core, |machine| {
            machine.formed = None;
            machine.state.slots.truncate(machine.state.own_slots.into());
        });
        self.survey.request(core);
    }
}
