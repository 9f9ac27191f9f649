//! Manifests: which packs load, in what order, and whose ids each may use.

use std::collections::{BTreeMap, BTreeSet};

use packwright_base::{Code, closest, is_namespace};
use packwright_format as format;
use semver::{Version, VersionReq};

use crate::{
    File, PackSource, Role,
    built_in::{ENGINE, ENGINE_PACK},
    fault::{Fault, Spot, quoted},
    parse::{Parsed, Whole},
};

pub(crate) struct Pack<'a> {
    pub id: String,
    pub source: &'a PackSource,
    pub manifest_file: File,
    /// With the faults that only show beside other packs added.
    pub manifest: Parsed,
    /// Itself, the engine's pack, and everything that it depends on, directly or not.
    pub visible: BTreeSet<String>,
    /// Required packs that are not there. References into them raise no more errors.
    pub missing: BTreeSet<String>,
    /// False if the manifest has a mistake that may hide a dependency.
    pub dependencies_known: bool,
}

fn path(steps: &[&str]) -> Vec<String> {
    steps.iter().map(|&step| step.into()).collect()
}

impl<'a> Pack<'a> {
    fn new(source: &'a PackSource) -> Self {
        let absent = || File::refused("pack.toml", Code::MissingFile, "this pack has no pack.toml".into());
        let manifest_file = source.files().find(|file| file.role == Role::Manifest).cloned().unwrap_or_else(absent);
        let manifest = Parsed::new(&manifest_file, "");
        let dependencies_known = manifest.faults.is_empty();
        let (id, visible, missing) = Default::default();
        let mut pack = Self { id, source, manifest_file, manifest, visible, missing, dependencies_known };
        if let Some(second) = source.files().filter(|file| file.role == Role::Manifest).nth(1) {
            let message = format!("this pack also has a {}", second.path);
            pack.manifest.faults.push(Fault::new(Code::DuplicateId, Spot::FILE, message));
        }
        pack.id = pack.checked_id().unwrap_or_else(|| pack.guessed_id());
        if let Some(version) = pack.declared().map(|pack| pack.version.clone())
            && (dependencies_known || !version.is_empty())
            && Version::parse(&version).is_err()
        {
            let message = format!("{} is not a version", quoted(&version));
            let fault = Fault::new(Code::InvalidValue, Spot::Value(path(&["version"])), message);
            pack.manifest.faults.push(fault.help("write three numbers, such as \"1.0.0\"".to_owned()));
        }
        pack
    }

    fn declared(&self) -> Option<&format::Pack> {
        if let Whole::Manifest(pack) = &self.manifest.whole { Some(pack) } else { None }
    }

    /// Whether a file or an id of the pack `other` may be absent only because of a mistake in a manifest.
    pub(crate) fn may_lack(&self, other: &str, loaded: &[Pack<'_>]) -> bool {
        self.missing.contains(other) || !self.dependencies_known && loaded.iter().all(|known| known.id != other)
    }

    /// Whether it may refer to the pack `other`.
    pub(crate) fn may_use(&self, other: &str) -> bool {
        self.visible.contains(other) || self.missing.contains(other) || !self.dependencies_known
    }

    pub(crate) fn is_optional(&self, other: &str) -> bool {
        self.declared().and_then(|pack| pack.dependencies.get(other)).is_some_and(|it| it.optional)
    }

    pub(crate) fn dependency_ids(&self) -> impl Iterator<Item = String> {
        self.declared().into_iter().flat_map(|pack| pack.dependencies.keys().cloned())
    }

    fn checked_id(&mut self) -> Option<String> {
        let id = self.declared()?.id.clone();
        let help = if id == ENGINE && !std::ptr::eq(self.source, &*ENGINE_PACK) {
            "that id is the engine's own"
        } else if is_namespace(&id) {
            return Some(id);
        } else if id.is_empty() && !self.dependencies_known {
            return None;
        } else {
            "pack ids use a-z 0-9 _ . -"
        };
        let fault = Fault::new(
            Code::InvalidName,
            Spot::Value(path(&["id"])),
            format!("{} is not a valid pack id", quoted(&id)),
        );
        self.manifest.faults.push(fault.help(help.to_owned()));
        self.dependencies_known = false;
        None
    }

    /// The id that a broken manifest was probably meant to give, so that the pack's files can still be checked.
    fn guessed_id(&self) -> String {
        let line = self.manifest.text.lines().find_map(|line| line.parse::<toml::Table>().ok()?.remove("id"));
        let written = line.as_ref().and_then(toml::Value::as_str).filter(|id| !id.is_empty() && *id != ENGINE);
        written.or(self.source.origin.rsplit('/').next()).unwrap_or_default().replace(':', "_")
    }

    fn dependencies(&self) -> Vec<(String, format::Dependency)> {
        let all = self.declared().into_iter().flat_map(|pack| &pack.dependencies);
        all.map(|(id, dependency)| (id.clone(), dependency.0.clone())).collect()
    }

    fn check_dependencies(&mut self, versions: &BTreeMap<String, Option<Version>>, on_offer: &[String]) {
        for (id, dependency) in self.dependencies() {
            let at_version = || Spot::Value(path(&["dependencies", &id, "version"]));
            let fault = match (VersionReq::parse(&dependency.version), versions.get(&id)) {
                (_, None) if !dependency.optional => {
                    self.missing.insert(id.clone());
                    let is_listed =
                        |other: &String| self.declared().is_some_and(|it| it.dependencies.contains_key(other));
                    let meant = closest(&id, on_offer.iter().filter(|other| **other != self.id && !is_listed(other)));
                    self.missing.extend(meant.cloned());
                    let help = meant.map_or_else(
                        || "add its folder to the paths on the command line".into(),
                        |meant| format!("did you mean \"{meant}\"?"),
                    );
                    let message = format!("the pack {} is needed, but is not among those loaded", quoted(&id));
                    Fault::new(Code::MissingDependency, Spot::Key(path(&["dependencies", &id])), message).help(help)
                }
                (Err(error), _) if self.dependencies_known => {
                    Fault::new(Code::InvalidValue, at_version(), format!("this is not a range of versions: {error}"))
                }
                (Ok(wanted), Some(Some(version))) if !wanted.matches(version) => {
                    let message = format!("\"{id}\" is at version {version}, but this asks for {wanted}");
                    Fault::new(Code::DependencyVersion, at_version(), message)
                }
                _ => continue,
            };
            self.manifest.faults.push(fault);
        }
    }
}

/// The packs to load, each after its dependencies and otherwise by id; and those refused for repeating an id.
pub(crate) fn in_load_order(sources: &[PackSource]) -> (Vec<Pack<'_>>, Vec<Pack<'_>>) {
    let (mut spare, asked): (Vec<_>, Vec<_>) = sources.iter().map(Pack::new).partition(|pack| pack.source.on_demand);
    let on_offer: Vec<String> = asked.iter().chain(&spare).map(|pack| pack.id.clone()).collect();
    let (mut chosen, mut repeats) = (BTreeMap::<String, Pack<'_>>::new(), Vec::new());
    let mut wanted: Vec<String> = Vec::new();
    let mut queue = std::collections::VecDeque::from(asked);
    while let Some(mut pack) = queue.pop_front() {
        if let Some(first) = chosen.get(&pack.id) {
            let message = format!("the pack \"{}\" is also at {}", pack.id, first.source.origin);
            pack.manifest.faults.push(Fault::new(Code::DuplicateId, Spot::Value(path(&["id"])), message));
            repeats.push(pack);
        } else {
            wanted.extend(pack.dependencies().into_iter().filter(|(_, it)| !it.optional).map(|(id, _)| id));
            chosen.insert(pack.id.clone(), pack);
        }
        if queue.is_empty() {
            queue.extend(spare.extract_if(.., |pack| wanted.contains(&pack.id) && !chosen.contains_key(&pack.id)));
        }
    }
    let version = |pack: &Pack<'_>| Version::parse(&pack.declared()?.version).ok();
    let versions = chosen.iter().map(|(id, pack)| (id.clone(), version(pack))).collect();
    chosen.values_mut().for_each(|pack| pack.check_dependencies(&versions, &on_offer));
    (sort(chosen), repeats)
}

fn sort(mut waiting: BTreeMap<String, Pack<'_>>) -> Vec<Pack<'_>> {
    let mut engine = Pack::new(&ENGINE_PACK);
    engine.visible.insert(ENGINE.into());
    let mut sorted = vec![engine];
    let needs: BTreeMap<String, Vec<String>> = waiting
        .iter()
        .map(|(id, pack)| (id.clone(), pack.dependencies().into_iter().map(|(id, _)| id).collect()))
        .collect();
    while let Some(first) = waiting.keys().next() {
        let blocker = |id: &String| needs[id].iter().find(|need| waiting.contains_key(*need)).cloned();
        let mut cycle = Vec::new();
        let next = waiting.keys().find(|id| blocker(id).is_none()).cloned().unwrap_or_else(|| {
            let mut id = first.clone();
            while !cycle.contains(&id) {
                cycle.push(id.clone());
                id = blocker(&id).expect("every waiting pack is blocked");
            }
            cycle.drain(..cycle.iter().position(|member| *member == id).unwrap_or(0));
            cycle.push(id.clone());
            id
        });
        let mut pack = waiting.remove(&next).expect("it was found among the waiting");
        if let Some(second) = cycle.get(1) {
            let message = format!("these packs depend on each other: {}", cycle.join(" → "));
            pack.manifest.faults.push(Fault::new(
                Code::DependencyCycle,
                Spot::Key(path(&["dependencies", second])),
                message,
            ));
            pack.dependencies_known = false;
        }
        pack.visible.extend([ENGINE.into(), next.clone()]);
        for earlier in sorted.iter().filter(|earlier| needs[&next].contains(&earlier.id)) {
            pack.visible.extend(earlier.visible.iter().cloned());
            pack.missing.extend(earlier.missing.iter().cloned());
            pack.dependencies_known &= earlier.dependencies_known;
        }
        sorted.push(pack);
    }
    sorted
}
