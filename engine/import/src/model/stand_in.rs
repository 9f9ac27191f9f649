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

/// Up to here a cube's sides show its texture, and above it a band of chequer, so that none passes for the real thing.
const MARK_FROM: u8 = 13;

#[derive(Default)]
pub(crate) struct StandIns {
    /// By pack, the textures that have a cube. None stands for the missing texture.
    cubes: BTreeMap<usize, BTreeSet<Option<Id>>>,
    /// The textures whose cubes have no mark, since a cube is how the engine draws any liquid.
    pub liquids: BTreeSet<Id>,
}

impl StandIns {
    pub(crate) const REASON: &str = "it is drawn by code, so a cube of its particle texture stands in";
    /// Marks a stand-in wherever it is used. No model of a source may start with it.
    pub(super) const FOLDER: &str = "stand_in/";

    /// The name, in the pack numbered `pack`, of a model that shows `texture` on every side.
    pub(crate) fn cube_of(&mut self, texture: Option<Id>, pack: usize, run: &Conversion) -> String {
        let name = name_of(texture.as_ref(), &run.packs[pack]);
        self.cubes.entry(pack).or_default().insert(texture);
        name
    }

    pub(super) fn write(&self, run: &mut Conversion) {
        for (&pack, textures) in &self.cubes {
            let pack = &mut run.packs[pack];
            let base = name_of(None, pack);
            let part = |from: u8, to: u8, end: Side, around: &str| {
                let face = |side: Side, texture: &str| {
                    format!(
                        "faces.{0} = {{ texture = \"#{texture}\", cullface = \"{0}\", tintindex = 0 }}\n",
                        side.name()
                    )
                };
                let sides = [Side::North, Side::South, Side::West, Side::East].map(|side| face(side, around)).concat();
                let head = format!("\n[[model.\"{base}\".elements]]\nfrom = [0, {from}, 0]\nto = [16, {to}, 16]\n");
                head + &face(end, "all") + &sides
            };
            let head = format!(
                "# Stand-ins for what import could not draw. To replace one, give its block or item another model.\n\n\
                 [model.\"{base}\"]\nparent = \"{ENGINE}:block/block\"\ntextures = {{ all = \"{0}\", mark = \"{0}\" }}\n{1}{2}",
                chequer(),
                part(0, MARK_FROM, Side::Down, "all"),
                part(MARK_FROM, 16, Side::Up, "mark"),
            );
            pack.add_content("stand_ins", [head]);
            for texture in textures.iter().flatten() {
                let mut textures = Table::default().with("all", pack.refer(texture));
                if self.liquids.contains(texture) {
                    textures.set("mark", "#all");
                }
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
