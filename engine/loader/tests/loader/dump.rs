use packwright_loader::Loader;
use serde_json::json;

use crate::fixture::{SAMPLE, dump, files, sources};

#[test]
fn ids_are_full_and_entries_are_tables() {
    let dump = dump(SAMPLE);
    let pot = &dump["recipe"]["p:pot"];
    assert_eq!(pot["type"], "p:firing");
    assert_eq!(pot["inputs"][0], json!({ "item": "#p:clays", "amount": 2, "slot": "input", "chance": 1.0 }));
    assert_eq!(pot["outputs"][0], json!({ "item": "p:pot", "amount": 1, "chance": 1.0 }));
    assert_eq!(dump["recipe"]["p:kiln"]["key"]["C"]["item"], json!(["p:clay", "base:coal"]));
    assert_eq!(dump["tag.item"]["c:wares"]["values"], json!(["p:pot"]));
    assert_eq!(dump["screen"]["p:kiln"]["page"], "/p/kiln.html");
}

#[test]
fn defaults_are_filled_in() {
    let dump = dump(SAMPLE);
    assert_eq!(dump["recipe"]["p:pot"]["duration"], 200);
    assert_eq!(dump["item"]["p:kiln"]["max_stack"], 64);
    assert_eq!(dump["block"]["p:kiln"]["drops"], json!([{ "item": "p:kiln", "amount": 1 }]));
    assert_eq!(dump["machine"]["p:kiln"]["damping"], 2);
    assert_eq!(dump["machine"]["p:kiln"]["traits"][1]["tanks"], 1);
}

#[test]
fn packs_with_errors_have_no_dump() {
    assert_eq!(Loader::dump(&sources(&files("[item.pot]\nremainder = 'vase'"))).1, None);
}
