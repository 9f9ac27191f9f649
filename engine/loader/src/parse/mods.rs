//! A mod's declarations, to and from their file.

use packwright_base::Id;
use packwright_format as format;
use packwright_mod_api::{HudElement, Phase, Realm, Registration, Role, Waking};

use super::{Parsed, Whole};
use crate::definition::{Body, Definition, Kind};

impl Parsed {
    /// What packs refer to becomes a definition, so that it is looked up like any other.
    pub(super) fn mod_declarations(&mut self, pack: &str) {
        let Some(declared) = self.document::<format::Mod>() else { return self.illegible.add(&self.text) };
        let conditions =
            declared.condition.iter().map(|(key, it)| (Kind::ModCondition, key, Body::ModCondition(it.clone().into())));
        let handlers =
            declared.handler.iter().map(|(key, it)| (Kind::ModHandler, key, Body::ModHandler(it.clone().into())));
        let kinds = declared.kind.iter().map(|(key, it)| (Kind::ModKind, key, Body::ModKind(it.clone().into())));
        for (kind, key, body) in conditions.chain(handlers).chain(kinds) {
            let (key, sound, id) = (Some(key.as_str().into()), self.faults.is_empty(), Id::new(pack, key));
            self.definitions.push(Definition { key, sound, ..Definition::new(kind, id, Some(body)) });
        }
        if !self.faults.is_empty() {
            self.illegible.add(&self.text);
        }
        self.whole = Whole::Mod(declared);
    }
}

/// The text of `mods/NAME.toml`, for a mod with these registrations. A native one has no `module`.
pub fn mod_declarations(registrations: &[Registration], module: Option<&[u8]>, source: Option<String>) -> String {
    let mut declared =
        format::Mod { module: module.map(|bytes| blake3::hash(bytes).to_string()), source, ..Default::default() };
    for Registration { key, role } in registrations.iter().cloned() {
        let every_tick = |waking| waking == Waking::EveryTick;
        match role {
            Role::Hook { hook, machines } => {
                _ = declared.hook.insert(key, format::ModHook { on: hook.name().into(), machines })
            }
            Role::Condition { schema, waking } => {
                declared.condition.insert(key, format::ModCondition { schema, every_tick: every_tick(waking) });
            }
            Role::Handler { waking } => {
                _ = declared.handler.insert(key, format::ModHandler { every_tick: every_tick(waking) })
            }
            Role::Kind { schema } => _ = declared.kind.insert(key, format::ModKind { schema }),
            Role::ModelData { data } => _ = declared.model_data.insert(key, format::ModProvider { data }),
            Role::ModifyBakingResult { models } => {
                declared.modify_baking_result.insert(key, format::ModBaking { models });
            }
            Role::ScreenValue { kind } => _ = declared.screen_value.insert(key, kind.name().into()),
            Role::ScreenList { fields } => {
                declared
                    .screen_list
                    .insert(key, fields.into_iter().map(|(name, it)| (name, it.name().into())).collect());
            }
            Role::VehicleHealthLayout => declared.vehicle_health_layout.push(key),
            Role::HudLayer { layer, phase: Phase::Pre } => _ = declared.hud_pre.insert(key, layer.name().into()),
            Role::HudLayer { layer, phase: Phase::Post } => _ = declared.hud_post.insert(key, layer.name().into()),
            Role::HudValue { kind } => _ = declared.hud_value.insert(key, kind.name().into()),
            Role::HudElement(HudElement { title, anchor, offset, width }) => {
                let (offset, width) = (offset.map(Into::into), width.into());
                declared.hud_element.insert(key, format::ModHudElement { title, anchor, offset, width });
            }
            Role::ScreenAction => declared.screen_actions.push(key),
            Role::WheelSource => declared.wheel_sources.push(key),
            Role::PickerQuery { category } => _ = declared.picker_query.insert(key, category),
            Role::RecipeBook => _ = declared.recipe_book.insert(key, format::RecipeBook {}),
            Role::RecipeBookListener { realm } => {
                declared
                    .recipe_book_listener
                    .insert(key, format::ModBookListener { on_client: realm == Realm::Client });
            }
            Role::RecipeDisplays { recipe_type } => {
                declared.recipe_displays.insert(key, format::ModDisplays { recipe_type });
            }
        }
    }
    let text = toml::to_string_pretty(&declared).expect("declarations are plain data");
    format!("# What the mod registers. `packwright mod build` writes this file: edit the mod's source instead.\n{text}")
}
