use std::{cmp::Reverse, ops::RangeInclusive, sync::Arc};

use glam::IVec3;

use crate::{BlockId, Generation, StructureId};

#[derive(Debug)]
pub struct Structure {
    /// By offset from a core that faces north, bottom up: a place in `keys`, or None for air.
    pub cells: Vec<(IVec3, Option<u8>)>,
    pub keys: Vec<StructureKey>,
    /// The furthest that any cell lies from the core, along any axis.
    pub reach: i32,
}

#[derive(Debug)]
pub struct StructureKey {
    pub symbol: char,
    /// In the order written.
    pub blocks: Vec<BlockId>,
    pub limits: Vec<(Vec<BlockId>, RangeInclusive<u64>)>,
    pub same: bool,
    pub sets: Option<Arc<str>>,
}

impl Generation {
    /// One way to build a structure, from the bottom up, with its core if any block is one.
    pub fn example_of(&self, structure: StructureId) -> Vec<(IVec3, BlockId)> {
        let is_core = |machine| self.machines[machine].structure == Some(structure);
        let core = self.blocks.iter().find(|(_, block)| block.machine.is_some_and(is_core));
        let (mut all, structure) =
            (Vec::from_iter(core.map(|(block, _)| (IVec3::ZERO, block))), &self.structures[structure]);
        for (number, key) in (0..).zip(&structure.keys) {
            let mut cells =
                Vec::from_iter(structure.cells.iter().filter(|(_, it)| *it == Some(number)).map(|(cell, _)| *cell));
            // What limits ask for comes first, and so goes near the core, where it can be seen.
            cells.sort_by_key(|cell| cell.length_squared());
            all.extend(cells.iter().copied().zip(key.example(cells.len())));
        }
        all.sort_by_key(|(cell, _)| cell.y);
        all
    }
}

impl StructureKey {
    /// Blocks for so many cells: first those that the limits ask for, as varied as may be, and then the first that will do.
    fn example(&self, cells: usize) -> Vec<BlockId> {
        let (mut counts, mut uses, mut chosen) = (vec![0; self.limits.len()], vec![0; self.blocks.len()], Vec::new());
        let run = if self.same { cells } else { 1 };
        while chosen.len() < cells {
            let merit = |nth: &usize| {
                let own =
                    || self.limits.iter().zip(&counts).filter(|((blocks, _), _)| blocks.contains(&self.blocks[*nth]));
                let is_allowed = own().all(|((_, range), count)| *count + run as u64 <= *range.end());
                let wanted = own().filter(|((_, range), count)| *count < range.start()).count();
                (is_allowed, wanted, Reverse(if wanted > 0 { uses[*nth] } else { 0 }), Reverse(*nth))
            };
            let Some(nth) = (0..self.blocks.len()).max_by_key(merit) else { break };
            uses[nth] += 1;
            let counted =
                self.limits.iter().zip(&mut counts).filter(|((blocks, _), _)| blocks.contains(&self.blocks[nth]));
            counted.for_each(|(_, count)| *count += 1);
            chosen.extend(std::iter::repeat_n(self.blocks[nth], run));
        }
        chosen
    }
}
