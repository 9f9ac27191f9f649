//! A mod that wants to be called while sections are meshed.

use packwright_mod_api::{Mod, Registrar};

#[derive(Default)]
pub(crate) struct Eager;

impl Mod for Eager {
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.require("worker_callbacks");
        let _ = registrar.model_data("live", "lamp");
    }
}

packwright_mod_api::export!(Eager);
