//! Takes keys and the mouse to the screen in front.

use glam::Vec2;
use packwright_protocol::Action;
use packwright_recipe_book::Input as BookInput;
use packwright_ui::{Keyed, Stroke, split_row};

use super::Interface;
use crate::{
    Button, ClientError, Input, Key, Replica,
    aids::Wish,
    book_screen::BookScreen,
    pause::{Choice, Pause},
    settings::Context,
};

#[derive(Default)]
pub(super) struct Keys {
    pub sneaks: bool,
    shift: bool,
    control: bool,
    /// The letter of a key that has just opened a screen is not for that screen's input.
    drops_text: bool,
}

impl Interface {
    pub fn handle(&mut self, input: &Input, replica: &mut Replica) -> Result<(), ClientError> {
        // Several inputs may come between two frames, and each is for the screen that those before it left.
        if !matches!(input, Input::Pointer(_) | Input::Look(_)) {
            self.lay_out(replica, self.stage.window, self.stage.seconds);
        }
        if !self.is_open(replica) && self.wheel.handle(input, (&self.settings, self.stage.viewport), replica)? {
            if let Input::Pointer(position) = input {
                self.point_at(Some(*position));
            }
            return Ok(());
        }
        self.menu.iter_mut().for_each(|menu| menu.address(input));
        let wish = match input {
            Input::Pointer(position) => {
                self.point_at(Some(*position));
                None
            }
            Input::Key(name, is_down) => self.key(name, *is_down, replica),
            Input::Press(button) => self.press(*button, replica),
            Input::Release(button) => self.release(*button, replica),
            Input::Text(text) if !std::mem::take(&mut self.keys.drops_text) => {
                self.front_mut().map(|front| front.page.type_in(text));
                None
            }
            Input::Scroll(notches) if !self.front_mut().is_some_and(|front| front.page.scroll(*notches)) => {
                self.aids.last_mut().into_iter().for_each(|aid| aid.behaviour.scroll(*notches));
                self.book_in_use().map(|_| Wish::Book(BookInput::TurnPage(*notches as isize)))
            }
            Input::FocusLost => {
                self.keys = Keys::default();
                if !self.is_open(replica) {
                    self.pause = Some(Pause::open(self.stage.moment(replica, false)));
                }
                None
            }
            _ => None,
        };
        let search = || Some(Wish::Book(self.book_in_use()?.search(replica.book()?)?));
        wish.or_else(search).map_or(Ok(()), |wish| self.grant(wish, replica))
    }

    /// The recipe book, if the input at hand is for it.
    fn book_in_use(&self) -> Option<&BookScreen> {
        self.menu_in_front().filter(|it| it.is_book_addressed)?.book.as_ref()
    }

    pub(super) fn point_at(&mut self, pointer: Option<Vec2>) {
        self.pointer = pointer;
        self.wheel.screen_mut().into_iter().for_each(|ring| ring.point_at(pointer));
        match (&mut self.pause, self.aids.last_mut(), &mut self.menu) {
            (Some(pause), ..) => pause.screen.point_at(pointer),
            (_, Some(aid), _) => aid.screen.point_at(pointer),
            (.., menu) => menu.iter_mut().for_each(|menu| menu.point_at(pointer)),
        }
    }

    fn press(&mut self, button: Button, replica: &Replica) -> Option<Wish> {
        if button == Button::Primary && !self.front_mut()?.page.press() {
            return None;
        }
        if let Some(aid) = self.aids.last_mut().filter(|_| button == Button::Primary && self.pause.is_none()) {
            aid.behaviour.press(&aid.screen);
        }
        if self.menu_in_front().is_some() && self.book_in_use().is_none() {
            return self.menu.as_mut()?.press(button, self.stage.seconds, self.keys.sneaks, replica).map(Wish::Ask);
        }
        let pointed = Vec::from_iter(self.front()?.page.pointed().map(String::from));
        let is_on_stack = self.front()?.pointed_stack().is_some() || self.book_in_use().is_some();
        let has_use = is_on_stack || self.front_id() == Some(crate::wheel::EDITOR);
        (button == Button::Secondary && has_use).then(|| self.click(&pointed, button, replica)).flatten()
    }

    fn release(&mut self, button: Button, replica: &Replica) -> Option<Wish> {
        let clicked = if button == Button::Primary { self.front_mut()?.page.release() } else { Vec::new() };
        let dropped = self.menu.as_mut().and_then(|menu| menu.release(button)).map(Wish::Ask);
        dropped.or_else(|| (!clicked.is_empty()).then(|| self.click(&clicked, button, replica)).flatten())
    }

    /// `names` are those of the elements that were clicked, innermost first.
    fn click(&mut self, names: &[String], button: Button, replica: &Replica) -> Option<Wish> {
        let moment = self.stage.moment(replica, self.keys.sneaks);
        if let Some(pause) = &mut self.pause {
            let (before, largest_scale) = (self.settings.view_distance, self.stage.window.scale() as u8);
            let choice = pause.click(names, &mut self.settings, self.view_distance, largest_scale);
            self.pause.take_if(|_| matches!(choice, Some(Choice::Resume | Choice::EditHud | Choice::EditWheel)));
            if choice == Some(Choice::EditHud) {
                return Some(self.hud_editor());
            }
            if choice == Some(Choice::EditWheel) {
                return Some(Wish::WheelEditor);
            }
            self.wants_to_quit = choice == Some(Choice::Quit);
            self.view_distance = self.settings.view_distance.filter(|_| self.settings.view_distance != before)?;
            return Some(Wish::Ask(Action::SetViewDistance(self.view_distance)));
        }
        if let Some(book) = self.book_in_use() {
            return book.click(names, button, self.keys.sneaks).map(Wish::Book);
        }
        let Some(aid) = self.aids.last_mut() else { return self.menu.as_mut()?.click(names, replica.generation()) };
        names.iter().find_map(|name| match &**name {
            "close" => Some(Wish::Close),
            name => aid.behaviour.click(split_row(name), button, &mut aid.screen, moment),
        })
    }

    fn key(&mut self, name: &str, is_down: bool, replica: &Replica) -> Option<Wish> {
        if let Some(binding) = self.pause.as_mut().filter(|_| is_down).and_then(|pause| pause.listening.take()) {
            self.settings.bind(binding, name);
            return None;
        }
        let (meaning, Keys { sneaks, shift, control, drops_text }) =
            (self.settings.meaning(name, Context::Screen), &mut self.keys);
        let modifiers = [
            (sneaks, meaning == Some(Key::Sneak)),
            (shift, name.starts_with("Shift")),
            (control, name.starts_with("Control") || name.starts_with("Super")),
        ];
        modifiers.into_iter().filter(|(_, is_it)| *is_it).for_each(|(is_held, _)| *is_held = is_down);
        *drops_text = false;
        is_down.then_some(())?;

        let stroke = Stroke { name, shift: self.keys.shift, control: self.keys.control };
        match self.front_mut().map_or(Keyed::Unused, |front| front.page.key(stroke)) {
            Keyed::Clicked(names) => return self.click(&names, Button::Primary, replica),
            Keyed::Entered(input) => {
                return self.menu.as_mut().filter(|_| self.aids.is_empty())?.enter(&input, replica.generation());
            }
            Keyed::Used => {
                self.keys.drops_text = self.keys.control;
                return None;
            }
            Keyed::Unused => self.keys.drops_text = true,
        }
        if self.pause.is_none() && self.aids.last_mut().is_some_and(|aid| aid.behaviour.stroke(stroke)) {
            return None;
        }
        self.shortcut(name, meaning, replica)
    }

    /// A key that the page has no use for.
    fn shortcut(&mut self, name: &str, meaning: Option<Key>, replica: &Replica) -> Option<Wish> {
        let (moment, has_menu) = (self.stage.moment(replica, self.keys.sneaks), replica.menu().is_some());
        let about = |button| Some(Wish::about(self.front()?.pointed_stack()?.resource, button, moment.wording));
        match meaning {
            _ if self.pause.is_some() => self.pause.take_if(|_| meaning == Some(Key::Escape)).and(None),
            Some(Key::Escape) if !self.aids.is_empty() => Some(Wish::Close),
            Some(Key::Inventory) if !self.aids.is_empty() => self.aids.drain(..).next().and(None),
            Some(Key::Escape | Key::Inventory) if has_menu => Some(Wish::Ask(Action::CloseMenu)),
            Some(Key::Escape) => self.pause.replace(Pause::open(moment)).and(None),
            Some(Key::Inventory) => Some(Wish::Ask(Action::OpenInventory)),
            Some(Key::Picker) => Some(Wish::Picker(Some("item".into()))),
            Some(Key::HudEditor) if !self.is_open(replica) => Some(self.hud_editor()),
            Some(Key::Information) if !self.is_open(replica) => Some(Wish::Ask(Action::OpenInformation)),
            Some(Key::Information)
                if self.menu_in_front().is_some_and(|it| replica.generation().menus[it.menu].is_information) =>
            {
                Some(Wish::Ask(Action::CloseMenu))
            }
            Some(Key::WheelEditor) if !self.is_open(replica) => Some(Wish::WheelEditor),
            Some(Key::Making) => about(Button::Primary),
            Some(Key::Using) => about(Button::Secondary),
            _ => match self.aids.last_mut() {
                Some(aid) => {
                    aid.behaviour.key(name);
                    None
                }
                None => self.menu.as_ref()?.key(meaning?, self.keys.sneaks).map(Wish::Ask),
            },
        }
    }
}
