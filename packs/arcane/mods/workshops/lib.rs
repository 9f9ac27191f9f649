//! What the data of the alchemy furnace and the forge table cannot say.

mod forge;
mod furnace;

use packwright_mod_api::{Answer, Event, Hook, Mod, Press, Registrar, Value, ValueKind, View};

#[derive(Default)]
pub struct Workshops;

impl Mod for Workshops {
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.hook("follow_target", Hook::Tick, &["alchemy_furnace"]);
        let _ = registrar.hook("piece_done", Hook::RecipeFinish, &["forge_table"]);
        let _ = registrar.screen_value("strikes_left", ValueKind::Number);
        let _ = registrar.screen_action("strike");
        let _ = registrar.screen_action("new_piece");
    }

    fn call(&self, key: &str, _event: Event, view: &View<'_>) -> Answer {
        if key == "follow_target" { furnace::follow_target(view.machine) } else { forge::new_piece() }
    }

    fn screen_value(&self, _key: &str, _player: &str, view: &View<'_>) -> Value {
        forge::strikes_left(view.machine).into()
    }

    fn screen_action(&self, key: &str, _press: &Press, view: &View<'_>) -> Answer {
        if key == "strike" { forge::count_strike(view.machine) } else { forge::new_piece() }
    }
}

packwright_mod_api::export!(Workshops);
