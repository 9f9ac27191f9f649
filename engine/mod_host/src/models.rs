//! Calls the mods that have a say in how things look. Only clients do, and only from the thread that owns the world.

use std::{collections::BTreeMap, sync::Arc};

use packwright_base::Diagnostic;
use packwright_content::{Catalog, Generation, ModelData, ModelEdits, ModelHook, ModelId};
use packwright_mod_api::{
    self as api, Subject, Thing,
    wire::{self, Reply, Request},
};

use crate::{Adapter, Mods, adapter, host::fault, model_answers};

/// It serves every generation with the same `look_hash`. With no such mods it holds nothing.
#[derive(Default)]
pub struct ModelMods {
    /// Each with the number of its mod.
    adapters: BTreeMap<usize, Box<dyn Adapter>>,
    /// By model data: the number of the mod that provides it, and its key. One that has failed is gone.
    providers: BTreeMap<usize, (usize, String)>,
    faults: Vec<Diagnostic>,
    calls: u64,
}

impl ModelMods {
    /// Does the slow part of [`start`](Self::start), on any thread.
    pub fn prepare(generation: &Generation, mods: &Mods) {
        generation.mods.iter().filter(|it| !it.model_hooks.is_empty()).for_each(|it| drop(mods.program(it)));
    }

    /// Starts them, and asks each `modify_baking_result` hook once. The edits are the packs' and then the mods'.
    pub fn start(generation: &Arc<Generation>, mods: &Mods) -> (Self, ModelEdits) {
        let (mut this, mut edits) = (Self::default(), generation.model_rules.edits.clone());
        for (number, declared) in generation.mods.iter().enumerate().filter(|(_, it)| !it.model_hooks.is_empty()) {
            match mods.start(declared, &Catalog::new(generation.clone())) {
                Ok(adapter) => _ = this.adapters.insert(number, adapter),
                Err(reason) => {
                    this.faults.push(fault(declared, "changes no models", &reason));
                    continue;
                }
            }
            for (key, hook) in &declared.model_hooks {
                match hook {
                    ModelHook::Provider(data) => _ = this.providers.insert(*data, (number, key.clone())),
                    ModelHook::Baking(targets) => match this.edit(generation, (number, key), targets, &edits) {
                        Ok(edited) => edits = edited,
                        Err(reason) => this.faults.push(fault(declared, &format!("has its {key:?} left out"), &reason)),
                    },
                }
            }
        }
        (this, edits)
    }

    fn call(&mut self, number: usize, request: &Request) -> Result<Vec<u8>, String> {
        self.calls += 1;
        self.adapters[&number].call(&adapter::encode(request)?)
    }

    fn edit(
        &mut self,
        generation: &Generation,
        (number, key): (usize, &str),
        targets: &[ModelId],
        edits: &ModelEdits,
    ) -> Result<ModelEdits, String> {
        let shown = |&model: &ModelId| api::Model {
            id: generation.models.id(model).to_string(),
            textures: Vec::from_iter(
                edits
                    .extent(model, &generation.models)
                    .textures
                    .iter()
                    .map(|it| generation.textures.id(*it).to_string()),
            ),
        };
        let request = Request::ModifyBakingResult { key: key.into(), models: targets.iter().map(shown).collect() };
        let Reply::ModelEdits(answer) = adapter::decode(&self.call(number, &request)?)? else {
            return Err("it does not answer".into());
        };
        let (owner, mut edited) = (format!("the mod \"{}\"", generation.mods[number].id), edits.clone());
        for (model, changes) in model_answers::changes(answer, targets, generation)? {
            edited.add(&owner, model, &changes, &generation.models)?;
        }
        Ok(edited)
    }

    /// Lets the provider of the model data numbered `data`, if it has one, change its `slots`. False if it fails now:
    /// nothing is changed, it is not asked again, and its earlier answers should be dropped.
    pub fn provide(
        &mut self,
        generation: &Generation,
        data: usize,
        thing: impl FnOnce() -> Thing,
        slots: &mut [i64],
    ) -> bool {
        let Some((number, key)) = self.providers.get(&data).cloned() else { return true };
        let schema = &generation.model_rules.data[data];
        let subject = Subject { thing: thing(), data: model_answers::shown(schema, slots) };
        let done = self.call(number, &Request::ModelData { key: key.clone(), subject }).and_then(|bytes| {
            let reply = adapter::decode(&bytes)?;
            wire::check_size(bytes.len(), ModelData::MAX_BYTES).map_err(|it| format!("its answer is refused: {it}"))?;
            let Reply::ModelData(values) = reply else { return Err("it does not answer".into()) };
            model_answers::fill(schema, &values, slots)
        });
        if let Err(reason) = &done {
            self.providers.remove(&data);
            self.faults.push(fault(&generation.mods[number], &format!("has its {key:?} turned off"), reason));
        }
        done.is_ok()
    }

    /// Whether a mod has a say in the model data of this number.
    pub fn provides(&self, data: usize) -> bool {
        self.providers.contains_key(&data)
    }

    /// How often a mod has been called since they started.
    pub fn calls(&self) -> u64 {
        self.calls
    }

    /// Those since the last call.
    pub fn take_faults(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.faults)
    }
}
