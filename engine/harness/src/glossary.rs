//! A test's numbers are those of the generation that it began on. After a reload, they are looked up again by name.

use std::{borrow::Cow, sync::Arc};

use packwright_content::*;

pub(crate) struct Glossary {
    /// It gains placeholders for what only a later generation has.
    pub written: Catalog,
}

fn gone(noun: &str, name: impl std::fmt::Display) -> String {
    format!("since the reload there is no {noun} \"{name}\"")
}

impl Glossary {
    pub(crate) fn generation(&self) -> &Arc<Generation> {
        self.written.generation()
    }

    #[inline]
    pub(crate) fn is_of(&self, now: &Generation) -> bool {
        std::ptr::eq(&**self.generation(), now)
    }

    pub(crate) fn stack(&self, stack: Stack, now: &Catalog) -> Result<Stack, String> {
        if self.is_of(now.generation()) {
            return Ok(stack);
        }
        let name = self.written.resource_name(stack.resource);
        let resource = now.find_resource(&name).ok_or_else(|| gone("resource", &name))?;
        Ok(Stack::new(Resource { wear: stack.resource.wear, ..resource }, stack.amount))
    }

    /// The way back from [`stack`](Self::stack).
    pub(crate) fn recall(&mut self, stack: Stack, now: &Catalog) -> Stack {
        if self.is_of(now.generation()) && now.generation().resource(stack.resource).is_some() {
            return stack;
        }
        let resource = self.written.resource(&now.resource_name(stack.resource));
        Stack::new(Resource { wear: stack.resource.wear, ..resource }, stack.amount)
    }

    pub(crate) fn state(&self, state: StateId, now: &Generation) -> Result<StateId, String> {
        if self.is_of(now) || state == StateId::AIR {
            return Ok(state);
        }
        let name = self.written.state_name(state);
        now.find_typed_state(&name).map_err(|_| gone("block", &name))
    }

    pub(crate) fn machine(&self, kind: MachineId, now: &Generation) -> Result<MachineId, String> {
        let id = self.generation().machines.id(kind);
        now.machines.find_stored(id.as_str(), &now.successors.machines).ok_or_else(|| gone("machine", id))
    }

    /// The number that a trait of this kind of machine now has.
    #[inline]
    pub(crate) fn store(&self, kind: MachineId, store: usize, now: &Generation) -> Result<usize, String> {
        if self.is_of(now) {
            return Ok(store);
        }
        let old = &self.generation().machines[kind].traits[store];
        let mut traits = now.machines[self.machine(kind, now)?].traits.iter();
        traits.position(|it| (&it.name, it.kind) == (&old.name, old.kind)).ok_or_else(|| gone("trait", &old.name))
    }

    pub(crate) fn value(&self, kind: MachineId, value: usize, now: &Generation) -> Result<usize, String> {
        if self.is_of(now) {
            return Ok(value);
        }
        let name = &self.generation().machines[kind].values[value].name;
        now.machines[self.machine(kind, now)?].find_value(name).ok_or_else(|| gone("value", name))
    }

    /// One that is done to a machine of this kind.
    pub(crate) fn verb<'v>(
        &self,
        verb: &'v GroupVerb,
        kind: MachineId,
        now: &Catalog,
    ) -> Result<Cow<'v, GroupVerb>, String> {
        let store = |store: usize| self.store(kind, store, now.generation());
        let set =
            |(value, setting): &(usize, Setting)| Ok((self.value(kind, *value, now.generation())?, setting.clone()));
        Ok(Cow::Owned(match verb {
            GroupVerb::Insert { store: into, stack } => {
                GroupVerb::Insert { store: store(*into)?, stack: self.stack(*stack, now)? }
            }
            GroupVerb::Extract { store: from, stack } => {
                GroupVerb::Extract { store: from.map(store).transpose()?, stack: self.stack(*stack, now)? }
            }
            GroupVerb::Set(values) => GroupVerb::Set(values.iter().map(set).collect::<Result<_, String>>()?),
            _ => return Ok(Cow::Borrowed(verb)),
        }))
    }
}
