//! Works out, once a frame, all that the HUD shows: the vehicle's hearts, then the fixed layers, then the elements.

use std::{cell::Ref, sync::Arc};

use glam::IVec2;
use packwright_actors::{Mode, Vitals};
use packwright_content::{Generation, HUD_PAGE_ROOT, Stack};
use packwright_hud::{Layout, Rect, Status, Vehicle, VehicleHearts};
use packwright_mod_api::{Drawing, HudBlock, HudLayer, LayerView};
use packwright_mod_host::{HudMods, Mods};

use super::{
    arrangement::{Arrangement, Measured, Shared},
    declared::Declared,
    element::{Element, Frame, Sighted, bubbles, built_in},
};
use crate::{Layer, Replica, Screen, Wardrobe, aids::Moment, controls::Target};

pub struct Board {
    code: Mods,
    mods: HudMods,
    /// Each with its page, once it has shown one, and whether that is drawn in this frame.
    elements: Vec<(Box<dyn Element>, Option<Screen>, bool)>,
    pub(crate) shared: Shared,
    fixed: Fixed,
}

/// The fixed layers of one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fixed {
    pub hearts: VehicleHearts,
    pub status: Status,
    /// By [`HudLayer`]: whether it is there, and no mod has cancelled it.
    pub is_drawn: [bool; HudLayer::ALL.len()],
    /// What mods draw under the layers, and over them.
    pub drawings: [Vec<Drawing>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Showing {
    /// A screen covers it.
    Nothing,
    Game,
    /// Hidden elements show too, faintly.
    Editor,
}

fn elements_of(generation: &Arc<Generation>) -> Vec<(Box<dyn Element>, Option<Screen>, bool)> {
    let declared = generation.hud_elements.iter().map(|(key, _)| Declared { generation: generation.clone(), key });
    built_in().into_iter().chain(declared.map(|it| Box::new(it) as _)).map(|it| (it, None, false)).collect()
}

impl Board {
    pub(crate) fn new(generation: &Arc<Generation>, code: Mods) -> Self {
        let (mods, elements) = (HudMods::start(generation, &code), elements_of(generation));
        Self { code, mods, elements, shared: Shared::default(), fixed: Fixed::default() }
    }

    pub fn fixed(&self) -> &Fixed {
        &self.fixed
    }

    pub fn arrangement(&self) -> Ref<'_, Arrangement> {
        self.shared.borrow()
    }

    pub fn set_layout(&self, layout: Layout) {
        self.shared.borrow_mut().layout = layout;
    }

    /// How often a mod has been called for the HUD, since the last reload.
    pub fn calls(&self) -> u64 {
        self.mods.calls()
    }

    /// The page of the element of this key, if that is drawn.
    pub fn page_of(&self, key: &str) -> Option<&Screen> {
        self.elements.iter().find(|(element, _, is_drawn)| *is_drawn && element.key() == key)?.1.as_ref()
    }

    /// Returns the faults of mods and of pages.
    pub(crate) fn prepare(
        &mut self,
        replica: &Replica,
        target: Option<Target>,
        showing: Showing,
        moment: Moment<'_>,
    ) -> Vec<String> {
        if !Arc::ptr_eq(self.mods.generation(), replica.generation()) {
            *self = Self { shared: self.shared.clone(), ..Self::new(replica.generation(), self.code.clone()) };
        }
        let (window, vehicle) = (moment.viewport.in_gui_pixels().as_ivec2(), Sighted::ridden(replica));
        self.elements.iter_mut().for_each(|(.., is_drawn)| *is_drawn = false);
        self.fixed = Fixed::default();
        if showing != Showing::Nothing {
            let hearts = vehicle.map_or_else(VehicleHearts::default, |it| {
                let own = VehicleHearts::of(Vehicle { health: it.health.into(), max_health: it.max_health.into() });
                self.mods.size_vehicle(replica.generation().creatures.id(it.kind).as_str(), own, window.into())
            });
            let status = Status::new(window, hearts, vitals(replica));
            let (target, reserved) = (Sighted::aimed_at(target, replica), status.reserved());
            let frame = Frame { replica, pages: moment.pages, window, vehicle, target, hearts, reserved };
            self.fixed = self.hook_layers(status, &frame);
            self.arrange(&frame, showing, moment);
        }
        let of_pages = self.elements.iter().filter_map(|(_, screen, _)| screen.as_ref()?.page.fault());
        self.mods.take_faults().into_iter().map(|it| it.message).chain(of_pages.map(String::from)).collect()
    }

    fn hook_layers(&mut self, status: Status, frame: &Frame<'_>) -> Fixed {
        let mut drawings = Default::default();
        let is_drawn = HudLayer::ALL.map(|layer| match room_of(layer, &status, frame.window) {
            Some(Rect { corner, size }) if self.mods.has_hooks_for(layer) => {
                let view = LayerView {
                    frame: frame.for_mods(),
                    corner: corner.into(),
                    size: size.into(),
                    is_cancelled: false,
                };
                self.mods.hook_layer(layer, view, &mut drawings)
            }
            room => room.is_some(),
        });
        Fixed { hearts: frame.hearts, status, is_drawn, drawings }
    }

    fn arrange(&mut self, frame: &Frame<'_>, showing: Showing, Moment { pages, viewport, seconds, .. }: Moment<'_>) {
        let mut arrangement = self.shared.borrow_mut();
        arrangement.window = frame.window;
        arrangement.elements.clear();
        for (element, screen, is_drawn) in &mut self.elements {
            let (outline, blocks) = (element.outline(frame), element.blocks(frame, &mut self.mods));
            let height = Some(blocks.iter().map(HudBlock::height).sum()).filter(|it| *it > 0);
            let size = outline.size.with_y(height.unwrap_or(outline.size.y));
            let mut measured = Measured { key: element.key().into(), outline, size, blocks, has_page: false };
            if let Some(path) = element.page(frame, &mut self.mods) {
                let screen = screen.get_or_insert_with(|| Screen::open(pages, path, viewport));
                screen.keep_up(pages, path, viewport);
                element.show(screen, frame, &mut self.mods);
                screen.page.lay_out(seconds);
                let own =
                    screen.page.area_of(HUD_PAGE_ROOT).map(|it| (it.size() / viewport.scale()).round().as_ivec2());
                (measured.size, measured.has_page) = (own.filter(|it| it.min_element() > 0).unwrap_or(size), true);
                let (corner, is_visible) =
                    (arrangement.rect(&measured).corner, arrangement.entry(&measured).is_visible);
                screen.page.set_number(HUD_PAGE_ROOT, "--x", corner.x as f32);
                screen.page.set_number(HUD_PAGE_ROOT, "--y", corner.y as f32);
                screen.page.set_class(HUD_PAGE_ROOT, "faint", !is_visible);
                screen.lay_out(seconds, |_, _| Stack::EMPTY);
                *is_drawn = is_visible || showing == Showing::Editor;
            }
            arrangement.elements.push(measured);
        }
    }

    pub(crate) fn paint(&mut self) {
        let drawn = self.elements.iter_mut().filter(|(.., is_drawn)| *is_drawn);
        drawn.filter_map(|(_, screen, _)| screen.as_mut()).for_each(|screen| screen.page.paint());
    }

    /// Those of the elements that draw themselves.
    pub(crate) fn layers<'a>(&'a self, wardrobe: &Wardrobe) -> Vec<Layer<'a>> {
        let drawn = self.elements.iter().filter(|(.., is_drawn)| *is_drawn);
        drawn.filter_map(|(_, screen, _)| Some(screen.as_ref()?.layer(wardrobe))).collect()
    }
}

/// Health, food and air, as far as they show.
fn vitals(replica: &Replica) -> [Option<u32>; 3] {
    let stance = replica.character().stance;
    let Vitals { health, food, air, .. } = stance.vitals;
    let all = [Some(health.into()), Some(food.into()), (air < Vitals::BREATH).then(|| bubbles(air))];
    all.map(|it| it.filter(|_| stance.mode == Mode::Survival))
}

/// None for a layer that this frame does not have.
fn room_of(layer: HudLayer, status: &Status, window: IVec2) -> Option<Rect> {
    match status.row(layer) {
        Some(row) => (row.containers > 0).then(|| row.rect()),
        None => Some(Status::hotbar(window)),
    }
}
