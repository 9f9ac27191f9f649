use std::{fmt, sync::Arc};

use crate::{Opacity, TextureId};

impl TextureId {
    /// The chequer that stands in for a texture that is not there.
    pub const MISSING: Self = Self(0);
}

/// A decoded picture. Of an animated strip it holds the first frame.
pub struct Texture {
    pub width: u32,
    pub height: u32,
    /// sRGB with straight alpha, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
    /// The file as it was saved, for pages.
    pub png: Arc<[u8]>,
}

impl Texture {
    /// The most demanding opacity among the pixels.
    pub fn opacity(&self) -> Opacity {
        let of_pixel = |pixel: &[u8; 4]| match pixel[3] {
            255 => Opacity::Opaque,
            0 => Opacity::Cutout,
            _ => Opacity::Translucent,
        };
        self.pixels.iter().map(of_pixel).max().unwrap_or(Opacity::Opaque)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({}×{})", self.width, self.height)
    }
}
