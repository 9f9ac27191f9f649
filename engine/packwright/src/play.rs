use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use anyhow::Context;
use glam::UVec2;
use packwright_client::Client;
use packwright_content::DEFAULT_LANGUAGE;
use packwright_protocol::{ClientEnd, Shelf};
use packwright_render::{Gpu, Mesher, Renderer};
use packwright_ui::Viewport;

use crate::{LayoutFile, Mods, settings, window};

pub(crate) const WINDOW_SIZE: UVec2 = UVec2::new(1280, 720);
const OFF_SCREEN_TIME: Duration = Duration::from_secs(10);
const OFF_SCREEN_FRAME: Duration = Duration::from_millis(50);

/// A player's place on a server, in this process or another.
pub struct Connection {
    pub end: ClientEnd,
    pub shelf: Shelf,
}

#[derive(Clone, Debug)]
pub struct PlayOptions {
    pub mesher: Mesher,
    /// The code of the mods that have a say in how things look.
    pub mods: Mods,
    /// In sections. The default is the one in the settings, or else 12, or 4 where the CPU has to draw.
    pub view_distance: Option<u8>,
    /// The code of the language to name things in.
    pub language: String,
    /// Where the last frame goes if there is no display.
    pub last_frame: PathBuf,
    /// The file that the pause menu keeps its settings in.
    pub settings: Option<PathBuf>,
    /// The file that keeps where the player has put the HUD's elements.
    pub hud_layout: Option<PathBuf>,
    /// The folder whose `PACK/FILE` wins over that file of a pack's `pages/`.
    pub overrides: Option<PathBuf>,
    /// Setting it, from any thread, ends the game as closing the window does.
    pub quit: Arc<AtomicBool>,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self {
            mesher: Mesher::Auto,
            mods: crate::mods(),
            view_distance: None,
            language: DEFAULT_LANGUAGE.into(),
            last_frame: "packwright.png".into(),
            settings: None,
            hud_layout: None,
            overrides: None,
            quit: Arc::default(),
        }
    }
}

impl PlayOptions {
    pub(crate) fn has_quit(&self) -> bool {
        self.quit.load(Ordering::Relaxed)
    }

    pub(crate) fn join(&self, Connection { end, shelf }: Connection, gpu: &Gpu, size: UVec2) -> anyhow::Result<Client> {
        let settings = self.settings.as_deref().map(settings::read).transpose()?.unwrap_or_default();
        let view_distance =
            self.view_distance.or(settings.view_distance).unwrap_or(if gpu.is_software() { 4 } else { 12 });
        let mut client = Client::with_mods(end, shelf, Viewport::new(size), view_distance, self.mods.clone())?;
        client.set_language(&self.language)?;
        client.set_settings(settings);
        Ok(client)
    }
}

/// Plays in a window until it is closed. With no display, runs ten seconds off-screen and saves the last frame.
pub fn play(connection: Connection, options: PlayOptions) -> anyhow::Result<()> {
    match winit::event_loop::EventLoop::new() {
        Ok(events) => window::run(events, connection, options),
        Err(_) => off_screen(connection, &options),
    }
}

fn off_screen(connection: Connection, options: &PlayOptions) -> anyhow::Result<()> {
    eprintln!("found no display, so running off-screen for {} seconds", OFF_SCREEN_TIME.as_secs());
    let gpu = Gpu::off_screen()?;
    let mut renderer = Renderer::new(&gpu, Renderer::OFF_SCREEN, options.mesher);
    let mut client = options.join(connection, &gpu, WINDOW_SIZE)?;
    options.hud_layout.iter().for_each(|path| LayoutFile::new(path.clone()).follow(&mut client, true));
    let started = Instant::now();
    while (started.elapsed() < OFF_SCREEN_TIME || !client.has_shown_all()) && !options.has_quit() {
        renderer.prepare(&client.frame(started.elapsed().as_secs_f64(), Viewport::new(WINDOW_SIZE))?);
        std::thread::sleep(OFF_SCREEN_FRAME);
    }
    let frame =
        renderer.picture(&client.frame(started.elapsed().as_secs_f64(), Viewport::new(WINDOW_SIZE))?, WINDOW_SIZE)?;
    let path = options.last_frame.display();
    frame
        .save_with_format(&options.last_frame, image::ImageFormat::Png)
        .with_context(|| format!("cannot write {path}"))?;
    println!("saved the last frame as {path}");
    Ok(())
}
