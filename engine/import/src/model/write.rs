//! Writes the models. One that needs no change is copied as it is.

use std::{collections::BTreeSet, sync::Arc};

use packwright_base::Id;
use serde_json::{Value, json};

use super::{
    Models,
    draft::{Draft, Texture, chequer},
    mend::Object,
};
use crate::{
    convert::Conversion,
    output::{ENGINE, Output},
    reference::DEFAULT_NAMESPACE,
    toml_text::{Table, Toml},
};

/// The fields that the engine reads, as against those of modelling tools.
const FIELDS: [&str; 7] = ["parent", "textures", "elements", "display", "ambientocclusion", "gui_light", "render_type"];

impl Models<'_> {
    /// A model that lacks a texture is worth keeping only if something is drawn with it.
    pub(crate) fn write(&self, run: &mut Conversion) {
        let replaced = self.replacements.iter().flat_map(|(home, draft)| draft.parent.iter().flatten().chain([home]));
        let roots = self.used.iter().chain(replaced).filter_map(|home| self.kept.get(home));
        let needed: BTreeSet<_> = roots.flat_map(|it| self.lineage(it).drafts).map(|draft| &draft.file.home).collect();
        for (home, draft) in &self.kept {
            let lineage = self.lineage(draft);
            let mut textures = lineage.drafts.iter().flat_map(|draft| draft.textures.values());
            if !needed.contains(home) && textures.any(|texture| matches!(texture, Texture::Lost(_))) {
                let reason = "no block or item here is drawn with it, and it names a texture that has no usable file";
                run.notes.leave_out(draft.file, reason);
                continue;
            }
            let unbound = lineage.drawn_textures().filter(|(_, texture)| texture.is_none() && self.used.contains(home));
            let pack = run.pack_of(home);
            let json = relinked(draft, unbound.map(|(variable, _)| variable), pack, Some(home.namespace()));
            pack.add(path_of(home), bytes_of(draft, &json));
            pack.counts.models += 1;
        }
        for (home, draft) in &self.replacements {
            self.write_replacement(home, draft, run);
        }
        self.stand_ins.write(run);
    }

    fn write_replacement(&self, home: &Id, draft: &Draft, run: &mut Conversion) {
        if draft.textures.values().any(|texture| matches!(texture, Texture::Lost(_))) {
            run.notes.guess(draft.file, "it names a texture that cannot be had, so a chequer is drawn");
        }
        let json = relinked(draft, [].into_iter(), run.patches(), None);
        // A file takes the place of the original, and so may name only what that could.
        if draft.references().all(|other| [ENGINE, home.namespace()].contains(&other.namespace())) {
            return run.patches().add_override(home, &path_of(home), bytes_of(draft, &json));
        }
        let fields = |json: &Object| {
            let present = FIELDS.iter().filter_map(|&key| Some((key, json.get(key)?)));
            present.map(|(key, value)| Ok((key, Toml::from_json(value)?))).collect::<Result<Table, String>>()
        };
        match fields(&json).and_then(|new| Ok((new, fields(&self.kept[home].json)?))) {
            Ok((new, old)) => {
                let patch = new.patch("model", run.patches().refer(home), &old);
                run.patches().add_patch("model_patches", &patch);
            }
            Err(fault) => run.notes.leave_out(draft.file, format!("it holds {fault}")),
        }
    }
}

fn path_of(home: &Id) -> String {
    format!("models/{}.json", home.name())
}

/// Its JSON with the names that the loader needs. A bare name there means `bare_namespace`, not vanilla.
pub(super) fn relinked<'a>(
    draft: &Draft,
    unbound: impl Iterator<Item = &'a String>,
    pack: &mut Output,
    bare_namespace: Option<&str>,
) -> Object {
    let mut point = |name: &mut Value, target: &Id| {
        pack.depend_on(target.namespace(), true);
        let text = name.as_str().unwrap_or_default();
        let is_bare = text == target.name() && bare_namespace == Some(target.namespace());
        if text != target.as_str() && !is_bare {
            *name = target.as_str().into();
        }
    };
    let mut json = draft.json.clone();
    match (&draft.parent, json.get_mut("parent")) {
        // The loader falls back on a built-in parent by itself where vanilla's has no file.
        (Some(Ok(parent)), Some(name))
            if parent.namespace() == ENGINE && bare_namespace == Some(DEFAULT_NAMESPACE) && name == parent.name() => {}
        (Some(Ok(parent)), Some(name)) => point(name, parent),
        _ => json.retain(|key, _| key != "parent"),
    }
    for (variable, texture) in &draft.textures {
        let value = &mut json["textures"][variable];
        let name = if value.is_object() { &mut value["sprite"] } else { value };
        match texture {
            Texture::Alias(_) => {}
            Texture::Set(home) => point(name, home),
            Texture::Lost(_) => point(name, &chequer()),
        }
    }
    for variable in unbound {
        json.entry("textures").or_insert(json!({}))[variable] = chequer().as_str().into();
    }
    json
}

fn bytes_of(draft: &Draft, json: &Object) -> Arc<[u8]> {
    if !draft.is_changed && *json == draft.json { draft.file.bytes.clone() } else { text_of(json) }
}

pub(super) fn text_of(json: &Object) -> Arc<[u8]> {
    let mut text = String::new();
    lay_out(&Value::Object(json.clone()), 0, &mut text);
    (text + "\n").into_bytes().into()
}

/// As Blockbench does: a line for each face, and none for each number.
fn lay_out(json: &Value, depth: usize, text: &mut String) {
    let (open, close, members): (_, _, Vec<_>) = match json {
        Value::Object(fields) if depth < 4 && !fields.is_empty() => {
            ('{', '}', fields.iter().map(|(key, value)| (format!("{}: ", json!(key)), value)).collect())
        }
        Value::Array(list) if depth == 1 && list.iter().any(Value::is_object) => {
            ('[', ']', list.iter().map(|value| (String::new(), value)).collect())
        }
        _ => return text.push_str(&json.to_string()),
    };
    text.push(open);
    for (nth, (label, value)) in members.into_iter().enumerate() {
        text.extend([if nth == 0 { "\n" } else { ",\n" }, &"  ".repeat(depth + 1), &label]);
        lay_out(value, depth + 1, text);
    }
    text.extend(["\n", &"  ".repeat(depth)]);
    text.push(close);
}
