//! A local game that is drawn off-screen, one timed frame at a time.

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use glam::UVec2;
use packwright::{Connection, LocalServer, Mesher, PlayerKey, Profile, ServerOptions, Sources};
use packwright_client::{Atmosphere, Camera, Client, Meshing, Replica, Scene, Settings};
use packwright_protocol::Action;
use packwright_render::{Gpu, Renderer};
use packwright_ui::Viewport;
use packwright_world::EDGE;

const PATIENCE: Duration = Duration::from_secs(120);
/// Frames come no faster than a common display's, which leaves the server the time that it would have in a game.
const FRAME: Duration = Duration::from_micros(16_667);

#[derive(Clone, Copy)]
pub(super) struct Display<'a> {
    pub gpu: &'a Gpu,
    pub size: UVec2,
    pub view_distance: u8,
}

/// In milliseconds.
#[derive(Clone, Copy)]
pub(super) struct FrameTime {
    /// Until the GPU has finished.
    pub whole: f64,
    /// Until the frame has been handed to the GPU.
    pub cpu: f64,
}

pub(super) trait Viewer: Sized {
    fn join(connection: Connection, display: Display<'_>) -> Result<Self>;
    fn scene(&mut self, seconds: f64, display: Display<'_>) -> Result<Scene<'_>>;
    fn replica(&self) -> &Replica;
    fn has_shown_all(&self) -> bool;
}

impl Viewer for Client {
    fn join(Connection { end, shelf }: Connection, display: Display<'_>) -> Result<Self> {
        Ok(Self::with_mods(end, shelf, Viewport::new(display.size), display.view_distance, packwright::mods())?)
    }

    fn scene(&mut self, seconds: f64, display: Display<'_>) -> Result<Scene<'_>> {
        Ok(self.frame(seconds, Viewport::new(display.size))?)
    }

    fn replica(&self) -> &Replica {
        self.replica()
    }

    fn has_shown_all(&self) -> bool {
        self.has_shown_all()
    }
}

/// Sees the blocks and the sky that a [`Client`] would, and has no page engine.
pub(super) struct Bare {
    replica: Replica,
    meshing: Meshing,
}

impl Viewer for Bare {
    fn join(Connection { end, shelf }: Connection, display: Display<'_>) -> Result<Self> {
        let mut replica = Replica::new(end, shelf)?;
        replica.act(Action::SetViewDistance(display.view_distance))?;
        Ok(Self { meshing: Meshing::new(replica.generation()), replica })
    }

    fn scene(&mut self, seconds: f64, display: Display<'_>) -> Result<Scene<'_>> {
        let Self { replica, meshing } = self;
        replica.receive()?;
        let (columns, cells) = replica.take_changes();
        meshing.mark(&columns, &cells);
        let camera = Camera {
            eye: replica.body().eye(),
            direction: replica.character().stance.intent.direction(),
            field_of_view: f32::from(Settings::default().field_of_view).to_radians(),
            horizon: (i32::from(display.view_distance) * EDGE) as f32,
        };
        let work = meshing.plan_frame(replica.surroundings(), camera.eye);
        let atmosphere = Atmosphere { sky: replica.sky(), seconds, is_submerged: false };
        Ok(Scene { atmosphere, ..Scene::of_blocks(meshing.baked(), work, Some(camera)) })
    }

    fn replica(&self) -> &Replica {
        &self.replica
    }

    fn has_shown_all(&self) -> bool {
        self.meshing.is_done()
    }
}

pub(super) struct Game<'a, V> {
    pub viewer: V,
    pub renderer: Renderer,
    /// The milliseconds from reading the packs to the first frame with blocks in it, and to the first with all.
    pub start_up: [f64; 2],
    display: Display<'a>,
    canvas: wgpu::Texture,
    started: Instant,
    _server: LocalServer,
}

impl<'a, V: Viewer> Game<'a, V> {
    /// Plays the built-in packs and `pack` until the whole view is drawn.
    pub(super) fn start(pack: &Path, options: ServerOptions, display: Display<'a>) -> Result<Self> {
        let started = Instant::now();
        let server = LocalServer::start(Sources::read(&[pack])?, options)?;
        let connection =
            server.connect(Profile { key: PlayerKey([1; 32]), name: "Bench".into(), is_operator: true })?;
        let renderer = Renderer::new(display.gpu, Renderer::OFF_SCREEN, Mesher::Auto);
        let (viewer, canvas) = (V::join(connection, display)?, renderer.canvas(display.size));
        let mut game = Self { viewer, renderer, start_up: [0.0; 2], display, canvas, started, _server: server };
        game.frames_until("show a block", |game| game.renderer.counts().drawn > 0)?;
        game.start_up[0] = milliseconds_since(started);
        game.frames_until("show the whole view", |game| game.has_every_column() && game.viewer.has_shown_all())?;
        game.start_up[1] = milliseconds_since(started);
        Ok(game)
    }

    fn has_every_column(&self) -> bool {
        let (replica, reach) = (self.viewer.replica(), i32::from(self.display.view_distance));
        let middle = packwright_world::section_of(replica.body().feet.floor().as_ivec3());
        let square = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |z| glam::IVec3::new(x, 0, z)));
        let mut disc = square.filter(|offset| offset.length_squared() <= reach * reach);
        disc.all(|offset| replica.world().section(middle.with_y(0) + offset).is_some())
    }

    pub(super) fn frame(&mut self) -> Result<FrameTime> {
        let start = Instant::now();
        let scene = self.viewer.scene(self.started.elapsed().as_secs_f64(), self.display)?;
        self.renderer.prepare(&scene);
        self.renderer.draw(&scene, &self.canvas);
        let cpu = milliseconds_since(start);
        self.display.gpu.wait()?;
        let whole = milliseconds_since(start);
        thread::sleep(FRAME.saturating_sub(start.elapsed()));
        Ok(FrameTime { whole, cpu })
    }

    pub(super) fn frames(&mut self, count: usize) -> Result<Vec<FrameTime>> {
        (0..count).map(|_| self.frame()).collect()
    }

    /// At least one.
    pub(super) fn frames_until(&mut self, aim: &str, is_met: impl Fn(&Self) -> bool) -> Result<Vec<FrameTime>> {
        let (deadline, mut frames) = (Instant::now() + PATIENCE, vec![self.frame()?]);
        while !is_met(self) {
            ensure!(Instant::now() < deadline, "the game did not {aim} within {} seconds", PATIENCE.as_secs());
            frames.push(self.frame()?);
        }
        Ok(frames)
    }
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}
