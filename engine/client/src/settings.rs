//! What a player sets in the pause menu.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::Key;

/// Each with its name in the settings, and the key that it has until it is given another.
pub(crate) const BINDINGS: [(Key, &str, &str); 39] = [
    (Key::Forward, "forward", "W"),
    (Key::Back, "back", "S"),
    (Key::Left, "left", "A"),
    (Key::Right, "right", "D"),
    (Key::Jump, "jump", "Space"),
    (Key::Sneak, "sneak", "ShiftLeft"),
    (Key::Inventory, "inventory", "E"),
    (Key::Drop, "drop", "Q"),
    (Key::Hotbar(0), "slot_1", "1"),
    (Key::Hotbar(1), "slot_2", "2"),
    (Key::Hotbar(2), "slot_3", "3"),
    (Key::Hotbar(3), "slot_4", "4"),
    (Key::Hotbar(4), "slot_5", "5"),
    (Key::Hotbar(5), "slot_6", "6"),
    (Key::Hotbar(6), "slot_7", "7"),
    (Key::Hotbar(7), "slot_8", "8"),
    (Key::Hotbar(8), "slot_9", "9"),
    (Key::Picker, "picker", "P"),
    (Key::Making, "making", "R"),
    (Key::Using, "using", "U"),
    (Key::HudEditor, "hud_editor", "ShiftRight"),
    (Key::Wheel, "wheel", "R"),
    (Key::UseCell, "wheel_use", "V"),
    (Key::PreviousPage, "wheel_previous", "ArrowLeft"),
    (Key::NextPage, "wheel_next", "ArrowRight"),
    (Key::WheelEditor, "wheel_editor", "O"),
    (Key::Information, "information", "I"),
    (Key::Cell(0), "wheel_1", "F1"),
    (Key::Cell(1), "wheel_2", "F2"),
    (Key::Cell(2), "wheel_3", "F3"),
    (Key::Cell(3), "wheel_4", "F4"),
    (Key::Cell(4), "wheel_5", "F5"),
    (Key::Cell(5), "wheel_6", "F6"),
    (Key::Cell(6), "wheel_7", "F7"),
    (Key::Cell(7), "wheel_8", "F8"),
    (Key::Cell(8), "wheel_9", "F9"),
    (Key::Cell(9), "wheel_10", "F10"),
    (Key::Cell(10), "wheel_11", "F11"),
    (Key::Cell(11), "wheel_12", "F12"),
];
/// These always mean the same.
const FIXED: [(Key, &str); 4] =
    [(Key::Escape, "Escape"), (Key::Enter, "Enter"), (Key::Enter, "NumpadEnter"), (Key::Backspace, "Backspace")];
/// These work unless they have been given another meaning.
const SPARE: [(Key, &str); 5] = [
    (Key::Forward, "ArrowUp"),
    (Key::Back, "ArrowDown"),
    (Key::Left, "ArrowLeft"),
    (Key::Right, "ArrowRight"),
    (Key::Sneak, "ShiftRight"),
];

/// Where a key is pressed. One key may have a meaning in screens and another outside them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Context {
    Screen,
    Play,
    /// Play, with the wheel up.
    Wheel,
}

impl Key {
    fn works_in(self, context: Context) -> bool {
        match self {
            Self::Making | Self::Using => context == Context::Screen,
            Self::Wheel | Self::UseCell | Self::Cell(_) => context != Context::Screen,
            Self::PreviousPage | Self::NextPage => context == Context::Wheel,
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WheelSettings {
    /// Whether it stays up until its key is pressed again, rather than while that is held.
    pub toggle: bool,
    pub scroll_turns_pages: bool,
    pub wrap_pages: bool,
}

impl Default for WheelSettings {
    fn default() -> Self {
        Self { toggle: false, scroll_turns_pages: true, wrap_pages: true }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// In sections. None leaves it to the machine.
    pub view_distance: Option<u8>,
    /// In degrees, from the top of the window to its bottom.
    pub field_of_view: u8,
    /// Of the mouse, in percent.
    pub sensitivity: u16,
    /// The most window pixels to one GUI pixel. None is as many as leave room for any page.
    pub gui_scale: Option<u8>,
    pub wheel: WheelSettings,
    /// Those that are not the default, by what they do.
    pub keys: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            view_distance: None,
            field_of_view: 70,
            sensitivity: 100,
            gui_scale: None,
            wheel: WheelSettings::default(),
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub(crate) const VIEW_DISTANCES: RangeInclusive<i32> = 1..=32;
    pub(crate) const FIELDS_OF_VIEW: RangeInclusive<i32> = 40..=110;
    pub(crate) const SENSITIVITIES: RangeInclusive<i32> = 10..=400;
    pub(crate) const GUI_SCALES: RangeInclusive<i32> = 1..=32;

    /// Says what is wrong with settings that were edited by hand.
    pub fn check(&self) -> Result<(), String> {
        let numbers = [
            ("view_distance", self.view_distance.unwrap_or(1).into(), Self::VIEW_DISTANCES),
            ("field_of_view", self.field_of_view.into(), Self::FIELDS_OF_VIEW),
            ("sensitivity", self.sensitivity.into(), Self::SENSITIVITIES),
            ("gui_scale", self.gui_scale.unwrap_or(1).into(), Self::GUI_SCALES),
        ];
        if let Some((name, _, range)) = numbers.iter().find(|(_, number, range)| !range.contains(number)) {
            return Err(format!("`{name}` must be from {} to {}", range.start(), range.end()));
        }
        let names = BINDINGS.map(|(_, name, _)| name);
        match self.keys.keys().find(|name| !names.contains(&name.as_str())) {
            Some(name) => Err(format!("[keys] has no `{name}`: it has {}", names.join(", "))),
            None => Ok(()),
        }
    }

    /// The key of the nth of the [`BINDINGS`].
    fn key_of(&self, nth: usize) -> &str {
        let (_, name, default) = BINDINGS[nth];
        self.keys.get(name).map_or(default, String::as_str)
    }

    /// The same as a player would say it: `Left Shift` for `ShiftLeft`, and `Up Arrow` for `ArrowUp`.
    pub(crate) fn key_label(&self, nth: usize) -> String {
        let key = self.key_of(nth);
        let turned = ["Left", "Right", "Up", "Down"].into_iter().find_map(|side| {
            let rest = key.strip_suffix(side).filter(|rest| !["", "Page"].contains(rest))?;
            Some(format!("{side} {}", rest.replace("Control", "Ctrl")))
        });
        turned.unwrap_or_else(|| key.into())
    }

    pub(crate) fn meaning(&self, key: &str, context: Context) -> Option<Key> {
        let bound = BINDINGS.iter().enumerate().map(|(nth, (meaning, ..))| (*meaning, self.key_of(nth)));
        let mut all = FIXED.into_iter().chain(bound).chain(SPARE);
        all.find(|(meaning, known)| meaning.works_in(context) && known.eq_ignore_ascii_case(key)).map(|it| it.0)
    }

    /// Whatever had that key takes the one that is freed, so nothing is ever left without.
    pub(crate) fn bind(&mut self, nth: usize, key: &str) {
        if FIXED.iter().any(|(_, fixed)| *fixed == key) {
            return;
        }
        let freed = self.key_of(nth).to_owned();
        let holders =
            |key: &str| Vec::from_iter((0..BINDINGS.len()).filter(|it| self.key_of(*it).eq_ignore_ascii_case(key)));
        let (of_new, of_freed) = (holders(key), holders(&freed));
        let clash = |a: usize, b: usize| {
            [Context::Screen, Context::Wheel]
                .into_iter()
                .any(|it| BINDINGS[a].0.works_in(it) && BINDINGS[b].0.works_in(it))
        };
        let ousted = Vec::from_iter(of_new.into_iter().filter(|other| clash(nth, *other)));
        // What shared the freed key moves too, if it cannot share that with those.
        let moved = of_freed.into_iter().filter(|it| *it == nth || ousted.iter().any(|other| clash(*it, *other)));
        for (nth, key) in ousted.iter().map(|it| (*it, &*freed)).chain(moved.map(|it| (it, key))) {
            self.keys.insert(BINDINGS[nth].1.into(), key.into());
        }
        self.keys.retain(|name, key| !BINDINGS.iter().any(|(_, known, default)| known == name && default == key));
    }
}
