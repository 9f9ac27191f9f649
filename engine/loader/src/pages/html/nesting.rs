//! Follows which elements are open. It never takes a page for shallower or smaller than a browser's parser would.

use std::ops::Range;

use crate::{
    limits,
    pages::{is_among, notes::Notes},
};

const VOID: &str = "area base br col embed hr img input link meta source track wbr";
/// The parser opens a copy of each of these wherever another element has cut it short.
const FORMATTING: &str = "a b big code em font i nobr s small strike strong tt u";
/// Elements whose end tag may be left out, in groups that end each other.
const SELF_ENDING: [&str; 6] = ["p", "li", "dt dd", "td th", "tr", "option"];
/// Elements whose end tag surely ends those.
const BLOCKS: &str = "article aside body dd div dl footer header html li main nav ol section table tbody td template \
    tfoot th thead tr ul";

struct Open {
    name: String,
    id: Option<String>,
    /// The length of its start tag, if it is one that the parser may copy.
    copied_bytes: Option<usize>,
}

#[derive(Default)]
pub(super) struct Nesting {
    open: Vec<Open>,
    /// Elements that were ended out of order, and that the parser may hold open for good.
    stranded: Vec<Open>,
    elements: usize,
    copied_bytes: usize,
}

impl Nesting {
    /// The id of the nearest open element of this name. It is empty if that has none.
    pub(super) fn id_of_nearest(&self, name: &str) -> Option<&str> {
        self.open.iter().rfind(|it| it.name == name).map(|it| it.id.as_deref().unwrap_or_default())
    }

    pub(super) fn count(&mut self, elements: usize, span: Range<usize>, notes: &mut Notes<'_>) {
        let copied = self.open.iter().chain(&self.stranded).filter_map(|it| it.copied_bytes);
        let (copies, bytes) = copied.fold((0, 0), |(copies, bytes), it| (copies + 1, bytes + it));
        self.elements += elements + copies;
        self.copied_bytes += bytes;
        if self.elements > limits::PAGE_ELEMENTS || self.copied_bytes > limits::PAGE_BYTES {
            notes.limit(span, format!("a page has at most {} elements", limits::PAGE_ELEMENTS));
        }
    }

    pub(super) fn start(&mut self, name: &str, id: Option<&str>, span: Range<usize>, notes: &mut Notes<'_>) {
        self.count(1, span.clone(), notes);
        if is_among(name, VOID) {
            return;
        }
        if name == "tr" {
            self.open.pop_if(|open| is_among(&open.name, "td th"));
        }
        self.open.pop_if(|open| SELF_ENDING.iter().any(|group| is_among(name, group) && is_among(&open.name, group)));
        let copied_bytes = is_among(name, FORMATTING).then_some(span.len());
        self.open.push(Open { name: name.into(), id: id.map(String::from), copied_bytes });
        if self.open.len() + self.stranded.len() > limits::NESTING {
            notes.limit(span, format!("elements are nested more than {} deep", limits::NESTING));
        }
    }

    pub(super) fn end(&mut self, name: &str, span: Range<usize>, notes: &mut Notes<'_>) {
        // The parser makes an element of a stray `</p>` or `</br>`.
        let Some(depth) = self.open.iter().rposition(|open| open.name == name) else {
            return self.count(1, span, notes);
        };
        let ended = self.open.split_off(depth);
        let ends_itself = |open: &Open| SELF_ENDING.iter().any(|group| is_among(&open.name, group));
        if ended.len() > 1 && !(is_among(name, BLOCKS) && ended[1..].iter().all(ends_itself)) {
            self.stranded.extend(ended);
        }
    }
}
