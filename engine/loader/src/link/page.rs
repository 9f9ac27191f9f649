//! Gathers the files that pages may fetch, and checks that each page fetches nothing else.

use std::{collections::BTreeMap, sync::Arc};

use packwright_base::{Code, closest};
use packwright_content::texture_at;

use super::{Finding, Linker, Vantage, overrides::Original};
use crate::{
    definition::Kind,
    fault::{Fault, Spot, quoted},
    parse::{Outline, Whole},
};

/// Keeps many broken links among many files cheap to report.
const MOST_COMPARED: usize = 1000;

pub(super) struct Page<'a> {
    pub file: usize,
    /// As `/PACK/FILE`, in its file's letter case.
    spelling: String,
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
        let overridden = loaded.file.overridden();
        let owner = overridden.as_ref().unwrap_or(&loaded.pack.id);
        let spelling = format!("/{owner}{}", &loaded.file.inner_path()["pages".len()..]);
        let path = spelling.to_ascii_lowercase();
        let earlier = pages.get(&path);
        if overridden.is_some() {
            let original =
                earlier.map(|it| Original { file: it.file, spellings: [stem(&it.spelling), stem(&spelling)] });
            if !linker.may_override(file, ("page", &path), original, pages.keys().map(String::as_str)) {
                continue;
            }
        } else if let Some(first) = earlier {
            let fault = Fault::new(Code::DuplicateId, Spot::FILE, "another file has this name, but for letter case");
            linker.add_finding(Finding {
                related: Some((first.file, Spot::FILE, "first here")),
                ..Finding::new(file, fault)
            });
        }
        pages.insert(path, Page { file, spelling, bytes, outline: outline.as_deref() });
    }
    for page in pages.values() {
        for (address, span) in page.outline.iter().flat_map(|outline| &outline.links) {
            let (target, vantage) = (resolve(&page.spelling, address), Vantage::new(linker, page.file, None));
            let fault = fetch_fault(linker, &pages, vantage, (address, &target), Spot::Span(span.clone()));
            fault.into_iter().for_each(|fault| linker.add_finding(Finding::new(page.file, fault)));
        }
    }
    pages
}

/// The letter case of a file's ending makes no difference.
fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

/// The `/PACK/FILE` that `address` means when it is written in the file `from`.
pub(super) fn resolve(from: &str, address: &str) -> String {
    let mut steps: Vec<&str> = if address.starts_with('/') { Vec::new() } else { from.split('/').collect() };
    steps.pop();
    for step in address.split('/').filter(|step| *step != ".") {
        if step == ".." { steps.truncate(steps.len().saturating_sub(1)) } else { steps.push(step) }
    }
    steps.join("/")
}

/// What to report, if anything, when `address` is written for `target`.
pub(super) fn fetch_fault(
    linker: &Linker<'_>,
    pages: &Pages<'_>,
    vantage: Vantage<'_>,
    (address, spelt): (&str, &str),
    spot: Spot,
) -> Option<Fault> {
    let target = &spelt.to_ascii_lowercase();
    let owner = target.split('/').nth(1).unwrap_or_default();
    let texture = || {
        let declared = linker.declared(Kind::Texture)[linker.names(Kind::Texture).find(&texture_at(target)?)?];
        Some((declared.file, format!("/{owner}/{}.png", declared.definition.spelling())))
    };
    if let Some((file, spelling)) = pages.get(target).map(|page| (page.file, page.spelling.clone())).or_else(texture) {
        if stem(spelt) != stem(&spelling) {
            return Some(linker.letter_case_fault(spot, spelt, &spelling, file));
        }
        let message = "this file is in a pack that this one does not depend on";
        let help = || format!("add `{owner}` under [dependencies] in pack.toml");
        return (!vantage.may_use(owner)).then(|| Fault::new(Code::UndeclaredDependency, spot, message).help(help()));
    }
    let help = closest(target, pages.keys().take(MOST_COMPARED)).map_or_else(
        || "pages reach only the files of packs' pages/ and textures/, as /PACK/FILE".into(),
        |meant| format!("did you mean \"{meant}\"?"),
    );
    let fault = Fault::new(Code::MissingFile, spot, format!("there is no file {}", quoted(address))).help(help);
    (!vantage.pack.may_lack(owner, linker.packs)).then_some(fault)
}
