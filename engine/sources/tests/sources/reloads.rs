//! After any sequence of edits, renames and deletions, a reload gives what a cold load does.

use std::{cell::Cell, fs};

use packwright_loader::Loader;
use packwright_sources::{Change, SourceError, Sources, Watcher};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed, TestRunner},
};

use crate::workspace::{Workspace, manifest};

const MODEL: &str = r#"{ "elements": [{ "from": [0, 0, 0], "to": [16, NUMBER, 16], "faces": {} }] }"#;
/// Each file with a text to write to it. Most load whichever others are there, so that many steps give a generation.
const FILES: [(&str, &str); 16] = [
    ("p/content/items.toml", "[item.pot]\nmax_stack = NUMBER\n[recipe_type.firing]"),
    (
        "p/content/metals/plates.toml",
        "[list.metals]\nvalues = [{ name = 'tin', stack = NUMBER }]\n\
         [item.'{{ m.name }}_plate']\neach = { m = 'metals' }\nmax_stack = '{{ m.stack }}'",
    ),
    ("p/content/metals/rods.toml", "[item.'rod_{{ n }}']\neach = { n = [0, NUMBER] }"),
    ("p/content/tags.toml", "[item.tin_NUMBER]\n[tag.item.'c:tin']\nvalues = ['tin_NUMBER']"),
    ("p/content/more/recipes.toml", "[recipe.pot]\ntype = 'firing'\nduration = NUMBER\noutputs = ['pot']"),
    ("p/content/more/blocks.toml", "[block.tile]\n[block.slab_NUMBER]"),
    ("p/models/block/tile.json", MODEL),
    ("p/pages/sign.html", "<p>NUMBER</p>"),
    ("p/lang/en_us.toml", "item.pot = 'Pot NUMBER'"),
    ("q/pack.toml", "format = 1\nid = 'q'\nversion = '1.0.NUMBER'\ndependencies.p = '1'"),
    (
        "q/content/metals.toml",
        "[[patch]]\nkind = 'list'\nid = 'p:metals'\noptional = true\nappend.values = [{ name = 'lead', stack = NUMBER }]",
    ),
    (
        "q/content/slow.toml",
        "[[patch]]\nkind = 'recipe'\nwhere.pack = 'p'\noptional = true\nscale.duration.multiply = NUMBER",
    ),
    ("q/content/tin.toml", "[item.tin]\n[tag.item.'c:tin']\nvalues = ['tin']\n[[unify]]\ntag = 'c:tin'\nkeep = 'tin'"),
    ("q/content/with_z.toml", "[item.bridge]\nwhen_pack = ['z']\nmax_stack = NUMBER"),
    ("q/overrides/p/models/block/tile.json", MODEL),
    ("q/lang/en_us.toml", "item.'p:pot' = 'Jar NUMBER'"),
];
/// What is renamed or deleted, besides those files.
const FOLDERS: [&str; 8] =
    ["p/content/metals", "p/content/more", "p/lang", "q", "q/content", "q/overrides", "z.zip", "p"];

#[derive(Clone, Debug)]
enum Edit {
    Write(usize, u8),
    SaveByRename(usize, u8),
    WriteHalf(usize),
    Delete(&'static str),
    /// To its other name, or back from it.
    Rename(&'static str),
    Zip(u8),
    /// Writes every file, as a checkout does.
    Restore(u8),
}

fn edit() -> impl Strategy<Value = Edit> {
    let (file, number) = (|| 0..FILES.len(), || 1..9u8);
    let path = || select(FILES.map(|(name, _)| name).into_iter().chain(FOLDERS).collect::<Vec<_>>());
    prop_oneof![
        5 => (file(), number()).prop_map(|(file, number)| Edit::Write(file, number)),
        3 => (file(), number()).prop_map(|(file, number)| Edit::SaveByRename(file, number)),
        1 => file().prop_map(Edit::WriteHalf),
        3 => path().prop_map(Edit::Delete),
        3 => path().prop_map(Edit::Rename),
        1 => number().prop_map(Edit::Zip),
        2 => number().prop_map(Edit::Restore),
    ]
}

impl Edit {
    /// Returns what a watcher would report.
    fn apply(&self, workspace: &Workspace) -> Change {
        let text = |file: usize, number: u8| FILES[file].1.replace("NUMBER", &number.to_string());
        let other_name = |name: &str| name.rsplit_once('.').map_or(format!("{name}_2"), |(a, b)| format!("{a}_2.{b}"));
        let delete = |name: &str| {
            drop(fs::remove_file(workspace.path(name)).or_else(|_| fs::remove_dir_all(workspace.path(name))))
        };
        let touched = match *self {
            Self::Write(file, number) => {
                workspace.write(FILES[file].0, &text(file, number));
                FILES[file].0
            }
            Self::SaveByRename(file, number) => {
                let draft = format!("{}.tmp", FILES[file].0);
                workspace.write(&draft, &text(file, number));
                workspace.rename(&draft, FILES[file].0);
                FILES[file].0
            }
            Self::WriteHalf(file) => {
                workspace.write(FILES[file].0, &FILES[file].1[..FILES[file].1.len() / 2]);
                FILES[file].0
            }
            Self::Delete(name) => {
                delete(name);
                name
            }
            Self::Rename(name) => {
                let names = [workspace.path(name), workspace.path(&other_name(name))];
                let _ = fs::rename(&names[0], &names[1]).or_else(|_| fs::rename(&names[1], &names[0]));
                return Change::Paths(names.into());
            }
            Self::Zip(number) => {
                workspace.zip("z.zip", &[("z/pack.toml", &manifest("z")), ("z/content/a.toml", &text(0, number))]);
                "z.zip"
            }
            Self::Restore(number) => {
                ["p", "q", "p_2", "q_2", "z_2.zip"].into_iter().for_each(delete);
                workspace.write("p/pack.toml", &manifest("p"));
                (0..FILES.len()).for_each(|file| workspace.write(FILES[file].0, &text(file, number)));
                return Change::Anything;
            }
        };
        Change::Paths(vec![workspace.path(touched)])
    }
}

/// All that a caller can see: the diagnostics, then the hash and every table.
type Seen = (Vec<String>, Option<String>);

/// Loads only when it is told of a change, as the game does.
struct Running {
    sources: Sources,
    loader: Loader,
    seen: Seen,
    has_failed: bool,
}

impl Running {
    fn start(workspace: &Workspace) -> Self {
        let sources = Sources::unread(&[workspace.path("")]);
        let mut running = Self { sources, loader: Loader::default(), seen: Seen::default(), has_failed: true };
        running.take(&Change::Anything);
        running
    }

    fn take(&mut self, change: &Change) {
        let read: Result<bool, SourceError> = self.sources.refresh(change);
        let had_failed = std::mem::replace(&mut self.has_failed, read.is_err());
        match read {
            Err(error) => self.seen = (vec![error.to_string()], None),
            Ok(changed) if changed || had_failed => {
                let outcome = self.loader.load(self.sources.packs());
                let diagnostics = outcome.diagnostics.iter().chain(self.sources.warnings()).map(ToString::to_string);
                self.seen = (diagnostics.collect(), outcome.generation.map(|generation| format!("{generation:?}")));
            }
            Ok(_) => {}
        }
    }
}

fn check(cases: u32, steps: usize, test: impl Fn(&Workspace, Running, Vec<Edit>)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&prop::collection::vec(edit(), 1..steps), |edits| {
        let workspace = Workspace::new();
        Edit::Restore(1).apply(&workspace);
        let running = Running::start(&workspace);
        assert!(running.seen.1.is_some(), "{:#?}", running.seen.0);
        test(&workspace, running, edits);
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_reload_equals_a_cold_load_after_every_edit() {
    let (steps, generations) = (Cell::new(0), Cell::new(0));
    check(48, 20, |workspace, mut running, edits| {
        for edit in edits {
            running.take(&edit.apply(workspace));
            let cold = Running::start(workspace).seen;
            assert_eq!(running.seen.0, cold.0, "after {edit:?}");
            assert!(running.seen.1 == cold.1, "the generations differ after {edit:?}");
            steps.set(steps.get() + 1);
            generations.set(generations.get() + usize::from(cold.1.is_some()));
        }
    });
    assert!(generations.get() * 3 > steps.get(), "only {generations:?} of {steps:?} steps gave a generation");
}

#[test]
fn the_watcher_reports_enough_to_equal_a_cold_load() {
    check(8, 8, |workspace, mut running, edits| {
        let mut watcher = Watcher::new(&running.sources).unwrap();
        for together in edits.chunks(3) {
            together.iter().for_each(|edit| drop(edit.apply(workspace)));
            let cold = Running::start(workspace).seen;
            let catches_up = (0..5).any(|_| {
                if running.seen != cold {
                    running.take(&watcher.wait());
                    watcher.follow(&running.sources).unwrap();
                }
                running.seen == cold
            });
            assert!(catches_up, "after {together:?}");
        }
    });
}
