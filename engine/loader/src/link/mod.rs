//! Resolves every name to a number, checks definitions against each other, and freezes the result.
//!
//! Linking goes on past a mistake, to report the others in the same run. What it builds is then thrown away, so a
//! faulty part may be left out or replaced by anything.

mod ability;
mod absence;
mod at;
mod biome;
mod block;
mod condition;
mod creature;
mod currency;
mod data_schema;
mod deal;
mod generated;
mod hud_element;
mod interaction;
mod item;
mod language;
mod linker;
mod machine;
mod menu;
mod mod_data;
mod model;
mod model_data;
mod model_edit;
mod model_recipe;
mod mods;
mod overrides;
mod page;
mod recipe;
mod recipe_book;
mod recipe_type;
mod report;
mod reserve;
mod resource;
mod screen;
mod storage;
mod structure;
mod successor;
mod tag;
mod terrain;
mod test;
mod texture;
mod traits;
mod transfer;
mod vantage;

use std::sync::Arc;

pub(crate) use absence::Why;
pub(crate) use at::{At, Scope, every};
pub(crate) use linker::{Declared, Linker, LoadedFile};
pub(crate) use machine::arithmetic;
pub(crate) use model::Art;
use packwright_base::Diagnostic;
use packwright_content::{Digest, Generation, Mod, ModelRules, Successors, Table};
pub(crate) use report::Finding;
pub(crate) use tag::{Tag, link as flat_tags};
pub(crate) use vantage::{Miss, Vantage};

use crate::{Role, definition::Kind, pages};

/// `last_art` is kept from one load to the next, and used again if the files that it was made from are the same.
pub(crate) fn link(
    linker: &Linker<'_>,
    last_art: &mut Option<Arc<Art>>,
    page_cache: &mut pages::Cache,
) -> (Option<Generation>, Vec<Diagnostic>) {
    let mut diagnostics = linker.take_diagnostics();
    let bears_on_art = |file: &LoadedFile<'_>| file.may_hold_art() || linker.derives_art && file.parsed.has_rules;
    let art_key = digest(linker, |file| bears_on_art(file).then(|| file.file.digest()), true);
    let art =
        last_art.take().filter(|art| art.key == art_key).unwrap_or_else(|| Arc::new(model::link(linker, art_key)));
    diagnostics.extend(art.diagnostics.iter().cloned());

    let generation = link_content(linker, &art, page_cache);
    diagnostics.extend(linker.take_diagnostics());
    *last_art = Some(art);
    (generation, diagnostics)
}

fn link_content(linker: &Linker<'_>, art: &Art, page_cache: &mut pages::Cache) -> Option<Generation> {
    let resources = resource::link(linker);
    let blocks = block::link(linker, art, &resources);
    let (items, fluids) = (item::link(linker, art, &blocks.all), item::link_fluids(linker));
    let types = recipe_type::declare(linker);
    let schemas = mod_data::schemas(linker);
    let recipes = recipe::link(linker, &resources, &types, &blocks, &schemas);
    let structures = structure::link(linker, &blocks);
    let mut machines = machine::link(linker, &resources, &blocks, &structures, &schemas);
    let model_rules = model_recipe::link(linker, art, &blocks, &machines);
    let mods = mods::link(linker, &schemas);
    let pages = page::link(linker, page_cache);
    let screens = screen::link(linker, &pages, &mods);
    let hud_elements = hud_element::link(linker, &pages, &mods);
    let currencies = currency::link(linker, &items, &resources);
    let menus = menu::link(linker, &mut machines, &screens, &pages, &resources, &recipes, &currencies);
    let recipe_books = recipe_book::link(linker, &resources, (&types, &recipes), (&menus, &machines), &mods);
    let creatures = creature::link(linker, art, &resources);
    let (reserves, abilities) = (reserve::link(linker), ability::link(linker));
    reserve::check_payers(linker, &recipes, &machines);
    storage::check_uses(linker, &items, &resources, &recipes, &blocks.all, &creatures);
    let biomes = biome::link(linker, &blocks.all);
    let terrains = terrain::link(linker, &blocks.all, &machines);
    let tests = test::link(linker, &machines, &blocks.all, &structures, &menus);
    let (languages, successors) = (language::link(linker), successor::link(linker));
    tag::check_uses(linker);
    linker.may_expand(0).then_some(())?;

    let (recipes, model_rules) = (every(recipes)?, model_rules?);
    let recipe_types = recipe_type::index(&types, &recipes)?;
    let mut machines = every(machines)?;
    let mut tables = generated::Tables {
        menus: linker.table(Kind::Menu, menus)?,
        screens: linker.table(Kind::Screen, screens)?,
        pages,
    };
    let items = linker.table(Kind::Item, items)?;
    generated::complete(linker.names(Kind::Machine).ids(), &mut machines, &recipe_types, &mut tables);
    generated::add_storage(&items, &resources.all, &mut tables);
    let names = |kind| linker.names(kind).clone();
    Some(Generation {
        hash: digest(
            linker,
            |file| (!matches!(file.file.role, Role::Misplaced | Role::ModSource)).then_some(file.parsed.digest),
            false,
        ),
        look_hash: look_hash(linker, &successors, &model_rules, &mods),
        packs: linker.packs.iter().skip(1).map(|pack| pack.id.clone()).collect(),
        items,
        fluids: linker.table(Kind::Fluid, fluids)?,
        recipe_books: recipe_books?,
        decorated: resources.decorated_forms(),
        resources: resources.all,
        blocks: linker.table(Kind::Block, blocks.all)?,
        models: art.models.clone()?,
        textures: art.textures.clone()?,
        model_rules,
        recipe_types: Table::new(names(Kind::RecipeType), recipe_types),
        recipes: Table::new(names(Kind::Recipe), recipes.into_iter().map(|(_, recipe)| recipe).collect()),
        machines: Table::new(names(Kind::Machine), machines),
        structures: linker.table(Kind::Structure, structures)?,
        menus: tables.menus,
        screens: tables.screens,
        hud_elements: hud_element::with_mods(linker.table(Kind::HudElement, hud_elements)?, &mods),
        creatures: linker.table(Kind::Creature, creatures)?,
        reserves: linker.table(Kind::Reserve, reserves)?,
        abilities: linker.table(Kind::Ability, abilities)?,
        biomes: linker.table(Kind::Biome, biomes)?,
        currencies: linker.table(Kind::Currency, currencies)?,
        terrains: linker.table(Kind::Terrain, terrains)?,
        pages: tables.pages.site.served(),
        page_sources: tables.pages.site.sources(),
        mods,
        languages,
        successors,
        tests,
    })
}

fn look_hash(linker: &Linker<'_>, successors: &Successors, rules: &ModelRules, mods: &[Mod]) -> Digest {
    let mut hasher = blake3::Hasher::new();
    hasher.update(&digest(linker, |file| file.parsed.look_digest, false).0).update(&linker.derived_looks);
    for (old, new) in &successors.blocks {
        hasher.update(old.as_str().as_bytes()).update(&new.0.to_le_bytes());
    }
    // These are hashed as linked, since tags and other packs' fluids bear on them too.
    let mods = mods.iter().enumerate().filter(|(_, it)| !it.model_hooks.is_empty());
    let mods = Vec::from_iter(mods.map(|(number, it)| (number, &it.id, &it.module, &it.model_hooks)));
    hasher.update(format!("{rules:?}{mods:?}").as_bytes());
    Digest(hasher.finalize().into())
}

/// Hashes the packs' ids and the chosen digests. `for_diagnostics` adds all else that could change a message.
fn digest(linker: &Linker<'_>, of_file: impl Fn(&LoadedFile<'_>) -> Option<Digest>, for_diagnostics: bool) -> Digest {
    let mut bytes = Vec::new();
    for files in linker.files.chunk_by(|a, b| std::ptr::eq(a.pack, b.pack)) {
        let pack = files[0].pack;
        bytes.extend(pack.id.bytes().chain([0]));
        if for_diagnostics {
            bytes.extend(pack.source.origin.bytes().chain([0]));
            bytes.extend(pack.manifest_file.digest().0);
            bytes.extend(pack.missing.iter().flat_map(|id| id.bytes().chain([0])));
        }
        files.iter().filter_map(&of_file).for_each(|digest| bytes.extend_from_slice(&digest.0));
    }
    Digest(blake3::hash(&bytes).into())
}
