//! Focus and typing.

use std::collections::BTreeSet;

use blitz_dom::{NodeId, node::TextInputData};
use kurbo::Point;
use packwright_content::Target;

use crate::{Page, page::tag_of};

/// In letters. An input's `maxlength` may be less.
const LONGEST_INPUT: usize = 256;

#[derive(Default)]
pub(crate) struct Keyboard {
    pub focus: Option<NodeId>,
    /// The inputs that hold what the player typed, rather than a bound value.
    pub typed: BTreeSet<NodeId>,
    /// Whether `autofocus` has had its turn.
    pub has_begun: bool,
}

/// A key that went down.
#[derive(Clone, Copy, Debug)]
pub struct Stroke<'a> {
    /// Its place on the keyboard, such as `A` or `ArrowLeft`.
    pub name: &'a str,
    pub shift: bool,
    pub control: bool,
}

/// What a key did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keyed {
    /// Nothing: it is free to mean something else.
    Unused,
    Used,
    /// It clicked the elements of these names, innermost first.
    Clicked(Vec<String>),
    /// Enter, in the input of this name.
    Entered(String),
}

impl Page {
    pub(crate) fn is_input(&self, node: NodeId) -> bool {
        tag_of(&self.document.tree()[node]) == "input"
    }

    fn editing(&self, node: NodeId) -> Option<&TextInputData> {
        self.document.get_node(node)?.element_data()?.text_input_data()
    }

    /// An input has no editor until it is first displayed.
    pub(crate) fn held_by(&self, input: NodeId) -> &str {
        self.editing(input).map(|it| it.editor.raw_text()).or(self.attribute(input, "value")).unwrap_or_default()
    }

    pub(crate) fn fill_in(&mut self, input: NodeId, text: &str) {
        self.set_attribute(input, "value", Some(text));
        self.document.with_text_input(input, |mut editor| {
            editor.select_all();
            editor.insert_or_replace_selection(text);
        });
        self.after_edit(input);
    }

    /// Lets an input show its bound value again.
    pub fn forget_typing(&mut self, input: &str) {
        if let Some(node) = self.elements.find(input).filter(|node| self.keyboard.typed.remove(node)) {
            self.elements
                .values
                .entry(node)
                .or_default()
                .retain(|(target, _)| !matches!(target, Target::Input | Target::Text));
        }
    }

    /// The name of the element that has the keyboard.
    pub fn focused(&self) -> Option<&str> {
        self.elements.name_of(self.keyboard.focus?)
    }

    /// Whether letters go to an input.
    pub fn is_typing(&self) -> bool {
        self.keyboard.focus.is_some_and(|node| self.editing(node).is_some())
    }

    /// Gives the keyboard to the element of this name, or to none.
    pub fn focus(&mut self, element: Option<&str>) {
        self.move_focus(element.and_then(|name| self.elements.find(name)));
    }

    pub(crate) fn move_focus(&mut self, node: Option<NodeId>) {
        if std::mem::replace(&mut self.keyboard.focus, node) != node {
            match node {
                Some(node) => _ = self.document.set_focus_to(node),
                None => self.document.clear_focus(),
            }
            self.is_stale = true;
        }
    }

    fn takes_focus(&self, node: NodeId) -> bool {
        let order = self.attribute(node, "tabindex").and_then(|it| it.trim().parse::<i32>().ok());
        let is_control = matches!(tag_of(&self.document.tree()[node]), "button" | "input");
        order.map_or(is_control, |order| order >= 0) && self.is_displayed(node) && !self.is_barred(node)
    }

    pub(crate) fn settle_focus(&mut self) {
        if !std::mem::replace(&mut self.keyboard.has_begun, true) {
            let wants = |it: &NodeId| self.attribute(*it, "autofocus").is_some() && self.takes_focus(*it);
            self.move_focus(self.elements.all.iter().copied().find(wants));
        }
        self.move_focus(self.keyboard.focus.filter(|node| self.takes_focus(*node)));
    }

    /// A click gives the keyboard only to an input, so that Space does not press a button a second time.
    pub(crate) fn focus_by_pointer(&mut self, pressed: Option<NodeId>) {
        let input = pressed.filter(|node| self.editing(*node).is_some());
        self.move_focus(input);
        if let Some((input, (x, y))) = input.and_then(|node| Some((node, self.point_in_text(node)?))) {
            self.document.with_text_input(input, |mut editor| editor.move_to_point(x, y));
            self.needs_paint = true;
        }
    }

    pub(crate) fn drag_selection(&mut self, pressed: Option<NodeId>) {
        if let Some((input, (x, y))) = pressed.and_then(|node| Some((node, self.point_in_text(node)?))) {
            self.document.with_text_input(input, |mut editor| editor.extend_selection_to_point(x, y));
            self.after_edit(input);
        }
    }

    /// Where the pointer is along an input's line.
    fn point_in_text(&self, input: NodeId) -> Option<(f32, f32)> {
        let (scrolled, at) = (self.editing(input)?.scroll_offset, self.pointer.at?.as_dvec2());
        let (node, to_window) = *self.boxes_of(input).last()?;
        let (x, layout) = ((to_window.inverse() * Point::new(at.x, at.y)).x as f32, node.final_layout());
        Some(((x - layout.border.left - layout.padding.left + scrolled) * self.viewport.scale(), 1.0))
    }

    /// False if no input has the keyboard.
    pub fn type_in(&mut self, text: &str) -> bool {
        self.settle();
        let Some((input, editing)) = self.keyboard.focus.and_then(|node| Some((node, self.editing(node)?))) else {
            return false;
        };
        let longest = self.attribute(input, "maxlength").and_then(|it| it.trim().parse().ok()).unwrap_or(LONGEST_INPUT);
        let kept = editing.editor.raw_text().chars().count()
            - editing.editor.selected_text().map_or(0, |it| it.chars().count());
        let is_number = self.attribute(input, "type") == Some("number");
        let letters = text
            .chars()
            .filter(|it| if is_number { it.is_ascii_digit() || "-.".contains(*it) } else { !it.is_control() });
        let text: String = letters.take(longest.min(LONGEST_INPUT).saturating_sub(kept)).collect();
        if !text.is_empty() && self.attribute(input, "readonly").is_none() {
            self.document.with_text_input(input, |mut editor| editor.insert_or_replace_selection(&text));
            self.keyboard.typed.insert(input);
            self.after_edit(input);
        }
        true
    }

    pub fn key(&mut self, stroke: Stroke<'_>) -> Keyed {
        self.settle();
        match (stroke.name, self.keyboard.focus, self.is_typing()) {
            ("Tab", ..) => self.tab(stroke.shift),
            ("Escape" | "PageUp" | "PageDown", ..) | (_, None, _) => return Keyed::Unused,
            ("Enter" | "NumpadEnter", _, true) => {
                return self.focused().map_or(Keyed::Used, |it| Keyed::Entered(it.into()));
            }
            ("Enter" | "NumpadEnter" | "Space", Some(node), false) => return Keyed::Clicked(self.click(node)),
            (_, Some(input), true) => self.edit(input, stroke),
            (.., false) => return Keyed::Unused,
        }
        Keyed::Used
    }

    fn tab(&mut self, is_backward: bool) {
        let (mut pending, mut stops) = (vec![self.document.root_node().id], Vec::new());
        while let Some(node) = pending.pop() {
            pending.extend(self.document.tree()[node].children.iter().rev());
            stops.extend(self.takes_focus(node).then_some(node));
        }
        if is_backward {
            stops.reverse();
        }
        let after = stops.iter().position(|it| Some(*it) == self.keyboard.focus).map_or(0, |now| now + 1);
        let Some(&next) = stops.get(after).or(stops.first()) else { return };
        self.move_focus(Some(next));
        self.document.with_text_input(next, |mut editor| editor.select_all());
        self.reveal_node(next);
    }

    fn edit(&mut self, input: NodeId, Stroke { name, shift, control }: Stroke<'_>) {
        let deletes = matches!(name, "Backspace" | "Delete");
        if deletes && self.attribute(input, "readonly").is_some() {
            return;
        }
        self.document.with_text_input(input, |mut editor| match (name, shift, control) {
            ("A", _, true) => editor.select_all(),
            ("Backspace", _, false) => editor.backdelete(),
            ("Backspace", _, true) => editor.backdelete_word(),
            ("Delete", _, false) => editor.delete(),
            ("Delete", _, true) => editor.delete_word(),
            ("ArrowLeft", false, false) => editor.move_left(),
            ("ArrowLeft", false, true) => editor.move_word_left(),
            ("ArrowLeft", true, false) => editor.select_left(),
            ("ArrowLeft", true, true) => editor.select_word_left(),
            ("ArrowRight", false, false) => editor.move_right(),
            ("ArrowRight", false, true) => editor.move_word_right(),
            ("ArrowRight", true, false) => editor.select_right(),
            ("ArrowRight", true, true) => editor.select_word_right(),
            ("Home", false, _) => editor.move_to_text_start(),
            ("Home", true, _) => editor.select_to_text_start(),
            ("End", false, _) => editor.move_to_text_end(),
            ("End", true, _) => editor.select_to_text_end(),
            _ => {}
        });
        self.keyboard.typed.extend(deletes.then_some(input));
        self.after_edit(input);
    }

    /// Keeps the caret in sight, and tells style sheets whether there is any text.
    pub(crate) fn after_edit(&mut self, input: NodeId) {
        if let Some(node) = self.document.get_node_mut(input) {
            let (width, height) = (node.final_layout().content_box_width(), node.final_layout().content_box_height());
            let editing = node.element_data_mut().and_then(|it| it.text_input_data_mut());
            editing.into_iter().for_each(|it| it.clamp_scroll_offset(width, height));
        }
        self.set_attribute(input, "data-filled", (!self.held_by(input).is_empty()).then_some(""));
        self.needs_paint = true;
    }
}
