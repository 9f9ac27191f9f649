//! The exact edge of each limit that is cheap to reach. The validator's tests go far past the others.

use packwright_loader::limits::*;

use crate::fixture::{codes, files, load};

#[track_caller]
fn check_edge(limit: usize, pack_of_size: impl Fn(usize) -> String) {
    assert_eq!(codes(&load(&files(&pack_of_size(limit)))), [""; 0]);
    assert_eq!(codes(&load(&files(&pack_of_size(limit + 1)))), ["limit"]);
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

#[test]
fn nesting() {
    let recipe = "recipe_type.t = {}\nrecipe.r.type = 't'\nrecipe.r.data.x = ";
    check_edge(NESTING, |n| format!("{recipe}{}{}", "[".repeat(n - 3), "]".repeat(n - 3)));
    check_edge(NESTING, |n| format!("--- p/pages/a.html\n{}", "<div>".repeat(n)));
    check_edge(NESTING, |n| {
        each(n, |i| format!("tag.item.t{i}.values = ['#t{}']\n", i + 1)) + &format!("[tag.item.t{n}]")
    });
}

#[test]
fn models() {
    check_edge(MODEL_PARENTS, |n| {
        each(n, |i| format!("model.m{i}.parent = 'm{}'\n", i + 1)) + &format!("[model.m{n}]")
    });
    let quad = "[[model.m.elements]]\nfrom = [0, 0, 0]\nto = [1, 1, 1]\nfaces.up.texture = '#all'\n";
    check_edge(MODEL_QUADS, |n| quad.repeat(n));
}

#[test]
fn blocks() {
    check_edge(PROPERTY_VALUES, |n| format!("block.b.properties.p.values = {:?}", Vec::from_iter(0..n)));
    check_edge(BLOCK_STATES.ilog2() as usize, |n| each(n, |i| format!("block.b.properties.p{i}.values = [0, 1]\n")));
    check_edge(BLOCK_CHOICES, |n| "[[block.b.variants]]\nmodel = 'block/placeholder'\n".repeat(n));
    let largest =
        |block| each(BLOCK_STATES.ilog2() as usize, |i| format!("block.b{block}.properties.p{i}.values = [0, 1]\n"));
    check_edge((STATES / BLOCK_STATES) as usize, |n| each(n, largest));
}

#[test]
fn recipes_and_machines() {
    let known = "item.i = {}\nrecipe_type.t = {}\n";
    check_edge(RECIPE_ENTRIES, |n| format!("{known}recipe.r = {{ type = 't', inputs = {:?} }}", vec!["i"; n]));
    let slot = |i| format!("[[machine.m.traits]]\nname = 's{i}'\ntype = 'items'\nio = 'in'\n");
    check_edge(MACHINE_SLOTS, |n| format!("{known}[machine.m]\nrecipe_type = 't'\n{}", each(n, slot)));
}

#[test]
fn pages_and_tests() {
    check_edge(PAGE_SLOTS, |n| format!("--- p/pages/a.html\n<container id=a><slot slot-index=0 repeat={n}></slot>"));
    let grid = |n| format!("place = [{{ name = 'b', block = 'b', at = [0, 0, 0], count = [1000, {n}, 1000] }}]");
    check_edge(TEST_PLACEMENTS as usize / 1_000_000, |n| {
        format!("[block.b]\n--- p/tests/a.toml\nticks = 1\n{}", grid(n))
    });
}

#[test]
fn templates() {
    let family = |row: &str, template: String| {
        format!("[recipe_type.t]\n[recipe.r]\neach.r = [{row}]\ntype = 't'\ndata.x = '{template}'")
    };
    check_edge(TEMPLATE_BYTES, |n| family("1", format!("{{{{ r }}}}{}", "x".repeat(n - 7))));
    check_edge(TEMPLATE_BRACKETS as usize, |n| family("1", format!("{{{{ {}r{} }}}}", "(".repeat(n), ")".repeat(n))));
    let quarter = format!("'{}'", "x".repeat(TEMPLATE_OUTPUT_BYTES / 4));
    check_edge(0, |n| family(&quarter, "{{ r }}".repeat(4) + &"x".repeat(n)));
}

#[test]
fn many_patches_on_one_large_definition() {
    let text = format!("[recipe_type.t]\n[recipe.r]\ntype = 't'\ndata.x = '{}'\n", "x".repeat(1 << 20));
    let patches = |n| "[[patch]]\nkind = 'recipe'\nid = 'r'\nset.duration = 1\n".repeat(n);
    assert_eq!(codes(&load(&files(&(text + &patches((PATCHED_BYTES >> 20) as usize + 9))))), ["limit"]);
}
