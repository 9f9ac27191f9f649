//! A world as the server hands it over, and takes it back.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::{IVec2, IVec3};
use packwright_actors::{Character, Entity, Mode, PlayerKey, Ties};
use packwright_content::{Catalog, Digest, Id, ModValue, Sky, Stack};
use packwright_machines::{Image, Layout, Region, Turns};
use packwright_recipe_book::Books;
use packwright_world::Section;

/// What a world has only one of.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Globals {
    /// The tick that runs next.
    pub tick: u64,
    pub seed: u64,
    pub sky: Sky,
    /// That of new players.
    pub mode: Mode,
    /// The hash of the generation that it ran on.
    pub content: Digest,
    /// How many entities have been numbered, and how many chances rolled for players.
    pub numbered: u64,
    pub rolls: u64,
    /// The columns whose creature has been let loose.
    pub peopled: BTreeSet<[i32; 2]>,
    pub mod_states: BTreeMap<Id, ModValue>,
    pub turns: Turns,
    pub ties: Ties,
}

/// A player that the world knows, whether or not they are there.
#[derive(Clone, Debug, PartialEq)]
pub struct Resident {
    pub name: String,
    pub character: Character,
    pub books: Books,
    /// False for one who has come from another world, and begins at the start.
    pub is_placed: bool,
}

/// All but the machines, as of one tick: what has changed since the last save.
pub struct Snapshot {
    /// What the numbers in it, and in the machines that follow, mean.
    pub catalog: Catalog,
    /// Whether it and those machines take the place of every machine and entity that is stored.
    pub is_whole: bool,
    pub globals: Globals,
    pub sections: Vec<(IVec3, Section)>,
    pub entities: Vec<(IVec2, Vec<Entity>)>,
    pub residents: Vec<(PlayerKey, Resident)>,
    /// What items hold, by their marks.
    pub storages: Vec<(u32, Vec<Stack>)>,
}

/// All that a store holds.
pub struct Loaded {
    pub snapshot: Snapshot,
    /// By region.
    pub machines: Vec<Vec<(Image, Arc<Layout>)>>,
}

/// A world that can be copied while it runs.
pub trait Saveable {
    /// Whether a save that began now would make a long tick, and one that began a little later might not.
    fn is_bad_moment(&self) -> bool;

    /// Between two ticks. No other save may be under way.
    fn begin_save(&mut self) -> Snapshot;

    /// A tick's worth of the machines as they were at the beginning, or `all` that are left. None once there are no more.
    fn continue_save(&mut self, all: bool) -> Option<Vec<Region>>;

    /// The last save was not written, so the next must hold everything.
    fn save_failed(&mut self);
}
