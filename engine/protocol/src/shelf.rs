use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use packwright_content::{Digest, Generation};

/// Where a client finds the generation that a server names by its hash. A server in the same process stocks it.
#[derive(Clone, Debug, Default)]
pub struct Shelf(Arc<Mutex<Vec<Arc<Generation>>>>);

impl Shelf {
    pub fn put(&self, generation: Arc<Generation>) {
        self.lock().push(generation);
    }

    /// Generations are taken in the order that they were put.
    pub fn take(&self, hash: Digest) -> Option<Arc<Generation>> {
        let mut stock = self.lock();
        let place = stock.iter().position(|generation| generation.hash == hash)?;
        stock.drain(..=place).next_back()
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Arc<Generation>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
