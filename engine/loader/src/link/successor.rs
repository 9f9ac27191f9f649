//! What takes the place of each id that was renamed or unified.

use std::collections::BTreeMap;

use packwright_base::{Code, Id};
use packwright_content::{Key, Successors};
use packwright_format::Renames;

use super::{Linker, Scope};
use crate::{definition::Kind, limits, parse::Whole};

pub(super) fn link(linker: &Linker<'_>) -> Successors {
    let mut successors = Successors {
        items: of_kind(linker, Kind::Item, |it| &it.item),
        fluids: of_kind(linker, Kind::Fluid, |it| &it.fluid),
        blocks: of_kind(linker, Kind::Block, |it| &it.block),
        machines: of_kind(linker, Kind::Machine, |it| &it.machine),
        creatures: of_kind(linker, Kind::Creature, |it| &it.creature),
    };
    let item_of = |id: &Id| linker.names(Kind::Item).find(id.as_str());
    for (old, block) in successors.blocks.iter().filter(|(old, _)| item_of(old).is_none()) {
        if let Some(item) = item_of(&linker.names(Kind::Block).ids()[block.index()]) {
            let kept = linker.unified.get(&(Kind::Item, item)).unwrap_or(&item);
            successors.items.entry(old.clone()).or_insert(Key::from_index(*kept));
        }
    }
    successors
}

fn of_kind<K: Key>(
    linker: &Linker<'_>,
    kind: Kind,
    table: fn(&Renames) -> &BTreeMap<String, String>,
) -> BTreeMap<Id, K> {
    let (names, unified) = (linker.names(kind), linker.unified.range((kind, 0)..=(kind, usize::MAX)));
    let mut all =
        BTreeMap::from_iter(unified.map(|((_, old), kept)| (names.ids()[*old].clone(), K::from_index(*kept))));
    for (file, loaded) in linker.files.iter().enumerate() {
        let Whole::Manifest(pack) = &loaded.parsed.whole else { continue };
        let scope = Scope::file(linker, file);
        for (old, new) in table(&pack.renames) {
            let root = scope.root();
            let (renames, old_id) = (root.key("renames"), crate::parse::id_of(old, &loaded.pack.id));
            let of_kind = renames.key(kind.table());
            let at = of_kind.key(old);
            if names.find(old_id.as_str()).is_some() {
                let message = format!("the {} \"{old_id}\" is still defined, so it cannot be an old name", kind.noun());
                at.report::<()>(at.key_fault(Code::InvalidValue, message));
            }
            // What has been renamed twice is reported, if need be, at its last name.
            let later = |name: &&String| table(&pack.renames).get(*name).filter(|_| at.look_up(kind, name).is_err());
            let last = std::iter::successors(Some(new), later).take(limits::NESTING).last().unwrap_or(new);
            if last != new && later(&last).is_none() {
                all.extend(at.look_up(kind, last).ok().map(|last| (old_id, K::from_index(last))));
                continue;
            }
            // Another pack's patch may have removed what it became.
            if !at.vantage().meanings(new).iter().any(|id| linker.absences.find(kind, id).is_some()) {
                all.extend(at.find(kind, new).map(|new| (old_id, new)));
            }
        }
    }
    all
}
