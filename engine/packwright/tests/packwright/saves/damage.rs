//! Files that must be refused, and left as they are.

use std::{fs, path::Path};

use packwright_save::{SaveError, Store};

use super::{census, generation, open, small_world, write_pack};
use crate::run;

/// What `serve` says of the world in `folder`, which it must not change.
#[track_caller]
fn refusal(folder: &Path) -> String {
    let (world, file) = (folder.join("world"), folder.join("world").join(Store::FILE));
    let before = fs::read(&file).unwrap();
    let (_, errors) = run(2, &[&"serve", &folder.join("p"), &"--world", &world, &"--listen", &"127.0.0.1:0"]);
    assert!(fs::read(&file).unwrap() == before, "the file has changed");
    assert!(!errors.contains("panicked"), "{errors}");
    errors
}

fn folder_with_world() -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    write_pack(folder.path());
    small_world(&folder.path().join("world"), 0);
    let file = folder.path().join("world").join(Store::FILE);
    (folder, file)
}

#[test]
fn a_truncated_file_and_one_that_is_no_world_are_refused() {
    let (folder, file) = folder_with_world();
    let whole = fs::read(&file).unwrap();
    let cuts =
        [0, 1, 100, 512, 4096, whole.len() / 2, whole.len() - 4096, whole.len() - 1].map(|length| &whole[..length]);
    for bytes in cuts.into_iter().chain([&b"Dear diary"[..], &[7; 9000]]) {
        fs::write(&file, bytes).unwrap();
        let errors = refusal(folder.path());
        assert!(errors.contains("world.redb is damaged or is not a world"), "{} bytes: {errors}", bytes.len());
    }
}

#[test]
fn a_newer_format_is_refused_even_if_its_game_was_killed() {
    let (folder, file) = folder_with_world();
    let database = redb::Database::open(&file).unwrap();
    let transaction = database.begin_write().unwrap();
    transaction.open_table(redb::TableDefinition::<(), u32>::new("packwright format")).unwrap().insert((), 2).unwrap();
    transaction.commit().unwrap();
    let while_open = fs::read(&file).unwrap();
    drop(database);
    for bytes in [fs::read(&file).unwrap(), while_open] {
        fs::write(&file, bytes).unwrap();
        assert!(refusal(folder.path()).contains("has format 2, and this Packwright reads up to 1"));
    }
}

#[test]
fn a_world_in_use_is_refused() {
    let (folder, _) = folder_with_world();
    let _first = Store::open(&folder.path().join("world")).unwrap();
    assert!(refusal(folder.path()).contains("is in use by another process"));
    assert!(run(2, &[&"player", &"list", &"--world", &folder.path().join("world")]).1.contains("is in use"));
}

#[test]
fn a_flipped_bit_is_either_harmless_or_refused() {
    let ((folder, file), generation) = (folder_with_world(), generation());
    let (world, whole, mut random) =
        (folder.path().join("world"), fs::read(&file).unwrap(), fastrand::Rng::with_seed(6));
    let (expected, mut refusals) = (census(&mut open(&world, &generation)), 0);
    let written: Vec<usize> = (0..whole.len()).filter(|at| whole[*at] != 0).collect();
    for _ in 0..200 {
        let mut bytes = whole.clone();
        bytes[written[random.usize(..written.len())]] ^= 1 << random.u8(..8);
        fs::write(&file, bytes).unwrap();
        let loaded = Store::open(&world).unwrap().load(&generation);
        match loaded {
            Ok(_) => assert_eq!(census(&mut open(&world, &generation)), expected),
            Err(error) => refusals += u32::from(matches!(error, SaveError::Damaged { .. })),
        }
    }
    assert!(refusals > 0);
}
