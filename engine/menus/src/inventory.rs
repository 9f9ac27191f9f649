use packwright_content::{Generation, HOTBAR_SLOTS, PLAYER_SLOTS, Stack, WORN_SLOTS};
use packwright_inventory::insert;

/// What a player carries. A stack over a lowered `max_stack` stays whole, and only shrinks from then on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inventory {
    pub slots: [Stack; PLAYER_SLOTS],
    pub worn: [Stack; WORN_SLOTS],
    /// The stack on the pointer.
    pub cursor: Stack,
    /// What has just left the player's hands, and is about to land on the ground.
    pub spilt: Vec<Stack>,
}

impl Default for Inventory {
    fn default() -> Self {
        let (worn, cursor, spilt) = Default::default();
        Self { slots: [Stack::EMPTY; PLAYER_SLOTS], worn, cursor, spilt }
    }
}

impl Inventory {
    /// Returns what does not fit.
    pub fn receive(&mut self, stack: Stack, generation: &Generation) -> Stack {
        insert(&mut self.slots, stack, generation.max_stack(stack.resource))
    }

    /// Fills the slots as a page shows them, the bag above the hotbar, from the first or from the last.
    pub(crate) fn receive_as_shown(&mut self, stack: Stack, from_last: bool, generation: &Generation) -> Stack {
        let mut order: Vec<usize> = (HOTBAR_SLOTS..PLAYER_SLOTS).chain(0..HOTBAR_SLOTS).collect();
        if from_last {
            order.reverse();
        }
        let mut slots: Vec<Stack> = order.iter().map(|index| self.slots[*index]).collect();
        let left = insert(&mut slots, stack, generation.max_stack(stack.resource));
        order.into_iter().zip(slots).for_each(|(index, stack)| self.slots[index] = stack);
        left
    }

    /// Spills what does not fit.
    pub fn take_in(&mut self, stack: Stack, generation: &Generation) {
        let left = self.receive(stack, generation);
        self.spill(left);
    }

    pub fn spill(&mut self, stack: Stack) {
        self.spilt.extend((!stack.is_empty()).then_some(stack));
    }

    /// The slots, what is worn, the cursor, and then what is spilt.
    pub fn stacks(&self) -> impl Iterator<Item = Stack> {
        self.slots.iter().chain(&self.worn).chain([&self.cursor]).chain(&self.spilt).copied()
    }

    /// The same, less what is spilt.
    pub fn on_player(&self) -> impl Iterator<Item = Stack> {
        self.stacks().take(PLAYER_SLOTS + WORN_SLOTS + 1)
    }

    pub fn stacks_mut(&mut self) -> impl Iterator<Item = &mut Stack> {
        self.slots.iter_mut().chain(&mut self.worn).chain([&mut self.cursor]).chain(&mut self.spilt)
    }
}

/// In the order of [`Inventory::stacks`].
impl FromIterator<Stack> for Inventory {
    fn from_iter<I: IntoIterator<Item = Stack>>(stacks: I) -> Self {
        let (mut inventory, mut stacks) = (Self::default(), stacks.into_iter());
        inventory.stacks_mut().zip(&mut stacks).for_each(|(slot, stack)| *slot = stack);
        stacks.for_each(|stack| inventory.spill(stack));
        inventory
    }
}
