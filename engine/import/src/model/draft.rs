//! One model, with what it names turned into homes.

use std::collections::{BTreeMap, BTreeSet};

use packwright_base::Id;
use packwright_format::Model;
use serde_json::Value;

use super::{
    StandIns, built_in, custom,
    mend::{self, Object, Pruned},
};
use crate::{
    convert::Conversion,
    merge::Merged,
    output::ENGINE,
    reference::parse_file_id,
    source::{File, Role},
    texture::Textures,
};

/// Minecraft's own name for its chequer.
const SOURCE_CHEQUER: &str = "minecraft:missingno";

pub(super) struct Mended {
    json: Object,
    /// An error is why it cannot be kept.
    model: Result<Model, String>,
    is_changed: bool,
    guess: Option<&'static str>,
    pruned: Pruned,
}

pub(super) struct Draft<'a> {
    pub file: &'a File,
    pub json: Object,
    /// Whether its file, as it is, would not do.
    pub is_changed: bool,
    /// Why it cannot be kept.
    pub fault: Option<String>,
    /// An error is the id of one that cannot be had.
    pub parent: Option<Result<Id, String>>,
    pub textures: BTreeMap<String, Texture>,
    /// If it has boxes, the variables that their faces name.
    pub faces: Option<BTreeSet<String>>,
    /// Its boxes and faces.
    pub parts: u64,
}

pub(super) enum Texture {
    Alias(String),
    Set(Id),
    /// The name of one that cannot be had.
    Lost(String),
}

impl Mended {
    pub(super) fn read(file: &File, sources: &Merged) -> Result<Self, String> {
        if [StandIns::FOLDER, "builtin/"].iter().any(|folder| file.home.name().starts_with(folder)) {
            return Err("its name is kept for models that the engine or import supplies".into());
        }
        let Value::Object(original) = file.json()? else { return Err("it is not a JSON object".into()) };
        let (mut json, mut pruned) = (original.clone(), Pruned::default());
        let plain = custom::make_plain(&mut json, sources);
        pruned.mend(&mut json);
        let model = plain.clone().and_then(|_| mend::check(&json));
        // Only parsing the text shows a repeated key.
        let is_changed = json != original || file.json::<Model>().is_err();
        Ok(Self { json, model, is_changed, guess: plain.ok().flatten(), pruned })
    }

    /// It may name what is in the packs up to the one numbered `reach`.
    pub(super) fn link<'a>(self, file: &'a File, reach: usize, run: &mut Conversion, textures: &Textures) -> Draft<'a> {
        let Self { json, model, is_changed, guess, pruned } = self;
        if model.is_ok() {
            guess.into_iter().for_each(|guess| run.notes.guess(file, guess));
            pruned.0.into_iter().for_each(|what| run.notes.drop_field(file.pack, what));
        }
        let find = |name: &str, home: &dyn Fn(&Id) -> Option<Id>| {
            let id = parse_file_id(name).ok()?;
            let found = home(&id).or_else(|| run.map.other_file_names(&id).iter().find_map(home));
            found.filter(|home| run.sources.pack_of(home) <= reach)
        };
        let parent = json.get("parent").and_then(Value::as_str).filter(|name| !name.is_empty()).map(|name| {
            let own = find(name, &|id| run.sources.file(Role::Model, id).map(|file| file.home.clone()));
            own.or_else(|| built_in::standing_for(&parse_file_id(name).ok()?)).ok_or_else(|| name.to_owned())
        });
        let variables = json.get("textures").and_then(Value::as_object).into_iter().flatten();
        let variables = variables.filter_map(|(variable, value)| {
            let name = value.as_str().or(value["sprite"].as_str())?;
            let texture = match name.strip_prefix('#') {
                Some(other) => Texture::Alias(other.into()),
                None if parse_file_id(name).is_ok_and(|id| id.as_str() == SOURCE_CHEQUER) => Texture::Set(chequer()),
                None => find(name, &|id| textures.home(id).cloned()).map_or(Texture::Lost(name.into()), Texture::Set),
            };
            Some((variable.clone(), texture))
        });
        let textures = variables.collect();
        let elements = model.as_ref().ok().and_then(|model| model.elements.as_ref());
        let faces = || elements.into_iter().flatten().flat_map(|element| element.faces.values());
        let parts = (elements.map_or(0, Vec::len) + faces().count()) as u64;
        let faces =
            elements.map(|_| faces().map(|it| it.texture.strip_prefix('#').unwrap_or(&it.texture).into()).collect());
        Draft { file, json, is_changed, fault: model.err(), parent, textures, faces, parts }
    }
}

pub(super) fn chequer() -> Id {
    Id::new(ENGINE, "missing")
}

impl Draft<'_> {
    /// Whether it can be drawn without its parent.
    pub(super) fn stands_alone(&self) -> bool {
        self.fault.is_none() && (self.faces.is_some() || self.textures.contains_key("layer0"))
    }

    /// Takes the built-in parent that suits it, for one that cannot be had.
    pub(super) fn replace_parent(&mut self) -> &'static str {
        let name = if self.faces.is_some() { "block/block" } else { "item/generated" };
        self.parent = Some(Ok(Id::new(ENGINE, name)));
        name
    }

    /// The models and textures that it names.
    pub(super) fn references(&self) -> impl Iterator<Item = &Id> {
        let textures = self.textures.values().filter_map(|it| if let Texture::Set(id) = it { Some(id) } else { None });
        self.parent.iter().flatten().chain(textures)
    }
}
