//! What crosses between the engine and a mod, native or wasm, as postcard bytes.

use std::cell::Cell;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::*;

/// Of the encoding below. A module exports it as `packwright_abi`.
pub const VERSION: u32 = 1;
/// Of a [`Value`].
pub const DEPTH: usize = 32;
pub const REPLY_BYTES: usize = 256 << 10;
pub const REQUEST_BYTES: usize = 16 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Comes first, with the definitions of the mod's kinds. It is answered with its registrations.
    Start(Vec<Definition>),
    Call {
        key: String,
        event: Event,
        machine: Box<Machine>,
        world: Value,
    },
    ModelData {
        key: String,
        subject: Subject,
    },
    ModifyBakingResult {
        key: String,
        models: Vec<Model>,
    },
    ScreenValue {
        key: String,
        player: String,
        machine: Box<Machine>,
        world: Value,
    },
    ScreenAction {
        key: String,
        press: Press,
        machine: Box<Machine>,
        world: Value,
    },
    RecipeBookEvent {
        key: String,
        event: BookEvent,
        player: PlayerBooks,
    },
    RecipeDisplays {
        key: String,
        recipes: Vec<ListedRecipe>,
    },
    Accepts {
        key: String,
        test: Value,
        candidate: Candidate,
    },
    VehicleHealthLayout {
        key: String,
        sizing: VehicleSizing,
    },
    HudLayer {
        key: String,
        view: LayerView,
    },
    HudElement {
        key: String,
        frame: HudFrame,
    },
    /// It is answered with a `ScreenValue`.
    HudValue {
        key: String,
        frame: HudFrame,
    },
    WheelSource {
        key: String,
        player: crate::Wielder,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Registered(Vec<Registration>),
    Answer(Answer),
    /// The mod broke a rule, in these words.
    Refused(String),
    ModelData(Vec<(String, Value)>),
    ModelEdits(Vec<ModelEdit>),
    ScreenValue(Value),
    BookSettings(Vec<(Book, BookSettings)>),
    RecipeDisplays(Vec<DisplayEntry>),
    Accepts(bool),
    Hearts(Option<f64>),
    HudLayer(LayerAnswer),
    HudBlocks(Vec<HudBlock>),
    Abilities(Vec<String>),
}

thread_local!(static REFUSAL: Cell<Option<String>> = const { Cell::new(None) });

/// Postcard drops the text of a type's own error, so it is kept here for the moment.
pub(crate) fn note_refusal(text: String) -> String {
    REFUSAL.set(Some(text.clone()));
    text
}

fn explain(error: postcard::Error) -> String {
    REFUSAL.take().unwrap_or_else(|| format!("it is malformed: {error}"))
}

pub fn check_size(size: usize, limit: usize) -> Result<(), String> {
    if size > limit { Err(format!("it is {size} bytes, and the limit is {limit}")) } else { Ok(()) }
}

pub fn encode<T: Serialize>(message: &T, limit: usize) -> Result<Vec<u8>, String> {
    let bytes = postcard::to_stdvec(message).map_err(explain)?;
    check_size(bytes.len(), limit).map(|()| bytes)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8], limit: usize) -> Result<T, String> {
    check_size(bytes.len(), limit)?;
    match postcard::take_from_bytes(bytes).map_err(explain)? {
        (message, []) => Ok(message),
        (_, rest) => Err(format!("it is malformed: {} bytes follow its end", rest.len())),
    }
}
