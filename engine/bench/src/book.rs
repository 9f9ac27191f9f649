//! Typing a letter in a recipe book's search field, with very many recipes and with few.

use std::{collections::BTreeSet, fmt::Write, time::Instant};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use packwright_client::Input;
use packwright_recipe_book::PAGE_SIZE;
use serde_json::json;

use crate::{
    Options, Row,
    desk::{Desk, tap},
    process::own_peak_bytes,
    row::{median, median_ratio},
    world::load,
};

/// Names are three of these, as real ones are a colour, a material and a shape.
const WORDS: usize = 200;
const MATERIALS: usize = 30;
const SEARCHES_IN_A_ROUND: usize = 10;
const BENCH: &str = "recipe_type.making = {}\nrecipe_book.all = {}\nscreen.bench = { width = 176, height = 166 }\n\
    [menu.bench]\npersonal = true\nscreen = 'bench'\ncontainers = [{ name = 'grid', slots = 9 }]\ncrafting = { type = 'making', width = 3 }\n\
    recipe_book = { book = 'all', layout = { type = 'crafting', width = 3, height = 3 } }\n";

/// A real client with the book open, in which every recipe has a result of its own.
struct Reader {
    desk: Desk,
    names: Vec<String>,
    seconds_to_open: f64,
}

fn words(random: &mut Rng) -> Vec<String> {
    let syllable =
        |random: &mut Rng| [&b"bcdfghklmnprstvw"[..], b"aeiou"].map(|all| char::from(all[random.usize(..all.len())]));
    (0..WORDS).map(|_| (0..random.usize(2..5)).flat_map(|_| syllable(random)).collect()).collect()
}

impl Reader {
    fn new(recipe_count: usize, words: &[String], random: &mut Rng) -> Result<Self> {
        let (mut names, mut content) = (BTreeSet::new(), format!("{BENCH}[item]\n"));
        while names.len() < recipe_count {
            names.insert([0; 3].map(|_| &*words[random.usize(..WORDS)]).join("_"));
        }
        (0..MATERIALS).try_for_each(|number| writeln!(content, "m{number} = {{}}"))?;
        names.iter().try_for_each(|name| writeln!(content, "{name} = {{}}"))?;
        content += "[recipe]\n";
        for name in &names {
            let [a, b, c] = [0; 3].map(|_| random.usize(..MATERIALS));
            writeln!(
                content,
                "{name} = {{ type = 'making', inputs = ['m{a}', 'm{b}', 'm{c}'], outputs = ['{name}'] }}"
            )?;
        }
        let mut desk = Desk::new(&load(&content)?)?;
        (0..MATERIALS / 2).for_each(|number| _ = desk.server.console(&format!("as Ada give m{number} 9")));
        desk.frame(tap(&["E"]))?;
        let started = Instant::now();
        desk.click("book:toggle")?;
        desk.click("book:search")?;
        let (seconds_to_open, names) =
            (started.elapsed().as_secs_f64(), names.iter().map(|it| it.replace('_', " ")).collect());
        Ok(Self { desk, names, seconds_to_open })
    }

    /// Types each text a letter at a time, and checks each page against a scan of all the names.
    fn seconds_per_letter(&mut self, texts: &[&str]) -> Result<f64> {
        let (mut pages, mut seconds) = (Vec::new(), 0.0);
        for (text, length) in texts.iter().flat_map(|text| (1..=text.len()).map(move |length| (text, length))) {
            if length == 1 {
                self.desk.frame([tap(&["ControlLeft", "A"]), tap(&["Backspace"])].concat())?;
            }
            seconds += self.desk.frame([Input::Text(text[length - 1..length].into())])?;
            let page = self.desk.replica.book().and_then(|it| it.page.clone()).context("the book is not open")?;
            pages.push((&text[..length], page));
        }
        for (typed, page) in &pages {
            let expected: Vec<&str> =
                self.names.iter().filter(|name| name.contains(typed)).map(String::as_str).collect();
            let shown = page
                .buttons
                .iter()
                .map(|it| self.desk.replica.catalog().resource_title(it.results[0].resource, "").to_lowercase());
            ensure!(shown.eq(expected.iter().take(PAGE_SIZE).copied()), "{typed:?} shows the wrong recipes");
            ensure!(
                page.page.1 == expected.len().div_ceil(PAGE_SIZE).max(1),
                "{typed:?} has the wrong number of pages"
            );
        }
        Ok(seconds / pages.len() as f64)
    }
}

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let ((many, rounds), mut random) =
        (if options.tiny { (1000, 1) } else { (50_000, 31) }, Rng::with_seed(options.seed));
    let words = words(&mut random);
    let [mut large, mut small] = [Reader::new(many, &words, &mut random)?, Reader::new(500, &words, &mut random)?];
    let round = |_| {
        let texts = [0; SEARCHES_IN_A_ROUND].map(|_| &*words[random.usize(..WORDS)]);
        Ok([large.seconds_per_letter(&texts)?, small.seconds_per_letter(&texts)?])
    };
    let times = (0..rounds).map(round).collect::<Result<Vec<_>>>()?;
    let of = |which: usize| times.iter().map(move |pair| pair[which]);
    let details = json!({
        "many": { "microseconds": median(of(0)) * 1e6, "opening_milliseconds": large.seconds_to_open * 1e3, "peak_bytes": own_peak_bytes()? },
        "few": { "microseconds": median(of(1)) * 1e6, "opening_milliseconds": small.seconds_to_open * 1e3 },
    });
    let case = format!("typing a letter in a book of {many} recipes, over the same in one of 500");
    Ok(vec![Row { name: "book", case, ratio: median_ratio(of(0), of(1)), details }])
}
