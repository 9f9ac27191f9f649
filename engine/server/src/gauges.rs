//! Tells players what the machines that they see show: a lit kiln, a tank's level.
//!
//! A sleeping machine's tank fills with no event to say so. So those in sight are read in turn, some on each tick.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Bound,
};

use glam::{IVec2, IVec3};
use packwright_content::{Generation, ModelData, StateId};
use packwright_menus::read_gauges;
use packwright_protocol::Update;
use packwright_world::{CELLS, EDGE, cell_offset, column_of, sections_of};

use crate::Server;

const READ_PER_TICK: usize = 2048;
/// So that a message stays far below its limit.
const SENT_AT_ONCE: usize = 4096;

/// A column, and a cell in it.
type Place = ([i32; 2], [i32; 3]);

#[derive(Default)]
pub(crate) struct Gauges {
    /// What the players who have each cell's column were last told of it.
    told: BTreeMap<Place, Vec<i64>>,
    /// Those that differed when last read. They are told at a second such reading, so that a fire does not blink in the
    /// tick between two runs.
    wavering: BTreeSet<Place>,
    last_read: Option<Place>,
}

fn place(cell: IVec3) -> Place {
    (column_of(cell).to_array(), cell.to_array())
}

fn gauged_data(state: StateId, generation: &Generation) -> Option<&ModelData> {
    generation.model_data_of(state).filter(|data| data.gauges().next().is_some())
}

impl Server {
    /// Nothing for a cell that has no gauges.
    fn read_gauges_at(&mut self, cell: IVec3) -> Vec<i64> {
        let generation = self.catalog.generation();
        let found = self.world.get(cell).and_then(|state| gauged_data(state, generation)).zip(self.machines.at(cell));
        found.map(|(data, handle)| read_gauges(data, handle, &mut self.machines, generation)).unwrap_or_default()
    }

    /// For a player who has just been sent a column.
    pub(crate) fn send_gauges(&mut self, number: usize, column: IVec2) {
        let is_gauged = |state: &StateId| gauged_data(*state, self.catalog.generation()).is_some();
        let mut cells = Vec::new();
        for (position, section) in sections_of(column).filter_map(|it| Some((it, self.world.section(it)?))) {
            let gauged: Vec<bool> = section.palette().iter().map(is_gauged).collect();
            let indices = (0..if gauged.contains(&true) { CELLS } else { 0 }).filter(|it| gauged[section.place(*it)]);
            cells.extend(indices.map(|index| position * EDGE + cell_offset(index)));
        }
        let mut tell = |cell: IVec3| {
            let read = self.gauges.told.remove(&place(cell)).unwrap_or_else(|| self.read_gauges_at(cell));
            (cell, self.gauges.told.entry(place(cell)).or_insert(read).clone())
        };
        let readings: Vec<_> = cells.into_iter().map(&mut tell).collect();
        readings.chunks(SENT_AT_ONCE).for_each(|some| self.players[number].send(&Update::Gauges(some.to_vec())));
    }

    /// After a reload that changed how things look, on which clients forget what they were told.
    pub(crate) fn send_gauges_afresh(&mut self) {
        self.gauges = Gauges::default();
        for number in 0..self.players.len() {
            let mut columns = Vec::from_iter(self.players[number].columns.iter().copied());
            columns.sort_unstable_by_key(IVec2::to_array);
            columns.into_iter().for_each(|column| self.send_gauges(number, column));
        }
    }

    pub(crate) fn report_gauges(&mut self, edits: &[IVec3]) {
        if self.generation().model_rules.blocks.is_empty() {
            return;
        }
        let Gauges { told, last_read, .. } = &mut self.gauges;
        let next = told.range((last_read.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded)).chain(&*told);
        let due: Vec<Place> = next.map(|(place, _)| *place).take(READ_PER_TICK.min(told.len())).collect();
        *last_read = due.last().copied();
        let mut changed = Vec::new();
        let due = due.into_iter().map(|(_, cell)| (cell.into(), false));
        for (cell, is_edited) in edits.iter().map(|cell| (*cell, true)).chain(due) {
            let is_seen = self.players.iter().any(|player| player.columns.contains(&column_of(cell)));
            let read = if is_seen { self.read_gauges_at(cell) } else { Vec::new() };
            let (Gauges { told, wavering, .. }, place) = (&mut self.gauges, place(cell));
            let has_wavered = wavering.remove(&place);
            let differs = told.get(&place).map_or(&[][..], Vec::as_slice) != read;
            if read.is_empty() {
                told.remove(&place);
            } else if differs && (is_edited || has_wavered) {
                told.insert(place, read.clone());
            } else {
                wavering.extend(differs.then_some(place));
                continue;
            }
            changed.extend(differs.then_some((cell, read)));
        }
        for player in &mut self.players {
            let seen = Vec::from_iter(changed.iter().filter(|it| player.columns.contains(&column_of(it.0))).cloned());
            seen.chunks(SENT_AT_ONCE).for_each(|some| player.send(&Update::Gauges(some.to_vec())));
        }
    }
}
