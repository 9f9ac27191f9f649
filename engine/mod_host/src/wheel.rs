//! Asks mods which abilities they put on a player's wheel.

use packwright_content::{Id, title_case};
use packwright_mod_api::{
    Role, Wielder,
    wire::{Reply, Request},
};

use crate::Host;

/// Eight pages.
const MOST_OFFERS: usize = 96;

impl Host {
    /// The title and the abilities of each source. `show` is called only if there is one.
    pub fn wheel_sources(&self, show: impl Fn() -> Wielder) -> Vec<(String, Vec<String>)> {
        let sources = (0..self.subscribers.len()).filter(|it| self.declared(*it).1.role == Role::WheelSource);
        let ask = |subscriber| {
            let (declared, registration, _) = self.declared(subscriber);
            let player = Wielder { world: self.world_state(declared.id.as_str()), ..show() };
            let (cell, request) =
                (player.cell.into(), || Request::WheelSource { key: registration.key.clone(), player });
            let ids =
                self.send(subscriber, cell, request, |reply| self.check_offers(reply, declared.id.namespace()))?;
            Some((title_case(&registration.key), ids))
        };
        sources.filter_map(ask).collect()
    }

    /// A bare name is of the mod's own pack.
    fn check_offers(&self, reply: Reply, pack: &str) -> Result<Vec<String>, String> {
        let Reply::Abilities(names) = reply else { return Err("it does not answer".into()) };
        if names.len() > MOST_OFFERS {
            return Err(format!("it offers {} abilities, and the limit is {MOST_OFFERS}", names.len()));
        }
        let full = |name: String| {
            let id = if name.contains(':') { name } else { Id::new(pack, &name).to_string() };
            let found = self.catalog.generation().abilities.find(&id);
            found.map(|_| id.clone()).ok_or_else(|| format!("it offers {id:.80?}, which is not an ability"))
        };
        names.into_iter().map(full).collect()
    }
}
