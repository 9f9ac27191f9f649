//! Wires each generation's mods to the machines and the players.

use std::{collections::BTreeMap, sync::Arc};

use packwright_base::Diagnostic;
use packwright_content::{Id, ModValue};
use packwright_mod_host::{Host, Mods, News};

use crate::Server;

/// How near to a machine a player must be, in blocks, to be shown what a mod says there.
const EARSHOT: f64 = 16.0;

pub(crate) struct Hosting {
    pub mods: Mods,
    /// None until a generation has a mod.
    pub host: Option<Arc<Host>>,
    faults: Vec<Diagnostic>,
}

impl Hosting {
    pub(crate) fn new(mods: Mods) -> Self {
        Self { mods, host: None, faults: Vec::new() }
    }
}

impl Server {
    /// None while no generation has had a mod.
    pub fn mod_host(&self) -> Option<&Host> {
        self.hosting.host.as_deref()
    }

    /// Those since the last call. Players have been told of each.
    pub fn take_mod_faults(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.hosting.faults)
    }

    /// What mods have stored for the world. That of mods which are gone is kept for their return.
    pub(crate) fn mod_states(&self) -> BTreeMap<Id, ModValue> {
        self.mod_host().map(Host::world_states).unwrap_or_default()
    }

    pub(crate) fn start_mods(&mut self, states: BTreeMap<Id, ModValue>) {
        let (Hosting { mods, host, .. }, generation) = (&mut self.hosting, self.catalog.generation());
        if host.is_some() || !generation.mods.is_empty() || !states.is_empty() {
            host.insert(Host::new(generation, mods, states)).attach(&mut self.machines);
        }
    }

    pub(crate) fn hear_from_mods(&mut self) {
        let Some(host) = &self.hosting.host else { return };
        let News { mut faults, messages } = host.end_tick();
        if !faults.is_empty() {
            host.attach(&mut self.machines);
        }
        faults.extend(self.library.mods.take_faults());
        for player in &mut self.players {
            faults.iter().for_each(|fault| player.say(&*fault.message));
            // A client shows one message at a time, so only the last is sent, and it does not hide a fault.
            let eye = player.character.stance.body.eye();
            let near = messages.iter().rfind(|(cell, _)| cell.as_dvec3().distance(eye) <= EARSHOT);
            near.filter(|_| faults.is_empty()).into_iter().for_each(|(_, text)| player.say(text));
        }
        self.hosting.faults.extend(faults);
    }
}
