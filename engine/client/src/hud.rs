//! What the engine's own pages show: the HUD with its command line, and the tooltip over a screen.

use std::sync::Arc;

use packwright_actors::{Mode, Vitals};
use packwright_content::{Generation, Identity, Named, Stack, Target, Value, title_case};
use packwright_protocol::{Action, Look};
use packwright_ui::{Page, Viewport};

use crate::{Key, Replica, Screen, Settings, controls, figures::creature_named, settings::BINDINGS};

const PAGE: &str = "/packwright/hud.html";

const MESSAGE_SECONDS: f64 = 8.0;
const HELP_SECONDS: f64 = 20.0;
const MESSAGES_SHOWN: usize = 6;
const ERRORS_SHOWN: usize = 3;
const LONGEST_COMMAND: usize = 500;
/// In bytes. It is more than a window can show, and a server may send megabytes.
const LONGEST_NOTE: usize = 8000;
/// Air is shown in this many steps, so that the page is not painted on every tick.
const BUBBLES: u16 = 20;

pub(crate) struct Hud {
    pub screen: Screen,
    /// What is being typed after `/`.
    pub command: Option<String>,
    /// Recent ones, each with the time that it came.
    messages: Vec<(f64, String)>,
}

pub(crate) fn set_class(page: &mut Page, element: &str, class: &str, has_it: bool) {
    page.set(element, Target::Class(class.into()), Value::Flag(has_it));
}

pub(crate) fn set_number(page: &mut Page, element: &str, property: &str, number: f32) {
    page.set(element, Target::Property(property.into()), Value::Number(number.into()));
}

/// An element that is shown only while it has text.
pub(crate) fn set_note(page: &mut Page, element: &str, mut text: String) {
    text.truncate(text.floor_char_boundary(LONGEST_NOTE));
    set_class(page, element, "shown", !text.is_empty());
    page.set(element, Target::Text, Value::Text(text));
}

impl Hud {
    pub(crate) fn new(generation: &Arc<Generation>, viewport: Viewport) -> Self {
        Self { screen: Screen::open(generation, PAGE, viewport), command: None, messages: Vec::new() }
    }

    pub(crate) fn type_in(&mut self, text: &str) {
        match &mut self.command {
            Some(line) => {
                line.extend(text.chars().filter(|it| !it.is_control()).take(LONGEST_COMMAND.saturating_sub(line.len())))
            }
            None => self.command = (text == "/").then(String::new),
        }
    }

    pub(crate) fn edit_command(&mut self, key: Key) -> Option<Action> {
        match key {
            Key::Enter => return self.command.take().map(Action::Command),
            Key::Escape => self.command = None,
            Key::Backspace if self.command.as_mut()?.pop().is_none() => self.command = None,
            _ => {}
        }
        None
    }

    /// While it `is_covered` by a screen, only messages and errors show.
    pub(crate) fn refresh(
        &mut self,
        replica: &mut Replica,
        settings: &Settings,
        (target, is_covered): (Option<controls::Target>, bool),
        (viewport, seconds): (Viewport, f64),
    ) {
        self.messages.extend(replica.take_messages().into_iter().map(|text| (seconds, text)));
        self.messages.retain(|(since, _)| seconds - since < MESSAGE_SECONDS);
        self.messages.drain(..self.messages.len().saturating_sub(MESSAGES_SHOWN));
        self.screen.keep_up(replica.generation(), PAGE, viewport);
        let (page, character) = (&mut self.screen.page, replica.character());
        set_class(page, "crosshair", "hidden", is_covered);
        set_class(page, "hotbar_bar", "hidden", is_covered);
        set_number(page, "selection", "--selected", character.stance.selected.into());
        set_class(page, "help", "shown", !is_covered && seconds < HELP_SECONDS);
        for (nth, (_, name, _)) in BINDINGS.iter().enumerate() {
            page.set(&format!("key:{name}"), Target::Text, Value::Text(settings.key_of(nth).into()));
        }

        let Vitals { health, food, air, .. } = character.stance.vitals;
        set_class(page, "vitals", "hidden", is_covered || character.stance.mode == Mode::Creative);
        set_number(page, "health", "--fill", f32::from(health) / f32::from(Vitals::FULL));
        set_number(page, "food", "--fill", f32::from(food) / f32::from(Vitals::FULL));
        set_number(page, "air", "--fill", f32::from(air.div_ceil(Vitals::BREATH / BUBBLES)) / f32::from(BUBBLES));
        set_class(page, "air", "shown", air < Vitals::BREATH);

        let held = Some(character.held()).filter(|stack| !stack.is_empty() && !is_covered);
        set_note(
            page,
            "held",
            held.map(|it| replica.catalog().resource_title(it.resource, replica.language())).unwrap_or_default(),
        );
        set_note(page, "looking_at", target.and_then(|target| describe(replica, target)).unwrap_or_default());
        set_note(page, "messages", self.messages.iter().map(|(_, text)| &**text).collect::<Vec<_>>().join("\n"));
        set_note(page, "command", self.command.as_ref().map(|line| format!("/{line}_")).unwrap_or_default());
        set_note(page, "errors", errors(replica.reload_errors()));
        page.refresh(seconds);
    }
}

/// Its name, and under that its description, its components, and how it serves.
pub(crate) fn tooltip(replica: &Replica, stack: Stack) -> String {
    let (generation, language, resource) = (replica.generation(), replica.language(), stack.resource);
    let mut lines = vec![replica.catalog().resource_title(resource, language)];
    lines.extend(generation.named(resource).and_then(|named| generation.description(named, language)).map(Into::into));
    if let Some(Identity::Item { components: Some(text), .. }) = generation.resource(resource).map(|it| &it.identity) {
        let components: serde_json::Map<_, _> = serde_json::from_str(text).unwrap_or_default();
        let shown = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
        lines.extend(components.iter().map(|(name, value)| format!("{}: {}", title_case(name), shown(value))));
    }
    if let Some(item) = generation.item(stack) {
        lines.extend((item.food > 0).then(|| format!("Food: {}", item.food)));
        lines.extend((item.armor > 0).then(|| format!("Softens falls by {}%", item.armor)));
    }
    lines.extend(
        generation.durability(resource).map(|all| format!("Durability: {} / {all}", all.saturating_sub(resource.wear))),
    );
    lines.join("\n")
}

fn describe(replica: &Replica, target: controls::Target) -> Option<String> {
    let (generation, language) = (replica.generation(), replica.language());
    let cell = match target {
        controls::Target::Block(hit) => hit.cell,
        controls::Target::Being(number) => {
            return match &replica.seen().get(&number)?.look {
                Look::Player { name, .. } => Some(name.clone()),
                Look::Creature { kind, health, is_tame } => Some(match creature_named(kind, generation) {
                    Some(kind) => {
                        let (title, full) =
                            (generation.title(Named::Creature(kind), language), generation.creatures[kind].health);
                        format!("{title}{}\nHealth: {health} / {full}", if *is_tame { " (tame)" } else { "" })
                    }
                    None => format!("Missing: {kind}"),
                }),
                Look::Dropped(_) | Look::Framed(_) => None,
            };
        }
    };
    let state = replica.world().get(cell)?;
    let Some(block) = generation.block_of(state) else {
        return Some(format!("Missing: {}", replica.catalog().state_name(state)));
    };
    let status = replica.machine_status.iter().filter(|(at, _)| *at == cell).map(|(_, status)| status.clone());
    Some([generation.title(Named::Block(block), language)].into_iter().chain(status).collect::<Vec<_>>().join("\n"))
}

fn errors(all: &[String]) -> String {
    let heading =
        all.first().map(|_| "The packs did not reload. The game goes on with the last ones that did.".to_owned());
    let more = (all.len() > ERRORS_SHOWN).then(|| "There are more in the terminal.".into());
    heading.into_iter().chain(all.iter().take(ERRORS_SHOWN).cloned()).chain(more).collect::<Vec<_>>().join("\n")
}
