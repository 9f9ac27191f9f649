//! Items: which there are, how they stack and how they look.

mod look;

use std::collections::{BTreeMap, BTreeSet};

use look::Look;
use packwright_base::Id;
use packwright_format::Int;
use serde::Deserialize;

use crate::{
    block::WrittenBlock,
    convert::Conversion,
    language::Languages,
    map::Durability,
    merge::Versions,
    model::{Models, StandIns},
    registry::Registry,
    source::{File, Role},
    toml_text::Table,
};

/// What the sources' files say of items, by home.
pub(crate) struct Items<'a> {
    looks: BTreeMap<Id, Versions<'a, Look>>,
    components: BTreeMap<Id, Components>,
    durabilities: BTreeMap<Id, Durability>,
}

#[derive(Deserialize)]
struct ComponentsFile {
    components: Components,
}

#[derive(Deserialize)]
struct Components {
    #[serde(rename = "minecraft:max_stack_size")]
    max_stack_size: Option<Int<1, 99>>,
    #[serde(rename = "minecraft:max_damage")]
    max_damage: Option<Durability>,
}

impl<'a> Items<'a> {
    /// A file that cannot be parsed still shows that its item exists, so the item's recipes are kept.
    pub(crate) fn read(run: &mut Conversion<'a>, languages: &Languages) -> (Self, Registry<'a>) {
        let (sources, map) = (run.sources, run.map);
        let looks = sources.parse_versions(Role::ItemLook, &mut run.notes, |file| look::pick(&file.json()?, map));
        let looks = looks.into_iter().map(|look| (look.first.0.home.clone(), look)).collect();
        let mut components = BTreeMap::new();
        for (file, report) in sources.parse(Role::ItemComponents, &mut run.notes, File::json::<ComponentsFile>) {
            components.insert(file.home.clone(), report.components);
            run.notes.drop_field(file.pack, "an item's default components, but for its stack size and durability");
        }

        // Where a mod has `items/`, a model under `item/` says nothing of what exists.
        let is_own = |file: &&File| sources.home_for(&file.id).as_ref() == Some(&file.home);
        let listed: BTreeSet<_> =
            sources.files(Role::ItemLook).iter().filter(is_own).map(|it| it.id.namespace()).collect();
        let models = sources.files(Role::Model).iter().filter(|file| !listed.contains(file.id.namespace()));
        let named = models.filter_map(|file| {
            let id = Id::new(file.id.namespace(), file.id.name().strip_prefix("item/")?);
            let home = (sources.has_mod(id.namespace()) && languages.names_item(&id))
                .then(|| sources.guest_id(sources.pack_of(&file.home), &id));
            Some((id, home?))
        });
        let files = [Role::ItemComponents, Role::ItemLook].into_iter().flat_map(|role| sources.files(role));
        let names = Registry::new(run, named.chain(files.map(|file| (file.id.clone(), file.home.clone()))));
        let reported = components.iter().filter_map(|(home, it)| Some((home.clone(), it.max_damage?)));
        let durabilities =
            reported.chain(map.durability.iter().map(|(id, &uses)| (names.locate(&id.0), uses))).collect();
        (Self { looks, components, durabilities }, names)
    }

    /// The homes of those that wear out.
    pub(crate) fn durable(&self) -> BTreeSet<Id> {
        self.durabilities.keys().cloned().collect()
    }

    pub(crate) fn write(
        &self,
        run: &mut Conversion,
        names: &Registry,
        blocks: &BTreeMap<Id, WrittenBlock>,
        models: &mut Models,
    ) {
        let default_stack = packwright_format::Item::default().max_stack.get();
        let mut definitions = BTreeMap::<_, Vec<_>>::new();
        for (home, id) in names.iter() {
            let (pack, block) = (run.sources.pack_of(home), blocks.get(home).filter(|block| block.makes_item));
            let mut table = Table::default();
            let max_stack = self.components.get(home).and_then(|it| it.max_stack_size).map(Int::get);
            if let Some(durability) = self.durabilities.get(home) {
                table.set("durability", durability.get());
            } else if let Some(max_stack) = max_stack.filter(|&max_stack| max_stack != default_stack) {
                table.set("max_stack", max_stack);
            }

            let versions = self.looks.get(home);
            let model = run.sources.file(Role::Model, &Id::new(id.namespace(), &format!("item/{}", id.name())));
            let plain = model.map(|file| (file, Look::plain(file.id.clone())));
            let namesake = Id::new(home.namespace(), &format!("item/{}", home.name()));
            let by_default = match block {
                _ if models.may_exist(&namesake) => Some(namesake.name()),
                block => block.and_then(|block| block.only_model.as_deref()),
            };
            let look = versions.map(|versions| &versions.first).or(plain.as_ref());
            let look = look.map_or_else(Table::default, |look| look_fields(look, pack, by_default, models, run));
            let replacement = versions.and_then(|versions| versions.replacement.as_ref());
            let replacement = replacement.map(|look| look_fields(look, run.sources.patches(), None, models, run));
            let replacement = replacement.filter(|fields| !fields.is_empty());
            let is_implied = block.is_some() && replacement.is_none();
            if let Some(fields) = replacement {
                let patch = fields.patch("item", run.patches().refer(home), &look);
                run.patches().add_patch("item_patches", &patch);
            }
            table.append(look);

            match run.map.remainder_of(id).map(|left| names.locate(left)) {
                Some(left) if names.contains(&left) && run.sources.pack_of(&left) <= pack => {
                    table.set("remainder", run.packs[pack].refer(&left));
                }
                Some(_) => run.notes.drop_field(pack, "a remainder that is missing, or in a pack that loads later"),
                None => {}
            }
            run.packs[pack].counts.items += 1;
            if !is_implied || !table.is_empty() {
                definitions.entry(pack).or_default().push((home.name(), table.definition("item", home.name())));
            }
        }
        for (pack, definitions) in definitions {
            run.packs[pack].add_grouped("items", definitions);
        }
    }
}

/// As the pack numbered `pack` spells them.
fn look_fields(
    (file, look): &(&File, Look),
    pack: usize,
    by_default: Option<&str>,
    models: &mut Models,
    run: &mut Conversion,
) -> Table {
    let mut table = Table::default();
    if !look.pieces.is_empty() {
        if let Some(joined) = models.join(&look.pieces, file, pack, run) {
            look.guesses.iter().for_each(|guess| run.notes.guess(file, *guess));
            return table.with("model", joined);
        }
        run.notes.guess(file, Look::FIRST_OF_SEVERAL);
    }
    let texture = models.telling_texture(&look.model, pack, run);
    let found = models.find(&look.model, pack, run);
    let is_air = file.id.name().rsplit('/').next() == Some("air");
    let model = match found {
        Ok(home) if !look.drawn_by_code && (is_air || !models.is_empty(home)) => {
            look.guesses.iter().for_each(|guess| run.notes.guess(file, *guess));
            models.draw(home, file, run);
            run.packs[pack].refer(home).to_owned()
        }
        Ok(_) => {
            run.notes.guess(file, StandIns::REASON);
            models.stand_ins.cube_of(texture, pack, run)
        }
        Err(_) if file.role == Role::Model && (texture.is_some() || by_default.is_none()) => {
            run.notes.guess(file, "a cube stands in for it as its item's model");
            models.stand_ins.cube_of(texture, pack, run)
        }
        Err(fault) if texture.is_some() => {
            run.notes.guess(file, format!("{fault}, so a cube stands in"));
            models.stand_ins.cube_of(texture, pack, run)
        }
        Err(fault) => {
            run.notes.guess(file, format!("{fault}, so the item has the default look"));
            return table;
        }
    };
    if by_default != Some(&model) {
        table.set("model", model);
    }
    table.set_list("tints", &look.tints);
    table
}
