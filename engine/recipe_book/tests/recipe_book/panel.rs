use std::{fmt::Write, sync::Arc};

use fastrand::Rng;
use packwright_content::Generation;
use packwright_recipe_book::{Catalogue, Input, Page, Panel};

use crate::{load, names, stack};

fn open(generation: &Arc<Generation>, menu: &str) -> Panel {
    Panel::new(&Catalogue::new(generation.clone()), generation.menus.find(menu).unwrap(), "en_us")
}

fn after(panel: &mut Panel, input: Input) -> Page {
    panel.navigate(&input);
    panel.page().0
}

fn results(generation: &Arc<Generation>, page: &Page) -> Vec<String> {
    page.buttons.iter().map(|it| names(generation, &it.results)).collect()
}

/// Dish `n` is under tab `n / 10`.
fn dishes(count: usize) -> Arc<Generation> {
    let mut content = String::from("item.salt = {}\n");
    for number in 0..count {
        let tab = number / 10;
        if number % 10 == 0 {
            writeln!(
                content,
                "recipe_book_category.t{tab} = {{ book = 'pot', recipe_type = 'cooking', icon = 'd{number}' }}"
            )
            .unwrap();
        }
        writeln!(content, "item.d{number} = {{}}\nrecipe.d{number} = {{ type = 'cooking', category = 't{tab}', inputs = ['salt'], outputs = ['d{number}'] }}").unwrap();
    }
    load(&content)
}

#[test]
fn a_page_has_twenty_buttons_and_four_tabs() {
    for (count, pages, tab_pages) in [(0, 1, 1), (20, 1, 1), (21, 2, 1), (40, 2, 1), (41, 3, 2)] {
        let page = open(&dishes(count), "demo:pot").page().0;
        assert_eq!((page.buttons.len(), page.page, page.tab_page), (count.min(20), (0, pages), (0, tab_pages)));
    }
    let generation = dishes(45);
    let mut panel = open(&generation, "demo:pot");
    let last = after(&mut panel, Input::TurnPage(9));
    assert_eq!(
        (results(&generation, &last), last.page),
        (["d40", "d41", "d42", "d43", "d44"].map(String::from).into(), (2, 3))
    );
    assert_eq!(after(&mut panel, Input::TurnPage(-1)).page, (1, 3));
    let tabs = after(&mut panel, Input::TurnTabs(1));
    assert_eq!(
        (tabs.tabs.len(), names(&generation, &[tabs.tabs[0].icon]), tabs.is_search_tab),
        (1, "d40".into(), true)
    );
    assert!(after(&mut panel, Input::Tab(Some(1))).is_search_tab);
    let fifth = after(&mut panel, Input::Tab(Some(0)));
    assert_eq!(
        (fifth.buttons.len(), fifth.page, fifth.tabs[0].is_selected, fifth.is_search_tab),
        (5, (0, 1), true, false)
    );
}

#[test]
fn searching_finds_what_a_scan_of_every_name_does() {
    let (mut random, mut content, mut buttons) = (Rng::with_seed(7), String::new(), Vec::<Vec<String>>::new());
    let word = |random: &mut Rng| String::from_iter((0..random.usize(1..5)).map(|_| random.char('a'..='d')));
    for number in 0..900 {
        let name = format!("{}_{}_{number}", word(&mut random), word(&mut random));
        // One group is long enough to cross words of the sets of rows.
        match buttons.last_mut().filter(|_| random.u8(..3) == 0 || (300..450).contains(&number)) {
            Some(group) => group.push(name.clone()),
            None => buttons.push(vec![name.clone()]),
        }
        let group = buttons.len();
        writeln!(
            content,
            "item.{name} = {{}}\nrecipe.r{number} = {{ type = 'cooking', group = 'g{group}', outputs = ['{name}'] }}"
        )
        .unwrap();
    }
    let generation = load(&content);
    let mut panel = open(&generation, "demo:pot");
    for round in 0..300 {
        let text =
            String::from_iter((0..random.usize(..7)).map(|_| char::from(*random.choice(b"aabbcdAB 1").unwrap())));
        // Every third is all of some name, perhaps with a letter too many.
        let name = buttons[random.usize(..buttons.len())][0].replace('_', " ") + ["", "1"][round % 2];
        let text = if round % 3 == 0 { name } else { text };
        let matching = |group: &Vec<String>| {
            let found = group.iter().filter(|it| it.replace('_', " ").contains(&text.to_lowercase()));
            Some(found.cloned().collect::<Vec<_>>().join("|")).filter(|it| !it.is_empty())
        };
        let expected: Vec<_> = buttons.iter().filter_map(matching).collect();
        let (pages, turn) = (expected.len().div_ceil(20).max(1), random.usize(..5));
        panel.navigate(&Input::Search(text.clone()));
        let (page, number) = (after(&mut panel, Input::TurnPage(turn as isize)), turn.min(pages - 1));
        assert_eq!(page.page, (number, pages), "{text:?}");
        assert_eq!(
            results(&generation, &page),
            Vec::from_iter(expected.into_iter().skip(number * 20).take(20)),
            "{text:?}"
        );
    }
}

#[test]
fn alternatives_keep_their_sources_through_sorting_and_filtering() {
    let generation = load(
        r#"item = { oak = {}, ash = {}, salt = {}, one = {}, two = {}, three = {} }
        recipe.one = { type = "cooking", group = "g", pattern = ["W ", "WW"], key = { W = "oak" }, outputs = ["one"] }
        recipe.three = { type = "cooking", inputs = [{ item = ["ash", "salt"] }, "ash", "ash"], outputs = ["three"] }
        recipe.two = { type = "cooking", group = "g", inputs = [{ item = ["ash", "salt"] }, "ash"], outputs = [{ item = "two", amount = 2 }] }"#,
    );
    let (mut panel, recipe) = (open(&generation, "demo:pot"), |name| (generation.recipes.find(name).unwrap(), 0));
    assert_eq!(results(&generation, &panel.page().0), ["one|two 2", "three"]);
    // The first ingredient must be the salt, for there to be any ash left.
    panel.set_stock([stack(&generation, "ash", 1), stack(&generation, "salt", 1)]);
    let page = after(&mut panel, Input::OpenAlternatives(0));
    let flags: Vec<_> = page.buttons.iter().map(|it| (it.is_craftable, it.has_several)).collect();
    assert_eq!((results(&generation, &page)[0].as_str(), flags), ("two 2", vec![(true, true), (false, false)]));
    let (_, all) = page.alternatives.unwrap();
    assert_eq!(
        Vec::from_iter(all.iter().map(|it| (it.source, it.is_craftable))),
        [(recipe("demo:two"), true), (recipe("demo:one"), false)]
    );
    assert_eq!(
        (all[1].width, Vec::from_iter(all[1].grid.iter().map(|it| names(&generation, it)))),
        (2, ["oak", "", "oak", "oak"].map(String::from).into())
    );

    panel.set_filtering(true);
    let page = after(&mut panel, Input::OpenAlternatives(0));
    assert_eq!(
        (page.buttons.len(), page.buttons[0].has_several, page.alternatives.unwrap().1[0].source),
        (1, false, recipe("demo:two"))
    );
    panel.set_stock([stack(&generation, "ash", 3)]);
    assert_eq!(results(&generation, &after(&mut panel, Input::CloseAlternatives)), ["two 2", "three"]);
}

#[test]
fn two_books_of_one_type_do_not_search_each_other() {
    let generation = load(
        r#"item = { pork_stew = {}, stewed_pears = {} }
        recipe_book.oven = {}
        machine.oven = { recipe_type = "cooking", traits = [{ name = "input", type = "items", io = "in" }] }
        menu.oven = { machine = "oven", recipe_book = { book = "oven" } }
        recipe_book_category.soups = { book = "pot", recipe_type = "cooking", icon = "pork_stew" }
        recipe_book_category.bakes = { book = "oven", recipe_type = "cooking", icon = "pork_stew" }
        recipe.stew = { type = "cooking", category = "soups", outputs = ["pork_stew"] }
        recipe.pears = { type = "cooking", category = "bakes", outputs = ["stewed_pears"] }"#,
    );
    for (menu, tab, result) in [("demo:pot", "demo:soups", "pork_stew"), ("demo:oven", "demo:bakes", "stewed_pears")] {
        let page = after(&mut open(&generation, menu), Input::Search("STEW".into()));
        assert_eq!(
            (Vec::from_iter(page.tabs.iter().map(|it| it.id.as_str())), results(&generation, &page)),
            (vec![tab], vec![result.into()])
        );
    }
}
