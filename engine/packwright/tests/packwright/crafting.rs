//! Minecraft's recipes, imported, against the grids that minecraft-data extracted from the game.

use std::{collections::BTreeMap, fs::File, path::Path};

use packwright_content::{Catalog, Resource, Stack};
use packwright_loader::Loader;
use packwright_menus::crafts;
use packwright_sources::Sources;
use serde_json::Value;

use crate::{run, write};

/// The rows that differ, by their result and the ingredient to blame. The reason is the same for each: the archive has
/// no assets, so the import knows only the items that recipes name, and these are named only by the tags `#eggs` and
/// `#soul_fire_base_blocks`.
const DIFFERENCES: [&str; 6] = [
    "cake from blue_egg",
    "cake from brown_egg",
    "cake from egg",
    "pumpkin_pie from egg",
    "soul_campfire from soul_soil",
    "soul_torch from soul_soil",
];

/// Item ids by cell of a crafting table.
type Grid = [Option<u64>; 9];

fn expected(archive: &Path, name: &str) -> Value {
    let mut archive = zip::ZipArchive::new(File::open(archive).unwrap()).unwrap();
    serde_json::from_reader(std::io::BufReader::new(archive.by_name(name).unwrap())).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// A pattern at every shift, as written and mirrored. A shapeless row starts at every cell, forwards and backwards.
fn layings(row: &Value) -> Vec<Grid> {
    let mut grids = Vec::new();
    for (start, is_mirrored) in (0..9).flat_map(|start| [(start, false), (start, true)]) {
        let mut grid = Grid::default();
        if let Some(shape) = row.get("inShape").map(list) {
            let width = list(&shape[0]).len();
            if start % 3 + width > 3 || start / 3 + shape.len() > 3 {
                continue;
            }
            for (x, y) in (0..width).flat_map(|x| (0..shape.len()).map(move |y| (x, y))) {
                grid[start + 3 * y + x] = shape[y][if is_mirrored { width - 1 - x } else { x }].as_u64();
            }
        } else {
            for (nth, item) in list(&row["ingredients"]).iter().enumerate() {
                grid[(start + if is_mirrored { 9 - nth } else { nth }) % 9] = item.as_u64();
            }
        }
        grids.push(grid);
    }
    grids
}

/// Each row that does not give its result in every laying, with those of its ingredients that are unknown.
fn differences(packs: &Path, rows: &[&Value], names: &BTreeMap<u64, &str>) -> Vec<String> {
    let generation = Loader::default().load(Sources::read(&[packs]).unwrap().packs()).generation.unwrap();
    let table = &generation.menus[generation.menus.find("core:crafting_table").unwrap()];
    let mut catalog = Catalog::new(generation.clone());
    let resources: BTreeMap<u64, Resource> =
        names.iter().map(|(id, name)| (*id, catalog.resource(&format!("minecraft:{name}")))).collect();
    let made = |grid: &Grid| {
        let slots = grid.map(|id| id.map_or(Stack::EMPTY, |id| Stack::new(resources[&id], 1)));
        let result = crafts(table, &slots, &generation).first()?.result;
        Some((generation.item_of(result.resource), result.amount))
    };
    let describe = |row: &&Value| {
        let ([id, count], grids) = (["id", "count"].map(|key| row["result"][key].as_u64().unwrap()), layings(row));
        let wanted = Some((generation.item_of(resources[&id]), count));
        let unknown = grids[0].iter().flatten().filter(|id| generation.item_of(resources[id]).is_none());
        let unknown: Vec<&str> = unknown.map(|id| names[id]).collect();
        grids.iter().any(|grid| made(grid) != wanted).then(|| format!("{} from {}", names[&id], unknown.join(", ")))
    };
    let mut all: Vec<String> = rows.iter().filter_map(describe).collect();
    all.sort_unstable();
    all
}

#[test]
#[ignore = "needs PACKWRIGHT_CORPORA"]
fn every_grid_that_the_game_crafts_gives_the_same_result_shifted_and_mirrored() {
    let archive = Path::new(&std::env::var("PACKWRIGHT_CORPORA").unwrap()).join("vanilla-26.1-recipes.zip");
    let (items, recipes) = (expected(&archive, "expected/items.json"), expected(&archive, "expected/recipes.json"));
    let names = list(&items).iter().map(|it| (it["id"].as_u64().unwrap(), it["name"].as_str().unwrap())).collect();
    let rows: Vec<&Value> = recipes.as_object().unwrap().values().flat_map(list).collect();
    assert_eq!(rows.len(), 1684);

    let folder = tempfile::tempdir().unwrap();
    let packs = folder.path().join("packs");
    run(0, &[&"import", &archive, &"--out", &packs]);
    assert_eq!(differences(&packs, &rows, &names), DIFFERENCES);

    write(
        packs.join("minecraft/content/more.toml"),
        "item = { egg = {}, blue_egg = {}, brown_egg = {}, soul_soil = {} }",
    );
    assert_eq!(differences(&packs, &rows, &names), [""; 0], "with those items declared");
}
