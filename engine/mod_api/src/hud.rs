//! What a mod is shown, and what it answers, when a client draws the HUD. Servers never ask.
//!
//! Lengths are GUI pixels, health is in points of which two make a heart, and colours are `0xRRGGBB`.

use serde::{Deserialize, Serialize};

/// The frame that is about to be drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HudFrame {
    /// Of the window.
    pub size: [i32; 2],
    /// Where the player's feet are.
    pub cell: [i32; 3],
    /// Each from 0 to 20.
    pub health: u32,
    pub food: u32,
    pub air: u32,
    /// What the player rides.
    pub vehicle: Option<Being>,
    /// The creature under the crosshair.
    pub target: Option<Being>,
    /// The vehicle's, as `vehicle_health_layout` left them.
    pub hearts: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Being {
    /// The full id of its `[creature.NAME]`.
    pub kind: String,
    pub health: f64,
    pub max_health: f64,
}

/// Asks how many hearts should show a vehicle's health.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VehicleSizing {
    pub vehicle: Being,
    /// What it has without mods.
    pub default_hearts: f64,
    /// What it has after the listeners before this one.
    pub hearts: f64,
    /// Of the window.
    pub size: [i32; 2],
}

/// A part of an element. It is as wide as the element, and lies under the block before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HudBlock {
    Spacer {
        height: u8,
    },
    Fill {
        height: u8,
        color: u32,
    },
    Label {
        text: String,
        color: u32,
    },
    /// `fraction` is from 0 to 1.
    Bar {
        fraction: f64,
        text: String,
        color: u32,
    },
    /// `resource` is named as in a [`Stack`](crate::Stack).
    Item {
        resource: String,
        amount: u64,
        text: String,
    },
}

impl HudBlock {
    pub fn height(&self) -> i32 {
        match self {
            Self::Spacer { height } | Self::Fill { height, .. } => (*height).into(),
            Self::Label { .. } | Self::Bar { .. } => 9,
            Self::Item { .. } => 18,
        }
    }
}

/// What a mod's element is called, and where it is until a player moves it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HudElement {
    pub title: String,
    /// Such as `left_top` or `center_bottom`.
    pub anchor: String,
    pub offset: [i16; 2],
    pub width: u16,
}

/// The fixed parts of the HUD, in the order that they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HudLayer {
    Hotbar,
    Health,
    Food,
    Vehicle,
    Air,
}

impl HudLayer {
    pub const ALL: [Self; 5] = [Self::Hotbar, Self::Health, Self::Food, Self::Vehicle, Self::Air];

    /// As a mod's declarations write it.
    pub fn name(self) -> &'static str {
        ["hotbar", "health", "food", "vehicle", "air"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Pre,
    /// It runs even if the layer was cancelled.
    Post,
}

/// A layer that has its place in this frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerView {
    pub frame: HudFrame,
    /// The top left corner and the size of the room that it keeps, whether or not it is drawn.
    pub corner: [i32; 2],
    pub size: [i32; 2],
    /// Whether a Pre hook has cancelled it.
    pub is_cancelled: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LayerAnswer {
    /// Leaves the layer undrawn. Only a Pre hook may.
    pub cancels: bool,
    /// Those of a Pre hook go under the layers, and those of a Post hook over them.
    pub drawings: Vec<Drawing>,
}

/// A block at a place in the window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub corner: [i32; 2],
    pub width: i32,
    pub block: HudBlock,
}
