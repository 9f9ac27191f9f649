use packwright_content::{Generation, PLAYER_SLOTS, Remap, Stack};
use packwright_inventory::insert;

/// What a player carries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inventory {
    pub slots: [Stack; PLAYER_SLOTS],
    /// The stack on the pointer. If the slots have no room for it when a menu closes, it stays here.
    pub cursor: Stack,
}

impl Default for Inventory {
    fn default() -> Self {
        Self { slots: [Stack::EMPTY; PLAYER_SLOTS], cursor: Stack::EMPTY }
    }
}

impl Inventory {
    /// Returns what does not fit.
    pub fn receive(&mut self, stack: Stack, generation: &Generation) -> Stack {
        insert(&mut self.slots, stack, generation.max_stack(stack.resource))
    }

    /// Receives all of `stacks` or none, and says which.
    pub fn receive_all(&mut self, stacks: impl IntoIterator<Item = Stack>, generation: &Generation) -> bool {
        let mut after = self.clone();
        let fits = stacks.into_iter().all(|stack| after.receive(stack, generation).is_empty());
        if fits {
            *self = after;
        }
        fits
    }

    pub fn put_cursor_away(&mut self, generation: &Generation) {
        self.cursor = self.receive(self.cursor, generation);
    }

    pub fn use_one(&mut self, slot: usize) {
        self.slots[slot] = self.slots[slot].with_amount(self.slots[slot].amount.saturating_sub(1));
    }

    /// A stack over a lowered `max_stack` stays whole, and only shrinks from then on.
    pub fn renumber(&mut self, remap: &Remap) {
        self.slots.iter_mut().chain([&mut self.cursor]).for_each(|stack| *stack = remap.stack(*stack));
    }
}
