//! What a world holds, across reloads.

use packwright_content::{Catalog, StateId, TraitType};

use crate::fixture::{SAMPLE, generation};

#[test]
fn resources_that_are_gone_become_placeholders_and_come_back() {
    let mut catalog = Catalog::new(generation(SAMPLE));
    let names = ["energy", "p:pot", r#"p:pot{"glaze":"blue"}"#, "~p:water"];
    let held = names.map(|name| catalog.resource(name));
    assert!(held.iter().all(|it| catalog.generation().resource(*it).is_some()));

    let remap = catalog.swap(generation("[item.other]"));
    let lost = held.map(|it| remap.resource(it));
    assert_eq!(lost.map(|it| catalog.resource_name(it)), names);
    assert_eq!(lost.map(|it| catalog.generation().resource(it).is_some()), [true, false, false, false]);
    assert_eq!(catalog.resource_title(lost[1], "en_us"), "Missing: p:pot");
    assert_eq!(catalog.resource_kind(lost[3]), TraitType::Fluids);

    let remap = catalog.swap(generation(SAMPLE));
    assert_eq!(lost.map(|it| remap.resource(it)), held);
}

#[test]
fn a_block_that_is_gone_keeps_its_state_through_many_reloads() {
    let mut catalog = Catalog::new(generation(SAMPLE));
    let held = catalog.state("p:kiln[facing=east]");
    let mut state = held;
    for text in ["[block.other]", "[block.other]\n[fluid.water]", "[item.other]"] {
        let remap = catalog.swap(generation(text));
        state = remap.state(state);
        assert_eq!(remap.state(StateId::AIR), StateId::AIR);
        assert_eq!(catalog.generation().block_of(state), None);
        assert_eq!(catalog.state_name(state), "p:kiln[facing=east]");
    }
    assert_eq!(catalog.swap(generation(SAMPLE)).state(state), held);
}

#[test]
fn states_follow_names_when_properties_change() {
    let mut catalog = Catalog::new(generation("[block.kiln]\nproperties = { a.values = [1, 2], b.values = [1, 2] }"));
    let held = catalog.state("p:kiln[a=2,b=2]");
    let next = "[block.first]\n[block.kiln]\nproperties = { b.values = [3, 1, 2], c.values = [7, 8] }";
    let state = catalog.swap(generation(next)).state(held);
    assert_eq!(catalog.state_name(state), "p:kiln[b=2,c=7]");
}

#[test]
fn editing_a_recipe_changes_no_looks() {
    let mut catalog = Catalog::new(generation(SAMPLE));
    assert!(!catalog.swap(generation(&SAMPLE.replace("900", "901"))).changes_looks());
}
