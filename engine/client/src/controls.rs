//! Turns keys and the mouse into actions.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use packwright_content::HOTBAR_SLOTS;
use packwright_menus::{Gesture, SlotRef};
use packwright_protocol::Action;
use packwright_world::{Hit, Intent, Shapes, aim};

use crate::Replica;

const RADIANS_PER_COUNT: f32 = 0.0025;
/// Just short of straight up, where a view has no sideways.
const STEEPEST: f32 = FRAC_PI_2 - 0.001;
const START_PITCH: f32 = -25.0 * TAU / 360.0;
const LONGEST_COMMAND: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A key, and whether it went down.
    Key(Key, bool),
    /// What a key typed.
    Text(String),
    Press(Button),
    /// The pointer's position, in window pixels.
    Pointer(Vec2),
    /// Raw movement of the mouse.
    Look(Vec2),
    /// Steps along the hotbar.
    Scroll(i32),
    FocusLost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Shift,
    Inventory,
    Escape,
    Enter,
    Backspace,
    /// From 0.
    Hotbar(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Primary,
    Secondary,
}

#[derive(Default)]
pub(crate) struct Controls {
    held: Vec<Key>,
    /// Pressed since the last tick, so that a tap between two ticks counts.
    tapped: Vec<Key>,
    yaw: f32,
    /// From [`START_PITCH`].
    tilt: f32,
    pub pointer: Vec2,
    pub selected: u8,
    pub command: Option<String>,
    pub inventory_is_open: bool,
    /// Whether the player has let go of the mouse, to use another window.
    pub pointer_is_free: bool,
}

impl Controls {
    pub(crate) fn has_screen(&self, replica: &Replica) -> bool {
        self.inventory_is_open || replica.menu().is_some()
    }

    /// Whether the mouse turns the view.
    pub(crate) fn steers(&self, replica: &Replica) -> bool {
        !self.pointer_is_free && !self.has_screen(replica)
    }

    /// The way that the player faces, with no movement.
    pub(crate) fn gaze(&self) -> Intent {
        Intent { yaw: self.yaw, pitch: START_PITCH + self.tilt, ..Intent::default() }
    }

    pub(crate) fn take_intent(&mut self, replica: &Replica) -> Intent {
        let (tapped, may_walk) =
            (std::mem::take(&mut self.tapped), self.command.is_none() && !self.has_screen(replica));
        let is_down = |key| may_walk && (self.held.contains(&key) || tapped.contains(&key));
        let axis = |plus, minus| i8::from(is_down(plus)) - i8::from(is_down(minus));
        Intent {
            forward: axis(Key::Forward, Key::Back),
            right: axis(Key::Right, Key::Left),
            jump: is_down(Key::Jump),
            ..self.gaze()
        }
    }

    pub(crate) fn target(&self, replica: &Replica) -> Option<Hit> {
        let hit = aim(replica.world(), Shapes(replica.generation()), replica.body().eye(), self.gaze().direction());
        hit.filter(|_| !self.has_screen(replica))
    }

    /// `slot` is the one under the pointer, if a screen is open.
    pub(crate) fn handle(&mut self, input: Input, replica: &Replica, slot: Option<SlotRef>) -> Option<Action> {
        let in_screen = self.has_screen(replica);
        match input {
            Input::Key(key, false) => self.held.retain(|held| *held != key),
            Input::Key(key, true) if self.command.is_some() => return self.edit_command(key),
            Input::Key(Key::Escape | Key::Inventory, true) if in_screen => {
                self.inventory_is_open = false;
                return Some(Action::CloseMenu);
            }
            Input::Key(Key::Escape, true) => self.pointer_is_free = true,
            Input::Key(Key::Inventory, true) => self.inventory_is_open = true,
            Input::Key(Key::Hotbar(key), true) if in_screen => {
                return Some(Action::Click { slot: slot?, gesture: Gesture::Hotbar(key) });
            }
            Input::Key(Key::Hotbar(key), true) => self.selected = key % HOTBAR_SLOTS as u8,
            Input::Key(key, true) => [&mut self.held, &mut self.tapped].into_iter().for_each(|keys| keys.push(key)),
            Input::Text(text) => match &mut self.command {
                Some(line) => line.extend(
                    text.chars().filter(|it| !it.is_control()).take(LONGEST_COMMAND.saturating_sub(line.len())),
                ),
                None => self.command = (text == "/" && !in_screen).then(String::new),
            },
            // The click that takes the mouse back does nothing else.
            Input::Press(_) if std::mem::take(&mut self.pointer_is_free) && !in_screen => {}
            Input::Press(button) if in_screen => {
                let gesture = match button {
                    _ if self.held.contains(&Key::Shift) => Gesture::Send,
                    Button::Primary => Gesture::Whole,
                    Button::Secondary => Gesture::Part,
                };
                return Some(Action::Click { slot: slot?, gesture });
            }
            Input::Press(Button::Primary) => return Some(Action::Break(self.target(replica)?.cell)),
            Input::Press(Button::Secondary) => return self.place_or_use(replica),
            Input::Pointer(position) => self.pointer = position,
            Input::Look(counts) if self.steers(replica) => {
                self.yaw = (self.yaw + counts.x * RADIANS_PER_COUNT).rem_euclid(TAU);
                self.tilt =
                    (self.tilt - counts.y * RADIANS_PER_COUNT).clamp(-STEEPEST - START_PITCH, STEEPEST - START_PITCH);
            }
            Input::Scroll(steps) if !in_screen => {
                self.selected = (i32::from(self.selected) + steps).rem_euclid(HOTBAR_SLOTS as i32) as u8
            }
            Input::FocusLost => (self.held, self.pointer_is_free) = (Vec::new(), true),
            Input::Look(_) | Input::Scroll(_) => {}
        }
        None
    }

    /// Shift places a block against a machine or a lever instead of using it.
    fn place_or_use(&self, replica: &Replica) -> Option<Action> {
        let (hit, generation) = (self.target(replica)?, replica.generation());
        let state = replica.world().get(hit.cell)?;
        let is_usable = generation.block(state).is_some_and(|it| it.machine.is_some() || it.after_use(state).is_some());
        Some(match is_usable && !self.held.contains(&Key::Shift) {
            true => Action::Use { cell: hit.cell, slot: self.selected },
            false => Action::Place { hit, yaw: self.yaw, slot: self.selected },
        })
    }

    fn edit_command(&mut self, key: Key) -> Option<Action> {
        match key {
            Key::Enter => return self.command.take().map(Action::Command),
            Key::Escape => self.command = None,
            Key::Backspace if self.command.as_mut()?.pop().is_none() => self.command = None,
            _ => {}
        }
        None
    }
}
