//! Distinct traits, each of which serves a group of entries alone or not at all.

use std::borrow::Borrow;

use packwright_content::{Entry, Trait};

use crate::Plan;

/// A group is the entries of one kind and one slot name. Each goes to the first distinct trait that `serve` can plan all
/// of it in, and those that find none share the other traits.
#[cold]
pub(crate) fn by_groups(
    entries: &[impl Borrow<Entry>],
    traits: &[Trait],
    plan: &mut Plan,
    serve: impl Fn(&[usize], &[Trait], &mut Plan) -> bool,
) -> bool {
    let label = |number: usize| (entries[number].borrow().kind, &entries[number].borrow().slot);
    let mut pooled = Vec::new();
    for first in (0..entries.len()).filter(|number| (0..*number).all(|earlier| label(earlier) != label(*number))) {
        let group: Vec<usize> = (first..entries.len()).filter(|number| label(*number) == label(first)).collect();
        let alone = traits.iter().filter(|it| it.distinct).find_map(|store| {
            let mut attempt = plan.clone();
            serve(&group, std::slice::from_ref(store), &mut attempt).then_some(attempt)
        });
        match alone {
            Some(found) => *plan = found,
            None => pooled.extend(group),
        }
    }
    pooled.sort_unstable();
    serve(&pooled, &traits.iter().filter(|it| !it.distinct).cloned().collect::<Vec<_>>(), plan)
}
