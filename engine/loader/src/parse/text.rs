use std::sync::Arc;

use packwright_base::Code;

use crate::fault::{Fault, Spot};

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark, with `\n` for every line end.
pub(crate) fn decode(bytes: &[u8]) -> (Arc<str>, Option<Fault>) {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text: Arc<str> =
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() };
    let bad = if malformed { text.find(char::REPLACEMENT_CHARACTER) } else { text.find('\0') };
    let fault = bad.map(|at| {
        Fault::new(Code::Encoding, Spot::Span(at..at + 1), "this file is not UTF-8 text")
            .help("save it as UTF-8".to_owned())
    });
    (text, fault)
}
