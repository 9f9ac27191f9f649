//! Seeded random edits of the sample. A failure names its seed.

use fastrand::Rng;
use packwright_base::Diagnostic;
use packwright_content::Generation;
use packwright_loader::{Loader, Outcome};

use crate::fixture::{Files, SAMPLE, files, generation, load, png, sources};

const SCRAPS: &[&str] = &[
    "",
    "\"\"",
    "\"#\"",
    "\":\"",
    "\"é\"",
    "\"#clays\"",
    "\"p:kiln\"",
    "\"../..\"",
    "\"{{ glaze }}\"",
    "\"{{ none }}\"",
    "\"{{\"",
    "\"top:slip\"",
    "0",
    "-1",
    "4.0",
    "nan",
    "true",
    "[]",
    "{}",
    "[[]]",
    "[{}]",
    "2024-01-01",
    "9223372036854775807",
    "[",
    "]",
    "{",
    "\"",
    "\"\"\"",
    "=",
    ".",
    "\n",
    "\r",
    "\0",
    "\u{feff}",
    "<slot",
    "<!--",
    "\t",
];

fn pick<T: Clone>(random: &mut Rng, all: &[T]) -> T {
    all[random.usize(..all.len())].clone()
}

fn edit_text(random: &mut Rng, text: &str) -> String {
    let is_gap = |letter: char| letter.is_whitespace() || ",[]{}".contains(letter);
    let mut lines: Vec<String> = text.split('\n').map(Into::into).collect();
    let (line, other) = (random.usize(..lines.len()), random.usize(..lines.len()));
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty() && *word != "=").chain(["x"]).collect();
    match random.u8(..8) {
        0 => drop(lines.remove(line)),
        1 => lines.insert(line, lines[other].clone()),
        2 => return text[..text.floor_char_boundary(random.usize(..=text.len()))].into(),
        3..=5 => return text.replacen(pick(random, &words), pick(random, SCRAPS), 1),
        _ => {
            // Like for like, so that the text still parses and the edit reaches the linker.
            let old = pick(random, &words);
            let alike: Vec<&str> =
                words.iter().copied().filter(|it| it.starts_with('"') == old.starts_with('"')).collect();
            return text.replacen(old, pick(random, &alike), 1);
        }
    }
    lines.join("\n")
}

fn mutate(random: &mut Rng, files: &mut Files) {
    let paths: Vec<String> = files.keys().cloned().collect();
    let weighted: Vec<&String> = paths.iter().flat_map(|path| vec![path; 1 + files[path].len() / 200]).collect();
    let path = pick(random, &weighted).clone();
    let mut bytes = files.remove(&path).unwrap();
    match (random.u8(..16), str::from_utf8(&bytes)) {
        (0, _) if !files.is_empty() => return,
        (1, _) => drop(files.insert(path.replacen('.', "2.", 1), bytes.clone())),
        (2, _) => bytes.insert(random.usize(..=bytes.len()), 0xff),
        (_, Ok(text)) => bytes = edit_text(random, text).into(),
        (_, Err(_)) => bytes = png(random.u32(1..4), random.u32(1..4)),
    }
    files.insert(path, bytes);
}

fn in_full(outcome: &Outcome) -> (Vec<String>, String) {
    (outcome.diagnostics.iter().map(Diagnostic::annotated).collect(), format!("{:?}", outcome.generation))
}

#[test]
fn any_input_gives_a_generation_or_an_error_and_never_a_panic() {
    let original = generation(SAMPLE);
    for seed in 0..1500 {
        let (mut random, mut files) = (Rng::with_seed(seed), files(SAMPLE));
        (0..random.u8(1..4)).for_each(|_| mutate(&mut random, &mut files));
        let outcome = std::panic::catch_unwind(|| {
            let (outcome, dump) = Loader::dump(&sources(&files));
            assert_eq!(outcome.generation.is_none(), outcome.diagnostics.iter().any(Diagnostic::is_error));
            assert_eq!(outcome.generation.is_none(), dump.is_none());
            assert!(outcome.diagnostics.is_sorted_by_key(|it| (it.place.path(), it.place.span.start)));
            assert!(outcome.diagnostics.iter().all(|it| it.annotated().contains(it.code.as_str())));
            outcome.generation
        });
        let generation = outcome.unwrap_or_else(|_| panic!("seed {seed}"));
        if let Some(generation) = generation.filter(|it| it.look_hash == original.look_hash) {
            assert!(looks(&generation) == looks(&original), "seed {seed}: the looks differ, and their hash does not");
        }
    }
}

#[test]
fn a_reload_equals_a_cold_load() {
    let sample = files(SAMPLE);
    for seed in 0..20 {
        let (mut random, mut files, mut loader) = (Rng::with_seed(seed), sample.clone(), Loader::default());
        for step in 0..25 {
            if random.u8(..3) == 0 {
                files = sample.clone();
            }
            mutate(&mut random, &mut files);
            let (warm, cold) = (in_full(&loader.load(&sources(&files))), in_full(&load(&files)));
            assert_eq!(warm.0, cold.0, "seed {seed}, step {step}");
            assert!(warm.1 == cold.1, "seed {seed}, step {step}: the generations differ");
        }
    }
}

#[test]
fn a_reload_sees_a_new_model_that_cannot_be_read() {
    let (mut files, mut loader) = (files("[block.kiln]"), Loader::default());
    loader.load(&sources(&files));
    files.insert("p/models/block/kiln.json".into(), vec![0xff]);
    assert_eq!(in_full(&loader.load(&sources(&files))), in_full(&load(&files)));
}

/// All that is baked and meshed.
fn looks(generation: &Generation) -> String {
    let Generation { items, blocks, models, textures, .. } = generation;
    let of_blocks = Vec::from_iter(blocks.values().iter().map(|it| (&it.properties, &it.parts, &it.tints)));
    let ids = (items.names().ids(), blocks.names().ids());
    format!("{:?}", (ids, items.values(), of_blocks, models.values(), textures.values()))
}

#[test]
fn one_word_for_another_leaves_no_cache_and_no_look_hash_stale() {
    let (before, mut loader) = (generation(SAMPLE), Loader::default());
    for (old, new, changes_looks) in [
        ("heat = 1,", "heat = 3,", false),
        ("multiply = 1.5", "multiply = 2", false),
        ("\"Topf\"", "\"Krug\"", false),
        ("name = \"green\", texture = \"block/moss\"", "name = \"green\"", true),
        ("heat = 2 }", "heat = 2, texture = \"item/pot\" }", true),
        ("{ name = \"red\" }", "{ name = \"red\" }, { name = \"tan\" }", true),
        ("id = \"p:block/red_tile\"", "id = \"p:block/blue_tile\"", true),
        ("name = [\"red\", \"blue\"]", "name = [\"red\"]", true),
        ("#204060", "#204061", true),
        ("[\"!absent\"]", "[\"absent\"]", true),
        ("{ \"all\": \"block/moss\" }", "{ \"all\": \"block/brick\" }", true),
        ("top/overrides/p/models", "top/models", true),
    ] {
        loader.load(&sources(&files(SAMPLE)));
        let edited = files(&SAMPLE.replace(old, new));
        let warm = loader.load(&sources(&edited));
        assert!(in_full(&warm) == in_full(&load(&edited)), "{new}");
        let after = warm.generation.unwrap_or_else(|| panic!("{new}: {:?}", warm.diagnostics));
        assert_ne!(after.hash, before.hash, "{new}");
        assert_eq!([looks(&after) != looks(&before), after.look_hash != before.look_hash], [changes_looks; 2], "{new}");
    }
}
