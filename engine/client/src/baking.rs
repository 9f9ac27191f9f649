//! Bakes a new generation on other threads, while the last bake is still drawn.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use packwright_content::{Digest, Generation, ModelEdits};
use packwright_mesh::Baked;
use packwright_mod_host::{ModelMods, Mods};

use crate::Wardrobe;

pub(crate) struct Bake {
    pub baked: Arc<Baked>,
    pub wardrobe: Wardrobe,
}

pub(crate) struct Baking {
    pub bake: Bake,
    mods: Mods,
    /// Dropping it leaves the thread to finish unheard, so a bake that has been overtaken is never seen.
    job: Option<(Digest, Job)>,
}

/// Between the two, mods are asked for their edits on the thread that owns the world.
enum Job {
    Compiling(JoinHandle<()>),
    Baking(JoinHandle<Arc<Baked>>, Box<Wardrobe>),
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
        let (own, mods) = (generation.clone(), self.mods.clone());
        let job = match self.job.take().map(|(_, job)| job) {
            None if self.suits(generation) => return false,
            None if generation.mods.iter().any(|it| !it.model_hooks.is_empty()) => {
                Job::Compiling(thread::spawn(move || ModelMods::prepare(&own, &mods)))
            }
            Some(Job::Compiling(thread)) if !thread.is_finished() => Job::Compiling(thread),
            None | Some(Job::Compiling(_)) => {
                let (wardrobe, edits) = Wardrobe::new(generation, &mods);
                Job::Baking(thread::spawn(move || bake_aside(&own, &edits)), Box::new(wardrobe))
            }
            Some(Job::Baking(thread, wardrobe)) if thread.is_finished() => {
                let baked = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                self.bake = Bake { baked, wardrobe: *wardrobe };
                return true;
            }
            Some(busy) => busy,
        };
        self.job = Some((generation.look_hash, job));
        false
    }
}

impl Bake {
    fn new(generation: &Arc<Generation>, mods: &Mods) -> Self {
        let (wardrobe, edits) = Wardrobe::new(generation, mods);
        Self { baked: bake(generation, &edits), wardrobe }
    }
}

fn bake(generation: &Generation, edits: &ModelEdits) -> Arc<Baked> {
    let baked = Baked::with_edits(generation, edits);
    if let dropped @ 1.. = baked.dropped_geometries() {
        tracing::warn!("{dropped} looks of blocks and items have too many quads, and are drawn as placeholders");
    }
    Arc::new(baked)
}

/// On half of the cores, and not in the shared pool, where a local server's tick would queue behind it.
fn bake_aside(generation: &Generation, edits: &ModelEdits) -> Arc<Baked> {
    match rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().div_ceil(2)).build() {
        Ok(pool) => pool.install(|| bake(generation, edits)),
        Err(_) => bake(generation, edits),
    }
}
