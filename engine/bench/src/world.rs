//! A server on generated content, for the benchmarks that time its ticks.

use std::{sync::Arc, time::Instant};

use anyhow::{Context, Result};
use glam::IVec3;
use packwright::Mods;
use packwright_content::{Generation, Resource, Stack};
use packwright_loader::{Loader, PackSource};
use packwright_machines::{Handle, Pace};
use packwright_server::{Land, Server, Settings};

pub(crate) fn pack(content: &str) -> PackSource {
    let files = [("pack.toml", "format = 1\nid = 'b'\nversion = '1.0.0'"), ("content/all.toml", content)];
    PackSource::from_files("bench", files)
}

pub(crate) fn load(content: &str) -> Result<Arc<Generation>> {
    let outcome = Loader::default().load(&[pack(content)]);
    outcome.generation.with_context(|| format!("the generated pack does not load: {}", outcome.diagnostics[0]))
}

pub(crate) struct World {
    pub server: Server,
    generation: Arc<Generation>,
}

impl World {
    pub(crate) fn new(generation: &Arc<Generation>, seed: u64, pace: Pace) -> Self {
        Self::with_mods(generation, seed, pace, Mods::default())
    }

    pub(crate) fn with_mods(generation: &Arc<Generation>, seed: u64, pace: Pace, mods: Mods) -> Self {
        Self {
            server: Server::with_mods(
                generation.clone(),
                Settings { seed, land: Land::Empty(None), pace, ..Settings::default() },
                mods,
            ),
            generation: generation.clone(),
        }
    }

    pub(crate) fn on_terrain(generation: &Arc<Generation>, seed: u64) -> Self {
        Self {
            server: Server::new(generation.clone(), Settings { seed, ..Settings::default() }),
            generation: generation.clone(),
        }
    }

    /// `machine` is an id, or a name in the generated pack.
    pub(crate) fn place(&mut self, machine: &str, cell: IVec3) -> Result<Handle> {
        let kind = self
            .generation
            .machines
            .find(machine)
            .or_else(|| self.generation.machines.find(&format!("b:{machine}")))
            .context("no such machine")?;
        self.server.machines().place(kind, cell, None).context("the cell is taken")
    }

    /// `what` is an item's name, or "energy".
    pub(crate) fn insert(&mut self, handle: Handle, store: &str, what: &str, amount: u64) -> Result<()> {
        let resource = self.generation.items.find(&format!("b:{what}")).map_or(Resource::ENERGY, Resource::of_item);
        let kind = self.server.machines().look(handle).kind().context("no such machine")?;
        let store = self.generation.machines[kind].find_trait(store).context("no such trait")?;
        self.server.machines().insert(handle, store, Stack::new(resource, amount));
        Ok(())
    }

    /// Runs so many ticks, and returns the seconds that each took.
    pub(crate) fn seconds_per_tick(&mut self, ticks: u32) -> f64 {
        let start = Instant::now();
        (0..ticks).for_each(|_| self.server.tick());
        start.elapsed().as_secs_f64() / f64::from(ticks)
    }
}
