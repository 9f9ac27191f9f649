//! How one file names another.

use super::Position;
use crate::fault::quoted;

#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub at: Position,
    pub written: String,
    /// As `/PACK/FILE`, in the letter case that was written.
    pub target: String,
}

impl Link {
    /// `from` is the file whose folder a relative address starts at.
    pub(super) fn new(from: &str, written: &str, at: Position) -> Self {
        Self { at, written: written.into(), target: resolve(from, written) }
    }

    pub(super) fn path(&self) -> String {
        self.target.to_ascii_lowercase()
    }
}

/// The `/PACK/FILE` that `address` means when it is written in the file `from`.
pub(crate) fn resolve(from: &str, address: &str) -> String {
    let mut steps: Vec<&str> = if address.starts_with('/') { Vec::new() } else { from.split('/').collect() };
    steps.pop();
    for step in address.split('/').filter(|step| *step != ".") {
        if step == ".." { steps.truncate(steps.len().saturating_sub(1)) } else { steps.push(step) }
    }
    steps.join("/")
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    StyleSheet,
    Picture,
    Page,
}

/// Why the page engine must not be given this address, and what to do instead.
pub(super) fn objection(address: &str, purpose: Purpose) -> Option<(String, &'static str)> {
    // With no scheme, host, escape or query, an address always parses, and means to the page engine what it does here.
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_./-".contains(&byte);
    if !address.bytes().all(is_plain) || address.starts_with("//") {
        let help = "write /PACK/FILE or a path from this folder, using only a-z 0-9 _ . / -";
        return Some((format!("a page cannot fetch {}", quoted(address)), help));
    }
    // The page engine would read any file as a drawing, and only an .svg is checked as one.
    let (endings, noun, help): (&[&str], _, _) = match purpose {
        Purpose::StyleSheet => (&[".css"], "a style sheet", "name a .css file"),
        Purpose::Picture => (&[".png", ".svg"], "a picture", "name a .png or .svg file"),
        Purpose::Page => (&[".html"], "a page", "name an .html file"),
    };
    let path = address.to_ascii_lowercase();
    (!endings.iter().any(|ending| path.ends_with(ending))).then(|| (format!("{} is not {noun}", quoted(address)), help))
}
