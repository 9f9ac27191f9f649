//! The order in which one source's kinds are converted.

use crate::{
    Counts,
    block::Blocks,
    item::Items,
    map::Map,
    model::{Models, StandIns},
    output::Output,
    recipe::{self, fuel},
    report::Notes,
    source::Source,
    tag::{TagKind, Tags},
    texture,
};

/// What every step reads and adds to.
pub(crate) struct Conversion<'a> {
    pub source: &'a Source,
    pub map: &'a Map,
    pub notes: Notes,
    pub output: Output,
}

pub(crate) fn convert(mut source: Source, map: &Map) -> (Output, Counts, Notes) {
    let notes = std::mem::take(&mut source.notes);
    let mut conversion = Conversion { source: &source, map, notes, output: Output::new(&source.pack_id) };
    let run = &mut conversion;

    let textures = texture::copy(run);
    let mut stand_ins = StandIns::default();
    let models = Models::read(run, textures);

    let mut items = Items::read(run);
    let mut item_tags = Tags::read(run, TagKind::Item);
    let recipes = recipe::convert(run, &mut items, &mut item_tags);
    item_tags.link(run, |id| items.contains(id));
    let fuels = fuel::convert(run, &items, &item_tags, &recipes);

    let blocks = Blocks::read(run, &models);
    let mut block_tags = Tags::read(run, TagKind::Block);
    block_tags.link(run, |id| blocks.contains(id));
    let written_blocks = blocks.write(run, &items, &block_tags, &models, &mut stand_ins);
    items.write(run, &written_blocks, &models, &mut stand_ins);
    stand_ins.write(run);

    let mut fluid_tags = Tags::read(run, TagKind::Fluid);
    let fluids = fluid_tags.declare_members(run);
    fluid_tags.link(run, |id| fluids.contains(id));

    let counts = Counts {
        recipes: recipes.len(),
        fuels,
        items: items.len(),
        blocks: written_blocks.len(),
        fluids: fluids.len(),
        tags: [item_tags, block_tags, fluid_tags].iter().map(|tags| tags.write(run)).sum(),
        models: models.write(run, blocks.models().chain(items.models())),
        textures: models.texture_count(),
    };
    (conversion.output, counts, conversion.notes)
}
