//! Finds a page's elements by name, repeats its templates, and translates its text.

use std::collections::BTreeMap;

use blitz_dom::{NodeId, RestyleHint};
use packwright_content::{MOST_ROWS, Target, Value};
use rustc_hash::FxHashMap;

use crate::{Page, page::tag_of};

/// Of all the rows of a page together. More rows are left out.
const MOST_REPEATED_ELEMENTS: usize = 20_000;

#[derive(Default)]
pub(crate) struct Elements {
    by_name: FxHashMap<String, NodeId>,
    names: FxHashMap<NodeId, String>,
    /// Each with its container's id and its index.
    pub slots: Vec<(NodeId, String, usize)>,
    pub all: Vec<NodeId>,
    lists: BTreeMap<String, List>,
    repeated: usize,
    /// What has been set, since the page engine restyles even for a value that is no different.
    pub values: FxHashMap<NodeId, Vec<(Target, Value)>>,
}

/// A template, taken out of the page so that its rows are their parent's first and last children.
struct List {
    contents: NodeId,
    /// The rows go before this comment.
    end: NodeId,
    /// Those past `shown` are kept for when the list grows again.
    rows: Vec<Vec<NodeId>>,
    shown: usize,
}

/// `name[3]` is `name` in row 3.
pub fn split_row(name: &str) -> (&str, Option<usize>) {
    let split = name.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    split.and_then(|(id, row)| Some((id, Some(row.parse().ok()?)))).unwrap_or((name, None))
}

impl Elements {
    pub(crate) fn name_of(&self, node: NodeId) -> Option<&str> {
        self.names.get(&node).map(String::as_str)
    }

    pub(crate) fn find(&self, name: &str) -> Option<NodeId> {
        self.by_name.get(name).copied()
    }

    fn add(&mut self, node: NodeId, name: String) {
        self.by_name.entry(name.clone()).or_insert(node);
        self.names.entry(node).or_insert(name);
    }
}

impl Page {
    /// The names of all its elements, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.elements.all.iter().filter_map(|node| self.elements.name_of(*node))
    }

    /// Whether any template has an element with this id.
    pub fn repeats(&self, id: &str) -> bool {
        let mut pending = Vec::from_iter(self.elements.lists.values().map(|list| list.contents));
        while let Some(node) = pending.pop().map(|it| &self.document.tree()[it]) {
            if self.attribute(node.id, "id") == Some(id) {
                return true;
            }
            pending
                .extend(node.children.iter().copied().chain(node.element_data().and_then(|it| it.template_contents)));
        }
        false
    }

    /// Takes in a part of the page. `rows` follows each id in it.
    pub(crate) fn adopt(&mut self, root: NodeId, rows: &str) {
        let (mut pending, mut tabs) = (vec![(root, true)], Vec::new());
        while let Some((id, is_translated)) = pending.pop() {
            let node = &self.document.tree()[id];
            let is_translated =
                is_translated && tag_of(node) != "style" && self.attribute(id, "translate") != Some("no");
            pending.extend(node.children.iter().rev().map(|child| (*child, is_translated)));
            if node.is_element() {
                tabs.extend((self.attribute(id, "role") == Some("tab")).then_some(id));
                self.adopt_element(id, rows);
            } else if let Some(text) = node.text_data().filter(|_| is_translated) {
                let written = text.content.split_whitespace().collect::<Vec<_>>().join(" ");
                let translated = self.pages.text(&written);
                if translated != written {
                    let text = text.content.replacen(text.content.trim(), translated, 1);
                    self.document.mutate().set_node_text(id, &text);
                }
            }
        }
        self.choose_first_tabs(&tabs);
    }

    fn adopt_element(&mut self, id: NodeId, rows: &str) {
        let name = self.attribute(id, "id").map(|own| format!("{own}{rows}"));
        if let Some(contents) = self.document.tree()[id].element_data().and_then(|it| it.template_contents) {
            let mut edit = self.document.mutate();
            let end = edit.create_comment_node("");
            edit.insert_nodes_before(id, &[end]);
            edit.remove_node(id);
            self.elements.lists.extend(name.map(|name| (name, List { contents, end, rows: Vec::new(), shown: 0 })));
            return;
        }
        self.elements.all.push(id);
        if let Some((container, index)) = self.slot_name(id) {
            self.elements.add(id, format!("{container}[{index}]"));
            self.elements.slots.push((id, container, index));
        }
        name.into_iter().for_each(|name| self.elements.add(id, name));
    }

    fn slot_name(&self, slot: NodeId) -> Option<(String, usize)> {
        (tag_of(&self.document.tree()[slot]) == "slot").then_some(())?;
        let container = self.lineage(slot).find(|it| tag_of(it) == "container")?;
        Some((self.attribute(container.id, "id")?.into(), self.attribute(slot, "slot-index")?.parse().ok()?))
    }

    /// Repeats the template of this name so often.
    pub fn repeat(&mut self, name: &str, count: usize) {
        let count = count.min(MOST_ROWS);
        while let Some(list) = self.elements.lists.get_mut(name).filter(|list| list.shown != count) {
            let (mut edit, row) = (self.document.mutate(), list.shown);
            let is_new = count > row && row == list.rows.len();
            if count < row {
                list.shown -= 1;
                list.rows[row - 1].iter().for_each(|node| edit.remove_node(*node));
            } else if is_new && self.elements.repeated > MOST_REPEATED_ELEMENTS {
                return;
            } else {
                let copies = || edit.child_ids(list.contents).into_iter().map(|it| edit.deep_clone_node(it)).collect();
                list.rows.extend(is_new.then(copies));
                edit.insert_nodes_before(list.end, &list.rows[row]);
                list.shown += 1;
            }
            let parent = edit.parent_id(list.end);
            drop(edit);
            // The page engine does not restyle the rows that stay, though one of them may now be the last.
            parent
                .and_then(|it| self.document.get_node_mut(it))
                .into_iter()
                .for_each(|it| it.set_restyle_hint(RestyleHint::restyle_subtree()));
            if is_new {
                let (nodes, before) = (list.rows[row].clone(), self.elements.all.len());
                let rows = format!("{}[{row}]", &name[name.find('[').unwrap_or(name.len())..]);
                nodes.into_iter().for_each(|node| self.adopt(node, &rows));
                self.elements.repeated += self.elements.all.len() - before;
            }
            self.is_stale = true;
        }
    }
}
