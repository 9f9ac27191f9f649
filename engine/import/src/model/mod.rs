//! Keeps the models that the loader can be made to accept, and answers what blocks and items need to know of them.

mod built_in;
mod custom;
mod draft;
mod joined;
mod lineage;
mod mend;
mod stand_in;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use draft::{Draft, Mended, Texture};
pub(crate) use joined::Piece;
use lineage::Lineage;
use packwright_base::Id;
use packwright_loader::limits;
pub(crate) use stand_in::StandIns;

use crate::{
    convert::Conversion,
    merge::{Merged, Versions},
    source::{File, Role},
    texture::Textures,
};

/// The loader's limit is for all packs together, and replacements count too.
const MAX_PARTS: u64 = limits::MODEL_PARTS / 4 * 3;

/// All are by home.
pub(crate) struct Models<'a> {
    sources: &'a Merged,
    textures: &'a Textures,
    kept: BTreeMap<Id, Draft<'a>>,
    replacements: BTreeMap<Id, Draft<'a>>,
    /// Those that were left out, with a texture to stand in for each.
    lost: BTreeMap<Id, Option<Id>>,
    /// Those that blocks and items are drawn with.
    used: BTreeSet<Id>,
    pub stand_ins: StandIns,
}

impl<'a> Models<'a> {
    pub(crate) fn read<'run: 'a>(run: &mut Conversion<'run>, textures: &'a Textures) -> Self {
        let sources = run.sources;
        let (kept, replacements, lost, used, stand_ins) = Default::default();
        let mut models = Self { sources, textures, kept, replacements, lost, used, stand_ins };
        let all = sources.parse_versions(Role::Model, &mut run.notes, |file| Mended::read(file, sources));
        for Versions { first: (file, mended), replacement } in all {
            models.kept.insert(file.home.clone(), mended.link(file, sources.pack_of(&file.home), run, textures));
            if let Some((file, mended)) = replacement {
                models.replacements.insert(file.home.clone(), mended.link(file, sources.patches(), run, textures));
            }
        }
        models.adopt_orphans(run);
        models.drop_unsound(run);
        models.drop_unsound_replacements(run);
        models
    }

    /// A model with boxes or sprites of its own loses little with its parent.
    fn adopt_orphans(&mut self, run: &mut Conversion) {
        let is_orphan = |draft: &&Draft| {
            let lineage = Lineage::of(draft, |home| self.kept.get(home));
            draft.stands_alone() && lineage.fault.is_some() && !lineage.drafts[1..].iter().any(|it| it.stands_alone())
        };
        let orphans = [&self.kept, &self.replacements]
            .map(|all| all.values().filter(is_orphan).map(|draft| draft.file.home.clone()).collect::<BTreeSet<_>>());
        for (all, orphans) in [&mut self.kept, &mut self.replacements].into_iter().zip(orphans) {
            for draft in all.values_mut().filter(|draft| orphans.contains(&draft.file.home)) {
                let parent = draft.replace_parent();
                run.notes.guess(draft.file, format!("its parent cannot be had, so the built-in `{parent}` stands in"));
            }
        }
    }

    fn drop_unsound(&mut self, run: &mut Conversion) {
        let mut parts = 0;
        let inherited =
            |draft| self.lineage(draft).drafts.iter().find(|it| it.faces.is_some()).map_or(0, |it| it.parts);
        let counts: Vec<_> = self.kept.values().map(inherited).collect();
        for (draft, count) in self.kept.values_mut().zip(counts) {
            parts += count;
            if parts > MAX_PARTS && count > 0 {
                draft.fault = Some("with it, the models have more boxes and faces in all than can be loaded".into());
            }
        }
        // A model's fault is also that of every model below it, so one pass finds them all.
        for (home, draft) in &self.kept {
            let lineage = Lineage::of(draft, |home| self.kept.get(home));
            if let Some(fault) = &lineage.fault {
                run.notes.leave_out(draft.file, fault);
                self.lost.insert(home.clone(), lineage.telling_texture().cloned());
            }
        }
        self.kept.retain(|home, _| !self.lost.contains_key(home));
    }

    /// Every model must be sound both with the pack of patches and without.
    fn drop_unsound_replacements(&mut self, run: &mut Conversion) {
        for (_, draft) in self.replacements.extract_if(.., |home, _| !self.kept.contains_key(home)) {
            run.notes.leave_out(draft.file, "the model that it replaces was left out");
        }
        while !self.replacements.is_empty() {
            let current = |home: &Id| self.replacements.get(home).or(self.kept.get(home));
            let mut unsound = BTreeMap::new();
            for lineage in self.kept.keys().filter_map(|home| Some(Lineage::of(current(home)?, current))) {
                let mut homes = lineage.drafts.iter().map(|draft| &draft.file.home);
                let culprit = homes.rfind(|home| self.replacements.contains_key(*home));
                unsound.extend(culprit.cloned().zip(lineage.fault));
            }
            if unsound.is_empty() {
                break;
            }
            for (home, fault) in unsound {
                self.replacements.remove(&home).into_iter().for_each(|draft| run.notes.leave_out(draft.file, &fault));
            }
        }
    }

    fn lineage<'b>(&'b self, draft: &'b Draft<'b>) -> Lineage<'b> {
        Lineage::of(draft, |home| self.kept.get(home))
    }

    fn file(&self, id: &Id, run: &Conversion) -> Option<&'a File> {
        let find = |id: &Id| self.sources.file(Role::Model, id);
        find(id).or_else(|| run.map.other_file_names(id).iter().find_map(find))
    }

    /// The home of the model `id`, if the pack numbered `pack` can draw with it.
    pub(crate) fn find(&self, id: &Id, pack: usize, run: &Conversion) -> Result<&'a Id, String> {
        match self.file(id, run).map(|file| &file.home).filter(|home| self.kept.contains_key(*home)) {
            Some(home) if self.sources.pack_of(home) <= pack => Ok(home),
            Some(_) => Err(format!("its model `{id}` is in a pack that loads after this one")),
            None => Err(format!("its model `{id}` is missing or was left out")),
        }
    }

    /// Records that `user` is drawn with a model, and tells of any texture that it will lack.
    pub(crate) fn draw(&mut self, home: &Id, user: &File, run: &mut Conversion) {
        self.used.insert(home.clone());
        let Some(draft) = self.kept.get(home) else { return };
        let fault = self.lineage(draft).drawn_textures().find_map(|(variable, texture)| match texture {
            None => Some(format!("its model gives no texture for `#{variable}`, so a chequer is drawn")),
            Some(Texture::Lost(name)) => Some(format!("its texture `{name}` cannot be had, so a chequer is drawn")),
            Some(_) => None,
        });
        fault.into_iter().for_each(|fault| run.notes.guess(user, fault));
    }

    /// Whether it draws nothing.
    pub(crate) fn is_empty(&self, home: &Id) -> bool {
        self.kept.get(home).is_some_and(|draft| self.lineage(draft).is_empty())
    }

    /// The texture for a stand-in of the model `id` in the pack numbered `pack`.
    pub(crate) fn telling_texture(&self, id: &Id, pack: usize, run: &Conversion) -> Option<Id> {
        let home = self.file(id, run).map(|file| &file.home);
        let own = home.and_then(|home| match self.kept.get(home) {
            Some(draft) => self.lineage(draft).telling_texture(),
            None => self.lost.get(home)?.as_ref(),
        });
        own.or(self.textures.home(id)).filter(|texture| self.sources.pack_of(texture) <= pack).cloned()
    }

    /// Whether the loader may find a model of this id, which a texture under `item/` or `block/` also gives.
    pub(crate) fn may_exist(&self, home: &Id) -> bool {
        self.kept.contains_key(home) || self.textures.home(home).is_some()
    }
}
