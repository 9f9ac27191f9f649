//! The recipe books of a player's file. The NBT is put together by hand, since no writer would repeat a key.

use std::io::Read;

use fastnbt::{Value, nbt};
use packwright_save::PlayerFile;

fn named(kind: u8, name: &str, payload: &[u8]) -> Vec<u8> {
    [&[kind][..], &(name.len() as u16).to_be_bytes(), name.as_bytes(), payload].concat()
}

fn compound(name: &str, members: &[Vec<u8>]) -> Vec<u8> {
    named(10, name, &[members.concat(), vec![0]].concat())
}

fn entry(key: &str, open: u8, filtering: u8) -> Vec<u8> {
    compound(key, &[named(1, "open", &[open]), named(1, "filtering", &[filtering])])
}

fn extension(entries: &[Vec<u8>]) -> Vec<u8> {
    compound("packwright:book_settings", entries)
}

/// The custom books as `KEY OPEN FILTERING`, and the warnings. The smoker's book is open, and must stay so.
fn read(members: &[Vec<u8>]) -> (Vec<String>, String) {
    let section = compound("recipeBook", &[members, &[named(1, "isSmokerGuiOpen", &[1])]].concat());
    let (file, _) = PlayerFile::from_bytes(&compound("", &[section])).unwrap();
    let settings = file.books.unwrap().settings;
    assert_eq!(settings.built_in().map(|it| it.open), [false, false, false, true]);
    let custom = settings.custom().iter().map(|(key, it)| format!("{} {} {}", key.as_str(), it.open, it.filtering));
    (custom.collect(), file.warnings.join("\n"))
}

#[track_caller]
fn assert_refused_whole(members: &[Vec<u8>], words: &str) {
    let (custom, warnings) = read(members);
    assert!(custom.is_empty() && warnings.contains(words), "{custom:?} {warnings}");
}

#[test]
fn what_is_written_has_minecrafts_keys_and_both_flags_of_each_entry() {
    let recipes = |name| named(9, name, &[&[8, 0, 0, 0, 1, 0, 3][..], b"a:b"].concat());
    let members = [
        extension(&[entry("demo:pot", 1, 0), entry("demo:oven", 0, 0)]),
        recipes("recipes"),
        recipes("toBeDisplayed"),
        named(1, "isFurnaceFilteringCraftable", &[1]),
    ];
    let (file, _) = PlayerFile::from_bytes(&compound("", &[compound("recipeBook", &members)])).unwrap();
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(&file.to_bytes().unwrap()[..]).read_to_end(&mut plain).unwrap();
    let root: std::collections::BTreeMap<String, Value> = fastnbt::from_bytes(&plain).unwrap();
    let expected = nbt!({
        "recipes": ["a:b"], "toBeDisplayed": ["a:b"],
        "isGuiOpen": 0i8, "isFilteringCraftable": 0i8, "isFurnaceGuiOpen": 0i8, "isFurnaceFilteringCraftable": 1i8,
        "isBlastingFurnaceGuiOpen": 0i8, "isBlastingFurnaceFilteringCraftable": 0i8,
        "isSmokerGuiOpen": 0i8, "isSmokerFilteringCraftable": 0i8,
        "packwright:book_settings": { "demo:oven": { "open": 0i8, "filtering": 0i8 }, "demo:pot": { "open": 1i8, "filtering": 0i8 } }
    });
    assert_eq!(root["recipeBook"], expected);
    let place = |text: &[u8]| plain.windows(text.len()).position(|it| it == text).unwrap();
    assert!(place(b"demo:oven") < place(b"demo:pot"));
}

#[test]
fn the_other_name_of_the_extension_is_read_too() {
    let other = compound("horizon:book_settings", &[entry("demo:pot", 1, 0)]);
    assert_eq!(read(std::slice::from_ref(&other)), (vec!["demo:pot true false".into()], String::new()));
    assert_eq!(read(&[other, extension(&[entry("demo:oven", 0, 1)])]).0, ["demo:oven false true"]);
    assert_eq!(read(&[]), (Vec::new(), String::new()));
}

#[test]
fn a_bad_entry_or_a_bad_list_of_recipes_costs_only_itself() {
    let entries = [
        entry("demo:two", 2, 0),
        entry("Demo:pot", 1, 0),
        compound("demo:half", &[named(1, "open", &[1])]),
        compound("demo:wide", &[named(3, "open", &[0, 0, 0, 1]), named(1, "filtering", &[1])]),
        named(1, "demo:flat", &[1]),
        entry("demo:pot", 1, 0),
    ];
    let (custom, warnings) = read(&[named(1, "recipes", &[1]), extension(&entries)]);
    assert_eq!((custom, warnings.lines().count()), (vec!["demo:pot true false".into()], 6), "{warnings}");
}

#[test]
fn a_repeated_key_refuses_the_whole_extension() {
    let pot = || entry("demo:pot", 1, 0);
    assert_refused_whole(&[extension(&[pot(), entry("demo:oven", 1, 0), pot()])], "comes twice");
    assert_refused_whole(
        &[extension(&[pot(), compound("demo:oven", &vec![named(1, "open", &[1]); 2])])],
        "comes twice",
    );
    assert_refused_whole(&[extension(&[pot()]), extension(&[pot()])], "comes twice");
    assert_refused_whole(&[named(1, "packwright:book_settings", &[1])], "not a compound");
}

#[test]
fn it_has_at_most_1024_entries_of_keys_of_256_bytes() {
    let entries = |count, digits| {
        extension(&Vec::from_iter((0..count).map(|it: usize| entry(&format!("demo:{it:0digits$}"), 1, 1))))
    };
    assert_eq!(read(&[entries(1024, 251)]).0.len(), 1024);
    assert_refused_whole(&[entries(1025, 4)], "more than 1024 entries");
    assert_refused_whole(&[entries(1, 252)], "more than 256 bytes");
}

#[test]
fn it_has_at_most_512_kib() {
    let of_size = |size: usize| {
        let (pot, padding) = (entry("demo:pot", 1, 0), |bytes: usize| {
            named(7, "demo:pad", &[&(bytes as u32).to_be_bytes()[..], &vec![0; bytes]].concat())
        });
        // The compound's end is one more byte.
        let bytes = size - pot.len() - padding(0).len() - 1;
        extension(&[pot, padding(bytes)])
    };
    assert_eq!(read(&[of_size(512 * 1024)]).0, ["demo:pot true false"]);
    assert_refused_whole(&[of_size(512 * 1024 + 1)], "more than 524288 bytes");
}

#[test]
fn nesting_in_it_is_walked_to_512_levels_and_never_built() {
    let nested = |depth| {
        extension(&[
            entry("demo:pot", 1, 0),
            (2..depth).fold(compound("a:b", &[]), |inner, _| compound("a:b", &[inner])),
        ])
    };
    assert_eq!(read(&[nested(512)]).0, ["demo:pot true false"]);
    let refusal = PlayerFile::from_bytes(&compound("", &[compound("recipeBook", &[nested(513)])])).unwrap_err();
    assert!(refusal.to_string().contains("more than 512 deep"));
}
