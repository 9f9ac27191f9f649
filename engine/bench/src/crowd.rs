//! Remote players walking apart over real connections on loopback, while the server ticks a large factory in real time.

use std::{
    f32::consts::TAU,
    net::Ipv4Addr,
    path::Path,
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};
use glam::IVec3;
use packwright_client::Replica;
use packwright_content::Status;
use packwright_loader::Loader;
use packwright_net::{Guest, Host, Identity, JoinOptions, Library, Limits, Link, Listener};
use packwright_protocol::{Action, PlayerKey, Profile, ServerEnd, Shelf, TICK_RATE};
use packwright_sources::Sources;
use packwright_world::Intent;
use serde_json::json;

use crate::{
    Options, Row,
    process::own_peak_bytes,
    row::median,
    sleep,
    world::{World, pack},
};

const TICK: Duration = Duration::from_millis(1000 / TICK_RATE as u64);
const VIEW_DISTANCE: u8 = 6;

/// Passes players to the thread that ticks.
struct Door(mpsc::Sender<(ServerEnd, Shelf, Profile)>);

impl Host for Door {
    fn admit(&self, _: PlayerKey) -> Result<(), String> {
        Ok(())
    }

    fn join(&self, end: ServerEnd, shelf: Shelf, key: PlayerKey, name: String) -> Result<(), String> {
        self.0.send((end, shelf, Profile { key, name, is_operator: false })).map_err(|error| error.to_string())
    }
}

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let (players, machines, ticks) = if options.tiny { (3, 20, 20) } else { (50, 10_000, 30 * TICK_RATE) };
    let library = Library::default();
    let mut world = factory(&library, machines, options.seed)?;
    let (folder, (door, arrivals)) = (tempfile::tempdir()?, mpsc::channel());
    let identity = Identity::load_or_create(&folder.path().join("server.key"))?;
    let listener =
        Listener::bind((Ipv4Addr::LOCALHOST, 0).into(), &identity, Arc::new(Door(door)), library, Limits::default())?;
    let address = listener.address().to_string();

    let mut crowd = thread::scope(|scope| {
        let joining = scope.spawn(|| (0..players).map(|number| join(&address, folder.path(), number)).collect());
        while !joining.is_finished() {
            if let Ok((end, shelf, profile)) = arrivals.recv_timeout(TICK) {
                world.server.join(end, shelf, profile).map_err(anyhow::Error::msg)?;
            }
        }
        joining.join().unwrap_or_else(|_| Err::<Vec<_>, _>(anyhow!("a client crashed")))
    })?;
    let start = crowd[0].0.body().feet;
    let (times, seconds) = thread::scope(|scope| {
        let walking = scope.spawn(|| walk(&mut crowd, ticks));
        let (started, mut times) = (Instant::now(), Vec::new());
        in_real_time(ticks, |_| {
            times.push(world.seconds_per_tick(1));
            Ok(())
        })?;
        let seconds = started.elapsed().as_secs_f64();
        walking.join().map_err(|_| anyhow!("a client crashed"))?.map(|()| (times, seconds))
    })?;

    ensure!(world.server.online().len() == players, "only {} players are left", world.server.online().len());
    let walked = median(crowd.iter().map(|(replica, _)| (replica.body().feet - start).with_y(0.0).length()));
    ensure!(options.tiny || walked > 16.0, "most players walked only {walked:.1} blocks");
    let all = world.server.machines();
    let working = all.handles().into_iter().filter(|it| all.look(*it).status() == Status::Working).count();
    ensure!(working >= machines as usize, "only {working} machines are working");

    let worst = times.iter().copied().fold(0.0, f64::max);
    let details = json!({
        "server": {
            "ticks_per_second": f64::from(ticks) / seconds,
            "median_tick_milliseconds": median(times) * 1e3,
            "worst_tick_milliseconds": worst * 1e3,
        },
        "clients": { "median_blocks_walked": walked },
        "both": { "peak_bytes": own_peak_bytes()? },
    });
    let case = format!("the time that a tick has, over the worst with {players} players and {machines} machines");
    Ok(vec![Row { name: "crowd", case, ratio: TICK.as_secs_f64() / worst, details }])
}

/// The built-in packs' land, and furnaces further off than anyone walks.
fn factory(library: &Library, machines: i32, seed: u64) -> Result<World> {
    let packs = [Sources::read(&[] as &[&str])?.packs(), &[pack(sleep::CONTENT)]].concat();
    let (outcome, content) = Loader::default().load_for_guests(&packs);
    let (generation, content) = outcome.generation.zip(content).context("the generated pack does not load")?;
    library.publish(&generation, content);
    let mut world = World::on_terrain(&generation, seed);
    for number in 0..machines {
        let furnace = world.place("furnace", IVec3::new(10_000 + number % 100, 1, number / 100))?;
        world.insert(furnace, "input", "ore", 1_000_000)?;
        world.insert(furnace, "power", "energy", 1_000_000_000)?;
        // So that their runs end on different ticks.
        if number % 100 == 0 {
            world.seconds_per_tick(1);
        }
    }
    Ok(world)
}

fn join(address: &str, folder: &Path, number: usize) -> Result<(Replica, Link)> {
    let (name, options) = (format!("p{number}"), JoinOptions::new(folder.join("known.toml"), folder.join("pieces")));
    let Guest { end, shelf, link } =
        Guest::join(address, &Identity::load_or_create(&folder.join(&name))?, &name, &options)?;
    let mut replica = Replica::new(end, shelf)?;
    replica.act(Action::SetViewDistance(VIEW_DISTANCE))?;
    Ok((replica, link))
}

/// Each heads their own way, and veers now and then so that no wall holds them for long.
fn walk(crowd: &mut [(Replica, Link)], ticks: u32) -> Result<()> {
    let spread = TAU / crowd.len() as f32;
    in_real_time(ticks, |tick| {
        for (number, (replica, _)) in crowd.iter_mut().enumerate() {
            let yaw = spread * number as f32 + (tick as f32 / 40.0).sin();
            replica.receive()?;
            replica.take_changes();
            replica.act(Action::Move(Intent { forward: 1, jump: true, yaw, ..Intent::default() }))?;
        }
        Ok(())
    })
}

/// A late step is not made up for, so it lowers the rate.
fn in_real_time(ticks: u32, mut step: impl FnMut(u32) -> Result<()>) -> Result<()> {
    let mut due = Instant::now();
    for tick in 0..ticks {
        step(tick)?;
        due = (due + TICK).max(Instant::now());
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    Ok(())
}
