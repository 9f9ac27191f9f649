use std::{collections::BTreeMap, sync::Arc};

pub use packwright_base::title_case;

use crate::{
    AbilityId, BlockId, CreatureId, FluidId, Generation, Id, Identity, ItemId, MachineId, RecipeTypeId, ReserveId,
    Resource, Wording,
};

/// The language that fills in for any other.
pub const DEFAULT_LANGUAGE: &str = "en_us";

/// Something that players read the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named {
    Item(ItemId),
    Fluid(FluidId),
    Block(BlockId),
    Machine(MachineId),
    Creature(CreatureId),
    Reserve(ReserveId),
    Ability(AbilityId),
    RecipeType(RecipeTypeId),
}

/// Every pack's words in one language.
#[derive(Debug, Default)]
pub struct Language {
    /// Sorted by what they name, then in load order.
    pub wordings: Vec<(Named, Wording)>,
    /// By the text that pages have.
    pub texts: BTreeMap<String, String>,
}

impl Generation {
    /// None for energy and for placeholders.
    pub fn named(&self, resource: Resource) -> Option<Named> {
        match self.resource(resource)?.identity {
            Identity::Item { item, .. } => Some(Named::Item(item)),
            Identity::Fluid(fluid) => Some(Named::Fluid(fluid)),
            Identity::Energy => None,
        }
    }

    pub fn id_of(&self, what: Named) -> &Id {
        match what {
            Named::Item(key) => self.items.id(key),
            Named::Fluid(key) => self.fluids.id(key),
            Named::Block(key) => self.blocks.id(key),
            Named::Machine(key) => self.machines.id(key),
            Named::Creature(key) => self.creatures.id(key),
            Named::Reserve(key) => self.reserves.id(key),
            Named::Ability(key) => self.abilities.id(key),
            Named::RecipeType(key) => self.recipe_types.id(key),
        }
    }

    /// Its name in `language`, or else in the default language, or else its id in title case.
    pub fn title(&self, what: Named, language: &str) -> String {
        self.worded(what, language, |it| &it.name).map_or_else(|| self.id_of(what).title(), Into::into)
    }

    /// A text of a page or of the game, in `language` if a pack has translated it.
    pub fn text<'a>(&'a self, written: &'a str, language: &str) -> &'a str {
        let mut languages = [language, DEFAULT_LANGUAGE].into_iter().filter_map(|code| self.languages.get(code));
        languages.find_map(|it| it.texts.get(written)).map_or(written, String::as_str)
    }

    pub fn description(&self, what: Named, language: &str) -> Option<&str> {
        self.worded(what, language, |it| &it.description)
    }

    fn worded(&self, what: Named, language: &str, part: fn(&Wording) -> &Option<Arc<str>>) -> Option<&str> {
        let block = match what {
            Named::Item(item) => self.items[item].block.filter(|block| self.blocks[*block].item == Some(item)),
            Named::Machine(machine) => self.blocks.find(self.machines.id(machine).as_str()),
            _ => None,
        };
        let mut languages = [language, DEFAULT_LANGUAGE].into_iter().filter_map(|code| self.languages.get(code));
        languages.find_map(|Language { wordings: all, .. }| {
            [what].into_iter().chain(block.map(Named::Block)).find_map(|what| {
                let up_to = &all[..all.partition_point(|(named, _)| *named <= what)];
                up_to.iter().rev().take_while(|(named, _)| *named == what).find_map(|(_, it)| part(it).as_deref())
            })
        })
    }
}
