//! What a player sets in the pause menu.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::Key;

/// Each with its name in the settings, and the key that it has until it is given another.
pub(crate) const BINDINGS: [(Key, &str, &str); 21] = [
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
    /// Those that are not the default, by what they do.
    pub keys: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { view_distance: None, field_of_view: 70, sensitivity: 100, gui_scale: None, keys: BTreeMap::new() }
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
    pub(crate) fn key_of(&self, nth: usize) -> &str {
        let (_, name, default) = BINDINGS[nth];
        self.keys.get(name).map_or(default, String::as_str)
    }

    pub(crate) fn meaning(&self, key: &str) -> Option<Key> {
        let bound = BINDINGS.iter().enumerate().map(|(nth, (meaning, ..))| (*meaning, self.key_of(nth)));
        FIXED.into_iter().chain(bound).chain(SPARE).find(|(_, known)| known.eq_ignore_ascii_case(key)).map(|it| it.0)
    }

    /// Whatever had that key takes the one that is freed, so nothing is ever left without.
    pub(crate) fn bind(&mut self, nth: usize, key: &str) {
        if FIXED.iter().any(|(_, fixed)| *fixed == key) {
            return;
        }
        let freed = self.key_of(nth).to_owned();
        let holder = (0..BINDINGS.len()).find(|other| self.key_of(*other).eq_ignore_ascii_case(key));
        for (nth, key) in holder.map(|other| (other, freed)).into_iter().chain([(nth, key.into())]) {
            self.keys.insert(BINDINGS[nth].1.into(), key);
        }
        self.keys.retain(|name, key| !BINDINGS.iter().any(|(_, known, default)| known == name && default == key));
    }
}
