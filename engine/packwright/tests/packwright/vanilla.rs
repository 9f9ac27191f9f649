//! Imported content, from the archive to the game.

use std::path::Path;

use packwright::{Generation, Loader, Sources};
use packwright_content::TextureId;
use packwright_mesh::Baked;
use wildmatch::WildMatch;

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
fn farmers_delight_imports_beside_vanilla_and_every_look_of_both_draws() {
    let corpora = std::env::var("PACKWRIGHT_CORPORA").unwrap();
    let [vanilla, delight] = ["vanilla-26.2.zip", "farmers-delight.zip"].map(|name| Path::new(&corpora).join(name));
    let map = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../book/examples/maps/farmers-delight.toml");
    let folder = tempfile::tempdir().unwrap();
    let (packs, out) = (folder.path().join("packs"), folder.path().join("stove.png"));
    let (report, _) = run(0, &[&"import", &vanilla, &delight, &"--out", &packs, &"--map", &map]);
    assert!(run(0, &[&"validate", &packs]).0.starts_with("0 errors, 0 warnings"));
    run(0, &[&"render", &packs, &"--block", &"farmersdelight:stove", &"--out", &out]);
    let brick = image::open(&out).unwrap().into_rgb8().pixels().filter(|pixel| pixel[0] / 3 > pixel[2] / 2).count();
    assert!(brick > 0);

    let generation = Loader::default().load(Sources::read(&[&packs]).unwrap().packs()).generation.unwrap();
    assert_only_what_is_reported_stands_in(&generation, &report);
    let baked = Baked::new(&generation);
    assert_eq!((baked.dropped_geometries(), baked.atlas().reels().len() > 50), (0, true));
    let blank_in = |option: &str, least: usize| {
        let (legend, _) = run(0, &[&"render", &packs, &option, &"*", &"--out", &out]);
        assert!(legend.lines().count() >= least);
        let blank = legend.lines().filter(|line| line.contains("shows nothing"));
        Vec::from_iter(blank.map(|line| line.split([':', ' ']).nth(2).unwrap().to_owned()))
    };
    assert_eq!(blank_in("--items", 1537 + 177), ["air"]);
    for state in blank_in("--states", 13_000) {
        assert!(BLANK.iter().any(|pattern| WildMatch::new(pattern).matches(&state)), "{state}");
    }
}

/// The states that show nothing from above in Minecraft too.
const BLANK: [&str; 9] = [
    "air",
    "*_air",
    "barrier",
    "light[*",
    "moving_piston",
    "structure_void",
    "*_wall[east=none,north=none,south=none,up=false,west=none]",
    "fire[east=false,north=false,south=false,up=true,west=false]",
    "pitcher_crop[age=?,half=upper]",
];

/// Every stand-in but a liquid's is marked with chequer, and nothing else is.
fn assert_only_what_is_reported_stands_in(generation: &Generation, report: &str) {
    let mut is_listing = false;
    let listings = report.lines().filter(|line| {
        is_listing = if line.starts_with("    ") { is_listing } else { line.contains("stands in") };
        is_listing
    });
    let listed: Vec<_> =
        listings.flat_map(|line| line.split([' ', '/'])).filter_map(|it| it.strip_suffix(".json")).collect();
    let of_blocks = generation.blocks.iter().flat_map(|(key, block)| {
        let choices = block.states().flat_map(|state| block.choices(state).flatten());
        choices.map(move |choice| (generation.blocks.id(key), choice.pose.model, block.is_liquid))
    });
    let of_items = generation.items.iter().map(|(key, item)| (generation.items.id(key), item.model, false));
    for (id, model, is_liquid) in of_blocks.chain(of_items) {
        let (stands_in, model) =
            (generation.models.id(model).name().starts_with("stand_in/"), &generation.models[model]);
        let faces = model.elements.iter().flat_map(|element| &element.faces).map(|face| &face.surface);
        let is_marked = faces.chain(&model.layers).any(|surface| surface.texture == TextureId::MISSING);
        if ["minecraft", "farmersdelight"].contains(&id.namespace()) {
            assert_eq!(is_marked, stands_in && !is_liquid, "{id}");
            assert!(!stands_in || listed.contains(&id.name()), "{id} is not in the report");
        }
    }
}
