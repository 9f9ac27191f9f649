use serde::{Deserialize, Serialize};

use crate::Deed;

#[derive(Clone, Debug)]
pub struct Screen {
    /// As `/PACK/FILE`.
    pub page: String,
    pub bindings: Vec<Binding>,
    /// By element id.
    pub actions: Vec<(String, ScreenAction)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScreenAction {
    Do(Deed),
    /// Changes the value of this name.
    Set(String, Adjustment),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    To(i64),
    Add(i64),
    Toggle,
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub element: String,
    pub target: Target,
    /// The reading as the author wrote it, which is also its name on the wire.
    pub path: String,
    pub reading: Reading,
}

/// The part of an element that a value sets.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Text,
    Property(String),
    Class(String),
}

/// A value that the server sends to a menu's viewers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    Name,
    Status,
    Why,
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
    Trait(String, TraitReading),
    /// One of the machine's values as a number, as text, and as whether it is other than 0.
    Value(String),
    ValueText(String),
    ValueIsOn(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraitReading {
    Amount,
    Fraction,
    Text,
    Color,
}

impl Reading {
    /// What a machine with these traits and values offers, by path.
    pub fn all<'a>(
        traits: impl IntoIterator<Item = &'a str>,
        values: impl IntoIterator<Item = &'a str>,
    ) -> Vec<(String, Self)> {
        let fixed = [
            ("name", Self::Name),
            ("status", Self::Status),
            ("why", Self::Why),
            ("running", Self::Running),
            ("burning", Self::Burning),
            ("suspended", Self::Suspended),
            ("formed", Self::Formed),
            ("progress", Self::Progress),
            ("duration", Self::Duration),
            ("progress_fraction", Self::ProgressFraction),
            ("fuel_time", Self::FuelTime),
            ("fuel_fraction", Self::FuelFraction),
            ("running_time", Self::RunningTime),
        ];
        let mut all = Vec::from(fixed.map(|(name, reading)| (format!("machine.{name}"), reading)));
        use TraitReading::*;
        for name in traits {
            let parts = [("amount", Amount), ("fraction", Fraction), ("text", Text), ("color", Color)];
            all.extend(
                parts.map(|(key, part)| (format!("machine.traits.{name}.{key}"), Self::Trait(name.into(), part))),
            );
        }
        for name in values {
            let parts = [("number", Self::Value as fn(_) -> _), ("text", Self::ValueText), ("on", Self::ValueIsOn)];
            all.extend(parts.map(|(key, part)| (format!("machine.values.{name}.{key}"), part(name.into()))));
        }
        all
    }

    /// Whether its type suits `target`: anything is text, a number or a colour is a property, and a boolean is a class.
    pub fn suits(&self, target: &Target) -> bool {
        let is_text = matches!(
            self,
            Self::Name | Self::Status | Self::Why | Self::ValueText(_) | Self::Trait(_, TraitReading::Text)
        );
        let is_flag =
            matches!(self, Self::Running | Self::Burning | Self::Suspended | Self::Formed | Self::ValueIsOn(_));
        match target {
            Target::Text => true,
            Target::Class(_) => is_flag,
            Target::Property(_) => !is_text && !is_flag,
        }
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
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Color([red, green, blue]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}
