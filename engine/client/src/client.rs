use glam::{DVec3, Vec2};
use packwright_content::DisplayContext;
use packwright_mod_host::Mods;
use packwright_protocol::{Action, ClientEnd, Shelf, TICK_RATE};
use packwright_ui::Viewport;
use packwright_world::{EDGE, Intent, Shapes};

use crate::{
    Atmosphere, Button, Camera, ClientError, Hand, Input, Key, Layer, Meshing, Replica, Scene, Settings,
    controls::{Controls, Target},
    figures::Figures,
    hud::Hud,
    pause::{Choice, Pause},
    window::Window,
};

const TICK_SECONDS: f64 = 1.0 / TICK_RATE as f64;
/// After a longer stall, the time is dropped rather than walked through.
const LONGEST_CATCH_UP: f64 = 0.5;

pub struct Client {
    replica: Replica,
    meshing: Meshing,
    controls: Controls,
    figures: Figures,
    settings: Settings,
    view_distance: u8,
    hud: Hud,
    window: Option<Window>,
    pause: Option<Pause>,
    wants_to_quit: bool,
    pointer: Vec2,
    viewport: Viewport,
    seconds: f64,
    /// When the next move is due, and how far the last one went. None until the player has arrived.
    next_tick: Option<f64>,
    last_step: DVec3,
    /// When the view set out along that step.
    stepped_at: f64,
}

impl Client {
    /// `view_distance` is in sections, and holds until the player chooses another. It has no code for any mod.
    pub fn new(end: ClientEnd, shelf: Shelf, viewport: Viewport, view_distance: u8) -> Result<Self, ClientError> {
        Self::with_mods(end, shelf, viewport, view_distance, Mods::default())
    }

    /// Of `mods`, only those that have a say in how things look are run.
    pub fn with_mods(
        end: ClientEnd,
        shelf: Shelf,
        viewport: Viewport,
        view_distance: u8,
        mods: Mods,
    ) -> Result<Self, ClientError> {
        let mut replica = Replica::new(end, shelf)?;
        replica.act(Action::SetViewDistance(view_distance))?;
        let (meshing, hud) = (Meshing::with_mods(replica.generation(), mods), Hud::new(replica.generation(), viewport));
        let (controls, figures, settings, window, pause, wants_to_quit) = Default::default();
        let (pointer, seconds, next_tick, last_step, stepped_at) = Default::default();
        Ok(Self {
            replica,
            meshing,
            controls,
            figures,
            settings,
            view_distance,
            hud,
            window,
            pause,
            wants_to_quit,
            pointer,
            viewport,
            seconds,
            next_tick,
            last_step,
            stepped_at,
        })
    }

    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    /// Names things in the language with this code, such as `de_de`, where the packs have it.
    pub fn set_language(&mut self, code: &str) -> Result<(), ClientError> {
        self.replica.act(Action::SetLanguage(code.into()))
    }

    /// Whether the window should hold the pointer and hide it.
    pub fn holds_pointer(&self) -> bool {
        self.pause.is_none() && self.replica.menu().is_none()
    }

    /// Whether the frames so far show all of the world that has come, with the looks of the last reload.
    pub fn has_shown_all(&self) -> bool {
        self.meshing.is_done()
    }

    pub fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    pub fn handle(&mut self, input: Input) -> Result<(), ClientError> {
        let (sneaks, window) = (self.controls.sneaks(), self.window.as_mut().filter(|_| self.replica.menu().is_some()));
        let action = match (input, window) {
            (Input::Key(name, is_down), _) => self.key(&name, is_down),
            (Input::Pointer(position), window) => {
                self.pointer = position;
                window.into_iter().for_each(|window| window.point_at(position));
                None
            }
            (Input::Release(button), window) => {
                self.controls.release(button);
                window.and_then(|window| window.release(button))
            }
            (Input::Press(button), _) if self.pause.is_some() => self.click_in_pause(button),
            (Input::Press(button), Some(window)) => {
                window.press(button, (self.pointer, self.seconds), sneaks, &self.replica)
            }
            (input, _) => return self.steer(input),
        };
        action.map_or(Ok(()), |action| self.replica.act(action))
    }

    fn steer(&mut self, input: Input) -> Result<(), ClientError> {
        match input {
            Input::FocusLost => {
                self.controls.let_go();
                self.pause = self.pause.take().or_else(|| self.holds_pointer().then(|| self.open_pause()));
            }
            _ if !self.holds_pointer() => {}
            Input::Text(text) => self.hud.type_in(&text),
            Input::Look(counts) => self.controls.look(counts * f32::from(self.settings.sensitivity) / 100.0),
            Input::Press(button) => self.controls.press(button, &mut self.replica)?,
            Input::Scroll(steps) => self.replica.act(Controls::scroll(steps, &self.replica))?,
            Input::Key(..) | Input::Pointer(_) | Input::Release(_) => {}
        }
        Ok(())
    }

    fn open_pause(&self) -> Pause {
        Pause::open(self.replica.generation(), self.viewport)
    }

    fn key(&mut self, name: &str, is_down: bool) -> Option<Action> {
        if let Some(binding) = self.pause.as_mut().filter(|_| is_down).and_then(|pause| pause.listening.take()) {
            // A key that is down would come up with another meaning.
            self.controls.let_go();
            self.settings.bind(binding, name);
            return None;
        }
        let key = self.settings.meaning(name)?;
        self.controls.note_key(key, is_down && self.hud.command.is_none());
        match (key, self.replica.menu()) {
            _ if !is_down => None,
            _ if self.hud.command.is_some() => self.hud.edit_command(key),
            _ if self.pause.is_some() => self.pause.take_if(|_| key == Key::Escape).and(None),
            (_, Some(_)) => self.window.as_ref()?.key(key, self.pointer, self.controls.sneaks()),
            (Key::Escape, None) => self.pause.replace(self.open_pause()).and(None),
            (_, None) => self.controls.key(key, &self.replica),
        }
    }

    fn click_in_pause(&mut self, button: Button) -> Option<Action> {
        let (pause, before) = (self.pause.as_mut().filter(|_| button == Button::Primary)?, self.settings.view_distance);
        let choice = pause.click(self.pointer, &mut self.settings, self.view_distance);
        self.pause.take_if(|_| choice == Some(Choice::Resume));
        self.wants_to_quit = choice == Some(Choice::Quit);
        self.view_distance = self.settings.view_distance.filter(|_| self.settings.view_distance != before)?;
        Some(Action::SetViewDistance(self.view_distance))
    }

    /// Makes the moves that are due. Returns the share of the last one that the view has still to cover.
    fn keep_time(&mut self, last_frame: f64) -> Result<f64, ClientError> {
        if self.next_tick.is_none() && self.replica.has_arrived() {
            let Intent { yaw, pitch, fly, .. } = self.replica.character().stance.intent;
            (self.controls.gaze, self.next_tick) =
                (Intent { yaw, pitch, fly, ..Intent::default() }, Some(self.seconds));
        }
        let Some(mut due) = self.next_tick.map(|due| due.max(self.seconds - LONGEST_CATCH_UP)) else { return Ok(0.0) };
        let is_active = self.holds_pointer() && self.hud.command.is_none();
        // From a standstill the next move is made ahead of its time, so that a key shows in the very next frame.
        let sets_off = is_active && self.last_step == DVec3::ZERO && self.controls.has_new_steering();
        let mut is_early = sets_off && due <= self.seconds + TICK_SECONDS;
        while due <= self.seconds || is_early {
            let from = self.replica.body().feet;
            self.controls.tick(&mut self.replica, is_active)?;
            self.stepped_at = if std::mem::take(&mut is_early) { last_frame } else { due };
            (self.last_step, due) = (self.replica.body().feet - from, due + TICK_SECONDS);
        }
        self.next_tick = Some(due);
        Ok((due - self.seconds) / (due - self.stepped_at))
    }

    /// Catches up with the server and with the clock, and describes the frame.
    pub fn frame(&mut self, seconds: f64, viewport: Viewport) -> Result<Scene<'_>, ClientError> {
        let last_frame = std::mem::replace(&mut self.seconds, seconds);
        self.viewport = viewport;
        self.replica.receive()?;
        let faults = self.meshing.wardrobe().take_faults();
        self.replica.messages.extend(faults.into_iter().inspect(|fault| tracing::warn!("{fault}")));
        let until_tick = self.keep_time(last_frame)?;
        let target = self.controls.target(&self.replica).filter(|_| self.holds_pointer());
        self.refresh_pages(target);

        let (columns, cells) = self.replica.take_changes();
        self.meshing.mark(&columns, &cells);
        self.meshing.mark_gauges(&self.replica.take_regauged_cells());
        let (world, generation, character) =
            (self.replica.world(), self.replica.generation(), self.replica.character());
        let (body, behind) = (self.replica.body(), self.last_step * until_tick);
        let work = self.meshing.plan_frame(self.replica.surroundings(), body.eye());
        let camera = Camera {
            eye: body.eye() - behind,
            direction: self.controls.gaze.direction(),
            field_of_view: f32::from(self.settings.field_of_view).to_radians(),
            horizon: (i32::from(self.view_distance) * EDGE) as f32,
        };
        let cell = target.and_then(|it| if let Target::Block(hit) = it { Some(hit.cell) } else { None });
        let (held, dug) = (character.held(), cell.filter(|_| character.stance.digging.is_some()));
        let wardrobe = self.meshing.wardrobe();
        let item = wardrobe.item(held.resource, DisplayContext::FirstpersonRighthand, generation);
        let hand = Hand { item, swing: self.controls.swing(until_tick as f32) };
        let is_submerged = Shapes(generation).is_liquid_at(world, camera.eye);
        Ok(Scene {
            outline: cell.and_then(|cell| Some((cell, Shapes(generation).outline(world.get(cell)?)?))),
            cracks: dug.map_or(0.0, |cell| character.progress_on(cell, world, generation)),
            atmosphere: Atmosphere { sky: self.replica.sky(), seconds, is_submerged },
            figures: self.figures.frame(&self.replica, wardrobe, (body.feet - behind, self.controls.gaze.yaw), seconds),
            hand: (!held.is_empty()).then_some(hand),
            layers: self.layers(),
            ..Scene::of_blocks(self.meshing.baked(), work, Some(camera))
        })
    }

    fn refresh_pages(&mut self, target: Option<Target>) {
        let (is_covered, viewport, seconds) = (!self.holds_pointer(), self.viewport, self.seconds);
        self.hud.refresh(&mut self.replica, &self.settings, (target, is_covered), (viewport, seconds));
        self.window = self.replica.menu().map(|session| {
            let mut window = self.window.take().unwrap_or_else(|| Window::open(session.menu, &self.replica, viewport));
            window.refresh(session.menu, &self.replica, (self.pointer, seconds), viewport);
            window
        });
        if let Some(pause) = &mut self.pause {
            pause.show(self.replica.generation(), viewport, &self.settings, self.view_distance);
            pause.screen.page.point_at(self.pointer);
            pause.screen.page.refresh(seconds);
        }
    }

    /// The HUD goes over a screen, so that a reload's errors are never hidden.
    fn layers(&self) -> Vec<Layer<'_>> {
        let (character, wardrobe) = (self.replica.character(), self.meshing.wardrobe());
        let hud = self.hud.screen.layer(character, wardrobe);
        match (&self.pause, self.window.as_ref().map(|window| window.layers(self.pointer, wardrobe))) {
            (Some(pause), _) => vec![Layer { dims: true, ..pause.screen.layer(character, wardrobe) }, hud],
            (None, Some([screen, overlay])) => vec![screen, hud, overlay],
            (None, None) => vec![hud],
        }
    }
}
