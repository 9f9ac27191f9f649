//! Merges every pack's additions to each tag, and flattens tags within tags.

use std::sync::atomic::Ordering::Relaxed;

use packwright_base::Code;
use packwright_format as format;

use super::{
    Linker, Miss,
    absence::Absence,
    at::{At, Scope},
    linker::Declared,
    report::Finding,
};
use crate::{
    definition::Kind,
    fault::{Fault, Spot},
    limits,
};

#[derive(Clone, Default)]
pub(crate) struct Tag {
    /// Sorted numbers of the members' kind.
    pub members: Vec<u32>,
    /// Whether a mistake may have cost it members.
    pub spoiled: bool,
    /// How many tags deep it goes.
    height: usize,
    in_cycle: bool,
}

/// One entry of a tag's `values` or `exclude`.
struct Entry<'a> {
    number: usize,
    is_tag: bool,
    excluded: bool,
    origin: (Declared<'a>, usize),
}

impl Entry<'_> {
    fn report(&self, linker: &Linker<'_>, code: Code, message: String) {
        let scope = Scope::of(linker, self.origin.0);
        let root = scope.root();
        let list = root.key(list_name(self.excluded));
        root.report::<()>(list.index(self.origin.1).fault(code, message));
    }
}

fn list_name(excluded: bool) -> &'static str {
    if excluded { "exclude" } else { "values" }
}

impl Linker<'_> {
    /// Counts a use of a tag. Past the limit it is false, and the caller takes the tag to be empty.
    pub(super) fn may_expand(&self, members: usize) -> bool {
        self.tag_members_used.fetch_add(members as u64, Relaxed) + members as u64 <= limits::TAG_MEMBERS
    }
}

/// Which use passed the limit depends on the threads, so the blame goes to the tag with the longest list.
pub(super) fn check_uses(linker: &Linker<'_>) {
    if linker.may_expand(0) {
        return;
    }
    let tags = [Kind::ItemTag, Kind::FluidTag, Kind::BlockTag].into_iter().flat_map(|kind| linker.declared(kind));
    let longest = tags.max_by_key(|it| it.definition.value::<format::Tag>().map(|tag| tag.values.len()));
    let message =
        format!("counted at each use, tags have more than {} members; this is the longest", limits::TAG_MEMBERS);
    let (file, spot) = longest.map_or((0, Spot::FILE), |tag| (tag.file, Spot::Key(tag.path())));
    linker.add_finding(Finding::new(file, Fault::new(Code::Limit, spot, message)));
}

pub(crate) fn link(linker: &Linker<'_>, member_kind: Kind) -> Vec<Tag> {
    let kind = member_kind.tag_kind().expect("only kinds with tags are asked for");
    let ids = linker.names(kind).ids();
    let mut tags = vec![Tag::default(); ids.len()];
    let mut entries: Vec<Vec<Entry<'_>>> = ids.iter().map(|_| Vec::new()).collect();
    for (number, declared) in
        linker.declared(kind).iter().copied().enumerate().chain(linker.repeats(kind).iter().copied())
    {
        tags[number].spoiled |= !declared.definition.sound;
        let Some(written) = declared.definition.value::<format::Tag>() else { continue };
        let scope = Scope::of(linker, declared);
        for (excluded, list) in [(false, &written.values), (true, &written.exclude)] {
            for (index, member) in list.iter().enumerate() {
                match resolve(&scope.root().key(list_name(excluded)).index(index).key("id"), member, kind, member_kind)
                {
                    Some(None) => {}
                    Some(Some((to, is_tag))) => {
                        entries[number].push(Entry { number: to, is_tag, excluded, origin: (declared, index) })
                    }
                    None => tags[number].spoiled = true,
                }
            }
        }
    }
    flatten(linker, kind, &entries, &mut tags);
    for (number, tag) in tags.iter().enumerate() {
        let members = || tag.members.iter().map(|&member| linker.names(member_kind).ids()[member as usize].as_str());
        Scope::numbered(linker, kind, number)
            .root()
            .note(|| serde_json::json!({ "values": members().collect::<Vec<_>>() }));
    }
    tags
}

/// The member's number and whether it is a tag, unless it may be absent and is.
fn resolve(at: &At<'_>, member: &format::Member, kind: Kind, member_kind: Kind) -> Option<Option<(usize, bool)>> {
    let (kind, name) = member.id.strip_prefix('#').map_or((member_kind, &*member.id), |name| (kind, name));
    let is_removed = |id: &_| matches!(at.linker().absences.find(kind, id), Some(Absence::Removed(_)));
    let number = match at.look_up(kind, name) {
        // An optional member is how a pack joins in with one that it does not depend on.
        Err(Miss::Undeclared(number)) if member.optional => number,
        Err(_) if member.optional || at.vantage().meanings(name).iter().any(is_removed) => return Some(None),
        found => at.settle(kind, name, found)?,
    };
    Some(Some((number, kind.is_tag())))
}

/// Depth first, on a stack of its own, since a chain of tags can be as long as a pack likes.
fn flatten(linker: &Linker<'_>, kind: Kind, entries: &[Vec<Entry<'_>>], tags: &mut [Tag]) {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Not,
        Open,
        Done,
    }
    let mut visits = vec![Visit::Not; tags.len()];
    let mut stack = Vec::new();
    for start in 0..tags.len() {
        if visits[start] == Visit::Not {
            stack.push((start, 0));
        }
        while let Some((tag, next)) = stack.pop() {
            visits[tag] = Visit::Open;
            let Some(entry) = entries[tag].get(next) else {
                merge(linker, tag, &entries[tag], tags);
                visits[tag] = Visit::Done;
                continue;
            };
            stack.push((tag, next + 1));
            match entry.is_tag.then(|| visits[entry.number]) {
                Some(Visit::Not) => stack.push((entry.number, 0)),
                Some(Visit::Open) => {
                    let on_the_way = stack.iter().rev().map(|(tag, _)| *tag).take_while(|tag| *tag != entry.number);
                    let mut cycle: Vec<usize> =
                        [entry.number].into_iter().chain(on_the_way.take(limits::NESTING)).collect();
                    cycle.push(entry.number);
                    let names: Vec<String> =
                        cycle.iter().rev().map(|&tag| format!("#{}", linker.names(kind).ids()[tag])).collect();
                    entry.report(linker, Code::TagCycle, format!("this tag contains itself: {}", names.join(" → ")));
                    (tags[tag].spoiled, tags[tag].in_cycle) = (true, true);
                }
                _ => {}
            }
        }
    }
}

fn merge(linker: &Linker<'_>, number: usize, entries: &[Entry<'_>], tags: &mut [Tag]) {
    let mut tag = std::mem::take(&mut tags[number]);
    let mut left_out = Vec::new();
    for entry in entries {
        let list = if entry.excluded { &mut left_out } else { &mut tag.members };
        if !entry.is_tag {
            list.push(entry.number as u32);
            continue;
        }
        let inner = &tags[entry.number];
        // A long cycle is reported as a cycle.
        if inner.height == limits::NESTING && tag.height <= limits::NESTING && !inner.in_cycle {
            entry.report(linker, Code::Limit, format!("tags are nested more than {} deep", limits::NESTING));
        }
        tag.height = tag.height.max(inner.height + 1);
        tag.in_cycle |= inner.in_cycle;
        let fits = inner.height < limits::NESTING && linker.may_expand(inner.members.len());
        tag.spoiled |= inner.spoiled || !fits;
        list.extend_from_slice(if fits { &inner.members } else { &[] });
    }
    left_out.sort_unstable();
    tag.members.sort_unstable();
    tag.members.dedup();
    if !left_out.is_empty() {
        tag.members.retain(|member| left_out.binary_search(member).is_err());
    }
    tags[number] = tag;
}
