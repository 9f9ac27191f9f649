use packwright_mod_api::ValueKind;

use crate::{Anchor, Id, ReserveId, Screen};

/// The id of the part of an element's page that is placed.
pub const HUD_PAGE_ROOT: &str = "hud_element";

#[derive(Debug)]
pub struct HudElement {
    /// Before translation.
    pub title: String,
    pub anchor: Anchor,
    pub offset: [i32; 2],
    pub width: i32,
    pub is_movable: bool,
    /// It shows nothing while that value equals that flag.
    pub hidden: Option<(HudValue, bool)>,
    pub look: HudLook,
}

#[derive(Debug)]
pub enum HudLook {
    Blocks(Vec<HudBlock>),
    /// Each binding reads a [`Reading::Hud`](crate::Reading::Hud).
    Page(Screen),
    /// The mod that registered the element's id gives the blocks.
    OfMod,
}

#[derive(Debug)]
pub struct HudBlock {
    pub shape: HudShape,
    /// Before translation, with `{PATH}` where each of the `values` goes.
    pub label: String,
    pub values: Vec<(String, HudValue)>,
    pub color: Option<[u8; 3]>,
}

#[derive(Debug)]
pub enum HudShape {
    Label,
    Bar(HudValue),
    Item(HudValue),
    /// Each with its height.
    Fill(u8),
    Spacer(u8),
}

/// What a client knows, or can ask a mod, on any frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HudValue {
    Health(Measure),
    Food(Measure),
    Air(Measure),
    /// Along x, y or z.
    Coordinate(usize),
    Facing,
    Held,
    Time,
    Vehicle(Fact),
    Target(Fact),
    Reserve(ReserveId, Measure),
    Mod(Id, ValueKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Amount,
    Max,
    Fraction,
}

impl Measure {
    pub fn of(self, amount: f64, max: f64) -> f64 {
        match self {
            Self::Amount => amount,
            Self::Max => max,
            Self::Fraction if max > 0.0 => (amount / max).clamp(0.0, 1.0),
            Self::Fraction => 0.0,
        }
    }
}

/// Of a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Present,
    Name,
    Health(Measure),
}

impl HudValue {
    /// What the engine offers, by path.
    pub fn all() -> Vec<(String, Self)> {
        let plain = [
            ("player.x", Self::Coordinate(0)),
            ("player.y", Self::Coordinate(1)),
            ("player.z", Self::Coordinate(2)),
            ("player.facing", Self::Facing),
            ("player.held", Self::Held),
            ("world.time", Self::Time),
            ("vehicle.present", Self::Vehicle(Fact::Present)),
            ("vehicle.name", Self::Vehicle(Fact::Name)),
            ("target.present", Self::Target(Fact::Present)),
            ("target.name", Self::Target(Fact::Name)),
        ];
        let measured = [
            ("player.health", Self::Health as fn(_) -> _),
            ("player.food", Self::Food),
            ("player.air", Self::Air),
            ("vehicle.health", |it| Self::Vehicle(Fact::Health(it))),
            ("target.health", |it| Self::Target(Fact::Health(it))),
        ];
        let measures = [("", Measure::Amount), ("_max", Measure::Max), ("_fraction", Measure::Fraction)];
        let measured =
            measured.map(|(path, value)| measures.map(|(ending, it)| (format!("{path}{ending}"), value(it))));
        plain.map(|(path, value)| (path.to_owned(), value)).into_iter().chain(measured.into_iter().flatten()).collect()
    }

    pub fn kind(&self) -> ValueKind {
        match self {
            Self::Facing | Self::Time | Self::Vehicle(Fact::Name) | Self::Target(Fact::Name) => ValueKind::Text,
            Self::Vehicle(Fact::Present) | Self::Target(Fact::Present) => ValueKind::Boolean,
            Self::Held => ValueKind::Item,
            Self::Mod(_, kind) => *kind,
            _ => ValueKind::Number,
        }
    }
}
