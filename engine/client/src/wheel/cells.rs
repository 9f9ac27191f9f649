//! What each cell of the wheel shows, in the ring, the grid and the editor alike.

use packwright_actors::{Character, Hindrance, Offer, Source, is_granted};
use packwright_content::{Named, Resource, Stack};
use packwright_hud::WheelPages;
use packwright_menus::Wording;

use crate::Replica;

/// All that a player's wheel is made from.
#[derive(Clone, Copy)]
pub(crate) struct Holdings<'a> {
    pub character: &'a Character,
    pub sources: &'a [Source],
    pub wording: Wording<'a>,
}

pub(crate) struct Cell {
    pub offer: Offer,
    pub icon: Stack,
    /// The share of its cooldown that is left.
    pub cooling: f32,
    /// Whether anything else keeps it from being used.
    pub is_barred: bool,
    pub is_on: bool,
    hindrance: Option<Hindrance>,
}

impl<'a> Holdings<'a> {
    pub(crate) fn of(replica: &'a Replica) -> Self {
        let wording = Wording { catalog: replica.catalog(), language: replica.language() };
        Self { character: replica.character(), sources: replica.sources(), wording }
    }

    /// Whether anything is on the wheel.
    pub(crate) fn has_any(self) -> bool {
        let (abilities, layout) = (&self.wording.catalog.generation().abilities, &self.character.powers.layout);
        !self.sources.is_empty() || layout.iter().flatten().any(|id| abilities.find(id).is_some())
    }

    pub(crate) fn pages(self) -> WheelPages<Cell> {
        let first = self.character.powers.layout.clone().map(|id| self.cell(Offer::Ability(id?)));
        let cells = |source: &Source| source.offers.iter().filter_map(|it| self.cell(it.clone())).collect();
        WheelPages::new(first, self.sources.iter().map(cells))
    }

    /// None for what is no longer there.
    pub(crate) fn cell(self, offer: Offer) -> Option<Cell> {
        let (generation, powers) = (self.wording.catalog.generation(), &self.character.powers);
        let id = match &offer {
            Offer::Ability(id) => id,
            Offer::Storage(place) => {
                let stack = self.character.inventory.on_player().nth((*place).into());
                let icon = stack.filter(|it| generation.storage_menu(*it).is_some())?;
                return Some(Cell { offer, icon, cooling: 0.0, is_barred: false, is_on: false, hindrance: None });
            }
        };
        let key = generation.abilities.find(id)?;
        let (ability, is_on) = (&generation.abilities[key], powers.switches.contains_key(id));
        let hindrance = powers.hindrance(key, is_granted(id, &powers.learned, self.sources), generation);
        let (cooling, is_barred) = match hindrance {
            Some(Hindrance::Cooling(left)) => (left as f32 / ability.cooldown.max(left).max(1) as f32, false),
            other => (0.0, other.is_some()),
        };
        Some(Cell { offer, icon: Stack::new(Resource::of_item(ability.icon), 1), cooling, is_barred, is_on, hindrance })
    }

    /// A cell's name, and then the lines under it.
    pub(crate) fn describe(self, cell: &Cell) -> Vec<String> {
        let (wording, generation) = (self.wording, self.wording.catalog.generation());
        let key = match &cell.offer {
            Offer::Ability(id) => generation.abilities.find(id),
            Offer::Storage(_) => return vec![wording.text("Storage"), wording.title(cell.icon.resource)],
        };
        let Some(key) = key else { return Vec::new() };
        let state = match cell.hindrance {
            Some(Hindrance::NotGranted) => Some(wording.text("Nothing grants it now")),
            Some(Hindrance::Cooling(_)) => Some(wording.text("Not ready yet")),
            Some(Hindrance::Lacks(reserve)) => Some(wording.lack(reserve)),
            None => generation.abilities[key].is_switch.then(|| wording.text(if cell.is_on { "On" } else { "Off" })),
        };
        [wording.name(Named::Ability(key))].into_iter().chain(wording.ability(key)).chain(state).collect()
    }
}
