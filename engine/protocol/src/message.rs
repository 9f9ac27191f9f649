use glam::{DVec3, IVec2, IVec3};
use packwright_actors::{Offer, Powers, Source, Stance};
use packwright_content::{Digest, Readings, Weather};
use packwright_menus::Click;
use packwright_recipe_book::{Ask, News};
use packwright_world::{Hit, Intent};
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
    /// Counts up from 1. The server hangs up on any other, so nothing can be played to it twice.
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
    /// Takes a slot of the hotbar in hand.
    Select(u8),
    /// Starts breaking a block, or stops.
    Dig(Option<IVec3>),
    /// Finishes breaking a block, if enough moves have been spent on it.
    Break(IVec3),
    /// Places the block that is in hand.
    Place {
        hit: Hit,
        yaw: f32,
    },
    /// Uses a block with what is in hand. If that does nothing, its menu opens.
    Use(IVec3),
    /// Eats or puts on what is in hand.
    Consume,
    /// Drops the stack that is in hand, or one of it.
    Drop {
        whole: bool,
    },
    /// Hits the creature with this number.
    Strike(u64),
    /// Tames or mounts the creature with this number.
    Greet(u64),
    Dismount,
    OpenInventory,
    OpenInformation,
    CloseMenu,
    Click(Click),
    Press(Press),
    /// Uses an ability, or opens an item's storage.
    UseOffer(Offer),
    /// Chooses the wheel's cell of this number.
    Arm(u32),
    /// Lays out the wheel's first page, with the ids of abilities.
    Arrange(Vec<Option<String>>),
    /// In creative mode: takes a full stack of the item of this name.
    Conjure(String),
    /// A line typed after `/`.
    Command(String),
    Book(Ask),
}

impl Action {
    /// Whether another menu, or none, may be open after it.
    pub fn may_change_menu(&self) -> bool {
        matches!(
            self,
            Self::Use(_)
                | Self::UseOffer(Offer::Storage(_))
                | Self::OpenInventory
                | Self::OpenInformation
                | Self::CloseMenu
        )
    }

    /// Whether it may be so costly that a player's later requests wait for the next tick.
    pub fn ends_turn(&self) -> bool {
        matches!(self, Self::Book(Ask::Place(_)) | Self::Command(_) | Self::Press(_) | Self::UseOffer(_))
    }
}

/// A click on an element of the open screen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Press {
    /// Its id.
    pub element: String,
    /// Which of a list's rows it is in.
    pub row: Option<u32>,
    /// What the input that goes with its action holds.
    pub text: String,
    /// Those of the [`MenuState`] that the player saw.
    pub terms: u64,
}

impl From<&str> for Press {
    fn from(element: &str) -> Self {
        Self { element: element.into(), ..Self::default() }
    }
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
    /// The weather and the time of day. A client keeps time by itself in between.
    Sky(Weather, u32),
    /// What has come into sight or changed, and the numbers of what has gone.
    Sightings(Vec<Sighting>, Vec<u64>),
    /// What fills the wheel after its first page.
    Sources(Vec<Source>),
    Message(String),
    /// Why the server is closing the connection.
    Goodbye(String),
    /// For each cell, the numbers that its block's model data takes from its machine. They hold until its column is sent
    /// again, or a generation has another `look_hash`.
    Gauges(Vec<(IVec3, Vec<i64>)>),
    Book(News),
}

impl Message for Update {
    const LIMIT: usize = 16 << 20;
}

/// The truth about a player, after the server has dealt with every request up to `answered`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub answered: u64,
    pub stance: Stance,
    /// The kind of creature that the player rides, and its health.
    pub mount: Option<(String, u32)>,
    /// The cells that changed since the last one, each with the name of its state.
    pub edits: Vec<(IVec3, String)>,
    /// The player's slots, what they wear, and the cursor. None if they are as last sent.
    pub inventory: Option<Vec<NamedStack>>,
    /// None if they are as last sent.
    pub powers: Option<Powers>,
    pub menu: Option<MenuState>,
    /// The status of the machine that the player looks at, and why it is not running.
    pub machine_status: Option<(IVec3, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MenuState {
    pub menu: String,
    pub slots: Vec<NamedStack>,
    /// The recipe to craft where several match.
    pub choice: Option<String>,
    pub readings: Readings,
    /// In a shared menu, the other player's slots.
    pub partner: Vec<NamedStack>,
    /// Stands for all that someone else offers in this menu.
    pub terms: u64,
}

/// Something near the player that is not a block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub number: u64,
    pub feet: DVec3,
    pub yaw: f32,
    pub look: Look<NamedStack>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Look<S> {
    Dropped(S),
    Framed(S),
    Creature { kind: String, health: u32, is_tame: bool },
    Player { name: String, held: S, worn: [S; 4], mount: Option<String> },
}

impl<S> Look<S> {
    pub fn map<T>(self, mut convert: impl FnMut(S) -> T) -> Look<T> {
        match self {
            Self::Dropped(stack) => Look::Dropped(convert(stack)),
            Self::Framed(stack) => Look::Framed(convert(stack)),
            Self::Creature { kind, health, is_tame } => Look::Creature { kind, health, is_tame },
            Self::Player { name, held, worn, mount } => {
                Look::Player { name, held: convert(held), worn: worn.map(convert), mount }
            }
        }
    }
}
