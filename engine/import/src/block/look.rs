//! How a block looks in each state. Whatever of it cannot be drawn, the block itself is kept.

use std::collections::BTreeMap;

use packwright_base::Id;
use packwright_loader::limits;
use serde_json::Value;

use super::{
    condition::Condition,
    property::Properties,
    states::{Pose, States, any_model},
};
use crate::{
    convert::Conversion,
    map::{BlockRule, Map},
    model::{Models, StandIns},
    source::File,
    toml_text::{Table, Toml},
};

/// What a block state file says.
pub(super) struct Shape {
    states: States,
    pub properties: Properties,
    /// For a stand-in, if the file cannot be followed.
    any_model: Option<Id>,
    guess: Option<String>,
}

pub(super) enum Look {
    Model(String),
    Variants(Vec<Table>),
    Multipart(Vec<Table>),
}

impl Shape {
    pub(super) fn read(json: &Value, block: &Id, map: &Map) -> Self {
        let (states, guess) = match States::parse(json) {
            Ok(states) => (states, None),
            Err(fault) => {
                (States { multipart: false, cases: Vec::new() }, Some(format!("{fault}, so a cube stands in")))
            }
        };
        let properties = Properties::infer(states.cases.iter().map(|case| &case.condition), block, map);
        let too_many = states.models().count() > limits::BLOCK_CHOICES;
        let excess = too_many.then(|| format!("it has more than {} variants and parts", limits::BLOCK_CHOICES));
        let mut shape = Self { states, properties, any_model: any_model(json), guess };
        if let Some(excess) = shape.properties.excess().or(excess) {
            shape.keep_default_state(&excess);
        }
        shape
    }

    pub(super) fn keep_default_state(&mut self, because: &str) {
        let (properties, mut poses) = (std::mem::take(&mut self.properties), 0);
        self.states.cases.retain(|case| {
            let holds = case.condition.holds_by_default(&properties);
            poses += if holds { case.poses.len() } else { 0 };
            holds && poses <= limits::BLOCK_CHOICES
        });
        self.states.cases.iter_mut().for_each(|case| case.condition = Condition::always());
        self.guess = Some(format!("{because}, so only its default state is kept"));
    }

    /// Its properties and `look`, as a block's fields.
    pub(super) fn table(&self, facts: &BlockRule, look: Option<Look>) -> Table {
        let (mut table, properties) = (Table::default(), self.properties.table(facts));
        if !properties.is_empty() {
            table.set("properties", properties);
        }
        match look {
            Some(Look::Model(model)) => table.set("model", model),
            Some(Look::Variants(variants)) => table.set_list("variants", variants),
            Some(Look::Multipart(parts)) => table.set_list("multipart", parts),
            None => {}
        }
        table
    }

    /// As the pack numbered `pack` spells it.
    pub(super) fn look(
        &self,
        file: &File,
        pack: usize,
        facts: &BlockRule,
        models: &mut Models,
        run: &mut Conversion,
    ) -> Look {
        self.guess.iter().for_each(|guess| run.notes.guess(file, guess));
        let cases = self.states.cases.iter().map(|case| (case.condition.resolve(&self.properties), &case.poses[..]));
        let mut cases: Vec<_> = cases.filter(|(when, _)| !when.never_holds()).collect();
        if cases.len() < self.states.cases.len() {
            run.notes.guess(file, "a model whose condition holds in none of the known states is dropped");
        }
        let found: BTreeMap<_, _> = self.states.models().map(|id| (id, models.find(id, pack, run))).collect();
        let is_seen = |home: &&Id| facts.invisible == Some(true) || !models.is_empty(home);
        let lost = found.values().find_map(|home| home.as_ref().err());
        if self.states.multipart {
            cases.retain(|(_, poses)| poses.iter().any(|pose| found[&pose.model].is_ok()));
        }
        if cases.is_empty() || !found.values().flatten().any(is_seen) {
            match lost {
                Some(fault) => run.notes.guess(file, format!("{fault}, so a cube stands in")),
                None if self.guess.is_none() => run.notes.guess(file, StandIns::REASON),
                None => {}
            }
            let mut ids = self.states.models().chain(&self.any_model);
            let texture = ids.find_map(|id| models.telling_texture(id, pack, run));
            models.stand_ins.liquids.extend(texture.clone().filter(|_| facts.liquid == Some(true)));
            return Look::Model(models.stand_ins.cube_of(texture, pack, run));
        }
        if let Some(fault) = lost {
            let outcome = if self.states.multipart { "that part is dropped" } else { "a cube stands in for it" };
            run.notes.guess(file, format!("{fault}, so {outcome}"));
        }

        let mut names = BTreeMap::new();
        for id in cases.iter().flat_map(|(_, poses)| *poses).map(|pose| &pose.model) {
            names.entry(id).or_insert_with(|| match found[id] {
                Ok(home) => {
                    models.draw(home, file, run);
                    run.packs[pack].refer(home).to_owned()
                }
                Err(_) => {
                    let texture = models.telling_texture(id, pack, run);
                    models.stand_ins.cube_of(texture, pack, run)
                }
            });
        }
        let fill = |pose: &Pose, table, has_rivals| pose.fill(table, &names[&pose.model], has_rivals);
        if let [(when, [pose])] = &cases[..]
            && when.always_holds()
            && !pose.is_turned()
        {
            return Look::Model(names[&pose.model].clone());
        }
        if !self.states.multipart {
            if self.properties.are_covered_by(cases.iter().map(|(when, _)| when)) {
                let variants = cases
                    .iter()
                    .flat_map(|(when, poses)| poses.iter().map(|pose| fill(pose, when.start_table(), poses.len() > 1)));
                return Look::Variants(variants.collect());
            }
            run.notes.guess(file, "some of its states have no variant, and show nothing");
        }
        let parts = cases.iter().map(|(when, poses)| match poses {
            [pose] => fill(pose, when.start_table(), false),
            _ => {
                when.start_table().with("variants", Toml::list(poses.iter().map(|it| fill(it, Table::default(), true))))
            }
        });
        Look::Multipart(parts.collect())
    }
}
