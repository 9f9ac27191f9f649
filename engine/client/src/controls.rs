//! Turns keys and the mouse into actions, while no screen is open.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use packwright_actors::{Mode, is_usable};
use packwright_content::HOTBAR_SLOTS;
use packwright_protocol::Action;
use packwright_world::{Hit, Intent, Shapes, aim};

use crate::{Button, ClientError, Key, Replica, figures};

const RADIANS_PER_COUNT: f32 = 0.0025;
/// Just short of straight up, where a view has no sideways.
const STEEPEST: f32 = FRAC_PI_2 - 0.001;
/// In ticks: between two jumps that start or end a flight, between two blocks, and of one swing of the hand.
const DOUBLE_TAP: u64 = 7;
const REST_AFTER_BREAKING: u64 = 5;
const SWING: u64 = 6;

/// What the player points at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Block(Hit),
    /// A creature or a player, by number.
    Being(u64),
}

#[derive(Default)]
pub(crate) struct Controls {
    held: Vec<Key>,
    /// Pressed since the last tick, so that a tap between two ticks counts.
    tapped: Vec<Key>,
    /// Its direction, and whether the player flies.
    pub gaze: Intent,
    is_digging: bool,
    ticks: u64,
    last_jump: Option<u64>,
    rests_until: u64,
    swings_until: u64,
}

impl Controls {
    fn sneaks(&self) -> bool {
        self.held.contains(&Key::Sneak)
    }

    /// Whether a key that moves the player has gone down since the last tick.
    pub(crate) fn has_new_steering(&self) -> bool {
        self.tapped.iter().any(|key| matches!(key, Key::Forward | Key::Back | Key::Left | Key::Right | Key::Jump))
    }

    pub(crate) fn note_key(&mut self, key: Key, is_down: bool) {
        self.held.retain(|held| *held != key);
        [&mut self.held, &mut self.tapped].into_iter().for_each(|keys| keys.extend(is_down.then_some(key)));
    }

    pub(crate) fn let_go(&mut self) {
        (self.held, self.tapped, self.is_digging) = Default::default();
    }

    pub(crate) fn look(&mut self, counts: Vec2) {
        self.gaze.yaw = (self.gaze.yaw + counts.x * RADIANS_PER_COUNT).rem_euclid(TAU);
        self.gaze.pitch = (self.gaze.pitch - counts.y * RADIANS_PER_COUNT).clamp(-STEEPEST, STEEPEST);
    }

    /// How far through a swing the hand is, when the next tick is this share of a tick away.
    pub(crate) fn swing(&self, until_tick: f32) -> f32 {
        let left = self.swings_until.saturating_sub(self.ticks) as f32;
        if left > 0.0 { 1.0 - (left - 1.0 + until_tick) / SWING as f32 } else { 0.0 }
    }

    pub(crate) fn target(&self, replica: &Replica) -> Option<Target> {
        let (eye, direction) = (replica.body().eye(), self.gaze.direction());
        let hit = aim(replica.world(), Shapes(replica.generation()), eye, direction);
        let is_nearer =
            |(_, distance): &(u64, f64)| hit.is_none_or(|it| *distance < eye.distance(it.cell.as_dvec3() + 0.5));
        let being = figures::aim(replica, direction.as_dvec3()).filter(is_nearer);
        being.map(|(number, _)| Target::Being(number)).or(hit.map(Target::Block))
    }

    /// One tick's move, and its work on the block that is being broken.
    pub(crate) fn tick(&mut self, replica: &mut Replica, is_active: bool) -> Result<(), ClientError> {
        let (tapped, stance) = (std::mem::take(&mut self.tapped), replica.character().stance);
        let is_down = |key| is_active && (self.held.contains(&key) || tapped.contains(&key));
        let axis = |plus, minus| i8::from(is_down(plus)) - i8::from(is_down(minus));
        self.gaze.fly &= stance.mode == Mode::Creative && !(stance.body.grounded && stance.intent.fly);
        let (forward, right) = (axis(Key::Forward, Key::Back), axis(Key::Right, Key::Left));
        replica.act(Action::Move(Intent {
            forward,
            right,
            jump: is_down(Key::Jump),
            sink: is_down(Key::Sneak),
            ..self.gaze
        }))?;
        self.ticks += 1;
        self.is_digging &= is_active;
        self.dig(replica)
    }

    fn dig(&mut self, replica: &mut Replica) -> Result<(), ClientError> {
        let target = self.target(replica).filter(|_| self.is_digging && self.ticks >= self.rests_until);
        let cell = target.and_then(|it| if let Target::Block(hit) = it { Some(hit.cell) } else { None });
        if replica.character().stance.digging.map(|(cell, _)| cell) != cell {
            replica.act(Action::Dig(cell))?;
        }
        let Some(cell) = cell else { return Ok(()) };
        self.start_swing();
        if replica.character().progress_on(cell, replica.world(), replica.generation()) >= 1.0 {
            self.rests_until = self.ticks + REST_AFTER_BREAKING;
            replica.act(Action::Break(cell))?;
        }
        Ok(())
    }

    fn start_swing(&mut self) {
        if self.swings_until <= self.ticks {
            self.swings_until = self.ticks + SWING;
        }
    }

    pub(crate) fn key(&mut self, key: Key, replica: &Replica) -> Option<Action> {
        match key {
            Key::Hotbar(slot) => return Some(Action::Select(slot)),
            Key::Drop => return Some(Action::Drop { whole: self.sneaks() }),
            Key::Sneak if replica.character().mount.is_some() => return Some(Action::Dismount),
            Key::Jump => match self.last_jump.take() {
                Some(then) if self.ticks - then <= DOUBLE_TAP => self.gaze.fly = !self.gaze.fly,
                _ => self.last_jump = Some(self.ticks),
            },
            _ => {}
        }
        None
    }

    pub(crate) fn scroll(steps: i32, replica: &Replica) -> Action {
        let slot = i64::from(replica.character().stance.selected) + i64::from(steps);
        Action::Select(slot.rem_euclid(HOTBAR_SLOTS as i64) as u8)
    }

    pub(crate) fn press(&mut self, button: Button, replica: &mut Replica) -> Result<(), ClientError> {
        self.start_swing();
        let (character, ground) = (replica.character(), (replica.world(), &**replica.generation()));
        let action = match (button, self.target(replica)) {
            (Button::Primary, Some(Target::Being(number))) => Action::Strike(number),
            // The server says why a placeholder cannot be broken.
            (Button::Primary, Some(Target::Block(hit)))
                if ground.0.get(hit.cell).is_some_and(|it| ground.1.block(it).is_none()) =>
            {
                Action::Break(hit.cell)
            }
            (Button::Primary, _) => {
                (self.is_digging, self.rests_until) = (true, 0);
                return self.dig(replica);
            }
            (Button::Secondary, Some(Target::Being(number))) => Action::Greet(number),
            // Sneaking places a block against a machine or a lever instead of using it.
            (Button::Secondary, Some(Target::Block(hit))) => match ground.0.get(hit.cell) {
                Some(state) if !self.sneaks() && is_usable(state, character.held(), ground.1) => Action::Use(hit.cell),
                _ if character.placing(hit, self.gaze.yaw, ground, &[]).is_some() => {
                    Action::Place { hit, yaw: self.gaze.yaw }
                }
                _ => Action::Consume,
            },
            (Button::Secondary, None) => Action::Consume,
        };
        replica.act(action)
    }

    pub(crate) fn release(&mut self, button: Button) {
        self.is_digging &= button != Button::Primary;
    }
}
