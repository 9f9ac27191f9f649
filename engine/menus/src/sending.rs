//! Where a shift-click sends a stack.

use packwright_content::*;
use packwright_inventory::insert;

use crate::{Menu, slots::Spot};

impl<'a> Menu<'a> {
    /// Returns what stays. From the player's own slots it goes onto their body, into the menu, or across the hotbar.
    pub(crate) fn send(&mut self, mut stack: Stack, from: Spot<'_>) -> Stack {
        let generation = self.generation;
        let Spot::Carried(index) = from else {
            // What is won or stored lands by the hand, and what is only taken back lands in the bag.
            let is_gain = matches!(from, Spot::Stored(store, _) if store.io != Io::In);
            return self.inventory.receive_as_shown(stack, is_gain, generation);
        };
        let worn = Spot::worn_at(stack.resource, generation).filter(|it| self.inventory.worn[*it].is_empty());
        if let Some(part) = worn.filter(|_| self.kind.is_personal) {
            return insert(&mut self.inventory.worn[part..=part], stack, 1);
        }
        let homes = if self.kind.is_personal { Vec::new() } else { self.homes(stack.resource) };
        if homes.is_empty() {
            let (hotbar, bag) = self.inventory.slots.split_at_mut(HOTBAR_SLOTS);
            return insert(
                if index < HOTBAR_SLOTS { bag } else { hotbar },
                stack,
                generation.max_stack(stack.resource),
            );
        }
        for home in homes {
            stack = insert(&mut self.slots[home.slots.clone()], stack, home.limit(stack.resource, generation));
        }
        stack
    }

    /// The containers that a recipe would take it from, or else those a fuel would, or else those that only hold things.
    fn homes(&self, resource: Resource) -> Vec<&'a Trait> {
        let (generation, kind) = (self.generation, self.kind);
        let of_machine = kind.machine.and_then(|machine| generation.machines[machine].recipe_type);
        let recipe_type = of_machine.or(kind.crafting.map(|it| it.recipe_type)).map(|it| &generation.recipe_types[it]);
        let indexes = || recipe_type.into_iter().flat_map(RecipeType::indexes);
        let stores = || kind.item_containers().filter(|it| it.io != Io::Out);
        let wanted_by =
            |index| stores().filter(|it| it.io != Io::None && it.wants(resource, index)).collect::<Vec<_>>();
        indexes().map(wanted_by).find(|homes| !homes.is_empty()).unwrap_or_else(|| {
            stores().filter(|it| it.io == Io::None || !indexes().any(|index| index.draws_on(it))).collect()
        })
    }
}
