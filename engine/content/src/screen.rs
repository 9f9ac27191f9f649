use std::{collections::BTreeMap, sync::Arc};

use crate::{Aid, Deed, Id, Reading, Readings, Value};

#[derive(Clone, Debug)]
pub struct Screen {
    /// As `/PACK/FILE`.
    pub page: String,
    /// What any page must have to stand in for that one.
    pub contract: Vec<Need>,
    pub bindings: Vec<Binding>,
    pub actions: Vec<Control>,
    pub dims: bool,
    /// In GUI pixels from the panel's corner.
    pub book_toggle: Option<[i32; 2]>,
    /// Of a screen that is given as numbers rather than as a page.
    pub geometry: Option<Geometry>,
}

impl Screen {
    /// One that shows no value and has no action.
    pub fn plain(page: &str) -> Self {
        let (contract, bindings, actions, book_toggle, geometry) = Default::default();
        Self { page: page.into(), contract, bindings, actions, dims: true, book_toggle, geometry }
    }

    /// Whether `readings` leave an element enabled and displayed.
    pub fn offers(&self, element: &str, row: Option<usize>, readings: &Readings) -> bool {
        let mut bars = self.bindings.iter().filter(|it| matches!(it.target, Target::Disabled | Target::Hidden));
        !bars.any(|it| it.element == element && it.value(readings, row) == Some(Value::Flag(true)))
    }
}

/// An element that a page must have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    pub id: String,
    pub tag: Option<&'static str>,
    /// The id of the `<template>` that it lies in.
    pub within: Option<String>,
}

/// In GUI pixels. Positions are of an item's top left corner.
#[derive(Clone, Debug)]
pub struct Geometry {
    pub size: [u32; 2],
    pub slots: Vec<Option<[i32; 2]>>,
    pub inventory: Option<[i32; 2]>,
}

/// An element that does something when it is clicked.
#[derive(Clone, Debug)]
pub struct Control {
    pub element: String,
    pub action: ScreenAction,
    /// The id of the input whose text goes with it.
    pub input: Option<String>,
    /// The path of the list whose rows have the element.
    pub list: Option<String>,
}

impl Control {
    pub fn new(element: String, action: ScreenAction) -> Self {
        Self { element, action, input: None, list: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScreenAction {
    Do(Deed),
    /// Changes the value of this name.
    Set(String, Adjustment),
    /// Sets the value of this name to the number that was typed.
    SetTyped(String),
    /// Sets the `recipe` value of this name to the choice in whose row the element is.
    Choose(String),
    Call(Id),
    /// The client does this by itself.
    Open(Aid),
    /// The menu's deal of this name.
    Deal(String),
    Confirm,
}

impl ScreenAction {
    pub fn is_of_dealings(&self) -> bool {
        matches!(self, Self::Deal(_) | Self::Confirm)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    To(i64),
    Add(i64),
    Toggle,
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub element: String,
    pub target: Target,
    /// The reading's name on the wire.
    pub path: String,
    pub reading: Reading,
    /// Of each row, where the reading is a list and the element is repeated.
    pub field: Option<String>,
    pub is_negated: bool,
}

impl Binding {
    pub fn new(element: &str, target: Target, (path, reading): (String, Reading)) -> Self {
        Self { element: element.into(), target, path, reading, field: None, is_negated: false }
    }

    /// A list as a whole gives the number of its rows.
    pub fn value(&self, readings: &Readings, row: Option<usize>) -> Option<Value> {
        let value = match (&self.field, readings.lists.get(&self.path)) {
            (Some(field), rows) => rows?.get(row?)?.get(field)?.clone(),
            (None, Some(rows)) => Value::Number(rows.len() as f64),
            (None, None) => readings.values.get(&self.path)?.clone(),
        };
        Some(if let Value::Flag(flag) = value { Value::Flag(flag != self.is_negated) } else { value })
    }
}

/// The part of an element that a value sets.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    Text,
    Tooltip,
    /// The text in an input.
    Input,
    Item,
    Hidden,
    Disabled,
    /// How often a template is repeated.
    Rows,
    Property(String),
    Class(String),
    Attribute(String),
}

/// How the files of a player's override folder change what pages get.
#[derive(Debug, Default)]
pub struct PageOverrides {
    /// By `/PACK/FILE`, ready to serve.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// The pages that must not be drawn, each with its warning.
    pub undrawn: BTreeMap<String, String>,
    pub warnings: Vec<String>,
}
