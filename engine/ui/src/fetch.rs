use std::sync::Arc;

use blitz_traits::net::{Bytes, NetHandler, NetProvider, Request};
use packwright_content::Generation;

/// The scheme under which pages are opened. No other is ever answered with anything.
pub(crate) const SCHEME: &str = "pack";

/// Serves a generation's own files, and nothing else.
pub(crate) struct PackFiles(pub Arc<Generation>);

impl NetProvider for PackFiles {
    fn fetch(&self, _: usize, request: Request, handler: Box<dyn NetHandler>) {
        let path = (request.url.scheme() == SCHEME).then(|| request.url.path().to_ascii_lowercase());
        let file = path.and_then(|path| self.0.page_file(&path).cloned());
        // A fetch left unanswered would keep the whole page blank.
        handler.bytes(request.url.into(), file.map_or_else(Bytes::new, Bytes::from_owner));
    }
}
