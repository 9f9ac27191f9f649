//! What a test's players do.

use glam::IVec3;
use packwright_base::Code;
use packwright_content::*;
use packwright_format::{self as format, Portion, SlotClick};

use super::{TestLinker, missing};
use crate::{fault::quoted, link::at::At};

impl TestLinker<'_> {
    /// `name` is that of its verb.
    pub(super) fn player_act(&self, at: &At<'_>, name: &str, written: &format::Act, by: &str) -> Option<Verb> {
        let player = self.player_named(&at.key("by"), by);
        let verb = match (name, &written.on) {
            ("use" | "break" | "place", None) => missing(at, "on"),
            ("open" | "use" | "break" | "place", Some(on)) => self.handiwork(at, name, written, on),
            (_, Some(_)) => at.key("on").invalid(format!("`{name}` is done to nothing placed, so it takes no `on`")),
            (_, None) => self.own_verb(&at.key(name), name, written),
        };
        Some(Verb::By(player?, verb?, at.key(name).place(&self.source)))
    }

    fn handiwork(&self, at: &At<'_>, name: &str, written: &format::Act, on: &str) -> Option<PlayerVerb> {
        let group = self.groups[self.group_named(at, on)?].as_ref()?;
        at.key("on").require(group.count == IVec3::ONE, "a player acts on one thing at a time, and this is a grid")?;
        let is_bare = written.use_with.as_ref().is_none_or(|it| it.item.is_none() && it.amount.is_none());
        at.key("use").require(is_bare, "a player uses what they hold: `select` it, and write `use = {}`")?;
        Some(match name {
            "break" => PlayerVerb::Break(group.origin),
            "place" => PlayerVerb::Place(group.origin),
            _ => PlayerVerb::Use(group.origin),
        })
    }

    fn own_verb(&self, at: &At<'_>, name: &str, written: &format::Act) -> Option<PlayerVerb> {
        if let Some(verb) = screen_verb(written) {
            match &verb {
                ScreenVerb::Key(chord) => check_keys(at, chord)?,
                ScreenVerb::Press(target) | ScreenVerb::RightPress(target) => {
                    target.rsplit_once('+').map_or(Some(()), |(held, _)| check_keys(at, held))?
                }
                _ => {}
            }
            return Some(PlayerVerb::Screen(verb));
        }
        Some(match (name, written) {
            (_, format::Act { click: Some(click), .. }) => self.click(at, click)?,
            (_, format::Act { spread: Some(spread), .. }) => {
                let container = self.container(&at.key("in"), &spread.container)?;
                let slots = spread.slots.iter().map(|slot| (container.clone(), slot.u32() as usize)).collect();
                PlayerVerb::Spread { slots, one_each: spread.one_each }
            }
            (_, format::Act { select: Some(slot), .. }) => PlayerVerb::Select(slot.u32() as u8),
            (_, format::Act { drop: Some(portion), .. }) => PlayerVerb::Drop { whole: *portion == Portion::All },
            (_, format::Act { command: Some(line), .. }) => PlayerVerb::Command(line.trim_start_matches('/').into()),
            ("open", _) => PlayerVerb::OpenInventory,
            ("close", _) => PlayerVerb::Close,
            ("eat", _) => PlayerVerb::Eat,
            ("leave", _) => PlayerVerb::Leave,
            _ => PlayerVerb::Rejoin,
        })
    }

    fn click(&self, at: &At<'_>, SlotClick { container, slot, how, hotbar }: &SlotClick) -> Option<PlayerVerb> {
        at.key("hotbar").require(how.is_none() || hotbar.is_none(), "give either `how` or `hotbar`")?;
        let kind = how.unwrap_or_default();
        let Some(container) = container else {
            let is_outside = slot.is_none() && hotbar.is_none() && matches!(kind, ClickKind::Whole | ClickKind::Part);
            let outside = is_outside.then_some(PlayerVerb::ClickOutside { whole: kind == ClickKind::Whole });
            return outside.or_else(|| missing(at, "in"));
        };
        let slot = (self.container(&at.key("in"), container)?, slot.map_or(0, |it| it.u32() as usize));
        Some(match hotbar {
            Some(key) => PlayerVerb::SwapWithHotbar(slot, key.u32() as u8),
            None => PlayerVerb::Click(slot, kind),
        })
    }
}

fn screen_verb(written: &format::Act) -> Option<ScreenVerb> {
    Some(match written {
        format::Act { press: Some(element), .. } => ScreenVerb::Press(element.clone()),
        format::Act { right_press: Some(element), .. } => ScreenVerb::RightPress(element.clone()),
        format::Act { hover: Some(element), .. } => ScreenVerb::Hover(element.clone()),
        format::Act { typing: Some(it), .. } => ScreenVerb::Type(it.into.clone(), it.text.clone()),
        format::Act { key: Some(name), .. } => ScreenVerb::Key(name.clone()),
        format::Act { key_down: Some(name), .. } => ScreenVerb::Hold(name.clone(), true),
        format::Act { key_up: Some(name), .. } => ScreenVerb::Hold(name.clone(), false),
        format::Act { scroll: Some(it), .. } => ScreenVerb::Scroll(it.over.clone(), it.by.i32()),
        _ => return None,
    })
}

/// Besides letters and digits.
const KEYS: &str = "Shift Control Escape Enter Tab Space Backspace Delete Insert Home End PageUp PageDown ArrowLeft ArrowRight \
    ArrowUp ArrowDown ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

fn check_keys(at: &At<'_>, chord: &str) -> Option<()> {
    let is_known =
        |key: &&str| matches!(key.as_bytes(), [b'A'..=b'Z' | b'0'..=b'9']) || KEYS.split(' ').any(|it| it == *key);
    let Some(unknown) = chord.split('+').find(|key| !is_known(key)) else { return Some(()) };
    let help = format!("a key is a capital letter, a digit, or one of: {}", KEYS.replace(' ', ", "));
    at.report(at.fault(Code::InvalidValue, format!("unknown key {}", quoted(unknown))).help(help))
}
