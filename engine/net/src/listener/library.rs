//! The content that a server offers its guests.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use packwright_base::codec;
use packwright_content::{Digest, Generation};
use packwright_loader::Resolved;
use packwright_protocol::Shelf;
use quinn::Connection;

use crate::wire::{self, Piece, words};

/// What each generation was linked from, for as long as anything holds that generation.
#[derive(Clone, Default)]
pub struct Library(Arc<Mutex<Stock>>);

#[derive(Default)]
struct Stock {
    newest: Option<Arc<Generation>>,
    offers: Vec<(Weak<Generation>, Digest, Arc<Offer>)>,
}

struct Offer {
    content: Resolved,
    /// Encoded.
    index: Result<Vec<u8>, String>,
}

impl Library {
    /// Call this before the server is given the generation.
    pub fn publish(&self, generation: &Arc<Generation>, content: Resolved) {
        let index: wire::Index = content.map(|bytes| Piece::of(bytes));
        let index =
            codec::encode(&index, wire::INDEX_BYTES).map_err(|_| "the packs have too many files to send".into());
        let mut stock = self.lock();
        stock.newest = Some(generation.clone());
        stock.offers.retain(|(generation, ..)| generation.strong_count() > 0);
        stock.offers.push((Arc::downgrade(generation), generation.hash, Arc::new(Offer { content, index })));
    }

    pub(super) fn newest(&self) -> Option<Arc<Generation>> {
        self.lock().newest.clone()
    }

    /// Serves one download. It takes its generation off the `shelf`, so a client gets each only as often as it is named.
    pub(super) async fn send_one(&self, connection: &Connection, shelf: &Shelf) -> Result<(), String> {
        let (mut outgoing, mut incoming) = connection.accept_bi().await.map_err(words)?;
        let hash = wire::read(&mut incoming, wire::SMALL).await?;
        let offer = shelf.take(hash).and_then(|held| self.offer(&held));
        let offer = offer.ok_or("the client asked for content that it was not offered")?;
        wire::write_frame(&mut outgoing, offer.index.as_ref()?).await?;
        let wanted: Vec<bool> = wire::read(&mut incoming, offer.content.pieces().count() + wire::SMALL).await?;
        for (piece, _) in offer.content.pieces().zip(wanted).filter(|(_, is_wanted)| *is_wanted) {
            outgoing.write_all(piece).await.map_err(words)?;
        }
        Ok(())
    }

    fn offer(&self, generation: &Generation) -> Option<Arc<Offer>> {
        self.lock().offers.iter().find(|(_, hash, _)| *hash == generation.hash).map(|(.., offer)| offer.clone())
    }

    fn lock(&self) -> MutexGuard<'_, Stock> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
