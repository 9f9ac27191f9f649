//! One model in place of an item's several, such as the two halves of a bed.

use packwright_base::Id;
use serde_json::{Value, json};

use super::{
    Models,
    draft::Texture,
    mend::{self, Object},
    write::{relinked, text_of},
};
use crate::{convert::Conversion, source::File};

/// A model, and how far it is moved, in sixteenths of a block.
pub(crate) type Piece = (Id, [f64; 3]);

impl Models<'_> {
    /// Writes it to the pack numbered `pack`, posed as the first piece is, and returns its name there.
    /// None unless all are made of boxes, have their textures, and fit in one model.
    pub(crate) fn join(&mut self, pieces: &[Piece], item: &File, pack: usize, run: &mut Conversion) -> Option<String> {
        let name = format!("joined/{}/{}", item.home.namespace(), item.home.name());
        let first = self.find(&pieces.first()?.0, pack, run).ok()?;
        let (mut textures, mut elements) = (Object::new(), Vec::new());
        for (nth, (id, shift)) in pieces.iter().enumerate() {
            let lineage = self.lineage(self.kept.get(self.find(id, pack, run).ok()?)?);
            lineage.drawn_textures().all(|(_, texture)| matches!(texture, Some(Texture::Set(_)))).then_some(())?;
            let own = |variable: &str| format!("piece{nth}_{}", variable.trim_start_matches('#'));
            for draft in lineage.drafts.iter().rev() {
                let json = relinked(draft, [].into_iter(), &mut run.packs[pack], None);
                for (variable, texture) in &draft.textures {
                    let value = match texture {
                        Texture::Alias(other) => format!("#{}", own(other)).into(),
                        _ => json["textures"][variable].clone(),
                    };
                    textures.insert(own(variable), value);
                }
            }
            let boxes = lineage.drafts.iter().find_map(|draft| draft.json.get("elements")?.as_array())?;
            elements.extend(boxes.iter().cloned().map(|element| moved(element, *shift, own)));
        }
        let fields = [("parent", first.as_str().into()), ("textures", textures.into()), ("elements", elements.into())];
        let json: Object = fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        (mend::check(&json).is_ok() && !self.may_exist(&Id::new(&run.packs[pack].id, &name))).then_some(())?;
        self.draw(first, item, run);
        run.packs[pack].depend_on(first.namespace(), true);
        run.packs[pack].add(format!("models/{name}.json"), text_of(&json));
        run.packs[pack].counts.models += 1;
        Some(name)
    }
}

fn moved(mut element: Value, shift: [f64; 3], rename: impl Fn(&str) -> String) -> Value {
    for corner in ["/from", "/to", "/rotation/origin"] {
        let lengths = element.pointer_mut(corner).and_then(Value::as_array_mut).into_iter().flatten();
        lengths.zip(shift).for_each(|(length, more)| *length = json!(length.as_f64().unwrap_or_default() + more));
    }
    for face in element.get_mut("faces").and_then(Value::as_object_mut).into_iter().flat_map(Object::values_mut) {
        face["texture"] = format!("#{}", rename(face["texture"].as_str().unwrap_or_default())).into();
    }
    element
}
