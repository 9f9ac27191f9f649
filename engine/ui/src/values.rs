//! Shows values on elements, and reads back what they show.

use blitz_dom::NodeId;
use packwright_content::{Target, Value};

use crate::Page;

/// In bytes. It is more than a window can show, and a server may send megabytes.
const LONGEST_TEXT: usize = 8000;

fn as_text(value: &Value) -> String {
    let mut text = match value {
        // Adding 0 turns -0 into 0.
        Value::Number(number) => ((number * 100.0).round() / 100.0 + 0.0).to_string(),
        other => other.to_string(),
    };
    text.truncate(text.floor_char_boundary(LONGEST_TEXT));
    text
}

impl Page {
    /// Shows a value on the element of this name, if there is one. Text stays text, whatever it holds.
    pub fn set(&mut self, element: &str, target: Target, value: Value) {
        if let (Target::Rows, Value::Number(count)) = (&target, &value) {
            return self.repeat(element, *count as usize);
        }
        let Some(node) = self.elements.find(element).filter(|node| self.value(*node, &target) != Some(&value)) else {
            return;
        };
        match (if target == Target::Text && self.is_input(node) { &Target::Input } else { &target }, &value) {
            (Target::Text, value) => self.replace_text(node, &as_text(value)),
            (Target::Input, _) if self.keyboard.typed.contains(&node) => return,
            (Target::Input, value) => self.fill_in(node, &as_text(value)),
            (Target::Tooltip, _) => {}
            (Target::Property(name), Value::Number(_) | Value::Color(_)) => {
                self.document.mutate().set_style_property(node, name, &value.to_string());
                self.is_stale = true;
            }
            (Target::Class(name), Value::Flag(has_it)) => {
                let others =
                    self.attribute(node, "class").unwrap_or_default().split_whitespace().filter(|it| it != name);
                let classes = others.chain(has_it.then_some(&**name)).collect::<Vec<_>>().join(" ");
                self.set_attribute(node, "class", Some(&classes));
            }
            (Target::Hidden, Value::Flag(flag)) => self.set_attribute(node, "hidden", flag.then_some("")),
            (Target::Disabled, Value::Flag(flag)) => self.set_attribute(node, "disabled", flag.then_some("true")),
            // Any other attribute could be an address, which the page engine must not get unchecked.
            (Target::Attribute(name), value) if name.starts_with("data-") => {
                self.set_attribute(node, name, Some(&as_text(value)));
            }
            _ => return,
        }
        let values = self.elements.values.entry(node).or_default();
        values.retain(|(known, _)| *known != target);
        values.push((target, value));
    }

    pub fn set_text(&mut self, element: &str, text: impl Into<String>) {
        self.set(element, Target::Text, Value::Text(text.into()));
    }

    pub fn set_number(&mut self, element: &str, property: &str, number: f32) {
        self.set(element, Target::Property(property.into()), Value::Number(number.into()));
    }

    pub fn set_class(&mut self, element: &str, class: &str, has_it: bool) {
        self.set(element, Target::Class(class.into()), Value::Flag(has_it));
    }

    pub fn set_shown(&mut self, element: &str, is_shown: bool) {
        self.set(element, Target::Hidden, Value::Flag(!is_shown));
    }

    pub fn set_enabled(&mut self, element: &str, is_enabled: bool) {
        self.set(element, Target::Disabled, Value::Flag(!is_enabled));
    }

    pub fn set_tooltip(&mut self, element: &str, text: impl Into<String>) {
        self.set(element, Target::Tooltip, Value::Text(text.into()));
    }

    /// Moves the whole page right by so many GUI pixels.
    pub fn set_shift(&mut self, shift: f32) {
        let Some(root) = self.document.try_root_element().map(|it| it.id).filter(|_| self.shift != shift) else {
            return;
        };
        let translation = if shift == 0.0 { "none".into() } else { format!("{shift}px") };
        self.document.mutate().set_style_property(root, "translate", &translation);
        (self.shift, self.is_stale) = (shift, true);
    }

    pub fn shift(&self) -> f32 {
        self.shift
    }

    fn value(&self, node: NodeId, target: &Target) -> Option<&Value> {
        self.elements.values.get(&node)?.iter().find(|(known, _)| known == target).map(|(_, value)| value)
    }

    /// Elements in it are set aside rather than dropped, since they may have names.
    fn replace_text(&mut self, node: NodeId, text: &str) {
        let children = self.document.tree()[node].children.clone();
        let only_text = children.first().filter(|it| children.len() == 1 && self.document.tree()[**it].is_text_node());
        let mut edit = self.document.mutate();
        match only_text {
            Some(only) => edit.set_node_text(*only, text),
            None => {
                children.iter().for_each(|child| edit.remove_node(*child));
                let text = edit.create_text_node(text);
                edit.append_children(node, &[text]);
            }
        }
        self.is_stale = true;
    }

    /// What an input holds, or the text that is displayed in any other element, with single spaces.
    pub fn text_of(&self, element: &str) -> Option<String> {
        let root = self.elements.find(element)?;
        if self.is_input(root) {
            return Some(self.held_by(root).into());
        }
        let (mut pending, mut text) = (vec![root], String::new());
        while let Some(node) = pending.pop().map(|id| &self.document.tree()[id]) {
            text.extend(node.text_data().map(|it| &*it.content));
            let is_displayed = |it: &&NodeId| self.document.tree()[**it].is_text_node() || self.is_displayed(**it);
            pending.extend(node.children.iter().rev().filter(is_displayed));
        }
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// It is, too, if it lies in one that is.
    pub fn is_disabled(&self, element: &str) -> bool {
        self.elements.find(element).is_some_and(|node| self.is_barred(node))
    }

    pub(crate) fn is_barred(&self, node: NodeId) -> bool {
        self.lineage(node).any(|it| self.attribute(it.id, "disabled").is_some())
    }

    /// Of what the pointer is over: a bound one, or a `title`.
    pub fn tooltip(&self) -> Option<String> {
        let own = |node: NodeId| match self.value(node, &Target::Tooltip) {
            Some(bound) => Some(as_text(bound)),
            None => self.attribute(node, "title").map(|written| self.pages.text(written).into()),
        };
        self.lineage(self.document.get_hover_node_id()?).find_map(|it| own(it.id)).filter(|text| !text.is_empty())
    }
}
