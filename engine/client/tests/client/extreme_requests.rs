//! Well-formed requests with values that no honest client sends.

use fastrand::Rng;
use glam::IVec3;
use packwright_content::Side;
use packwright_menus::{Click, Gesture, SlotRef};
use packwright_protocol::Action;
use packwright_world::{Hit, Intent};

use crate::fixture::{Game, START, plain_and};

pub(crate) fn one_of<T: Clone>(random: &mut Rng, all: &[T]) -> T {
    all[random.usize(..all.len())].clone()
}

/// Half of them are within reach.
pub(crate) fn any_cell(random: &mut Rng) -> IVec3 {
    let near = START + IVec3::new(random.i32(-2..3), random.i32(-1..2), random.i32(-2..3));
    let extreme = |own| if random.u8(..5) > 0 { own } else { one_of(random, &[i32::MIN, i32::MAX, -1, 127, 128]) };
    near.to_array().map(extreme).into()
}

fn any_text(random: &mut Rng) -> String {
    let words = "help list say kill give setblock summon tp mode weather time save as Ada creative survival pony chest \
        log[axis= log[axis=x] coal{ coal{} : é \0 ~ ~-1 ~2147483647 -2147483648 30000000 4294967295 128 127 0 1 NaN";
    let words: Vec<&str> = words.split(' ').collect();
    match random.u8(..8) {
        0 => "é".repeat(random.usize(..900)),
        1 => format!("tp {}", [(); 3].map(|()| one_of(random, &words[23..])).join(" ")),
        2 => format!("give {} {}", one_of(random, &words[16..]), one_of(random, &words[23..])),
        _ => (0..random.u8(..5)).map(|_| one_of(random, &words)).collect::<Vec<_>>().join(" "),
    }
}

pub(crate) fn any_action(random: &mut Rng) -> Action {
    let (cell, text, whole, number) = (any_cell(random), any_text(random), random.bool(), random.u8(..));
    let [yaw, pitch] = [(); 2].map(|()| one_of(random, &[0.0, 2.0, -1.5, f32::MAX, f32::MIN, f32::NAN, f32::INFINITY]));
    let any_slot = |random: &mut Rng| SlotRef {
        container: one_of(random, &["player_inventory", "worn", "grid", "items", "result", "choices", ""]).into(),
        index: one_of(random, &[0, 1, 3, 4, 9, 36, usize::MAX]),
    };
    let gestures = [
        Gesture::Whole,
        Gesture::Part,
        Gesture::Send,
        Gesture::Gather,
        Gesture::Hotbar(number),
        Gesture::Drop { whole },
    ];
    let (forward, right, jump, sink, fly) = (random.i8(..), random.i8(..), random.bool(), random.bool(), random.bool());
    let all = [
        Action::SetViewDistance(one_of(random, &[0, 1, 1, 1, 1, 1, 1, u8::MAX])),
        Action::SetLanguage(text.clone()),
        Action::Move(Intent { forward, right, jump, sink, fly, yaw, pitch }),
        Action::Select(number),
        Action::Dig(whole.then_some(cell)),
        Action::Break(cell),
        Action::Place { hit: Hit { cell, side: one_of(random, &Side::ALL), upper_half: whole }, yaw },
        Action::Use(cell),
        Action::Consume,
        Action::Drop { whole },
        Action::Strike(one_of(random, &[0, 1, 2, 3, u64::MAX])),
        Action::Greet(one_of(random, &[0, 1, 2, 3, u64::MAX])),
        Action::Dismount,
        Action::OpenInventory,
        Action::CloseMenu,
        Action::Click(Click::On(any_slot(random), one_of(random, &gestures))),
        Action::Click(Click::Spread { slots: (0..number / 2).map(|_| any_slot(random)).collect(), one_each: whole }),
        Action::Click(Click::Outside { whole }),
        Action::Press(packwright_protocol::Press { element: text.clone(), row: None, text: text.clone(), terms: 0 }),
        Action::Conjure(text.clone()),
        Action::Command(text),
    ];
    one_of(random, &all)
}

#[test]
fn an_operators_requests_with_extreme_values_leave_them_playing_and_in_step() {
    let generation = plain_and("");
    for seed in 0..12 {
        let (mut game, mut random) = (Game::new(generation.clone()), Rng::with_seed(seed));
        game.command("summon pony");
        game.open("chest");
        game.arrange("own0 apple 9, own1 crafting_table 9, own2 item_frame 9, own3 iron_hoe 1, own* log 9");
        for _ in 0..150 {
            (0..10).for_each(|_| game.ask(any_action(&mut random)));
            game.act(Action::SetViewDistance(1));
            assert!(game.ada().stance.body.is_sound(), "seed {seed}");
        }
        game.run(30);
        assert_eq!(game.client.character().stance, game.server.residents().next().unwrap().2.stance, "seed {seed}");
    }
}
