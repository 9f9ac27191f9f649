//! Copies the textures that decode.

use std::{collections::BTreeMap, io::Cursor, sync::Arc};

use image::{ImageFormat, ImageReader};
use packwright_base::Id;
use packwright_loader::limits;
use rayon::prelude::*;
use serde_json::Value;

use crate::{
    convert::Conversion,
    merge::Versions,
    source::{File, Role},
};

/// The loader's limit is for all packs together. This leaves some of it to the built-in ones.
const MAX_DECODED_BYTES: u64 = limits::DECODED_TEXTURE_BYTES / 32 * 31;

/// The homes of the textures that were kept, by their ids in Minecraft.
pub(crate) struct Textures(BTreeMap<Id, Id>);

impl Textures {
    pub(crate) fn copy(run: &mut Conversion) -> Self {
        let measured = run.sources.parse_versions(Role::Texture, &mut run.notes, |file| {
            let (width, height) = reader(&file.bytes).into_dimensions().map_err(not_a_png)?;
            Ok((u64::from(width) * u64::from(height)).saturating_mul(4))
        });
        let mut room = MAX_DECODED_BYTES;
        let mut fitting = Vec::new();
        for (file, size) in measured.into_iter().flat_map(|it| [it.first].into_iter().chain(it.replacement)) {
            if size <= room {
                room -= size;
                fitting.push(file);
            } else {
                let limit = limits::DECODED_TEXTURE_BYTES >> 20;
                run.notes.leave_out(file, format!("it does not fit in the {limit} MiB that decoded textures may fill"));
            }
        }

        let faults: Vec<_> = fitting.par_iter().map(|file| reader(&file.bytes).decode().err().map(not_a_png)).collect();
        let mut kept = BTreeMap::new();
        for (file, fault) in fitting.into_iter().zip(faults) {
            let path = format!("textures/{}.png", file.home.name());
            if let Some(reason) = fault {
                run.notes.leave_out(file, reason);
            } else if kept.insert(file.id.clone(), file.home.clone()).is_some() {
                run.patches().add_override(&file.home, &path, file.bytes.clone());
            } else {
                let pack = run.pack_of(&file.home);
                pack.add(path, file.bytes.clone());
                pack.counts.textures += 1;
            }
        }
        let textures = Self(kept);
        textures.copy_settings(run);
        textures
    }

    fn copy_settings(&self, run: &mut Conversion) {
        let settings = run.sources.parse_versions(Role::TextureSettings, &mut run.notes, |file| {
            Ok((self.0.get(&file.id).ok_or("its texture is missing or was left out")?, checked_settings(file)?))
        });
        // Only an animation that a pack has can be overridden, and these do no more than say where the first frame ends.
        for Versions { first, replacement } in settings {
            let (_, (home, bytes)) = replacement.unwrap_or(first);
            run.pack_of(home).add(format!("textures/{}.png.mcmeta", home.name()), bytes);
        }
    }

    pub(crate) fn home(&self, id: &Id) -> Option<&Id> {
        self.0.get(id)
    }
}

fn checked_settings(file: &File) -> Result<Arc<[u8]>, String> {
    /// Unlike a [`Value`], this refuses a repeated key, as the loader does.
    #[derive(serde::Deserialize)]
    struct Settings<T> {
        #[serde(rename = "animation")]
        _animation: Option<T>,
    }
    #[derive(serde::Deserialize)]
    struct Frame {
        #[serde(rename = "width")]
        _width: Option<std::num::NonZeroU32>,
        #[serde(rename = "height")]
        _height: Option<std::num::NonZeroU32>,
    }
    if file.json::<Value>()?.is_object() && file.json::<Settings<Frame>>().is_ok() {
        Ok(file.bytes.clone())
    } else {
        Err("its `animation` is not an object whose `width` and `height` are counts of pixels".into())
    }
}

fn reader(png: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    ImageReader::with_format(Cursor::new(png), ImageFormat::Png)
}

fn not_a_png(error: image::ImageError) -> String {
    format!("it is not a valid PNG: {error}")
}
