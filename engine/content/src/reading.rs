//! The values that a server sends to a menu's viewers.

use std::collections::BTreeMap;

pub use packwright_mod_api::ValueKind;
use serde::{Deserialize, Serialize};

use crate::Id;

/// A longer list is cut short.
pub const MOST_ROWS: usize = 256;
/// The path of [`ListReading::Choices`].
pub const MACHINE_CHOICES: &str = "machine.choices";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    Name,
    Status,
    Why,
    /// What is in its way, with no recipe named.
    Needs,
    /// Whether a start would begin a run.
    Ready,
    /// Whether it is locked to one of its [choices](ListReading::Choices).
    HasChosen,
    Running,
    Burning,
    Suspended,
    Formed,
    Progress,
    Duration,
    ProgressFraction,
    FuelTime,
    FuelFraction,
    RunningTime,
    /// The first item that the run under way gives.
    Product,
    Trait(String, TraitReading),
    /// One of the machine's values as a number, as text, and as whether it is other than 0.
    Value(String),
    ValueText(String),
    ValueIsOn(String),
    /// The ends of the range that the recipe that it is locked to asks of a value.
    LeastWanted(String),
    MostWanted(String),
    /// Whether the conditions with this label hold.
    Condition(String),
    PlayerName,
    PlayerHealth,
    PlayerFood,
    /// The name of the item whose storage is open.
    PlayerStorage,
    Deal(crate::DealReading),
    Mod(Id, ValueKind),
    List(ListReading),
    /// Only in the page of a HUD element. The client works it out.
    Hud(crate::HudValue),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraitReading {
    Amount,
    Fraction,
    Text,
    Color,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListReading {
    /// The lines of [`Reading::Why`].
    Reasons,
    /// What the run under way gives.
    Products,
    /// The recipes whose inputs it holds.
    Choices,
    /// The totals in the trait of this name.
    Stacks(String),
    /// The player's resources, with what the open menu's result would take of each.
    Reserves,
    /// What the player has learned.
    Abilities,
    /// The coins that those in the container of this name could be changed for.
    Change(String),
    Mod(Id, Vec<(String, ValueKind)>),
}

impl ListReading {
    pub fn fields(&self) -> Vec<(&str, ValueKind)> {
        use ValueKind::*;
        match self {
            Self::Reasons => vec![("text", Text)],
            Self::Products | Self::Stacks(_) => {
                vec![("item", Item), ("name", Text), ("amount", Number), ("text", Text)]
            }
            Self::Choices => [Self::Products.fields(), vec![("chosen", Boolean)]].concat(),
            Self::Reserves => {
                let own = [("name", Text), ("amount", Number), ("max", Number), ("fraction", Number), ("text", Text)];
                let more = [
                    ("color", Color),
                    ("regeneration", Text),
                    ("cost", Number),
                    ("is_needed", Boolean),
                    ("is_lacking", Boolean),
                ];
                [own, more].concat()
            }
            Self::Abilities => vec![("item", Item), ("name", Text), ("description", Text), ("terms", Text)],
            Self::Change(_) => {
                vec![("item", Item), ("name", Text), ("amount", Number), ("worth", Number), ("any", Boolean)]
            }
            Self::Mod(_, fields) => fields.iter().map(|(name, kind)| (&**name, *kind)).collect(),
        }
    }
}

impl Reading {
    /// What the engine offers, by path, for a machine with these traits, values and labels of conditions.
    pub fn all(traits: &[&str], values: &[&str], labels: &[&str]) -> Vec<(String, Self)> {
        let fixed = [
            ("machine.name", Self::Name),
            ("machine.status", Self::Status),
            ("machine.why", Self::Why),
            ("machine.needs", Self::Needs),
            ("machine.ready", Self::Ready),
            ("machine.has_chosen", Self::HasChosen),
            (MACHINE_CHOICES, Self::List(ListReading::Choices)),
            ("machine.running", Self::Running),
            ("machine.burning", Self::Burning),
            ("machine.suspended", Self::Suspended),
            ("machine.formed", Self::Formed),
            ("machine.progress", Self::Progress),
            ("machine.duration", Self::Duration),
            ("machine.progress_fraction", Self::ProgressFraction),
            ("machine.fuel_time", Self::FuelTime),
            ("machine.fuel_fraction", Self::FuelFraction),
            ("machine.running_time", Self::RunningTime),
            ("machine.product", Self::Product),
            ("machine.products", Self::List(ListReading::Products)),
            ("machine.reasons", Self::List(ListReading::Reasons)),
            ("player.name", Self::PlayerName),
            ("player.health", Self::PlayerHealth),
            ("player.food", Self::PlayerFood),
            ("player.storage", Self::PlayerStorage),
            ("player.resources", Self::List(ListReading::Reserves)),
            ("player.abilities", Self::List(ListReading::Abilities)),
        ];
        let mut all = Vec::from(fixed.map(|(path, reading)| (path.to_owned(), reading)));
        use TraitReading::*;
        for &name in traits {
            let parts = [("amount", Amount), ("fraction", Fraction), ("text", Text), ("color", Color)];
            let parts = parts.map(|(key, part)| (key, Self::Trait(name.into(), part))).into_iter();
            let parts = parts.chain([("stacks", Self::List(ListReading::Stacks(name.into())))]);
            all.extend(parts.map(|(key, reading)| (format!("machine.traits.{name}.{key}"), reading)));
        }
        for &name in values {
            let parts = [("number", Self::Value as fn(_) -> _), ("text", Self::ValueText), ("on", Self::ValueIsOn)];
            let parts = parts.into_iter().chain([("least", Self::LeastWanted as _), ("most", Self::MostWanted as _)]);
            all.extend(parts.map(|(key, part)| (format!("machine.values.{name}.{key}"), part(name.into()))));
        }
        all.extend(labels.iter().map(|&label| (format!("machine.conditions.{label}"), Self::Condition(label.into()))));
        all
    }

    /// None for a list.
    pub fn kind(&self) -> Option<ValueKind> {
        use Reading::*;
        Some(match self {
            Name | Status | Why | PlayerName | PlayerStorage | ValueText(_) | Trait(_, TraitReading::Text) => {
                ValueKind::Text
            }
            Running | Burning | Suspended | Formed | ValueIsOn(_) | Condition(_) => ValueKind::Boolean,
            Progress | Duration | ProgressFraction | FuelTime | FuelFraction | RunningTime => ValueKind::Number,
            Value(_) | PlayerHealth | PlayerFood => ValueKind::Number,
            Trait(_, TraitReading::Amount | TraitReading::Fraction) => ValueKind::Number,
            Needs => ValueKind::Text,
            Ready | HasChosen => ValueKind::Boolean,
            LeastWanted(_) | MostWanted(_) => ValueKind::Number,
            Trait(_, TraitReading::Color) => ValueKind::Color,
            Product => ValueKind::Item,
            Deal(reading) => reading.kind(),
            Mod(_, kind) => *kind,
            Hud(value) => value.kind(),
            List(_) => return None,
        })
    }

    pub fn is_of_player(&self) -> bool {
        matches!(self, Self::PlayerName | Self::PlayerHealth | Self::PlayerFood | Self::PlayerStorage)
            || matches!(self, Self::List(ListReading::Reserves | ListReading::Abilities))
    }
}

/// What a [`Reading`] gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Text(String),
    Number(f64),
    Flag(bool),
    /// sRGB.
    Color([u8; 3]),
    /// A resource's name, and an amount that is 0 for nothing.
    Item(String, u64),
}

impl Value {
    pub const NO_ITEM: Self = Self::Item(String::new(), 0);
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Text(text) | Self::Item(text, _) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Color([red, green, blue]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}

/// By field.
pub type Row = BTreeMap<String, Value>;

/// All that a screen shows, by path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Readings {
    pub values: BTreeMap<String, Value>,
    pub lists: BTreeMap<String, Vec<Row>>,
}
