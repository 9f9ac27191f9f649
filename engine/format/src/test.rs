mod player;

use std::{borrow::Cow, collections::BTreeMap, fmt};

pub use player::*;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, IntoDeserializer, value::MapAccessDeserializer},
};

use crate::{Amount, Coordinate, Duration, Int, OneOrMore, PropertyValue, Side, Ticks, Weather};

/// A file under a pack's `tests/`: machines and players in an empty world, what is done, and what must follow.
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
    /// Who is in it.
    #[serde(default)]
    pub player: Vec<Player>,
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
    /// A block, with its machine if it has one. "air" only gives a cell a name.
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

/// One verb: for the whole world, done `on` something placed, or done `by` a player.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Act {
    /// When it is first done.
    pub tick: Ticks,
    /// Repeats it this many ticks apart.
    pub every: Option<Duration>,
    /// The name of what it is done to.
    pub on: Option<String>,
    /// The name of the player who does it.
    pub by: Option<String>,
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
    /// Clicks on it as a player would: `{}` with an empty hand, or `{ item = "knife" }`. A player writes `{}`, and
    /// uses what they hold.
    #[serde(rename = "use")]
    pub use_with: Option<Held>,
    /// `true` breaks it. A player digs for as long as that takes.
    #[serde(rename = "break")]
    pub demolish: Option<bool>,
    /// `true` places it again, after it was broken. A player places the block that they hold in its cell.
    pub place: Option<bool>,
    /// `true` opens the menu of what it is `on`, or else the player's inventory.
    pub open: Option<bool>,
    /// `true` closes the player's menu.
    pub close: Option<bool>,
    /// Clicks on a slot of the player's menu.
    pub click: Option<SlotClick>,
    /// Drags the cursor's stack over slots of the player's menu.
    pub spread: Option<Spread>,
    /// Clicks on an element of the player's screen: an id, or with a number a slot or a row's element, as `input[0]`.
    /// Keys to hold go before it: "Shift+input[0]".
    pub press: Option<String>,
    /// The same, with the right button.
    pub right_press: Option<String>,
    /// Moves the pointer onto an element.
    pub hover: Option<String>,
    /// Types in an input.
    #[serde(rename = "type")]
    pub typing: Option<Typing>,
    /// Presses a key, by its default place: "E", "Tab", "Escape", "Shift+Tab".
    pub key: Option<String>,
    /// Presses a key and keeps it down, until `key_up`.
    pub key_down: Option<String>,
    /// Lets go of a key.
    pub key_up: Option<String>,
    /// Turns the mouse's wheel over an element.
    pub scroll: Option<Scrolling>,
    /// Takes this slot of the hotbar in hand.
    pub select: Option<HotbarSlot>,
    /// `true` eats or puts on what is in hand.
    pub eat: Option<bool>,
    /// Drops "one" or "all" of what is in hand.
    pub drop: Option<Portion>,
    /// Runs a command, written without its `/`.
    pub command: Option<String>,
    /// `true` has the player leave at the end of the tick.
    pub leave: Option<bool>,
    /// `true` has a player who left join again.
    pub rejoin: Option<bool>,
    /// Loads the packs again and swaps them in: `{}` as they are, or with a change.
    pub reload: Option<Reload>,
    /// `true` saves the world, and goes on in a new server that has loaded it.
    pub save_and_load: Option<bool>,
}

/// How the packs differ from their files, until the next reload.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reload {
    /// The ids of packs to leave out, along with those that need them.
    #[serde(default)]
    pub without: Vec<String>,
    /// The text of one more content file for the test's own pack, such as a few patches.
    pub content: Option<String>,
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

/// What must be true of something placed, of a player or of the world. Only the keys given are checked.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Expect {
    /// The tick after which to look.
    pub tick: Ticks,
    /// The name of what or whom to look at. Only `ground` takes none.
    pub on: Option<String>,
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
    pub gave: Option<Totals>,
    /// The exact totals of each trait named, or of the "overflow": a table of items or fluids, or an amount of energy.
    /// Of a player, those of "player_inventory", "worn" and the containers of their menu.
    #[serde(default)]
    pub contents: BTreeMap<String, Contents>,
    /// The block that is now in its cell, or "air".
    pub block: Option<String>,
    /// Some of that block's properties.
    #[serde(default)]
    pub state: BTreeMap<String, PropertyValue>,
    /// What the frame in its cell shows: `{ apple = 1 }`, or `{}`.
    pub framed: Option<Totals>,
    /// The menu that the player has open, or "none".
    pub menu: Option<String>,
    /// What the player sees in single slots, by container and number: `{ grid.0 = { planks = 1 } }`.
    #[serde(default)]
    pub slots: BTreeMap<String, BTreeMap<String, Totals>>,
    /// What is on the player's cursor: `{ planks = 4 }`, or `{}`.
    pub cursor: Option<Totals>,
    /// How much durability the item in the player's hand has lost.
    pub wear: Option<Ticks>,
    /// The player's health.
    pub health: Option<Int<0, 20>>,
    /// The player's food.
    pub food: Option<Int<0, 20>>,
    /// How much the player has of these resources.
    #[serde(default)]
    pub resources: BTreeMap<String, Int<0, 1_000_000_000>>,
    /// Text that must be part of a message that the player got in this tick.
    pub told: Option<String>,
    /// The screen that the player sees in front, such as "packwright:picker", or "none".
    pub screen: Option<String>,
    /// The exact text that the player sees in elements and inputs, by id.
    #[serde(default)]
    pub text: BTreeMap<String, String>,
    /// Whether elements are displayed, by id.
    #[serde(default)]
    pub shown: BTreeMap<String, bool>,
    /// Whether elements are disabled, by id.
    #[serde(default)]
    pub disabled: BTreeMap<String, bool>,
    /// The stacks that are drawn in elements, by id: `{ "row[0]" = { planks = 4 } }`.
    #[serde(default)]
    pub drawn: BTreeMap<String, Totals>,
    /// Text that must be part of the tooltip.
    pub tooltip: Option<String>,
    /// The id of the element that has the keyboard, or "none".
    pub focus: Option<String>,
    /// The exact totals of the items that lie anywhere in the world.
    pub ground: Option<Totals>,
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
pub type Totals = BTreeMap<String, Total>;

#[derive(Clone, Debug)]
pub enum Contents {
    Energy(Total),
    Totals(Totals),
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
