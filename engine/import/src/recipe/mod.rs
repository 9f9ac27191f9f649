//! Recipes: one file in, one file out.

mod entry;
pub(crate) mod fuel;
mod parse;

use std::collections::BTreeSet;

use packwright_base::Id;

use crate::{
    Kind,
    convert::Conversion,
    item::Items,
    reference::Reference,
    source::Role,
    tag::Tags,
    toml_text::{Table, Toml},
};
use entry::{Ingredient, Product};

struct Recipe {
    recipe_type: &'static str,
    /// None where it is the recipe type's.
    duration: Option<i64>,
    inputs: Inputs,
    product: Product,
    /// What its file says that a pack cannot.
    dropped: Vec<String>,
}

enum Inputs {
    Shaped { pattern: Vec<String>, key: Vec<(char, Ingredient)> },
    Listed(Vec<Ingredient>),
}

/// Returns the ids of the recipes that were kept. Items and tags that only a recipe names are declared.
pub(crate) fn convert(run: &mut Conversion, items: &mut Items, tags: &mut Tags) -> BTreeSet<Id> {
    let pack_id = &run.source.pack_id;
    let recipes = run.source.parse(Role::Recipe, &mut run.notes, |file| {
        let recipe = parse::parse(file.json()?)?;
        let is_foreign = |id: &&Id| id.namespace() != pack_id;
        if let Some(id) = recipe.items().find(is_foreign) {
            return Err(format!("it names an item of `{}`, which is another pack", id.namespace()));
        }
        let text = recipe.table(pack_id).definition("recipe", file.id.name());
        Ok((recipe, text))
    });

    let mut kept = BTreeSet::new();
    let mut unknown_tags = BTreeSet::new();
    for (file, (recipe, text)) in recipes {
        for id in recipe.items() {
            if items.declare(id) {
                run.notes.guess(
                    Kind::Recipe,
                    &file.path,
                    "it names an item that has no file, which is declared for it",
                );
            }
        }
        for choice in recipe.choices() {
            if let Reference::Tag(tag) = choice
                && !tags.contains(tag)
            {
                let reason =
                    format!("`#{tag}` is missing or was left out, so it is declared empty and matches nothing");
                run.notes.guess(Kind::Recipe, &file.path, reason);
                unknown_tags.insert(tag.clone());
            }
        }
        for field in recipe.dropped {
            run.notes.drop_field(field);
        }
        run.output.add_content(&format!("recipes/{}", file.id.name()), [text]);
        kept.insert(file.id.clone());
    }
    for tag in &unknown_tags {
        tags.declare_empty(tag);
    }
    kept
}

impl Recipe {
    fn choices(&self) -> impl Iterator<Item = &Reference> {
        let ingredients: Vec<_> = match &self.inputs {
            Inputs::Shaped { key, .. } => key.iter().map(|(_, ingredient)| ingredient).collect(),
            Inputs::Listed(ingredients) => ingredients.iter().collect(),
        };
        ingredients.into_iter().flat_map(|ingredient| &ingredient.choices)
    }

    /// Those that it names outside tags.
    fn items(&self) -> impl Iterator<Item = &Id> {
        let inputs = self.choices().filter(|choice| matches!(choice, Reference::One(_)));
        inputs.map(Reference::id).chain([&self.product.item])
    }

    fn table(&self, pack_id: &str) -> Table {
        let mut table = Table::default().with("type", self.recipe_type);
        if let Some(duration) = self.duration {
            table.set("duration", duration);
        }
        match &self.inputs {
            Inputs::Shaped { pattern, key } => {
                table.set_list("pattern", pattern.iter().cloned());
                table.set("key", key.iter().map(|(symbol, entry)| (*symbol, entry.toml(pack_id))).collect::<Table>());
            }
            Inputs::Listed(inputs) => table.set_list("inputs", inputs.iter().map(|entry| entry.toml(pack_id))),
        }
        table.with("outputs", Toml::list([self.product.toml(pack_id)]))
    }
}
