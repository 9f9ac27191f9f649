//! Turns Minecraft data packs, resource packs and mod jars into Packwright packs.
//!
//! All sources are converted together in memory, kind by kind, and every kind refers only to what the kinds before it
//! kept. So a bad file costs only itself, and what is written always loads.
//!
//! ```no_run
//! use packwright_import::{Options, import_with};
//!
//! let options = Options { maps: vec!["kitchen.toml".into()], ..Options::default() };
//! let report = import_with(&["vanilla.zip".into(), "kitchen.jar".into()], "packs".as_ref(), &options, |_| {})?;
//! println!("{report}");
//! # Ok::<(), packwright_import::ImportError>(())
//! ```

mod block;
mod convert;
mod disk;
mod error;
mod item;
mod language;
mod load_condition;
mod map;
mod merge;
mod model;
mod output;
mod recipe;
mod reference;
mod registry;
mod report;
mod source;
mod tag;
mod texture;
mod toml_text;

use std::path::{Path, PathBuf};

pub use error::ImportError;
pub use report::{Counts, Kind, Note, Outcome, PackReport, Report};

use crate::{convert::Conversion, map::Map, merge::Merged, report::Notes, source::Source};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Files that add to the built-in map. Later ones win.
    pub maps: Vec<PathBuf>,
    /// Whether to replace the packs that are already in the output folder.
    pub force: bool,
}

/// A step that is about to start.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    pub step: &'a str,
    /// How many steps came before it.
    pub done: usize,
    pub total: usize,
}

/// [`import_with`] the default options.
pub fn import(sources: &[PathBuf], out: &Path) -> Result<Report, ImportError> {
    import_with(sources, out, &Options::default(), |_| {})
}

/// Writes one pack for each main namespace among `sources`, which are folders, zips or jars, to `out/PACK_ID/`.
///
/// Nothing is written unless every source and map can be read and every pack's folder is free to use.
pub fn import_with(
    sources: &[PathBuf],
    out: &Path,
    options: &Options,
    mut progress: impl FnMut(Progress<'_>),
) -> Result<Report, ImportError> {
    let (mut done, total) = (0, sources.len() + convert::STEPS + 1);
    let mut start = |step: &str| {
        progress(Progress { step, done, total });
        done += 1;
    };
    let map = Map::read(&options.maps)?;
    let (mut read, mut empty_sources) = (Vec::new(), Vec::new());
    for path in sources {
        start(&format!("Reading {}", path.file_name().unwrap_or(path.as_os_str()).display()));
        match Source::read(path) {
            Err(ImportError::NothingToImport { path }) => empty_sources.push(path),
            source => read.push(source?),
        }
    }
    if read.is_empty() {
        let refusal = empty_sources.first().map(|path| ImportError::NothingToImport { path: path.clone() });
        return refusal.map_or(Ok(Report { packs: Vec::new(), empty_sources }), Err);
    }
    let mut notes = Notes::default();
    let merged = Merged::new(read, &map.assume_mods, &mut notes);
    let Conversion { mut notes, mut packs, .. } = convert::convert(&merged, &map, notes, &mut start);
    packs.pop_if(|patches| patches.is_empty());
    if !options.force {
        packs.iter().try_for_each(|pack| disk::check_vacant(&out.join(&pack.id)))?;
    }

    start("Writing");
    let mut report = Report { packs: Vec::new(), empty_sources };
    for (number, (pack, (id, sources))) in packs.into_iter().zip(merged.packs.iter().cloned()).enumerate() {
        let (folder, counts, (notes, dropped_fields)) = (out.join(&id), pack.counts, notes.take(number));
        if options.force {
            disk::clear(&folder)?;
        }
        disk::write(pack, &folder)?;
        report.packs.push(PackReport { id, sources, folder, counts, notes, dropped_fields });
    }
    Ok(report)
}
