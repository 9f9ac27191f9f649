use std::{borrow::Cow, collections::BTreeMap, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, IntoDeserializer, value::MapAccessDeserializer},
};

use crate::{Amount, Coordinate, Duration, Int, OneOrMore, PropertyValue, Side, Ticks, Weather};

/// A file under a pack's `tests/`: machines in an empty world, what is done to them, and what must follow.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Test {
    /// How many ticks to run, counting from tick 0.
    pub ticks: Duration,
    /// Seeds every `chance`.
    #[serde(default = "Int::<0, { i64::MAX }>::of::<0>")]
    pub seed: Int<0, { i64::MAX }>,
    /// The biome that the whole world is in. The default is none.
    pub biome: Option<String>,
    /// What stands in the world.
    #[serde(default)]
    pub place: Vec<Placement>,
    /// What is done, at the start of its tick, in file order.
    #[serde(default)]
    pub act: Vec<Act>,
    /// What must be true at the end of its tick.
    #[serde(default)]
    pub expect: Vec<Expect>,
}

/// One `machine` or `block`, or a grid of copies.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// What acts and expectations call it.
    pub name: Option<String>,
    /// A machine. It needs no block.
    pub machine: Option<String>,
    /// A block, with its machine if it has one.
    pub block: Option<String>,
    /// Its position.
    pub at: [Coordinate; 3],
    /// The number of copies along x, y and z. Acts and expectations apply to each.
    pub count: Option<[Int<1, 100_000>; 3]>,
    /// The distance from one copy to the next.
    #[serde(default = "Int::<1, 1000>::of::<1>")]
    pub spacing: Int<1, 1000>,
    /// Which way it faces. The default is its block's `facing`, or else north.
    pub facing: Option<Side>,
    /// Its block's properties, where they are not the default.
    #[serde(default)]
    pub state: BTreeMap<String, PropertyValue>,
    /// Builds its machine's structure, with this block for each character, in the cells where nothing else is placed.
    pub structure: Option<BTreeMap<String, String>>,
}

/// One verb. `weather` and `time_of_day` are for the world, and the others are done `on` something placed.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Act {
    /// When it is first done.
    pub tick: Ticks,
    /// Repeats it this many ticks apart.
    pub every: Option<Duration>,
    /// The name of what it is done to.
    pub on: Option<String>,
    /// Puts in as much as fits, whatever the trait's `io`.
    pub insert: Option<Insert>,
    /// Takes out as much as is there, up to the amount.
    pub extract: Option<Extract>,
    /// Sets the signal that the machine reads.
    pub signal: Option<Int<0, 15>>,
    /// Suspends or resumes the machine.
    pub suspend: Option<bool>,
    /// Sets the world's weather.
    pub weather: Option<Weather>,
    /// Sets the world's clock. A test begins at 0, which is sunrise.
    pub time_of_day: Option<Int<0, 23_999>>,
    /// `true` starts a manual machine.
    pub start: Option<bool>,
    /// `true` interrupts the run under way, and refunds it.
    pub interrupt: Option<bool>,
    /// Sets some of the machine's `values`: `{ target = 1200 }`.
    pub set: Option<BTreeMap<String, serde_json::Value>>,
    /// Clicks on it as a player would: `{}` with an empty hand, or `{ item = "knife" }`.
    #[serde(rename = "use")]
    pub click: Option<Held>,
    /// `true` breaks it.
    #[serde(rename = "break")]
    pub demolish: Option<bool>,
    /// `true` places it again, after it was broken.
    pub place: Option<bool>,
}

/// What a player holds.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Held {
    /// An item. One of it that the test's player already has is used first.
    pub item: Option<String>,
    /// How many. The default is 1.
    pub amount: Option<Int<1, 1_000_000>>,
}

macro_rules! transfer {
    ($(#[$doc:meta])* $name:ident, $key:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            /// The trait's name. To extract, it may also be "overflow".
            pub $key: String,
            /// An item.
            pub item: Option<String>,
            /// A fluid.
            pub fluid: Option<String>,
            /// An amount of energy.
            pub energy: Option<Amount>,
            /// How many items or millibuckets. The default is 1.
            pub amount: Option<Amount>,
        }
    };
}
transfer!(
    /// An `item`, a `fluid` or `energy` to put into a trait.
    Insert, into
);
transfer!(
    /// An `item`, a `fluid` or `energy` to take from a trait.
    Extract, from
);

/// What must be true of something placed. Only the keys given are checked.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Expect {
    /// The tick after which to look.
    pub tick: Ticks,
    /// The name of what to look at.
    pub on: String,
    /// What the machine is doing.
    pub status: Option<Status>,
    /// Why it is waiting.
    pub waiting_for: Option<WaitingFor>,
    /// The recipe of the run under way.
    pub recipe: Option<String>,
    /// The ticks worked in this run.
    pub progress: Option<Ticks>,
    /// The ticks that this run takes.
    pub duration: Option<Ticks>,
    /// The ticks of fuel left.
    pub fuel_time: Option<Ticks>,
    /// The ticks worked since it was last idle.
    pub running_time: Option<Ticks>,
    /// Whether its structure stands.
    pub formed: Option<bool>,
    /// Some of its `values`.
    #[serde(default)]
    pub values: BTreeMap<String, serde_json::Value>,
    /// Text that must be part of the answer to "why is it not running?".
    pub why: Option<OneOrMore<String>>,
    /// The exact totals of the items that breaking and using it have left with the test's player.
    pub gave: Option<BTreeMap<String, Total>>,
    /// The exact totals of each trait named, or of the "overflow": a table of items or fluids, or an amount of energy.
    #[serde(default)]
    pub contents: BTreeMap<String, Contents>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Idle,
    Working,
    Waiting,
    Suspended,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["idle", "working", "waiting", "suspended"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WaitingFor {
    Condition,
    Fuel,
    Input,
    Output,
}

impl WaitingFor {
    pub fn name(self) -> &'static str {
        ["condition", "fuel", "input", "output"][self as usize]
    }
}

pub type Total = Int<0, { i64::MAX }>;

#[derive(Clone, Debug)]
pub enum Contents {
    Energy(Total),
    Totals(BTreeMap<String, Total>),
}

impl Serialize for Contents {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Energy(energy) => energy.serialize(serializer),
            Self::Totals(totals) => totals.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Contents {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> de::Visitor<'de> for Either {
            type Value = Contents;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an amount of energy or a table of amounts")
            }

            fn visit_i64<E: de::Error>(self, energy: i64) -> Result<Contents, E> {
                Total::deserialize(energy.into_deserializer()).map(Contents::Energy)
            }

            fn visit_u64<E: de::Error>(self, energy: u64) -> Result<Contents, E> {
                Total::deserialize(energy.into_deserializer()).map(Contents::Energy)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Contents, A::Error> {
                BTreeMap::deserialize(MapAccessDeserializer::new(table)).map(Contents::Totals)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

impl JsonSchema for Contents {
    fn schema_name() -> Cow<'static, str> {
        "Contents".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let total = json_schema!({ "type": "integer", "minimum": 0 });
        json_schema!({ "type": ["integer", "object"], "minimum": 0, "additionalProperties": total })
    }
}
