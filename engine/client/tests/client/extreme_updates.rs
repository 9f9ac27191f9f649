//! Well-formed updates with values that no honest server sends.

use fastrand::Rng;
use glam::{DVec3, IVec2, UVec2, Vec2};
use packwright_actors::{Stance, Vitals};
use packwright_client::{Button, Client, ClientError, Input};
use packwright_content::{Catalog, Resource, Stack, Value, Weather};
use packwright_protocol::*;
use packwright_server::{Server, Settings};
use packwright_ui::Viewport;
use packwright_world::{Body, Build, Intent};

use crate::{
    extreme_requests::{any_cell, one_of},
    fixture::{START, connect, plain_and},
};

/// Small, since every update changes a page.
const WINDOW: UVec2 = UVec2::new(64, 48);

/// Mostly `usual`, so that most updates get past the first checks.
fn any_number(random: &mut Rng, usual: f64) -> f64 {
    if random.u8(..40) > 0 {
        usual
    } else {
        one_of(random, &[f64::NAN, f64::INFINITY, f64::MIN, 1e300, 9.9e8, -7.9, 0.0])
    }
}

fn any_name(random: &mut Rng) -> String {
    let long = "é ".repeat(if random.u8(..20) == 0 { 500_000 } else { 5 });
    one_of(random, &["", "air", "core:pony", "core:log[axis=", "core:chest", "core:water", "<b>\0", &long]).into()
}

fn any_stack(random: &mut Rng, catalog: &mut Catalog) -> NamedStack {
    let names = ["core:log", "core:iron_axe", "core:iron_boots", "core:apple", "core:coal{", "energy", "~x", ""];
    let resource = Resource { wear: one_of(random, &[0, 0, 1, u32::MAX]), ..catalog.resource(one_of(random, &names)) };
    NamedStack::new(Stack::new(resource, one_of(random, &[0, 1, 65, u64::MAX])), catalog)
}

fn any_point(random: &mut Rng) -> DVec3 {
    START.as_dvec3().to_array().map(|usual| any_number(random, usual)).into()
}

fn any_state(random: &mut Rng, catalog: &mut Catalog) -> State {
    let [width, height, speed, fall_speed, yaw] = [0.6, 1.8, 0.2, 0.1, 0.0].map(|usual| any_number(random, usual));
    let (fallen, build) = (one_of(random, &[0.0, 1e300, -1e300]), Build { width, height, speed });
    let (air, effort) = (random.u16(..), random.u16(..));
    let stance = Stance {
        body: Body { feet: any_point(random), fall_speed, fallen, grounded: random.bool(), build },
        intent: Intent { yaw: yaw as f32, ..Intent::default() },
        vitals: Vitals { health: random.u8(..), food: random.u8(..), air, effort, pulse: random.u8(..) },
        selected: random.u8(..),
        digging: Some((any_cell(random), u32::MAX)),
        ..Stance::default()
    };
    let (menu, slots) = one_of(random, &[("core:inventory", 4), ("core:furnace", 3), ("core:crafting_table", 9)]);
    let values = [Value::Number(f64::NAN), Value::Number(f64::MAX), Value::Text("\0".into()), Value::Flag(true)];
    let menu = MenuState {
        menu: menu.into(),
        slots: (0..slots + u8::from(random.u8(..30) == 0)).map(|_| any_stack(random, catalog)).collect(),
        choice: Some(any_name(random)),
        partner: Vec::new(),
        terms: u64::MAX,
        readings: packwright_content::Readings {
            values: ["machine.name", "machine.progress_fraction"].map(|it| (it.into(), one_of(random, &values))).into(),
            lists: [].into(),
        },
    };
    State {
        powers: None,
        answered: one_of(random, &[0, u64::MAX, u64::MAX]),
        stance,
        mount: random.bool().then(|| (any_name(random), u32::MAX)),
        edits: (random.u8(..4) == 0).then(|| (any_cell(random), any_name(random))).into_iter().collect(),
        inventory: Some((0..random.u8(..60)).map(|_| any_stack(random, catalog)).collect()),
        menu: random.bool().then_some(menu),
        machine_status: Some((any_cell(random), any_name(random))),
    }
}

fn any_update(random: &mut Rng, catalog: &mut Catalog) -> Update {
    let column = IVec2::from([(); 2].map(|()| one_of(random, &[0, 0, 1, 1, 60_000_000, i32::MIN, i32::MAX])));
    let (stack, name) = (any_stack(random, catalog), any_name(random));
    let looks = [
        Look::Dropped(stack.clone()),
        Look::Framed(stack.clone()),
        Look::Creature { kind: name.clone(), health: u32::MAX, is_tame: true },
        Look::Player {
            name: name.clone(),
            held: stack.clone(),
            worn: [(); 4].map(|()| stack.clone()),
            mount: Some(name.clone()),
        },
    ];
    let (number, feet, yaw) = (one_of(random, &[0, 1, u64::MAX]), any_point(random), any_number(random, 1.0) as f32);
    match random.u8(..16) {
        0 => Update::Column(column, Vec::new()),
        1 => Update::ForgetColumn(column),
        2 => Update::Sky(Weather::Thunder, u32::MAX),
        3 => Update::Message(name),
        4 => Update::ReloadErrors(vec![name]),
        5..8 => Update::Sightings(vec![Sighting { number, feet, yaw, look: one_of(random, &looks) }], vec![2]),
        _ => Update::State(Box::new(any_state(random, catalog))),
    }
}

fn play(client: &mut Client, random: &mut Rng, seconds: f64) -> Result<(), ClientError> {
    client.frame(seconds, Viewport::new(WINDOW))?;
    let (button, key) =
        (one_of(random, &[Button::Primary, Button::Secondary]), one_of(random, &["Q", "1", "ShiftLeft", "W"]));
    let pointer = Vec2::new(random.f32() * 64.0, random.f32() * 48.0);
    let inputs =
        [Input::Pointer(pointer), Input::Press(button), Input::Release(button), Input::Key(key.into(), random.bool())];
    inputs.into_iter().try_for_each(|input| client.handle(input))
}

#[test]
fn a_client_shows_or_refuses_each_update_and_its_camera_stays_finite() {
    let (generation, mut random) = (plain_and(""), Rng::with_seed(1));
    let mut server = Server::new(generation.clone(), Settings::default());
    let (honest, shelf) = connect(&mut server, 0);
    server.tick();
    let (server_end, client_end) = pipe();
    std::iter::from_fn(|| honest.receive().unwrap()).for_each(|update| server_end.send(&update).unwrap());
    let (mut client, mut catalog) =
        (Client::new(client_end, shelf, Viewport::new(WINDOW), 1).unwrap(), Catalog::new(generation));
    let mut refused = 0;
    for round in 0..600 {
        let seconds = f64::from(round) * 0.05;
        server_end.send(&any_update(&mut random, &mut catalog)).unwrap();
        match play(&mut client, &mut random, seconds) {
            Ok(()) => {}
            Err(ClientError::Nonsense(_)) => refused += 1,
            Err(other) => panic!("{other}"),
        }
        let scene = client.frame(seconds, Viewport::new(WINDOW)).unwrap();
        assert!(
            scene.camera.unwrap().eye.is_finite()
                && scene.figures.iter().all(|it| it.at.is_finite() && it.pose.is_finite())
        );
    }
    assert!((30..300).contains(&refused), "{refused}");
}
