//! The screen of an open menu, and the gestures made on it.

use glam::Vec2;
use packwright_actors::Character;
use packwright_content::{CHOICES, Control, Generation, MenuId, ScreenAction, Stack};
use packwright_menus::{Click, Craft, Gesture, SlotRef};
use packwright_protocol::{Action, Message, Press, Request};
use packwright_ui::{Pages, Viewport, split_row};

use crate::{Button, Key, Replica, Screen, aids::Wish, preview};

const DOUBLE_CLICK_SECONDS: f64 = 0.3;

pub(crate) struct MenuScreen {
    pub menu: MenuId,
    pub screen: Screen,
    /// The slots that a stack is being dragged over. It is put down when the button is let go.
    drag: Option<(Button, Vec<SlotRef>)>,
    last_click: Option<(SlotRef, f64)>,
    /// The player as they would be if that happened now.
    preview: Character,
}

impl MenuScreen {
    pub(crate) fn open(menu: MenuId, pages: &Pages, viewport: Viewport) -> Self {
        let screen = Screen::open(pages, &pages.generation.screen_of(menu).page, viewport);
        Self { menu, screen, drag: None, last_click: None, preview: Character::default() }
    }

    fn pointed_slot(&self) -> Option<SlotRef> {
        self.screen.page.pointed_slot().map(|(container, index)| SlotRef { container: container.into(), index })
    }

    pub(crate) fn cursor(&self) -> Stack {
        self.preview.inventory.cursor
    }

    pub(crate) fn key(&self, key: Key, sneaks: bool) -> Option<Action> {
        let gesture = match key {
            Key::Hotbar(slot) => Gesture::Hotbar(slot),
            Key::Drop => Gesture::Drop { whole: sneaks },
            _ => return None,
        };
        Some(Action::Click(Click::On(self.pointed_slot()?, gesture)))
    }

    pub(crate) fn press(&mut self, button: Button, seconds: f64, sneaks: bool, replica: &Replica) -> Option<Action> {
        // The other button calls a drag off.
        if self.drag.take().is_some_and(|(dragging, _)| dragging != button) {
            return None;
        }
        let is_primary = button == Button::Primary;
        let Some(slot) = self.pointed_slot() else {
            return self
                .points_outside(replica.generation())
                .then_some(Action::Click(Click::Outside { whole: is_primary }));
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

    /// Whether the pointer is off the panel, and off all that the screen's contract names.
    fn points_outside(&self, generation: &Generation) -> bool {
        let (page, contract) = (&self.screen.page, &generation.screen_of(self.menu).contract);
        let is_named = |name: &str| name == "panel" || contract.iter().any(|need| need.id == split_row(name).0);
        page.area_of("panel").is_some() && !page.pointed().any(is_named)
    }

    pub(crate) fn point_at(&mut self, pointer: Option<Vec2>) {
        self.screen.point_at(pointer);
        if let (Some(slot), Some((_, slots))) = (self.pointed_slot(), &mut self.drag) {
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

    /// Does the action of the first of these elements that has one.
    pub(crate) fn click(&mut self, names: &[String], generation: &Generation) -> Option<Wish> {
        let controls = &generation.screen_of(self.menu).actions;
        let mut elements = names.iter().map(|name| split_row(name));
        let (control, row) =
            elements.find_map(|(id, row)| Some((controls.iter().find(|it| it.element == id)?, row)))?;
        Some(self.perform(control, row, generation))
    }

    /// Enter does the first action that reads the input.
    pub(crate) fn enter(&mut self, input: &str, generation: &Generation) -> Option<Wish> {
        let reads = |it: &&Control| it.input.as_deref() == Some(input) && it.list.is_none();
        let control = generation.screen_of(self.menu).actions.iter().find(reads)?;
        (!self.screen.page.is_disabled(&control.element)).then(|| self.perform(control, None, generation))
    }

    fn perform(&mut self, control: &Control, row: Option<usize>, generation: &Generation) -> Wish {
        if let ScreenAction::Open(aid) = control.action {
            return Wish::for_menu(aid, self.menu, generation);
        }
        let siblings = generation.screen_of(self.menu).actions.iter().filter(|it| it.element == control.element);
        let (page, input) = (&mut self.screen.page, siblings.filter_map(|it| it.input.as_deref()).next());
        let text = input.and_then(|input| page.text_of(input)).unwrap_or_default();
        input.into_iter().for_each(|input| page.forget_typing(input));
        Wish::Ask(Action::Press(Press { element: control.element.clone(), row: row.map(|it| it as u32), text }))
    }

    pub(crate) fn lay_out(
        &mut self,
        menu: MenuId,
        replica: &Replica,
        pages: &Pages,
        (viewport, seconds): (Viewport, f64),
    ) {
        let (generation, is_reloaded) = (replica.generation(), self.screen.page.pages() != pages);
        if std::mem::replace(&mut self.menu, menu) != menu {
            (self.drag, self.screen.exhibit) = (None, None);
        }
        self.preview.clone_from(replica.character());
        self.dragged().into_iter().for_each(|click| self.preview.click(&click, None, generation));
        let Some(session) = &self.preview.session else { return };
        let (crafts, contract) = (session.crafts(generation), generation.screen_of(menu));

        self.screen.keep_up(pages, &contract.page, viewport);
        if is_reloaded || self.screen.exhibit.is_none() {
            self.screen.exhibit = preview::exhibit_of_menu(menu, generation);
        }
        self.screen.bind(&contract.bindings, replica.readings(), replica.catalog());
        let chosen = (!crafts.is_empty()).then(|| Craft::chosen(&crafts, &session.choice));
        for index in (0..packwright_content::CHOICE_SLOTS).filter(|_| generation.menus[menu].crafting.is_some()) {
            let name = format!("{CHOICES}[{index}]");
            self.screen.page.set_class(&name, "chosen", chosen == Some(index));
            self.screen.page.set_class(&name, "offered", index < crafts.len());
        }
        self.screen.lay_out(seconds, |container, index| {
            session.shown_in(
                &SlotRef { container: container.into(), index },
                &self.preview.inventory,
                &crafts,
                generation,
            )
        });
    }
}

fn plain(button: Button) -> Gesture {
    if button == Button::Primary { Gesture::Whole } else { Gesture::Part }
}
