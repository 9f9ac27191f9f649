use std::sync::Arc;

use packwright_base::{Code, Diagnostic, Place};
use packwright_content::{Digest, Generation};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    File, PackSource, Role, dump, limits,
    link::{self, Art, Linker, LoadedFile},
    pack::{Pack, in_load_order},
    pages,
    parse::{Parsed, decoded_size},
    resolve::{Expansions, Store, resolve},
    resolved::{self, Received},
};

/// What a load found.
#[derive(Debug)]
pub struct Outcome {
    /// None if any diagnostic is an error.
    pub generation: Option<Arc<Generation>>,
    /// In order of file, then position.
    pub diagnostics: Vec<Diagnostic>,
}

/// Loads packs. It remembers what it made of each file, so a reload parses only what changed, and gives exactly what
/// a first load would.
#[derive(Default)]
pub struct Loader {
    /// By pack id, then by the digest of a file's path and contents.
    parsed: FxHashMap<String, FxHashMap<Digest, Arc<Parsed>>>,
    expansions: Expansions,
    art: Option<Arc<Art>>,
    pages: pages::Cache,
}

/// How a load differs from a plain one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Job<'a> {
    /// Whether to note what each part of a definition comes to mean.
    pub with_notes: bool,
    /// A server's definitions, in place of those that the sources would resolve to.
    pub received: Option<&'a [Arc<[u8]>]>,
}

impl Loader {
    pub fn load(&mut self, sources: &[PackSource]) -> Outcome {
        self.run(sources, Job::default(), |_, _| ()).0
    }

    /// Loads, and if that succeeds also gives every definition as `{ KIND: { ID: definition } }`.
    pub fn dump(sources: &[PackSource]) -> (Outcome, Option<serde_json::Value>) {
        Self::default().run(sources, Job { with_notes: true, ..Job::default() }, dump::definitions)
    }

    /// `extract` is called if the load succeeds.
    pub(crate) fn run<T>(
        &mut self,
        sources: &[PackSource],
        job: Job<'_>,
        extract: impl FnOnce(&Linker<'_>, &Generation) -> T,
    ) -> (Outcome, Option<T>) {
        let refusal = |diagnostic| (Outcome { generation: None, diagnostics: vec![diagnostic] }, None);
        let (packs, repeats) = in_load_order(sources);
        let wanted: Vec<Vec<&File>> = packs.iter().map(|pack| files_to_load(pack.source)).collect();
        if let Some(diagnostic) = too_many_pixels(&packs, &wanted) {
            return refusal(diagnostic);
        }
        let mut definitions = 0;
        let parsed: Vec<Vec<Arc<Parsed>>> =
            packs.iter().zip(&wanted).map(|(pack, files)| self.parse(pack, files, &mut definitions)).collect();
        self.parsed.retain(|id, _| packs.iter().any(|pack| pack.id == *id));

        let mut files = Vec::with_capacity(wanted.iter().map(Vec::len).sum::<usize>() + packs.len());
        for ((pack, wanted), parsed) in packs.iter().zip(&wanted).zip(&parsed) {
            files.push(LoadedFile::manifest_of(pack));
            files.extend(wanted.iter().zip(parsed).map(|(file, parsed)| LoadedFile { pack, file, parsed }));
        }
        files.extend(repeats.iter().map(LoadedFile::manifest_of));
        if let Some(diagnostic) = too_many_definitions(&files) {
            return refusal(diagnostic);
        }

        let received = match job.received.map(|pieces| Received::read(pieces, &files)).transpose() {
            Ok(received) => received,
            Err(message) => return refusal(resolved::refusal(message)),
        };

        let store = Store::default();
        let mut linker = Linker::new(&packs, &files, job.with_notes);
        match received.as_ref().map(|received| received.declare(&mut linker)) {
            None => resolve(&mut linker, &store, &mut self.expansions),
            Some(Ok(())) => {}
            Some(Err(message)) => return refusal(resolved::refusal(message)),
        }
        // Art is kept by the files that it was made from, and a server's models are in none.
        let art = if received.is_some() { &mut None } else { &mut self.art };
        let (mut generation, mut diagnostics) = link::link(&linker, art, &mut self.pages);
        received.iter().zip(&mut generation).for_each(|(received, generation)| received.add_to_hash(generation));
        diagnostics.sort_by(|a, b| (a.place.path(), a.place.span.start).cmp(&(b.place.path(), b.place.span.start)));
        let generation = generation.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)).map(Arc::new);
        let extracted = generation.as_ref().map(|generation| extract(&linker, generation));
        (Outcome { generation, diagnostics }, extracted)
    }

    /// Adds to the count of `definitions`, and stops early once that is over the limit.
    fn parse(&mut self, pack: &Pack<'_>, files: &[&File], definitions: &mut usize) -> Vec<Arc<Parsed>> {
        let cache = self.parsed.entry(pack.id.clone()).or_default();
        let recall = |file: &&File| match cache.get(&file.digest) {
            Some(known) => (known.clone(), false),
            None => (Arc::new(Parsed::new(file, &pack.id)), true),
        };
        let mut recalled = Vec::with_capacity(files.len());
        for batch in batches(files) {
            if *definitions > limits::DEFINITIONS {
                break;
            }
            let done = recalled.len();
            recalled.par_extend(batch.par_iter().map(recall));
            *definitions += recalled[done..].iter().map(|(parsed, _)| parsed.definitions.len()).sum::<usize>();
        }
        let (parsed, is_new): (Vec<_>, Vec<_>) = recalled.into_iter().unzip();
        // What is no longer used stays until it outweighs the rest, which also makes undoing an edit free.
        let start_afresh = cache.len() > 2 * files.len();
        if start_afresh {
            cache.clear();
        }
        let additions = files.iter().zip(&parsed).zip(is_new).filter(|(_, is_new)| *is_new || start_afresh);
        cache.extend(additions.map(|((file, parsed), _)| (file.digest, parsed.clone())));
        parsed
    }
}

/// Runs of files, each large enough to keep every thread busy.
fn batches<'a, 'b>(files: &'a [&'b File]) -> impl Iterator<Item = &'a [&'b File]> {
    const BATCH_BYTES: usize = 16 << 20;
    let mut bytes = 0;
    files.split_inclusive(move |file| {
        bytes = bytes % BATCH_BYTES + file.contents.as_ref().map_or(0, |contents| contents.len());
        bytes >= BATCH_BYTES
    })
}

/// In an order that letter case does not change. A pack that only fills in a dependency leaves its tests out.
fn files_to_load(source: &PackSource) -> Vec<&File> {
    let is_wanted = |file: &&File| file.role != Role::Manifest && !(source.on_demand && file.role == Role::Test);
    let mut files: Vec<&File> = source.files().filter(is_wanted).collect();
    if files.iter().any(|file| file.path.bytes().any(|byte| byte.is_ascii_uppercase())) {
        files.sort_by_cached_key(|file| file.path.to_ascii_lowercase());
    }
    files
}

fn too_many_pixels(packs: &[Pack<'_>], files: &[Vec<&File>]) -> Option<Diagnostic> {
    let sizes = packs
        .iter()
        .zip(files)
        .flat_map(|(pack, files)| files.iter().map(move |file| (decoded_size(file), pack, file)));
    let total = sizes.clone().fold(0u64, |total, (size, ..)| total.saturating_add(size));
    let (size, pack, file) =
        (total > limits::DECODED_TEXTURE_BYTES).then(|| sizes.max_by_key(|(size, ..)| *size))??;
    let message = format!(
        "decoded, the pictures would take {} MiB, and the limit is {}; this is the largest, at {} MiB",
        total >> 20,
        limits::DECODED_TEXTURE_BYTES >> 20,
        size >> 20
    );
    Some(Diagnostic::new(Code::Limit, Place::whole(format!("{}/{}", pack.source.origin, file.path)), message))
}

fn too_many_definitions(files: &[LoadedFile<'_>]) -> Option<Diagnostic> {
    let mut count = 0;
    let last = files.iter().find(|file| {
        count += file.parsed.definitions.len();
        count > limits::DEFINITIONS
    })?;
    let message = format!("with this file, the packs have more than {} definitions", limits::DEFINITIONS);
    Some(Diagnostic::new(Code::Limit, Place::whole(last.shown_path()), message))
}
