//! Crafting by hand: what matches, and what taking a result does.

use std::collections::BTreeSet;

use packwright_content::Stack;
use packwright_menus::{
    Gesture::{self, Hotbar, Part, Send, Whole},
    crafts,
};

use crate::{
    fixture::{Game, on, plain_and},
    gestures::check,
};

const CONTENT: &str = r#"
[item]
bucket.max_stack = 16
milk = { max_stack = 16, remainder = "bucket" }
knife.durability = 5
mould = {}
egg = {}
shell = {}
yolk = {}
cheese = {}
slice = {}
wand = {}
staff = {}

[recipe]
cheese = { type = "core:crafting", inputs = ["milk", { item = "mould", chance = 0 }], outputs = ["cheese"] }
slice = { type = "core:crafting", pattern = ["CK"], key = { C = "cheese", K = { item = "knife", damage = 2 } }, outputs = [{ item = "slice", amount = 3 }] }
yolk = { type = "core:crafting", inputs = ["egg"], outputs = ["yolk", { item = "shell", amount = 2 }] }
lucky = { type = "core:crafting", inputs = ["shell"], outputs = [{ item = "egg", chance = 0.5 }] }
wand = { type = "core:crafting", inputs = ["slice"], outputs = [{ item = "wand", components = { spell = "fire" } }] }
staff = { type = "core:smithing", inputs = [{ item = "wand", slot = "base" }], outputs = [{ item = "staff", components_from = "base" }] }
"#;

fn at_table(cases: &[crate::gestures::Case<'_>]) {
    check(CONTENT, Some("crafting_table"), cases);
}

#[test]
fn a_result_is_taken_whole_or_not_at_all() {
    at_table(&[
        ("grid4 log 2", on("result", Whole), "grid4 log 1, cursor planks 4"),
        ("grid4 log 2", on("result", Part), "grid4 log 1, cursor planks 4"),
        ("grid4 log 2, cursor planks 60", on("result", Whole), "grid4 log 1, cursor planks 64"),
        ("grid4 log 2, cursor planks 61", on("result", Whole), "grid4 log 2, cursor planks 61"),
        ("grid4 log 2, cursor dirt 1", on("result", Whole), "grid4 log 2, cursor dirt 1"),
        ("grid4 log 2", on("result", Hotbar(3)), "grid4 log 1, own3 planks 4"),
        ("grid4 log 2, own3 dirt 1", on("result", Hotbar(3)), "grid4 log 2, own3 dirt 1"),
        ("grid4 log 2", on("result", Gesture::Drop { whole: false }), "grid4 log 1, ground planks 4"),
        ("grid4 log 2, grid5 dirt 1", on("result", Whole), "grid4 log 2, grid5 dirt 1"),
        ("grid4 log 1, grid5 log 1", on("result", Whole), "grid4 log 1, grid5 log 1"),
        ("grid4 shell 1", on("result", Whole), "grid4 shell 1"),
    ]);
}

#[test]
fn a_shift_click_crafts_while_there_is_room_and_the_recipe_stays_the_same() {
    let table_then_sticks = "grid0 planks 5, grid1 planks 1, grid3 planks 5, grid4 planks 1";
    at_table(&[
        ("grid0 log 20", on("result", Send), "own7 planks 16, own8 planks 64"),
        ("grid0 log 20, own4 planks 54, own* bricks 1", on("result", Send), "grid0 log 18, own4 planks 62"),
        (table_then_sticks, on("result", Send), "grid0 planks 4, grid3 planks 4, own8 crafting_table 1"),
    ]);
}

#[test]
fn a_remainder_stays_in_the_cell_that_it_empties_and_a_catalyst_is_kept() {
    at_table(&[
        ("grid0 milk 1, grid8 mould 1", on("result", Whole), "grid0 bucket 1, grid8 mould 1, cursor cheese 1"),
        (
            "grid0 mould 1, grid1 milk 2",
            on("result", Whole),
            "grid0 mould 1, grid1 milk 1, own0 bucket 1, cursor cheese 1",
        ),
        (
            "grid0 mould 1, grid1 milk 2, own* bricks 1",
            on("result", Whole),
            "grid0 mould 1, grid1 milk 1, cursor cheese 1, ground bucket 1",
        ),
        ("grid0 milk 1", on("result", Whole), "grid0 milk 1"),
    ]);
}

#[test]
fn a_tool_wears_until_it_breaks() {
    at_table(&[
        ("grid0 cheese 9, grid1 knife 1", on("result", Whole), "grid0 cheese 8, grid1 knife~2 1, cursor slice 3"),
        ("grid0 cheese 9, grid1 knife 1", on("result", Send), "grid0 cheese 6, own8 slice 9"),
    ]);
}

#[test]
fn outputs_after_the_first_go_to_the_player_or_else_to_the_ground() {
    at_table(&[
        ("grid0 egg 1", on("result", Whole), "own0 shell 2, cursor yolk 1"),
        ("grid0 egg 1, own* bricks 1", on("result", Whole), "cursor yolk 1, ground shell 2"),
    ]);
}

#[test]
fn smithing_keeps_the_wear_and_the_components_of_the_base() {
    let upgrade = "template0 smithing_template 1, base0 stone_axe~40 1, addition0 iron_ingot 2";
    let swapped = "template0 smithing_template 1, base0 iron_ingot 2, addition0 stone_axe 1";
    let cases = [
        (upgrade, on("result", Whole), "template0 smithing_template 1, addition0 iron_ingot 1, cursor iron_axe~40 1"),
        (swapped, on("result", Whole), swapped),
        (r#"base0 wand{"spell":"fire"} 1"#, on("result", Whole), r#"cursor staff{"spell":"fire"} 1"#),
        ("own0 iron_ingot 2", on("own0", Send), "addition0 iron_ingot 2"),
    ];
    check(CONTENT, Some("smithing_table"), &cases);
}

#[test]
fn each_choice_makes_what_it_shows() {
    let mut game = Game::new(plain_and(""));
    game.open("stonecutter");
    let mut made = BTreeSet::new();
    for choice in 0..6 {
        game.arrange("input0 stone 3");
        let shown = game.client.menu().unwrap().crafts(game.client.generation())[choice].result;
        game.click(on(&format!("choices{choice}"), Whole));
        game.click(on("choices63", Whole));
        game.click(on("result", Send));
        assert_eq!(game.layout(), format!("own8 {} {}", game.name_of(shown), 3 * shown.amount));
        made.insert(game.name_of(shown));
    }
    let all = ["carved_stone", "stone_brick_slab", "stone_brick_stairs", "stone_bricks", "stone_slab", "stone_stairs"];
    assert_eq!(made, all.map(String::from).into());
}

/// `A` is coal, `B` a stick, and `E` either.
const PATTERNS: [&[&str]; 9] = [
    &["A"],
    &["AB"],
    &["A", "B"],
    &["A ", " B"],
    &["AA", "AB", " B"],
    &["A B"],
    &["  ", " E", "BE"],
    &["AEB", " B ", "B  "],
    &["EEE", "E E", "EEA"],
];

/// Tries every offset of the pattern and of its mirror image, and compares every cell of a plane around the grid.
fn fits(pattern: &[&str], grid: &[u8], width: i32) -> bool {
    let at = |row: &[u8], x: i32| usize::try_from(x).ok().and_then(|x| row.get(x).copied());
    let in_grid = |x: i32, y: i32| at(grid, y * width + x).filter(|_| (0..width).contains(&x)).unwrap_or(b' ');
    let in_pattern = |x: i32, y: i32| pattern.get(usize::try_from(y).ok()?).and_then(|row| at(row.as_bytes(), x));
    let square = |reach: i32| (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| (x, y)));
    [1, -1].into_iter().any(|sense| {
        square(4).any(|(left, top)| {
            let agree = |(x, y)| match (in_pattern(sense * (x - left), y - top).unwrap_or(b' '), in_grid(x, y)) {
                (b'E', laid) => laid != b' ',
                (wanted, laid) => wanted == laid,
            };
            (0..width * width).all(|cell| agree((cell % width, cell / width))) && square(7).all(agree)
        })
    })
}

#[test]
fn every_grid_of_two_items_matches_as_a_brute_force_search_says() {
    let recipe = |(nth, pattern): (usize, &&[&str])| {
        let keys = [("A", "'core:coal'"), ("B", "'core:stick'"), ("E", "{ item = ['core:coal', 'core:stick'] }")];
        let used = keys.iter().filter(|(key, _)| pattern.concat().contains(key));
        let key: String = used.map(|(key, item)| format!("key.{key} = {item}\n")).collect();
        format!("[recipe.{nth}]\ntype = 'core:crafting'\npattern = {pattern:?}\n{key}outputs = ['core:dirt']\n")
    };
    let game = Game::new(plain_and(&PATTERNS.iter().enumerate().map(recipe).collect::<String>()));
    let (generation, stacks) =
        (game.server.generation(), [Stack::EMPTY, game.stack("coal", 2), game.stack("stick", 1)]);
    let mut matched = BTreeSet::new();
    for (menu, width) in [("core:inventory", 2), ("core:crafting_table", 3)] {
        let menu = &generation.menus[generation.menus.find(menu).unwrap()];
        for number in 0..3usize.pow(width * width) {
            let digits = || (0..width * width).map(|cell| number / 3usize.pow(cell) % 3);
            let (grid, slots): (Vec<u8>, Vec<Stack>) = digits().map(|digit| (b" AB"[digit], stacks[digit])).unzip();
            let filled = |text: &[u8]| text.iter().filter(|it| **it != b' ').count();
            let could_fit = |nth: &usize| filled(PATTERNS[*nth].concat().as_bytes()) == filled(&grid);
            let expected: BTreeSet<usize> =
                (0..PATTERNS.len()).filter(could_fit).filter(|nth| fits(PATTERNS[*nth], &grid, width as i32)).collect();
            let found = crafts(menu, &slots, generation).into_iter().filter_map(|it| it.recipe.id.name().parse().ok());
            assert_eq!(found.collect::<BTreeSet<usize>>(), expected, "{:?}", String::from_utf8_lossy(&grid));
            matched.extend(expected);
        }
    }
    assert_eq!(matched.len(), PATTERNS.len());
}
