//! Models and block states as mods write them.

use packwright_import::Outcome::{Guessed, LeftOut};
use serde_json::{Value, json};

use crate::fixture::{Fixture, Imported};

fn boxes(texture: &str) -> Value {
    json!([{ "from": [0, 0, 0], "to": [16, 8, 16], "faces": { "up": { "texture": texture } } }])
}

fn import_machine(model: Value, states: Value) -> Imported {
    let part = json!({ "textures": { "0": "tin:block/b" }, "elements": boxes("#0") });
    let source = Fixture::of("tin").cubes(&["a", "b"]).asset("models/block/part", part);
    let imported = source.asset("models/block/machine", model).asset("blockstates/machine", states).import();
    assert_eq!(imported.warnings, [""; 0]);
    imported
}

fn import_model(model: Value) -> Imported {
    import_machine(model, json!({ "variants": { "": { "model": "tin:block/machine" } } }))
}

#[test]
fn keys_that_the_engine_lacks_are_dropped() {
    let face = json!({ "texture": "#0", "cullface": "bottom", "neoforge_data": { "block_light": 15 } });
    let faces = json!({ "up": face, "down": { "texture": "#missing" } });
    let imported = import_model(json!({
        "parent": "forge:block/default", "render_type": "tin:glow", "overrides": [], "credit": "Me",
        "display": { "thirdperson": {}, "gui": { "scale": [1, 1, 1], "origin": "corner" } },
        "textures": { "0": "tin:block/a" },
        "elements": [{ "from": [0, 0, 0], "to": [1, 1, 1], "rotation": { "axis": "y", "angle": 45 }, "faces": faces }],
    }));
    assert_eq!(imported.textures_of("tin:block/machine"), ["packwright:missing", "tin:block/a"].into());
    assert!(imported.pack().dropped_fields.contains_key("a model's `neoforge_data`"));
    imported.assert_note(Guessed, "blockstates/machine.json", "`#missing`");
}

#[test]
fn loaders_that_join_or_choose_plain_models_are_followed() {
    let own = json!({ "textures": { "0": "#body" }, "elements": boxes("#0") });
    let children = json!({ "base": own, "led": { "parent": "tin:block/part" }, "hidden": { "loader": "tin:x" } });
    let composite = import_model(json!({
        "loader": "neoforge:composite", "textures": { "body": "tin:block/a" },
        "children": children, "visibility": { "hidden": false },
    }));
    assert_eq!(composite.textures_of("tin:block/machine"), ["tin:block/a", "tin:block/b"].into());
    let separate = import_model(json!({
        "loader": "forge:separate_transforms",
        "base": { "parent": "tin:block/a" }, "perspectives": { "gui": { "parent": "tin:block/b" } },
    }));
    assert_eq!(separate.textures_of("tin:block/machine"), ["tin:block/b"].into());
    let idle = json!({ "parent": "tin:block/part", "textures": { "0": "tin:block/a" } });
    let by_status =
        import_model(json!({ "loader": "tin:machine", "parent": "block/block", "variants": { "status=idle": idle } }));
    assert_eq!(by_status.textures_of("tin:block/machine"), ["tin:block/a"].into());
}

#[test]
fn a_mesh_or_a_model_made_in_code_gets_a_stand_in() {
    for loader in [json!("neoforge:obj"), json!({ "id": "tin:cable", "optional": true })] {
        let textures = json!({ "0": "tin:block/a", "particle": "tin:block/b" });
        let imported = import_model(json!({ "loader": loader, "model": "tin:models/m.obj", "textures": textures }));
        assert_eq!(imported.drawn("tin:machine", &[]), ["stand_in/of/block/b 0 0"]);
        imported.assert_note(LeftOut, "block/machine.json", "drawn by code");
    }
}

#[test]
fn odd_block_states_keep_their_block() {
    let forge_marker =
        json!({ "forge_marker": 1, "defaults": { "model": "tin:block/a" }, "variants": { "normal": [{}] } });
    let inline = json!({ "variants": { "": { "model": { "parent": "tin:block/a" } } } });
    let apply = |model: &str| json!({ "apply": { "model": model, "y": 450 } });
    let cases = [
        (forge_marker, "stand_in/of/block/a 0 0"),
        (inline, "stand_in/of/block/a 0 0"),
        (json!({ "multipart": [apply("tin:block/gone"), apply("tin:block/b")] }), "block/b 0 90"),
    ];
    for (states, drawn) in cases {
        assert_eq!(import_machine(json!({}), states).drawn("tin:machine", &[]), [drawn]);
    }
}
