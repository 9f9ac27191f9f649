//! The few values on which serde and JSON Schema differ. The loader refuses what either would.

use packwright_base::Code;
use serde_json::Value;
use toml::de::DeValue;

use super::schema::stand_in;
use crate::fault::{Fault, Spot};

/// False for what only serde lets pass: a list for a table or the reverse, and a value that JSON cannot hold.
pub(super) fn fits(value: &DeValue<'_>, rule: &Value) -> bool {
    let needs_a_look = |value: &DeValue<'_>| !(value.is_str() || value.is_integer() || value.is_bool());
    match value {
        DeValue::Array(list) => {
            let rule = branch(rule, true);
            let mut members = list.iter().map(|it| it.get_ref()).filter(|it| needs_a_look(it));
            allows(rule, "array") && members.all(|value| fits(value, &rule["items"]))
        }
        DeValue::Table(table) => {
            let rule = branch(rule, false);
            let mut members = table.iter().filter(|(_, value)| needs_a_look(value.get_ref()));
            allows(rule, "object") && members.all(|(key, it)| fits(it.get_ref(), rule_for(rule, key.get_ref())))
        }
        DeValue::Float(number) => number.as_str().parse().is_ok_and(f64::is_finite),
        other => !other.is_datetime(),
    }
}

/// The half of a "one or a list" rule that applies.
fn branch(rule: &Value, is_list: bool) -> &Value {
    rule.get(if is_list { "then" } else { "else" }).unwrap_or(rule)
}

fn rule_for<'a>(table: &'a Value, key: &str) -> &'a Value {
    table["properties"].get(key).unwrap_or(&table["additionalProperties"])
}

fn allows(rule: &Value, json_type: &str) -> bool {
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
