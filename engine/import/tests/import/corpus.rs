//! Real packs, whole.

use std::path::PathBuf;

use packwright_content::ModelId;
use packwright_import::{Kind, Outcome};

use crate::{
    fixture::{Imported, files_under},
    maps::book_map,
};

fn corpus(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("PACKWRIGHT_CORPORA").expect("PACKWRIGHT_CORPORA is set")).join(name)
}

#[test]
#[ignore = "needs PACKWRIGHT_CORPORA"]
fn vanilla_imports_whole_and_loads_without_a_warning() {
    let imported = Imported::from(corpus("vanilla-26.2.zip"));
    assert_eq!(imported.warnings, [""; 0]);
    check_counts(&imported);
    check_smelting(&imported);
    check_looks(&imported);
}

#[test]
#[ignore = "needs PACKWRIGHT_CORPORA"]
fn vanilla_imports_the_same_every_time() {
    let [first, second] = [(); 2].map(|()| {
        let out = tempfile::TempDir::new().unwrap();
        let mut report = packwright_import::import(&[corpus("vanilla-26.2.zip")], out.path()).unwrap();
        (report.packs.remove(0).notes, files_under(out.path()))
    });
    assert!(first == second);
}

#[test]
#[ignore = "needs PACKWRIGHT_CORPORA"]
fn what_is_kept_of_other_versions_and_mods_loads() {
    for (name, id) in [("vanilla-26.1-recipes.zip", "minecraft"), ("farmers-delight.zip", "farmersdelight")] {
        assert_eq!(Imported::from(corpus(name)).pack().id, id);
    }
}

#[test]
#[ignore = "needs PACKWRIGHT_CORPORA"]
fn farmers_delight_arrives_beside_vanilla_with_the_books_map() {
    let imported = Imported::of(&["farmers-delight.zip", "vanilla-26.2.zip"].map(corpus), vec![book_map()]);
    assert_eq!(imported.warnings, [""; 0]);
    let count = |imported: &Imported, name: &str| {
        let wanted = format!("farmersdelight:{name}");
        imported.generation.recipes.values().iter().filter(|recipe| imported.type_of(recipe) == wanted).count()
    };
    assert_eq!([count(&imported, "cooking"), count(&imported, "cutting")], [27, 125]);
    assert_eq!(imported.takes("farmersdelight:rope"), ["straw"]);
    for name in ["oak_wood", "beef"] {
        assert!(
            imported.recipe(&format!("farmersdelight:cutting/{name}")).inputs.iter().any(|input| input.damage == 1)
        );
    }

    // Each recipe is either there or listed, with a reason that its own file bears out.
    let mut archive = zip::ZipArchive::new(std::fs::File::open(corpus("farmers-delight.zip")).unwrap()).unwrap();
    let pack = imported.report.packs.last().unwrap();
    assert_eq!((pack.id.as_str(), pack.counts.recipes + pack.left_out(Kind::Recipe).count()), ("farmersdelight", 345));
    for note in pack.left_out(Kind::Recipe) {
        let json: serde_json::Value = serde_json::from_reader(archive.by_name(&note.file).unwrap()).unwrap();
        let cause = json["neoforge:conditions"][0]["modid"].as_str().or(json["type"].as_str()).unwrap();
        assert!(note.reason.contains(&format!("`{cause}` is not")), "{note:?}");
    }
    imported.assert_note(Outcome::Guessed, "lang/es_ar.json", "not valid JSON");
    assert_eq!(count(&imported.without("silentgear"), "cutting"), 124);
}

fn check_counts(imported: &Imported) {
    let (pack, report) = (imported.pack(), imported.report.to_string());
    assert_eq!([pack.counts.recipes, pack.counts.blocks, pack.counts.items], [1503, 1198, 1537]);
    assert_eq!(files_under(&pack.folder.join("content/recipes")).len(), 1503);
    let own = imported.generation.recipes.values().iter().filter(|recipe| recipe.id.namespace() == "minecraft");
    assert_eq!(own.count(), 1503 + pack.counts.fuels);
    assert_eq!(pack.left_out(Kind::Recipe).count(), 82);
    for note in pack.left_out(Kind::Recipe) {
        assert!(report.contains(note.file.rsplit('/').next().unwrap()) && !note.reason.contains("knows"), "{note:?}");
    }
}

fn check_smelting(imported: &Imported) {
    let generation = &imported.generation;
    let recipe = imported.recipe("iron_ingot_from_smelting_raw_iron");
    assert_eq!((imported.type_of(recipe), recipe.duration), ("core:smelting", 200));
    assert_eq!(imported.accepted(&recipe.inputs[0].ingredient), ["raw_iron"]);
    assert_eq!(imported.block("furnace").machine, generation.machines.find("core:furnace"));
    for (item, ticks) in [("coal", 1600), ("lava_bucket", 20_000), ("oak_log", 300), ("oak_slab", 150), ("azalea", 100)]
    {
        assert_eq!(imported.burn_times(item), [ticks], "{item}");
    }
    assert!(imported.burn_times("crimson_planks").is_empty());
    for id in generation.items.names().ids().iter().filter(|id| id.namespace() == "minecraft") {
        assert!(imported.burn_times(id.name()).len() <= 1, "{id} has two burn times");
    }
}

fn check_looks(imported: &Imported) {
    assert_eq!(imported.drawn("oak_stairs", &[("facing", "east")]), ["block/oak_stairs 0 0"]);
    assert_eq!(imported.drawn("oak_slab", &[]), ["block/oak_slab 0 0"]);
    assert_eq!(imported.drawn("oak_log", &[]), ["block/oak_log 0 0"]);
    assert_eq!(
        imported.drawn("oak_fence", &[("east", "true")]),
        ["block/oak_fence_post 0 0", "block/oak_fence_side 0 90"]
    );
    assert_eq!(imported.drawn("cobblestone_wall", &[]), ["block/cobblestone_wall_post 0 0"]);
    assert_eq!(imported.item_model("oak_fence"), "block/oak_fence_inventory");
    let generation = &imported.generation;
    assert!(imported.block("oak_fence").joins.contains(&generation.blocks.find("minecraft:birch_fence").unwrap()));
    for (key, item) in generation.items.iter().filter(|&(key, _)| generation.items.id(key).namespace() == "minecraft") {
        assert!(
            ![ModelId::PLACEHOLDER_ITEM, ModelId::PLACEHOLDER_BLOCK].contains(&item.model),
            "{}",
            generation.items.id(key)
        );
    }
    for id in generation.blocks.names().ids().iter().filter(|id| id.namespace() == "minecraft") {
        assert!(!imported.drawn(id.name(), &[]).is_empty(), "{id} shows nothing by default");
    }
}
