//! The packs that the book's examples are taken from.

use std::{collections::BTreeMap, fs, path::Path};

use packwright_loader::{Loader, PackSource};
use serde_json::{Value, json};

use crate::fixture::entries;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../book/examples");

fn files_in(folder: &Path, prefix: &str) -> Vec<(String, Vec<u8>)> {
    let read = |entry: fs::DirEntry| {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            files_in(&entry.path(), &format!("{name}/"))
        } else {
            vec![(name, fs::read(entry.path()).unwrap())]
        }
    };
    fs::read_dir(folder).unwrap().map(Result::unwrap).flat_map(read).collect()
}

/// These examples, and the built-in packs that they need.
pub(crate) fn sources(packs: &[&str]) -> Vec<PackSource> {
    let mut sources = Vec::from_iter(packwright_packs::all().map(|(id, files)| PackSource::from_files(id, files)));
    sources.iter_mut().for_each(|it| it.on_demand = true);
    sources
        .extend(packs.iter().map(|pack| PackSource::from_files(pack, files_in(&Path::new(EXAMPLES).join(pack), ""))));
    sources
}

fn dump(packs: &[&str]) -> Value {
    let (outcome, dump) = Loader::dump(&sources(packs));
    assert_eq!(Vec::from_iter(outcome.diagnostics.iter().map(ToString::to_string)), [""; 0]);
    dump.unwrap()
}

/// Each value that differs, as it was and as it is, by its path. What is new or gone is null on one side.
fn diff(old: &Value, new: &Value, path: String, into: &mut BTreeMap<String, [Value; 2]>) {
    match (old, new) {
        _ if old == new => {}
        (Value::Object(a), Value::Object(b)) => {
            a.keys().chain(b.keys()).for_each(|key| diff(&old[key], &new[key], format!("{path} {key}"), into));
        }
        _ => drop(into.insert(path.trim().into(), [old.clone(), new.clone()])),
    }
}

#[test]
fn the_modpack_adds_a_metal_unifies_two_tins_and_slows_two_hundred_recipes() {
    let layer = files_in(&Path::new(EXAMPLES).join("modpack"), "");
    assert!(layer.iter().map(|(_, text)| str::from_utf8(text).unwrap().lines().count()).sum::<usize>() < 30);
    let old = dump(&["foundry", "mining"]);
    let new = dump(&["foundry", "mining", "modpack"]);

    let mut expected = BTreeMap::new();
    let mut expect = |kind: &str, id: &str, key: &str, value: Value| {
        let before = if key.is_empty() { &old[kind][id] } else { &old[kind][id][key] };
        expected.insert(format!("{kind} {id} {key}").trim().to_owned(), [before.clone(), value]);
    };
    let with = |list: &Value, added: Value| Value::from_iter(list.as_array().unwrap().iter().cloned().chain([added]));

    let rows = with(&old["list"]["foundry:metals"]["values"], json!({ "name": "zinc", "hardness": 2 }));
    expect("list", "foundry:metals", "values", rows);
    let ingots = with(&old["tag.item"]["c:ingots"]["values"], json!("modpack:zinc_ingot"));
    let ingots = ingots.as_array().unwrap().iter().filter(|id| *id != "mining:tin_ingot").cloned().collect();
    expect("tag.item", "c:ingots", "values", ingots);
    // Zinc is as hard as copper, so it gets just what copper has.
    let as_zinc = |text: &str| text.replace("foundry:copper", "modpack:zinc").replace("ingots/copper", "ingots/zinc");
    let mut slowed = 0;
    for kind in ["item", "tag.item", "recipe"] {
        for (id, definition) in old[kind].as_object().unwrap() {
            let mut definition = definition.clone();
            if definition["type"] == "foundry:pressing" {
                definition["duration"] = (definition["duration"].as_u64().unwrap() * 3 / 2).into();
                expect(kind, id, "duration", definition["duration"].clone());
                slowed += 1;
            }
            if as_zinc(id) != *id {
                expect(kind, &as_zinc(id), "", as_zinc(&definition.to_string()).parse().unwrap());
            }
        }
    }
    assert_eq!(slowed, 200);

    expect("tag.item", "c:ingots/tin", "values", json!(["foundry:tin_ingot"]));
    expect(
        "recipe",
        "mining:tin_ingot",
        "outputs",
        json!([{ "item": "foundry:tin_ingot", "amount": 1, "chance": 1.0 }]),
    );
    expect("block", "mining:old_crate", "drops", json!([{ "item": "foundry:tin_ingot", "amount": 3 }]));

    let mut found = BTreeMap::new();
    diff(&old, &new, String::new(), &mut found);
    let odd = found.keys().chain(expected.keys()).filter(|path| found.get(*path) != expected.get(*path));
    assert_eq!(Vec::from_iter(odd.take(5).map(|path| (path, found.get(path), expected.get(path)))), []);
}

#[test]
fn the_tweaks_do_what_their_comments_say() {
    let (alone, all) = (dump(&["tweaks"]), dump(&["tweaks", "pottery"]));
    let recipe = |id: &str| &alone["recipe"][id];
    assert_eq!(recipe("core:glass")["duration"], 100);
    assert_eq!(entries(&recipe("core:glass")["outputs"]), "1 core:glass, 1 tweaks:slag");
    assert_eq!(recipe("core:furnace")["key"]["C"]["item"], "core:bricks");
    assert_eq!(
        ["core:iron_ingot", "core:copper_ingot"].map(|id| entries(&recipe(id)["outputs"])),
        ["2 core:iron_ingot", "1 core:copper_ingot"]
    );
    assert_eq!(recipe("core:burn_stick"), &Value::Null);
    assert_eq!(alone["machine"]["core:furnace"]["traits"][2]["slots"], 2);
    assert_eq!(alone["tag.item"]["core:coals"]["values"], json!(["core:coal"]));
    assert_eq!(alone["model"]["core:block/table"]["parent"], "packwright:block/slab_top");
    assert_eq!(alone["lang"]["de_de"]["item"]["core:coal"]["name"], "Kohle");
    assert_eq!(entries(&all["recipe"]["tweaks:slag_tile"]["outputs"]), "1 pottery:tile");
    assert_eq!(recipe("tweaks:slag_tile"), &Value::Null);
}
