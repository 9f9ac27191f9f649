//! What a page's contract is checked against.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use packwright_base::{Code, did_you_mean};
use packwright_content::{Menu, Need};

use super::{Flaw, Position};
use crate::fault::quoted;

#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub ids: BTreeMap<String, Element>,
    /// The ids of its `<container>` elements.
    pub containers: Vec<String>,
    /// Each run of slots: its container, its indices and its tag.
    pub slots: Vec<(String, Range<usize>, Position)>,
    /// False if a slot was left out of those for a mistake.
    pub has_all_slots: bool,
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
    /// How the page fails a need, as the rest of a sentence that starts with the page.
    pub(crate) fn breach(&self, need: &Need) -> Option<String> {
        let id = quoted(&need.id);
        let Some(Element { tag, within, .. }) = self.ids.get(&need.id) else {
            return Some(format!("has no element with the id {id}"));
        };
        match (need.tag.filter(|wanted| wanted != tag), &need.within) {
            (Some(wanted), _) => Some(format!("has {id} as <{tag}>, but it must be <{wanted}>")),
            // Text that is bound to one would be read as CSS.
            _ if tag == "style" => Some(format!("cannot have {id} as a <style>")),
            _ if *within == need.within => None,
            (_, Some(template)) => {
                Some(format!("must have {id} in the <template> {}, and in no other within that", quoted(template)))
            }
            (_, None) => Some(format!("must have {id} outside any <template>")),
        }
    }

    /// The containers and slots that the page shows and the menu lacks, and slots that it seems to have forgotten.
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
        let mut flaws = Vec::from_iter(unknown.chain(overrun));
        if flaws.is_empty() && self.has_all_slots {
            flaws.extend(self.forgotten_slots(menu));
        }
        flaws
    }

    /// A container that is left out whole is taken to be hidden on purpose.
    fn forgotten_slots(&self, menu: &Menu) -> Vec<Flaw> {
        let shown = self.slots.iter().flat_map(|(id, indices, _)| indices.clone().map(move |index| (&**id, index)));
        let (shown, mut flaws) = (BTreeSet::from_iter(shown), Vec::new());
        for container in menu.item_containers() {
            let (absent, present): (Vec<_>, Vec<_>) =
                (0..container.slots.len()).partition(|it| !shown.contains(&(&*container.name, *it)));
            if let (Some(first), Some(element)) = (absent.first(), present.first().and(self.ids.get(&*container.name)))
            {
                let message = format!("slot {first} of \"{}\" is shown nowhere", container.name);
                let help = "add it, with `hidden` if players are not to see it".to_owned();
                flaws.push(element.at.clone().flaw(Code::NotDrawn, message).help(help));
            }
        }
        flaws
    }
}
