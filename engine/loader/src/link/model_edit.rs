use std::collections::BTreeMap;

use packwright_base::Code;
use packwright_content::*;
use packwright_format as format;

use super::{
    Art, Linker,
    at::{At, Scope, every},
    machine::optional,
    model::{find_model, transform},
};
use crate::{definition::Kind, fault::quoted};

/// They apply in load order.
pub(super) fn link(linker: &Linker<'_>, art: &Art) -> Option<ModelEdits> {
    let linked = linker.link_each(Kind::ModelEdit, |at, written: &format::ModelEdit| {
        let targets = at.key("models").all(&written.models, |at, name| target(at, name));
        let changes = changes(at, written, art).filter(|_| at.is_sound())?;
        at.require(!changes.is_empty(), "give one of `replace`, `retexture`, `drop_faces`, `transform` and `add`")?;
        Some((targets?, changes))
    });
    let (models, mut edits) = (art.models.as_ref()?, ModelEdits::default());
    let added = linked.into_iter().enumerate().map(|(number, linked)| {
        let ((targets, changes), scope) = (linked?, Scope::numbered(linker, Kind::ModelEdit, number));
        let (at, mut unused) = (scope.root(), Vec::new());
        let owner = format!("the edit \"{}\"", at.id());
        for change in &changes {
            if let Change::Retexture(swaps) = change {
                let used: Vec<_> = targets.iter().map(|model| edits.extent(*model, models).textures).collect();
                unused.extend(swaps.keys().filter(|texture| !used.iter().any(|all| all.contains(texture))));
            }
            for model in &targets {
                let code = if matches!(change, Change::Replace(_)) { Code::Conflict } else { Code::InvalidValue };
                let refusal = edits.add(&owner, *model, std::slice::from_ref(change), models).err();
                refusal.map_or(Some(()), |reason| at.report(at.key(key_of(change)).fault(code, reason)))?;
            }
        }
        unused.first().map_or(Some(()), |texture: &TextureId| {
            let id = &linker.names(Kind::Texture).ids()[texture.index()];
            at.report(at.key("retexture").fault(Code::NothingMatched, format!("none of the models uses \"{id}\"")))
        })
    });
    every(added).map(|_| edits)
}

/// A model that a pack's edit or a mod's hook is for.
pub(super) fn target(at: &At<'_>, name: &str) -> Option<ModelId> {
    find_model(at, name, |_| true).map(ModelId::from_index)
}

fn changes(at: &At<'_>, written: &format::ModelEdit, art: &Art) -> Option<Vec<Change>> {
    let replace = optional(&written.replace, |name| art.drawn(&at.key("replace"), name));
    let texture = |at: &At<'_>, name: &str| match at.look_up_file(Kind::Texture, name) {
        Ok(number) => Some(TextureId::from_index(number)),
        Err(_) if at.linker().any_illegible() => None,
        Err(_) => at.report(at.fault(Code::UnknownId, format!("unknown texture {}", quoted(name)))),
    };
    let swaps = optional(&written.retexture, |all| {
        let at = at.key("retexture");
        let swaps = every(all.iter().map(|(old, new)| texture(&at.key(old), old).zip(texture(&at.key(old), new))));
        swaps.map(BTreeMap::from_iter)
    });
    let added = optional(&written.add, |all| at.key("add").all(all, |at, name| art.drawn(at, name)));
    let single = [
        replace?.map(|model| Change::Replace(Piece::Model(model))),
        swaps?.map(Change::Retexture),
        written.drop_faces.as_ref().map(|sides| Change::DropFaces(sides.to_vec())),
        written.transform.as_ref().map(|it| Change::Transform(transform(it))),
    ];
    let added = added?.into_iter().flatten().map(|model| Change::Add(Piece::Model(model)));
    Some(single.into_iter().flatten().chain(added).collect())
}

fn key_of(change: &Change) -> &'static str {
    match change {
        Change::Replace(_) => "replace",
        Change::Retexture(_) => "retexture",
        Change::DropFaces(_) => "drop_faces",
        Change::Transform(_) => "transform",
        Change::Add(_) => "add",
    }
}
