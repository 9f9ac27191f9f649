//! The limits of recipe books. Their other mistakes are in `fixtures/`.

use packwright_base::Code;

use crate::fixture;

fn codes(text: &str) -> Vec<Code> {
    fixture::load(&fixture::files(text)).diagnostics.iter().map(|it| it.code).collect()
}

#[test]
fn packs_and_mods_together_add_at_most_1024_books() {
    let books = |count| {
        let own = String::from_iter((1..count).map(|number| format!("recipe_book.b{number} = {{}}\n")));
        codes(&format!("{own}--- q/mods/a.toml\n[recipe_book.'q:pot']"))
    };
    assert_eq!((books(1024), books(1025)), (vec![], vec![Code::Limit]));
}

#[test]
fn a_key_has_at_most_256_bytes() {
    let book = |bytes: usize| codes(&format!("recipe_book.{} = {{}}", "a".repeat(bytes - "p:".len())));
    assert_eq!((book(256), book(257)), (vec![], vec![Code::InvalidName]));
}

#[test]
fn a_layout_reaches_at_most_256_slots() {
    let layout = |slot| {
        codes(&format!(
            "recipe_type.t = {{}}\nmachine.m = {{ recipe_type = 't', traits = [{{ name = 'all', type = 'items', io = 'both', slots = 256 }}, {{ name = 'more', type = 'items', io = 'both' }}] }}
            menu.m = {{ machine = 'm', recipe_book = {{ book = 'smoker', layout = {{ type = 'stonecutter', {slot} }} }} }}"
        ))
    };
    assert_eq!([layout("input = 255, result = 0"), layout("input = 0, result = 255")], [[]; 2]);
    assert_eq!([layout("input = 256, result = 0"), layout("input = 0, result = 256")], [[Code::InvalidValue]; 2]);
}
