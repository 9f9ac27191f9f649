//! Calls the mods that have a say in the HUD. Only clients do, at most once a frame for each registration.

use std::sync::Arc;

use packwright_base::Diagnostic;
use packwright_content::{Catalog, Generation, Id, Value};
use packwright_hud::VehicleHearts;
use packwright_mod_api::{
    Being, Drawing, HudBlock, HudFrame, HudLayer, LayerView, Phase, Registration, Role, VehicleSizing,
    wire::{Reply, Request},
};

use crate::{Adapter, Mods, adapter, host::fault, screens::typed};

/// In one answer.
const MOST_BLOCKS: usize = 32;
const LONGEST_TEXT: usize = 200;

/// The mods of one generation. With no such mods it holds nothing.
pub struct HudMods {
    catalog: Catalog,
    /// Each with the number of its mod.
    adapters: Vec<(usize, Box<dyn Adapter>)>,
    /// Each list is in load order, and then by key. One that has failed is gone.
    sizers: Vec<Listener>,
    /// By layer, and then by phase.
    of_layers: [[Vec<Listener>; 2]; HudLayer::ALL.len()],
    /// Elements and values.
    by_id: Vec<(Id, Listener)>,
    faults: Vec<Diagnostic>,
    calls: u64,
}

#[derive(Clone, Copy, PartialEq)]
struct Listener {
    adapter: usize,
    registration: usize,
}

fn is_for_hud(role: &Role) -> bool {
    matches!(role, Role::VehicleHealthLayout | Role::HudLayer { .. } | Role::HudElement(_) | Role::HudValue { .. })
}

impl HudMods {
    pub fn start(generation: &Arc<Generation>, mods: &Mods) -> Self {
        let (adapters, sizers, of_layers, by_id, faults, calls) = Default::default();
        let mut this =
            Self { catalog: Catalog::new(generation.clone()), adapters, sizers, of_layers, by_id, faults, calls };
        for (number, declared) in generation.mods.iter().enumerate() {
            if !declared.registrations.iter().any(|(it, _)| is_for_hud(&it.role)) {
                continue;
            }
            match mods.start(declared, &this.catalog) {
                Ok(adapter) => this.adapters.push((number, adapter)),
                Err(reason) => {
                    this.faults.push(fault(declared, "has no say in the HUD", &reason));
                    continue;
                }
            }
            for (registration, (Registration { key, role }, _)) in declared.registrations.iter().enumerate() {
                let listener = Listener { adapter: this.adapters.len() - 1, registration };
                match role {
                    Role::VehicleHealthLayout => this.sizers.push(listener),
                    Role::HudLayer { layer, phase } => this.of_layers[*layer as usize][*phase as usize].push(listener),
                    role if is_for_hud(role) => this.by_id.push((Id::new(declared.id.namespace(), key), listener)),
                    _ => {}
                }
            }
        }
        this
    }

    pub fn generation(&self) -> &Arc<Generation> {
        self.catalog.generation()
    }

    /// A reply that `check` refuses turns the registration off.
    fn ask<T>(
        &mut self,
        listener: Listener,
        request: impl FnOnce(String) -> Request,
        check: impl FnOnce(Reply, &Role, &Catalog) -> Result<T, String>,
    ) -> Option<T> {
        self.calls += 1;
        let (number, adapter) = &self.adapters[listener.adapter];
        let declared = &self.catalog.generation().mods[*number];
        let Registration { key, role } = &declared.registrations[listener.registration].0;
        let reply = adapter::encode(&request(key.clone())).and_then(|it| adapter::decode(&adapter.call(&it)?));
        let blame = |reason: String| {
            self.faults.push(fault(declared, &format!("has its {key:?} turned off until the next reload"), &reason));
            let lists = self.of_layers.as_flattened_mut().iter_mut().chain([&mut self.sizers]);
            lists.for_each(|list| list.retain(|it| *it != listener));
            self.by_id.retain(|(_, it)| *it != listener);
        };
        reply.and_then(|reply| check(reply, role, &self.catalog)).map_err(blame).ok()
    }

    /// Each `vehicle_health_layout` listener sees what those before it left. `size` is the window's.
    pub fn size_vehicle(&mut self, kind: &str, by_default: VehicleHearts, size: [i32; 2]) -> VehicleHearts {
        let (vehicle, mut prepared) = (by_default.vehicle(), by_default);
        for listener in self.sizers.clone() {
            let vehicle = Being { kind: kind.into(), health: vehicle.health, max_health: vehicle.max_health };
            let sizing =
                VehicleSizing { vehicle, default_hearts: by_default.hearts(), hearts: prepared.hearts(), size };
            let request = |key| Request::VehicleHealthLayout { key, sizing };
            let resized = self.ask(listener, request, |reply, _, _| match reply {
                Reply::Hearts(None) => Ok(prepared),
                Reply::Hearts(Some(hearts)) => {
                    prepared.resized(hearts).ok_or_else(|| format!("it asks for {hearts} hearts"))
                }
                _ => Err("it does not answer".into()),
            });
            prepared = resized.unwrap_or(prepared);
        }
        prepared
    }

    pub fn has_hooks_for(&self, layer: HudLayer) -> bool {
        self.of_layers[layer as usize].iter().any(|it| !it.is_empty())
    }

    /// Runs a layer's Pre hooks and then its Post hooks, whose drawings join those of their phase. False if it is cancelled.
    pub fn hook_layer(&mut self, layer: HudLayer, mut view: LayerView, drawings: &mut [Vec<Drawing>; 2]) -> bool {
        for phase in [Phase::Pre, Phase::Post] {
            for listener in self.of_layers[layer as usize][phase as usize].clone() {
                let request = |key| Request::HudLayer { key, view: view.clone() };
                let answer = self.ask(listener, request, |reply, _, catalog| match reply {
                    Reply::HudLayer(it) if it.cancels && phase == Phase::Post => Err("only Pre may cancel".into()),
                    Reply::HudLayer(it) => check(it.drawings.iter().map(|it| &it.block), catalog).map(|()| it),
                    _ => Err("it does not answer".into()),
                });
                let answer = answer.unwrap_or_default();
                view.is_cancelled |= answer.cancels;
                drawings[phase as usize].extend(answer.drawings);
            }
        }
        !view.is_cancelled
    }

    fn find(&self, id: &Id) -> Option<Listener> {
        self.by_id.iter().find(|(known, _)| known == id).map(|(_, listener)| *listener)
    }

    /// Those of a mod's element. None if it has been turned off.
    pub fn blocks(&mut self, id: &Id, frame: HudFrame) -> Option<Vec<HudBlock>> {
        self.ask(
            self.find(id)?,
            |key| Request::HudElement { key, frame },
            |reply, _, catalog| match reply {
                Reply::HudBlocks(blocks) => check(blocks.iter(), catalog).map(|()| blocks),
                _ => Err("it does not answer".into()),
            },
        )
    }

    pub fn value(&mut self, id: &Id, frame: HudFrame) -> Option<Value> {
        self.ask(
            self.find(id)?,
            |key| Request::HudValue { key, frame },
            |reply, role, catalog| match (reply, role) {
                (Reply::ScreenValue(value), Role::HudValue { kind }) => typed(&value, *kind, catalog),
                _ => Err("it does not answer".into()),
            },
        )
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

fn check<'a>(mut blocks: impl ExactSizeIterator<Item = &'a HudBlock>, catalog: &Catalog) -> Result<(), String> {
    if blocks.len() > MOST_BLOCKS {
        return Err(format!("it gives {} blocks, and the limit is {MOST_BLOCKS}", blocks.len()));
    }
    blocks.try_for_each(|block| match block {
        HudBlock::Bar { fraction, .. } if !fraction.is_finite() => Err(format!("it fills a bar to {fraction}")),
        HudBlock::Item { resource, .. } if catalog.find_resource(resource).is_none() => {
            Err(format!("it shows {resource:.80?}, which no pack has"))
        }
        HudBlock::Label { text, .. } | HudBlock::Bar { text, .. } | HudBlock::Item { text, .. }
            if text.len() > LONGEST_TEXT =>
        {
            Err(format!("it gives a text of {} bytes, and the limit is {LONGEST_TEXT}", text.len()))
        }
        _ => Ok(()),
    })
}
