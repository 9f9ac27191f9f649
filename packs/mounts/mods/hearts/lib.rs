//! Shows the health of mounts that have too little or too much of it for hearts.

use packwright_mod_api::{
    Being, Drawing, HudBlock, HudLayer, LayerAnswer, LayerView, Mod, Phase, Registrar, VehicleSizing,
};

/// Thirty hearts, which is where the HUD stops counting.
const MOST_COUNTED: f64 = 60.0;
const ONE_ROW: f64 = 10.0;

#[derive(Default)]
pub struct Hearts;

impl Mod for Hearts {
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.vehicle_health_layout("resize");
        let _ = registrar.hud_layer("bar", HudLayer::Vehicle, Phase::Pre);
    }

    fn vehicle_health_layout(&self, _key: &str, sizing: &VehicleSizing) -> Option<f64> {
        match sizing.vehicle.max_health {
            health if health < 2.0 => Some(0.5),
            health if health > MOST_COUNTED => Some(ONE_ROW),
            _ => None,
        }
    }

    fn hud_layer(&self, _key: &str, view: &LayerView) -> LayerAnswer {
        let Some(Being { health, max_health, .. }) =
            view.frame.vehicle.clone().filter(|it| it.max_health > MOST_COUNTED)
        else {
            return LayerAnswer::default();
        };
        let text = format!("{} / {}", health as u32, max_health as u32);
        let block = HudBlock::Bar { fraction: health / max_health, text, color: 0xf08a3c };
        LayerAnswer { cancels: true, drawings: vec![Drawing { corner: view.corner, width: view.size[0], block }] }
    }
}

packwright_mod_api::export!(Hearts);
