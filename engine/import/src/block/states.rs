//! Reads a block state file: which model, turned how, in which states.

use std::collections::BTreeMap;

use packwright_base::Id;
use packwright_format::Int;
use serde::Deserialize;
use serde_json::Value;

use super::condition::Condition;
use crate::{reference::parse_file_id, toml_text::Table};

pub(super) struct States {
    /// Whether every case that holds is drawn, rather than one.
    pub multipart: bool,
    pub cases: Vec<Case>,
}

pub(super) struct Case {
    pub condition: Condition,
    /// One is picked, by weight. There is at least one.
    pub poses: Vec<Pose>,
}

pub(super) struct Pose {
    pub model: Id,
    quarter_turns: [u8; 3],
    uvlock: bool,
    weight: i64,
}

#[derive(Deserialize)]
struct StatesFile {
    variants: Option<BTreeMap<String, Value>>,
    multipart: Option<Vec<PartFile>>,
}

#[derive(Deserialize)]
struct PartFile {
    when: Option<Value>,
    apply: Value,
}

#[derive(Deserialize)]
struct PoseFile {
    model: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
    #[serde(default)]
    z: f64,
    #[serde(default)]
    uvlock: bool,
    weight: Option<Int<1, 65_535>>,
}

impl States {
    pub(super) fn parse(json: &Value) -> Result<Self, String> {
        let StatesFile { variants, multipart } =
            StatesFile::deserialize(json).map_err(|error| format!("it has an unexpected form: {error}"))?;
        let cases: Result<Vec<_>, _> = match (&variants, &multipart) {
            (Some(variants), _) => {
                variants.iter().map(|(key, poses)| Case::parse(Condition::of_variant(key)?, poses)).collect()
            }
            (None, Some(parts)) => {
                let condition =
                    |part: &PartFile| part.when.as_ref().map_or(Ok(Condition::always()), Condition::of_part);
                parts.iter().map(|part| Case::parse(condition(part)?, &part.apply)).collect()
            }
            (None, None) => Err("it has neither `variants` nor `multipart`".into()),
        };
        let states = Self { multipart: variants.is_none(), cases: cases? };
        if states.cases.is_empty() { Err("it names no model".into()) } else { Ok(states) }
    }

    pub(super) fn models(&self) -> impl Iterator<Item = &Id> {
        self.cases.iter().flat_map(|case| &case.poses).map(|pose| &pose.model)
    }
}

/// Any model that a file names, whatever its form.
pub(super) fn any_model(json: &Value) -> Option<Id> {
    match json {
        Value::Object(fields) => {
            let own = ["model", "parent"].iter().find_map(|key| parse_file_id(fields.get(*key)?.as_str()?).ok());
            own.or_else(|| fields.values().find_map(any_model))
        }
        Value::Array(list) => list.iter().find_map(any_model),
        _ => None,
    }
}

impl Case {
    fn parse(condition: Condition, poses: &Value) -> Result<Self, String> {
        let poses = poses.as_array().map_or(std::slice::from_ref(poses), Vec::as_slice);
        let poses: Vec<_> = poses.iter().map(Pose::parse).collect::<Result<_, _>>()?;
        if poses.is_empty() { Err("it has an empty list of models".into()) } else { Ok(Self { condition, poses }) }
    }
}

impl Pose {
    fn parse(json: &Value) -> Result<Self, String> {
        let PoseFile { model, x, y, z, uvlock, weight } =
            PoseFile::deserialize(json).map_err(|error| format!("a variant has an unexpected form: {error}"))?;
        if [x, y, z].iter().any(|degrees| degrees % 90.0 != 0.0) {
            return Err("a variant is turned by other than 0, 90, 180 or 270 degrees".into());
        }
        let quarter_turns = [x, y, z].map(|degrees| (degrees / 90.0).rem_euclid(4.0) as u8);
        Ok(Self { model: parse_file_id(&model)?, quarter_turns, uvlock, weight: weight.map_or(1, Int::get) })
    }

    pub(super) fn is_turned(&self) -> bool {
        self.quarter_turns != [0; 3]
    }

    /// Adds `model`, as its pack spells it, and its turns to `table`. A weight means something only beside other poses.
    pub(super) fn fill(&self, mut table: Table, model: &str, has_rivals: bool) -> Table {
        table.set("model", model);
        for (axis, turns) in ["x", "y", "z"].into_iter().zip(self.quarter_turns).filter(|&(_, turns)| turns != 0) {
            table.set(axis, i64::from(turns) * 90);
        }
        if self.uvlock && self.is_turned() {
            table.set("uvlock", true);
        }
        if has_rivals && self.weight != 1 {
            table.set("weight", self.weight);
        }
        table
    }
}
