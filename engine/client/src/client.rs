use glam::DVec3;
use packwright_content::DisplayContext;
use packwright_mod_host::Mods;
use packwright_protocol::{Action, ClientEnd, Shelf, TICK_RATE};
use packwright_ui::Viewport;
use packwright_world::{EDGE, Intent, Shapes};

use crate::{
    Atmosphere, Button, Camera, ClientError, Hand, Input, Interface, Layer, Meshing, Overrider, Replica, Scene,
    Settings,
    controls::{Controls, Target},
    figures::Figures,
    hud::Hud,
    settings::Context,
};

const TICK_SECONDS: f64 = 1.0 / TICK_RATE as f64;
/// After a longer stall, the time is dropped rather than walked through.
const LONGEST_CATCH_UP: f64 = 0.5;

pub struct Client {
    replica: Replica,
    meshing: Meshing,
    controls: Controls,
    figures: Figures,
    interface: Interface,
    hud: Hud,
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

    /// Of `mods`, only those that have a say in how things look, or that listen to recipe books, are run.
    pub fn with_mods(
        end: ClientEnd,
        shelf: Shelf,
        viewport: Viewport,
        view_distance: u8,
        mods: Mods,
    ) -> Result<Self, ClientError> {
        let mut replica = Replica::new(end, shelf)?;
        replica.act(Action::SetViewDistance(view_distance))?;
        replica.run_book_mods(mods.clone());
        let (meshing, interface) = (
            Meshing::with_mods(replica.generation(), mods.clone()),
            Interface::with_mods(replica.generation(), viewport, view_distance, mods),
        );
        let (hud, (controls, figures, seconds, next_tick, last_step, stepped_at)) =
            (Hud::new(&interface), Default::default());
        Ok(Self { replica, meshing, controls, figures, interface, hud, seconds, next_tick, last_step, stepped_at })
    }

    pub fn interface(&self) -> &Interface {
        &self.interface
    }

    /// The page that is over the world, with its messages.
    pub fn hud(&self) -> &crate::Screen {
        &self.hud.screen
    }

    /// Lets the files of the player's override folder win over the packs' pages.
    pub fn set_overrides(&mut self, overrider: Overrider) {
        self.interface.set_overrides(overrider, &mut self.replica);
    }

    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    pub fn settings(&self) -> &Settings {
        &self.interface.settings
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.interface.settings = settings;
    }

    /// Shows a line among the messages.
    pub fn tell(&mut self, message: String) {
        self.replica.messages.push(message);
    }

    /// Names things in the language with this code, such as `de_de`, where the packs have it.
    pub fn set_language(&mut self, code: &str) -> Result<(), ClientError> {
        self.replica.act(Action::SetLanguage(code.into()))
    }

    /// Whether the window should hold the pointer and hide it.
    pub fn holds_pointer(&self) -> bool {
        !self.interface.is_open(&self.replica) && !self.interface.wheel.is_up()
    }

    /// Whether the frames so far show all of the world that has come, with the looks of the last reload.
    pub fn has_shown_all(&self) -> bool {
        self.meshing.is_done()
    }

    pub fn wants_to_quit(&self) -> bool {
        self.interface.wants_to_quit
    }

    pub fn handle(&mut self, input: Input) -> Result<(), ClientError> {
        let (is_typing, was_playing) = (self.hud.command.is_some(), self.holds_pointer());
        let key = if let Input::Key(name, _) = &input { self.settings().meaning(name, Context::Play) } else { None };
        if !(is_typing && matches!(input, Input::Key(_, true))) {
            self.interface.handle(&input, &mut self.replica)?;
        }
        let is_playing = was_playing && self.holds_pointer();
        match (input, key) {
            (Input::Key(name, is_down), Some(key)) => {
                // A key that has just been given another meaning would never come up with this one.
                let context = if self.interface.wheel.is_up() { Context::Wheel } else { Context::Play };
                self.controls
                    .note_key(key, is_down && !is_typing && self.settings().meaning(&name, context) == Some(key));
                if let Some(line) = (is_down && is_typing).then(|| self.hud.edit_command(key)).flatten() {
                    self.interface.command(line, &mut self.replica)?;
                } else if let Some(action) =
                    (is_down && !is_typing && is_playing).then(|| self.controls.key(key, &self.replica)).flatten()
                {
                    self.replica.act(action)?;
                }
            }
            (Input::Release(button), _) => self.controls.release(button),
            (Input::FocusLost, _) => self.controls.let_go(),
            _ if !is_playing => {}
            (Input::Text(text), _) => self.hud.type_in(&text),
            (Input::Look(counts), _) => self.controls.look(counts * f32::from(self.settings().sensitivity) / 100.0),
            (Input::Press(button), _) => self.controls.press(button, &mut self.replica)?,
            (Input::Scroll(steps), _) => self.replica.act(Controls::scroll(steps, &self.replica))?,
            (Input::Key(..) | Input::Pointer(_), _) => {}
        }
        Ok(())
    }

    /// Makes the moves that are due. Returns the share of the last one that the view has still to cover.
    fn keep_time(&mut self, last_frame: f64) -> Result<f64, ClientError> {
        if self.next_tick.is_none() && self.replica.has_arrived() {
            let Intent { yaw, pitch, fly, .. } = self.replica.character().stance.intent;
            (self.controls.gaze, self.next_tick) =
                (Intent { yaw, pitch, fly, ..Intent::default() }, Some(self.seconds));
        }
        let Some(mut due) = self.next_tick.map(|due| due.max(self.seconds - LONGEST_CATCH_UP)) else { return Ok(0.0) };
        if self.interface.wheel.is_up() {
            self.controls.release(Button::Primary);
        }
        let is_active = !self.interface.is_open(&self.replica) && self.hud.command.is_none();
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
        self.replica.receive()?;
        let faults = self.meshing.wardrobe().take_faults();
        self.replica.messages.extend(faults.into_iter().inspect(|fault| tracing::warn!("{fault}")));
        let until_tick = self.keep_time(last_frame)?;
        let target = self.controls.target(&self.replica).filter(|_| self.holds_pointer());
        self.refresh_pages(target, viewport);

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
            field_of_view: f32::from(self.settings().field_of_view).to_radians(),
            horizon: (i32::from(self.interface.view_distance) * EDGE) as f32,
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

    fn refresh_pages(&mut self, target: Option<Target>, viewport: Viewport) {
        self.interface.lay_out(&mut self.replica, viewport, self.seconds);
        self.interface.paint(&self.replica);
        self.interface.refresh_hud(target, &mut self.replica);
        self.hud.refresh(&mut self.replica, &self.interface, target, self.seconds);
        self.hud.screen.page.fault().into_iter().for_each(|fault| self.interface.warn(fault, &mut self.replica));
    }

    /// The HUD goes over any screen but its editor, so that a reload's errors are never hidden.
    fn layers(&self) -> Vec<Layer<'_>> {
        let wardrobe = self.meshing.wardrobe();
        let mut layers = self.interface.hud().layers(wardrobe);
        layers.push(self.hud.screen.layer(wardrobe));
        if let Some((screens, overlay)) = self.interface.layers(wardrobe) {
            let place = if self.interface.is_editing_hud() { layers.len() } else { 0 };
            layers.splice(place..place, screens);
            layers.push(overlay);
        }
        layers
    }
}
