use glam::DVec3;
use packwright_menus::SlotRef;
use packwright_protocol::{Action, ClientEnd, Shelf, TICK_RATE};
use packwright_ui::Viewport;
use packwright_world::{EDGE, Shapes};

use crate::{
    Button, Camera, ClientError, Input, Layer, Meshing, Replica, Scene, Screen,
    controls::Controls,
    hud::{self, HUD_PAGE, INVENTORY_PAGE, Messages, OVERLAY_PAGE},
};

const TICK_SECONDS: f64 = 1.0 / TICK_RATE as f64;
/// After a longer stall, the time is dropped rather than walked through.
const LONGEST_CATCH_UP: f64 = 0.5;
const FIELD_OF_VIEW: f32 = 70.0;

pub struct Client {
    replica: Replica,
    meshing: Meshing,
    controls: Controls,
    view_distance: u8,
    hud: Screen,
    /// The open screen, and the page that is drawn over it.
    screen: Option<(Screen, Screen)>,
    messages: Messages,
    seconds: f64,
    /// When the next move is due, and how far the last one went.
    next_tick: f64,
    last_step: DVec3,
}

impl Client {
    /// `view_distance` is in sections.
    pub fn new(end: ClientEnd, shelf: Shelf, viewport: Viewport, view_distance: u8) -> Result<Self, ClientError> {
        let mut replica = Replica::new(end, shelf)?;
        replica.act(Action::SetViewDistance(view_distance))?;
        let (meshing, hud) =
            (Meshing::new(replica.generation()), Screen::open(replica.generation(), HUD_PAGE, viewport));
        let (controls, screen, messages, seconds, next_tick, last_step) = Default::default();
        Ok(Self { replica, meshing, controls, view_distance, hud, screen, messages, seconds, next_tick, last_step })
    }

    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    /// Names things in the language with this code, such as `de_de`, where the packs have it.
    pub fn set_language(&mut self, code: &str) -> Result<(), ClientError> {
        self.replica.act(Action::SetLanguage(code.into()))
    }

    /// Whether the window should hold the pointer and hide it.
    pub fn holds_pointer(&self) -> bool {
        self.controls.steers(&self.replica)
    }

    pub fn handle(&mut self, input: Input) -> Result<(), ClientError> {
        if let (Input::Press(Button::Primary), Some((screen, _)), Some(menu)) =
            (&input, &self.screen, self.replica.menu())
            && let Some(element) = screen.button_at(self.controls.pointer, menu)
        {
            return self.replica.act(Action::Press(element));
        }
        let slot = self.screen.as_ref().and_then(|(screen, _)| screen.page.slot_at(self.controls.pointer));
        let slot = slot.map(|area| SlotRef { container: area.container.clone(), index: area.index });
        self.controls.handle(input, &self.replica, slot).map_or(Ok(()), |action| self.replica.act(action))
    }

    /// Catches up with the server and with the clock, and describes the frame.
    pub fn frame(&mut self, seconds: f64, viewport: Viewport) -> Result<Scene<'_>, ClientError> {
        self.seconds = seconds;
        self.replica.receive()?;
        self.next_tick = self.next_tick.max(seconds - LONGEST_CATCH_UP);
        while self.next_tick <= seconds {
            let (from, intent) = (self.replica.body().feet, self.controls.take_intent(&self.replica));
            self.replica.act(Action::Move(intent))?;
            self.last_step = self.replica.body().feet - from;
            self.next_tick += TICK_SECONDS;
        }
        let target = self.controls.target(&self.replica).map(|hit| hit.cell);
        self.refresh_hud(target, viewport);
        self.refresh_screen(viewport);

        let (columns, cells) = self.replica.take_changes();
        self.meshing.mark(&columns, &cells);
        let (world, generation) = (self.replica.world(), self.replica.generation());
        let work = self.meshing.plan(world, generation);
        let camera = Camera {
            eye: self.replica.body().eye() - self.last_step * (self.next_tick - seconds) / TICK_SECONDS,
            direction: self.controls.gaze().direction(),
            field_of_view: FIELD_OF_VIEW.to_radians(),
            horizon: (i32::from(self.view_distance) * EDGE) as f32,
        };
        let outline = target.and_then(|cell| Some((cell, Shapes(generation).outline(world.get(cell)?)?)));
        Ok(Scene { outline, layers: self.layers(), ..Scene::of_blocks(self.meshing.baked(), work, Some(camera)) })
    }

    fn refresh_hud(&mut self, target: Option<glam::IVec3>, viewport: Viewport) {
        self.messages.update(self.replica.messages.drain(..), self.seconds);
        self.hud.keep_up(self.replica.generation(), HUD_PAGE, viewport);
        hud::show(&mut self.hud.page, &self.replica, &self.controls, &self.messages, target, self.seconds);
        self.hud.page.refresh(self.seconds);
    }

    fn refresh_screen(&mut self, viewport: Viewport) {
        if !self.controls.has_screen(&self.replica) {
            self.screen = None;
            return;
        }
        let (generation, inventory, menu) = (self.replica.generation(), self.replica.inventory(), self.replica.menu());
        let path = menu.map_or(INVENTORY_PAGE, |open| &generation.screens[generation.menus[open.menu].screen].page);
        let open = |path| Screen::open(generation, path, viewport);
        let (screen, overlay) = self.screen.get_or_insert_with(|| (open(path), open(OVERLAY_PAGE)));
        screen.keep_up(generation, path, viewport);
        menu.into_iter().for_each(|menu| screen.show_values(menu));
        screen.page.point_at(self.controls.pointer);
        screen.page.refresh(self.seconds);

        overlay.keep_up(generation, OVERLAY_PAGE, viewport);
        let slot = screen.page.slot_at(self.controls.pointer).filter(|_| inventory.cursor.is_empty());
        let stack = slot.and_then(|slot| screen.stack_in(slot, inventory, menu));
        let title = stack.map(|stack| hud::tooltip(&self.replica, stack.resource));
        if title.is_some() {
            let pointer = (self.controls.pointer / viewport.scale()).round();
            hud::set_number(&mut overlay.page, "tooltip", "--x", pointer.x);
            hud::set_number(&mut overlay.page, "tooltip", "--y", pointer.y);
        }
        hud::set_note(&mut overlay.page, "tooltip", title.unwrap_or_default());
        overlay.page.refresh(self.seconds);
    }

    /// The HUD goes over a screen, so that a reload's errors are never hidden.
    fn layers(&self) -> Vec<Layer<'_>> {
        let (inventory, menu) = (self.replica.inventory(), self.replica.menu());
        let hud = self.hud.layer(inventory, None);
        let Some((screen, overlay)) = &self.screen else { return vec![hud] };
        let carried = (!inventory.cursor.is_empty()).then(|| screen.icon(inventory.cursor, self.controls.pointer));
        vec![
            Layer { dims: true, ..screen.layer(inventory, menu) },
            Layer { icons: Vec::new(), ..hud },
            Layer { icons: carried.into_iter().collect(), ..overlay.layer(inventory, None) },
        ]
    }
}
