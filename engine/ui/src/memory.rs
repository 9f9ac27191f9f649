//! What a player has done to a page, by the names of its elements, so that it outlasts an edit to the page.

use glam::Vec2;

use crate::{Page, scrolling::offset};

pub(crate) struct Memory {
    /// Each input's text, and the two ends of its selection.
    typed: Vec<(String, String, [usize; 2])>,
    focus: Option<String>,
    /// A tab goes by the pane that it shows, since it needs no id.
    panes: Vec<String>,
    scrolled: Vec<(String, Vec2)>,
}

impl Page {
    pub(crate) fn remember(&self) -> Memory {
        let (tree, name) = (self.document.tree(), |node| self.elements.name_of(node).map(String::from));
        let typed = self.keyboard.typed.iter().filter_map(|&input| {
            let selection = tree[input].element_data()?.text_input_data()?.editor.raw_selection();
            Some((name(input)?, self.held_by(input).into(), [selection.anchor().index(), selection.focus().index()]))
        });
        let tabs = self.elements.all.iter().filter(|it| self.is_chosen_tab(**it));
        Memory {
            typed: typed.collect(),
            focus: self.focused().map(Into::into),
            panes: tabs.filter_map(|tab| self.attribute(*tab, "aria-controls").map(Into::into)).collect(),
            scrolled: self
                .scrolling
                .boxes
                .iter()
                .filter_map(|&node| Some((name(node)?, offset(&tree[node]))))
                .collect(),
        }
    }

    pub(crate) fn recall(&mut self, Memory { typed, focus, panes, scrolled }: Memory) {
        for tab in self.elements.all.clone() {
            if self.attribute(tab, "aria-controls").is_some_and(|own| panes.iter().any(|pane| pane == own)) {
                self.choose_tab(tab);
            }
        }
        self.resolve();
        for (name, text, [anchor, caret]) in typed {
            let Some(input) = self.elements.find(&name).filter(|node| self.is_input(*node)) else { continue };
            self.fill_in(input, &text);
            self.document.with_text_input(input, |mut editor| editor.select_byte_range(anchor, caret));
            self.keyboard.typed.insert(input);
        }
        for (name, offset) in scrolled {
            self.elements.find(&name).into_iter().for_each(|node| _ = self.scroll_to(node, offset));
        }
        self.keyboard.has_begun = true;
        self.focus(focus.as_deref());
    }
}
