//! Calls the mods that have a say in recipe books. A server and each client have their own copies of them.

use std::{collections::BTreeMap, sync::Arc};

use packwright_base::Diagnostic;
use packwright_content::{Book, BookSettings, Catalog, Generation, RecipeTypeId, Resource};
use packwright_mod_api::{
    BookEvent, Candidate, DisplayEntry, ListedRecipe, PlayerBooks, Realm, Role, Value,
    wire::{Reply, Request},
};

use crate::{Adapter, Mods, adapter, host::fault, view};

/// So that the answer for them can be within its limit.
const RECIPES_TO_A_CALL: usize = 32;
/// Of the answers for one recipe type, which go to clients as one message.
const DISPLAY_BYTES: usize = 15 << 20;
/// Changes that listeners may make for one player in a tick. Listeners hear of each, so they could multiply without end.
const MOST_CHANGES: usize = 2048;

/// With no such mods it holds nothing.
pub struct BookMods {
    catalog: Catalog,
    /// By the number of its mod.
    adapters: BTreeMap<usize, Box<dyn Adapter>>,
    /// The number of each one's mod, and its key. One that has failed is gone.
    listeners: Vec<(usize, String)>,
    suppliers: BTreeMap<RecipeTypeId, (usize, String)>,
    faults: Vec<Diagnostic>,
}

impl BookMods {
    pub fn start(generation: &Arc<Generation>, mods: &Mods, realm: Realm) -> Self {
        let (adapters, listeners, suppliers, faults) = Default::default();
        let mut this = Self { catalog: Catalog::new(generation.clone()), adapters, listeners, suppliers, faults };
        for (number, declared) in generation.mods.iter().enumerate() {
            let listeners =
                declared.registrations.iter().filter(|(it, _)| it.role == Role::RecipeBookListener { realm });
            let listeners: Vec<_> = listeners.map(|(it, _)| (number, it.key.clone())).collect();
            let suppliers =
                generation.recipe_books.suppliers.iter().filter(|(_, it)| it.owner == number && realm == Realm::Server);
            let suppliers: Vec<_> = suppliers.map(|(of, it)| (*of, (number, it.key.clone()))).collect();
            match (!(listeners.is_empty() && suppliers.is_empty())).then(|| mods.start(declared, &this.catalog)) {
                Some(Ok(adapter)) => {
                    this.adapters.insert(number, adapter);
                    this.listeners.extend(listeners);
                    this.suppliers.extend(suppliers);
                }
                // A server's `Host` reports the same failure.
                Some(Err(reason)) if realm == Realm::Client => {
                    this.faults.push(fault(declared, "hears of no recipe books", &reason))
                }
                _ => {}
            }
        }
        this
    }

    pub fn has_listeners(&self) -> bool {
        !self.listeners.is_empty()
    }

    fn turn_off(&mut self, registration: &(usize, String), reason: &str) {
        self.listeners.retain(|it| it != registration);
        self.suppliers.retain(|_, it| it != registration);
        let (declared, key) = (&self.catalog.generation().mods[registration.0], &registration.1);
        self.faults.push(fault(declared, &format!("has its {key:?} turned off until the next reload"), reason));
    }

    /// Tells each listener of each of one player's events. `change` makes or asks for all that a listener wants, or none
    /// of it. Each listener is shown the player as `show` then has them.
    pub fn tell<P>(
        &mut self,
        events: &[BookEvent],
        player: &mut P,
        show: impl Fn(&P) -> PlayerBooks,
        change: impl Fn(&mut P, &[(Book, BookSettings)]) -> Result<(), String>,
    ) {
        let mut count = 0;
        for event in events {
            for listener in self.listeners.clone() {
                let request =
                    Request::RecipeBookEvent { key: listener.1.clone(), event: event.clone(), player: show(player) };
                let done = self.call(listener.0, &request).and_then(|(reply, _)| {
                    let Reply::BookSettings(changes) = reply else { return Err("it does not answer".into()) };
                    count += changes.len();
                    let is_endless = count > MOST_CHANGES && !changes.is_empty();
                    if is_endless {
                        Err(format!("it makes more than {MOST_CHANGES} changes in a tick"))
                    } else {
                        change(player, &changes)
                    }
                });
                done.unwrap_or_else(|reason| self.turn_off(&listener, &reason));
            }
        }
    }

    /// With the size of the reply.
    fn call(&self, number: usize, request: &Request) -> Result<(Reply, usize), String> {
        let bytes = self.adapters[&number].call(&adapter::encode(request)?)?;
        Ok((adapter::decode(&bytes)?, bytes.len()))
    }

    /// Asks each supplier for its displays, and hands all those of a type to `publish`, which may refuse them.
    pub fn supply(&mut self, mut publish: impl FnMut(RecipeTypeId, Vec<DisplayEntry>) -> Result<(), String>) {
        for (recipe_type, supplier) in self.suppliers.clone() {
            let done = self.displays(recipe_type, &supplier).and_then(|entries| publish(recipe_type, entries));
            done.unwrap_or_else(|reason| self.turn_off(&supplier, &reason));
        }
    }

    fn displays(
        &self,
        recipe_type: RecipeTypeId,
        (number, key): &(usize, String),
    ) -> Result<Vec<DisplayEntry>, String> {
        let (generation, mut all, mut bytes) = (self.catalog.generation(), Vec::new(), 0);
        for some in generation.recipe_books.suppliers[&recipe_type].recipes.chunks(RECIPES_TO_A_CALL) {
            let listed = |(recipe, data): &(_, Value)| ListedRecipe {
                recipe: view::recipe(&generation.recipes[*recipe], &self.catalog),
                data: data.clone(),
            };
            let request = Request::RecipeDisplays { key: key.clone(), recipes: some.iter().map(listed).collect() };
            let (Reply::RecipeDisplays(entries), size) = self.call(*number, &request)? else {
                return Err("it does not answer".into());
            };
            bytes += size;
            if bytes > DISPLAY_BYTES {
                return Err(format!("its displays take more than {DISPLAY_BYTES} bytes"));
            }
            all.extend(entries);
        }
        Ok(all)
    }

    /// Whether the supplier of a type lets an item be placed in a cell with this test. One that has failed does not.
    pub fn accepts(&mut self, recipe_type: RecipeTypeId, test: &Value, resource: Resource) -> bool {
        let Some(supplier) = self.suppliers.get(&recipe_type).cloned() else { return false };
        let mut item = self.catalog.resource_name(resource);
        let components = item.split_off(item.find('{').unwrap_or(item.len()));
        let candidate = Candidate { item, components, wear: resource.wear };
        let reason =
            match self.call(supplier.0, &Request::Accepts { key: supplier.1.clone(), test: test.clone(), candidate }) {
                Ok((Reply::Accepts(is_accepted), _)) => return is_accepted,
                Ok(_) => "it does not answer".into(),
                Err(reason) => reason,
            };
        self.turn_off(&supplier, &reason);
        false
    }

    /// Those since the last call.
    pub fn take_faults(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.faults)
    }
}
