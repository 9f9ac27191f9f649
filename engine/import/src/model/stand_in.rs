//! Cubes that take the place of what Minecraft draws by code.

use std::collections::BTreeSet;

use packwright_base::Id;
use packwright_format::Side;

use crate::{convert::Conversion, toml_text::Table};

/// The textures that have a cube. None stands for the missing texture.
#[derive(Default)]
pub(crate) struct StandIns(BTreeSet<Option<Id>>);

impl StandIns {
    pub(crate) const REASON: &str = "it is drawn by code, so a cube of its particle texture stands in";
    /// Marks a stand-in wherever it is used. No model of the source may start with it.
    pub(super) const FOLDER: &str = "stand_in/";

    /// The name of a model that shows `texture` on every side.
    pub(crate) fn cube_of(&mut self, texture: Option<Id>) -> String {
        let name = name_of(texture.as_ref());
        self.0.insert(texture);
        name
    }

    pub(crate) fn write(&self, run: &mut Conversion) {
        if self.0.is_empty() {
            return;
        }
        let base = name_of(None);
        let faces = Side::ALL
            .map(Side::name)
            .map(|side| format!("faces.{side} = {{ texture = \"#all\", cullface = \"{side}\", tintindex = 0 }}\n"));
        let head = format!(
            "# Stand-ins for what Minecraft draws by code. To replace one, give its block or item another model.\n\n\
             [model.\"{base}\"]\nparent = \"block/block\"\n\n\
             [[model.\"{base}\".elements]]\nfrom = [0, 0, 0]\nto = [16, 16, 16]\n{}",
            faces.concat()
        );
        let cubes = self.0.iter().flatten().map(|texture| {
            let textures = Table::default().with("all", texture.name());
            let cube = Table::default().with("parent", base.as_str()).with("textures", textures);
            cube.definition("model", &name_of(Some(texture)))
        });
        run.output.add_content("stand_ins", [head].into_iter().chain(cubes));
    }
}

fn name_of(texture: Option<&Id>) -> String {
    match texture {
        Some(texture) => format!("{}of/{}", StandIns::FOLDER, texture.name()),
        None => format!("{}cube", StandIns::FOLDER),
    }
}
