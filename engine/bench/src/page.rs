//! A change to one bound value, as far as its pixels, against opening that page.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use packwright::{Loader, Sources};
use packwright_content::{Reading, Target, Value};
use packwright_ui::{Page, Pages, Viewport};
use serde_json::json;

use crate::{
    Options, Row,
    process::own_peak_bytes,
    row::{median, median_ratio},
};

/// A page that is written out, one with tabs and a list, and a generated one.
const SCREENS: [&str; 3] = ["core:furnace", "hearth:kiln", "industry:steam_crusher"];

fn seconds_of<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (started, result) = (Instant::now(), work());
    (started.elapsed().as_secs_f64(), result)
}

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let generation = Loader::default()
        .load(Sources::read(&[""; 0])?.packs())
        .generation
        .context("the built-in packs have errors")?;
    let (pages, viewport) = (Pages::new(&generation), Viewport::new(UVec2::new(1920, 1080)));
    let (mut random, mut rows) = (fastrand::Rng::with_seed(options.seed), Vec::new());
    for (name, reading) in SCREENS.into_iter().flat_map(|it| [(it, Reading::ProgressFraction), (it, Reading::Status)]) {
        let screen =
            &generation.screens[generation.screens.find(name).with_context(|| format!("there is no screen {name}"))?];
        let binding =
            screen.bindings.iter().find(|it| it.reading == reading).context("the screen does not show that")?;
        let show = |page: &mut Page, number: f64| {
            let value = if binding.target == Target::Text {
                Value::Text(format!("Working: {number:.2}"))
            } else {
                Value::Number(number)
            };
            page.set(&binding.element, binding.target.clone(), value);
            page.refresh(0.0);
        };
        let open = |number| {
            let mut page = Page::open(&pages, &screen.page, viewport);
            show(&mut page, number);
            page
        };
        let (mut page, mut times) = (open(0.0), Vec::new());
        for round in 0..if options.tiny { 1 } else { 101 } {
            // Far enough from the last that pixels must change.
            let number = if round % 2 == 0 { 0.55 } else { 0.0 } + random.f64() * 0.4;
            let (cold, fresh) = seconds_of(|| open(number));
            let (changed, paintings) = (seconds_of(|| show(&mut page, number)).0, page.picture().paintings);
            let unchanged = seconds_of(|| show(&mut page, number)).0;
            let is_same = page.picture().pixels.iter().zip(&fresh.picture().pixels).all(|(a, b)| a.abs_diff(*b) <= 2);
            ensure!(
                is_same && paintings == round + 2,
                "the changed page differs from one that is opened with that value"
            );
            ensure!(page.picture().paintings == paintings, "a value that had not changed was painted");
            times.push([cold, changed, unchanged]);
        }
        let of = |which: usize| times.iter().map(move |it| it[which]);
        let details = json!({
            "changed": { "milliseconds": median(of(1)) * 1e3, "peak_bytes": own_peak_bytes()? },
            "unchanged": { "microseconds": median(of(2)) * 1e6 },
            "opened": { "milliseconds": median(of(0)) * 1e3 },
        });
        rows.push(Row {
            name: "page",
            case: format!("{} on {name}", binding.path),
            ratio: median_ratio(of(0), of(1)),
            details,
        });
    }
    Ok(rows)
}
