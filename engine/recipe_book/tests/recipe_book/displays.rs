//! What a mod supplies.

use std::sync::Arc;

use packwright_content::Generation;
use packwright_mod_api::{
    Cell, Display, DisplayEntry, DisplayLayout, Placement, SlotDisplay, SlotDisplay::*, Stack, wire,
};
use packwright_recipe_book::{Catalogue, DisplayError, Entry};

use crate::{load_with, names};

fn generation() -> Arc<Generation> {
    let content = r#"item = { coal = {}, log = {}, flask = {}, coat = {}, stew = {} }
        tag.item.woods.values = ["log"]
        recipe.coal = { type = "burning", inputs = ["coal"] }
        recipe_book_category.fuels = { book = "pot", recipe_type = "burning", icon = "coal" }
        recipe.stew = { type = "cooking", outputs = ["stew"] }
        recipe.forms = { type = "cooking", outputs = [
            { item = "flask", components = { potion_contents = 1 } }, { item = "flask", components = { potion_contents = 2 } },
            { item = "coat", components = { dyed_color = 3 } }, { item = "coat", components = { "minecraft:trim" = 4 } },
        ] }"#;
    load_with(content, &[("mods/chef.toml", "recipe_displays.dishes.recipe_type = 'cooking'")])
}

fn item(name: &str) -> SlotDisplay {
    Item(format!("demo:{name}"))
}

fn entry(recipe: &str, layout: DisplayLayout) -> DisplayEntry {
    let (displays, placement) =
        (vec![Display { layout, result: item("stew"), station: Empty }], Some(Placement::NOT_PLACEABLE));
    DisplayEntry { recipe: format!("demo:{recipe}"), category: None, group: None, displays, placement }
}

fn shapeless(ingredients: Vec<SlotDisplay>) -> DisplayEntry {
    entry("stew", DisplayLayout::Shapeless { ingredients })
}

/// The stew's entry, after a batch that also has a sound one for another recipe.
fn supply(generation: &Arc<Generation>, stew: DisplayEntry) -> Result<Entry, DisplayError> {
    let mut catalogue = Catalogue::new(generation.clone());
    let batch = vec![entry("forms", DisplayLayout::Shapeless { ingredients: Vec::new() }), stew];
    let outcome = catalogue.supply(generation.recipe_types.find("demo:cooking").unwrap(), batch);
    let listed =
        |recipe| catalogue.entry(generation.menus.find("demo:pot").unwrap(), generation.recipes.find(recipe).unwrap());
    assert_eq!(listed("demo:forms").is_some(), outcome.is_ok());
    outcome.map(|()| listed("demo:stew").unwrap()).map_err(|(_, error)| error)
}

#[test]
fn every_slot_display_resolves_to_its_stacks() {
    let (generation, boxed) = (generation(), |name| Box::new(item(name)));
    let cases = [
        (Empty, ""),
        (AnyFuel, "coal"),
        (item("log"), "log"),
        (
            SlotDisplay::Stack(Stack { resource: r#"demo:coat{"dyed_color":3}"#.into(), amount: 2 }),
            r#"coat{"dyed_color":3} 2"#,
        ),
        (Tag("demo:woods".into()), "log"),
        (WithAnyPotion(boxed("flask")), r#"flask{"potion_contents":1}|flask{"potion_contents":2}"#),
        (WithAnyPotion(boxed("log")), "log"),
        (
            OnlyWithComponent(Box::new(Composite(vec![item("log"), item("coat")])), "dyed_color".into()),
            r#"coat{"dyed_color":3}"#,
        ),
        (Dyed { dye: boxed("coal"), target: boxed("coat") }, r#"coat{"dyed_color":3}"#),
        (Trimmed { base: boxed("coat"), material: boxed("coal") }, r#"coat{"minecraft:trim":4}"#),
        (WithRemainder { input: boxed("stew"), remainder: boxed("flask") }, "stew"),
        (Composite(vec![item("stew"), AnyFuel]), "stew|coal"),
    ];
    for (slot, expected) in cases {
        let entry = supply(&generation, shapeless(vec![slot])).unwrap();
        assert_eq!(names(&generation, &Vec::from_iter(entry.displays[0].inputs[0].stacks())), expected);
        assert!(entry.cells.is_none());
    }
}

#[test]
fn one_bad_entry_refuses_the_whole_batch() {
    let (generation, sound) = (generation(), shapeless(vec![item("log"); 6]));
    let (unfit, unknown) =
        (DisplayError::Unfit("demo:pot".into()), |noun, id: &str| DisplayError::Unknown(noun, id.into()));
    let shaped =
        |width, height, count| entry("stew", DisplayLayout::Shaped { width, height, ingredients: vec![Empty; count] });
    let placing = |count| {
        let cells = vec![Some(Cell { items: vec!["#demo:woods".into()], amount: 1, test: None }); count];
        DisplayEntry { placement: Some(Placement { cells, shape: None }), ..sound.clone() }
    };
    assert_eq!(supply(&generation, placing(6)).unwrap().cells.unwrap().len(), 6);
    assert!(supply(&generation, shaped(3, 2, 6)).is_ok());
    let cases = [
        (shapeless(vec![item("gold")]), unknown("item", "demo:gold")),
        (shapeless(vec![Tag("demo:ores".into())]), unknown("item tag", "demo:ores")),
        (DisplayEntry { recipe: "demo:pie".into(), ..sound.clone() }, unknown("recipe", "demo:pie")),
        (DisplayEntry { recipe: "demo:forms".into(), ..sound.clone() }, DisplayError::Duplicate),
        (
            DisplayEntry { recipe: "demo:coal".into(), ..sound.clone() },
            DisplayError::Foreign("recipe", "demo:coal".into()),
        ),
        (
            DisplayEntry { category: Some("demo:fuels".into()), ..sound.clone() },
            DisplayError::Foreign("category", "demo:fuels".into()),
        ),
        (DisplayEntry { placement: None, ..sound.clone() }, DisplayError::NoPlacement("demo:pot".into())),
        (DisplayEntry { displays: Vec::new(), ..sound.clone() }, DisplayError::Layout("no display")),
        (shaped(2, 2, 3), DisplayError::Layout("a shape that its cells do not fill")),
        (shaped(0, 0, 0), DisplayError::Layout("a shape that its cells do not fill")),
        (shaped(2, 3, 6), unfit.clone()),
        (shapeless(vec![Empty; 7]), unfit.clone()),
        (placing(7), unfit.clone()),
        (entry("stew", DisplayLayout::Furnace { ingredient: Empty, fuel: AnyFuel }), unfit.clone()),
        (entry("stew", DisplayLayout::Stonecutter { input: Empty }), unfit.clone()),
        (entry("stew", DisplayLayout::Smithing { template: Empty, base: Empty, addition: Empty }), unfit),
    ];
    cases.into_iter().for_each(|(entry, error)| assert_eq!(supply(&generation, entry).unwrap_err(), error));
}

#[test]
fn a_slot_display_nests_at_most_32_deep() {
    let nested = |depth| (1..depth).fold(Empty, |inner, _| WithAnyPotion(Box::new(inner)));
    let bytes = wire::encode(&nested(32), 999).unwrap();
    assert_eq!(wire::decode(&bytes, 999), Ok(nested(32)));
    assert!(wire::encode(&nested(33), 999).unwrap_err().contains("32 deep"));
    assert!(wire::decode::<SlotDisplay>(&[&bytes[..1], &bytes].concat(), 999).unwrap_err().contains("32 deep"));
}
