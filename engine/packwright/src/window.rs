use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use glam::{UVec2, Vec2};
use packwright_client::{Client, Input};
use packwright_render::{Gpu, Renderer};
use packwright_ui::Viewport;
use wgpu::CurrentSurfaceTexture;
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalPosition},
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{CursorGrabMode, Window, WindowId},
};

use crate::{Connection, LayoutFile, PlayOptions, keys, overrides::OverrideFolder, play::WINDOW_SIZE, settings};

/// Paces frames where the display does not: with a software adapter, or while the window is hidden.
const SOFTWARE_FRAME: Duration = Duration::from_millis(33);
const SHORTEST_FRAME: Duration = Duration::from_millis(4);

pub(crate) fn run(events: EventLoop<()>, connection: Connection, options: PlayOptions) -> Result<()> {
    let mut app = App { connection: Some(connection), options, game: None, result: Ok(()) };
    events.run_app(&mut app)?;
    app.result
}

struct App {
    /// Until there is a game to give it to.
    connection: Option<Connection>,
    options: PlayOptions,
    game: Option<Game>,
    result: Result<()>,
}

struct Game {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    renderer: Renderer,
    client: Client,
    settings_file: Option<PathBuf>,
    layout_file: Option<LayoutFile>,
    overrides: Option<OverrideFolder>,
    unscrolled: f64,
    started: Instant,
    next_frame: Instant,
    grab: CursorGrabMode,
    is_focused: bool,
}

impl App {
    /// An error ends the game.
    fn with_game(&mut self, events: &ActiveEventLoop, act: impl FnOnce(&mut Game) -> Result<()>) {
        if let Some(Err(error)) = self.game.as_mut().map(act) {
            self.result = Err(error);
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(connection) = self.connection.take() {
            self.result = Game::new(events, connection, &self.options)
                .map(|game| self.game = Some(game))
                .inspect_err(|_| events.exit());
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Focused(is_focused) => self.with_game(events, |game| {
                // A new window hears that it has no focus, which is not the same as losing it.
                if std::mem::replace(&mut game.is_focused, is_focused) && !is_focused {
                    game.client.handle(Input::FocusLost)?;
                }
                Ok(())
            }),
            event => self.with_game(events, |game| {
                keys::inputs(&event, &mut game.unscrolled).into_iter().try_for_each(|it| game.handle(it))
            }),
        }
    }

    fn device_event(&mut self, events: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.with_game(events, |game| {
                let share = match game.grab {
                    CursorGrabMode::None => 0.0,
                    // X11 reports each raw movement twice while the pointer is confined.
                    CursorGrabMode::Confined if cfg!(target_os = "linux") => 0.5,
                    _ => 1.0,
                };
                Ok(game.client.handle(Input::Look(Vec2::new(x as f32, y as f32) * share))?)
            });
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.options.has_quit() || self.game.as_ref().is_some_and(|game| game.client.wants_to_quit()) {
            events.exit();
        }
        self.with_game(events, |game| {
            if Instant::now() >= game.next_frame && !events.exiting() {
                game.frame()?;
            }
            events.set_control_flow(ControlFlow::WaitUntil(game.next_frame));
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the connection to the display is still open.
        self.game = None;
    }
}

impl Game {
    fn new(events: &ActiveEventLoop, connection: Connection, options: &PlayOptions) -> Result<Self> {
        let size = LogicalSize::new(WINDOW_SIZE.x, WINDOW_SIZE.y);
        let window = Arc::new(
            events.create_window(Window::default_attributes().with_title("Packwright").with_inner_size(size))?,
        );
        let instance = Gpu::instance();
        let surface = instance.create_surface(window.clone())?;
        let gpu = Gpu::new(&instance, Some(&surface))?;
        let size = size_of(&window, &gpu);
        let mut config = surface
            .get_default_config(&gpu.adapter, size.x, size.y)
            .context("the adapter cannot draw to the window")?;
        let is_plain = |format: &_| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm);
        config.format =
            surface.get_capabilities(&gpu.adapter).formats.into_iter().find(is_plain).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        surface.configure(&gpu.device, &config);
        let (renderer, client) =
            (Renderer::new(&gpu, config.format, options.mesher), options.join(connection, &gpu, size)?);
        let now = Instant::now();
        Ok(Self {
            window,
            surface,
            config,
            gpu,
            renderer,
            client,
            settings_file: options.settings.clone(),
            layout_file: options.hud_layout.clone().map(LayoutFile::new),
            overrides: options.overrides.clone().map(OverrideFolder::watch),
            unscrolled: 0.0,
            started: now,
            next_frame: now,
            grab: CursorGrabMode::None,
            is_focused: false,
        })
    }

    /// Settings are written as soon as they change. The game goes on if they cannot be.
    fn handle(&mut self, input: Input) -> Result<()> {
        let before = self.client.settings().clone();
        self.client.handle(input)?;
        self.layout_file.iter_mut().for_each(|file| file.follow(&mut self.client, false));
        let file = self.settings_file.as_deref().filter(|_| *self.client.settings() != before);
        if let Some(Err(error)) = file.map(|file| settings::write(file, self.client.settings())) {
            tracing::error!("{error:#}");
        }
        Ok(())
    }

    fn frame(&mut self) -> Result<()> {
        let (now, size) = (Instant::now(), size_of(&self.window, &self.gpu));
        self.next_frame = now + if self.gpu.is_software() { SOFTWARE_FRAME } else { SHORTEST_FRAME };
        self.follow_pointer_hold(size);
        self.layout_file.iter_mut().for_each(|file| file.follow(&mut self.client, true));
        self.overrides.iter().for_each(|folder| folder.update(&mut self.client));
        if size != UVec2::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let scene = self.client.frame((now - self.started).as_secs_f64(), Viewport::new(size))?;
        self.renderer.prepare(&scene);
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                self.renderer.draw(&scene, &frame.texture);
                self.gpu.queue.present(frame);
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => self.next_frame = now + SOFTWARE_FRAME,
            CurrentSurfaceTexture::Outdated => self.surface.configure(&self.gpu.device, &self.config),
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                bail!("the window can no longer be drawn to")
            }
        }
        Ok(())
    }

    /// A grab fails until the window is on screen, so it is tried on every frame that wants one.
    fn follow_pointer_hold(&mut self, size: UVec2) {
        let holds = self.is_focused && self.client.holds_pointer();
        if holds == (self.grab != CursorGrabMode::None) {
            return;
        }
        if !holds {
            // Not every platform lets a window move the pointer, and it is only a courtesy.
            let _ = self.window.set_cursor_position(PhysicalPosition::new(size.x / 2, size.y / 2));
        }
        let modes =
            if holds { &[CursorGrabMode::Locked, CursorGrabMode::Confined][..] } else { &[CursorGrabMode::None] };
        self.grab = modes
            .iter()
            .copied()
            .find(|mode| self.window.set_cursor_grab(*mode).is_ok())
            .unwrap_or(CursorGrabMode::None);
        self.window.set_cursor_visible(self.grab == CursorGrabMode::None);
    }
}

fn size_of(window: &Window, gpu: &Gpu) -> UVec2 {
    let size = window.inner_size();
    UVec2::new(size.width, size.height).clamp(UVec2::ONE, UVec2::splat(gpu.device.limits().max_texture_dimension_2d))
}
