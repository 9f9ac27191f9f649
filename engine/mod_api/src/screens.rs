//! What a mod gives to screens, and what it gets from them.

use serde::{Deserialize, Serialize};

use crate::{Value, View};

/// The type of a value that a screen shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ValueKind {
    Text,
    Number,
    Boolean,
    /// As the number `0xRRGGBB`.
    Color,
    /// As a resource's name, as a table of `item` and `amount`, or as nothing.
    Item,
}

impl ValueKind {
    pub const ALL: [Self; 5] = [Self::Text, Self::Number, Self::Boolean, Self::Color, Self::Item];

    /// As a mod's declarations write it.
    pub fn name(self) -> &'static str {
        ["text", "number", "boolean", "color", "item"][self as usize]
    }
}

/// A click on an element whose action calls the mod.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Press {
    /// The name of the player.
    pub player: String,
    /// For an action with `row_of`. The list has this row.
    pub row: Option<u32>,
    /// For an action with `from`: whatever the player typed.
    pub text: String,
}

/// A row of the item picker.
#[derive(Clone, Debug, PartialEq)]
pub struct PickerRow<'a> {
    /// Of the definition that it stands for.
    pub id: &'a str,
    /// What it draws, named as in a [`Stack`](crate::Stack).
    pub resource: Option<&'a str>,
    /// Those that it is found by, in the default language.
    pub names: Vec<&'a str>,
}

impl View<'_> {
    /// The rows of one of this mod's [picker queries](crate::Registrar::picker_query), in order and with repeats.
    pub fn rows(&self, query: &str) -> impl Iterator<Item = PickerRow<'_>> {
        self.definitions(query).map(|it| {
            let names = if let Value::List(names) = &it.value["names"] { &names[..] } else { &[] };
            let names = names.iter().filter_map(Value::text).collect();
            PickerRow { id: &it.id, resource: it.value["resource"].text(), names }
        })
    }

    /// What those rows draw, each once.
    pub fn stacks(&self, query: &str) -> Vec<&str> {
        let mut seen = std::collections::BTreeSet::new();
        self.rows(query).filter_map(|row| row.resource).filter(|it| seen.insert(*it)).collect()
    }
}
