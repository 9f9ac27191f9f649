//! Works out model data, and picks outfits by it. All of it happens on the thread that owns the world.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    sync::Arc,
};

use glam::IVec3;
use packwright_content::*;
use packwright_mesh::ItemLook;
use packwright_mod_api::Thing;
use packwright_mod_host::{ModelMods, Mods};
use packwright_world::{World, neighbourhood};

use crate::Gauges;

type Components = Option<Arc<str>>;

/// It serves every generation with the same `look_hash`.
pub struct Wardrobe {
    generation: Arc<Generation>,
    mods: RefCell<ModelMods>,
    outfits_of_items: RefCell<BTreeMap<(ItemId, Components, DisplayContext), usize>>,
    has_lost_provider: Cell<bool>,
}

/// What a block's data comes from.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub world: &'a World,
    pub catalog: &'a Catalog,
    pub gauges: &'a Gauges,
}

impl Wardrobe {
    /// Also gives the edits to bake with.
    pub fn new(generation: &Arc<Generation>, mods: &Mods) -> (Self, ModelEdits) {
        let ((mods, edits), (outfits_of_items, has_lost_provider)) =
            (ModelMods::start(generation, mods), <_>::default());
        (Self { generation: generation.clone(), mods: mods.into(), outfits_of_items, has_lost_provider }, edits)
    }

    pub fn generation(&self) -> &Arc<Generation> {
        &self.generation
    }

    /// How often a mod has been asked about models.
    pub fn mod_calls(&self) -> u64 {
        self.mods.borrow().calls()
    }

    /// What has gone wrong in mods since the last call.
    pub fn take_faults(&self) -> Vec<String> {
        self.mods.borrow_mut().take_faults().into_iter().map(|fault| fault.message.to_string()).collect()
    }

    /// Whether a provider has failed since the last call, so that blocks must be dressed again without it.
    pub(crate) fn take_lost_provider(&self) -> bool {
        self.has_lost_provider.take()
    }

    /// Whether a recipe's outcome at a cell can depend on the cells around it.
    pub(crate) fn looks_around(&self, recipe: usize) -> bool {
        let rules = &self.generation.model_rules;
        rules.recipes[recipe].data.is_some_and(|data| {
            let is_neighbour = |it: &DataProperty| matches!(it.source, Some(DataSource::Neighbour(..)));
            self.mods.borrow().provides(data) || rules.data[data].properties.iter().any(is_neighbour)
        })
    }

    fn outfit(
        &self,
        (recipe, context): (usize, Option<DisplayContext>),
        mut read: impl FnMut(&DataProperty, &DataSource) -> Option<i64>,
        thing: impl FnOnce() -> Thing,
    ) -> usize {
        let rules = &self.generation.model_rules;
        let mut slots: Vec<i64> = rules.default_slots(recipe, context).collect();
        if let Some(data) = rules.recipes[recipe].data {
            for property in &rules.data[data].properties {
                let found = property.source.as_ref().and_then(|source| read(property, source));
                slots[property.slots.start] = found.map_or(property.default, |number| property.clamp(number));
            }
            if !self.mods.borrow_mut().provide(&self.generation, data, thing, &mut slots) {
                self.outfits_of_items.borrow_mut().clear();
                self.has_lost_provider.set(true);
            }
        }
        rules.recipes[recipe].outfit_for(&slots)
    }

    /// What to mesh in place of the `state` at `cell`.
    pub(crate) fn block(&self, state: StateId, cell: IVec3, around: Surroundings<'_>) -> StateId {
        let (generation, Surroundings { world, catalog, gauges }) = (&*self.generation, around);
        let own = generation.block_of(state);
        let Some((id, &dressed)) = own.and_then(|id| generation.model_rules.blocks.get_key_value(&id)) else {
            return state;
        };
        let (block, mut gauges, mut rotation) = (&generation.blocks[*id], gauges.at(cell).iter().copied(), None);
        let read = |_: &DataProperty, source: &DataSource| match source {
            DataSource::Machine(_) => gauges.next(),
            DataSource::Neighbour(offset, blocks) => {
                let rotation = *rotation.get_or_insert_with(|| block.first_pose(state).rotation());
                let other = generation.block_of(world.get(cell + (rotation * offset.as_vec3()).as_ivec3())?);
                let is_listed = |all: &Vec<BlockId>| other.is_some_and(|it| all.binary_search(&it).is_ok());
                Some(blocks.as_ref().map_or(other == own, is_listed).into())
            }
            DataSource::Component(_) => None,
        };
        let name_at = |offset| Some(catalog.state_name(world.get(cell + offset)?));
        let thing = || Thing::Block {
            cell: cell.to_array(),
            seed: hash_cell(cell, 0),
            around: neighbourhood().map(name_at).collect(),
        };
        match self.outfit((dressed.recipe, None), read, thing) {
            0 => state,
            outfit => generation.model_rules.in_outfit(dressed, block, state, outfit),
        }
    }

    /// How a resource of `generation` is drawn in `context`. Every item that is drawn anywhere comes through here.
    pub fn item(&self, resource: Resource, context: DisplayContext, generation: &Generation) -> ItemLook {
        let Some(Identity::Item { item, components }) = generation.resource(resource).map(|it| &it.identity) else {
            return ItemLook::default();
        };
        // While a reload is being baked, the items of the old generation stand in.
        let item = match generation.look_hash == self.generation.look_hash {
            true => Some(*item),
            false => self.generation.items.find(generation.items.id(*item).as_str()),
        };
        let Some((&id, &recipe)) = item.and_then(|it| self.generation.model_rules.items.get_key_value(&it)) else {
            return item.into();
        };
        let key = (id, components.clone(), context);
        let known = self.outfits_of_items.borrow().get(&key).copied();
        let outfit = known.unwrap_or_else(|| {
            let outfit = self.outfit_of_item(id, components.as_deref(), recipe, context);
            *self.outfits_of_items.borrow_mut().entry(key).or_insert(outfit)
        });
        ItemLook { item, outfit }
    }

    fn outfit_of_item(&self, id: ItemId, components: Option<&str>, recipe: usize, context: DisplayContext) -> usize {
        let components = mod_value(serde_json::from_str(components.unwrap_or("{}")).unwrap_or_default());
        let read = |property: &DataProperty, source: &DataSource| {
            let DataSource::Component(name) = source else { return None };
            match (property.kind, &components[name.as_str()]) {
                (_, ModValue::Nothing) => None,
                (DataType::Bool, value) => Some((*value != ModValue::Bool(false)).into()),
                (DataType::Enum, ModValue::Text(text)) => property.parse(text),
                (_, value) => value.number().map(|number| number as i64),
            }
        };
        let thing = || Thing::Item {
            id: self.generation.items.id(id).to_string(),
            components: components.clone(),
            context: DisplayContext::NAMES[context as usize].into(),
        };
        self.outfit((recipe, Some(context)), read, thing)
    }

    /// The model whose `display` poses it.
    pub fn model_of(&self, look: ItemLook) -> &Model {
        let (generation, rules) = (&self.generation, &self.generation.model_rules);
        let variant = |item| rules.recipes[*rules.items.get(&item)?].outfit(look.outfit).0;
        let of_item = |item| variant(item).map_or(generation.items[item].model, |pose| pose.model);
        &generation.models[look.item.map_or(ModelId::PLACEHOLDER_ITEM, of_item)]
    }
}

fn mod_value(json: serde_json::Value) -> ModValue {
    use serde_json::Value as Json;
    match json {
        Json::Null => ModValue::Nothing,
        Json::Bool(flag) => flag.into(),
        Json::Number(number) => number.as_i64().map_or(number.as_f64().unwrap_or_default().into(), Into::into),
        Json::String(text) => text.into(),
        Json::Array(all) => ModValue::List(all.into_iter().map(mod_value).collect()),
        Json::Object(all) => ModValue::Table(all.into_iter().map(|(key, it)| (key, mod_value(it))).collect()),
    }
}
