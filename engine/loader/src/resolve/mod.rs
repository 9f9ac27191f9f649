//! From definitions as written to definitions as they count: lists are patched, then families expand, then the other
//! patches apply, and last, items and fluids are unified.

mod conflict;
mod draft;
mod family;
mod patch;
mod reference;
pub(crate) mod sandbox;
mod select;
mod template;
mod unify;
mod verbs;
mod when_pack;

use std::sync::Arc;

pub(crate) use family::{Expansions, Family};
use packwright_format as format;
pub(crate) use template::{NEEDS_EACH, is_template, pattern_of};
use typed_arena::Arena;

use crate::{
    definition::{Definition, Kind},
    link::{Declared, Linker},
};

/// Holds what resolving makes, for as long as a load lasts.
#[derive(Default)]
pub(crate) struct Store {
    patched: Arena<Definition>,
    expansions: Arena<Arc<family::Expansion>>,
}

pub(crate) fn resolve<'a>(linker: &mut Linker<'a>, store: &'a Store, cache: &mut Expansions) {
    let mut written = when_pack::definitions_that_count(linker);
    let mut take = |kind: Kind| std::mem::take(&mut written[kind as usize]);
    let (list_patches, patches): (Vec<_>, Vec<_>) =
        take(Kind::Patch).into_iter().partition(|it| kind_of(it) == Some(Kind::List.table()));
    let (lists, unifications) = (take(Kind::List), take(Kind::Unify));
    let mut expander = family::Expander::new(store, cache);

    linker.declare(vec![lists]);
    let mut patcher = patch::Patcher::new(store, true);
    for patch in list_patches {
        let members = expander.expand_all(linker, vec![vec![patch]]).concat();
        expander.rows_may_be_missing |= !patcher.apply(linker, &members);
    }
    // A patch whose kind cannot be made out may have been meant for a list.
    expander.rows_may_be_missing |= linker.absences.any_unexpanded() || patches.iter().any(|it| kind_of(it).is_none());
    patcher.finish(linker);

    written[Kind::Patch as usize] = patches;
    written[Kind::Unify as usize] = unifications;
    let mut all = expander.expand_all(linker, written);
    let [patches, unifications] = [Kind::Patch, Kind::Unify].map(|kind| std::mem::take(&mut all[kind as usize]));
    linker.declare(all);
    let mut patcher = patch::Patcher::new(store, false);
    patcher.apply(linker, &patches);
    patcher.finish(linker);
    unify::apply(linker, &unifications);
    // What `each` and `where` came to mean is no part of any definition.
    linker.take_notes();
}

/// As written, if it is a kind or a template.
fn kind_of<'a>(patch: &Declared<'a>) -> Option<&'a str> {
    let of_family = || patch.definition.value::<Family>()?.template["kind"].as_str();
    let kind = patch.definition.value::<format::Patch>().map(|it| &*it.kind).or_else(of_family);
    kind.filter(|kind| Kind::named(kind).is_some() || is_template(kind))
}
