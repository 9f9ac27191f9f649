//! Joins mods to the machines' hooks, conditions and handlers.

use std::sync::Arc;

use packwright_content::{Id, ModValue};
use packwright_machines::{Effect, Event, Extensions, HandlerCall, Hooks, Listener, MachineView, Machines};
use packwright_mod_api::{self as api, Role};

use crate::{Host, view};

/// One hook of one mod.
struct Subscription(Arc<Host>, usize);

impl Host {
    /// Takes the place of the last generation's mods.
    pub fn attach(self: &Arc<Self>, machines: &mut Machines) {
        let is_hook =
            |number: &usize| matches!(self.declared(*number).1.role, Role::Hook { .. }) && self.is_running(*number);
        let listeners =
            (0..self.subscribers.len()).filter(is_hook).map(|number| Arc::new(Subscription(self.clone(), number)) as _);
        machines.set_mods(listeners.collect(), self.clone());
    }
}

impl Listener for Subscription {
    fn hooks(&self, machine: &Id) -> Hooks {
        let (_, registration, machines) = self.0.declared(self.1);
        let kind = self.0.catalog.generation().machines.find(machine.as_str());
        match registration.role {
            Role::Hook { hook, .. }
                if kind.is_some_and(|kind| machines.is_none_or(|all| all.binary_search(&kind).is_ok())) =>
            {
                Hooks::of(&[view::hook(hook)])
            }
            _ => Hooks::default(),
        }
    }

    fn on(&self, event: Event<'_>, machine: MachineView<'_>) -> Vec<Effect> {
        let original = match event {
            Event::BeforeRecipeModify { recipe }
            | Event::AfterRecipeModify { recipe }
            | Event::FuelRecipeModify { recipe } => Some(recipe),
            _ => None,
        };
        let shown =
            || view::event(event, &self.0.catalog).expect("a mod subscribes only to hooks that it can be shown");
        let (agrees, mut effects) = self.0.call(self.1, shown, original, machine).unwrap_or((true, Vec::new()));
        effects.extend((!agrees).then_some(Effect::Cancel));
        effects
    }
}

impl Extensions for Host {
    fn holds(&self, condition: &Id, data: &ModValue, machine: MachineView<'_>) -> bool {
        let ask =
            |subscriber: &usize| self.call(*subscriber, || api::Event::Condition { data: data.clone() }, None, machine);
        self.by_id[0].get(condition).and_then(ask).is_some_and(|(holds, _)| holds)
    }

    fn handle(
        &self,
        handler: &Id,
        call: HandlerCall,
        amount: u64,
        machine: MachineView<'_>,
    ) -> Option<Option<(Id, ModValue)>> {
        let event = || match call {
            HandlerCall::Simulate(list) => api::Event::Simulate { list, amount },
            HandlerCall::Commit(list) => api::Event::Commit { list, amount },
            HandlerCall::Refund => api::Event::Refund { amount },
            HandlerCall::PreWorking => api::Event::PreWorking,
            HandlerCall::PostWorking => api::Event::PostWorking,
        };
        let (agrees, mut effects) = self.call(*self.by_id[1].get(handler)?, event, None, machine)?;
        agrees
            .then(|| if let Some(Effect::SetState(owner, state)) = effects.pop() { Some((owner, state)) } else { None })
    }
}
