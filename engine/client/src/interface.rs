//! The screens that a player has open, of which only the one in front is shown and takes input.

mod hud;
mod input;

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec2;
use packwright_actors::Mode;
use packwright_content::{Generation, PageOverrides, Stack};
use packwright_mod_host::Mods;
use packwright_protocol::Action;
use packwright_recipe_book::Input as BookInput;
use packwright_ui::{Pages, Viewport, split_row};

use crate::{
    Board, ClientError, Layer, Replica, Screen, Settings, Wardrobe,
    aids::{Aid, COMMANDS, Moment, Wish},
    menu_screen::MenuScreen,
    pause::{self, Pause},
    tooltip::{self, Overlay},
    wheel::{self, Holdings, Wheel},
};

/// Works out what a player's override folder does to a generation's pages.
pub type Overrider = Box<dyn Fn(&Generation) -> PageOverrides>;

pub struct Interface {
    pub settings: Settings,
    /// The one in use.
    pub(crate) view_distance: u8,
    pub(crate) wants_to_quit: bool,
    stage: Stage,
    hud: Board,
    overrider: Option<Overrider>,
    /// The faults of pages that have been told, since the files last changed.
    told: BTreeSet<String>,
    menu: Option<MenuScreen>,
    /// From back to front.
    aids: Vec<Aid>,
    pause: Option<Pause>,
    pub(crate) wheel: Wheel,
    overlay: Option<Overlay>,
    pointer: Option<Vec2>,
    keys: input::Keys,
}

/// What every screen is shown in.
struct Stage {
    pages: Pages,
    /// At the largest scale, and at the player's.
    window: Viewport,
    viewport: Viewport,
    seconds: f64,
}

impl Stage {
    fn moment<'a>(&'a self, replica: &'a Replica, sneaks: bool) -> Moment<'a> {
        let holdings @ Holdings { wording, .. } = Holdings::of(replica);
        let is_creative = replica.character().stance.mode == Mode::Creative;
        Moment {
            pages: &self.pages,
            wording,
            holdings,
            viewport: self.viewport,
            seconds: self.seconds,
            sneaks,
            is_creative,
        }
    }
}

impl Interface {
    pub fn new(generation: &Arc<Generation>, window: Viewport, view_distance: u8) -> Self {
        Self::with_mods(generation, window, view_distance, Mods::default())
    }

    /// Of `mods`, only those that have a say in the HUD are run.
    pub fn with_mods(generation: &Arc<Generation>, window: Viewport, view_distance: u8, mods: Mods) -> Self {
        let stage = Stage { pages: Pages::new(generation), window, viewport: window, seconds: 0.0 };
        let (settings, wants_to_quit, overrider, told, menu, aids, pause, overlay, pointer, keys) = Default::default();
        Self {
            settings,
            view_distance,
            wants_to_quit,
            stage,
            hud: Board::new(generation, mods),
            overrider,
            told,
            menu,
            aids,
            pause,
            wheel: Wheel::default(),
            overlay,
            pointer,
            keys,
        }
    }

    pub fn pages(&self) -> &Pages {
        &self.stage.pages
    }

    /// The window, at the player's GUI scale.
    pub fn viewport(&self) -> Viewport {
        self.stage.viewport
    }

    /// It is asked now, and again for each generation.
    pub fn set_overrides(&mut self, overrider: Overrider, replica: &mut Replica) {
        self.overrider = Some(overrider);
        self.read_pages(replica);
    }

    fn read_pages(&mut self, replica: &mut Replica) {
        let overrides = self.overrider.as_ref().map(|it| it(replica.generation())).unwrap_or_default();
        self.told.clear();
        overrides.warnings.iter().for_each(|warning| self.warn(warning, replica));
        self.stage.pages = Pages { overrides: Arc::new(overrides), ..Pages::new(replica.generation()) };
    }

    /// Once, in the log and in the game.
    pub(crate) fn warn(&mut self, warning: &str, replica: &mut Replica) {
        if self.told.insert(warning.into()) {
            tracing::warn!("{warning}");
            replica.messages.push(warning.into());
        }
    }

    /// Whether any screen is open, other than the wheel.
    pub fn is_open(&self, replica: &Replica) -> bool {
        self.pause.is_some() || !self.aids.is_empty() || replica.menu().is_some()
    }

    pub fn front(&self) -> Option<&Screen> {
        let (pause, aid) = (self.pause.as_ref().map(|it| &it.screen), self.aids.last().map(|it| &it.screen));
        pause.or(aid).or(self.menu.as_ref().map(MenuScreen::addressed)).or(self.wheel.screen())
    }

    pub fn front_mut(&mut self) -> Option<&mut Screen> {
        let (pause, aid) =
            (self.pause.as_mut().map(|it| &mut it.screen), self.aids.last_mut().map(|it| &mut it.screen));
        pause.or(aid).or(self.menu.as_mut().map(MenuScreen::addressed_mut)).or(self.wheel.screen_mut())
    }

    /// The one in front. With a recipe book, a menu has two, and the book's comes last.
    pub fn shown(&self) -> Vec<&Screen> {
        match self.menu_in_front() {
            Some(menu) => [&menu.screen].into_iter().chain(menu.book.as_ref().map(|it| &it.screen)).collect(),
            None => Vec::from_iter(self.front()),
        }
    }

    pub fn shown_mut(&mut self) -> Vec<&mut Screen> {
        if self.menu_in_front().is_none() {
            return Vec::from_iter(self.front_mut());
        }
        let menus = self.menu.iter_mut();
        menus.flat_map(|it| [&mut it.screen].into_iter().chain(it.book.as_mut().map(|it| &mut it.screen))).collect()
    }

    /// The id of the screen in front.
    pub fn front_id(&self) -> Option<&str> {
        let generation = &self.stage.pages.generation;
        let of_menu = self.menu.as_ref().map(|it| generation.screens.id(generation.menus[it.menu].screen).as_str());
        let of_menu = of_menu.or(self.wheel.screen().map(|_| wheel::RING));
        self.pause.as_ref().map(|_| pause::SCREEN).or(self.aids.last().map(|it| it.behaviour.id())).or(of_menu)
    }

    fn menu_in_front(&self) -> Option<&MenuScreen> {
        self.menu.as_ref().filter(|_| self.pause.is_none() && self.aids.is_empty())
    }

    /// Catches up with the replica, the window and the clock, short of painting.
    pub fn lay_out(&mut self, replica: &mut Replica, window: Viewport, seconds: f64) {
        let viewport = window.at_most(self.settings.gui_scale.unwrap_or(u8::MAX));
        (self.stage.window, self.stage.viewport, self.stage.seconds) = (window, viewport, seconds);
        if !Arc::ptr_eq(&self.stage.pages.generation, replica.generation()) {
            self.read_pages(replica);
        }
        if *self.stage.pages.language != *replica.language() {
            self.stage.pages.language = replica.language().into();
        }
        let moment = self.stage.moment(replica, self.keys.sneaks);
        self.menu = replica.menu().map(|session| {
            let mut menu = self.menu.take().unwrap_or_else(|| MenuScreen::open(session.menu, moment.pages, viewport));
            menu.lay_out(session.menu, replica, moment.pages, (viewport, seconds));
            menu
        });
        while self.aids.pop_if(|aid| !aid.lay_out(moment)).is_some() {}
        self.pause.iter_mut().for_each(|pause| pause.lay_out(&self.settings, self.view_distance, moment));
        self.wheel.lay_out(self.is_open(replica), moment);
        self.point_at(self.pointer);
        let refusal = self.menu_in_front().and_then(|it| it.book.as_ref()?.frame.as_ref().err());
        let faults = self.shown().into_iter().filter_map(|it| it.page.fault()).chain(refusal.map(String::as_str));
        Vec::from_iter(faults.map(String::from)).iter().for_each(|fault| self.warn(fault, replica));
    }

    /// Runs a line that was typed after `/`, here or on the server.
    pub fn command(&mut self, line: String, replica: &mut Replica) -> Result<(), ClientError> {
        if matches!(line.trim(), "" | "help") {
            replica.messages.push(COMMANDS.join(", "));
        }
        if let ["hud", words @ ..] = &Vec::from_iter(line.split_whitespace())[..] {
            return self.hud_command(words, replica);
        }
        match Wish::of_command(&line, replica.generation()) {
            Some(Err(refusal)) => replica.messages.push(refusal.0),
            Some(Ok(wish)) => self.grant(wish, replica)?,
            None => replica.act(Action::Command(line))?,
        }
        Ok(())
    }

    fn grant(&mut self, wish: Wish, replica: &mut Replica) -> Result<(), ClientError> {
        match (wish, self.aids.last_mut()) {
            (Wish::Ask(action), _) => replica.act(action)?,
            (Wish::Book(input), _) => {
                replica.use_book(&input)?;
                // A book that covers its menu gets out of the way of what it has laid out.
                let is_placing = matches!(input, BookInput::Click { .. } | BookInput::Choose { .. });
                let is_listing =
                    replica.book().and_then(|it| it.page.as_ref()).is_some_and(|it| it.alternatives.is_none());
                if is_placing
                    && is_listing
                    && self.menu.as_ref().and_then(|it| it.book.as_ref()).is_some_and(|it| it.covers_menu())
                {
                    replica.use_book(&BookInput::Toggle)?;
                }
            }
            (Wish::Close, _) => _ = self.aids.pop(),
            (Wish::Lookup(question), Some(front)) if front.behaviour.id() == crate::lookup::SCREEN => {
                front.behaviour.take_up(question)
            }
            (wish, _) => {
                let opened = Aid::open(wish, self.stage.moment(replica, self.keys.sneaks));
                self.aids.retain(|old| opened.as_ref().is_none_or(|new| new.behaviour.id() != old.behaviour.id()));
                self.aids.extend(opened);
            }
        }
        Ok(())
    }

    fn cursor(&self) -> Stack {
        self.menu_in_front().map_or(Stack::EMPTY, MenuScreen::cursor)
    }

    /// What is said of the thing under the pointer.
    pub fn tooltip(&self, replica: &Replica) -> Option<String> {
        let (front, moment) =
            (self.front().filter(|_| self.cursor().is_empty())?, self.stage.moment(replica, self.keys.sneaks));
        let aid = self.aids.last().filter(|_| self.pause.is_none());
        let note =
            aid.and_then(|aid| front.page.pointed().find_map(|name| aid.behaviour.note(split_row(name), moment)));
        let parts = [front.pointed_stack().map(|it| tooltip::of_stack(it, moment.wording)), note, front.page.tooltip()];
        parts.into_iter().flatten().filter(|it| !it.is_empty()).reduce(|all, next| all + "\n" + &next)
    }

    pub fn paint(&mut self, replica: &Replica) {
        if self.shown_mut().into_iter().map(|it| it.page.paint()).count() == 0 {
            return;
        }
        let (text, moment) = (self.tooltip(replica), self.stage.moment(replica, self.keys.sneaks));
        self.overlay.get_or_insert_with(|| Overlay::open(moment)).show(text, self.pointer.unwrap_or_default(), moment);
    }

    /// The screens in front, and what goes over everything.
    pub fn layers(&self, wardrobe: &Wardrobe) -> Option<(Vec<Layer<'_>>, Layer<'_>)> {
        let dims = self.menu_in_front().is_none_or(|it| self.stage.pages.generation.screen_of(it.menu).dims);
        let dims = dims && !self.is_editing_hud() && !self.wheel.is_up();
        let overlay = self.overlay.as_ref()?.layer(self.cursor(), self.pointer.unwrap_or_default(), wardrobe);
        let mut layers = Vec::from_iter(self.shown().into_iter().map(|it| it.layer(wardrobe)));
        layers.first_mut()?.dims = dims;
        Some((layers, overlay))
    }
}
