//! From dusk to dawn, the stars lend their abilities to anyone who carries glimmer.

use packwright_mod_api::{Mod, Registrar, Wielder};

const NIGHT: std::ops::Range<u32> = 13_000..23_000;

#[derive(Default)]
pub struct Stars;

impl Mod for Stars {
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.wheel_source("stars");
    }

    fn wheel_source(&self, _key: &str, player: &Wielder) -> Vec<String> {
        let is_lent = NIGHT.contains(&player.time_of_day) && player.carried.iter().any(|it| it == "arcane:glimmer");
        Vec::from_iter(is_lent.then(|| "starlight".into()))
    }
}

packwright_mod_api::export!(Stars);
