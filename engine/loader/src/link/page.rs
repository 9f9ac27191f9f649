//! Gathers the files that pages may fetch, and checks that each page fetches nothing else.

use std::collections::BTreeMap;

use packwright_base::Code;
use packwright_content::{Menu, texture_at};

use super::{Finding, Linker, Vantage, overrides::Original};
use crate::{
    built_in::ENGINE,
    definition::Kind,
    fault::{Fault, Spot},
    pages::{Cache, Flaw, Link, Position, Site, Source, picture},
    parse::Whole,
};

pub(super) struct Pages<'a> {
    linker: &'a Linker<'a>,
    pub site: Site<'a>,
    /// Places in [`Linker::files`], by `/PACK/FILE`. A generated page has none.
    files: BTreeMap<String, usize>,
    /// The address of each generated page, by its text.
    generated: BTreeMap<String, String>,
}

pub(super) fn link<'a>(linker: &'a Linker<'a>, cache: &'a mut Cache) -> Pages<'a> {
    let (mut sources, mut files) = (BTreeMap::<String, Source>::new(), BTreeMap::new());
    for (file, loaded) in linker.files.iter().enumerate() {
        let Whole::PageFile(bytes) = &loaded.parsed.whole else { continue };
        let overridden = loaded.file.overridden();
        let owner = overridden.as_ref().unwrap_or(&loaded.pack.id);
        let spelling = format!("/{owner}{}", &loaded.file.inner_path()["pages".len()..]);
        let path = spelling.to_ascii_lowercase();
        let earlier = files.get(&path).copied();
        if overridden.is_some() {
            let original =
                earlier.map(|file| Original { file, spellings: [stem(&sources[&path].spelling), stem(&spelling)] });
            if !linker.may_override(file, ("page", &path), original, files.keys().map(String::as_str)) {
                continue;
            }
        } else if let Some(first) = earlier {
            let fault = Fault::new(Code::DuplicateId, Spot::FILE, "another file has this name, but for letter case");
            linker
                .add_finding(Finding { related: Some((first, Spot::FILE, "first here")), ..Finding::new(file, fault) });
        }
        sources.insert(path.clone(), Source { spelling, bytes: bytes.clone(), digest: loaded.parsed.digest });
        files.insert(path, file);
    }
    let pages = Pages { linker, site: Site::new(sources, cache), files, generated: BTreeMap::new() };
    for path in pages.site.paths() {
        pages.site.template_links(path).iter().for_each(|link| pages.check_link(link));
        pages.site.template_flaws(path).for_each(|flaw| pages.add_flaw(flaw));
    }
    pages.files.keys().filter(|path| !pages.site.is_part(path)).for_each(|path| pages.report(path));
    pages
}

/// The letter case of a file's ending makes no difference.
fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

impl Pages<'_> {
    pub(super) fn file(&self, path: &str) -> Option<usize> {
        self.files.get(path).copied()
    }

    /// Reports all that is wrong with a file that is used by itself, and not as a part of others.
    pub(super) fn report(&self, path: &str) {
        self.site.flaws(path).into_iter().for_each(|flaw| self.add_flaw(flaw));
        self.site.links(path).iter().for_each(|link| self.check_link(link));
    }

    pub(super) fn check_slots(&self, path: &str, menu: &Menu) {
        self.site.outline(path).iter().flat_map(|it| it.slot_flaws(menu)).for_each(|flaw| self.add_flaw(flaw));
    }

    /// The address of the page that one of the engine's templates gives for these values.
    pub(super) fn generate(&mut self, template: &str, values: &serde_json::Value, menu: &Menu) -> String {
        let values = values.as_object().into_iter().flatten();
        let mut text: String = values.map(|(name, value)| format!("{{% set {name} = {value} %}}")).collect();
        text += &format!("{{% include \"/{ENGINE}/{template}\" %}}");
        if let Some(known) = self.generated.get(&text) {
            return known.clone();
        }
        let path = format!("/{ENGINE}/generated/{}.html", self.generated.len());
        self.site.add(Source::new(&path, Some(text.as_bytes().into())));
        self.site.template_flaws(&path).for_each(|flaw| self.add_flaw(flaw));
        self.report(&path);
        // A pack may have overridden the template, or a part of it.
        let slot_flaws = self.site.outline(&path).into_iter().flat_map(|outline| outline.slot_flaws(menu));
        slot_flaws.filter(Flaw::is_unsafe).for_each(|flaw| self.add_flaw(flaw));
        self.generated.insert(text, path.clone());
        path
    }

    /// What is in no file is put down to the engine's pack as a whole.
    fn place(&self, at: &Position) -> (usize, Spot) {
        self.file(&at.file).map_or((0, Spot::FILE), |file| (file, Spot::Span(at.span.clone())))
    }

    fn add_flaw(&self, Flaw { code, at, message, help, first }: Flaw) {
        let (file, spot) = self.place(&at);
        let related = first.map(|at| self.place(&at)).map(|(file, spot)| (file, spot, "first here"));
        self.linker.add_finding(Finding { related, ..Finding::new(file, Fault::new(code, spot, message).help(help)) });
    }

    fn check_link(&self, link: &Link) {
        let (file, spot) = self.place(&link.at);
        let fault = self.fetch_fault(Vantage::new(self.linker, file, None), (&link.written, &link.target), spot);
        fault.into_iter().for_each(|fault| self.linker.add_finding(Finding::new(file, fault)));
    }

    /// What to report, if anything, when `address` is written for `spelt`.
    pub(super) fn fetch_fault(
        &self,
        vantage: Vantage<'_>,
        (address, spelt): (&str, &str),
        spot: Spot,
    ) -> Option<Fault> {
        let (linker, target) = (self.linker, &spelt.to_ascii_lowercase());
        let owner = target.split('/').nth(1).unwrap_or_default();
        let texture = || {
            let declared = linker.declared(Kind::Texture)[linker.names(Kind::Texture).find(&texture_at(target)?)?];
            Some((declared.file, format!("/{owner}/{}.png", declared.definition.spelling())))
        };
        let page = self.file(target).zip(self.site.source(target).map(|source| source.spelling.clone()));
        if let Some((file, spelling)) = page.or_else(texture) {
            if stem(spelt) != stem(&spelling) {
                return Some(linker.letter_case_fault(spot, spelt, &spelling, file));
            }
            let png = linker.files[file].file.contents.as_ref().ok().filter(|_| self.file(target).is_none());
            if let Some(message) = png.and_then(|png| picture::excess(png)) {
                return Some(Fault::new(Code::Limit, spot, message));
            }
            let message = "this file is in a pack that this one does not depend on";
            let help = || format!("add `{owner}` under [dependencies] in pack.toml");
            return (!vantage.may_use(owner))
                .then(|| Fault::new(Code::UndeclaredDependency, spot, message).help(help()));
        }
        let (message, help) = self.site.absence(address, target);
        let fault = Fault::new(Code::MissingFile, spot, message).help(help);
        (!vantage.pack.may_lack(owner, linker.packs)).then_some(fault)
    }
}
