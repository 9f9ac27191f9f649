//! Bakes a new generation on other threads, while the last bake is still drawn.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use packwright_content::{Digest, Generation};
use packwright_mesh::Baked;
use packwright_mod_host::Mods;

use crate::Wardrobe;

pub(crate) struct Bake {
    pub baked: Arc<Baked>,
    pub wardrobe: Wardrobe,
}

pub(crate) struct Baking {
    pub bake: Bake,
    mods: Mods,
    /// Dropping it leaves the thread to finish unheard, so a bake that has been overtaken is never seen.
    job: Option<(Digest, JoinHandle<Bake>)>,
}

impl Baking {
    pub(crate) fn new(generation: &Arc<Generation>, mods: Mods) -> Self {
        Self { bake: Bake::new(generation, &mods), mods, job: None }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Only blocks, models and textures bear on a bake, so a recipe edit needs none.
    fn suits(&self, generation: &Generation) -> bool {
        self.bake.baked.look_hash() == generation.look_hash
    }

    /// Bakes here and now, if need be. Returns whether it did.
    pub(crate) fn wait_for(&mut self, generation: &Arc<Generation>) -> bool {
        self.job = None;
        let is_stale = !self.suits(generation);
        if is_stale {
            self.bake = Bake::new(generation, &self.mods);
        }
        is_stale
    }

    /// Starts the bake that `generation` needs, or takes it if it is done. Returns whether there is a new one.
    pub(crate) fn follow(&mut self, generation: &Arc<Generation>) -> bool {
        self.job.take_if(|(look_hash, _)| *look_hash != generation.look_hash);
        if let Some((_, done)) = self.job.take_if(|(_, thread)| thread.is_finished()) {
            self.bake = done.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            return true;
        }
        if self.is_busy() || self.suits(generation) {
            return false;
        }
        let (own, mods) = (generation.clone(), self.mods.clone());
        match thread::Builder::new().name("baker".into()).spawn(move || Bake::aside(&own, &mods)) {
            Ok(thread) => self.job = Some((generation.look_hash, thread)),
            Err(_) => return self.wait_for(generation),
        }
        false
    }
}

impl Bake {
    fn new(generation: &Arc<Generation>, mods: &Mods) -> Self {
        let (wardrobe, edits) = Wardrobe::new(generation, mods);
        let baked = Arc::new(Baked::with_edits(generation, &edits));
        if let dropped @ 1.. = baked.dropped_geometries() {
            tracing::warn!("{dropped} looks of blocks and items have too many quads, and are drawn as placeholders");
        }
        Self { baked, wardrobe }
    }

    /// On half of the cores, and not in the shared pool, where a local server's tick would queue behind it.
    fn aside(generation: &Arc<Generation>, mods: &Mods) -> Self {
        match rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().div_ceil(2)).build() {
            Ok(pool) => pool.install(|| Self::new(generation, mods)),
            Err(_) => Self::new(generation, mods),
        }
    }
}
