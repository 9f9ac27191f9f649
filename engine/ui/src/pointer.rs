//! Hovering, clicks and tabs.

use blitz_dom::{Node, NodeId};
use glam::Vec2;

use crate::{Page, page::tag_of};

/// The engine's style sheet makes the hit test pass over an element that has it.
const OUT_OF_REACH: &str = "out-of-reach";

#[derive(Default)]
pub(crate) struct Pointer {
    /// In window pixels.
    pub at: Option<Vec2>,
    /// What the button went down on.
    pressed: Option<NodeId>,
    /// The boxes that are cut off where the pointer is, and that the hit test has found all the same.
    passed_over: Vec<NodeId>,
}

impl Page {
    /// Moves the pointer to a point in the window, or off the page.
    pub fn point_at(&mut self, point: impl Into<Option<Vec2>>) {
        let point = point.into();
        if std::mem::replace(&mut self.pointer.at, point) == point {
            return;
        }
        self.drag_thumb();
        self.drag_selection(self.pointer.pressed);
        self.is_stale |= self.hover()
            || self.stealing().is_some()
            || self.pointer.passed_over.iter().any(|it| self.is_in_reach(*it));
        self.settle();
    }

    /// Whether something else is hovered now.
    fn hover(&mut self) -> bool {
        match self.pointer.at.map(|it| it / self.viewport.scale()) {
            Some(point) => self.document.set_hover_to(point.x, point.y),
            None => self.document.clear_hover(),
        }
    }

    fn stealing(&self) -> Option<NodeId> {
        let cut_off = self.cutting_off(self.document.get_hover_node_id()?, self.pointer.at?);
        cut_off.filter(|node| !self.pointer.passed_over.contains(node))
    }

    fn is_in_reach(&self, node: NodeId) -> bool {
        !self.is_displayed(node) || self.pointer.at.is_some_and(|point| self.cutting_off(node, point).is_none())
    }

    /// Leaves hovered what a browser would, and the page laid out.
    pub(crate) fn aim(&mut self) {
        for node in std::mem::take(&mut self.pointer.passed_over) {
            match self.is_in_reach(node) {
                true => self.set_attribute(node, OUT_OF_REACH, None),
                false => self.pointer.passed_over.push(node),
            }
        }
        loop {
            if self.is_stale {
                self.resolve();
            }
            self.is_stale |= self.hover();
            let Some(node) = self.stealing() else { break };
            self.pointer.passed_over.push(node);
            self.set_attribute(node, OUT_OF_REACH, Some(""));
        }
        if self.is_stale {
            self.resolve();
        }
    }

    fn names_from(&self, node: Option<NodeId>) -> impl Iterator<Item = &str> {
        node.into_iter().flat_map(|node| self.lineage(node)).filter_map(|it| self.elements.name_of(it.id))
    }

    /// The names of the elements under the pointer, innermost first.
    pub fn pointed(&self) -> impl Iterator<Item = &str> {
        self.names_from(self.document.get_hover_node_id())
    }

    /// Likewise of those that the button went down on, while it is held.
    pub fn held(&self) -> impl Iterator<Item = &str> {
        self.names_from(self.pointer.pressed)
    }

    /// The container and the index of the slot under the pointer.
    pub fn pointed_slot(&self) -> Option<(&str, usize)> {
        let slot = self.lineage(self.document.get_hover_node_id()?).find(|it| tag_of(it) == "slot")?.id;
        self.elements.slots.iter().find(|(node, ..)| *node == slot).map(|(_, container, index)| (&**container, *index))
    }

    /// Whether the button went down on a `<scene>`, and is still held.
    pub fn holds_scene(&self) -> bool {
        self.pointer.pressed.is_some_and(|node| self.lineage(node).any(|it| tag_of(it) == "scene"))
    }

    /// A button goes down. False if that was on a scrollbar, so that nothing else is clicked.
    pub fn press(&mut self) -> bool {
        self.settle();
        if self.grab_thumb() {
            return false;
        }
        self.pointer.pressed = self.document.get_hover_node_id().filter(|node| !self.is_barred(*node));
        self.is_stale |= self.pointer.pressed.is_some() && self.document.active_node();
        self.focus_by_pointer(self.pointer.pressed);
        true
    }

    /// It comes up. Returns the names of what was clicked, innermost first: all that it went down and came up on.
    pub fn release(&mut self) -> Vec<String> {
        self.settle();
        self.let_go_of_thumb();
        self.is_stale |= self.document.unactive_node();
        let Some((pressed, released)) = self.pointer.pressed.take().zip(self.document.get_hover_node_id()) else {
            return Vec::new();
        };
        let clicked = self.lineage(pressed).find(|it| self.lineage(released).any(|other| other.id == it.id));
        clicked.map(|it| it.id).map_or_else(Vec::new, |node| self.click(node))
    }

    pub(crate) fn click(&mut self, node: NodeId) -> Vec<String> {
        if self.is_barred(node) {
            return Vec::new();
        }
        let tab = self.lineage(node).map(|it| it.id).find(|it| self.is_tab(*it));
        tab.into_iter().for_each(|tab| self.choose_tab(tab));
        self.names_from(Some(node)).map(Into::into).collect()
    }

    fn is_tab(&self, node: NodeId) -> bool {
        self.attribute(node, "role") == Some("tab")
    }

    pub(crate) fn is_chosen_tab(&self, node: NodeId) -> bool {
        self.is_tab(node) && self.attribute(node, "aria-selected") == Some("true")
    }

    /// It and the others in its parent.
    fn tabs_beside(&self, tab: NodeId) -> Vec<NodeId> {
        let siblings = self.lineage(tab).nth(1).into_iter().flat_map(|parent: &Node| &parent.children);
        siblings.copied().filter(|it| self.is_tab(*it)).collect()
    }

    pub(crate) fn choose_tab(&mut self, chosen: NodeId) {
        for tab in self.tabs_beside(chosen) {
            self.set_attribute(tab, "aria-selected", Some(if tab == chosen { "true" } else { "false" }));
            if let Some(pane) = self.attribute(tab, "aria-controls").and_then(|id| self.elements.find(id)) {
                self.set_attribute(pane, "hidden", (tab != chosen).then_some(""));
            }
        }
    }

    /// In each group, the one that the page marks, or else the first.
    pub(crate) fn choose_first_tabs(&mut self, tabs: &[NodeId]) {
        let mut parents = rustc_hash::FxHashSet::default();
        for &first in tabs {
            if parents.insert(self.document.tree()[first].parent) {
                let marked = self.tabs_beside(first).into_iter().find(|tab| self.is_chosen_tab(*tab));
                self.choose_tab(marked.unwrap_or(first));
            }
        }
    }
}
