use crate::{ItemId, MachineId, RecipeTypeId, ScreenId, Trait, TraitType};

/// The container id under which every menu shows the player's own slots.
pub const PLAYER_INVENTORY: &str = "player_inventory";
/// The first nine are the hotbar.
pub const PLAYER_SLOTS: usize = 36;
pub const HOTBAR_SLOTS: usize = 9;
/// The container of what the player wears, with a slot for each [`BodyPart`](crate::BodyPart).
pub const WORN: &str = "worn";
pub const WORN_SLOTS: usize = 4;
/// The containers in which a crafting menu shows what it would make, and all that it could.
pub const RESULT: &str = "result";
pub const CHOICES: &str = "choices";
pub const CHOICE_SLOTS: usize = 64;
/// The container of an item's storage, and the length of its rows.
pub const STORAGE: &str = "storage";
pub const STORAGE_ROW: usize = 9;

#[derive(Clone, Debug)]
pub struct Menu {
    /// Without one, the slots are the viewer's own while it is open.
    pub machine: Option<MachineId>,
    pub screen: ScreenId,
    /// Their slots lie end to end. With a machine, they are its traits.
    pub containers: Vec<Trait>,
    pub dealings: crate::Dealings,
    pub crafting: Option<Crafting>,
    pub is_personal: bool,
    pub is_information: bool,
    /// The item whose storage it shows.
    pub storage_of: Option<ItemId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Crafting {
    pub recipe_type: RecipeTypeId,
    /// Of its rows, if it is a grid.
    pub width: Option<usize>,
}

impl Menu {
    /// Whether its slots are the viewer's, to be handed back when it closes.
    pub fn has_own_slots(&self) -> bool {
        self.machine.is_none() && self.storage_of.is_none()
    }

    pub fn slot_count(&self) -> usize {
        self.containers.last().map_or(0, |last| last.slots.end)
    }

    /// Those that players can reach into.
    pub fn item_containers(&self) -> impl Iterator<Item = &Trait> + Clone {
        self.seen_containers().filter(|_| self.dealings.guests_see.is_none())
    }

    /// Those, and the ones that guests may only look at.
    pub fn seen_containers(&self) -> impl Iterator<Item = &Trait> + Clone {
        self.containers.iter().filter(|it| it.kind == TraitType::Items && !it.is_hand && !self.hides(it))
    }

    fn hides(&self, container: &Trait) -> bool {
        self.dealings.guests_see.as_ref().is_some_and(|seen| !seen.iter().any(|it| **it == *container.name))
    }

    /// Every container that its page may show, with its size.
    pub fn shown(&self) -> Vec<(&str, usize)> {
        let crafted = [(RESULT, 1), (CHOICES, CHOICE_SLOTS)].into_iter().filter(|_| self.crafting.is_some());
        let own = self.seen_containers().map(|it| (&*it.name, it.slots.len()));
        let own = own.chain(self.dealings.is_shared.then(|| (crate::PARTNER, self.slot_count())));
        own.chain(crafted).chain([(PLAYER_INVENTORY, PLAYER_SLOTS), (WORN, WORN_SLOTS)]).collect()
    }
}
