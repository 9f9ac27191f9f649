//! Gathers the files that pages may fetch, and checks that each page fetches nothing else.

use std::{collections::BTreeMap, sync::Arc};

use packwright_base::{Code, closest};
use packwright_content::texture_at;

use super::{Linker, report::Finding};
use crate::{
    definition::Kind,
    fault::{Fault, Spot, quoted},
    pack::Pack,
    parse::{Outline, Whole},
};

/// Keeps many broken links among many files cheap to report.
const MOST_COMPARED: usize = 1000;

pub(super) struct Page<'a> {
    pub file: usize,
    pub bytes: &'a Arc<[u8]>,
    /// None unless it is HTML that could be read to its end.
    pub outline: Option<&'a Outline>,
}

/// By `/PACK/FILE`.
pub(super) type Pages<'a> = BTreeMap<String, Page<'a>>;

pub(super) fn link<'a>(linker: &Linker<'a>) -> Pages<'a> {
    let mut pages = Pages::new();
    for (file, loaded) in linker.files.iter().enumerate() {
        let Whole::Served(bytes, outline) = &loaded.parsed.whole else { continue };
        let path = format!("/{}{}", loaded.pack.id, loaded.file.path["pages".len()..].to_ascii_lowercase());
        if let Some(first) = pages.insert(path, Page { file, bytes, outline: outline.as_deref() }) {
            let mut fault =
                Fault::new(Code::DuplicateId, Spot::FILE, "another file has this name, but for letter case");
            fault.first = Some(Spot::FILE);
            linker.add_finding(Finding { first_file: first.file, ..Finding::new(file, fault) });
        }
    }
    for (path, page) in &pages {
        for (address, span) in page.outline.iter().flat_map(|outline| &outline.links) {
            let is_texture =
                |target: &str| texture_at(target).and_then(|id| linker.names(Kind::Texture).find(&id)).is_some();
            let target = resolve(path, address);
            let exists = pages.contains_key(&target) || is_texture(&target);
            let pack = linker.files[page.file].pack;
            let fault = fetch_fault(linker, &pages, pack, (address, &target), exists, Spot::Span(span.clone()));
            fault.into_iter().for_each(|fault| linker.add_finding(Finding::new(page.file, fault)));
        }
    }
    pages
}

/// The `/PACK/FILE` that `address` means when it is written in the file `from`.
pub(super) fn resolve(from: &str, address: &str) -> String {
    let mut steps: Vec<&str> = if address.starts_with('/') { Vec::new() } else { from.split('/').collect() };
    steps.pop();
    for step in address.split('/').filter(|step| *step != ".") {
        if step == ".." { steps.truncate(steps.len().saturating_sub(1)) } else { steps.push(step) }
    }
    steps.join("/").to_ascii_lowercase()
}

/// What to report, if anything, when `pack` writes `address` for `target`.
pub(super) fn fetch_fault(
    linker: &Linker<'_>,
    pages: &Pages<'_>,
    pack: &Pack<'_>,
    (address, target): (&str, &str),
    exists: bool,
    spot: Spot,
) -> Option<Fault> {
    let owner = target.split('/').nth(1).unwrap_or_default();
    if exists {
        let message = "this file is in a pack that this one does not depend on";
        let help = || format!("add `{owner}` under [dependencies] in pack.toml");
        return (!pack.may_use(owner)).then(|| Fault::new(Code::UndeclaredDependency, spot, message).help(help()));
    }
    let help = closest(target, pages.keys().take(MOST_COMPARED)).map_or_else(
        || "pages reach only the files of packs' pages/ and textures/, as /PACK/FILE".into(),
        |meant| format!("did you mean \"{meant}\"?"),
    );
    let fault = Fault::new(Code::MissingFile, spot, format!("there is no file {}", quoted(address))).help(help);
    (!pack.may_lack(owner, linker.packs)).then_some(fault)
}
