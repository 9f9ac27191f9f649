//! Blocks: a block state file and the map's facts make a definition.

mod condition;
mod property;
mod states;

use std::collections::BTreeMap;

use packwright_base::Id;

use crate::{
    Kind,
    convert::Conversion,
    item::Items,
    map::BlockRule,
    model::{Models, StandIns},
    reference::Reference,
    source::Role,
    tag::Tags,
    toml_text::{Table, Toml},
};
use property::Properties;
use states::States;

/// The loader allows 2²² for all packs together. This leaves some to the built-in ones.
const MAX_STATES_IN_ALL: usize = 4_000_000;

pub(crate) struct Blocks(BTreeMap<Id, Block>);

struct Block {
    file: String,
    states: States,
    properties: Properties,
}

/// What a block's item needs to know of it.
pub(crate) struct WrittenBlock {
    pub makes_item: bool,
    /// The model that it has in every state, if there is one.
    pub only_model: Option<String>,
}

enum Look {
    Model(String),
    Variants(Vec<Table>),
    Multipart(Vec<Table>),
}

impl Blocks {
    pub(crate) fn read(run: &mut Conversion, models: &Models) -> Self {
        let map = run.map;
        let blocks = run.source.parse(Role::BlockStates, &mut run.notes, |file| {
            let states = States::parse(file)?;
            if let Some(model) = states.models().find(|model| !models.contains(model)) {
                return Err(format!("its model `{model}` is missing or was left out"));
            }
            let properties = Properties::infer(states.cases.iter().map(|case| &case.condition), &file.id, map)?;
            Ok(Block { file: file.path.clone(), states, properties })
        });
        let mut room = MAX_STATES_IN_ALL;
        let mut kept = BTreeMap::new();
        for (file, block) in blocks {
            if let Some(rest) = room.checked_sub(block.properties.state_count()) {
                room = rest;
                kept.insert(file.id.clone(), block);
            } else {
                let reason = format!("with it, the blocks have more than {MAX_STATES_IN_ALL} states in all");
                run.notes.leave_out(Kind::Block, &file.path, reason);
            }
        }
        Self(kept)
    }

    pub(crate) fn contains(&self, id: &Id) -> bool {
        self.0.contains_key(id)
    }

    pub(crate) fn models(&self) -> impl Iterator<Item = &Id> {
        self.0.values().flat_map(|block| block.states.models())
    }

    pub(crate) fn write(
        &self,
        run: &mut Conversion,
        items: &Items,
        tags: &Tags,
        models: &Models,
        stand_ins: &mut StandIns,
    ) -> BTreeMap<Id, WrittenBlock> {
        let mut written = BTreeMap::new();
        let mut definitions = Vec::new();
        for (id, block) in &self.0 {
            let facts = run.map.facts_of(id, tags);
            let makes_item = items.contains(id) && facts.item != Some(false);
            let mut table = self.behaviour(&facts, makes_item, tags, &run.source.pack_id);
            let properties = block.properties.table(&facts);
            if !properties.is_empty() {
                table.set("properties", properties);
            }
            let mut only_model = None;
            match block.look(run, &facts, models, stand_ins) {
                Look::Model(model) => {
                    if model.strip_prefix("block/") != Some(id.name()) {
                        table.set("model", model.as_str());
                    }
                    only_model = Some(model);
                }
                Look::Variants(variants) => table.set_list("variants", variants),
                Look::Multipart(parts) => table.set_list("multipart", parts),
            }
            definitions.push((id.name(), table.definition("block", id.name())));
            written.insert(id.clone(), WrittenBlock { makes_item, only_model });
        }
        run.output.add_grouped("blocks", definitions);
        written
    }

    fn behaviour(&self, facts: &BlockRule, makes_item: bool, tags: &Tags, pack_id: &str) -> Table {
        let mut table = Table::default();
        if !makes_item {
            table.set("item", false);
        }
        if let Some(machine) = &facts.machine {
            table.set("machine", machine.as_str());
        }
        if facts.solid == Some(false) {
            table.set("solid", false);
        }
        table.set_list("tints", facts.tints.iter().flatten());
        let joins = facts.joins.iter().flatten().filter(|joined| match joined {
            Reference::One(block) => self.contains(block),
            Reference::Tag(tag) => tags.contains(tag),
        });
        table.set_list("joins", joins.map(|joined| joined.spell(pack_id)));
        table
    }
}

impl Block {
    fn look(&self, run: &mut Conversion, facts: &BlockRule, models: &Models, stand_ins: &mut StandIns) -> Look {
        let mut guess = |reason: &str| run.notes.guess(Kind::Block, &self.file, reason);
        if facts.invisible != Some(true) && self.states.models().all(|model| models.is_empty(model)) {
            guess(StandIns::REASON);
            return Look::Model(stand_ins.cube_of(self.states.models().find_map(|model| models.particle(model))));
        }
        if let Some(fault) = self.states.models().find_map(|model| models.texture_fault(model)) {
            guess(&fault);
        }

        let cases = self.states.cases.iter().map(|case| (case.condition.resolve(&self.properties), &case.poses[..]));
        let cases: Vec<_> = cases.filter(|(when, _)| !when.never_holds()).collect();
        if cases.len() < self.states.cases.len() {
            guess("a model whose condition holds in none of the known states is dropped");
        }
        if let [(when, [pose])] = &cases[..]
            && when.always_holds()
            && !pose.is_turned()
        {
            return Look::Model(pose.model.name().into());
        }
        if !self.states.multipart {
            if self.properties.are_covered_by(cases.iter().map(|(when, _)| when)) {
                let variants = cases
                    .iter()
                    .flat_map(|(when, poses)| poses.iter().map(|pose| pose.fill(when.start_table(), poses.len() > 1)));
                return Look::Variants(variants.collect());
            }
            guess("some of its states have no variant, and show nothing");
        }
        let parts = cases.iter().map(|(when, poses)| match poses {
            [pose] => pose.fill(when.start_table(), false),
            _ => {
                let variants = poses.iter().map(|pose| pose.fill(Table::default(), true));
                when.start_table().with("variants", Toml::list(variants))
            }
        });
        Look::Multipart(parts.collect())
    }
}
