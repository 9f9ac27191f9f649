//! Conditions and resources that mods add. The machine pays and is paid in a mod's resource whole or not at all.

use packwright_content::{Id, ModEntry, ModValue, Recipe};

use crate::{HandlerCall, List, MachineView, step::Step};

/// Any thread may call it, for several machines at once.
pub trait Extensions: Send + Sync {
    fn holds(&self, condition: &Id, data: &ModValue, machine: MachineView<'_>) -> bool;

    /// None if the handler cannot or will not. Otherwise the id of its mod with that mod's new state, if it has one.
    fn handle(
        &self,
        handler: &Id,
        call: HandlerCall,
        amount: u64,
        machine: MachineView<'_>,
    ) -> Option<Option<(Id, ModValue)>>;
}

impl Step<'_> {
    pub(crate) fn mod_condition_holds(&self, id: &Id, data: &ModValue) -> bool {
        self.world.listeners.extensions.as_ref().is_some_and(|mods| mods.holds(id, data, MachineView(self)))
    }

    fn ask(&self, entry: &ModEntry, call: HandlerCall, recipe: &Recipe) -> Option<Option<(Id, ModValue)>> {
        let amount = entry.total(recipe.batch);
        self.world.listeners.extensions.as_ref()?.handle(&entry.handler, call, amount, MachineView(self))
    }

    #[inline]
    pub(crate) fn mods_allow(&self, list: List, recipe: &Recipe) -> bool {
        recipe.mod_entries.is_empty() || self.mod_shortage(list, recipe).is_none()
    }

    /// The first of the mods' resources in `list` that is not there, or has no room.
    #[cold]
    pub(crate) fn mod_shortage<'r>(&self, list: List, recipe: &'r Recipe) -> Option<&'r ModEntry> {
        let mut entries = recipe.mod_entries.iter().filter(|entry| entry.list == list);
        entries.find(|entry| self.ask(entry, HandlerCall::Simulate(list), recipe).is_none())
    }

    /// Commits the mods' resources in `lists`. It comes before the machine's own commit, which cannot fail; so if a handler
    /// goes back on its word, undoing the mods' states undoes everything.
    #[inline]
    pub(crate) fn settle_with_mods(&mut self, lists: &[List], recipe: &Recipe) -> bool {
        !recipe.mod_entries.iter().any(|entry| lists.contains(&entry.list)) || self.commit_to_mods(lists, recipe)
    }

    #[cold]
    fn commit_to_mods(&mut self, lists: &[List], recipe: &Recipe) -> bool {
        let before = self.state.aside.clone();
        let mut entries =
            lists.iter().flat_map(|list| recipe.mod_entries.iter().filter(move |entry| entry.list == *list));
        let is_whole = entries.all(|entry| {
            let answer = self.ask(entry, HandlerCall::Commit(entry.list), recipe);
            answer.map(|state| state.into_iter().for_each(|(id, state)| self.state.set_mod_state(id, state))).is_some()
        });
        if !is_whole {
            self.state.aside = before;
        }
        self.writes += 1;
        is_whole
    }

    /// Each handler that the recipe uses is told once. A refund is only for those that were paid at its start.
    #[inline]
    pub(crate) fn tell_mods(&mut self, call: HandlerCall, recipe: &Recipe) {
        if !recipe.mod_entries.is_empty() {
            self.tell_each_mod(call, recipe);
        }
    }

    #[cold]
    fn tell_each_mod(&mut self, call: HandlerCall, recipe: &Recipe) {
        for (nth, entry) in recipe.mod_entries.iter().enumerate() {
            let is_due = match call {
                HandlerCall::Refund => entry.list == List::Inputs,
                _ => recipe.mod_entries[..nth].iter().all(|earlier| earlier.handler != entry.handler),
            };
            if let Some((id, state)) = is_due.then(|| self.ask(entry, call, recipe)).flatten().flatten() {
                self.state.set_mod_state(id, state);
                self.writes += 1;
            }
        }
    }
}
