//! The few values on which serde and JSON Schema differ. The loader refuses what either would.

use packwright_base::Code;
use serde_json::Value;
use toml::de::DeValue;

use super::schema::stand_in;
use crate::fault::{Fault, Spot};

/// A parsed value, of TOML or of JSON.
pub(super) trait Shaped: Sized {
    fn members(&self) -> Option<impl Iterator<Item = &Self>>;
    fn entries(&self) -> Option<impl Iterator<Item = (&str, &Self)>>;
    /// Whether it is a string, a boolean or a finite number.
    fn is_plain(&self) -> bool;
}

impl Shaped for DeValue<'_> {
    fn members(&self) -> Option<impl Iterator<Item = &Self>> {
        Some(self.as_array()?.iter().map(|it| it.get_ref()))
    }

    fn entries(&self) -> Option<impl Iterator<Item = (&str, &Self)>> {
        Some(self.as_table()?.iter().map(|(key, it)| (key.get_ref().as_ref(), it.get_ref())))
    }

    fn is_plain(&self) -> bool {
        let is_finite = || self.as_float().is_some_and(|it| it.as_str().parse().is_ok_and(f64::is_finite));
        self.is_str() || self.is_integer() || self.is_bool() || is_finite()
    }
}

impl Shaped for Value {
    fn members(&self) -> Option<impl Iterator<Item = &Self>> {
        Some(self.as_array()?.iter())
    }

    fn entries(&self) -> Option<impl Iterator<Item = (&str, &Self)>> {
        Some(self.as_object()?.iter().map(|(key, it)| (&**key, it)))
    }

    fn is_plain(&self) -> bool {
        self.is_string() || self.is_number() || self.is_boolean()
    }
}

/// False for what only serde lets pass: a list for a table or the reverse, and a value that JSON cannot hold.
pub(super) fn fits<V: Shaped>(value: &V, rule: &Value) -> bool {
    if let Some(mut members) = value.members() {
        let rule = branch(rule, true);
        allows(rule, "array") && members.all(|it| it.is_plain() || fits(it, &rule["items"]))
    } else if let Some(mut entries) = value.entries() {
        let rule = branch(rule, false);
        allows(rule, "object") && entries.all(|(key, it)| it.is_plain() || fits(it, rule_for(rule, key)))
    } else {
        value.is_plain()
    }
}

/// The half of a "one or a list" rule that applies.
pub(crate) fn branch(rule: &Value, is_list: bool) -> &Value {
    rule.get(if is_list { "then" } else { "else" }).unwrap_or(rule)
}

pub(crate) fn rule_for<'a>(table: &'a Value, key: &str) -> &'a Value {
    table["properties"].get(key).unwrap_or(&table["additionalProperties"])
}

pub(crate) fn allows(rule: &Value, json_type: &str) -> bool {
    match &rule["type"] {
        Value::String(one) => one == json_type,
        Value::Array(many) => many.iter().any(|one| one == json_type),
        _ => true,
    }
}

/// Reports and replaces what a schema lets pass: `4.0` for a whole number, and a date or `nan` in free-form data.
pub(super) fn mend_scalars(value: &mut Value, rule: &Value, path: &mut Vec<String>, faults: &mut Vec<Fault>) {
    // An unknown key has an error of its own, and a tool's own data is not looked at.
    if rule == false || rule.is_object() && rule.get("type").or(rule.get("if")).is_none() {
        return;
    }
    let rule = branch(rule, value.is_array());
    let mut descend = |step: String, value: &mut Value, rule: &Value| {
        path.push(step);
        mend_scalars(value, rule, path, faults);
        path.pop();
    };
    match value {
        Value::Array(list) => {
            list.iter_mut().enumerate().for_each(|(n, it)| descend(n.to_string(), it, &rule["items"]))
        }
        Value::Object(table) => table.iter_mut().for_each(|(key, it)| descend(key.clone(), it, rule_for(rule, key))),
        Value::Number(number) if number.is_f64() && allows(rule, "integer") && !allows(rule, "number") => {
            let message = format!("expected a whole number, found {number}");
            faults.push(Fault::new(Code::WrongType, Spot::Value(path.clone()), message));
            *value = stand_in(rule);
        }
        Value::Null if !rule.is_object() => {
            faults.push(Fault::new(Code::WrongType, Spot::Value(path.clone()), "a date, nan or inf cannot be used"));
            *value = false.into();
        }
        _ => {}
    }
}
