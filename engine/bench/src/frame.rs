//! The demo world's frames, beside the same with no screens, HUD or mods, and its worst frames across disturbances.

mod game;

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use glam::UVec2;
use packwright::ServerOptions;
use packwright_client::{Client, Input};
use packwright_render::Gpu;
use packwright_save::Store;
use serde_json::{Value, json};

use self::game::{Bare, Display, FrameTime, Game, Viewer};
use crate::{
    Options, Row,
    row::{median, median_ratio},
};

/// The ticks from one save to the next, in the game that saves.
const SAVE_INTERVAL: u64 = 10;

/// What one start of a game measured.
struct Steady {
    frames: Vec<FrameTime>,
    start_up: [f64; 2],
    sections_drawn: usize,
}

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let (gpu, scratch) = (Gpu::off_screen()?, tempfile::tempdir()?);
    let (size, view_distance, rounds, count) = match options.tiny {
        true => (UVec2::new(320, 180), 1, 1, 3),
        false => (UVec2::new(1280, 720), if gpu.is_software() { 4 } else { 12 }, 5, 60),
    };
    let (display, pack) = (Display { gpu: &gpu, size, view_distance }, &scratch.path().join("pack"));
    let server = ServerOptions { seed: options.seed, ..ServerOptions::default() };
    let bare_packs = &scratch.path().join("bare");
    write_pack(pack, "bench")?;
    // An empty pack takes the place of the built-in one that has a mod.
    write_pack(bare_packs, "hearth")?;

    let (mut demo, mut bare) = (Vec::new(), Vec::new());
    let (mut reload, mut save, mut screen) = (Vec::new(), Vec::new(), Vec::new());
    for round in 0..rounds {
        bare.push(steady(&mut Game::<Bare>::start(bare_packs, server.clone(), display)?, count)?);
        let mut game = Game::<Client>::start(pack, server.clone(), display)?;
        demo.push(steady(&mut game, count)?);
        reload.push(across_a_reload(&mut game, pack, round + 1)?);
        screen.push(across_opening_a_screen(&mut game)?);
        drop(game);
        let world = scratch.path().join(format!("world{round}"));
        let saving = ServerOptions { world: Some(world.clone()), save_interval: SAVE_INTERVAL, ..server.clone() };
        save.push(across_a_save(&mut Game::start(pack, saving, display)?, &world)?);
    }

    let setting =
        format!("at {}x{} and a view distance of {view_distance}, on {}", size.x, size.y, gpu.adapter.get_info().name);
    let usual = |games: &[Steady]| Vec::from_iter(games.iter().map(|it| median(it.frames.iter().map(|it| it.whole))));
    let first = |games: &[Steady]| Vec::from_iter(games.iter().map(|it| it.start_up[0]));
    let against_bare = |case: &str, cost: &dyn Fn(&[Steady]) -> Vec<f64>, details: fn(&[Steady]) -> Value| Row {
        name: "frame",
        case: format!("{case} of the demo, over that with no screens, HUD or mods, {setting}"),
        ratio: median_ratio(cost(&demo), cost(&bare)),
        details: json!({ "demo": details(&demo), "bare": details(&bare) }),
    };
    let undisturbed: Vec<_> = demo.iter().map(|game| game.frames.clone()).collect();
    let against_usual = |(event, rounds): (&str, Vec<Vec<FrameTime>>)| Row {
        name: "frame",
        case: format!("the worst frame across {event}, over the usual frame"),
        ratio: median_ratio(rounds.iter().map(|frames| worst(frames, |it| it.whole)), usual(&demo)),
        details: json!({ "disturbed": worst_details(&rounds), "undisturbed": worst_details(&undisturbed) }),
    };
    let mut rows =
        vec![against_bare("a frame", &usual, frame_details), against_bare("the first frame", &first, start_details)];
    rows.extend([("a reload", reload), ("a save", save), ("opening a screen", screen)].map(against_usual));
    Ok(rows)
}

fn steady(game: &mut Game<'_, impl Viewer>, count: usize) -> Result<Steady> {
    Ok(Steady { frames: game.frames(count)?, start_up: game.start_up, sections_drawn: game.renderer.counts().drawn })
}

/// It has no terrain, so the built-in packs are loaded beside it.
fn write_pack(pack: &Path, id: &str) -> Result<()> {
    fs::create_dir_all(pack.join("content"))?;
    fs::write(pack.join("pack.toml"), format!("format = 1\nid = \"{id}\"\nversion = \"1.0.0\"\n"))?;
    tint_a_block(pack, 0)
}

fn tint_a_block(pack: &Path, tint: u32) -> Result<()> {
    Ok(fs::write(pack.join("content/marker.toml"), format!("block.marker.tints = [\"#{tint:06x}\"]\n"))?)
}

/// A change of looks is the dearest kind: all is baked, lit and meshed again.
fn across_a_reload(game: &mut Game<'_, Client>, pack: &Path, tint: u32) -> Result<Vec<FrameTime>> {
    let (looks, before) = (game.viewer.replica().generation().look_hash, game.renderer.counts());
    tint_a_block(pack, tint)?;
    let frames = game.frames_until("reload", |game| {
        game.viewer.replica().generation().look_hash != looks && game.viewer.has_shown_all()
    })?;
    let after = game.renderer.counts();
    let meshed = after.meshed_on_cpu + after.meshed_on_gpu - before.meshed_on_cpu - before.meshed_on_gpu;
    ensure!(meshed >= after.held, "the reload left sections with their old looks");
    Ok(frames)
}

fn across_opening_a_screen(game: &mut Game<'_, Client>) -> Result<Vec<FrameTime>> {
    [true, false].into_iter().try_for_each(|is_down| game.viewer.handle(Input::Key("E".into(), is_down)))?;
    let opening = game.frames_until("open the inventory", |game| game.viewer.replica().menu().is_some())?;
    Ok([opening, game.frames(5)?].concat())
}

/// Two writes are waited for, since the first may have begun already.
fn across_a_save(game: &mut Game<'_, Client>, world: &Path) -> Result<Vec<FrameTime>> {
    let written = || world.join(Store::FILE).metadata().and_then(|file| file.modified()).ok();
    let mut frames = Vec::new();
    for _ in 0..2 {
        let before = written();
        frames.extend(game.frames_until("save", |_| written() != before)?);
        frames.extend(game.frames(3)?);
    }
    Ok(frames)
}

fn worst(frames: &[FrameTime], cost: fn(&FrameTime) -> f64) -> f64 {
    frames.iter().map(cost).fold(0.0, f64::max)
}

fn frame_details(games: &[Steady]) -> Value {
    let usual = |cost: fn(&FrameTime) -> f64| median(games.iter().flat_map(|game| &game.frames).map(cost));
    json!({
        "milliseconds": usual(|it| it.whole),
        "cpu_milliseconds": usual(|it| it.cpu),
        "sections_drawn": games[0].sections_drawn,
    })
}

fn start_details(games: &[Steady]) -> Value {
    let [first, whole] = [0, 1].map(|nth| median(games.iter().map(|game| game.start_up[nth])));
    json!({ "first_frame_milliseconds": first, "whole_view_milliseconds": whole })
}

fn worst_details(rounds: &[Vec<FrameTime>]) -> Value {
    let of = |cost: fn(&FrameTime) -> f64| median(rounds.iter().map(|frames| worst(frames, cost)));
    json!({ "worst_milliseconds": of(|it| it.whole), "worst_cpu_milliseconds": of(|it| it.cpu) })
}
