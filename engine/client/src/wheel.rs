//! The wheel: one key shows it, the pointer's direction chooses a cell, and another key uses that. Play goes on.

mod cells;
mod editor;
mod ring;

pub(crate) use cells::{Cell, Holdings};
pub(crate) use editor::{Editor, SCREEN as EDITOR};
use glam::Vec2;
use packwright_content::WHEEL_CELLS;
use packwright_hud::{WheelPages, sector_at};
use packwright_protocol::Action;
use packwright_ui::Viewport;
pub(crate) use ring::{Ring, SCREEN as RING};

use crate::{Button, ClientError, Input, Key, Replica, Screen, Settings, aids::Moment, settings::Context};

#[derive(Default)]
pub(crate) struct Wheel {
    is_up: bool,
    /// The one that was looked at last. There may be fewer by now.
    page: usize,
    pointed: Option<usize>,
    ring: Option<Ring>,
}

impl Wheel {
    pub(crate) fn is_up(&self) -> bool {
        self.is_up
    }

    pub(crate) fn screen(&self) -> Option<&Screen> {
        self.ring.as_ref().filter(|_| self.is_up).map(|it| &it.screen)
    }

    pub(crate) fn screen_mut(&mut self) -> Option<&mut Screen> {
        self.ring.as_mut().filter(|_| self.is_up).map(|it| &mut it.screen)
    }

    fn number_of(&self, sector: usize, pages: &WheelPages<Cell>) -> usize {
        pages.turn(self.page, 0, false) * WHEEL_CELLS + sector
    }

    /// The number of the cell under the pointer, unless that is empty.
    fn pointed_cell(&self, pages: &WheelPages<Cell>) -> Option<usize> {
        Some(self.number_of(self.pointed.filter(|_| self.is_up)?, pages)).filter(|it| pages.get(*it).is_some())
    }

    /// The cell that would be chosen if the wheel closed now.
    fn chosen(&self, pages: &WheelPages<Cell>, holdings: Holdings<'_>) -> Option<usize> {
        self.pointed_cell(pages).or_else(|| pages.resolve(holdings.character.powers.armed))
    }

    /// For an input that no other screen is open for. Returns whether it was the wheel's.
    pub(crate) fn handle(
        &mut self,
        input: &Input,
        (settings, viewport): (&Settings, Viewport),
        replica: &mut Replica,
    ) -> Result<bool, ClientError> {
        let context = if self.is_up { Context::Wheel } else { Context::Play };
        let pages = || Holdings::of(replica).pages();
        let turned = |steps| pages().turn(self.page, steps, settings.wheel.wrap_pages);
        match input {
            Input::Key(name, is_down) => match (settings.meaning(name, context), is_down) {
                (Some(Key::Wheel), true) if !self.is_up => self.open(replica),
                (Some(Key::Wheel), _) if self.is_up && *is_down == settings.wheel.toggle => self.close(replica)?,
                (Some(Key::Escape), true) if self.is_up => self.close(replica)?,
                (Some(Key::UseCell), true) => self.use_chosen(replica)?,
                (Some(Key::Cell(sector)), true) => use_cell(self.number_of(sector.into(), &pages()), replica)?,
                (Some(Key::PreviousPage), true) => self.page = turned(-1),
                (Some(Key::NextPage), true) => self.page = turned(1),
                _ => return Ok(false),
            },
            _ if !self.is_up => return Ok(false),
            Input::Pointer(position) => self.pointed = sector_at(*position - centre(viewport)),
            Input::Press(Button::Primary) => self.use_chosen(replica)?,
            Input::Scroll(notches) if settings.wheel.scroll_turns_pages => self.page = turned(*notches),
            Input::FocusLost => return self.close(replica).map(|()| false),
            _ => {}
        }
        Ok(true)
    }

    fn open(&mut self, replica: &mut Replica) {
        let holdings = Holdings::of(replica);
        match holdings.has_any() {
            true => *self = Self { is_up: true, ..Self::default() },
            false => replica.messages.push(holdings.wording.text("Nothing is on the wheel yet")),
        }
    }

    /// Closing chooses, and never uses.
    fn close(&mut self, replica: &mut Replica) -> Result<(), ClientError> {
        self.arm(replica)?;
        self.is_up = false;
        Ok(())
    }

    fn arm(&self, replica: &mut Replica) -> Result<(), ClientError> {
        let pointed = self.pointed_cell(&Holdings::of(replica).pages()).map(|it| it as u32);
        let news = pointed.filter(|_| pointed != replica.character().powers.armed);
        news.map_or(Ok(()), |number| replica.act(Action::Arm(number)))
    }

    /// While it is up, only what is pointed at is used.
    fn use_chosen(&self, replica: &mut Replica) -> Result<(), ClientError> {
        self.arm(replica)?;
        let pages = Holdings::of(replica).pages();
        let number = if self.is_up { self.pointed_cell(&pages) } else { self.chosen(&pages, Holdings::of(replica)) };
        number.map_or(Ok(()), |number| use_cell(number, replica))
    }

    /// It gives way to any other screen.
    pub(crate) fn lay_out(&mut self, is_covered: bool, moment: Moment<'_>) {
        self.is_up &= !is_covered;
        if !self.is_up {
            self.ring = None;
            return;
        }
        let pages = moment.holdings.pages();
        let (page, chosen) = (pages.turn(self.page, 0, false), self.chosen(&pages, moment.holdings));
        let view = ring::View { page, pointed: self.pointed_cell(&pages), chosen, pages };
        self.ring.get_or_insert_with(|| Ring::open(moment)).lay_out(&view, moment);
    }

    /// As an author sees it, with the first cell pointed at.
    pub(crate) fn sample(moment: Moment<'_>) -> Option<Screen> {
        let mut wheel = Self { is_up: true, pointed: Some(0), ..Self::default() };
        [0.0, 1.0].into_iter().for_each(|seconds| wheel.lay_out(false, Moment { seconds, ..moment }));
        wheel.ring.map(|it| it.screen)
    }
}

/// Where the window puts the pointer when it lets go of it.
fn centre(viewport: Viewport) -> Vec2 {
    (viewport.size() / 2).as_vec2()
}

/// The server decides whether it can be used.
fn use_cell(number: usize, replica: &mut Replica) -> Result<(), ClientError> {
    let offer = Holdings::of(replica).pages().get(number).map(|cell| cell.offer.clone());
    offer.map_or(Ok(()), |offer| replica.act(Action::UseOffer(offer)))
}
