mod player;

use glam::IVec3;
use packwright_base::Place;
pub use packwright_format::Reload;
pub use player::*;

use crate::{BiomeId, Id, MachineId, RecipeId, Setting, Side, Stack, StateId, Status, WaitingFor, Weather};

/// A pack test with its names resolved.
#[derive(Debug)]
pub struct Test {
    pub pack: String,
    /// Its path under `tests/`, without the ending.
    pub name: String,
    /// Where to report what has no better place.
    pub place: Place,
    pub ticks: u64,
    pub seed: u64,
    pub biome: Option<BiomeId>,
    pub groups: Vec<Group>,
    pub players: Vec<TestPlayer>,
    /// In file order.
    pub acts: Vec<Act>,
    pub expectations: Vec<Expectation>,
}

/// A grid of copies of one machine or block.
#[derive(Debug)]
pub struct Group {
    pub name: String,
    pub machine: Option<MachineId>,
    /// Air for cells that are only named.
    pub state: Option<StateId>,
    pub facing: Option<Side>,
    /// The blocks of its structure, by offset. Each goes in only if its cell is still empty.
    pub structure: Vec<(IVec3, StateId)>,
    pub origin: IVec3,
    pub count: IVec3,
    pub spacing: i32,
    pub place: Place,
}

impl Group {
    pub fn cells(&self) -> impl Iterator<Item = IVec3> + use<> {
        let Self { origin, count, spacing, .. } = *self;
        let layer = move |y| (0..count.z).flat_map(move |z| (0..count.x).map(move |x| IVec3::new(x, y, z)));
        (0..count.y).flat_map(layer).map(move |step| origin + step * spacing)
    }
}

#[derive(Debug)]
pub struct Act {
    pub tick: u64,
    pub every: Option<u64>,
    pub verb: Verb,
}

#[derive(Debug)]
pub enum Verb {
    Weather(Weather),
    TimeOfDay(u32),
    /// Done to each copy in the test's nth group.
    On(usize, GroupVerb),
    /// Done by the test's nth player.
    By(usize, PlayerVerb, Place),
    Reload(Reload, Place),
    SaveAndLoad(Place),
}

/// Traits and values are numbered as the machine declares them. A `store` of None is the overflow.
#[derive(Clone, Debug)]
pub enum GroupVerb {
    Insert { store: usize, stack: Stack },
    Extract { store: Option<usize>, stack: Stack },
    Signal(u8),
    Do(crate::Deed),
    Set(Vec<(usize, Setting)>),
    Use(Stack),
    Break,
    Place,
}

#[derive(Debug)]
pub struct Expectation {
    pub tick: u64,
    pub checks: Checks,
}

#[derive(Debug)]
pub enum Checks {
    /// Of each copy in the test's nth group.
    OfGroup(usize, Vec<(Check, Place)>),
    /// Of its nth player.
    OfPlayer(usize, Vec<(PlayerCheck, Place)>),
    /// The totals of the dropped items.
    Ground(Vec<Stack>, Place),
}

#[derive(Debug)]
pub enum Check {
    Status(Status),
    WaitingFor(WaitingFor),
    Recipe(RecipeId),
    Progress(u32),
    Duration(u32),
    FuelTime(u32),
    RunningTime(u64),
    Formed(bool),
    Value(usize, Setting),
    Why(String),
    /// None is air.
    Block(Option<Id>),
    /// One of the block's properties, and its value.
    Property(String, String),
    /// These two are like `Contents`.
    Gave(Vec<Stack>),
    Framed(Vec<Stack>),
    /// One stack for each resource, in order, with components and wear ignored. A `store` of None is the overflow.
    Contents {
        store: Option<usize>,
        totals: Vec<Stack>,
    },
}
