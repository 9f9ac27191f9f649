//! Format 1, as postcard lays these types out. They never change: a new format gets new types, and a migration.
//!
//! Each record is compressed by itself, and has its own table of the names that its numbers stand for.

use std::collections::BTreeMap;

use packwright_content::ModValue;
use serde::{Deserialize, Serialize};

macro_rules! stored {
    ($($item:item)*) => {$(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)*};
}

/// A place in [`Record::resources`], and a tool's wear.
pub(crate) type Resource = (u32, u32);
/// None is an empty slot.
pub(crate) type Stack = Option<(Resource, u64)>;
/// The least and the most.
pub(crate) type Span = (i64, i64);

stored! {
    pub(crate) struct Record<T> {
        pub resources: Vec<String>,
        pub states: Vec<String>,
        pub body: T,
    }

    pub(crate) struct Globals {
        pub tick: u64,
        pub seed: u64,
        pub weather: u8,
        pub time_of_day: u32,
        pub is_creative: bool,
        pub content: [u8; 32],
        pub numbered: u64,
        pub rolls: u64,
        pub peopled: Vec<[i32; 2]>,
        pub mod_states: BTreeMap<String, ModValue>,
        pub turns: Vec<(u128, [u64; 3])>,
    }

    pub(crate) struct Section {
        pub position: [i32; 3],
        /// A place in [`Record::states`], and how many cells in a row have it.
        pub runs: Vec<(u32, u16)>,
    }

    pub(crate) struct Body {
        pub feet: [f64; 3],
        pub fall_speed: f64,
        pub fallen: f64,
        pub grounded: bool,
        /// Its width, height and speed.
        pub build: [f64; 3],
    }

    pub(crate) struct Creature {
        pub kind: String,
        pub health: u32,
        pub owner: Option<[u8; 32]>,
    }

    pub(crate) struct Entity {
        pub number: u64,
        pub body: Body,
        pub yaw: f32,
        pub kind: Kind,
    }

    pub(crate) enum Kind {
        Dropped { stack: Stack, wait: u8 },
        Framed(Stack),
        Creature(Creature),
    }

    pub(crate) struct Player {
        pub key: [u8; 32],
        pub name: String,
        /// None for one who has come from another world, and begins at the start.
        pub body: Option<Body>,
        pub yaw: f32,
        pub pitch: f32,
        pub is_flying: bool,
        pub is_creative: bool,
        pub health: u8,
        pub food: u8,
        pub air: u16,
        pub effort: u16,
        pub pulse: u8,
        pub selected: u8,
        /// 36 slots, 4 worn, the cursor, and then any that are about to be dropped.
        pub stacks: Vec<Stack>,
        pub session: Option<Session>,
        pub mount: Option<Creature>,
    }

    pub(crate) struct Session {
        pub menu: String,
        pub cell: Option<[i32; 3]>,
        pub slots: Vec<Stack>,
        pub choice: Option<String>,
    }

    pub(crate) struct Region {
        pub layouts: Vec<Layout>,
        pub recipes: Vec<Recipe>,
        pub machines: Vec<Machine>,
    }

    pub(crate) struct Layout {
        pub id: String,
        /// Each with its number of slots.
        pub traits: Vec<(String, u16)>,
        pub values: Vec<String>,
    }

    pub(crate) struct Machine {
        /// Places in the region's lists.
        pub layout: u32,
        pub recipe: Option<u32>,
        pub last_fuel: Option<u32>,
        pub cell: [i32; 3],
        pub facing: Option<u8>,
        /// Its own, then those of its `parts`.
        pub slots: Vec<Stack>,
        pub parts: Option<Vec<[i32; 3]>>,
        pub status: u8,
        pub waiting_for: Option<u8>,
        pub progress: u32,
        pub duration: u32,
        pub running_time: u64,
        pub fuel_time: u32,
        pub signal: u8,
        /// From the lowest bit: dirty, armed, skipped; and of its run, deferred, emitted, fresh, engaged, announced.
        pub flags: u8,
        /// Each a resource, an amount, a slot and an entry.
        pub took: Vec<(Resource, u64, u16, u16)>,
        pub random: [u8; 8],
        pub aside: Option<Box<Aside>>,
    }

    pub(crate) struct Aside {
        pub overflow: Vec<(String, Stack)>,
        pub values: Vec<Setting>,
        pub mod_states: BTreeMap<String, ModValue>,
        pub failed_matches: Vec<(String, u8)>,
    }

    pub(crate) enum Setting {
        Number(i64),
        Recipe(Option<String>),
    }

    /// A run finishes as it began, whatever becomes of its recipe, so all of that is stored.
    pub(crate) struct Recipe {
        pub id: String,
        pub duration: u32,
        pub priority: i32,
        pub batch: u32,
        /// Inputs, outputs, and those of each tick.
        pub lists: [Vec<Entry>; 4],
        /// Each a handler, a list, an amount, and whether its answer can change on any tick.
        pub mod_entries: Vec<(String, u8, u64, bool)>,
        /// Each with whether it is reversed, and its group.
        pub conditions: Vec<(Question, bool, u8)>,
    }

    pub(crate) struct Entry {
        pub kind: u8,
        pub members: Vec<Resource>,
        pub amount: u64,
        pub runs: u32,
        pub slot: Option<String>,
        pub chance: f64,
        pub damage: u32,
        pub components_from: Option<u16>,
    }

    pub(crate) enum Question {
        Signal(Span),
        Height(Span),
        Light(Span),
        TimeOfDay([u32; 2]),
        Weather(Vec<u8>),
        Biome(Vec<String>),
        Block { at: [i32; 3], states: Vec<u32> },
        Value { name: String, any_of: Vec<Span> },
        Mod { id: String, data: ModValue, is_restless: bool },
    }
}
