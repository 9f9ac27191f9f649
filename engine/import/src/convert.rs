//! The order in which kinds are converted.

use packwright_base::Id;

use crate::{
    block::Blocks,
    item::Items,
    language::Languages,
    map::Map,
    merge::Merged,
    model::Models,
    output::Output,
    recipe::{self, Names, fuel},
    registry::Registry,
    report::Notes,
    tag::{TagKind, Tags},
    texture::Textures,
    toml_text::Table,
};

/// How often [`convert`] starts a step.
pub(crate) const STEPS: usize = 5;

/// What every step reads and adds to.
pub(crate) struct Conversion<'a> {
    pub sources: &'a Merged,
    pub map: &'a Map,
    pub notes: Notes,
    /// By number.
    pub packs: Vec<Output>,
}

impl Conversion<'_> {
    /// The pack that defines `home`.
    pub(crate) fn pack_of(&mut self, home: &Id) -> &mut Output {
        &mut self.packs[self.sources.pack_of(home)]
    }

    pub(crate) fn patches(&mut self) -> &mut Output {
        &mut self.packs[self.sources.patches()]
    }
}

pub(crate) fn convert<'a>(
    sources: &'a Merged,
    map: &'a Map,
    notes: Notes,
    mut start: impl FnMut(&str),
) -> Conversion<'a> {
    let packs = sources.packs.iter().map(|(id, _)| Output::new(id)).collect();
    let mut conversion = Conversion { sources, map, notes, packs };
    let run = &mut conversion;

    start("Checking textures");
    let textures = Textures::copy(run);
    start("Converting models");
    let mut models = Models::read(run, &textures);

    start("Converting recipes");
    let languages = Languages::read(run);
    let (items, item_names) = Items::read(run, &languages);
    let blocks = Blocks::read(run);
    let block_names = blocks.registry(run);
    let mut block_tags = Tags::read(run, TagKind::Block, &block_names);
    let mut fluid_names = Registry::new(run, []);
    let fluid_tags = Tags::read(run, TagKind::Fluid, &fluid_names);
    // Fluids have no files, so a tag is as good a sign of one as a recipe.
    fluid_tags.required_members().for_each(|fluid| _ = fluid_names.declare(fluid, fluid));
    let item_tags = Tags::read(run, TagKind::Item, &item_names);
    let mut names =
        Names { items: (item_names, item_tags), fluids: (fluid_names, fluid_tags), durable: items.durable() };
    let recipes = recipe::convert(run, &mut names, (&block_names, &block_tags));
    fuel::convert(run, &mut names, (&block_names, &block_tags), recipes);
    let Names { items: (item_names, item_tags), fluids: (fluid_names, fluid_tags), .. } = names;

    start("Converting blocks and items");
    let written_blocks = blocks.write(run, &item_names, (&block_names, &mut block_tags), &mut models);
    items.write(run, &item_names, &written_blocks, &mut models);
    for (fluid, _) in fluid_names.iter() {
        let pack = run.pack_of(fluid);
        pack.add_content("fluids", [Table::default().definition("fluid", fluid.name())]);
        pack.counts.fluids += 1;
    }
    models.write(run);

    start("Converting names and tags");
    languages.write(run, &item_names, (&block_names, &written_blocks), &fluid_names);
    for (tags, members) in [(item_tags, &item_names), (block_tags, &block_names), (fluid_tags, &fluid_names)] {
        tags.write(run, members);
    }
    conversion
}
