//! The HUD's own page, with its command line. The [`Board`] says what else goes on it.

mod arrangement;
mod bars;
mod board;
mod command;
mod declared;
mod drawing;
mod editor;
mod element;
mod wheel_grid;

pub use arrangement::Arrangement;
pub(crate) use arrangement::Shared;
pub(crate) use board::Showing;
pub use board::{Board, Fixed};
pub(crate) use command::USAGE;
use drawing::Sheet;
pub(crate) use editor::{Editor, SCREEN as EDITOR};
use packwright_content::{Named, WORN};
use packwright_mod_api::HudLayer;
use packwright_protocol::Look;
use packwright_ui::Page;

use crate::{Interface, Key, Replica, Screen, controls, figures::creature_named, settings::BINDINGS};

const PAGE: &str = "/packwright/hud.html";

const MESSAGE_SECONDS: f64 = 8.0;
const HELP_SECONDS: f64 = 20.0;
const MESSAGES_SHOWN: usize = 6;
const ERRORS_SHOWN: usize = 3;
const LONGEST_COMMAND: usize = 500;

pub(crate) struct Hud {
    pub screen: Screen,
    /// What is being typed after `/`.
    pub command: Option<String>,
    /// Recent ones, each with the time that it came.
    messages: Vec<(f64, String)>,
    /// What the page has on it.
    sheet: Sheet,
}

/// An element that is shown only while it has text.
fn set_note(page: &mut Page, element: &str, text: String) {
    page.set_class(element, "shown", !text.is_empty());
    page.set_text(element, text);
}

impl Hud {
    pub(crate) fn new(interface: &Interface) -> Self {
        Self {
            screen: Screen::open(interface.pages(), PAGE, interface.viewport()),
            command: None,
            messages: Vec::new(),
            sheet: Sheet::default(),
        }
    }

    pub(crate) fn type_in(&mut self, text: &str) {
        match &mut self.command {
            Some(line) => {
                line.extend(text.chars().filter(|it| !it.is_control()).take(LONGEST_COMMAND.saturating_sub(line.len())))
            }
            None => self.command = (text == "/").then(String::new),
        }
    }

    /// Returns the line once it is entered.
    pub(crate) fn edit_command(&mut self, key: Key) -> Option<String> {
        match key {
            Key::Enter => return self.command.take(),
            Key::Escape => self.command = None,
            Key::Backspace if self.command.as_mut()?.pop().is_none() => self.command = None,
            _ => {}
        }
        None
    }

    /// While a screen is open, only messages and errors show.
    pub(crate) fn refresh(
        &mut self,
        replica: &mut Replica,
        interface: &Interface,
        target: Option<controls::Target>,
        seconds: f64,
    ) {
        let (is_covered, board) = (interface.is_open(replica), interface.hud());
        self.messages.extend(replica.take_messages().into_iter().map(|text| (seconds, text)));
        self.messages.retain(|(since, _)| seconds - since < MESSAGE_SECONDS);
        self.messages.drain(..self.messages.len().saturating_sub(MESSAGES_SHOWN));
        let (sheet, is_new) =
            (Sheet::of(board, interface.hud_showing(replica)), self.screen.page.pages() != interface.pages());
        self.screen.keep_up(interface.pages(), PAGE, interface.viewport());
        if is_new || sheet != self.sheet {
            sheet.set(&mut self.screen.page);
            self.sheet = sheet;
        }
        self.sheet.draw_stacks(&mut self.screen, replica.catalog());
        let (page, character) = (&mut self.screen.page, replica.character());
        page.set_class("crosshair", "hidden", is_covered || interface.wheel.is_up());
        page.set_class("hotbar_bar", "hidden", !board.fixed().is_drawn[HudLayer::Hotbar as usize]);
        page.set_number("selection", "--selected", character.stance.selected.into());
        page.set_class("help", "shown", !is_covered && seconds < HELP_SECONDS);
        page.set_shown("wheel_help", !replica.generation().abilities.is_empty());
        for (nth, (_, name, _)) in BINDINGS.iter().enumerate() {
            page.set_text(&format!("key:{name}"), interface.settings.key_label(nth));
        }

        let held = Some(character.held()).filter(|stack| !stack.is_empty() && !is_covered && !interface.wheel.is_up());
        set_note(
            page,
            "held",
            held.map(|it| replica.catalog().resource_title(it.resource, replica.language())).unwrap_or_default(),
        );
        set_note(page, "looking_at", target.and_then(|target| describe(replica, target)).unwrap_or_default());
        set_note(page, "messages", self.messages.iter().map(|(_, text)| &**text).collect::<Vec<_>>().join("\n"));
        set_note(page, "command", self.command.as_ref().map(|line| format!("/{line}_")).unwrap_or_default());
        set_note(page, "errors", errors(replica.reload_errors()));
        let in_slot = |container: &str, index: usize| {
            let slots = if container == WORN { &character.inventory.worn[..] } else { &character.inventory.slots[..] };
            slots.get(index).copied().unwrap_or_default()
        };
        self.screen.lay_out(seconds, in_slot);
        self.screen.page.paint();
    }
}

fn describe(replica: &Replica, target: controls::Target) -> Option<String> {
    let (generation, language) = (replica.generation(), replica.language());
    let cell = match target {
        controls::Target::Block(hit) => hit.cell,
        controls::Target::Being(number) => {
            return match &replica.seen().get(&number)?.look {
                Look::Player { name, .. } => Some(name.clone()),
                // The others have the target's row.
                Look::Creature { kind, .. } => {
                    creature_named(kind, generation).is_none().then(|| format!("Missing: {kind}"))
                }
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
