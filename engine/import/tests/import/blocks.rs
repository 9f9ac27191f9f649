use packwright_content::PropertySource;
use packwright_import::Outcome;
use serde_json::{Value, json};

use crate::fixture::{Fixture, Imported};

fn import_block(name: &str, states: Value) -> Imported {
    let imported = Fixture::default().cubes(&["a", "b"]).asset(&format!("blockstates/{name}"), states).import();
    assert_eq!(imported.warnings, [""; 0]);
    imported
}

fn property<'a>(imported: &'a Imported, block: &str, name: &str) -> (Vec<&'a str>, Option<PropertySource>) {
    let property = imported.block(block).properties.iter().find(|property| property.name == name).unwrap();
    (property.values.iter().map(String::as_str).collect(), property.source)
}

#[test]
fn stairs_start_straight_and_upright_and_follow_the_player() {
    let mut variants = json!({});
    for (facing, y) in [("east", 0), ("north", 270)] {
        for (half, x) in [("bottom", 0), ("top", 180)] {
            for (shape, model) in [("inner_left", "block/b"), ("straight", "minecraft:block/a")] {
                let key = format!("facing={facing},half={half},shape={shape}");
                variants[key] = json!({ "model": model, "x": x, "y": y, "uvlock": true });
            }
        }
    }
    let imported = import_block("tin_stairs", json!({ "variants": variants }));
    assert_eq!(imported.drawn("tin_stairs", &[]), ["block/a 0 270"]);
    assert_eq!(
        imported.drawn("tin_stairs", &[("facing", "east"), ("half", "top"), ("shape", "inner_left")]),
        ["block/b 180 0"]
    );
    assert_eq!(property(&imported, "tin_stairs", "facing").1, Some(PropertySource::Look));
    assert_eq!(property(&imported, "tin_stairs", "half").1, Some(PropertySource::Half));
    let choices = &imported.block("tin_stairs").parts[0].choices;
    assert!(choices.iter().all(|choice| choice.pose.uvlock || choice.pose.turns == [0; 3]));
}

#[test]
fn fences_and_walls_gain_their_unjoined_value() {
    let parts = |joined: &str| {
        let arm = json!({ "when": { "east": joined }, "apply": { "model": "block/b", "y": 90 } });
        json!({ "multipart": [{ "apply": { "model": "block/a" } }, arm] })
    };
    for (name, values) in [("tin_fence", ["false", "true"]), ("tin_wall", ["none", "low"])] {
        let imported = import_block(name, parts(values[1]));
        assert_eq!(property(&imported, name, "east"), (values.to_vec(), Some(PropertySource::Neighbour)));
        assert_eq!(imported.drawn(name, &[]), ["block/a 0 0"]);
        assert_eq!(imported.drawn(name, &[("east", values[1])]), ["block/a 0 0", "block/b 0 90"]);
    }
}

#[test]
fn nested_and_negated_conditions_keep_their_meaning() {
    let when = json!({ "AND": [{ "OR": [{ "age": "2|10" }, { "wet": true }] }, { "age": "!9" }] });
    let imported = import_block("reed", json!({ "multipart": [{ "when": when, "apply": { "model": "block/a" } }] }));
    assert_eq!(property(&imported, "reed", "age").0, ["2", "9", "10"]);
    for (age, wet, shown) in [("2", "false", 1), ("10", "true", 1), ("9", "true", 0), ("9", "false", 0)] {
        assert_eq!(imported.drawn("reed", &[("age", age), ("wet", wet)]).len(), shown, "{age} {wet}");
    }
}

#[test]
fn weights_survive_in_variants_and_in_parts() {
    let poses = json!([{ "model": "block/a", "weight": 3 }, { "model": "block/b" }]);
    for states in [json!({ "variants": { "": poses } }), json!({ "multipart": [{ "apply": poses }] })] {
        let imported = import_block("rock", states);
        let choices = &imported.block("rock").parts[0].choices;
        assert_eq!(choices.iter().map(|choice| choice.weight).collect::<Vec<_>>(), [3, 1]);
    }
}

#[test]
fn a_state_without_a_variant_shows_nothing() {
    let imported = import_block("lamp", json!({ "variants": { "lit=true": { "model": "block/a" } } }));
    assert_eq!([imported.drawn("lamp", &[]).len(), imported.drawn("lamp", &[("lit", "true")]).len()], [0, 1]);
    imported.assert_note(Outcome::Guessed, "lamp.json", "no variant");
}

#[test]
fn the_map_supplies_machines_tints_and_collision() {
    let plain = json!({ "variants": { "": { "model": "block/a" } } });
    let names = ["furnace", "birch_leaves", "oak_sapling"];
    let fixture = Fixture::default().cubes(&["a"]).items(&["furnace"]);
    let imported = names
        .iter()
        .fold(fixture, |fixture, name| fixture.asset(&format!("blockstates/{name}"), plain.clone()))
        .import();
    let [furnace, leaves, sapling] = names.map(|name| imported.block(name));
    assert_eq!(furnace.machine, imported.generation.machines.find("core:furnace"));
    assert!(furnace.item.is_some() && leaves.item.is_none());
    assert_eq!(leaves.tints, [[0x80, 0xa7, 0x55]]);
    assert!(leaves.solid && !sapling.solid);
}

#[test]
fn what_code_draws_gets_a_stand_in_but_air_does_not() {
    let states = json!({ "variants": { "": { "model": "block/hollow" } } });
    let imported = Fixture::default()
        .texture("block/wood")
        .asset("models/block/hollow", json!({ "textures": { "particle": "block/wood" } }))
        .asset("blockstates/chest", states.clone())
        .asset("blockstates/air", states)
        .import();
    assert_eq!(imported.warnings, [""; 0]);
    assert_eq!(imported.drawn("air", &[]), ["block/hollow 0 0"]);
    let generation = &imported.generation;
    let model = imported.block("chest").parts[0].choices[0].pose.model;
    assert!(generation.models.id(model).name().starts_with("stand_in/"));
    let count = |texture: &str| {
        let faces = generation.models[model].elements.iter().flat_map(|element| &element.faces);
        faces.filter(|face| generation.textures.id(face.surface.texture).name() == texture).count()
    };
    assert_eq!([count("block/wood"), count("missing")], [6, 4], "its sides have a band of chequer");
    imported.assert_note(Outcome::Guessed, "chest.json", "drawn by code");
}

#[test]
fn blocks_beyond_the_limits_keep_one_state() {
    let part = |when: Value| json!({ "when": when, "apply": { "model": "block/a" } });
    let parts = |whens: Vec<Value>| json!({ "multipart": whens.into_iter().map(part).collect::<Value>() });
    let imported = Fixture::default()
        .cubes(&["a"])
        .asset("blockstates/wide", parts((0..65).map(|level| json!({ "level": level })).collect()))
        .asset("blockstates/widest_allowed", parts((0..64).map(|level| json!({ "level": level })).collect()))
        .asset("blockstates/vast", parts((0..17).map(|nth| json!({ format!("p{nth}"): true })).collect()))
        .asset("blockstates/tilted", json!({ "variants": { "": { "model": "block/a", "y": 45 } } }))
        .import();
    assert_eq!(["widest_allowed", "wide", "vast"].map(|name| imported.block(name).state_count), [64, 1, 1]);
    assert_eq!(imported.drawn("wide", &[]), ["block/a 0 0"]);
    assert_eq!(imported.drawn("tilted", &[]), ["stand_in/of/block/a 0 0"]);
    imported.assert_note(Outcome::Guessed, "wide.json", "more than 64 values");
    imported.assert_note(Outcome::Guessed, "vast.json", "more than 65536 states");
    imported.assert_note(Outcome::Guessed, "tilted.json", "0, 90, 180 or 270");
}
