//! Every second run of the press gives one more of what it made. After an edit, run `packwright mod build`.

use packwright_mod_api::{Answer, Event, Hook, Mod, Registrar, View};

#[derive(Default)]
pub struct Thrift;

impl Mod for Thrift {
    fn register(&self, registrar: &Registrar) {
        // A refusal is reported whether or not it is looked at here.
        let _ = registrar.hook("bonus", Hook::RecipeFinish, &["press"]);
    }

    fn call(&self, _key: &str, event: Event, view: &View<'_>) -> Answer {
        let Event::RecipeFinish { recipe } = event else { return Answer::yes() };
        // A mod keeps nothing itself. The engine keeps its state for each machine.
        let runs = view.machine.state.int().unwrap_or(0) + 1;
        let answer = Answer::yes().set_state(runs);
        match recipe.outputs.first() {
            Some(product) if runs % 2 == 0 => answer.insert("output", &product.resources[0], 1),
            _ => answer,
        }
    }
}

packwright_mod_api::export!(Thrift);
