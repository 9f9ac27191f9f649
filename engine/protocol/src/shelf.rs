use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use packwright_content::{Digest, Generation};

type Stock = Vec<(Digest, Arc<Generation>)>;

/// Where a client finds the generation that a server names by its hash. A server in the same process stocks it, or
/// else the transport does.
#[derive(Clone, Debug, Default)]
pub struct Shelf(Arc<Mutex<Stock>>);

impl Shelf {
    pub fn put(&self, generation: Arc<Generation>) {
        self.put_as(generation.hash, generation);
    }

    /// For a generation that was linked from a remote server's content, and so has a hash of its own.
    pub fn put_as(&self, hash: Digest, generation: Arc<Generation>) {
        self.lock().push((hash, generation));
    }

    /// Generations are taken in the order that they were put.
    pub fn take(&self, hash: Digest) -> Option<Arc<Generation>> {
        let mut stock = self.lock();
        let place = stock.iter().position(|(stocked, _)| *stocked == hash)?;
        stock.drain(..=place).next_back().map(|(_, generation)| generation)
    }

    /// How many generations wait to be taken.
    pub fn count(&self) -> usize {
        self.lock().len()
    }

    fn lock(&self) -> MutexGuard<'_, Stock> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
