//! What a mod is written against. The same source links natively into a game, or compiles to a wasm module for a pack.
//!
//! A mod registers what it wants, and is then called with an event and a read-only view. It answers with effects, which
//! the engine checks and applies. It keeps no state of its own: any thread may call any copy of it.
//!
//! ```
//! use packwright_mod_api::{Answer, Event, Hook, Mod, Registrar, View};
//!
//! #[derive(Default)]
//! struct Thrift;
//!
//! impl Mod for Thrift {
//!     fn register(&self, registrar: &Registrar) {
//!         let _ = registrar.hook("ash", Hook::FuelBurningFinish, &["core:furnace"]);
//!     }
//!
//!     fn call(&self, _key: &str, _event: Event, _view: &View<'_>) -> Answer {
//!         Answer::yes().insert("output", "core:charcoal", 1)
//!     }
//! }
//!
//! packwright_mod_api::export!(Thrift);
//! ```

#[doc(hidden)]
pub mod abi;
mod answer;
mod books;
mod displays;
mod event;
mod guest;
mod hud;
mod models;
mod registrar;
mod screens;
#[cfg(not(target_arch = "wasm32"))]
pub mod sources;
mod value;
mod view;
mod wheel;
pub mod wire;

pub use answer::{Answer, Effect};
pub use books::{Book, BookEvent, BookKey, BookSettings, BuiltInBook, PlayerBooks, Realm};
pub use displays::{Candidate, Cell, Display, DisplayEntry, DisplayLayout, ListedRecipe, Placement, SlotDisplay};
pub use event::{Entry, Event, Hook, List, Recipe, Status, WaitingFor};
pub use guest::Guest;
pub use hud::{Being, Drawing, HudBlock, HudElement, HudFrame, HudLayer, LayerAnswer, LayerView, Phase, VehicleSizing};
pub use models::{Change, Model, ModelEdit, Piece, Quad, Side, Subject, Thing};
pub use registrar::{CAPABILITIES, Refusal, Registrar, Registration, Role, Waking, check_registrations};
pub use screens::{PickerRow, Press, ValueKind};
pub use value::Value;
pub use view::{Definition, Machine, Stack, Store, View};
pub use wheel::Wielder;

pub trait Mod: Send + Sync + 'static {
    /// It must register the same things every time. Any refusal keeps the whole mod out, even if it is ignored.
    fn register(&self, registrar: &Registrar);

    /// `key` is that of the registration that the event is for.
    fn call(&self, key: &str, event: Event, view: &View<'_>) -> Answer {
        let _ = (key, event, view);
        Answer::yes()
    }

    /// For [`Registrar::screen_value`] and [`Registrar::screen_list`], on each tick that `player` has the screen open.
    fn screen_value(&self, key: &str, player: &str, view: &View<'_>) -> Value {
        let _ = (key, player, view);
        Value::Nothing
    }

    /// For [`Registrar::screen_action`]. It may have the effects that a hook may.
    fn screen_action(&self, key: &str, press: &Press, view: &View<'_>) -> Answer {
        let _ = (key, press, view);
        Answer::yes()
    }

    /// For [`Registrar::vehicle_health_layout`]: the hearts to show, from 0.5 to 512. None leaves them as they are.
    fn vehicle_health_layout(&self, key: &str, sizing: &VehicleSizing) -> Option<f64> {
        let _ = (key, sizing);
        None
    }

    /// For [`Registrar::hud_layer`], on each frame that has that layer.
    fn hud_layer(&self, key: &str, view: &LayerView) -> LayerAnswer {
        let _ = (key, view);
        LayerAnswer::default()
    }

    /// For [`Registrar::hud_element`]: what it shows in this frame, from the top down.
    fn hud_element(&self, key: &str, frame: &HudFrame) -> Vec<HudBlock> {
        let _ = (key, frame);
        Vec::new()
    }

    /// For [`Registrar::hud_value`], on each frame in which an element shows it.
    fn hud_value(&self, key: &str, frame: &HudFrame) -> Value {
        let _ = (key, frame);
        Value::Nothing
    }

    /// For [`Registrar::wheel_source`], twice a second for each player: the ids of the abilities to grant them now.
    fn wheel_source(&self, key: &str, player: &Wielder) -> Vec<String> {
        let _ = (key, player);
        Vec::new()
    }

    /// For [`Registrar::model_data`]: the properties that should differ from the subject's `data`, by name.
    fn model_data(&self, key: &str, subject: &Subject) -> Vec<(String, Value)> {
        let _ = (key, subject);
        Vec::new()
    }

    /// For [`Registrar::modify_baking_result`]. If any edit is not allowed, none is made.
    fn modify_baking_result(&self, key: &str, models: &[Model]) -> Vec<ModelEdit> {
        let _ = (key, models);
        Vec::new()
    }

    /// For [`Registrar::recipe_book_listener`].
    fn recipe_book_event(&self, key: &str, event: BookEvent, player: &mut PlayerBooks) {
        let _ = (key, event, player);
    }

    /// For [`Registrar::recipe_displays`], with some of the recipes at a time. One that gets no entry is not listed.
    fn recipe_displays(&self, key: &str, recipes: &[ListedRecipe]) -> Vec<DisplayEntry> {
        let _ = (key, recipes);
        Vec::new()
    }

    /// Whether a stack may be placed in a [`Cell`] that has this `test`.
    fn accepts(&self, key: &str, test: &Value, candidate: &Candidate) -> bool {
        let _ = (key, test, candidate);
        true
    }
}
