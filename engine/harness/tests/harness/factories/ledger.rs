//! Books kept from recipes alone: what their lists say was taken and given. A run's inputs are entered once they can no
//! longer be refunded: when it finishes, or first gives a per-tick output.

use std::{collections::BTreeMap, sync::Mutex};

use packwright_content::{Entry, Id};
use packwright_machines::{Effect, Event, HandlerCall, Hook, Hooks, List, Listener, MachineView};

#[derive(Default)]
pub(super) struct Ledger(Mutex<Books>);

#[derive(Default)]
struct Books {
    /// By resource.
    made: BTreeMap<u32, i128>,
    /// By cell, the ticks on which the run there has given something.
    emitting_ticks: BTreeMap<[i32; 3], u32>,
    commits: u64,
}

impl Books {
    fn enter(&mut self, entries: &[Entry], sign: i128) {
        for entry in entries.iter().filter(|entry| !entry.is_catalyst()) {
            *self.made.entry(entry.ingredient.members()[0].number).or_default() += sign * i128::from(entry.total());
            self.commits += 1;
        }
    }
}

impl Ledger {
    pub(super) fn add_to(&self, totals: &mut [i128]) {
        self.0.lock().unwrap().made.iter().for_each(|(resource, made)| totals[*resource as usize] += made);
    }

    pub(super) fn commits(&self) -> u64 {
        self.0.lock().unwrap().commits
    }
}

impl Listener for Ledger {
    fn hooks(&self, _: &Id) -> Hooks {
        Hooks::of(&[Hook::Handler, Hook::BeforeRecipeWorking])
    }

    fn on(&self, event: Event<'_>, machine: MachineView<'_>) -> Vec<Effect> {
        let (books, cell) = (&mut *self.0.lock().unwrap(), machine.cell().to_array());
        match event {
            Event::BeforeRecipeWorking { .. } => _ = books.emitting_ticks.insert(cell, 0),
            Event::Handler { call: HandlerCall::Commit(list), recipe } => match list {
                List::Inputs if recipe.id.name() == "fuel" => books.enter(&recipe.inputs, -1),
                List::TickInputs => books.enter(&recipe.tick_inputs, -1),
                List::TickOutputs if !recipe.tick_outputs.is_empty() => {
                    books.enter(&recipe.tick_outputs, 1);
                    let ticks = books.emitting_ticks[&cell] + 1;
                    assert!(ticks <= recipe.duration, "{} emits for too long", recipe.id);
                    books.enter(if ticks == 1 { &recipe.inputs } else { &[] }, -1);
                    books.emitting_ticks.insert(cell, ticks);
                }
                List::Outputs => {
                    books.enter(&recipe.outputs, 1);
                    books.enter(if recipe.tick_outputs.is_empty() { &recipe.inputs } else { &[] }, -1);
                }
                List::Inputs | List::TickOutputs => {}
            },
            _ => {}
        }
        Vec::new()
    }
}
