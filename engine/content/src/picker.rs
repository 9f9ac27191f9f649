//! The rows of the item picker: every definition that a player may look for, with the names that find it.

use std::collections::BTreeSet;

use crate::*;

/// The engine's own categories, in order. Each kind that a mod has comes after them, under its id.
const BUILT_IN: [&str; 7] = ["item", "block", "fluid", "machine", "structure", "creature", "currency"];

#[derive(Clone, Debug, PartialEq)]
pub struct PickerRow {
    /// What is drawn. It may only stand in for the definition, and is never marked.
    pub resource: Option<Resource>,
    /// The name that is shown, and then the others that it is found by.
    pub names: Vec<String>,
    /// Of the definition.
    pub id: Id,
}

impl Generation {
    pub fn picker_categories(&self) -> Vec<String> {
        categories(&self.mods).collect()
    }

    /// In the order of their definitions, with repeats. A category that is not there has none.
    pub fn picker_rows(&self, category: &str, language: &str) -> Vec<PickerRow> {
        let row = |what: Named, resource: Option<Resource>| {
            let id = self.id_of(what).clone();
            PickerRow { resource, names: vec![self.title(what, language), id.to_string()], id }
        };
        let of_item = |item: Option<ItemId>| item.map(Resource::of_item);
        match category {
            "item" => self.items.iter().map(|(key, _)| row(Named::Item(key), of_item(Some(key)))).collect(),
            "block" => self.blocks.iter().map(|(key, it)| row(Named::Block(key), of_item(it.item))).collect(),
            "fluid" => {
                let fluid = |key| Some(Resource::of_fluid(key, self.items.len()));
                self.fluids.iter().map(|(key, _)| row(Named::Fluid(key), fluid(key))).collect()
            }
            "machine" => {
                let items = self.items_of_machines();
                self.machines.iter().map(|(key, _)| row(Named::Machine(key), of_item(items[key.index()]))).collect()
            }
            "structure" => {
                let mut cores = vec![None; self.structures.len()];
                for (machine, item) in self.machines.values().iter().zip(self.items_of_machines()).rev() {
                    machine.structure.into_iter().for_each(|it| cores[it.index()] = item.or(cores[it.index()]));
                }
                let ids = self.structures.names().ids().iter();
                ids.zip(cores).map(|(id, core)| self.standing_for(id, core, language)).collect()
            }
            "creature" => self.creatures.iter().map(|(key, _)| row(Named::Creature(key), None)).collect(),
            "currency" => {
                let money = self.currencies.iter().flat_map(|(key, it)| {
                    it.coins.iter().map(|(coin, _)| *coin).map(move |coin| (self.currencies.id(key), coin))
                });
                money.map(|(id, coin)| self.standing_for_item(id, coin, language)).collect()
            }
            kind => self.rows_of_kind(kind, language),
        }
    }

    /// What those rows draw, each once.
    pub fn picker_stacks(&self, category: &str) -> Vec<Resource> {
        let (rows, mut seen) = (self.picker_rows(category, DEFAULT_LANGUAGE), BTreeSet::new());
        rows.into_iter().filter_map(|row| row.resource).filter(|it| seen.insert(*it)).collect()
    }

    /// By machine, the item of the first block that has it.
    pub fn items_of_machines(&self) -> Vec<Option<ItemId>> {
        let mut items = vec![None; self.machines.len()];
        for block in self.blocks.values().iter().rev().filter(|block| block.item.is_some()) {
            block.machine.into_iter().for_each(|machine| items[machine.index()] = block.item);
        }
        items
    }

    fn standing_for(&self, id: &Id, item: Option<ItemId>, language: &str) -> PickerRow {
        let names = vec![self.text(&id.title(), language).into(), id.to_string()];
        PickerRow { resource: item.map(Resource::of_item), names, id: id.clone() }
    }

    fn standing_for_item(&self, id: &Id, item: ItemId, language: &str) -> PickerRow {
        let mut row = self.standing_for(id, Some(item), language);
        row.names.push(self.title(Named::Item(item), language));
        row
    }

    /// A definition has a row for each item that it names, which that item's name finds too.
    fn rows_of_kind(&self, kind: &str, language: &str) -> Vec<PickerRow> {
        let all =
            self.mods.iter().flat_map(|owner| owner.definitions.iter().zip(&owner.items).map(move |it| (owner, it)));
        let mut rows = Vec::new();
        for (_, (definition, items)) in
            all.filter(|(owner, (it, _))| kind.split_once(':') == Some((owner.id.namespace(), &it.kind)))
        {
            let id = Id::whole(&definition.id);
            rows.extend(items.is_empty().then(|| self.standing_for(&id, None, language)));
            rows.extend(items.iter().map(|item| self.standing_for_item(&id, *item, language)));
        }
        rows
    }
}

/// The ids of the picker's categories, for packs with these mods.
pub fn categories(mods: &[Mod]) -> impl Iterator<Item = String> {
    let kinds = mods.iter().flat_map(|owner| {
        let kinds =
            owner.registrations.iter().filter(|(it, _)| matches!(it.role, packwright_mod_api::Role::Kind { .. }));
        kinds.map(|(it, _)| Id::new(owner.id.namespace(), &it.key).to_string())
    });
    BUILT_IN.map(String::from).into_iter().chain(kinds)
}
