use std::{cell::Cell, collections::BTreeMap};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::wire::DEPTH;

/// Free-form data: a mod's state, a definition of one of its kinds, or a condition's `data`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Value {
    #[default]
    Nothing,
    Bool(bool),
    Int(i64),
    /// Finite.
    Float(f64),
    Text(String),
    List(Vec<Value>),
    Table(BTreeMap<String, Value>),
}

impl Value {
    pub fn int(&self) -> Option<i64> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Float(number) = self { Some(*number) } else { self.int().map(|number| number as f64) }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// A key that is not there gives [`Value::Nothing`].
impl std::ops::Index<&str> for Value {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        const NOTHING: &Value = &Value::Nothing;
        if let Self::Table(table) = self { table.get(key).unwrap_or(NOTHING) } else { NOTHING }
    }
}

macro_rules! conversions {
    ($($variant:ident($type:ty))*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions!(Bool(bool) Int(i64) Float(f64) Text(&str) Text(String) List(Vec<Value>) Table(BTreeMap<String, Value>));

/// The codec has no limit on depth, so each type that nests goes through this.
pub(crate) fn one_level_down<T, E>(refuse: impl Fn(String) -> E, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    thread_local!(static LEVEL: Cell<usize> = const { Cell::new(0) });
    if LEVEL.get() >= DEPTH {
        return Err(refuse(crate::wire::note_refusal(format!("a value is nested more than {DEPTH} deep"))));
    }
    LEVEL.set(LEVEL.get() + 1);
    let result = work();
    LEVEL.set(LEVEL.get() - 1);
    result
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        one_level_down(ser::Error::custom, || Self::serialize(self, serializer))
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match one_level_down(de::Error::custom, || Self::deserialize(deserializer))? {
            Self::Float(number) if !number.is_finite() => {
                Err(de::Error::custom(crate::wire::note_refusal(format!("a value is {number}"))))
            }
            value => Ok(value),
        }
    }
}
