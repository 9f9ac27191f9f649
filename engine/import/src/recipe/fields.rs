//! A recipe's file, while it is being read.

use packwright_format::Duration;
use serde::Deserialize;
use serde_json::{Map, Value};

/// Fields are taken out as they are read, so what is left is what the pack will lack.
pub(super) struct Fields(pub Map<String, Value>);

impl Fields {
    /// `path` is keys joined by dots. One that leads through a list gives a list.
    pub(super) fn take(&mut self, path: &str) -> Result<Value, String> {
        take_from(&mut self.0, path).ok_or_else(|| format!("it has no `{path}`"))
    }

    pub(super) fn take_ticks(&mut self, path: &str) -> Result<Option<i64>, String> {
        let Ok(json) = self.take(path) else { return Ok(None) };
        let ticks = whole(&json).and_then(|ticks| Duration::deserialize(Value::from(ticks)).ok());
        ticks
            .map(|ticks| Some(ticks.get()))
            .ok_or_else(|| format!("its `{path}` is {json}, which is no count of ticks"))
    }
}

fn take_from(fields: &mut Map<String, Value>, path: &str) -> Option<Value> {
    if let Some(value) = fields.remove(path) {
        return Some(value).filter(|value| !value.is_null());
    }
    let (key, rest) = path.split_once('.')?;
    let taken = match fields.get_mut(key)? {
        Value::Object(inner) => take_from(inner, rest)?,
        Value::Array(list) => list.iter_mut().filter_map(|inner| take_from(inner.as_object_mut()?, rest)).collect(),
        _ => return None,
    };
    let is_spent = |value: &Value| value.as_object().is_some_and(Map::is_empty);
    if fields[key].as_array().map_or(is_spent(&fields[key]), |list| list.iter().all(is_spent)) {
        fields.remove(key);
    }
    Some(taken)
}

/// Java reads 200.0 as 200.
pub(super) fn whole(json: &Value) -> Option<i64> {
    json.as_i64().or_else(|| json.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64))
}
