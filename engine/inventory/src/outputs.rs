use packwright_content::{Entry, Generation, Stack, Trait, TraitType};

use crate::{Move, Plan, distinct::by_groups};

/// Outputs to be given, with every chance won, and the remainders of what was `taken` for them.
#[derive(Clone, Copy)]
pub struct Outputs<'a> {
    pub entries: &'a [Entry],
    /// What is needed but not used up is here with an amount of 0.
    pub taken: &'a [Move],
    pub slots: &'a [Stack],
    pub generation: &'a Generation,
}

impl Outputs<'_> {
    /// Finds room for them all in `sinks`, and says if it could.
    /// First fit only; within a trait, matching stacks are topped up before an empty slot is used.
    #[inline(always)]
    pub fn fit(self, sinks: &[Trait], plan: &mut Plan) -> bool {
        let fits = |number, sinks: &[Trait], plan: &mut Plan| self.place_entry(number, sinks, plan).is_empty();
        let entries_fit = match !self.entries.is_empty() && sinks.iter().any(|sink| sink.distinct) {
            true => by_groups(self.entries, sinks, plan, |chosen, sinks, plan| {
                chosen.iter().all(|it| fits(*it, sinks, plan))
            }),
            false => (0..self.entries.len()).all(|number| fits(number, sinks, plan)),
        };
        entries_fit && self.taken.iter().all(|taken| self.place_remainder(taken, sinks, plan).is_empty())
    }

    /// What there is no room for, if no trait were `distinct`.
    pub fn excess(self, sinks: &[Trait]) -> Vec<Stack> {
        let plan = &mut Plan::default();
        let mut excess: Vec<Stack> =
            (0..self.entries.len()).map(|number| self.place_entry(number, sinks, plan)).collect();
        excess.extend(self.taken.iter().map(|taken| self.place_remainder(taken, sinks, plan)));
        crate::totals(excess).into_vec()
    }

    #[inline]
    fn place_entry(self, number: usize, sinks: &[Trait], plan: &mut Plan) -> Stack {
        let entry = &self.entries[number];
        let mut resource = entry.ingredient.members()[0];
        if let Some(model) = entry.components_from.and_then(|input| self.taken.iter().find(|it| it.entry == input)) {
            resource = self.generation.dressed_like(resource, model.resource);
        }
        self.place(Stack::new(resource, entry.total()), number, sinks.iter().filter(|sink| sink.serves(entry)), plan)
    }

    #[inline(always)]
    fn place_remainder(self, taken: &Move, sinks: &[Trait], plan: &mut Plan) -> Stack {
        let Some(remainder) = self.generation.remainder(taken.resource) else { return Stack::EMPTY };
        let sinks = sinks.iter().filter(|sink| sink.kind == TraitType::Items);
        self.place(Stack::new(remainder, taken.amount), self.entries.len(), sinks, plan)
    }

    /// Returns what is left.
    #[inline]
    fn place<'t>(self, stack: Stack, entry: usize, sinks: impl Iterator<Item = &'t Trait>, plan: &mut Plan) -> Stack {
        let Stack { resource, amount: mut left } = stack;
        for sink in sinks {
            let limit = sink.limit(resource, self.generation);
            for topping_up in [true, false] {
                for slot in sink.slots.clone() {
                    let mut held = self.slots[slot];
                    for planned in plan.moves.iter().filter(|it| usize::from(it.slot) == slot) {
                        held = Stack::new(planned.resource, held.amount + planned.amount);
                    }
                    let suits =
                        if topping_up { !held.is_empty() && held.resource == resource } else { held.is_empty() };
                    let amount = left.min(limit.saturating_sub(held.amount));
                    if suits && amount > 0 {
                        plan.moves.push(Move { amount, resource, slot: slot as u16, entry: entry as u16 });
                        left -= amount;
                        if left == 0 {
                            return Stack::EMPTY;
                        }
                    }
                }
            }
        }
        stack.with_amount(left)
    }
}
