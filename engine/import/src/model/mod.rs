//! Copies the models that the loader accepts, and answers what blocks and items need to know of them.

mod check;
mod lineage;
mod stand_in;

use std::collections::{BTreeMap, BTreeSet};

use lineage::Lineage;
use packwright_base::Id;
use packwright_format::Model;
pub(crate) use stand_in::StandIns;

use crate::{Kind, convert::Conversion, reference::parse_id_in, source::Role};

/// The loader allows 32, and a built-in parent has parents of its own.
const MAX_PARENT_DEPTH: usize = 26;
/// The engine's own parents, and whether each draws anything.
const BUILT_IN: [(&str, bool); 5] = [
    ("builtin/generated", true),
    ("item/generated", true),
    ("item/handheld", true),
    ("block/cube_all", true),
    ("block/block", false),
];
/// Both games build in a chequer, each under its own name.
const SOURCE_CHEQUER: &str = "\"minecraft:missingno\"";
const CHEQUER: &str = "packwright:missing";

pub(crate) struct Models {
    pack_id: String,
    models: BTreeMap<Id, Model>,
    textures: BTreeSet<Id>,
}

impl Models {
    pub(crate) fn read(run: &mut Conversion, textures: BTreeSet<Id>) -> Self {
        let (files, parsed): (Vec<_>, Vec<_>) =
            run.source.parse(Role::Model, &mut run.notes, check::parse).into_iter().unzip();
        let models = files.iter().map(|file| file.id.clone()).zip(parsed).collect();
        let mut kept = Self { pack_id: run.source.pack_id.clone(), models, textures };

        // A model's fault is also that of every model below it, so one pass finds them all.
        let faults: Vec<_> = files.iter().map(|file| kept.lineage(&file.id).err()).collect();
        for (file, fault) in files.into_iter().zip(faults) {
            if let Some(reason) = fault {
                run.notes.leave_out(Kind::Model, &file.path, reason);
                kept.models.remove(&file.id);
            }
        }
        kept
    }

    /// Returns how many were written. A model that lacks a texture is worth its warning only if it is `used`.
    pub(crate) fn write<'a>(&self, run: &mut Conversion, used: impl Iterator<Item = &'a Id>) -> usize {
        let needed: BTreeSet<_> = used.flat_map(|id| self.lineage(id)).flat_map(|lineage| lineage.ids).collect();
        let mut count = 0;
        for file in run.source.files(Role::Model) {
            let Ok(lineage) = self.lineage(&file.id) else { continue };
            let mut names = lineage.models.iter().flat_map(|model| model.textures.values());
            if !needed.contains(&file.id)
                && names.any(|name| !name.sprite.starts_with('#') && !self.has_texture(&name.sprite))
            {
                let reason = "no block or item here is drawn with it, and it names a texture that has no usable file";
                run.notes.leave_out(Kind::Model, &file.path, reason);
                continue;
            }
            let text = String::from_utf8_lossy(&file.bytes);
            let bytes = if text.contains(SOURCE_CHEQUER) {
                run.notes.guess(Kind::Model, &file.path, format!("the texture {SOURCE_CHEQUER} becomes \"{CHEQUER}\""));
                text.replace(SOURCE_CHEQUER, &format!("\"{CHEQUER}\"")).into_bytes().into()
            } else {
                file.bytes.clone()
            };
            run.output.add(format!("models/{}.json", file.id.name()), bytes);
            count += 1;
        }
        count
    }

    fn has_texture(&self, name: &str) -> bool {
        name == SOURCE_CHEQUER.trim_matches('"')
            || parse_id_in(&self.pack_id, name).is_ok_and(|id| self.textures.contains(&id))
    }

    pub(crate) fn texture_count(&self) -> usize {
        self.textures.len()
    }

    pub(crate) fn contains(&self, id: &Id) -> bool {
        self.models.contains_key(id)
    }

    pub(crate) fn has_model_or_texture(&self, id: &Id) -> bool {
        self.contains(id) || self.textures.contains(id)
    }

    /// Whether it draws nothing.
    pub(crate) fn is_empty(&self, id: &Id) -> bool {
        self.lineage(id).is_ok_and(|lineage| !lineage.built_in_shape && lineage.face_textures().next().is_none())
    }

    pub(crate) fn particle(&self, id: &Id) -> Option<Id> {
        let name = self.lineage(id).ok()?.texture("particle")?;
        parse_id_in(&self.pack_id, name).ok().filter(|texture| self.textures.contains(texture))
    }

    /// Why some of it will be drawn with the missing-texture pattern, if any will.
    pub(crate) fn texture_fault(&self, id: &Id) -> Option<String> {
        let lineage = self.lineage(id).ok()?;
        let inherited =
            lineage.models.iter().filter(|_| lineage.built_in_shape).flat_map(|model| model.textures.keys());
        let variables: BTreeSet<_> = lineage.face_textures().chain(inherited.map(String::as_str)).collect();
        variables.into_iter().find_map(|variable| match lineage.texture(variable) {
            None => Some(format!("its model gives no texture for `#{variable}`, so a chequer is drawn")),
            Some(name) if self.has_texture(name) => None,
            Some(name) => Some(format!("its texture `{name}` is missing or was left out, so a chequer is drawn")),
        })
    }

    fn lineage(&self, id: &Id) -> Result<Lineage<'_>, String> {
        let (id, model) = self.models.get_key_value(id).ok_or("it was left out")?;
        let mut lineage = Lineage { ids: vec![id], models: vec![model], built_in_shape: false };
        while let Some(parent) = lineage.models.last().and_then(|model| model.parent.as_ref()) {
            if lineage.models.len() >= MAX_PARENT_DEPTH {
                return Err(format!("its parents form a loop, or a chain of {MAX_PARENT_DEPTH} or more"));
            }
            let bare = parent.strip_prefix("minecraft:").unwrap_or(parent);
            if let Some((id, model)) = self.models.get_key_value(&parse_id_in(&self.pack_id, parent)?) {
                lineage.ids.push(id);
                lineage.models.push(model);
            } else if let Some(&(_, draws)) = BUILT_IN.iter().find(|(name, _)| *name == bare) {
                lineage.built_in_shape = draws;
                break;
            } else {
                return Err(format!("it inherits from `{parent}`, which is missing or was left out"));
            }
        }
        Ok(lineage)
    }
}
