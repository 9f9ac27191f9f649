//! Serde stops at a value's first mistake. When it does, the JSON Schema finds all the others.

use std::sync::OnceLock;

use jsonschema::{
    ValidationError, Validator,
    error::{TypeKind, ValidationErrorKind as Problem},
};
use packwright_base::{Code, closest, did_you_mean};
use packwright_format::Color;
use serde_json::{Map, Value};

use super::{Mended, Parsed, shape};
use crate::{
    fault::{Fault, Spot, quoted},
    resolve::{NEEDS_EACH, is_template},
};

pub(crate) const PUT_IN_QUOTES: &str = "put it in quotes";
pub(crate) const REMOVE_QUOTES: &str = "remove the quotes";

pub(super) struct Schema {
    pub json: Value,
    /// Built at the first mistake.
    validator: OnceLock<Validator>,
}

impl Schema {
    pub(super) fn new(json: Value) -> Self {
        Self { json, validator: OnceLock::new() }
    }

    pub(super) fn has_shape_of(&self, value: &impl shape::Shaped) -> bool {
        shape::fits(value, &self.json)
    }

    fn mend(&self, mut value: Value, root: &[String], faults: &mut Vec<Fault>) -> Value {
        let build = || jsonschema::validator_for(&self.json).expect("generated schemas are valid");
        shape::mend_scalars(&mut value, &self.json, &mut root.to_vec(), faults);
        let mut mended = value.clone();
        for error in self.validator.get_or_init(build).iter_errors(&value) {
            let rule = rule_of(&error, &self.json);
            describe(&error, rule, root, faults);
            let Some(part) = mended.pointer_mut(error.instance_path().as_str()) else { continue };
            match (error.kind(), part) {
                (Problem::AdditionalProperties { unexpected }, Value::Object(table)) => {
                    unexpected.iter().for_each(|key| drop(table.swap_remove(key)));
                }
                (Problem::Required { property: Value::String(key) }, Value::Object(table)) => {
                    table.insert(key.clone(), stand_in(&rule["properties"][key]));
                }
                (_, part) => *part = stand_in(rule),
            }
        }
        mended
    }

    /// Adds every fault of `value`, which lies at `root` in its file, or else `serde_fault` if the schema sees none.
    /// Returns the value with stand-ins for its faulty parts, so that the rest can be checked in the same run.
    pub(super) fn explain(
        &self,
        value: Value,
        root: &[String],
        serde_fault: Fault,
        into: &mut Vec<Fault>,
        parts: &mut Mended,
    ) -> Value {
        let mut faults = Vec::new();
        let mended = self.mend(value, root, &mut faults);
        let known_keys = || self.json["properties"].as_object().into_iter().flat_map(Map::keys);
        for fault in &faults {
            match &fault.spot {
                // A misspelt key costs the definition the key that was meant.
                Spot::Key(path) if path.len() == root.len() + 1 => {
                    let meant = closest(&path[root.len()], known_keys()).cloned();
                    parts.add(root, &[root, meant.as_slice()].concat());
                }
                Spot::Key(path) | Spot::Value(path) => parts.add(root, path),
                Spot::Span(_) => {}
            }
        }
        if faults.is_empty() {
            parts.add(root, root);
            faults.push(serde_fault);
        }
        into.append(&mut faults);
        mended
    }
}

impl Parsed {
    pub(super) fn explain(&mut self, schema: &Schema, value: Value, root: &[String], serde_fault: Fault) -> Value {
        schema.explain(value, root, serde_fault, &mut self.faults, &mut self.mended)
    }
}

/// The faults of a recipe's `data` against a schema that a pack wrote.
pub(crate) fn faults_in_data(validator: &Validator, schema: &Value, data: &Value, root: &[String]) -> Vec<Fault> {
    let mut faults = Vec::new();
    validator.iter_errors(data).for_each(|error| describe(&error, rule_of(&error, schema), root, &mut faults));
    faults
}

/// The part of the schema that holds the keyword which failed.
fn rule_of<'a>(error: &ValidationError<'_>, schema: &'a Value) -> &'a Value {
    let pointer = error.schema_path().as_str().rsplit_once('/').map_or("", |(rule, _)| rule);
    schema.pointer(pointer).unwrap_or(&Value::Null)
}

fn describe(error: &ValidationError<'_>, rule: &Value, root: &[String], faults: &mut Vec<Fault>) {
    let path: Vec<String> =
        root.iter().cloned().chain(error.instance_path().iter().map(|step| step.to_string())).collect();
    let value = error.instance().as_ref();
    let known_keys = || rule["properties"].as_object().into_iter().flat_map(Map::keys).map(String::as_str);
    let written_keys = || value.as_object().into_iter().flat_map(Map::keys);
    let invalid = |message| Fault::new(Code::InvalidValue, Spot::Value(path.clone()), message);
    let fault = match error.kind() {
        Problem::AdditionalProperties { unexpected } => {
            return faults.extend(unexpected.iter().map(|key| {
                let spot = Spot::Key([&path[..], std::slice::from_ref(key)].concat());
                let nested = path.len() == root.len() && value[key].is_object() && closest(key, known_keys()).is_none();
                let help = match root.split_last().filter(|(name, _)| nested && name.parse::<usize>().is_err()) {
                    Some((name, kind)) => {
                        Some(format!("if the dot is part of the name, quote it: [{}.\"{name}.{key}\"]", kind.join(".")))
                    }
                    None => did_you_mean(key, known_keys()),
                };
                Fault::new(Code::UnknownKey, spot, format!("unknown key {}", quoted(key))).help(help)
            }));
        }
        Problem::Required { property } => {
            let is_misspelling = |key: &&String| {
                known_keys().all(|known| known != *key) && closest(key, known_keys()) == property.as_str()
            };
            if rule["additionalProperties"] == false && written_keys().any(|key| is_misspelling(&key)) {
                return;
            }
            Fault::new(Code::MissingKey, Spot::Value(path.clone()), format!("missing key {property}"))
        }
        Problem::Type { kind } => {
            let expected: Vec<&str> = match kind {
                TypeKind::Single(one) => vec![type_name(&one.to_string())],
                TypeKind::Multiple(many) => many.iter().map(|one| type_name(&one.to_string())).collect(),
            };
            let message = format!("expected {}, found {}", expected.join(" or "), found(value));
            Fault::new(Code::WrongType, Spot::Value(path.clone()), message).help(type_help(value, rule))
        }
        Problem::Enum { options } => {
            // A value of the wrong type has had its error.
            if rule["type"] == "string" && !value.is_string() {
                return;
            }
            let options: Vec<String> = options.as_array().into_iter().flatten().map(plain).collect();
            let help = did_you_mean(&plain(value), options.iter().map(String::as_str));
            invalid(format!("{} is not allowed here", found(value))).help(help)
        }
        Problem::Minimum { limit } => invalid(format!("{value} is too small: the least is {limit}")),
        Problem::Maximum { limit } => invalid(format!("{value} is too large: the most is {limit}")),
        Problem::MinItems { limit } => invalid(format!("this list needs at least {limit} values")),
        Problem::MaxItems { limit } => invalid(format!("this list takes at most {limit} values")),
        Problem::Pattern { pattern } if pattern == Color::PATTERN => invalid(Color::EXPECTED.into()),
        _ => invalid(error.masked_with("this value").to_string()),
    };
    faults.push(fault);
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

fn type_name(json_type: &str) -> &'static str {
    match json_type {
        "array" => "a list",
        "boolean" => "true or false",
        "integer" => "a whole number",
        "number" => "a number",
        "object" => "a table",
        "string" => "a string",
        _ => "nothing",
    }
}

fn found(value: &Value) -> String {
    match value {
        Value::String(text) => format!("the string {}", quoted(text)),
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "a table".into(),
        Value::Null => "a value that cannot be used".into(),
        other => other.to_string(),
    }
}

fn type_help(value: &Value, rule: &Value) -> Option<String> {
    match (value, rule["type"].as_str()?) {
        (Value::String(text), _) if is_template(text) => Some(NEEDS_EACH.into()),
        (Value::String(text), "integer" | "number") if text.parse::<f64>().is_ok() => Some(REMOVE_QUOTES.into()),
        (Value::String(text), "boolean") if text.parse::<bool>().is_ok() => Some(REMOVE_QUOTES.into()),
        (Value::Number(_), "string") if rule.get("enum").is_none() => Some(PUT_IN_QUOTES.into()),
        (Value::String(_) | Value::Object(_), "array") => Some("put it in square brackets".into()),
        _ => None,
    }
}

/// The least value that meets `rule`. Its strings are empty, and an empty reference raises no error.
pub(super) fn stand_in(rule: &Value) -> Value {
    if let Some(first) = rule["enum"].get(0) {
        return first.clone();
    }
    if rule.get("else").is_some() {
        return stand_in(&rule["else"]);
    }
    match rule["type"].as_str().or(rule["type"][0].as_str()) {
        Some("string") if rule["pattern"] == Color::PATTERN => "#000000".into(),
        Some("string") => "".into(),
        Some("integer" | "number") => rule["minimum"].clone(),
        Some("boolean") => false.into(),
        Some("array") => (0..rule["minItems"].as_u64().unwrap_or(0)).map(|_| stand_in(&rule["items"])).collect(),
        _ => {
            let required = rule["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
            required.map(|key| (key, stand_in(&rule["properties"][key]))).collect()
        }
    }
}
