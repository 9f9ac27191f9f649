//! The screen of an open menu, and the gestures made on it.

use glam::Vec2;
use packwright_actors::Character;
use packwright_content::{CHOICES, Generation, MenuId};
use packwright_menus::{Click, Craft, Gesture, SlotRef};
use packwright_protocol::{Action, Message, Request};
use packwright_ui::Viewport;

use crate::{Button, Key, Layer, Replica, Screen, Wardrobe, hud};

const OVERLAY_PAGE: &str = "/packwright/overlay.html";
const DOUBLE_CLICK_SECONDS: f64 = 0.3;

pub(crate) struct Window {
    menu: MenuId,
    screen: Screen,
    /// The tooltip's page.
    overlay: Screen,
    /// The slots that a stack is being dragged over. It is put down when the button is let go.
    drag: Option<(Button, Vec<SlotRef>)>,
    last_click: Option<(SlotRef, f64)>,
    /// The player as they would be if that happened now.
    preview: Character,
}

fn page_of(menu: MenuId, generation: &Generation) -> &str {
    &generation.screens[generation.menus[menu].screen].page
}

impl Window {
    pub(crate) fn open(menu: MenuId, replica: &Replica, viewport: Viewport) -> Self {
        let open = |path| Screen::open(replica.generation(), path, viewport);
        let (screen, overlay) = (open(page_of(menu, replica.generation())), open(OVERLAY_PAGE));
        Self { menu, screen, overlay, drag: None, last_click: None, preview: Character::default() }
    }

    fn slot_at(&self, pointer: Vec2) -> Option<SlotRef> {
        self.screen.page.slot_at(pointer).map(|area| SlotRef { container: area.container.clone(), index: area.index })
    }

    pub(crate) fn key(&self, key: Key, pointer: Vec2, sneaks: bool) -> Option<Action> {
        let gesture = match key {
            Key::Escape | Key::Inventory => return Some(Action::CloseMenu),
            Key::Hotbar(slot) => Gesture::Hotbar(slot),
            Key::Drop => Gesture::Drop { whole: sneaks },
            _ => return None,
        };
        Some(Action::Click(Click::On(self.slot_at(pointer)?, gesture)))
    }

    pub(crate) fn press(
        &mut self,
        button: Button,
        (pointer, seconds): (Vec2, f64),
        sneaks: bool,
        replica: &Replica,
    ) -> Option<Action> {
        // The other button calls a drag off.
        if self.drag.take().is_some_and(|(dragging, _)| dragging != button) {
            return None;
        }
        let (generation, page, is_primary) = (replica.generation(), &self.screen.page, button == Button::Primary);
        let Some(slot) = self.slot_at(pointer) else {
            let actions = &generation.screens[generation.menus[replica.menu()?.menu].screen].actions;
            let pressed = actions.iter().map(|it| &it.element).find(|id| is_primary && page.is_over(id, pointer));
            let is_outside = page.area_of("panel").is_some() && !page.is_over("panel", pointer);
            let outside = is_outside.then_some(Action::Click(Click::Outside { whole: is_primary }));
            return pressed.map(|id| Action::Press(id.as_str().into())).or(outside);
        };
        let earlier = std::mem::replace(&mut self.last_click, is_primary.then(|| (slot.clone(), seconds)));
        let is_double =
            earlier.is_some_and(|(at, then)| is_primary && at == slot && seconds - then < DOUBLE_CLICK_SECONDS);
        let gesture = match replica.inventory().cursor.is_empty() {
            _ if sneaks => Gesture::Send,
            true => plain(button),
            false if is_double => Gesture::Gather,
            false => {
                self.drag = Some((button, vec![slot]));
                return None;
            }
        };
        Some(Action::Click(Click::On(slot, gesture)))
    }

    pub(crate) fn point_at(&mut self, pointer: Vec2) {
        if let (Some(slot), Some((_, slots))) = (self.slot_at(pointer), &mut self.drag) {
            let bytes: usize = slots.iter().chain([&slot]).map(|it| it.container.len() + 8).sum();
            if !slots.contains(&slot) && bytes < Request::LIMIT {
                slots.push(slot);
            }
        }
    }

    pub(crate) fn release(&mut self, button: Button) -> Option<Action> {
        let click = self.dragged();
        self.drag.take_if(|(dragging, _)| *dragging == button).and(click).map(Action::Click)
    }

    fn dragged(&self) -> Option<Click> {
        self.drag.as_ref().map(|(button, slots)| match &slots[..] {
            [slot] => Click::On(slot.clone(), plain(*button)),
            _ => Click::Spread { slots: slots.clone(), one_each: *button == Button::Secondary },
        })
    }

    pub(crate) fn refresh(
        &mut self,
        menu: MenuId,
        replica: &Replica,
        (pointer, seconds): (Vec2, f64),
        viewport: Viewport,
    ) {
        let generation = replica.generation();
        if std::mem::replace(&mut self.menu, menu) != menu {
            self.drag = None;
        }
        self.preview.clone_from(replica.character());
        self.dragged().into_iter().for_each(|click| self.preview.click(&click, None, generation));
        let Some(session) = &self.preview.session else { return };
        let crafts = session.crafts(generation);

        self.screen.keep_up(generation, page_of(menu, generation), viewport);
        let page = &mut self.screen.page;
        for binding in &generation.screens[generation.menus[menu].screen].bindings {
            if let Some(value) = binding.value(replica.readings(), None) {
                page.set(&binding.element, binding.target.clone(), value);
            }
        }
        page.choose_slot(CHOICES, (!crafts.is_empty()).then(|| Craft::chosen(&crafts, &session.choice)));
        page.point_at(pointer);
        page.refresh(seconds);

        let (inventory, slot) = (&self.preview.inventory, self.slot_at(pointer));
        let stack = slot.map(|slot| session.shown_in(&slot, inventory, &crafts, generation));
        let title =
            stack.filter(|it| !it.is_empty() && inventory.cursor.is_empty()).map(|it| hud::tooltip(replica, it));
        self.overlay.keep_up(generation, OVERLAY_PAGE, viewport);
        if title.is_some() {
            let pointer = (pointer / viewport.scale()).round();
            hud::set_number(&mut self.overlay.page, "tooltip", "--x", pointer.x);
            hud::set_number(&mut self.overlay.page, "tooltip", "--y", pointer.y);
        }
        hud::set_note(&mut self.overlay.page, "tooltip", title.unwrap_or_default());
        self.overlay.page.refresh(seconds);
    }

    /// The screen, and what goes over everything: the tooltip and the stack on the cursor.
    pub(crate) fn layers(&self, pointer: Vec2, wardrobe: &Wardrobe) -> [Layer<'_>; 2] {
        let carried = self.screen.icon(self.preview.inventory.cursor, pointer, wardrobe).into_iter().collect();
        [
            Layer { dims: true, ..self.screen.layer(&self.preview, wardrobe) },
            Layer { icons: carried, ..self.overlay.layer(&self.preview, wardrobe) },
        ]
    }
}

fn plain(button: Button) -> Gesture {
    if button == Button::Primary { Gesture::Whole } else { Gesture::Part }
}
