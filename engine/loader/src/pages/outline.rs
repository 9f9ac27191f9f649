//! What a page's contract is checked against.

use std::{collections::BTreeMap, ops::Range};

use packwright_base::{Code, did_you_mean};
use packwright_content::Menu;

use super::{Flaw, Position};
use crate::fault::quoted;

#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub ids: BTreeMap<String, Element>,
    /// The ids of its `<container>` elements.
    pub containers: Vec<String>,
    /// Each run of slots: its container, its indices and its tag.
    pub slots: Vec<(String, Range<usize>, Position)>,
}

#[derive(Debug)]
pub(crate) struct Element {
    pub tag: String,
    /// The id of the nearest `<template>` around it, which is empty if that has none.
    pub within: Option<String>,
    /// Of its `id` attribute.
    pub at: Position,
}

impl Outline {
    /// The containers and slots that the page shows and the menu lacks.
    pub(crate) fn slot_flaws(&self, menu: &Menu) -> Vec<Flaw> {
        let containers = menu.shown();
        let size_of = |id: &str| containers.iter().find(|(known, _)| *known == id).map(|(_, size)| *size);
        let unknown = self.containers.iter().filter(|id| size_of(id).is_none()).map(|id| {
            let flaw =
                self.ids[id].at.clone().flaw(Code::BrokenContract, format!("the menu has no container {}", quoted(id)));
            flaw.help(did_you_mean(id, containers.iter().map(|(known, _)| *known)))
        });
        let overrun = self.slots.iter().filter_map(|(id, indices, at)| {
            let size = size_of(id).filter(|size| indices.end > *size)?;
            let message = format!("this reaches slot {}, but the last of \"{id}\" is {}", indices.end - 1, size - 1);
            Some(at.clone().flaw(Code::BrokenContract, message))
        });
        unknown.chain(overrun).collect()
    }
}
