//! TOML files that are one value: a manifest, a test or a language.

use packwright_base::Code;
use packwright_format as format;
use serde::{
    Deserialize,
    de::{DeserializeOwned, IntoDeserializer},
};
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::{Parsed, recover, schema::Schema};
use crate::fault::{Fault, Spot};

pub(super) trait Document: DeserializeOwned {
    fn schema() -> &'static Schema;
}

macro_rules! documents {
    ($($type:ty),*) => {$(
        impl Document for $type {
            fn schema() -> &'static Schema {
                static SCHEMA: std::sync::OnceLock<Schema> = std::sync::OnceLock::new();
                SCHEMA.get_or_init(|| Schema::new(format::schema::of::<$type>()))
            }
        }
    )*};
}
documents!(format::Pack, format::Test, format::Language, format::Mod, format::Directives);

impl Parsed {
    /// The file's value. If it has faults, as much of the value as could be pieced together.
    pub(super) fn document<T: Document>(&mut self) -> Option<Box<T>> {
        let text = self.text.clone();
        let Ok(table) = DeTable::parse(&text) else {
            self.faults.extend(recover::blank_faulty_tables(&text).1.into_iter().map(|casualty| casualty.fault));
            return None;
        };
        if let Some(fault) = recover::nesting_fault(table.get_ref()) {
            self.faults.push(fault);
            return None;
        }
        let value = toml::Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        let fault = if T::schema().has_shape_of(value.get_ref()) {
            match Box::<T>::deserialize(value.into_deserializer()) {
                Ok(document) => return Some(document),
                Err(error) => serde_fault(&error),
            }
        } else {
            Fault::new(Code::WrongType, Spot::FILE, "expected a table")
        };
        let written = to_json(&DeValue::Table(DeTable::parse_recoverable(&text).0.into_inner()));
        serde_json::from_value(self.explain(T::schema(), written, &[], fault)).ok()
    }
}

pub(super) fn serde_fault(error: &toml::de::Error) -> Fault {
    let code = if error.message().starts_with("invalid type") { Code::WrongType } else { Code::InvalidValue };
    Fault::new(code, Spot::Span(error.span().unwrap_or_default()), error.message())
}

/// What JSON cannot hold (a date, `nan`, a huge number) becomes null, which no schema of ours accepts.
pub(super) fn to_json(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix()).ok().into(),
        DeValue::Float(number) => number.as_str().parse::<f64>().ok().into(),
        DeValue::Boolean(flag) => (*flag).into(),
        DeValue::Datetime(_) => Value::Null,
        DeValue::Array(list) => list.iter().map(|value| to_json(value.get_ref())).collect(),
        DeValue::Table(table) => {
            table.iter().map(|(key, value)| (key.get_ref().as_ref(), to_json(value.get_ref()))).collect()
        }
    }
}
