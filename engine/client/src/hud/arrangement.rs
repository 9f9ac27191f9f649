//! The elements of the last frame, and where the player wants them.

use std::{cell::RefCell, rc::Rc};

use glam::IVec2;
use packwright_hud::{Entry, Layout, Placement, Rect};
use packwright_mod_api::HudBlock;

use super::element::Outline;

/// Between the HUD and its editor.
pub(crate) type Shared = Rc<RefCell<Arrangement>>;

#[derive(Default)]
pub struct Arrangement {
    pub layout: Layout,
    pub(super) window: IVec2,
    /// From back to front.
    pub(super) elements: Vec<Measured>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Measured {
    pub key: String,
    pub outline: Outline,
    pub size: IVec2,
    pub blocks: Vec<HudBlock>,
    pub has_page: bool,
}

impl Measured {
    pub(super) fn is_empty(&self) -> bool {
        self.blocks.is_empty() && !self.has_page
    }
}

impl Arrangement {
    pub(super) fn find(&self, key: &str) -> Option<&Measured> {
        self.elements.iter().find(|it| it.key == key)
    }

    /// Hidden ones too.
    pub(super) fn movable(&self) -> impl Iterator<Item = &Measured> {
        self.elements.iter().filter(|it| it.outline.is_movable)
    }

    pub(super) fn entry(&self, element: &Measured) -> Entry {
        let stored = self.layout.0.get(&element.key).filter(|_| element.outline.is_movable);
        stored.copied().unwrap_or(Entry { placement: element.outline.default, is_visible: true })
    }

    pub(super) fn rect(&self, element: &Measured) -> Rect {
        self.entry(element).placement.rect(element.size, self.window)
    }

    /// Where the element of this key is, in GUI pixels.
    pub fn rect_of(&self, key: &str) -> Option<Rect> {
        self.find(key).map(|it| self.rect(it))
    }

    /// What it has to show.
    pub fn blocks_of(&self, key: &str) -> &[HudBlock] {
        self.find(key).map_or(&[], |it| &it.blocks)
    }

    fn change(&mut self, key: &str, change: impl FnOnce(Entry) -> Entry) {
        if let Some(entry) = self.find(key).map(|it| self.entry(it)) {
            self.layout.0.insert(key.into(), change(entry));
        }
    }

    pub(super) fn place(&mut self, key: &str, placement: Placement) {
        self.change(key, |entry| Entry { placement, ..entry });
    }

    pub(super) fn set_visible(&mut self, key: &str, is_visible: bool) {
        self.change(key, |entry| Entry { is_visible, ..entry });
    }

    /// The entries of elements that are absent stay.
    pub(super) fn reset_all(&mut self) {
        self.elements.iter().for_each(|it| _ = self.layout.0.remove(&it.key));
    }
}
