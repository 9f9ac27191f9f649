//! A mod that uses one key twice, and ignores the refusal.

use packwright_mod_api::{Answer, Event, Hook, Mod, Registrar, View, Waking};

#[derive(Default)]
pub(crate) struct Twice;

impl Mod for Twice {
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.hook("echo", Hook::Tick, &["*"]);
        let _ = registrar.handler("echo", Waking::OnChange);
    }

    fn call(&self, _key: &str, _event: Event, _view: &View<'_>) -> Answer {
        Answer::no()
    }
}

packwright_mod_api::export!(Twice);
