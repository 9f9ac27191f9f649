//! What a player's gear puts on the wheel.

use packwright_content::{AbilityId, Generation, Item, Stack};
use serde::{Deserialize, Serialize};

use crate::{Character, Entities, Kind, PlayerKey};

/// What a cell of the wheel holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Offer {
    /// By id.
    Ability(String),
    /// That of the item at this place among the inventory's stacks.
    Storage(u8),
}

/// Something that fills pages of the wheel, after the one that the player arranges.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// In the default language.
    pub title: String,
    pub offers: Vec<Offer>,
}

impl Source {
    /// It has each offer once. None if there are none.
    pub fn new(title: &str, all: impl Iterator<Item = Offer>) -> Option<Self> {
        let mut offers = Vec::new();
        all.for_each(|offer| offers.extend((!offers.contains(&offer)).then_some(offer)));
        (!offers.is_empty()).then(|| Self { title: title.into(), offers })
    }
}

impl Character {
    /// What is in hand, what is worn, the artifacts, and the beast that the item in hand is tuned to.
    pub fn sources(&self, key: PlayerKey, entities: &Entities, generation: &Generation) -> Vec<Source> {
        let offers = |all: &'_ [AbilityId]| {
            Vec::from_iter(all.iter().map(|it| Offer::Ability(generation.abilities.id(*it).to_string())))
        };
        let granted_by = |stack: Stack, is_artifact: bool| {
            let item: Option<&Item> = generation.item(stack).filter(|it| it.is_artifact == is_artifact);
            item.map(|it| offers(&it.abilities)).unwrap_or_default()
        };
        let of_artifacts = (0..).zip(self.inventory.on_player()).flat_map(|(place, stack)| {
            let storage = generation.item(stack).filter(|it| it.storage > 0).map(|_| Offer::Storage(place));
            granted_by(stack, true).into_iter().chain(storage)
        });
        let beast = self.beast(key, entities, generation).and_then(|it| match &it.kind {
            Kind::Creature(creature) => creature.key(generation),
            _ => None,
        });
        let all = [
            Source::new("In hand", granted_by(self.held(), false).into_iter()),
            Source::new("Worn", self.inventory.worn.iter().flat_map(|it| granted_by(*it, false))),
            Source::new("Artifacts", of_artifacts),
            Source::new("Beast", beast.into_iter().flat_map(|kind| offers(&generation.creatures[kind].orders))),
        ];
        all.into_iter().flatten().collect()
    }
}

/// Whether the ability with this id is learned, or offered by one of `sources`.
pub fn is_granted(id: &str, learned: &std::collections::BTreeSet<String>, sources: &[Source]) -> bool {
    let is_it = |offer: &Offer| matches!(offer, Offer::Ability(offered) if offered == id);
    learned.contains(id) || sources.iter().flat_map(|it| &it.offers).any(is_it)
}
