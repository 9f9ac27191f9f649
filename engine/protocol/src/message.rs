use glam::{IVec2, IVec3};
use packwright_content::{Digest, Value};
use packwright_menus::{Gesture, SlotRef};
use packwright_world::{Body, Hit, Intent};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{NamedSection, NamedStack};

/// Ticks in a second.
pub const TICK_RATE: u32 = 20;

pub trait Message: Serialize + DeserializeOwned {
    /// The most bytes that one may take.
    const LIMIT: usize;
}

/// What a client asks for. It shows the result at once, and corrects itself when the server answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// Counts up from 1.
    pub number: u64,
    pub action: Action,
}

impl Message for Request {
    const LIMIT: usize = 4096;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// How many columns around the player to send.
    SetViewDistance(u8),
    /// The code of the language to name things in, such as `de_de`.
    SetLanguage(String),
    /// One tick of movement.
    Move(Intent),
    Break(IVec3),
    /// Places the block in a slot of the hotbar.
    Place {
        hit: Hit,
        yaw: f32,
        slot: u8,
    },
    /// Uses a block, with what is in a slot of the hotbar. If that does nothing, its menu opens.
    Use {
        cell: IVec3,
        slot: u8,
    },
    /// Clicks the element with this id on the open screen.
    Press(String),
    CloseMenu,
    Click {
        slot: SlotRef,
        gesture: Gesture,
    },
    /// A line typed after `/`.
    Command(String),
}

/// What a server tells a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Update {
    /// The content that all later updates are about. It comes first, and again after each reload.
    Generation(Digest),
    /// Why the last edit to the packs did not load. Empty once one has.
    ReloadErrors(Vec<String>),
    /// Its sections from the bottom up.
    Column(IVec2, Vec<NamedSection>),
    ForgetColumn(IVec2),
    /// It ends each tick in which any of it changed.
    State(Box<State>),
    Message(String),
    /// Why the server is closing the connection.
    Goodbye(String),
}

impl Message for Update {
    const LIMIT: usize = 16 << 20;
}

/// The truth about a player, after the server has dealt with every request up to `answered`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub answered: u64,
    pub body: Body,
    /// The cells that changed since the last one, each with the name of its state.
    pub edits: Vec<(IVec3, String)>,
    /// The player's slots, then the cursor. None if they are as last sent.
    pub inventory: Option<Vec<NamedStack>>,
    pub menu: Option<MenuState>,
    /// The status of the machine that the player looks at, and why it is not running.
    pub machine_status: Option<(IVec3, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MenuState {
    pub menu: String,
    pub slots: Vec<NamedStack>,
    /// By the path that the screen binds.
    pub values: Vec<(String, Value)>,
}
