//! What follows the pointer, over every screen: the tooltip, or the stack on the cursor.

use glam::Vec2;
use packwright_content::{Identity, Named, Stack, TraitType, title_case};
use packwright_menus::Wording;

use crate::{Layer, Screen, Wardrobe, aids::Moment};

const PAGE: &str = "/packwright/overlay.html";
/// From the pointer to the tooltip's corner, and from the tooltip to the window's edge, in GUI pixels.
const OFFSET: Vec2 = Vec2::new(8.0, -12.0);
const MARGIN: f32 = 2.0;

pub(crate) struct Overlay {
    screen: Screen,
}

impl Overlay {
    pub(crate) fn open(moment: Moment<'_>) -> Self {
        Self { screen: Screen::open(moment.pages, PAGE, moment.viewport) }
    }

    /// The first line of `text` is its heading. It keeps inside the window, and out from under the pointer.
    pub(crate) fn show(&mut self, text: Option<String>, pointer: Vec2, moment: Moment<'_>) {
        self.screen.keep_up(moment.pages, PAGE, moment.viewport);
        let (page, scale) = (&mut self.screen.page, moment.viewport.scale());
        page.set_shown("tooltip", text.is_some());
        if let Some(text) = text {
            let (heading, details) = text.split_once('\n').unwrap_or((&text, ""));
            page.set_text("heading", heading);
            page.set_text("details", details);
            page.lay_out(moment.seconds);
            let (size, pointer) = (page.area_of("tooltip").map_or(Vec2::ZERO, |it| it.size() / scale), pointer / scale);
            let (mut corner, last) = (pointer + OFFSET, moment.viewport.in_gui_pixels() - size - MARGIN);
            if corner.x > last.x {
                corner.x = pointer.x - OFFSET.x - size.x;
            }
            let corner = corner.min(last).max(Vec2::splat(MARGIN)).round();
            page.set_number("tooltip", "--x", corner.x);
            page.set_number("tooltip", "--y", corner.y);
        }
        page.refresh(moment.seconds);
    }

    pub(crate) fn layer(&self, cursor: Stack, pointer: Vec2, wardrobe: &Wardrobe) -> Layer<'_> {
        Layer {
            icons: self.screen.icon(cursor, pointer, wardrobe).into_iter().collect(),
            ..self.screen.layer(wardrobe)
        }
    }
}

/// Its name, and under that its description, its components, and how it serves.
pub(crate) fn of_stack(stack: Stack, wording: Wording<'_>) -> String {
    let (generation, resource) = (wording.catalog.generation(), stack.resource);
    let fact = |name, value: String| format!("{}: {value}", wording.text(name));
    let is_measured = wording.catalog.resource_kind(resource) != TraitType::Items && stack.amount > 1;
    let mut lines = vec![if is_measured { wording.stack(stack) } else { wording.title(resource) }];
    lines.extend(
        generation.named(resource).and_then(|named| generation.description(named, wording.language)).map(Into::into),
    );
    if let Some(Identity::Item { components: Some(text), .. }) = generation.resource(resource).map(|it| &it.identity) {
        let components: serde_json::Map<_, _> = serde_json::from_str(text).unwrap_or_default();
        let shown = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
        lines.extend(
            components.iter().map(|(name, value)| format!("{}: {}", wording.text(&title_case(name)), shown(value))),
        );
    }
    if let Some(item) = generation.item(stack) {
        lines.extend((item.food > 0).then(|| fact("Food", item.food.to_string())));
        lines.extend((item.armor > 0).then(|| fact("Softens falls", format!("{}%", item.armor))));
        let ability = |key: &_| wording.name(Named::Ability(*key));
        lines.extend(item.teaches.iter().map(|it| fact("Teaches", ability(it))));
        lines.extend(item.abilities.iter().map(|it| fact("Grants", ability(it))));
        lines.extend((item.storage > 0).then(|| fact("Slots", item.storage.to_string())));
        lines.extend(
            item.tunes.then(|| wording.text(if resource.wear == 0 { "Not tuned" } else { "Tuned to a beast" })),
        );
    }
    lines.extend(generation.worth(resource).map(|worth| fact("Worth", worth.to_string())));
    let durability = generation.durability(resource);
    lines.extend(durability.map(|all| fact("Durability", format!("{} / {all}", all.saturating_sub(resource.wear)))));
    lines.join("\n")
}
