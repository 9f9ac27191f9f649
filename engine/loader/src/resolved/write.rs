//! From a linker that has resolved its packs, to pieces.

use std::sync::Arc;

use rayon::prelude::*;

use super::{
    Resolved,
    entry::{Author, Defined, Entry},
    is_sent_whole, sent_kinds,
};
use crate::{
    built_in::ENGINE,
    definition::Kind,
    link::{Declared, Linker, LoadedFile},
    trace::Origin,
};

/// A piece ends once it is this large, if no id has ended it sooner.
const PIECE_BYTES: usize = 1 << 20;

pub(super) fn resolved(linker: &Linker<'_>) -> Resolved {
    let whole = |loaded: &LoadedFile<'_>| {
        let bytes = loaded.file.contents.as_ref().ok().filter(|_| is_sent_whole(loaded.file.role))?;
        Some((loaded.file.path().to_owned(), bytes.clone()))
    };
    let by_pack = linker.files.chunk_by(|a, b| a.pack.id == b.pack.id).filter(|files| files[0].pack.id != ENGINE);
    Resolved {
        packs: by_pack.map(|files| (files[0].pack.id.clone(), files.iter().filter_map(whole).collect())).collect(),
        definitions: sent_kinds().flat_map(|kind| pieces(kind, &entries(linker, kind))).collect(),
    }
}

/// Definitions come in the order of their numbers, which decides between recipes and between terrains.
fn entries(linker: &Linker<'_>, kind: Kind) -> Vec<Entry> {
    let additions = linker.repeats(kind).par_iter().map(|(_, addition)| addition);
    let declared = linker.declared(kind).par_iter().chain(additions);
    let mut entries: Vec<Entry> = declared.filter_map(|it| defined(linker, it).map(Entry::Defined)).collect();
    let id = |number: usize| linker.names(kind).ids()[number].to_string();
    let unified = linker.unified.range((kind, 0)..=(kind, usize::MAX));
    entries.extend(unified.map(|((_, old), kept)| Entry::Unified { id: id(*old), kept: id(*kept) }));
    entries.extend(linker.absences.of_kind(kind).into_iter().map(|(id, why)| Entry::Absent { id, why }));
    entries
}

fn defined(linker: &Linker<'_>, declared @ Declared { definition, .. }: &Declared<'_>) -> Option<Defined> {
    let author = |origin: &Origin| Author {
        pack: linker.files[origin.file].pack.id.clone(),
        homes: origin.member.as_ref().map(|member| member.homes.clone()).unwrap_or_default(),
    };
    let grafts = definition.trace.iter().flat_map(|trace| &trace.grafts);
    Some(Defined {
        id: definition.id.to_string(),
        by: author(&declared.origin()),
        grafts: grafts.map(|(path, origin)| (path.clone(), author(origin))).collect(),
        implied: definition.implied,
        spelling: definition.spelling.clone(),
        value: definition.to_json()?,
    })
}

/// One id in 256 ends a piece. So a new definition changes one piece, and does not shift all that follow.
fn pieces(kind: Kind, entries: &[Entry]) -> Vec<Arc<[u8]>> {
    let (mut pieces, mut open) = (Vec::new(), Vec::new());
    for (number, entry) in entries.iter().enumerate() {
        if open.is_empty() {
            open.extend(kind.table().bytes());
        }
        open.push(b'\n');
        serde_json::to_writer(&mut open, entry).expect("entries are plain data");
        let is_boundary = blake3::hash(entry.id().as_bytes()).as_bytes()[0] == 0;
        if is_boundary || open.len() >= PIECE_BYTES || number + 1 == entries.len() {
            pieces.push(std::mem::take(&mut open).into());
        }
    }
    pieces
}
