//! What one `[[place]]` of a test has put in the world, and what acts do to it.

use std::collections::BTreeMap;

use packwright_base::{Code, Diagnostic};
use packwright_content::{Generation, Group, GroupVerb, Stack, StateId};
use packwright_machines::{Handle, Machine};
use packwright_server::Server;

use crate::check::{Subject, plain};

pub(crate) struct Copies<'a> {
    group: &'a Group,
    /// In the order of the group's cells. None for a block with no machine, and for what is broken.
    handles: Vec<Option<Handle>>,
    /// What the test's player has had from each, by its number.
    given: BTreeMap<usize, Vec<Stack>>,
}

impl<'a> Copies<'a> {
    pub(crate) fn new(group: &'a Group) -> Self {
        Self { group, handles: Vec::new(), given: BTreeMap::new() }
    }

    pub(crate) fn subjects(&self) -> impl Iterator<Item = Subject<'_>> {
        self.group.cells().zip(&self.handles).enumerate().map(|(number, (cell, handle))| Subject {
            name: &self.group.name,
            cell,
            handle: *handle,
            given: self.given.get(&number).map_or(&[], |it| it),
        })
    }

    pub(crate) fn place(&mut self, server: &mut Server) -> Result<(), Box<Diagnostic>> {
        let group = self.group;
        let place = |cell| {
            let placed = match (group.state, group.machine) {
                (Some(state), _) => server.put_block(cell, state),
                (None, Some(kind)) if server.world().get(cell).unwrap_or_default() == StateId::AIR => {
                    server.machines().place(kind, cell, group.facing).map(Some)
                }
                _ => None,
            };
            placed.ok_or_else(|| {
                let message = format!("something is already at {cell}");
                Box::new(Diagnostic::new(Code::FailedExpectation, group.place.clone(), message))
            })
        };
        self.handles = group.cells().map(place).collect::<Result<_, _>>()?;
        Ok(())
    }

    pub(crate) fn build_structures(&self, server: &mut Server) {
        for cell in self.group.cells().take_while(|_| !self.group.structure.is_empty()) {
            self.group.structure.iter().for_each(|(offset, state)| _ = server.put_block(cell + offset, *state));
        }
    }

    pub(crate) fn perform(&mut self, verb: &GroupVerb, server: &mut Server) -> Result<(), Box<Diagnostic>> {
        let generation = server.generation().clone();
        match verb {
            GroupVerb::Place => return self.place(server),
            GroupVerb::Break => {
                for (number, cell) in self.group.cells().enumerate() {
                    self.given
                        .entry(number)
                        .or_default()
                        .extend(server.break_block(cell, None).unwrap_or_default().concat());
                    self.handles[number] = None;
                }
            }
            GroupVerb::Use(wanted) => {
                for (number, cell) in self.group.cells().enumerate() {
                    let given = self.given.entry(number).or_default();
                    let owned = given
                        .iter()
                        .position(|it| !wanted.is_empty() && plain(it.resource, &generation) == wanted.resource);
                    let mut held = owned.map_or(*wanted, |place| given.remove(place));
                    given.extend(server.use_block(cell, &mut held).into_iter().flatten());
                    given.extend((!held.is_empty()).then_some(held));
                }
            }
            _ => self.handles.iter().flatten().for_each(|handle| self.operate(verb, *handle, server, &generation)),
        }
        Ok(())
    }

    #[inline]
    fn operate(&self, verb: &GroupVerb, handle: Handle, server: &mut Server, generation: &Generation) {
        let (machines, traits) =
            (server.machines(), self.group.machine.map_or(&[][..], |it| &generation.machines[it].traits));
        match *verb {
            GroupVerb::Insert { store, stack } => _ = machines.insert(handle, &traits[store], stack),
            GroupVerb::Extract { store, stack } => machines.change(handle, |machine: &mut Machine| {
                let mut wanted = stack.amount;
                let mut take = |held: Stack| {
                    let taken =
                        if plain(held.resource, generation) == stack.resource { wanted.min(held.amount) } else { 0 };
                    wanted -= taken;
                    held.with_amount(held.amount - taken)
                };
                match store {
                    Some(store) => {
                        machine.slots_mut()[traits[store].slots.clone()].iter_mut().for_each(|it| *it = take(*it))
                    }
                    None => machine.drain_overflow(take),
                }
            }),
            GroupVerb::Signal(level) => machines.change(handle, |machine| machine.set_signal(level)),
            GroupVerb::Do(deed) => machines.perform(handle, deed),
            GroupVerb::Set(ref values) => {
                values.iter().for_each(|(number, it)| machines.set_value(handle, *number, it.clone()))
            }
            GroupVerb::Use(_) | GroupVerb::Break | GroupVerb::Place => {}
        }
    }
}
