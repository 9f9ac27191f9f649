//! What is known of a block or an item when it is drawn. Data is a list of numbers, one to a slot.

use std::ops::{Range, RangeInclusive};

use glam::IVec3;

use crate::{BlockId, DataType, FluidId, Id, Status};

#[derive(Debug)]
pub struct ModelData {
    pub id: Id,
    /// In order of name. Their slots lie end to end.
    pub properties: Vec<DataProperty>,
}

#[derive(Debug)]
pub struct DataProperty {
    pub name: String,
    pub kind: DataType,
    /// Only a list has more than one.
    pub slots: Range<usize>,
    /// Of each slot. A bool is 0 or 1, and an enum a place in `names`.
    pub bounds: RangeInclusive<i64>,
    pub names: Vec<String>,
    pub default: i64,
    pub source: Option<DataSource>,
}

#[derive(Debug)]
pub enum DataSource {
    Machine(Gauge),
    /// Whether one of these blocks, which are sorted, is at this offset. None is the block itself.
    Neighbour(IVec3, Option<Vec<BlockId>>),
    Component(String),
}

/// What a server reads off a machine for its clients to draw.
#[derive(Debug)]
pub enum Gauge {
    Status(Vec<Status>),
    Formed(bool),
    Fill(String, Option<FluidId>),
    Value(String),
}

impl ModelData {
    pub const MAX_PROPERTIES: usize = 64;
    /// Of one evaluation, both as a mod encodes it and as numbers.
    pub const MAX_BYTES: usize = 16 << 10;

    pub fn slot_count(&self) -> usize {
        self.properties.last().map_or(0, |last| last.slots.end)
    }

    pub fn defaults(&self) -> impl Iterator<Item = i64> {
        self.properties.iter().flat_map(|it| it.slots.clone().map(|_| it.default))
    }

    pub fn find(&self, name: &str) -> Option<&DataProperty> {
        self.properties.iter().find(|it| it.name == name)
    }

    /// The properties that come from a machine, in the order that a server sends them.
    pub fn gauges(&self) -> impl Iterator<Item = (&DataProperty, &Gauge)> {
        self.properties.iter().filter_map(|property| match &property.source {
            Some(DataSource::Machine(gauge)) => Some((property, gauge)),
            _ => None,
        })
    }
}

impl DataProperty {
    /// The number that `text` stands for, if the property can have it.
    pub fn parse(&self, text: &str) -> Option<i64> {
        let number = match self.kind {
            DataType::Bool => text.parse::<bool>().ok()?.into(),
            DataType::Enum => self.names.iter().position(|name| name == text)? as i64,
            DataType::Int | DataType::List => text.parse().ok()?,
        };
        self.bounds.contains(&number).then_some(number)
    }

    pub fn clamp(&self, number: i64) -> i64 {
        number.clamp(*self.bounds.start(), *self.bounds.end())
    }

    /// What it can be, in words that follow "expected".
    pub fn expected(&self) -> String {
        match self.kind {
            DataType::Bool => "true or false".into(),
            DataType::Enum => format!("one of: {}", self.names.join(", ")),
            DataType::Int | DataType::List => {
                format!("a whole number from {} to {}", self.bounds.start(), self.bounds.end())
            }
        }
    }
}
