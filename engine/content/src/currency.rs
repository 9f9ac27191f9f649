pub use packwright_format::MOST_WORTH;

use crate::{Generation, ItemId, Resource};

#[derive(Clone, Debug)]
pub struct Currency {
    /// With their worths, from the most to the least. The last is worth 1.
    pub coins: Vec<(ItemId, u32)>,
    /// It has no durability, and keeps the sum that is written on it as its [wear](Resource::wear).
    pub note: Option<ItemId>,
}

impl Currency {
    /// None for all but its coins.
    pub fn coin_worth(&self, resource: Resource) -> Option<u32> {
        self.coins.iter().find(|(coin, _)| Resource::of_item(*coin) == resource).map(|(_, worth)| *worth)
    }

    /// None for all but its notes.
    pub fn note_worth(&self, resource: Resource) -> Option<u32> {
        self.note.filter(|note| Resource::of_item(*note).number == resource.number).map(|_| resource.wear)
    }
}

impl Generation {
    /// Of one coin or note, in its own currency.
    pub fn worth(&self, resource: Resource) -> Option<u32> {
        self.currencies.values().iter().find_map(|it| it.coin_worth(resource).or(it.note_worth(resource)))
    }
}
