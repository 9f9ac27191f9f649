//! Cubes that take the place of what Minecraft draws by code, and of models that are missing.

use std::collections::{BTreeMap, BTreeSet};

use packwright_base::Id;
use packwright_format::Side;

use super::draft::chequer;
use crate::{
    convert::Conversion,
    output::{ENGINE, Output},
    toml_text::Table,
};

/// By pack, the textures that have a cube. None stands for the missing texture.
#[derive(Default)]
pub(crate) struct StandIns(BTreeMap<usize, BTreeSet<Option<Id>>>);

impl StandIns {
    pub(crate) const REASON: &str = "it is drawn by code, so a cube of its particle texture stands in";
    /// Marks a stand-in wherever it is used. No model of a source may start with it.
    pub(super) const FOLDER: &str = "stand_in/";

    /// The name, in the pack numbered `pack`, of a model that shows `texture` on every side.
    pub(crate) fn cube_of(&mut self, texture: Option<Id>, pack: usize, run: &Conversion) -> String {
        let name = name_of(texture.as_ref(), &run.packs[pack]);
        self.0.entry(pack).or_default().insert(texture);
        name
    }

    pub(super) fn write(&self, run: &mut Conversion) {
        for (&pack, textures) in &self.0 {
            let pack = &mut run.packs[pack];
            let base = name_of(None, pack);
            let faces = Side::ALL
                .map(Side::name)
                .map(|side| format!("faces.{side} = {{ texture = \"#all\", cullface = \"{side}\", tintindex = 0 }}\n"));
            let head = format!(
                "# Stand-ins for what import could not draw. To replace one, give its block or item another model.\n\n\
                 [model.\"{base}\"]\nparent = \"{ENGINE}:block/block\"\ntextures = {{ all = \"{}\" }}\n\n\
                 [[model.\"{base}\".elements]]\nfrom = [0, 0, 0]\nto = [16, 16, 16]\n{}",
                chequer(),
                faces.concat()
            );
            pack.add_content("stand_ins", [head]);
            for texture in textures.iter().flatten() {
                let textures = Table::default().with("all", pack.refer(texture));
                let cube = Table::default().with("parent", base.as_str()).with("textures", textures);
                pack.add_content("stand_ins", [cube.definition("model", &name_of(Some(texture), pack))]);
            }
        }
    }
}

fn name_of(texture: Option<&Id>, pack: &Output) -> String {
    match texture {
        Some(texture) if texture.namespace() == pack.id => format!("{}of/{}", StandIns::FOLDER, texture.name()),
        Some(texture) => format!("{}from/{}/{}", StandIns::FOLDER, texture.namespace(), texture.name()),
        None => format!("{}cube", StandIns::FOLDER),
    }
}
