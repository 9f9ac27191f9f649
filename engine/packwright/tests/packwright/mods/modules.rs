//! Modules that no Rust source would give, each beside the probe in its pack.

use packwright::mod_api::{
    Answer, Hook, Registration, Role,
    wire::{self, REPLY_BYTES, Reply},
};

use super::game::{Adapter, BRICK, Game, Pack};

const ODD: &str = "probe:odd";

fn registrations() -> Vec<Registration> {
    let role = Role::Hook { hook: Hook::RecipeFinish, machines: vec!["traced".into()] };
    ["bad", "good"].map(|key| Registration { key: key.into(), role: role.clone() }).into()
}

fn encode(reply: &Reply) -> Vec<u8> {
    wire::encode(reply, REPLY_BYTES).unwrap()
}

fn give_stick() -> Vec<u8> {
    encode(&Reply::Answer(Answer::yes().insert("bonus", "core:stick", 1)))
}

/// As wasm writes a list of bytes, for lengths below 16,384.
fn sized(bytes: &[u8]) -> Vec<u8> {
    [&[bytes.len() as u8 | 0x80, (bytes.len() >> 7) as u8], bytes].concat()
}

/// A module that registers [`registrations`], and gives a stick for `good`. For `bad` it answers `answer`, and claims
/// that it is `length` bytes at `address` if those are given.
fn module(version: u8, answer: &[u8], claim: Option<(u64, u64)>) -> Vec<u8> {
    module_registering(&registrations(), version, answer, claim)
}

pub(super) fn module_registering(
    declared: &[Registration],
    version: u8,
    answer: &[u8],
    claim: Option<(u64, u64)>,
) -> Vec<u8> {
    // Memory starts with a span for each value of a request's second byte. That is the length of a call's key, and in
    // the first request the number of definitions.
    let mut data = vec![0; 5 * 8];
    for (row, reply) in [(0, &*encode(&Reply::Registered(declared.into()))), (3, answer), (4, &give_stick())] {
        let (address, length) = claim.filter(|_| row == 3).unwrap_or((data.len() as u64, reply.len() as u64));
        data[row * 8..][..8].copy_from_slice(&(address << 32 | length).to_le_bytes());
        data.extend(reply);
    }
    let export = |name: &str, kind: u8, number: u8| [sized(name.as_bytes()), vec![kind, number]].concat();
    let functions = ["packwright_abi", "packwright_request", "packwright_call"];
    let exports = functions.iter().zip(0..).flat_map(|(name, number)| export(name, 0, number)).collect();
    let bodies: [&[u8]; 3] = [
        // i32.const version
        &[0, 0x41, version, 0x0b],
        // i32.const 1024
        &[0, 0x41, 0x80, 0x08, 0x0b],
        // i64.load (i32.load8_u (i32.const 1025) << 3)
        &[0, 0x41, 0x81, 0x08, 0x2d, 0, 0, 0x41, 3, 0x74, 0x29, 0, 0, 0x0b],
    ];
    let sections = [
        // Types: () → i32, (i32) → i32 and () → i64. Then a function of each, and one page of memory.
        (1, vec![3, 0x60, 0, 1, 0x7f, 0x60, 1, 0x7f, 1, 0x7f, 0x60, 0, 1, 0x7e]),
        (3, vec![3, 0, 1, 2]),
        (5, vec![1, 0, 1]),
        (7, [vec![4], export("memory", 2, 0), exports].concat()),
        (10, [vec![3], bodies.map(sized).concat()].concat()),
        (11, [vec![1, 0, 0x41, 0, 0x0b], sized(&data)].concat()),
    ];
    [b"\0asm\x01\0\0\0".to_vec(), sections.map(|(id, bytes)| [vec![id], sized(&bytes)].concat()).concat()].concat()
}

/// Three runs, through which the probe must go on.
fn play(registrations: &[Registration], module: &[u8], sticks: u64) -> Game {
    let pack = Pack::new(BRICK);
    pack.set_mod("odd", registrations, Some(module));
    let mut game = Game::new(pack, Adapter::Wasm.mods());
    game.insert("input", "clay_ball", 3);
    game.tick(8);
    assert_eq!((game.amounts(), game.log("recipe_finish").len()), ([0, 0, 3, sticks], 3), "{:?}", game.faults);
    game
}

#[test]
fn a_module_needs_only_the_abi() {
    assert_eq!(play(&registrations(), &module(1, &give_stick(), None), 6).faults, [""; 0]);
}

#[test]
fn a_malformed_answer_stops_only_its_own_registration() {
    let whole = give_stick();
    // An answer that agrees and sets its state to a list in a list, and so on, which no encoder here would write.
    let too_deep = [&[1, 1, 1, 0][..], &[5, 1].repeat(32), &[0]].concat();
    let cases: [(&[u8], _, _); 8] = [
        (&[], None, "malformed"),
        (&[0x7f, 0xff, 0xff], None, "malformed"),
        (&whole[..whole.len() - 1], None, "malformed"),
        (&[&whole[..], &[0]].concat(), None, "follow its end"),
        (&too_deep, None, "nested more than 32 deep"),
        (&encode(&Reply::Registered(Vec::new())), None, "does not answer"),
        (&[], Some((65_530, 16)), "outside the module's memory"),
        (&[], Some((0, u32::MAX.into())), "the limit is 262144"),
    ];
    for (answer, claim, words) in cases {
        play(&registrations(), &module(1, answer, claim), 3).assert_one_fault(ODD, &["\"bad\"", words]);
    }
}

#[test]
fn a_module_that_cannot_start_is_left_out() {
    let (sound, all) = (module(1, &give_stick(), None), registrations());
    let cases: [(&[_], &[u8], _); 4] = [
        (&all, &sound[..sound.len() / 2], "not a usable wasm module"),
        (&all, b"\0asm\x01\0\0\0", "packwright_abi"),
        (&all, &module(2, &give_stick(), None), "version 2"),
        (&all[1..], &sound, "other things than its declarations say"),
    ];
    for (registrations, module, words) in cases {
        play(registrations, module, 0).assert_one_fault(ODD, &["is not running", words]);
    }
}

#[test]
fn a_file_that_is_not_wasm_does_not_load() {
    let pack = Pack::new(BRICK);
    pack.set_mod("odd", &registrations(), Some(b"<html>Not found</html>"));
    let outcome = pack.try_load();
    let messages = Vec::from_iter(outcome.diagnostics.iter().map(|it| &*it.message));
    assert_eq!(messages, ["the mod \"probe:odd\" has a mods/odd.wasm that is not wasm"]);
    assert!(outcome.generation.is_none());
}
