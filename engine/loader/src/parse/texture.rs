use std::{io::Cursor, sync::Arc};

use image::{ImageFormat, ImageReader};
use packwright_base::{Code, Id};
use packwright_content::Texture;
use packwright_format as format;

use super::Parsed;
use crate::{
    File, Role,
    built_in::ENGINE,
    definition::{Body, Definition, Kind},
    fault::{Fault, Spot},
};

/// The bytes that a picture's pixels will take, read from its header alone. 0 for any other file.
pub(crate) fn decoded_size(file: &File) -> u64 {
    let is_picture = matches!(file.role, Role::Texture | Role::PageAsset);
    let size = file.contents.as_ref().ok().filter(|_| is_picture).and_then(|bytes| png_size(bytes));
    size.map_or(0, |(width, height)| (u64::from(width) * u64::from(height)).saturating_mul(4))
}

/// The width and height in a picture's header.
pub(crate) fn png_size(png: &[u8]) -> Option<(u32, u32)> {
    let sides = png.get(12..24)?.strip_prefix(b"IHDR")?.as_chunks().0;
    Some((u32::from_be_bytes(sides[0]), u32::from_be_bytes(sides[1])))
}

/// The caller has already held the picture to a limit.
pub(crate) fn decode_png(png: &[u8]) -> Result<image::DynamicImage, String> {
    let mut reader = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    reader.no_limits();
    reader.decode().map_err(|error| format!("this is not a whole PNG file: {error}"))
}

impl Parsed {
    pub(super) fn texture(&mut self, id: Id, png: &Arc<[u8]>) {
        let texture = decode_png(png).map(image::DynamicImage::into_rgba8).map(|image| {
            let pixels = image.as_chunks().0.to_vec();
            Texture { width: image.width(), height: image.height(), pixels, png: png.clone(), animation: None }
        });
        if let Err(error) = &texture {
            self.faults.push(Fault::new(Code::BrokenImage, Spot::FILE, error));
        }
        self.define_texture(id, texture.ok());
    }

    /// A texture under `block/` is also a cube, and one under `item/` a sprite.
    pub(super) fn define_texture(&mut self, id: Id, texture: Option<Texture>) {
        let template = match id.name().split_once('/') {
            Some(("block", _)) => Some(("block/cube_all", "all")),
            Some(("item", _)) => Some(("item/generated", "layer0")),
            _ => None,
        };
        if let Some((parent, variable)) = template {
            let mut model = Box::<format::Model>::default();
            model.parent = Some(Id::new(ENGINE, parent).to_string());
            model.textures.insert(variable.into(), format::OrString(id.to_string().into()));
            self.definitions.push(Definition::implied(Kind::Model, id.clone(), Body::Model(model)));
        }
        let body = texture.map(|texture| Body::Texture(Box::new(Arc::new(texture))));
        self.definitions.push(Definition::new(Kind::Texture, id, body));
    }

    pub(super) fn animation(&mut self, id: Id) {
        self.is_json = true;
        match serde_json::from_str(&self.text) {
            Ok(format::TextureSettings { animation }) => {
                let body = animation.map(|animation| Body::Animation(Box::new(animation)));
                self.definitions.extend(body.map(|body| Definition::new(Kind::Animation, id, Some(body))));
            }
            Err(error) => self.faults.push(self.json_fault(&error)),
        }
    }
}
