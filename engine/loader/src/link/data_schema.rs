//! A JSON Schema that a pack gives for free-form data: a recipe type's, or a mod's.

use serde_json::Value;

use super::at::At;
use crate::parse::faults_in_data;

pub(super) struct DataSchema {
    pub json: Value,
    validator: jsonschema::Validator,
}

impl DataSchema {
    pub(super) fn new(at: &At<'_>, json: Value) -> Option<Self> {
        match jsonschema::validator_for(&json) {
            Ok(validator) => Some(Self { json, validator }),
            Err(error) => unusable(at, error),
        }
    }

    pub(super) fn from_text(at: &At<'_>, text: &str) -> Option<Self> {
        serde_json::from_str(text).map_or_else(|error| unusable(at, error), |json| Self::new(at, json))
    }

    /// Reports every fault in the data at `at`, and says whether there was none.
    pub(super) fn admits(&self, at: &At<'_>, data: &Value) -> bool {
        let faults = faults_in_data(&self.validator, &self.json, data, &at.path());
        let is_sound = faults.is_empty();
        faults.into_iter().for_each(|fault| _ = at.report::<()>(fault));
        is_sound
    }
}

fn unusable(at: &At<'_>, cause: impl std::fmt::Display) -> Option<DataSchema> {
    at.invalid(format!("this is not a usable JSON Schema: {cause}"))
}
