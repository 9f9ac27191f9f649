//! Blocks: a block state file and the map's facts make a definition.

mod condition;
mod look;
mod property;
mod states;

use std::collections::BTreeMap;

use look::{Look, Shape};
use packwright_base::Id;
use packwright_loader::limits;

use crate::{
    convert::Conversion, map::BlockRule, merge::Versions, model::Models, reference::Reference, registry::Registry,
    source::Role, tag::Tags, toml_text::Table,
};

/// The loader's limit is for all packs together. This leaves some of it to the built-in ones, and to blocks of one state.
const MAX_STATES_IN_ALL: usize = limits::STATES as usize / 4 * 3;

pub(crate) struct Blocks<'a>(Vec<Versions<'a, Shape>>);

/// What a block's item needs to know of it.
pub(crate) struct WrittenBlock {
    pub makes_item: bool,
    /// The model that it has in every state, if there is one.
    pub only_model: Option<String>,
}

impl<'a> Blocks<'a> {
    pub(crate) fn read(run: &mut Conversion<'a>) -> Self {
        let map = run.map;
        let mut blocks = run
            .sources
            .parse_versions(Role::BlockStates, &mut run.notes, |file| Ok(Shape::read(&file.json()?, &file.id, map)));
        let mut room = MAX_STATES_IN_ALL;
        for (_, shape) in blocks.iter_mut().flat_map(|it| [&mut it.first].into_iter().chain(&mut it.replacement)) {
            match room.checked_sub(shape.properties.state_count()) {
                Some(rest) => room = rest,
                None => shape.keep_default_state("with it, the blocks have more states in all than can be loaded"),
            }
        }
        Self(blocks)
    }

    pub(crate) fn registry(&self, run: &Conversion<'a>) -> Registry<'a> {
        Registry::new(run, self.0.iter().map(|block| (block.first.0.id.clone(), block.first.0.home.clone())))
    }

    pub(crate) fn write(
        &self,
        run: &mut Conversion,
        items: &Registry,
        (names, tags): (&Registry, &mut Tags),
        models: &mut Models,
    ) -> BTreeMap<Id, WrittenBlock> {
        let mut written = BTreeMap::new();
        let mut definitions = BTreeMap::<_, Vec<_>>::new();
        for Versions { first: (file, shape), replacement } in &self.0 {
            let (home, pack) = (&file.home, run.sources.pack_of(&file.home));
            let facts = run.map.facts_of(&file.id, |tag| tags.holds(tag, home));
            let makes_item = items.contains(home) && facts.item != Some(false);
            let look = shape.look(file, pack, &facts, models, run);
            let only_model = if let Look::Model(model) = &look { Some(model.clone()) } else { None };
            let is_namesake =
                only_model.as_ref().is_some_and(|model| model.strip_prefix("block/") == Some(home.name()));
            let states = shape.table(&facts, (!is_namesake).then_some(look));
            if let Some((file, shape)) = replacement {
                let look = shape.look(file, run.sources.patches(), &facts, models, run);
                let patch = shape.table(&facts, Some(look)).patch("block", run.patches().refer(home), &states);
                run.patches().add_patch("block_patches", &patch);
            }
            let mut table = behaviour(&facts, makes_item);
            table.set_list("joins", joins(&facts, pack, (names, tags), run));
            table.append(states);
            definitions.entry(pack).or_default().push((home.name(), table.definition("block", home.name())));
            written.insert(home.clone(), WrittenBlock { makes_item, only_model });
        }
        for (pack, definitions) in definitions {
            run.packs[pack].counts.blocks = definitions.len();
            run.packs[pack].add_grouped("blocks", definitions);
        }
        written
    }
}

fn behaviour(facts: &BlockRule, makes_item: bool) -> Table {
    let mut table = Table::default();
    if !makes_item {
        table.set("item", false);
    }
    if let Some(machine) = &facts.machine {
        table.set("machine", machine.0.as_str());
    }
    if facts.solid == Some(false) {
        table.set("solid", false);
    }
    if facts.liquid == Some(true) {
        table.set("liquid", true);
    }
    table.set_list("tints", facts.tints.iter().flatten());
    table
}

/// Those of the map's that the pack numbered `pack` can name.
fn joins(facts: &BlockRule, pack: usize, (names, tags): (&Registry, &mut Tags), run: &mut Conversion) -> Vec<String> {
    let spell = |joined: &Reference| match joined {
        Reference::One(block) => {
            let home = names.find(block).filter(|home| run.sources.pack_of(home) <= pack)?;
            Some(run.packs[pack].refer(&home).into())
        }
        Reference::Tag(tag) => tags.contains(tag).then(|| {
            tags.add_use(tag, None);
            run.packs[pack].spell_reference(joined)
        }),
    };
    facts.joins.iter().flatten().filter_map(spell).collect()
}
