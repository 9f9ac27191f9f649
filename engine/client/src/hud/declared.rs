//! The elements that packs and mods declare, and the values that they show.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use glam::IVec2;
use packwright_actors::Vitals;
use packwright_content::{self as content, *};
use packwright_hud::Placement;
use packwright_mod_api::HudBlock;
use packwright_mod_host::HudMods;

use super::element::{Element, Frame, Outline, Sighted, bubbles};
use crate::Screen;

/// Those of the theme.
const INK: [u8; 3] = [0xf3, 0xec, 0xdc];
const ACCENT: [u8; 3] = [0xf0, 0xa4, 0x5d];
const EMPTY_HEIGHT: i32 = 12;
/// The clock's reading when a day begins.
const SUNRISE_MINUTES: u32 = 6 * 60;

pub(super) struct Declared {
    pub generation: Arc<Generation>,
    pub key: HudElementId,
}

impl Declared {
    /// None while it is hidden.
    fn look(&self, frame: &Frame<'_>, mods: &mut HudMods) -> Option<&HudLook> {
        let HudElement { hidden, look, .. } = &self.generation.hud_elements[self.key];
        let is_hidden =
            hidden.as_ref().is_some_and(|(value, flag)| read(value, frame, mods) == Some(Value::Flag(*flag)));
        (!is_hidden).then_some(look)
    }

    fn is_page(&self) -> bool {
        matches!(self.generation.hud_elements[self.key].look, HudLook::Page(_))
    }
}

impl Element for Declared {
    fn key(&self) -> &str {
        self.generation.hud_elements.id(self.key).as_str()
    }

    fn outline(&self, frame: &Frame<'_>) -> Outline {
        let HudElement { ref title, anchor, offset, width, is_movable, .. } = self.generation.hud_elements[self.key];
        let (default, size) = (Placement { anchor, offset: offset.into() }, IVec2::new(width, EMPTY_HEIGHT));
        Outline { title: frame.pages.text(title).into(), default, is_movable, size }
    }

    fn blocks(&self, frame: &Frame<'_>, mods: &mut HudMods) -> Vec<HudBlock> {
        match (!self.is_page()).then(|| self.look(frame, mods)).flatten() {
            Some(HudLook::Blocks(blocks)) => blocks.iter().map(|it| block(it, frame, mods)).collect(),
            Some(HudLook::OfMod) => {
                mods.blocks(self.generation.hud_elements.id(self.key), frame.for_mods()).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    fn page(&self, frame: &Frame<'_>, mods: &mut HudMods) -> Option<&str> {
        let HudLook::Page(screen) = self.is_page().then(|| self.look(frame, mods))?? else { return None };
        Some(&screen.page)
    }

    fn show(&self, screen: &mut Screen, frame: &Frame<'_>, mods: &mut HudMods) {
        let HudLook::Page(contract) = &self.generation.hud_elements[self.key].look else { return };
        let mut readings = Readings::default();
        for Binding { path, reading, .. } in &contract.bindings {
            if let Reading::Hud(value) = reading {
                readings.values.extend(read(value, frame, mods).map(|it| (path.clone(), it)));
            }
        }
        screen.bind(&contract.bindings, &readings, frame.replica.catalog());
    }
}

fn block(written: &content::HudBlock, frame: &Frame<'_>, mods: &mut HudMods) -> HudBlock {
    let mut text = frame.pages.text(&written.label).to_owned();
    for (placeholder, value) in &written.values {
        let shown = match read(value, frame, mods) {
            // Adding 0 turns -0 into 0.
            Some(Value::Number(number)) => ((number * 100.0).round() / 100.0 + 0.0).to_string(),
            other => other.map(|it| it.to_string()).unwrap_or_default(),
        };
        text = text.replace(placeholder, &shown);
    }
    let color = |default| {
        let [red, green, blue] = written.color.unwrap_or(default);
        u32::from_be_bytes([0, red, green, blue])
    };
    match &written.shape {
        HudShape::Label => HudBlock::Label { text, color: color(INK) },
        HudShape::Fill(height) => HudBlock::Fill { height: *height, color: color(ACCENT) },
        HudShape::Spacer(height) => HudBlock::Spacer { height: *height },
        HudShape::Bar(value) => {
            let fraction = if let Some(Value::Number(it)) = read(value, frame, mods) { it } else { 0.0 };
            HudBlock::Bar { fraction, text, color: color(ACCENT) }
        }
        HudShape::Item(value) => match read(value, frame, mods) {
            Some(Value::Item(resource, amount)) => HudBlock::Item { resource, amount, text },
            _ => HudBlock::Item { resource: String::new(), amount: 0, text },
        },
    }
}

/// None where a mod has failed.
fn read(value: &HudValue, frame: &Frame<'_>, mods: &mut HudMods) -> Option<Value> {
    let (replica, character) = (frame.replica, frame.replica.character());
    let Vitals { health, food, air, .. } = character.stance.vitals;
    let vital = |measure: &Measure, amount: u32| Value::Number(measure.of(amount.into(), Vitals::FULL.into()));
    let fact = |fact: &Fact, creature: Option<Sighted>| match fact {
        Fact::Present => Value::Flag(creature.is_some()),
        Fact::Name => Value::Text(creature.map(|it| frame.name_of(it)).unwrap_or_default()),
        Fact::Health(measure) => {
            Value::Number(creature.map_or(0.0, |it| measure.of(it.health.into(), it.max_health.into())))
        }
    };
    Some(match value {
        HudValue::Health(measure) => vital(measure, health.into()),
        HudValue::Food(measure) => vital(measure, food.into()),
        HudValue::Air(measure) => vital(measure, bubbles(air)),
        HudValue::Coordinate(axis) => Value::Number(replica.body().cell()[*axis].into()),
        HudValue::Facing => {
            let quarter = (character.stance.intent.yaw / FRAC_PI_2).round().rem_euclid(4.0) as usize;
            Value::Text(frame.pages.text(["North", "East", "South", "West"][quarter % 4]).into())
        }
        HudValue::Held if character.held().is_empty() => Value::NO_ITEM,
        HudValue::Held => {
            Value::Item(replica.catalog().resource_name(character.held().resource), character.held().amount)
        }
        HudValue::Time => {
            let minutes = replica.sky().time_of_day % DAY * (24 * 60) / DAY + SUNRISE_MINUTES;
            Value::Text(format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60 / 10 * 10))
        }
        HudValue::Vehicle(it) => fact(it, frame.vehicle),
        HudValue::Target(it) => fact(it, frame.target),
        HudValue::Reserve(key, measure) => {
            Value::Number(measure.of(replica.amount(*key).into(), replica.generation().reserves[*key].max.into()))
        }
        HudValue::Mod(id, _) => return mods.value(id, frame.for_mods()),
    })
}
