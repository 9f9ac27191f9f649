//! Textures' `.png.mcmeta` files.

use packwright_import::Outcome::{Guessed, LeftOut};
use serde_json::{Value, json};

use crate::fixture::{Fixture, Imported, import_all};

/// The picture is 16×16.
fn animated(fixture: Fixture, animation: Value) -> Fixture {
    fixture.file("assets/minecraft/textures/item/a.png.mcmeta", json!({ "animation": animation }).to_string())
}

fn ticks(imported: &Imported) -> Vec<u32> {
    let textures = &imported.generation.textures;
    let animation = &textures[textures.find("minecraft:item/a").unwrap()].animation;
    animation.iter().flat_map(|it| &it.steps).map(|step| step.ticks).collect()
}

#[test]
fn what_minecraft_passes_over_is_dropped_and_what_it_refuses_is_left_out() {
    let loose = json!({ "height": 8, "frames": [1, 2, { "index": 0, "time": 3 }], "author": "Bo" });
    let imported = animated(Fixture::default().items(&["a"]), loose).import();
    assert_eq!(ticks(&imported), [1, 3]);
    imported.assert_note(Guessed, "a.png.mcmeta", "dropped");
    let imported = animated(Fixture::default().items(&["a"]), json!({ "height": 5 })).import();
    assert_eq!(ticks(&imported), [0; 0]);
    imported.assert_note(LeftOut, "a.png.mcmeta", "does not divide into frames of 16×5");
}

#[test]
fn a_later_sources_animation_is_an_override() {
    let later = || animated(Fixture::of("tin").items(&["can"]), json!({ "height": 8, "frametime": 7 }));
    let plain = || Fixture::default().items(&["a"]);
    for (first, own) in [(plain(), &[][..]), (animated(plain(), json!({ "width": 4 })), &[1; 4])] {
        let imported = import_all(&[first, later()], "");
        assert_eq!(ticks(&imported), [7, 7]);
        assert_eq!(ticks(&imported.without("patches")), own);
    }
}
