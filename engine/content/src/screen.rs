use serde::{Deserialize, Serialize};

#[derive(Debug)]
pub struct Screen {
    /// As `/PACK/FILE`.
    pub page: String,
    pub bindings: Vec<Binding>,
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
    Running,
    Burning,
    Progress,
    Duration,
    ProgressFraction,
    FuelTime,
    FuelFraction,
    TraitAmount(String),
    TraitFraction(String),
}

impl Reading {
    /// What a machine with these traits offers, by path.
    pub fn all<'a>(traits: impl IntoIterator<Item = &'a str>) -> Vec<(String, Self)> {
        let fixed = [
            ("name", Self::Name),
            ("status", Self::Status),
            ("running", Self::Running),
            ("burning", Self::Burning),
            ("progress", Self::Progress),
            ("duration", Self::Duration),
            ("progress_fraction", Self::ProgressFraction),
            ("fuel_time", Self::FuelTime),
            ("fuel_fraction", Self::FuelFraction),
        ];
        let mut all = Vec::from(fixed.map(|(name, reading)| (format!("machine.{name}"), reading)));
        for name in traits {
            all.push((format!("machine.traits.{name}.amount"), Self::TraitAmount(name.into())));
            all.push((format!("machine.traits.{name}.fraction"), Self::TraitFraction(name.into())));
        }
        all
    }

    /// Whether its type suits `target`: anything is text, a number is a property, and a boolean is a class.
    pub fn suits(&self, target: &Target) -> bool {
        match (target, self) {
            (Target::Text, _) => true,
            (_, Self::Name | Self::Status) => false,
            (Target::Class(_), reading) => matches!(reading, Self::Running | Self::Burning),
            (Target::Property(_), reading) => !matches!(reading, Self::Running | Self::Burning),
        }
    }
}

/// What a [`Reading`] gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Text(String),
    Number(f64),
    Flag(bool),
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
        }
    }
}
