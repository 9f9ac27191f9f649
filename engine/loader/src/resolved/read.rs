//! From a server's pieces, which may hold anything, to a linker's definitions.

use std::{collections::BTreeMap, sync::Arc};

use packwright_base::{Id, is_name, is_namespace};
use packwright_content::{Digest, Generation};
use rayon::prelude::*;

use super::{
    entry::{Author, Defined, Entry},
    sent_kinds,
};
use crate::{
    built_in::ENGINE,
    definition::{Definition, Kind, split_custom},
    limits,
    link::{Declared, Linker, LoadedFile, Why},
    parse::Built,
    trace::{Member, Origin, Trace},
};

/// A server's definitions, each checked against its kind's schema.
pub(crate) struct Received(Vec<Piece>);

struct Piece {
    kind: Kind,
    digest: blake3::Hash,
    facts: Vec<Fact>,
}

enum Fact {
    /// With the place of its pack's manifest among the files, which is where its mistakes are reported.
    Defined(usize, Definition),
    Unified([String; 2]),
    Absent(Definition, Why),
}

/// The place of each pack's manifest among the files.
struct Manifests<'a>(BTreeMap<&'a str, usize>);

impl Received {
    pub(crate) fn read(pieces: &[Arc<[u8]>], files: &[LoadedFile<'_>]) -> Result<Self, String> {
        if pieces.iter().any(|piece| piece.len() as u64 > limits::TEXT_BYTES) {
            return Err(format!("a piece of definitions is over the limit of {} MiB", limits::TEXT_BYTES >> 20));
        }
        // What is unified or absent has a line of its own.
        let lines: usize = pieces.iter().map(|piece| piece.iter().filter(|byte| **byte == b'\n').count()).sum();
        if lines > 2 * limits::DEFINITIONS {
            return Err(too_many());
        }
        let manifests = Manifests(files.iter().enumerate().rev().map(|(file, it)| (&*it.pack.id, file)).collect());
        let read: Vec<_> = pieces.par_iter().map(|piece| manifests.piece(piece)).collect();
        read.into_iter().collect::<Result<_, _>>().map(Self)
    }

    /// Takes the place of resolving.
    pub(crate) fn declare<'a>(&'a self, linker: &mut Linker<'a>) -> Result<(), String> {
        let mut by_kind = vec![Vec::new(); Kind::COUNT];
        for (file, loaded) in linker.files.iter().enumerate() {
            for definition in loaded.parsed.definitions.iter().filter(|it| !Kind::WRITTEN.contains(&it.kind)) {
                by_kind[definition.kind as usize].push(Declared { file, definition });
            }
        }
        let mut unified = Vec::new();
        for Piece { kind, digest, facts } in &self.0 {
            linker.derived_looks.extend(digest.as_bytes().iter().filter(|_| kind.is_look()));
            for fact in facts {
                match fact {
                    Fact::Defined(file, definition) => {
                        by_kind[*kind as usize].push(Declared { file: *file, definition });
                    }
                    Fact::Unified(ids) => unified.push((*kind, ids)),
                    Fact::Absent(definition, why) => linker.absences.add(Declared { file: 0, definition }, *why),
                }
            }
        }
        if by_kind.iter().map(Vec::len).sum::<usize>() > limits::DEFINITIONS {
            return Err(too_many());
        }
        linker.declare(by_kind);
        for (kind, ids) in unified {
            let is_resource = matches!(kind, Kind::Item | Kind::Fluid);
            let [Some(old), Some(kept)] = ids.each_ref().map(|id| linker.names(kind).find(id).filter(|_| is_resource))
            else {
                return Err(format!("{ids:?} are unified, but are not two items or two fluids"));
            };
            linker.unified.insert((kind, old), kept);
        }
        has_engine_first(linker)
    }

    /// The linker hashes files, and these definitions are in none.
    pub(crate) fn add_to_hash(&self, generation: &mut Generation) {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&generation.hash.0);
        self.0.iter().for_each(|piece| _ = hasher.update(piece.digest.as_bytes()));
        generation.hash = Digest(hasher.finalize().into());
    }
}

fn too_many() -> String {
    format!("there are more than {} definitions", limits::DEFINITIONS)
}

/// The engine knows some of its own definitions by their numbers.
fn has_engine_first(linker: &Linker<'_>) -> Result<(), String> {
    let files = linker.files.iter().take_while(|loaded| loaded.pack.id == ENGINE);
    let own = files.flat_map(|loaded| &loaded.parsed.definitions);
    sent_kinds().try_for_each(|kind| {
        let mut of_kind = own.clone().filter(|it| it.kind == kind).enumerate();
        let misplaced = of_kind.find(|(number, it)| linker.names(kind).find(it.id.as_str()) != Some(*number));
        misplaced.map_or(Ok(()), |(_, it)| Err(format!("the engine's {} \"{}\" is out of place", kind.noun(), it.id)))
    })
}

impl Manifests<'_> {
    fn piece(&self, bytes: &[u8]) -> Result<Piece, String> {
        let mut lines = bytes.split(|byte| *byte == b'\n');
        let name = String::from_utf8_lossy(lines.next().unwrap_or_default());
        let kind = sent_kinds().find(|kind| kind.table() == name);
        let kind = kind.ok_or_else(|| format!("\"{name:.40}\" is not a kind that a guest reads"))?;
        let fact = |line| {
            let entry: Entry =
                serde_json::from_slice(line).map_err(|error| format!("a {name} is malformed: {error}"))?;
            let shown = format!("the {} {:?}", kind.noun(), entry.id());
            self.fact(kind, entry).map_err(|cause| format!("{shown}: {cause}"))
        };
        Ok(Piece { kind, digest: blake3::hash(bytes), facts: lines.map(fact).collect::<Result<_, _>>()? })
    }

    fn fact(&self, kind: Kind, entry: Entry) -> Result<Fact, String> {
        let id = entry.id().split_once(':').map(|(namespace, name)| Id::new(namespace, name));
        let id = id.ok_or("its id has no namespace")?;
        match entry {
            Entry::Defined(defined) => self.definition(kind, id, defined),
            Entry::Unified { id, kept } => Ok(Fact::Unified([id, kept])),
            Entry::Absent { why, .. } => Ok(Fact::Absent(Definition::new(kind, id, None), why)),
        }
    }

    fn definition(&self, kind: Kind, id: Id, defined: Defined) -> Result<Fact, String> {
        let Defined { by, grafts, implied, spelling, value, .. } = defined;
        let name = if kind == Kind::Custom { split_custom(id.name()).map_or("", |it| it.0) } else { id.name() };
        let has_pack = if kind.is_tag() { is_namespace(id.namespace()) } else { self.0.contains_key(id.namespace()) };
        if !is_name(name) || !has_pack {
            return Err("its id is not valid".into());
        }
        let Built { body, faults, .. } = Built::new(kind, value, &[]);
        let body = body.filter(|_| faults.is_empty());
        let body = body.ok_or_else(|| faults.first().map(|fault| fault.message.clone()).unwrap_or_default())?;
        let Origin { file, member, .. } = self.origin(by)?;
        let grafts = grafts.into_iter().map(|(path, author)| Ok((path, self.origin(author)?)));
        let grafts = grafts.collect::<Result<BTreeMap<_, _>, String>>()?;
        let trace = (member.is_some() || !grafts.is_empty()).then(|| Trace { member, grafts, ..Trace::default() });
        let trace = trace.map(Box::new);
        Ok(Fact::Defined(file, Definition { implied, spelling, trace, ..Definition::new(kind, id, Some(body)) }))
    }

    fn origin(&self, Author { pack, homes }: Author) -> Result<Origin, String> {
        let are_packs = homes.len() <= self.0.len() && homes.iter().all(|home| self.0.contains_key(&**home));
        let file = *self.0.get(&*pack).filter(|_| are_packs).ok_or("it was written by a pack that is not loaded")?;
        let member = (!homes.is_empty()).then(|| Arc::new(Member { homes, label: None }));
        Ok(Origin { file, path: Vec::new(), member })
    }
}
