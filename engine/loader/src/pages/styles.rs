//! All the CSS that one page ends up with.

use std::{collections::BTreeMap, sync::Arc};

use packwright_base::Code;

use super::{Flaw, Link, checked::Checked, css::Variables};
use crate::limits;

/// What looking at one link or custom property costs, in the units of [`limits::PAGE_WORK`].
const COMPARING: usize = 64;

pub(super) struct Styles {
    /// Each sheet that the page fetches, once.
    pub sheets: Vec<String>,
    /// The first limit that they pass together.
    pub flaw: Option<Flaw>,
    pub work: usize,
}

struct Walk<'a> {
    all: &'a BTreeMap<String, Arc<Checked>>,
    sheets: Vec<String>,
    fetches: usize,
    bytes: usize,
    chain: Vec<&'a Link>,
    links: usize,
}

impl Styles {
    pub(super) fn of(page: &Checked, all: &BTreeMap<String, Arc<Checked>>) -> Self {
        let mut walk =
            Walk { all, sheets: Vec::new(), fetches: 0, bytes: page.style_bytes, chain: Vec::new(), links: 0 };
        let mut variables = Variables::default();
        let flaw = walk.follow(page).or_else(|| {
            let files = walk.sheets.iter().map(|path| &*all[path]).chain([page]);
            files.filter(|it| !it.is_over_a_limit()).for_each(|it| variables.merge(&it.variables));
            variables.flaw()
        });
        Self { flaw, work: (variables.size() + walk.links) * COMPARING, sheets: walk.sheets }
    }
}

impl<'a> Walk<'a> {
    fn follow(&mut self, file: &'a Checked) -> Option<Flaw> {
        self.links += file.links.len();
        for link in &file.links {
            let path = link.path();
            let Some(sheet) = self.all.get(&path).filter(|_| path.ends_with(".css")) else { continue };
            if !self.sheets.contains(&path) {
                self.sheets.push(path.clone());
            }
            // That has been reported, and would only be again.
            if sheet.is_over_a_limit() {
                continue;
            }
            if let Some(start) = self.chain.iter().position(|earlier| earlier.path() == path) {
                // The same link stands for the circle, wherever a page enters it.
                let first = self.chain[start + 1..].iter().copied().chain([link]).min_by_key(|it| it.path())?;
                return Some(first.at.clone().flaw(Code::Limit, format!("{} ends up importing itself", first.path())));
            }
            (self.fetches, self.bytes) = (self.fetches + 1, self.bytes + sheet.style_bytes);
            let limits = [
                (self.chain.len(), limits::STYLE_IMPORTS, "levels of `@import`"),
                (self.fetches, limits::STYLE_SHEETS, "style sheets"),
                (self.bytes.div_ceil(1024), limits::STYLE_BYTES >> 10, "KiB of CSS"),
            ];
            if let Some((_, limit, what)) = limits.into_iter().find(|(count, limit, _)| count > limit) {
                return Some(link.at.clone().flaw(Code::Limit, format!("a page has at most {limit} {what}")));
            }
            self.chain.push(link);
            if let Some(flaw) = self.follow(sheet) {
                return Some(flaw);
            }
            self.chain.pop();
        }
        None
    }
}
