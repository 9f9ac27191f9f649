//! What items hold. Such an item has a mark of its own, and the world keeps the slots under that mark, so they go
//! wherever the item goes without ever being copied.

use std::collections::{BTreeMap, BTreeSet};

use packwright_content::{Generation, MenuId, Remap, Stack};

use crate::Character;

#[derive(Debug, Default)]
pub struct Storages {
    /// By mark, which is never 0. There may be more slots than the item has now.
    slots: BTreeMap<u32, Vec<Stack>>,
    changed: BTreeSet<u32>,
}

impl FromIterator<(u32, Vec<Stack>)> for Storages {
    fn from_iter<I: IntoIterator<Item = (u32, Vec<Stack>)>>(all: I) -> Self {
        Self { slots: all.into_iter().collect(), changed: BTreeSet::new() }
    }
}

impl Storages {
    /// By mark.
    pub fn all(&self) -> impl Iterator<Item = (u32, &[Stack])> {
        self.slots.iter().map(|(mark, slots)| (*mark, &slots[..]))
    }

    /// The first `count` slots under a mark.
    pub fn slots(&self, mark: u32, count: usize) -> Vec<Stack> {
        let kept = self.slots.get(&mark).into_iter().flatten().copied();
        kept.chain(std::iter::repeat(Stack::EMPTY)).take(count).collect()
    }

    pub fn slots_mut(&mut self, mark: u32, count: usize) -> &mut [Stack] {
        self.changed.insert(mark);
        let slots = self.slots.entry(mark).or_default();
        slots.resize(count.max(slots.len()), Stack::EMPTY);
        &mut slots[..count]
    }

    pub fn renumber(&mut self, remap: &Remap) {
        self.slots.values_mut().flatten().for_each(|stack| *stack = remap.stack(*stack));
    }

    /// Those that have changed since the last call, or all.
    pub fn take_changes(&mut self, all: bool) -> Vec<(u32, Vec<Stack>)> {
        self.changed.extend(self.slots.keys().filter(|_| all));
        std::mem::take(&mut self.changed).into_iter().map(|mark| (mark, self.slots[&mark].clone())).collect()
    }
}

impl Character {
    /// Opens the storage of the item at `place` among the inventory's stacks, which gets a mark from `marks` if it has
    /// none. What lies in slots that it no longer has is handed to the player.
    pub fn open_storage(
        &mut self,
        place: usize,
        storages: &mut Storages,
        generation: &Generation,
        marks: impl FnMut() -> u32,
    ) -> Option<()> {
        let stack = self.inventory.on_player().nth(place)?;
        let (menu, mut mark) = (generation.storage_menu(stack)?, stack.resource.wear);
        if !storages.slots.contains_key(&mark) {
            mark = std::iter::repeat_with(marks).find(|it| *it != 0 && !storages.slots.contains_key(it))?;
        }
        let count = generation.menus[menu].slot_count();
        storages.slots_mut(mark, count);
        // Of a stack from before the item had storage, one gets the mark.
        let one = self.inventory.stacks_mut().nth(place)?;
        (one.amount, one.resource.wear) = (1, mark);
        self.open_menu(menu, None, generation);
        self.powers.opened = mark;
        let excess = storages.slots.get_mut(&mark)?.split_off(count);
        [stack.less(1)].into_iter().chain(excess).for_each(|it| self.inventory.take_in(it, generation));
        Some(())
    }

    /// The menu of the storage that was opened last, while that item is still on the player.
    pub fn reachable_storage(&self, generation: &Generation) -> Option<MenuId> {
        let marked = self.inventory.on_player().filter(|it| it.resource.wear == self.powers.opened);
        marked.filter(|_| self.powers.opened != 0).find_map(|it| generation.storage_menu(it))
    }

    /// The mark and the size of the storage that the open menu shows.
    pub fn shown_storage(&self, generation: &Generation) -> Option<(u32, usize)> {
        let menu = &generation.menus[self.session.as_ref()?.menu];
        menu.storage_of.map(|_| (self.powers.opened, menu.slot_count()))
    }
}
