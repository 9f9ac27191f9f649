use std::sync::{Arc, OnceLock};

use crate::{
    Definition, Mod, Registrar, View,
    registrar::take_refusal,
    wire::{self, REPLY_BYTES, REQUEST_BYTES, Reply, Request},
};

/// A mod's side of the boundary: bytes in, bytes out. Both adapters call a mod through this.
pub struct Guest {
    code: Arc<dyn Mod>,
    definitions: OnceLock<Vec<Definition>>,
}

impl Guest {
    pub fn new(code: Arc<dyn Mod>) -> Self {
        Self { code, definitions: OnceLock::new() }
    }

    pub fn serve(&self, request: &[u8]) -> Vec<u8> {
        take_refusal();
        let reply = wire::decode(request, REQUEST_BYTES).map(|request| self.reply(request));
        let reply = take_refusal().map_or(reply, Err);
        let bytes = reply
            .and_then(|it| wire::encode(&it, REPLY_BYTES).map_err(|cause| format!("its answer is refused: {cause}")));
        bytes.or_else(|reason| wire::encode(&Reply::Refused(reason), REPLY_BYTES)).unwrap_or_default()
    }

    fn reply(&self, request: Request) -> Reply {
        let definitions = self.definitions.get().map_or(&[][..], |all| all);
        match request {
            Request::Start(definitions) => {
                let registrar = Registrar::default();
                self.definitions.get_or_init(|| definitions);
                self.code.register(&registrar);
                Reply::Registered(registrar.freeze())
            }
            Request::Call { key, event, machine, world } => {
                Reply::Answer(self.code.call(&key, event, &View { machine: &machine, world: &world, definitions }))
            }
            Request::ScreenValue { key, player, machine, world } => Reply::ScreenValue(self.code.screen_value(
                &key,
                &player,
                &View { machine: &machine, world: &world, definitions },
            )),
            Request::ScreenAction { key, press, machine, world } => Reply::Answer(self.code.screen_action(
                &key,
                &press,
                &View { machine: &machine, world: &world, definitions },
            )),
            Request::VehicleHealthLayout { key, sizing } => {
                Reply::Hearts(self.code.vehicle_health_layout(&key, &sizing))
            }
            Request::HudLayer { key, view } => Reply::HudLayer(self.code.hud_layer(&key, &view)),
            Request::HudElement { key, frame } => Reply::HudBlocks(self.code.hud_element(&key, &frame)),
            Request::HudValue { key, frame } => Reply::ScreenValue(self.code.hud_value(&key, &frame)),
            Request::WheelSource { key, player } => Reply::Abilities(self.code.wheel_source(&key, &player)),
            Request::ModelData { key, subject } => Reply::ModelData(self.code.model_data(&key, &subject)),
            Request::ModifyBakingResult { key, models } => {
                Reply::ModelEdits(self.code.modify_baking_result(&key, &models))
            }
            Request::RecipeBookEvent { key, event, mut player } => {
                self.code.recipe_book_event(&key, event, &mut player);
                Reply::BookSettings(player.changes.into_iter().collect())
            }
            Request::RecipeDisplays { key, recipes } => {
                Reply::RecipeDisplays(self.code.recipe_displays(&key, &recipes))
            }
            Request::Accepts { key, test, candidate } => Reply::Accepts(self.code.accepts(&key, &test, &candidate)),
        }
    }
}
