//! The item picker. Its page has one screenful of cells, which scrolling refills, so a frame costs the same for any list.

use std::sync::{Arc, Weak};

use packwright_content::{BadName, Generation, Id, PickerRow, Stack, title_case};
use packwright_protocol::Action;

use crate::{
    Button, Screen,
    aids::{Behaviour, Moment, Wish},
};

pub(crate) const SCREEN: &str = "packwright:picker";
/// As `picker.css` has them.
const COLUMNS: usize = 11;
const LINES: usize = 8;

struct Entry {
    row: PickerRow,
    category: usize,
    /// Its names, in lower case.
    haystack: String,
}

#[derive(Default)]
pub(crate) struct Picker {
    /// None is all of them.
    category: Option<String>,
    categories: Vec<String>,
    entries: Vec<Entry>,
    /// What those were made from.
    source: Option<(Weak<Generation>, Arc<str>)>,
    /// The search, and the places in `entries` that it finds.
    found: Option<(String, Vec<usize>)>,
    top_line: usize,
}

impl Picker {
    pub(crate) fn new(category: Option<String>) -> Self {
        Self { category, ..Self::default() }
    }

    /// Its pack may be left out.
    pub(crate) fn find_category(typed: &str, generation: &Generation) -> Result<String, BadName> {
        let all = generation.picker_categories();
        let found = all.iter().find(|it| *it == typed || it.split_once(':').is_some_and(|(_, name)| name == typed));
        found.cloned().ok_or_else(|| BadName(format!("There is no category {typed:?}. There are: {}", all.join(", "))))
    }

    fn gather(&mut self, Moment { pages, .. }: Moment<'_>) {
        let is_current = |(generation, language): &(Weak<_>, _)| {
            generation.as_ptr() == Arc::as_ptr(&pages.generation) && *language == pages.language
        };
        if self.source.as_ref().is_some_and(is_current) {
            return;
        }
        self.categories = pages.generation.picker_categories();
        self.category.take_if(|own| !self.categories.contains(own));
        let wanted =
            self.categories.iter().enumerate().filter(|(_, it)| self.category.as_ref().is_none_or(|own| own == *it));
        let rows = wanted.flat_map(|(number, it)| {
            pages.generation.picker_rows(it, &pages.language).into_iter().map(move |row| (number, row))
        });
        self.entries = rows
            .map(|(category, row)| Entry { haystack: row.names.join("\n").to_lowercase(), row, category })
            .collect();
        (self.source, self.found) = (Some((Arc::downgrade(&pages.generation), pages.language.clone())), None);
    }

    /// Each word must be part of some name.
    fn search(&mut self, typed: String) {
        if self.found.as_ref().is_none_or(|(last, _)| *last != typed) {
            let lower = typed.to_lowercase();
            let has_all = |it: &usize| lower.split_whitespace().all(|word| self.entries[*it].haystack.contains(word));
            let found = (0..self.entries.len()).filter(has_all).collect();
            if self.found.replace((typed, found)).is_some() {
                self.top_line = 0;
            }
        }
    }

    fn found(&self) -> &[usize] {
        self.found.as_ref().map_or(&[], |(_, found)| found)
    }

    fn in_cell(&self, cell: usize) -> Option<&Entry> {
        self.found().get(self.top_line * COLUMNS + cell).map(|it| &self.entries[*it])
    }

    fn show_categories(&self, screen: &mut Screen, moment: Moment<'_>) {
        screen.page.repeat("categories", self.categories.len() + 1);
        for (tab, category) in [None].into_iter().chain(self.categories.iter().map(Some)).enumerate() {
            let title = category.map_or("All".into(), |id| title_case(id.rsplit(':').next().unwrap_or(id)));
            let name = format!("category[{tab}]");
            screen.page.set_text(&name, moment.pages.text(&title));
            screen.page.set_class(&name, "chosen", category == self.category.as_ref());
        }
    }

    fn show_bar(&mut self, screen: &mut Screen) {
        let lines = self.found().len().div_ceil(COLUMNS).max(LINES);
        let (last, seen) = (lines - LINES, LINES as f32 / lines as f32);
        if let Some(share) = screen.held_share("track") {
            self.top_line = (((share.y - seen / 2.0) / (1.0 - seen)).clamp(0.0, 1.0) * last as f32).round() as usize;
        }
        self.top_line = self.top_line.min(last);
        screen.page.set_number("track", "--seen", seen);
        screen.page.set_number("track", "--scrolled", self.top_line as f32 / last.max(1) as f32);
        screen.page.set_enabled("track", last > 0);
    }
}

impl Behaviour for Picker {
    fn id(&self) -> &'static str {
        SCREEN
    }

    fn show(&mut self, screen: &mut Screen, moment: Moment<'_>) -> bool {
        self.gather(moment);
        let typed = screen.page.text_of("search").unwrap_or_default();
        self.search(typed);
        self.show_categories(screen, moment);
        self.show_bar(screen);
        screen.page.set_text("count", self.found().len().to_string());
        screen.page.set_shown("nothing", self.found().is_empty());
        screen.page.set_shown("taking", moment.is_creative);
        screen.page.repeat("cells", COLUMNS * LINES);
        for cell in 0..COLUMNS * LINES {
            let (name, row) = (format!("cell[{cell}]"), self.in_cell(cell).map(|it| &it.row));
            let initials =
                row.filter(|it| it.resource.is_none()).map(|it| it.names[0].chars().take(3).collect::<String>());
            screen.page.set_text(&name, initials.unwrap_or_default());
            screen.draw(name, row.and_then(|it| it.resource).map_or(Stack::EMPTY, |it| Stack::new(it, 1)));
        }
        true
    }

    fn click(
        &mut self,
        element: (&str, Option<usize>),
        button: Button,
        screen: &mut Screen,
        moment: Moment<'_>,
    ) -> Option<Wish> {
        screen.page.focus(Some("search"));
        match element {
            ("category", Some(tab)) => {
                *self = Self::new(tab.checked_sub(1).and_then(|it| self.categories.get(it)).cloned());
                None
            }
            ("cell", Some(cell)) => match self.in_cell(cell)? {
                Entry { row, category, .. } if self.categories[*category] == "structure" && !moment.sneaks => {
                    Some(Wish::Preview(row.id.clone()))
                }
                Entry { row, .. } if moment.sneaks && moment.is_creative => {
                    Some(Wish::Ask(Action::Conjure(moment.wording.catalog.resource_name(row.resource?))))
                }
                Entry { row, .. } => Some(Wish::about(row.resource?, button, moment.wording)),
            },
            _ => None,
        }
    }

    fn scroll(&mut self, notches: i32) {
        self.top_line = self.top_line.saturating_add_signed(notches as isize);
    }

    fn key(&mut self, name: &str) {
        self.scroll(LINES as i32 * (i32::from(name == "PageDown") - i32::from(name == "PageUp")));
    }

    /// A stack that stands in for a definition says nothing of it.
    fn note(&self, element: (&str, Option<usize>), moment: Moment<'_>) -> Option<String> {
        let ("cell", Some(cell)) = element else { return None };
        let PickerRow { resource, names, id } = &self.in_cell(cell)?.row;
        let is_named = resource.is_some_and(|it| moment.wording.title(it) == names[0]);
        Some(if is_named { Id::to_string(id) } else { format!("{}\n{id}", names[0]) })
    }
}
