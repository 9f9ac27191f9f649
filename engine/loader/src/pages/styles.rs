//! All the CSS that one page ends up with.

use std::{collections::BTreeMap, sync::Arc};

use packwright_base::Code;

use super::{Flaw, Link, checked::Checked, css::Variables};
use crate::limits;

pub(super) struct Styles<'a> {
    all: &'a BTreeMap<String, Arc<Checked>>,
    /// Each sheet that the page fetches, once.
    pub sheets: Vec<String>,
    /// The first limit that they pass together.
    pub flaw: Option<Flaw>,
    fetches: usize,
    bytes: usize,
    chain: Vec<&'a Link>,
}

impl<'a> Styles<'a> {
    pub(super) fn of(page: &'a Checked, all: &'a BTreeMap<String, Arc<Checked>>) -> Self {
        let mut styles =
            Self { all, sheets: Vec::new(), flaw: None, fetches: 0, bytes: page.style_bytes, chain: Vec::new() };
        styles.flaw = styles.follow(page).or_else(|| {
            let mut variables = Variables::default();
            styles.sheets.iter().map(|path| &*all[path]).chain([page]).for_each(|it| variables.merge(&it.variables));
            variables.flaw()
        });
        styles
    }

    fn follow(&mut self, file: &'a Checked) -> Option<Flaw> {
        for link in &file.links {
            let path = link.path();
            let Some(sheet) = self.all.get(&path).filter(|_| path.ends_with(".css")) else { continue };
            if !self.sheets.contains(&path) {
                self.sheets.push(path.clone());
            }
            // That has been reported, and would only be again.
            if sheet.flaws.iter().any(|flaw| flaw.code == Code::Limit) {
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
