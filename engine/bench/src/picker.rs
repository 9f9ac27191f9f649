//! A frame of the item picker as it scrolls, with very many items and with few.

use std::{fmt::Write, time::Instant};

use anyhow::{Context, Result, ensure};
use packwright_client::Input;
use packwright_content::Resource;
use serde_json::json;

use crate::{
    Options, Row,
    desk::{Desk, tap},
    process::own_peak_bytes,
    row::{median, median_ratio},
    world::load,
};

const COLUMNS: usize = 11;

struct Browser {
    desk: Desk,
    lines: usize,
    top_line: usize,
    seconds_to_open: f64,
}

impl Browser {
    fn new(items: usize) -> Result<Self> {
        let mut content = String::from("[item]\n");
        (0..items).try_for_each(|item| writeln!(content, "i{item:06} = {{}}"))?;
        let (mut desk, started) = (Desk::new(&load(&content)?)?, Instant::now());
        desk.frame(tap(&["P"]))?;
        Ok(Self { desk, lines: items / COLUMNS - 8, top_line: 0, seconds_to_open: started.elapsed().as_secs_f64() })
    }

    fn scroll(&mut self, random: &mut fastrand::Rng) -> Result<f64> {
        let line = (self.top_line + random.usize(self.lines / 4..self.lines / 2)) % self.lines;
        let seconds =
            self.desk.frame([Input::Scroll(line as i32 - std::mem::replace(&mut self.top_line, line) as i32)])?;
        let first =
            self.desk.interface.front().and_then(|it| it.stack_in("cell[0]")).context("the first cell is empty")?;
        let expected = self.desk.replica.generation().items.find(&format!("b:i{:06}", line * COLUMNS));
        ensure!(Some(first.resource) == expected.map(Resource::of_item), "line {line} starts with another item");
        Ok(seconds)
    }
}

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let (many, rounds) = if options.tiny { (1000, 1) } else { (50_000, 301) };
    let ([mut large, mut small], mut random) =
        ([Browser::new(many)?, Browser::new(500)?], fastrand::Rng::with_seed(options.seed));
    let times = (0..rounds)
        .map(|_| Ok([large.scroll(&mut random)?, small.scroll(&mut random)?]))
        .collect::<Result<Vec<_>>>()?;
    let of = |which: usize| times.iter().map(move |pair| pair[which]);
    let describe = |which, browser: &mut Browser| -> Result<_> {
        let letter = browser.desk.frame([Input::Text("7".into())])?;
        Ok(
            json!({ "milliseconds": median(of(which)) * 1e3, "to_open": browser.seconds_to_open * 1e3, "for_a_letter": letter * 1e3 }),
        )
    };
    let details = json!({ "many": describe(0, &mut large)?, "few": describe(1, &mut small)?, "process": { "peak_bytes": own_peak_bytes()? } });
    let case = format!("a frame of scrolling {many} items, over the same of 500");
    Ok(vec![Row { name: "picker", case, ratio: median_ratio(of(0), of(1)), details }])
}
