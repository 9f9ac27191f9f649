//! Compares the world with what a test expects of it.

mod placed;
mod player;
mod screen;

use std::collections::BTreeMap;

use packwright_actors::Kind;
use packwright_base::{Diagnostic, Place};
use packwright_content::*;
use packwright_inventory::totals;
use packwright_server::Server;
pub(crate) use placed::Subject;

use crate::{glossary::Glossary, run::failure};

pub(crate) struct Checker<'a> {
    pub tick: u64,
    pub glossary: &'a Glossary,
    /// The server's.
    pub now: &'a Catalog,
}

/// The key, the expected value and the actual one.
type Mismatch = (String, String, String);

fn compare<T: PartialEq + ToString>(key: &str, expected: T, actual: T) -> Option<Mismatch> {
    (expected != actual).then(|| (key.into(), expected.to_string(), actual.to_string()))
}

/// Case is ignored.
fn compare_text(key: &str, part: &str, actual: &str) -> Option<Mismatch> {
    (!actual.to_lowercase().contains(&part.to_lowercase()))
        .then(|| (key.into(), format!("{part:?}"), format!("{actual:?}")))
}

/// A resource without its components and its wear.
pub(crate) fn plain(resource: Resource, generation: &Generation) -> Resource {
    generation.item_of(resource).map_or(resource, Resource::of_item)
}

/// As a test would write them.
fn show_totals(stacks: &[Stack], catalog: &Catalog, is_energy: bool) -> String {
    let mut named = BTreeMap::<String, u64>::new();
    for stack in stacks {
        let name = catalog.resource_name(stack.resource);
        let total = named.entry(name.split('{').next().unwrap_or_default().trim_start_matches('~').into()).or_default();
        *total = total.saturating_add(stack.amount);
    }
    match stacks {
        _ if is_energy => stacks.first().map_or(0, |it| it.amount).to_string(),
        [] => "{}".into(),
        _ => format!(
            "{{ {} }}",
            Vec::from_iter(named.iter().map(|(name, total)| format!("{name:?} = {total}"))).join(", ")
        ),
    }
}

impl Checker<'_> {
    pub(crate) fn ground(&self, expected: &[Stack], place: &Place, server: &Server) -> Option<Diagnostic> {
        let lying = server.entities().all().filter(|it| matches!(it.kind, Kind::Dropped { .. }));
        let mismatch = self.compare_items("ground", expected, lying.filter_map(|it| it.kind.stack()), self.now)?;
        Some(self.report(mismatch, "", place))
    }

    fn report(&self, (key, expected, actual): Mismatch, whose: &str, place: &Place) -> Diagnostic {
        failure(self.tick, place, format_args!("{key}{whose}: expected {expected}, actual {actual}"))
    }

    fn compare_items(
        &self,
        key: &str,
        expected: &[Stack],
        held: impl IntoIterator<Item = Stack>,
        catalog: &Catalog,
    ) -> Option<Mismatch> {
        self.compare_totals(|| key.into(), expected, (held.into_iter(), catalog), false)
    }

    /// What is held comes with the catalog that numbers it.
    fn compare_totals(
        &self,
        key: impl Fn() -> String,
        expected: &[Stack],
        (held, catalog): (impl Iterator<Item = Stack>, &Catalog),
        is_energy: bool,
    ) -> Option<Mismatch> {
        let generation = &**catalog.generation();
        let actual = totals(held.map(|it| Stack::new(plain(it.resource, generation), it.amount)));
        if self.glossary.is_of(generation) && actual[..] == *expected {
            return None;
        }
        compare(
            &key(),
            show_totals(expected, &self.glossary.written, is_energy),
            show_totals(&actual, catalog, is_energy),
        )
    }
}
