//! What the engine's own pages show: the HUD, and the tooltip over a screen.

use glam::IVec3;
use packwright_content::{Named, Resource, Target, Value};
use packwright_ui::Page;

use crate::{Replica, controls::Controls};

pub(crate) const HUD_PAGE: &str = "/packwright/hud.html";
pub(crate) const OVERLAY_PAGE: &str = "/packwright/overlay.html";
pub(crate) const INVENTORY_PAGE: &str = "/packwright/inventory.html";

const MESSAGE_SECONDS: f64 = 6.0;
const HELP_SECONDS: f64 = 20.0;
const MESSAGES_SHOWN: usize = 6;
const ERRORS_SHOWN: usize = 3;

/// Recent messages, each with the time that it came.
#[derive(Default)]
pub(crate) struct Messages(Vec<(f64, String)>);

impl Messages {
    pub(crate) fn update(&mut self, new: impl Iterator<Item = String>, seconds: f64) {
        self.0.extend(new.map(|text| (seconds, text)));
        self.0.retain(|(since, _)| seconds - since < MESSAGE_SECONDS);
        self.0.drain(..self.0.len().saturating_sub(MESSAGES_SHOWN));
    }
}

fn set_class(page: &mut Page, element: &str, class: &str, has_it: bool) {
    page.set(element, Target::Class(class.into()), Value::Flag(has_it));
}

pub(crate) fn set_number(page: &mut Page, element: &str, property: &str, number: f32) {
    page.set(element, Target::Property(property.into()), Value::Number(number.into()));
}

/// An element that is shown only while it has text.
pub(crate) fn set_note(page: &mut Page, element: &str, text: String) {
    set_class(page, element, "shown", !text.is_empty());
    page.set(element, Target::Text, Value::Text(text));
}

pub(crate) fn show(
    page: &mut Page,
    replica: &Replica,
    controls: &Controls,
    messages: &Messages,
    target: Option<IVec3>,
    seconds: f64,
) {
    let in_screen = controls.has_screen(replica);
    set_class(page, "crosshair", "hidden", in_screen);
    set_class(page, "hotbar_bar", "hidden", in_screen);
    set_class(page, "help", "shown", !in_screen && (seconds < HELP_SECONDS || controls.pointer_is_free));
    set_number(page, "selection", "--selected", controls.selected.into());

    let held =
        Some(replica.inventory().slots[usize::from(controls.selected)]).filter(|stack| !stack.is_empty() && !in_screen);
    set_note(
        page,
        "held",
        held.map(|stack| replica.catalog().resource_title(stack.resource, replica.language())).unwrap_or_default(),
    );
    set_note(page, "looking_at", target.and_then(|cell| describe(replica, cell)).unwrap_or_default());
    set_note(page, "messages", messages.0.iter().map(|(_, text)| &**text).collect::<Vec<_>>().join("\n"));
    set_note(page, "command", controls.command.as_ref().map(|line| format!("/{line}_")).unwrap_or_default());
    set_note(page, "errors", errors(replica.reload_errors()));
}

/// Its name, and under that its description and how worn it is.
pub(crate) fn tooltip(replica: &Replica, resource: Resource) -> String {
    let (generation, language) = (replica.generation(), replica.language());
    let description = generation.named(resource).and_then(|named| generation.description(named, language));
    let durability =
        generation.durability(resource).map(|all| format!("Durability: {} / {all}", all.saturating_sub(resource.wear)));
    let lines = [Some(replica.catalog().resource_title(resource, language)), description.map(Into::into), durability];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn describe(replica: &Replica, cell: IVec3) -> Option<String> {
    let (generation, state) = (replica.generation(), replica.world().get(cell)?);
    let Some(block) = generation.block_of(state) else {
        return Some(format!("Missing: {}", replica.catalog().state_name(state)));
    };
    let status = replica.machine_status.iter().filter(|(at, _)| *at == cell).map(|(_, status)| status.clone());
    Some(
        [generation.title(Named::Block(block), replica.language())]
            .into_iter()
            .chain(status)
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

fn errors(all: &[String]) -> String {
    let heading =
        all.first().map(|_| "The packs did not reload. The game goes on with the last ones that did.".to_owned());
    let more = (all.len() > ERRORS_SHOWN).then(|| "There are more in the terminal.".into());
    heading.into_iter().chain(all.iter().take(ERRORS_SHOWN).cloned()).chain(more).collect::<Vec<_>>().join("\n")
}
