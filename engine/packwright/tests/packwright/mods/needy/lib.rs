//! A mod that requires what the engine lacks, and ignores the refusal.

use packwright_mod_api::{Answer, Event, Hook, Mod, Registrar, View};

#[derive(Default)]
pub(crate) struct Needy;

impl Mod for Needy {
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.require("time_travel");
        let _ = registrar.hook("echo", Hook::Tick, &["*"]);
    }

    fn call(&self, _key: &str, _event: Event, _view: &View<'_>) -> Answer {
        Answer::no()
    }
}

packwright_mod_api::export!(Needy);
