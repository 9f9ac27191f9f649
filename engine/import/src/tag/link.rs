//! Breaks cycles, and works out what each tag holds.

use std::collections::{BTreeMap, BTreeSet};

use packwright_base::Id;
use packwright_loader::limits;

use super::Tag;
use crate::{Kind, Note, Outcome, recipe::MAX_INGREDIENT_DEPTH, reference::Reference, report::Notes};

/// An ingredient wraps a tag in at most two more for each of its levels, and one for its alternatives.
const MAX_DEPTH: usize = limits::NESTING - 2 * MAX_INGREDIENT_DEPTH - 1;
/// A share, for each kind, of what the loader allows. Recipes have another.
const MAX_EXPANDED: usize = limits::TAG_MEMBERS as usize / 8;

pub(super) fn link<'a>(mut unlinked: BTreeMap<Id, Tag<'a>>, notes: &mut Notes) -> BTreeMap<Id, Tag<'a>> {
    let mut linked = BTreeMap::<Id, Tag>::new();
    let mut expanded = 0;
    // A stack of its own, because a chain of tags may be deeper than the thread's.
    let mut open: Vec<(Id, Tag, usize)> = Vec::new();
    let mut open_ids = BTreeSet::new();
    while let Some((id, mut tag, next)) = open.pop().or_else(|| unlinked.pop_first().map(|(id, tag)| (id, tag, 0))) {
        let Some(member) = tag.members.get(next) else {
            open_ids.remove(&id);
            fill(&mut tag, &linked);
            linked.insert(id, tag);
            continue;
        };
        open_ids.insert(id.clone());
        if let Reference::Tag(inner) = &member.reference {
            if let Some((inner_id, inner_tag)) = unlinked.remove_entry(inner) {
                open.extend([(id, tag, next), (inner_id, inner_tag, 0)]);
                continue;
            }
            let (depth, size) = linked.get(inner).map_or((1, 0), |inner| (inner.depth + 1, inner.contents.len()));
            let faults = [
                (open_ids.contains(inner), "leads back to it"),
                (depth > MAX_DEPTH, "nests too deeply"),
                (expanded + size > MAX_EXPANDED, "would give tags more members in all than can be loaded"),
            ];
            if let Some((_, fault)) = faults.iter().find(|(applies, _)| *applies) {
                let reason = format!("`#{inner}` {fault}, and is dropped");
                match member.file {
                    Some(file) => notes.guess(file, reason),
                    None => notes.add(0, Note::new(Outcome::Guessed, Kind::Tag, &format!("the map's {id}"), reason)),
                }
                tag.members.remove(next);
                open.push((id, tag, next));
                continue;
            }
            expanded += size;
            tag.depth = tag.depth.max(depth);
        }
        open.push((id, tag, next + 1));
    }
    linked
}

fn fill(tag: &mut Tag, linked: &BTreeMap<Id, Tag>) {
    let mut excluded = BTreeSet::new();
    for member in &tag.members {
        let set = match (member.is_excluded, member.is_replaced) {
            (true, _) => &mut excluded,
            (_, true) => &mut tag.replaced,
            _ => &mut tag.contents,
        };
        match &member.reference {
            Reference::One(one) => set.extend([one.clone()]),
            Reference::Tag(inner) => {
                set.extend(linked.get(inner).into_iter().flat_map(|it| it.contents.iter().cloned()))
            }
        }
    }
    tag.replaced.retain(|member| !tag.contents.contains(member));
    tag.contents.retain(|member| !excluded.contains(member));
}
