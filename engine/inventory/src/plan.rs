use packwright_content::{Entry, Generation, Resource, Stack, Trait};
use smallvec::SmallVec;

/// An amount to take from one slot, or to give to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub amount: u64,
    pub resource: Resource,
    pub slot: u16,
    /// Which entry of the matched list it serves. A remainder's is past the list's end.
    pub entry: u16,
}

impl Move {
    pub fn stack(self) -> Stack {
        Stack::new(self.resource, self.amount)
    }
}

/// What a match found. It holds for the slots as they were when it was made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub moves: SmallVec<[Move; 3]>,
    /// Whether first fit failed, and some entry had to give way to another.
    pub reassigned: bool,
}

impl Plan {
    /// How much the plan moves from or to one slot.
    #[inline]
    pub fn amount_at(&self, slot: usize) -> u64 {
        self.moves.iter().filter(|it| usize::from(it.slot) == slot).fold(0, |sum, it| sum.saturating_add(it.amount))
    }

    /// Cuts each entry with a chance down to the runs that win it, which may leave moves of nothing. `wins` rolls one
    /// chance, and `sources` tell what a fluid is worth as energy.
    #[inline]
    pub fn roll(&mut self, entries: &[Entry], sources: &[Trait], mut wins: impl FnMut(f64) -> bool) {
        for (number, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.chance < 1.0) {
            let won = if entry.is_catalyst() { 0 } else { (0..entry.runs).filter(|_| wins(entry.chance)).count() };
            let mut left = entry.amount.saturating_mul(won as u64);
            for planned in self.moves.iter_mut().filter(|it| usize::from(it.entry) == number) {
                let source = sources.iter().find(|it| it.slots.contains(&planned.slot.into()));
                let price = source.and_then(|it| it.price(entry, planned.resource)).unwrap_or(1);
                planned.amount = planned.amount.min(left.saturating_mul(price));
                left -= planned.amount / price;
            }
        }
    }

    /// Cuts the remainders in a plan for `entry_count` outputs down to those of what was `taken` in the end.
    pub fn keep_remainders_of(&mut self, taken: &[Move], entry_count: usize, generation: &Generation) {
        let remainder = |it: &Move| Some(Stack::new(generation.remainder(it.resource)?, it.amount));
        let mut owed = crate::totals(taken.iter().filter_map(remainder));
        for planned in self.moves.iter_mut().filter(|it| usize::from(it.entry) == entry_count) {
            planned.amount = crate::extract(&mut owed, planned.stack()).amount;
        }
        self.moves.retain(|planned| planned.amount > 0);
    }

    /// Commits a plan of inputs.
    #[inline]
    pub fn take(&self, slots: &mut [Stack]) {
        for planned in &self.moves {
            let slot = &mut slots[usize::from(planned.slot)];
            *slot = slot.with_amount(slot.amount - planned.amount);
        }
    }

    /// Commits a plan of outputs.
    #[inline]
    pub fn give(&self, slots: &mut [Stack]) {
        for planned in &self.moves {
            let slot = &mut slots[usize::from(planned.slot)];
            *slot = Stack::new(planned.resource, slot.amount + planned.amount);
        }
    }
}
