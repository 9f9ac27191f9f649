//! Fetches a server's content, links it, and puts it on the shelf.

use std::{
    collections::{HashMap, HashSet},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use packwright_content::{Digest, Generation};
use packwright_loader::{Loader, Resolved, limits::BINARY_BYTES};
use packwright_protocol::Shelf;
use quinn::Connection;
use tokio::task::spawn_blocking;

use super::{JoinOptions, cache::Cache};
use crate::{
    printable,
    wire::{self, Index, Piece, words},
};

/// As many as an archive of packs may hold.
const PIECES: usize = 250_000;

type Pieces = HashMap<Piece, Arc<[u8]>>;

pub(super) struct Content {
    cache: Cache,
    limit: u64,
    shelf: Shelf,
    downloaded: Arc<AtomicU64>,
    loader: Loader,
    /// The last generation, under the server's hash, and its pieces.
    latest: Option<(Digest, Arc<Generation>)>,
    pieces: Pieces,
}

impl Content {
    pub(super) fn new(options: &JoinOptions, shelf: Shelf, downloaded: Arc<AtomicU64>) -> Self {
        let cache = Cache { folder: options.cache.clone(), limit: options.cache_bytes };
        let (loader, latest, pieces) = Default::default();
        Self { cache, limit: options.content_bytes, shelf, downloaded, loader, latest, pieces }
    }

    pub(super) async fn shelve(&mut self, connection: &Connection, hash: Digest) -> Result<(), String> {
        let generation = self.generation(connection, hash).await?;
        self.shelf.put_as(hash, generation);
        Ok(())
    }

    pub(super) async fn generation(
        &mut self,
        connection: &Connection,
        hash: Digest,
    ) -> Result<Arc<Generation>, String> {
        if let Some((_, generation)) = self.latest.as_ref().filter(|(latest, _)| *latest == hash) {
            return Ok(generation.clone());
        }
        let resolved = self.fetch(connection, hash).await?;
        let mut loader = std::mem::take(&mut self.loader);
        let outcome;
        (outcome, self.loader) =
            spawn_blocking(move || (loader.load_as_guest(&resolved), loader)).await.map_err(words)?;
        let Some(generation) = outcome.generation else {
            let first = outcome.diagnostics.iter().find(|it| it.is_error()).map(words).unwrap_or_default();
            return Err(format!("the server's content does not load: {}", printable(&first)));
        };
        self.latest = Some((hash, generation.clone()));
        Ok(generation)
    }

    async fn fetch(&mut self, connection: &Connection, hash: Digest) -> Result<Resolved, String> {
        let (mut outgoing, mut incoming) = connection.open_bi().await.map_err(words)?;
        wire::write(&mut outgoing, &hash).await?;
        let index: Index = wire::read(&mut incoming, wire::INDEX_BYTES).await?;
        self.check_size(&index)?;

        let (cache, old, all) =
            (self.cache.clone(), std::mem::take(&mut self.pieces), Vec::from_iter(index.pieces().copied()));
        let Plan { mut pieces, wanted, missing, mut may_cache } =
            spawn_blocking(move || Plan::new(&all, &old, &cache)).await.map_err(words)?;
        wire::write(&mut outgoing, &wanted).await?;
        for piece in missing {
            let bytes = wire::read_bytes(&mut incoming, piece.size as usize).await?;
            if !piece.is(&bytes) {
                return Err("the server sent a piece of content that does not match its hash".into());
            }
            if may_cache && let Err(error) = self.cache.put(piece, &bytes) {
                tracing::warn!("cannot keep the server's content in {}: {error}", self.cache.folder.display());
                may_cache = false;
            }
            self.downloaded.fetch_add(piece.size.into(), Ordering::Relaxed);
            pieces.insert(piece, bytes.into());
        }
        self.pieces = pieces;
        Ok(index.map(|piece| self.pieces[piece].clone()))
    }

    /// A piece counts each time that it is used, since each use is parsed.
    fn check_size(&self, index: &Index) -> Result<(), String> {
        let sizes = || index.pieces().map(|piece| u64::from(piece.size));
        let total: u64 = sizes().sum();
        if total > self.limit {
            Err(format!("the server's content is {total} bytes, which is over the limit of {}", self.limit))
        } else if sizes().count() + index.packs.len() > PIECES || sizes().any(|size| size > BINARY_BYTES) {
            Err(format!("the server's content has over {PIECES} files, or one over {} MiB", BINARY_BYTES >> 20))
        } else {
            Ok(())
        }
    }
}

/// What is at hand, and what to ask for.
struct Plan {
    pieces: Pieces,
    /// For each piece of the index.
    wanted: Vec<bool>,
    missing: Vec<Piece>,
    may_cache: bool,
}

impl Plan {
    fn new(all: &[Piece], old: &Pieces, cache: &Cache) -> Self {
        let (mut pieces, mut wanted, mut missing, mut seen) = (Pieces::new(), Vec::new(), Vec::new(), HashSet::new());
        for &piece in all {
            let is_new = seen.insert(piece);
            let found = is_new.then(|| old.get(&piece).cloned().or_else(|| cache.get(piece).map(Arc::from))).flatten();
            wanted.push(is_new && found.is_none());
            match found {
                Some(bytes) => _ = pieces.insert(piece, bytes),
                None => missing.extend(is_new.then_some(piece)),
            }
        }
        let may_cache = !missing.is_empty() && cache.make_room(&missing);
        Self { pieces, wanted, missing, may_cache }
    }
}
