//! Copies the textures that decode.

use std::{collections::BTreeSet, io::Cursor};

use image::{ImageFormat, ImageReader};
use packwright_base::Id;
use rayon::prelude::*;
use serde_json::Value;

use crate::{Kind, convert::Conversion, source::Role};

/// The loader allows 1 GiB for all packs together. This leaves some of it to the built-in ones.
const MAX_DECODED_BYTES: u64 = 1000 << 20;
const MAX_FILE_BYTES: usize = 256 << 20;

/// Returns the ids of the textures that were kept.
pub(crate) fn copy(run: &mut Conversion) -> BTreeSet<Id> {
    let measured = run.source.parse(Role::Texture, &mut run.notes, |file| {
        if file.bytes.len() > MAX_FILE_BYTES {
            return Err("it is larger than 256 MiB".into());
        }
        let (width, height) = reader(&file.bytes).into_dimensions().map_err(not_a_png)?;
        Ok((u64::from(width) * u64::from(height)).saturating_mul(4))
    });
    let mut room = MAX_DECODED_BYTES;
    let mut fitting = Vec::new();
    for (file, size) in measured {
        if size <= room {
            room -= size;
            fitting.push(file);
        } else {
            run.notes.leave_out(
                Kind::Texture,
                &file.path,
                "it does not fit in the 1 GiB that decoded textures may fill",
            );
        }
    }

    let faults: Vec<_> = fitting.par_iter().map(|file| reader(&file.bytes).decode().err().map(not_a_png)).collect();
    let mut kept = BTreeSet::new();
    for (file, fault) in fitting.into_iter().zip(faults) {
        if let Some(reason) = fault {
            run.notes.leave_out(Kind::Texture, &file.path, reason);
        } else {
            run.output.add(format!("textures/{}.png", file.id.name()), file.bytes.clone());
            kept.insert(file.id.clone());
        }
    }

    let settings = run.source.parse(Role::TextureSettings, &mut run.notes, |file| {
        let settings: Value = file.json()?;
        let animation = &settings["animation"];
        let is_size =
            |size: &Value| size.is_null() || size.as_u64().is_some_and(|size| (1..=u32::MAX.into()).contains(&size));
        let has_sizes = is_size(&animation["width"]) && is_size(&animation["height"]);
        if !(settings.is_object() && (animation.is_null() || animation.is_object()) && has_sizes) {
            return Err("its `animation` is not an object whose `width` and `height` are counts of pixels".into());
        }
        if kept.contains(&file.id) { Ok(()) } else { Err("its texture is missing or was left out".into()) }
    });
    for (file, ()) in settings {
        run.output.add(format!("textures/{}.png.mcmeta", file.id.name()), file.bytes.clone());
    }
    kept
}

fn reader(png: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    ImageReader::with_format(Cursor::new(png), ImageFormat::Png)
}

fn not_a_png(error: image::ImageError) -> String {
    format!("it is not a valid PNG: {error}")
}
