use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    sync::Arc,
    time::{Duration, Instant},
};

use packwright_base::{Code, Diagnostic};
use packwright_content::{Generation, Group, MachineVerb, StateId, Test, Verb};
use packwright_inventory::{extract, insert};
use packwright_machines::{Handle, Machine, Pace};
use packwright_server::{Land, Server, Settings};

use crate::check;

/// A test that has been run.
pub struct Run {
    /// Empty if it passed.
    pub failures: Vec<Diagnostic>,
    pub worst_tick: Duration,
    /// As the last tick left it.
    pub server: Server,
}

pub fn run(generation: &Arc<Generation>, test: &Test, pace: Pace) -> Run {
    let server = Server::new(generation.clone(), Settings { seed: test.seed, land: Land::Empty, pace });
    let mut run = Run { failures: Vec::new(), worst_tick: Duration::ZERO, server };
    run.server.machines().reserve(test.groups.iter().map(|group| group.count.element_product() as usize).sum());
    match test.groups.iter().map(|group| place(&mut run.server, group)).collect::<Result<Vec<_>, _>>() {
        Ok(groups) => run.play(generation, test, &groups),
        Err(failure) => run.failures.push(*failure),
    }
    run
}

fn place(server: &mut Server, group: &Group) -> Result<Vec<Handle>, Box<Diagnostic>> {
    let mut handles = Vec::new();
    for cell in group.cells() {
        let placed = match (group.state, group.machine) {
            (Some(state), _) => server.put_block(cell, state),
            (None, Some(kind)) if server.world().get(cell).unwrap_or_default() == StateId::AIR => {
                server.machines().place(kind, cell).map(Some)
            }
            _ => None,
        };
        let taken =
            || Diagnostic::new(Code::FailedExpectation, group.place.clone(), format!("something is already at {cell}"));
        handles.extend(placed.ok_or_else(taken)?);
    }
    Ok(handles)
}

impl Run {
    fn play(&mut self, generation: &Generation, test: &Test, groups: &[Vec<Handle>]) {
        let mut acts: BinaryHeap<_> =
            test.acts.iter().enumerate().map(|(number, act)| Reverse((act.tick, number))).collect();
        let mut expectations: Vec<_> = test.expectations.iter().collect();
        expectations.sort_by_key(|expectation| expectation.tick);
        let mut expectations = expectations.into_iter().peekable();
        for tick in 0..test.ticks {
            let started = Instant::now();
            while let Some(&Reverse((_, number))) = acts.peek().filter(|Reverse((due, _))| *due == tick) {
                acts.pop();
                acts.extend(test.acts[number].every.map(|every| Reverse((tick + every, number))));
                let machines = self.server.machines();
                match test.acts[number].verb {
                    Verb::Weather(weather) => machines.set_weather(weather),
                    Verb::On(group, verb) => {
                        groups[group].iter().for_each(|&it| perform(verb, machines.touch(it), generation))
                    }
                }
            }
            self.server.tick();
            self.worst_tick = self.worst_tick.max(started.elapsed());
            while let Some(expectation) = expectations.next_if(|expectation| expectation.tick == tick) {
                let (group, handles) = (&test.groups[expectation.group], &groups[expectation.group]);
                // Copies tend to fail alike, so the first that does speaks for them all.
                let failures = handles
                    .iter()
                    .map(|&it| check::failures(expectation, group, self.server.machines().look(it), generation));
                self.failures.extend(failures.into_iter().find(|failures| !failures.is_empty()).unwrap_or_default());
            }
        }
    }
}

fn perform(verb: MachineVerb, machine: &mut Machine, generation: &Generation) {
    let Some(traits) = machine.kind().map(|kind| &generation.machines[kind].traits) else { return };
    match verb {
        MachineVerb::Insert { store, stack } => {
            let limit = traits[store].limit(stack.resource, generation);
            insert(&mut machine.slots_mut()[traits[store].slots.clone()], stack, limit);
        }
        MachineVerb::Extract { store, stack } => {
            extract(&mut machine.slots_mut()[traits[store].slots.clone()], stack);
        }
        MachineVerb::Signal(level) => machine.set_signal(level),
        MachineVerb::Suspend(suspended) => machine.suspend(suspended),
    }
}
