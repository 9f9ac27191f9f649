//! Does to the HUD what the name of the ridden creature says, such as `test:4_nan_cancel`.

use packwright_mod_api::*;

#[derive(Default)]
pub(crate) struct Reins;

fn label(text: String) -> HudBlock {
    HudBlock::Label { text, color: 0xffffff }
}

impl Mod for Reins {
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.require("vehicle_health_layout");
        ["first", "second"].into_iter().for_each(|key| _ = registrar.vehicle_health_layout(key));
        let _ = registrar.hud_layer("pre", HudLayer::Vehicle, Phase::Pre);
        let _ = registrar.hud_layer("post", HudLayer::Vehicle, Phase::Post);
        let _ = registrar.hud_layer("hotbar", HudLayer::Hotbar, Phase::Pre);
        let _ = registrar.hud_value("hearts", ValueKind::Number);
        let element = HudElement { title: "Reins".into(), anchor: "right_top".into(), offset: [-2, 3], width: 50 };
        let _ = registrar.hud_element("panel", element);
    }

    fn vehicle_health_layout(&self, key: &str, sizing: &VehicleSizing) -> Option<f64> {
        match sizing.vehicle.kind["test:".len()..].split('_').nth(usize::from(key == "second"))? {
            "panic" => panic!("the girth broke"),
            "double" => Some(sizing.hearts * 2.0 + sizing.default_hearts),
            number => number.parse().ok(),
        }
    }

    fn hud_layer(&self, key: &str, view: &LayerView) -> LayerAnswer {
        let block = label(format!("{} {}", view.frame.hearts, view.is_cancelled));
        let drawings = Vec::from_iter((key == "post").then_some(Drawing { corner: view.corner, width: 40, block }));
        LayerAnswer { cancels: view.frame.vehicle.as_ref().is_some_and(|it| it.kind.ends_with(key)), drawings }
    }

    fn hud_element(&self, _key: &str, frame: &HudFrame) -> Vec<HudBlock> {
        match frame.vehicle.as_ref().map(|it| &*it.kind) {
            Some("test:flood") => vec![HudBlock::Spacer { height: 1 }; 33],
            _ => vec![HudBlock::Fill { height: 6, color: 0x10131d }, label(format!("<b>{}</b>", frame.food))],
        }
    }

    fn hud_value(&self, _key: &str, frame: &HudFrame) -> Value {
        Value::Float(frame.hearts)
    }
}

export!(Reins);
