//! What machines know of the blocks around them. Nothing is polled: they look again only when a block nearby changes.

use std::collections::BTreeMap;

use glam::{IVec2, IVec3, Vec3Swizzles};
use packwright_content::{BiomeId, Generation, Senses, Side, Sky, StateId};
use rustc_hash::FxHashMap;

use crate::{Handle, Machine, Machines};

/// The blocks that machines stand among.
pub trait Land {
    /// Air where nothing is known.
    fn state(&self, cell: IVec3) -> StateId;
    fn biome(&self, cell: IVec3) -> Option<BiomeId>;
    /// The light in a cell. It may depend on blocks within [`Light::REACH`] across, and on any above those.
    fn light(&self, cell: IVec3) -> Light;
}

/// From 0 to 15.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Light {
    /// At noon, in clear weather.
    pub sky: u8,
    pub block: u8,
}

impl Light {
    pub const REACH: i32 = 15;

    pub(crate) fn level(self, sky: Sky) -> u8 {
        self.sky.saturating_sub(sky.dimming()).max(self.block)
    }
}

struct Watcher {
    handle: Handle,
    /// The corners of the box that it reads.
    sight: [IVec3; 2],
}

#[derive(Default)]
pub(crate) struct Survey {
    /// By the column that each stands in.
    watchers: FxHashMap<IVec2, Vec<Watcher>>,
    /// How many columns away the furthest-sighted of them can see.
    widest: i32,
    /// By column, the corners of the box around the cells that have changed.
    changes: BTreeMap<[i32; 2], [IVec3; 2]>,
    requests: Vec<Handle>,
    /// The cores whose structures a reload has taken apart. They have the first claim on their parts. Sorted.
    pub incumbents: Vec<Handle>,
}

fn column_of(cell: IVec3) -> IVec2 {
    cell.xz() >> 4
}

/// With those of a run from before a reload.
fn senses_of(machine: &Machine, generation: &Generation) -> Option<Senses> {
    let mut senses = generation.machines[machine.kind()?].senses(generation).clone();
    senses.add(machine.run().map(|run| &run.conditions));
    Some(senses)
}

impl Survey {
    /// Has a machine look around before the next tick, and again whenever what it reads changes.
    pub(crate) fn watch(&mut self, handle: Handle, machine: &Machine, generation: &Generation) {
        let Some(kind) = machine.kind().map(|kind| &generation.machines[kind]) else { return };
        let of_run = machine
            .run()
            .is_some_and(|run| !run.conditions.0.is_empty())
            .then(|| senses_of(machine, generation))
            .flatten();
        let senses = of_run.as_ref().unwrap_or_else(|| kind.senses(generation));
        let reaches = senses.blocks.iter().map(|offset| offset.abs().max_element());
        let others = [senses.signal.then_some(1), senses.light.then_some(Light::REACH + 1), senses.biome.then_some(0)];
        let structure = kind.structure.map(|it| generation.structures[it].reach);
        let Some(reach) = reaches.chain(others.into_iter().flatten()).chain(structure).max() else { return };
        let (low, high) = (machine.cell() - reach, machine.cell() + reach);
        let sight = [low, if senses.light { high.with_y(i32::MAX) } else { high }];
        self.watchers.entry(column_of(machine.cell())).or_default().push(Watcher { handle, sight });
        self.widest = self.widest.max((reach + 15) >> 4);
        self.request(handle);
    }

    pub(crate) fn forget(&mut self, handle: Handle, cell: IVec3) {
        self.watchers.get_mut(&column_of(cell)).into_iter().for_each(|all| all.retain(|it| it.handle != handle));
        self.requests.retain(|other| *other != handle);
    }

    pub(crate) fn request(&mut self, handle: Handle) {
        self.requests.push(handle);
    }

    #[inline]
    pub(crate) fn note_change(&mut self, cell: IVec3) {
        if !self.watchers.is_empty() {
            let [low, high] = self.changes.entry(column_of(cell).to_array()).or_insert([cell; 2]);
            (*low, *high) = (low.min(cell), high.max(cell));
        }
    }

    fn take_due(&mut self) -> Vec<Handle> {
        for (column, [low, high]) in std::mem::take(&mut self.changes) {
            let span = || -self.widest..=self.widest;
            let columns = span().flat_map(|z| span().map(move |x| IVec2::from(column) + IVec2::new(x, z)));
            let near = columns.filter_map(|column| self.watchers.get(&column)).flatten();
            let sees = |it: &&Watcher| it.sight[0].cmple(high).all() && low.cmple(it.sight[1]).all();
            self.requests.extend(near.filter(sees).map(|it| it.handle));
        }
        std::mem::take(&mut self.requests)
    }
}

impl Machines {
    /// Brings every machine's knowledge of the blocks up to date. A tick does this by itself.
    pub fn survey(&mut self, land: &dyn Land) {
        // Dissolving one structure can free a part for another, which then has its turn in a second round.
        while !(self.survey.changes.is_empty() && self.survey.requests.is_empty()) {
            let mut due = self.survey.take_due();
            due.sort_unstable();
            due.dedup();
            let incumbents = std::mem::take(&mut self.survey.incumbents);
            due.sort_by_cached_key(|handle| {
                (incumbents.binary_search(handle).is_err(), self.shards.peek(*handle).machine.cell().to_array())
            });
            for handle in due {
                self.sense(handle, land);
                self.inspect_structure(handle, land);
            }
        }
    }

    fn sense(&mut self, handle: Handle, land: &dyn Land) {
        let (generation, machine) = (&*self.context.generation, &self.shards.peek(handle).machine);
        let (Some(senses), state) = (senses_of(machine, generation), &machine.state) else { return };
        let signal_from = |side: Side| {
            generation.emission(land.state(state.cell + IVec3::from(side.offset()))).map_or(0, |it| it.signal)
        };
        let signal = Side::ALL.into_iter().filter(|_| senses.signal).map(signal_from).max().unwrap_or(0);
        let light = if senses.light { land.light(state.cell + IVec3::Y) } else { Light::default() };
        let biome = senses.biome.then(|| land.biome(state.cell)).flatten();
        let block_at = |offset: IVec3| (offset, land.state(machine.cell_at(offset)));
        let blocks: Vec<_> = senses.blocks.into_iter().map(block_at).collect();

        let known = state.aside.as_ref().map_or((None, &[][..]), |aside| (aside.biome, &aside.blocks));
        let has_news_aside = known != (biome, &blocks[..]);
        if has_news_aside || (state.signals[1], state.light) != (signal, light) {
            self.change(handle, |Machine { state, .. }| {
                (state.signals[1], state.light) = (signal, light);
                if has_news_aside {
                    let aside = state.aside();
                    (aside.biome, aside.blocks) = (biome, blocks);
                }
            });
        }
    }
}
