use std::{fmt::Write, sync::Arc};

use packwright_base::title_case;
use rustc_hash::FxHashMap;

use crate::{Generation, Identity, Resource, Stack, StateId, TraitType};

/// A generation, and the names of whatever a world holds that the generation lacks.
///
/// Such a name gets a number past the generation's own: an inert placeholder, which turns back into the real thing
/// when a later generation has it again. Names are also what crosses the wire.
#[derive(Clone, Debug)]
pub struct Catalog {
    generation: Arc<Generation>,
    lost_resources: Lost,
    lost_states: Lost,
}

#[derive(Clone, Debug, Default)]
struct Lost {
    names: Vec<String>,
    numbers: FxHashMap<String, u32>,
}

impl Lost {
    fn number(&mut self, name: &str) -> u32 {
        *self.numbers.entry(name.into()).or_insert_with(|| {
            self.names.push(name.into());
            self.names.len() as u32 - 1
        })
    }
}

const AIR: &str = "air";
const ENERGY: &str = "energy";
/// Marks a fluid's name, since an item may have the same id.
const FLUID: char = '~';

impl Catalog {
    pub fn new(generation: Arc<Generation>) -> Self {
        Self { generation, lost_resources: Lost::default(), lost_states: Lost::default() }
    }

    pub fn generation(&self) -> &Arc<Generation> {
        &self.generation
    }

    /// `energy`, `core:coal`, `core:stew{"effect":"haste"}` or `~core:water`. Wear is no part of it.
    pub fn resource_name(&self, resource: Resource) -> String {
        let generation = &self.generation;
        match generation.resource(resource).map(|info| &info.identity) {
            Some(Identity::Energy) => ENERGY.into(),
            Some(Identity::Fluid(fluid)) => format!("{FLUID}{}", generation.fluids.id(*fluid)),
            Some(Identity::Item { item, components }) => {
                [generation.items.id(*item).as_str(), components.as_deref().unwrap_or("")].concat()
            }
            None => self.lost_resources.names[resource.number as usize - generation.resources.len()].clone(),
        }
    }

    /// The name that players see.
    pub fn resource_title(&self, resource: Resource, language: &str) -> String {
        match (self.generation.resource(resource), self.generation.named(resource)) {
            (_, Some(named)) => self.generation.title(named, language),
            (Some(_), None) => title_case(ENERGY),
            (None, None) => {
                let name = self.resource_name(resource);
                format!("Missing: {}", name.split('{').next().unwrap_or(&name).trim_start_matches(FLUID))
            }
        }
    }

    pub fn resource_kind(&self, resource: Resource) -> TraitType {
        match self.generation.resource(resource) {
            Some(info) => info.identity.kind(),
            None if self.resource_name(resource).starts_with(FLUID) => TraitType::Fluids,
            None => TraitType::Items,
        }
    }

    /// The resource of that name, or a placeholder for it.
    pub fn resource(&mut self, name: &str) -> Resource {
        self.find_resource(name)
            .unwrap_or_else(|| Resource::new(self.generation.resources.len() as u32 + self.lost_resources.number(name)))
    }

    /// By the name that [`resource_name`](Self::resource_name) gives it.
    pub fn find_resource(&self, name: &str) -> Option<Resource> {
        let Generation { items, fluids, decorated, successors, .. } = &*self.generation;
        if name == ENERGY {
            return Some(Resource::ENERGY);
        }
        if let Some(id) = name.strip_prefix(FLUID) {
            return Some(Resource::of_fluid(fluids.find_stored(id, &successors.fluids)?, items.len()));
        }
        let item = |id| items.find_stored(id, &successors.items);
        let Some(brace) = name.find('{') else { return item(name).map(Resource::of_item) };
        decorated.get(&(item(&name[..brace])?, name[brace..].into())).copied()
    }

    /// `air`, `core:stone` or `core:stairs[facing=east,half=top]`.
    pub fn state_name(&self, state: StateId) -> String {
        let generation = &self.generation;
        let Some(key) = generation.block_of(state) else {
            let lost = state.0.checked_sub(generation.state_count());
            return lost.map_or(AIR.into(), |number| self.lost_states.names[number as usize].clone());
        };
        let block = &generation.blocks[key];
        let mut name = generation.blocks.id(key).to_string();
        for (nth, property) in block.properties.iter().enumerate() {
            let _ =
                write!(name, "{}{}={}", if nth == 0 { '[' } else { ',' }, property.name, block.value(state, property));
        }
        if !block.properties.is_empty() {
            name.push(']');
        }
        name
    }

    /// The state of that name, or a placeholder for it. A property that the block no longer has is dropped.
    pub fn state(&mut self, name: &str) -> StateId {
        if name == AIR {
            return StateId::AIR;
        }
        let (id, values) = split_state_name(name);
        let Some(key) = self.generation.blocks.find_stored(id, &self.generation.successors.blocks) else {
            return StateId(self.generation.state_count() + self.lost_states.number(name));
        };
        let block = &self.generation.blocks[key];
        values.fold(block.default_state, |state, (name, value)| block.with_value(state, name, value).unwrap_or(state))
    }

    /// Moves on to `generation`. Every number from before must go through the result.
    pub fn swap(&mut self, generation: Arc<Generation>) -> Remap {
        let old = std::mem::replace(self, Self::new(generation));
        let resource_count = old.generation.resources.len() + old.lost_resources.names.len();
        let resources =
            (0..resource_count as u32).map(|n| self.resource(&old.resource_name(Resource::new(n)))).collect();
        let states = if old.generation.look_hash == self.generation.look_hash {
            self.lost_states = old.lost_states;
            None
        } else {
            let count = old.generation.state_count() + old.lost_states.names.len() as u32;
            Some((0..count).map(|number| self.state(&old.state_name(StateId(number)))).collect())
        };
        Remap { resources, states }
    }
}

/// Takes `core:stairs[facing=east]` apart into the block's id and its properties' names and values.
pub fn split_state_name(name: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let (id, values) = name.split_once('[').unwrap_or((name, ""));
    let pairs = values.trim_end_matches(']').split(',').filter(|pair| !pair.is_empty());
    (id, pairs.map(|pair| pair.split_once('=').unwrap_or((pair, ""))))
}

/// Takes the numbers of one generation to those of the next.
#[derive(Debug)]
pub struct Remap {
    resources: Vec<Resource>,
    states: Option<Vec<StateId>>,
}

impl Remap {
    pub fn resource(&self, old: Resource) -> Resource {
        Resource { wear: old.wear, ..self.resources[old.number as usize] }
    }

    pub fn stack(&self, old: Stack) -> Stack {
        Stack::new(self.resource(old.resource), old.amount)
    }

    pub fn state(&self, old: StateId) -> StateId {
        self.states.as_ref().map_or(old, |states| states[old.0 as usize])
    }

    /// Whether blocks, models or textures differ.
    pub fn changes_looks(&self) -> bool {
        self.states.is_some()
    }
}
