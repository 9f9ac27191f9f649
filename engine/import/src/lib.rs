//! Turns Minecraft data and resource packs into Packwright packs.
//!
//! Each source is converted in memory, kind by kind, and every kind refers only to what the kinds before it kept. So a
//! bad file costs itself and what depends on it, and what is written always loads.
//!
//! ```no_run
//! let report = packwright_import::import(&["vanilla.zip".into()], "packs".as_ref())?;
//! println!("{report}");
//! # Ok::<(), packwright_import::ImportError>(())
//! ```

mod block;
mod convert;
mod error;
mod item;
mod map;
mod model;
mod output;
mod recipe;
mod reference;
mod report;
mod source;
mod tag;
mod texture;
mod toml_text;

use std::path::{Path, PathBuf};

pub use error::ImportError;
pub use report::{Counts, Kind, Note, Outcome, PackReport, Report};

use crate::{map::Map, source::Source};

/// Writes one pack for each of `sources`, a zip or a folder, to `out/PACK_ID/`.
///
/// Nothing is written unless every source can be read and every pack's folder is empty or absent.
pub fn import(sources: &[PathBuf], out: &Path) -> Result<Report, ImportError> {
    let map = Map::built_in();
    let mut packs: Vec<PackReport> = Vec::new();
    let mut outputs = Vec::new();
    for path in sources {
        let source = Source::read(path)?;
        if let Some(first) = packs.iter().find(|pack| pack.id == source.pack_id) {
            return Err(ImportError::SameId { id: source.pack_id, first: first.source.clone(), second: path.clone() });
        }
        let (id, folder) = (source.pack_id.clone(), out.join(&source.pack_id));
        output::check_vacant(&folder)?;
        let (output, counts, notes) = convert::convert(source, &map);
        let (notes, dropped_fields) = notes.finish();
        packs.push(PackReport { id, source: path.clone(), folder, counts, notes, dropped_fields });
        outputs.push(output);
    }
    for (pack, output) in packs.iter().zip(outputs) {
        output.write(&pack.folder)?;
    }
    Ok(Report { packs })
}
