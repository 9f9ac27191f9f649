//! A refused registration keeps the whole mod out, even one that ignores the refusal.

use packwright::mod_api::{Hook, Mod, Registration, Role};

use super::{
    game::{Adapter, BRICK, Game, Pack, registrations},
    needy::Needy,
    twice::Twice,
};
use crate::{run, write};

fn is_refused<M: Mod + Default>(name: &str, source: &str, words: &str) {
    let reason = registrations(M::default()).unwrap_err();
    assert!(reason.contains(words), "{reason}");

    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join(format!("mods/{name}/lib.rs")), source);
    let (_, errors) = run(1, &[&"mod", &"build", &folder.path()]);
    assert!(errors.ends_with(&format!("error: the mod {name:?} is refused: {reason}\n")), "{errors}");
    assert!(!folder.path().join(format!("mods/{name}.wasm")).exists());

    // The one hook that it did register would cancel every tick.
    let (pack, id) = (Pack::new(BRICK), format!("probe:{name}"));
    let role = Role::Hook { hook: Hook::Tick, machines: vec!["*".into()] };
    pack.set_mod(name, &[Registration { key: "echo".into(), role }], None);
    let mut game = Game::new(pack, Adapter::Native.mods().with_native(&id, M::default()));
    game.insert("input", "clay_ball", 1);
    game.tick(3);
    game.assert_one_fault(&id, &["is not running", words]);
    assert_eq!(game.amounts(), [0, 0, 1, 0]);
}

#[test]
fn a_duplicate_key() {
    is_refused::<Twice>("twice", include_str!("twice/lib.rs"), "\"echo\" is registered twice");
}

#[test]
fn an_unsupported_capability() {
    is_refused::<Needy>("needy", include_str!("needy/lib.rs"), "\"time_travel\" is not supported");
}

#[test]
fn callbacks_on_the_meshers_threads() {
    is_refused::<super::eager::Eager>("eager", include_str!("eager/lib.rs"), "\"worker_callbacks\" is not supported");
}
