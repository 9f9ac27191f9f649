//! What mods register for recipe books, besides keys.

use std::collections::BTreeMap;

use packwright_base::Code;
use packwright_content::{BookKey, Key, Mod, ModValue, RecipeId, RecipeTypeId, Supplier};
use packwright_format as format;
use packwright_mod_api::{Realm, Role};

use super::Recipes;
use crate::{
    definition::Kind,
    link::{Linker, Scope, every, mod_data, recipe_type::DeclaredType},
    parse::Whole,
};

/// A key that is not valid is left out, since the register of keys reports it.
pub(in crate::link) fn roles(written: &format::Mod) -> impl Iterator<Item = (&String, Role)> {
    let books = written.recipe_book.keys().filter(|id| BookKey::parse(id).is_ok()).map(|id| (id, Role::RecipeBook));
    let listeners = written.recipe_book_listener.iter().map(|(key, it)| {
        (key, Role::RecipeBookListener { realm: if it.on_client { Realm::Client } else { Realm::Server } })
    });
    let displays = written.recipe_displays.iter();
    books
        .chain(listeners)
        .chain(displays.map(|(key, it)| (key, Role::RecipeDisplays { recipe_type: it.recipe_type.clone() })))
}

pub(super) fn link(
    linker: &Linker<'_>,
    types: &[Option<DeclaredType>],
    recipes: &Recipes,
    mods: &[Mod],
) -> Option<BTreeMap<RecipeTypeId, Supplier>> {
    let (mut suppliers, mut is_sound) = (BTreeMap::<RecipeTypeId, Supplier>::new(), true);
    for (file, loaded) in linker.files.iter().enumerate() {
        let Whole::Mod(written) = &loaded.parsed.whole else { continue };
        let id =
            format!("{}:{}", loaded.pack.id, loaded.file.path().trim_start_matches("mods/").trim_end_matches(".toml"));
        let scope = Scope::file(linker, file);
        for (key, displays) in &written.recipe_displays {
            let root = scope.root();
            let table = root.key("recipe_displays");
            let entry = table.key(key);
            let at = entry.key("recipe_type");
            let supplier = at.find::<RecipeTypeId>(Kind::RecipeType, &displays.recipe_type).and_then(|recipe_type| {
                let type_id = &linker.names(Kind::RecipeType).ids()[recipe_type.index()];
                at.require(
                    type_id.namespace() == loaded.pack.id,
                    "a mod supplies displays only for its own pack's types",
                )?;
                if let Some(first) = suppliers.get(&recipe_type) {
                    let message =
                        format!("both \"{}\" and \"{id}\" supply the displays of \"{type_id}\"", mods[first.owner].id);
                    return at.report(at.fault(Code::Conflict, message));
                }
                let owner = mods.iter().position(|it| it.id.as_str().eq_ignore_ascii_case(&id))?;
                let recipes = with_data(linker, recipe_type, types[recipe_type.index()].as_ref()?, recipes)?;
                Some((recipe_type, Supplier { owner, key: key.clone(), recipes }))
            });
            is_sound &= supplier.is_some();
            suppliers.extend(supplier);
        }
    }
    is_sound.then_some(suppliers)
}

fn with_data(
    linker: &Linker<'_>,
    recipe_type: RecipeTypeId,
    declared: &DeclaredType,
    recipes: &Recipes,
) -> Option<Vec<(RecipeId, ModValue)>> {
    let rule = declared.data.as_ref().map_or(&serde_json::Value::Null, |schema| &schema.json);
    let own = recipes.iter().enumerate().filter(|(_, it)| it.as_ref().is_some_and(|(of, _)| *of == recipe_type));
    every(own.map(|(number, _)| {
        let written = linker.declared(Kind::Recipe)[number].definition.value::<format::Recipe>()?;
        let (scope, data) = (Scope::numbered(linker, Kind::Recipe, number), written.data.clone().unwrap_or_default());
        Some((RecipeId::from_index(number), mod_data::convert(&scope.root().key("data"), &data.into(), rule, 1)?))
    }))
}
