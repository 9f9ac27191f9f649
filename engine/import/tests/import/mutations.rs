//! Whatever is wrong with the sources, what is written loads.

use serde_json::{Value, json};

use crate::fixture::{Fixture, cutting, import_all};

const MAP: &str = "[recipe_type.'zinc:mix']\ninputs = ['in']\noutputs = ['out']\nduration_field = 'time'\ndata = ['x']";

/// A source that names `other`, and replaces some of its files.
fn source(own: &'static str, other: &'static str) -> Fixture {
    let (mine, theirs) = (|name: &str| format!("{own}:{name}"), |name: &str| format!("{other}:{name}"));
    let faces = json!({ "up": { "texture": "#0", "uv": [0, 0, 1, 1], "tintindex": 0, "cullface": "up" } });
    let elements =
        json!([{ "from": [0, 0, 0], "to": [1, 1, 1], "rotation": { "axis": "x", "angle": 0 }, "faces": faces }]);
    let model = json!({ "parent": mine("block/a"), "textures": { "0": { "sprite": theirs("block/a") } }, "elements": elements });
    let composite = json!({ "loader": "forge:composite", "children": { "x": model }, "display": { "gui": {} } });
    let part =
        json!({ "when": { "OR": [{ "north": "true|low" }] }, "apply": [{ "model": mine("block/m"), "weight": 2 }] });
    let variants = json!({ "variants": { "lit=true": { "model": theirs("block/c"), "y": 90 } } });
    let difference = json!({ "type": "forge:difference", "base": "#c:all", "subtracted": [theirs("a"), mine("b")] });
    let mix = json!({
        "type": "zinc:mix", "time": 5, "x": [1], "conditions": [{ "type": "forge:mod_loaded", "modid": other }],
        "in": [difference, { "fluid": theirs("oil"), "amount": 5 }],
        "out": [{ "id": mine("a"), "count": 2, "chance": 0.5, "components": { "a": 1 } }],
    });
    let shaped =
        json!({ "type": "crafting_shaped", "pattern": ["A"], "key": { "A": mine("a") }, "result": theirs("b") });
    let tag = json!({ "replace": true, "values": [mine("a"), "#c:ingots"], "remove": [theirs("a")] });
    let fixture = (Fixture::of(own).items(&["a", "b"]).cubes(&["a"]).asset("models/block/c", composite))
        .file(&format!("assets/{own}/textures/item/a.png.mcmeta"), json!({ "animation": { "width": 2 } }).to_string())
        .asset("lang/en_us", json!({ format!("item.{own}.a"): "Own", format!("item.{other}.b"): "Other" }))
        .data("recipe/shaped", shaped);
    let both = |fixture: Fixture, namespace| {
        (fixture.within(namespace).asset("models/block/m", model.clone()).data("recipe/mix", mix.clone()))
            .asset("blockstates/a", if namespace == own { json!({ "multipart": [part] }) } else { variants.clone() })
            .asset("items/b", json!({ "model": { "type": "model", "model": mine("block/m") } }))
            .data("recipe/cut", cutting(json!([mine("a"), theirs("b")]), mine("b")))
    };
    (both(both(fixture, own), other).within("c").data("tags/item/all", tag).within("neoforge"))
        .data("data_maps/item/furnace_fuels", json!({ "values": { "#c:all": { "burn_time": 5 }, mine("a"): 7 } }))
}

fn pointers(json: &Value, at: String, all: &mut Vec<String>) {
    let fields = json.as_object().into_iter().flatten().map(|(key, value)| (key.replace('/', "~1"), value));
    let members = json.as_array().into_iter().flatten().enumerate().map(|(nth, value)| (nth.to_string(), value));
    fields.chain(members).for_each(|(step, value)| pointers(value, format!("{at}/{step}"), all));
    all.push(at);
}

#[test]
fn mutated_sources_import_to_packs_that_load() {
    let odd = json!([
        null,
        true,
        0,
        -1,
        1.5,
        1e300,
        "",
        " ",
        "#",
        "#c:all",
        "#0",
        "core:coal",
        "patches:a",
        "absent:a",
        "zinc:a",
        "tin:block/m",
        "zinc:block/m",
        "minecraft:block/c",
        "packwright:missing",
        "A/../b",
        "{{ x }}",
        [],
        {},
        [[]],
    ]);
    let odd = odd.as_array().unwrap();
    let rounds = std::env::var("PACKWRIGHT_MUTATIONS").map_or(60, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut sources = vec![source("tin", "zinc"), source("zinc", "minecraft"), source("minecraft", "tin")];
        random.shuffle(&mut sources);
        sources.truncate(random.usize(1..=4));
        for (_, bytes) in sources.iter_mut().flat_map(|source| &mut source.0) {
            let Ok(mut json) = serde_json::from_slice::<Value>(bytes) else { continue };
            if random.u64(0..8) < seed % 4 {
                let mut all = Vec::new();
                pointers(&json, String::new(), &mut all);
                *json.pointer_mut(random.choice(&all).unwrap()).unwrap() = random.choice(odd).unwrap().clone();
                *bytes = json.to_string().into();
            }
        }
        println!("seed {seed}");
        let imported = import_all(&sources, MAP);
        if imported.pack_ids().contains(&"patches") {
            imported.without("patches");
        }
    }
}
