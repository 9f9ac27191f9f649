//! Copies the textures that decode, and their animations.

use std::{collections::BTreeMap, io::Cursor, sync::Arc};

use image::{ImageFormat, ImageReader};
use packwright_base::Id;
use packwright_format::TextureSettings;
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

#[derive(Clone, Copy)]
struct Picture<'a> {
    file: &'a File,
    width: u32,
    height: u32,
}

/// The homes of the textures that were kept, by their ids in Minecraft.
pub(crate) struct Textures(BTreeMap<Id, Id>);

impl Textures {
    pub(crate) fn copy(run: &mut Conversion) -> Self {
        let measured = run.sources.parse_versions(Role::Texture, &mut run.notes, |file| {
            let (width, height) = reader(&file.bytes).into_dimensions().map_err(not_a_png)?;
            Ok([width, height])
        });
        let mut room = MAX_DECODED_BYTES;
        let mut fitting = Vec::new();
        for (file, [width, height]) in measured.into_iter().flat_map(|it| [it.first].into_iter().chain(it.replacement))
        {
            let size = (u64::from(width) * u64::from(height)).saturating_mul(4);
            if size <= room {
                room -= size;
                fitting.push(Picture { file, width, height });
            } else {
                let limit = limits::DECODED_TEXTURE_BYTES >> 20;
                run.notes.leave_out(file, format!("it does not fit in the {limit} MiB that decoded textures may fill"));
            }
        }

        let faults: Vec<_> =
            fitting.par_iter().map(|it| reader(&it.file.bytes).decode().err().map(not_a_png)).collect();
        let mut kept = BTreeMap::<&Id, Vec<Picture<'_>>>::new();
        for (picture @ Picture { file, .. }, fault) in fitting.into_iter().zip(faults) {
            if let Some(reason) = fault {
                run.notes.leave_out(file, reason);
                continue;
            }
            let (path, versions) = (format!("textures/{}.png", file.home.name()), kept.entry(&file.id).or_default());
            versions.push(picture);
            if versions.len() > 1 {
                run.patches().add_override(&file.home, &path, file.bytes.clone());
            } else {
                let pack = run.pack_of(&file.home);
                pack.add(path, file.bytes.clone());
                pack.counts.textures += 1;
            }
        }
        copy_settings(&kept, run);
        Self(
            kept.into_iter()
                .map(|(id, versions)| (id.clone(), versions[versions.len() - 1].file.home.clone()))
                .collect(),
        )
    }

    pub(crate) fn home(&self, id: &Id) -> Option<&Id> {
        self.0.get(id)
    }
}

/// Settings that came with the first picture stay beside it. Any others are for the last, and override.
fn copy_settings(pictures: &BTreeMap<&Id, Vec<Picture<'_>>>, run: &mut Conversion) {
    let settings = run.sources.parse_versions(Role::TextureSettings, &mut run.notes, |file| {
        Ok(pictures.get(&file.id).ok_or("its texture is missing or was left out")?)
    });
    for Versions { first: (first, versions), replacement } in settings {
        let is_original = first.pack == versions[0].file.pack;
        let later = replacement.map(|(file, _)| file).or((!is_original).then_some(first));
        for (file, overrides) in [(is_original.then_some(first), false), (later, true)] {
            let (Some(file), picture) = (file, versions[if overrides { versions.len() - 1 } else { 0 }]) else {
                continue;
            };
            let (home, path) = (&picture.file.home, format!("textures/{}.png.mcmeta", picture.file.home.name()));
            match mended_settings(file, picture, run) {
                Ok(bytes) if overrides => run.patches().add_override(home, &path, bytes),
                Ok(bytes) => run.pack_of(home).add(path, bytes),
                Err(reason) => run.notes.leave_out(file, reason),
            }
        }
    }
}

/// Minecraft passes over keys that it does not know and frames that are not there. The loader refuses them.
fn mended_settings(file: &File, picture: Picture<'_>, run: &mut Conversion) -> Result<Arc<[u8]>, String> {
    let written: Value = file.json()?;
    let mut mended = written.clone();
    let animation = mended.as_object_mut().ok_or("it is not an object")?.get_mut("animation");
    if let Some(keys) = animation.and_then(Value::as_object_mut) {
        keys.retain(|key, _| packwright_format::Animation::KEYS.contains(&key.as_str()));
    }
    let settings: TextureSettings = serde_json::from_value(mended.clone()).map_err(|error| {
        format!("its `animation` has a bad `frametime`, `frames`, `interpolate`, `width` or `height`: {error}")
    })?;
    if let Some(animation) = settings.animation {
        let count = animation.grid(picture.width, picture.height)?.count;
        let mut are_there = animation.frames.iter().map(|frame| frame.index < count);
        if let Some(frames) = mended.pointer_mut("/animation/frames").and_then(Value::as_array_mut) {
            frames.retain(|_| are_there.next() == Some(true));
        }
    }
    if mended != written {
        run.notes.guess(file, "its unknown keys, and frames that its picture lacks, are dropped");
    }
    // Unlike a `Value`, the loader also refuses a repeated key.
    let is_sound = mended == written && file.json::<TextureSettings>().is_ok();
    Ok(if is_sound { file.bytes.clone() } else { format!("{mended:#}\n").into_bytes().into() })
}

fn reader(png: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    ImageReader::with_format(Cursor::new(png), ImageFormat::Png)
}

fn not_a_png(error: image::ImageError) -> String {
    format!("it is not a valid PNG: {error}")
}
