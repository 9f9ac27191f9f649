//! Makes one member of a tag stand for all of them.

use std::collections::BTreeMap;

use packwright_base::Code;
use packwright_format as format;

use super::select::{Index, look_up_resource};
use crate::{
    definition::Kind,
    fault::{Spot, quoted},
    link::{At, Declared, Finding, Linker, Scope},
};

/// For each member of a unified tag: the one that is kept, and where that was said.
type Kept<'a> = BTreeMap<(Kind, usize), (usize, Declared<'a>)>;

pub(super) fn apply<'a>(linker: &mut Linker<'a>, unifications: &[Declared<'a>]) {
    let (tags, mut kept) = (Index::default(), Kept::new());
    // Each with the member in dispute and the two sides. A pack that depends on both may yet settle it.
    let mut conflicts: Vec<(Finding, (Kind, u32), [Declared<'_>; 2])> = Vec::new();
    for &declared in unifications {
        let scope = Scope::of(linker, declared);
        let Some((kind, keep, members)) = declared.definition.value().and_then(|it| read(&scope.root(), it, &tags))
        else {
            continue;
        };
        let earlier = members.iter().filter_map(|member| Some((*member, *kept.get(&(kind, *member as usize))?)));
        // A pack may overrule what it depends on, for all that that unified.
        let overrules = |by: Declared<'_>| {
            let [own, other] = [declared, by].map(|it| linker.files[it.file].pack);
            own.id != other.id && own.may_use(&other.id)
        };
        let rivals: Vec<_> = earlier.filter(|(_, (other, _))| *other != keep).collect();
        if let Some((member, (other, by))) = rivals.iter().find(|(_, (_, by))| !overrules(*by)) {
            let ids = linker.names(kind).ids();
            let [first, second] = [by, &declared].map(|it| &linker.files[it.file].pack.id);
            let message = format!("\"{first}\" keeps \"{}\" where \"{second}\" keeps \"{}\"", ids[*other], ids[keep]);
            let help = "unify it once, or again in a pack that depends on both";
            let related = Some((by.file, Spot::Value(by.path()), "unified here"));
            let finding = scope.finding(scope.root().key("keep").fault(Code::Conflict, message).help(help.to_owned()));
            conflicts.push((Finding { related, ..finding }, (kind, *member), [*by, declared]));
            continue;
        }
        conflicts.retain(|(_, (of, member), sides)| {
            *of != kind || members.binary_search(member).is_err() || !sides.iter().copied().all(overrules)
        });
        let is_overruled = |of: Kind, old: usize| of == kind && rivals.iter().any(|(_, (other, _))| *other == old);
        if !rivals.is_empty() {
            kept.iter_mut()
                .filter(|(it, (old, _))| is_overruled(it.0, *old))
                .for_each(|(_, it)| *it = (keep, declared));
        }
        kept.extend(members.iter().map(|member| ((kind, *member as usize), (keep, declared))));
    }
    conflicts.into_iter().for_each(|(finding, ..)| linker.add_finding(finding));
    linker.unified = kept.into_iter().map(|(member, (keep, _))| (member, keep)).filter(|((_, a), b)| a != b).collect();
}

fn read<'t>(at: &At<'_>, written: &format::Unify, tags: &'t Index) -> Option<(Kind, usize, &'t [u32])> {
    let tag = format!("#{}", written.tag.trim_start_matches('#'));
    let (kind, _, tag) = look_up_resource(&at.key("tag"), &tag, false)?;
    let (keep, tag) = (at.key("keep").resolve(kind, &written.keep)?, tags.tag(at.linker(), kind, tag));
    if tag.members.binary_search(&(keep as u32)).is_err() && !tag.spoiled {
        return at.key("keep").invalid(format!("{} is not in the tag {}", quoted(&written.keep), quoted(&written.tag)));
    }
    Some((kind, keep, &tag.members))
}
