//! The screen of an open menu, and the gestures made on it.

use glam::Vec2;
use packwright_actors::Character;
use packwright_content::{CHOICES, Control, Generation, MenuId, ScreenAction, Stack};
use packwright_menus::{Click, Craft, Gesture, SlotRef};
use packwright_protocol::{Action, Message, Press, Request};
use packwright_ui::{Page, Pages, Viewport, split_row};

use crate::{
    Button, Input, Key, Replica, Screen,
    aids::Wish,
    book_screen::{self, BookScreen},
    preview,
};

const DOUBLE_CLICK_SECONDS: f64 = 0.3;

pub(crate) struct MenuScreen {
    pub menu: MenuId,
    pub screen: Screen,
    pub book: Option<BookScreen>,
    /// Whether the input at hand is for the book.
    pub is_book_addressed: bool,
    /// The slots that a stack is being dragged over. It is put down when the button is let go.
    drag: Option<(Button, Vec<SlotRef>)>,
    last_click: Option<(SlotRef, f64)>,
    /// The player as they would be if that happened now.
    preview: Character,
}

impl MenuScreen {
    pub(crate) fn open(menu: MenuId, pages: &Pages, viewport: Viewport) -> Self {
        let screen = Screen::open(pages, &pages.generation.screen_of(menu).page, viewport);
        Self {
            menu,
            screen,
            book: None,
            is_book_addressed: false,
            drag: None,
            last_click: None,
            preview: Character::default(),
        }
    }

    /// The book's page or the menu's, whichever the player is at.
    pub(crate) fn addressed(&self) -> &Screen {
        self.book.as_ref().filter(|_| self.is_book_addressed).map_or(&self.screen, |it| &it.screen)
    }

    pub(crate) fn addressed_mut(&mut self) -> &mut Screen {
        self.book.as_mut().filter(|_| self.is_book_addressed).map_or(&mut self.screen, |it| &mut it.screen)
    }

    /// Keys go to the page that has the focus, and all else to the one under the pointer. Only one keeps the focus.
    pub(crate) fn address(&mut self, input: &Input) {
        let Some(book) = &mut self.book else { return };
        let (has_focus, has_pointer) = (book.screen.page.focused().is_some(), book.has_pointer());
        self.is_book_addressed = match input {
            Input::Key(name, _) if name == "Tab" => has_focus || has_pointer && self.screen.page.focused().is_none(),
            Input::Key(..) | Input::Text(_) => has_focus || has_pointer && !self.screen.page.is_typing(),
            _ => has_pointer,
        };
        if let Input::Press(_) = input {
            if has_pointer { &mut self.screen } else { &mut book.screen }.page.focus(None);
        }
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
        self.book.iter_mut().for_each(|book| book.screen.point_at(pointer));
        self.is_book_addressed = self.book.as_ref().is_some_and(BookScreen::has_pointer);
        self.screen.point_at(pointer.filter(|_| !self.is_book_addressed));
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
        let terms = self.preview.session.as_ref().map_or(0, |it| it.offer.terms);
        Wish::Ask(Action::Press(Press { element: control.element.clone(), row: row.map(|it| it as u32), text, terms }))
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
        let view = replica.book().filter(|_| self.screen.page.fault().is_none());
        self.book = view.map(|view| {
            let mut book = self.book.take().unwrap_or_else(|| BookScreen::open(pages, viewport));
            self.screen.page.lay_out(seconds);
            // A refusal stays in its first words, so that it is not told again at each size of a window that is being dragged.
            let frame = book_screen::frame_for(menu, closed_panel(&self.screen.page), pages, viewport);
            book.frame = frame.map_err(|new| book.frame.clone().err().filter(|old| !old.is_empty()).unwrap_or(new));
            book.lay_out(view, pages, (viewport, seconds));
            book
        });
        let frame = self
            .book
            .as_ref()
            .and_then(|it| it.frame.as_ref().ok())
            .filter(|_| view.is_some_and(|it| it.page.is_some()));
        self.screen.page.set_shift(frame.map_or(0.0, |it| it.shift));

        let held = |slot: &SlotRef| session.shown_in(slot, &self.preview.inventory, &crafts, generation);
        let ghosts = view.iter().flat_map(|view| view.ghosts.iter().map(|it| (&it.slot, view.cycled(&it.stacks))));
        let ghosts = Vec::from_iter(ghosts.filter(|(slot, _)| held(slot).is_empty()));
        self.screen.haunted = ghosts.iter().map(|(slot, _)| format!("{}[{}]", slot.container, slot.index)).collect();
        self.screen.lay_out(seconds, |container, index| {
            let slot = SlotRef { container: container.into(), index };
            ghosts.iter().find(|(haunted, _)| **haunted == slot).map_or_else(|| held(&slot), |(_, stack)| *stack)
        });
    }
}

/// The corners of the panel, or else of all the slots, in GUI pixels and with no shift.
fn closed_panel(page: &Page) -> [Vec2; 2] {
    let areas = page
        .area_of("panel")
        .into_iter()
        .chain(page.slots().iter().map(|it| it.area).filter(|_| page.area_of("panel").is_none()));
    let corners = areas.map(|it| [it.min, it.max]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
    corners.map(|it| it / page.viewport().scale() - Vec2::X * page.shift())
}

fn plain(button: Button) -> Gesture {
    if button == Button::Primary { Gesture::Whole } else { Gesture::Part }
}
