//! What one `[[place]]` of a test has put in the world, and what acts do to it.

use std::collections::BTreeMap;

use packwright_content::{Generation, Group, GroupVerb, Stack, StateId, Trait};
use packwright_machines::{Handle, Machine};
use packwright_server::Server;

use crate::{
    check::{Subject, plain},
    glossary::Glossary,
};

pub(crate) struct Copies<'a> {
    pub group: &'a Group,
    /// In the order of the group's cells. None for a block with no machine, and for what is broken.
    handles: Vec<Option<Handle>>,
    /// What the test's player has had from each, by its number. Resources are numbered as the test has them.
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

    /// For when handles may have gone stale. A machine of another kind is no copy.
    pub(crate) fn find_again(&mut self, server: &mut Server, glossary: &Glossary) {
        let kind = self.group.machine.and_then(|kind| glossary.machine(kind, server.generation()).ok());
        let machines = server.machines();
        let find = |cell| machines.at(cell).filter(|it| kind.is_some() && machines.look(*it).kind() == kind);
        self.handles = self.group.cells().map(find).collect();
    }

    pub(crate) fn place(&mut self, server: &mut Server, glossary: &Glossary) -> Result<(), String> {
        let group = self.group;
        let state = group.state.map(|state| glossary.state(state, server.generation())).transpose()?;
        let kind = group.machine.map(|kind| glossary.machine(kind, server.generation())).transpose()?;
        let place = |cell| {
            let placed = match (state, kind) {
                (Some(state), _) => server.put_block(cell, state),
                (None, Some(kind)) if server.world().get(cell).unwrap_or_default() == StateId::AIR => {
                    server.machines().place(kind, cell, group.facing).map(Some)
                }
                _ => None,
            };
            placed.ok_or_else(|| format!("something is already at {cell}"))
        };
        self.handles = group.cells().map(place).collect::<Result<_, _>>()?;
        Ok(())
    }

    pub(crate) fn build_structures(&self, server: &mut Server) {
        for cell in self.group.cells().take_while(|_| !self.group.structure.is_empty()) {
            self.group.structure.iter().for_each(|(offset, state)| _ = server.put_block(cell + offset, *state));
        }
    }

    pub(crate) fn perform(
        &mut self,
        verb: &GroupVerb,
        server: &mut Server,
        glossary: &mut Glossary,
    ) -> Result<(), String> {
        let generation = server.generation().clone();
        match verb {
            GroupVerb::Place => return self.place(server, glossary),
            GroupVerb::Break => {
                for (number, cell) in self.group.cells().enumerate() {
                    let stacks = server.break_block(cell, None).unwrap_or_default().into_iter().flatten();
                    self.given
                        .entry(number)
                        .or_default()
                        .extend(stacks.map(|it| glossary.recall(it, server.catalog())));
                    self.handles[number] = None;
                }
            }
            GroupVerb::Use(wanted) => {
                for (number, cell) in self.group.cells().enumerate() {
                    let given = self.given.entry(number).or_default();
                    let is_wanted = |it: &Stack| plain(it.resource, glossary.generation()) == wanted.resource;
                    let owned = given.iter().position(is_wanted).filter(|_| !wanted.is_empty());
                    let mut held =
                        glossary.stack(owned.map_or(*wanted, |place| given.remove(place)), server.catalog())?;
                    let gifts = server.use_block(cell, &mut held).into_iter().flatten();
                    let stacks = gifts.chain((!held.is_empty()).then_some(held));
                    given.extend(stacks.map(|it| glossary.recall(it, server.catalog())));
                }
            }
            _ => {
                let Some(kind) = self.group.machine else { return Ok(()) };
                let verb = glossary.verb(verb, kind, server.catalog())?;
                let traits = &generation.machines[glossary.machine(kind, &generation)?].traits;
                self.handles.iter().flatten().for_each(|it| Self::operate(&verb, *it, traits, server, &generation));
            }
        }
        Ok(())
    }

    #[inline]
    fn operate(verb: &GroupVerb, handle: Handle, traits: &[Trait], server: &mut Server, generation: &Generation) {
        let machines = server.machines();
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
