use packwright_import::Outcome::LeftOut;
use serde_json::json;

use crate::fixture::{Fixture, import_all};

fn tin() -> Fixture {
    let english = json!({
        "item.tin.tin_can": "Tin Can", "item.tin.lid": "§6Golden§r Lid", "item.tin.cell": "%s Cell",
        "block.tin.ore": "Cassiterite", "fluid_type.tin.melt": "Molten Tin", "item.tin.unknown": "X", "gui.tin": "Y",
    });
    (Fixture::of("tin").items(&["tin_can", "lid", "cell", "ore"]).cubes(&["ore"]))
        .asset("blockstates/ore", json!({ "variants": { "": { "model": "tin:block/ore" } } }))
        .data("tags/fluid/melts", json!({ "values": ["tin:melt"] }))
        .asset("lang/en_us", english)
        .asset("lang/de_de", json!({ "item.tin.tin_can": "Tin Can", "block.tin.ore": "Zinnerz" }))
}

#[test]
fn english_has_only_what_an_id_does_not_say_and_other_languages_all() {
    let imported = tin().file("assets/tin/lang/fr_fr.json", "{ \"a\" }").import();
    let english = json!({ "block": { "ore": "Cassiterite" }, "fluid": { "melt": "Molten Tin" }, "item": { "lid": "Golden Lid" } });
    assert_eq!(imported.toml("tin/lang/en_us.toml"), english);
    let german = json!({ "block": { "ore": "Zinnerz" }, "item": { "tin_can": "Tin Can" } });
    assert_eq!(imported.toml("tin/lang/de_de.toml"), german);
    imported.assert_note(LeftOut, "fr_fr.json", "not valid JSON");
}

#[test]
fn names_for_another_sources_things_go_with_the_patches() {
    let names = json!({ "item.tin.lid": "Cap", "item.tin.tin_can": "Tin Can" });
    let imported = import_all(&[tin(), Fixture::of("zinc").items(&["bar"]).asset("lang/en_us", names)], "");
    assert_eq!(imported.toml("patches/lang/en_us.toml"), json!({ "item": { "tin:lid": "Cap" } }));
}
