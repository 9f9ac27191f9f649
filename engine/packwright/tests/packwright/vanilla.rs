//! Imported content, from the archive to the game.

use std::path::Path;

use crate::{run, write};

/// Raw iron takes 200 ticks, and coal burns for 1,600.
const SMELTING: &str = r#"
ticks = 201
place = [{ name = "f", block = "minecraft:furnace", at = [0, 0, 0] }]
act = [
  { tick = 0, on = "f", insert = { into = "input", item = "raw_iron" } },
  { tick = 0, on = "f", insert = { into = "fuel", item = "coal" } },
]
expect = [
  { tick = 199, on = "f", status = "working", progress = 199, contents = { output = {} } },
  { tick = 200, on = "f", fuel_time = 1399, contents = { output = { iron_ingot = 1 } } },
]
"#;

#[test]
#[ignore = "needs PACKWRIGHT_CORPORA"]
fn vanilla_imports_validates_smelts_and_draws() {
    let archive = Path::new(&std::env::var("PACKWRIGHT_CORPORA").unwrap()).join("vanilla-26.2.zip");
    let folder = tempfile::tempdir().unwrap();
    let packs = folder.path().join("packs");
    let (report, _) = run(0, &[&"import", &archive, &"--out", &packs]);
    assert!(report.contains("1503 recipes") && report.contains("Left out 82 recipes"), "{report}");
    assert!(run(0, &[&"validate", &packs]).0.starts_with("0 errors, 0 warnings"));
    write(packs.join("minecraft/tests/smelting.toml"), SMELTING);
    assert!(run(0, &[&"test", &packs]).0.ends_with("1 passed, 0 failed\n"));

    let out = folder.path().join("block.png");
    let wood_in = |block: &str| {
        run(0, &[&"render", &packs, &"--block", &block, &"--out", &out]);
        image::open(&out)
            .unwrap()
            .into_rgb8()
            .pixels()
            .filter(|pixel| pixel[0] > pixel[1] && pixel[1] > pixel[2])
            .count()
    };
    let areas = ["oak_fence", "oak_fence[east=true,west=true]", "oak_stairs[facing=south]", "oak_planks"].map(wood_in);
    assert!(areas[0] > 0 && areas.is_sorted_by(|a, b| a < b), "each covers more than the last: {areas:?}");
}

/// A mod's recipe in `core`'s furnace, on `core`'s coal, without vanilla.
const ROASTING: &str = r#"
ticks = 11
place = [{ name = "f", block = "core:furnace", at = [0, 0, 0] }]
act = [
  { tick = 0, on = "f", insert = { into = "input", item = "ore" } },
  { tick = 0, on = "f", insert = { into = "fuel", item = "core:coal" } },
]
expect = [{ tick = 10, on = "f", contents = { output = { bar = 1 } } }]
"#;

#[test]
fn a_mod_imports_and_smelts_and_is_replaced_only_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let [source, packs, map] = ["tin", "packs", "map.toml"].map(|name| folder.path().join(name));
    let recipe =
        r#"{ "type": "tin:roasting", "ingredient": { "item": "tin:ore" }, "result": "tin:bar", "cookingtime": 10 }"#;
    write(source.join("data/tin/recipes/bar.json"), recipe);
    let (report, progress) = run(0, &[&"import", &source, &"--out", &packs]);
    assert!(report.contains("`tin:roasting` is not a recipe type") && progress.is_empty(), "{report}{progress}");

    write(packs.join("tin/tests/roasting.toml"), ROASTING);
    write(map.clone(), "[recipe_type.'tin:roasting']\nlike = 'melting'");
    assert!(
        run(1, &[&"import", &source, &"--out", &packs, &"--map", &map]).1.contains("map.toml:2:8: expected one of")
    );
    write(map.clone(), "[recipe_type.'tin:roasting']\nlike = 'smelting'");
    assert!(run(2, &[&"import", &source, &"--out", &packs, &"--map", &map]).1.contains("--force"));
    run(0, &[&"import", &source, &"--out", &packs, &"--map", &map, &"--force"]);
    assert!(run(0, &[&"test", &packs]).0.ends_with("1 passed, 0 failed\n"));
}

#[test]
#[ignore = "needs PACKWRIGHT_CORPORA"]
fn farmers_delight_imports_beside_vanilla_validates_and_draws() {
    let corpora = std::env::var("PACKWRIGHT_CORPORA").unwrap();
    let [vanilla, delight] = ["vanilla-26.2.zip", "farmers-delight.zip"].map(|name| Path::new(&corpora).join(name));
    let map = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../book/examples/maps/farmers-delight.toml");
    let folder = tempfile::tempdir().unwrap();
    let (packs, out) = (folder.path().join("packs"), folder.path().join("stove.png"));
    run(0, &[&"import", &vanilla, &delight, &"--out", &packs, &"--map", &map]);
    assert!(run(0, &[&"validate", &packs]).0.starts_with("0 errors, 0 warnings"));
    run(0, &[&"render", &packs, &"--block", &"farmersdelight:stove", &"--out", &out]);
    let brick = image::open(&out).unwrap().into_rgb8().pixels().filter(|pixel| pixel[0] / 3 > pixel[2] / 2).count();
    assert!(brick > 0);
}
