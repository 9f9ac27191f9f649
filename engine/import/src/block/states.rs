//! Reads a block state file: which model, turned how, in which states.

use std::collections::BTreeMap;

use packwright_base::Id;
use packwright_format::{Int, RightAngle};
use serde::Deserialize;
use serde_json::Value;

use super::condition::Condition;
use crate::{reference::parse_id, source::File, toml_text::Table};

const MAX_POSES: usize = 4096;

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
    x: RightAngle,
    #[serde(default)]
    y: RightAngle,
    #[serde(default)]
    z: RightAngle,
    #[serde(default)]
    uvlock: bool,
    weight: Option<Int<1, 65_535>>,
}

impl States {
    pub(super) fn parse(file: &File) -> Result<Self, String> {
        let StatesFile { variants, multipart } = file.json()?;
        let cases: Result<Vec<_>, _> = match (&variants, &multipart) {
            (Some(variants), None) => {
                variants.iter().map(|(key, poses)| Case::parse(Condition::of_variant(key)?, poses)).collect()
            }
            (None, Some(parts)) => {
                let condition =
                    |part: &PartFile| part.when.as_ref().map_or(Ok(Condition::always()), Condition::of_part);
                parts.iter().map(|part| Case::parse(condition(part)?, &part.apply)).collect()
            }
            _ => Err("it needs exactly one of `variants` and `multipart`".into()),
        };
        let states = Self { multipart: multipart.is_some(), cases: cases? };
        match states.models().count() {
            0 => Err("it names no model".into()),
            1..=MAX_POSES => Ok(states),
            _ => Err(format!("it has more than {MAX_POSES} variants and parts")),
        }
    }

    pub(super) fn models(&self) -> impl Iterator<Item = &Id> {
        self.cases.iter().flat_map(|case| &case.poses).map(|pose| &pose.model)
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
        let quarter_turns = [x, y, z].map(RightAngle::quarter_turns);
        Ok(Self { model: parse_id(&model)?, quarter_turns, uvlock, weight: weight.map_or(1, Int::get) })
    }

    pub(super) fn is_turned(&self) -> bool {
        self.quarter_turns != [0; 3]
    }

    /// Adds the model and its turns to `table`. A weight means something only beside other poses.
    pub(super) fn fill(&self, mut table: Table, has_rivals: bool) -> Table {
        table.set("model", self.model.name());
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
