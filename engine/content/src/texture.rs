use std::{fmt, sync::Arc};

use crate::{Opacity, TextureId};

impl TextureId {
    /// The chequer that stands in for a texture that is not there.
    pub const MISSING: Self = Self(0);
}

/// A decoded picture. If it is animated, its size and pixels are those of the frame that is shown first.
pub struct Texture {
    pub width: u32,
    pub height: u32,
    /// sRGB with straight alpha, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
    /// The file as it was saved, for pages.
    pub png: Arc<[u8]>,
    pub animation: Option<Animation>,
}

pub struct Animation {
    /// The pixels of each frame that is ever shown.
    pub frames: Vec<Vec<[u8; 4]>>,
    /// What is shown in turn, over and over. It is never empty.
    pub steps: Vec<AnimationStep>,
    /// Whether each step fades into the next.
    pub interpolates: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnimationStep {
    /// A place in [`Animation::frames`].
    pub frame: usize,
    /// At least 1.
    pub ticks: u32,
}

impl Texture {
    /// The pixels of each frame. A still picture has one.
    pub fn frames(&self) -> &[Vec<[u8; 4]>] {
        self.animation.as_ref().map_or(std::slice::from_ref(&self.pixels), |animation| &animation.frames)
    }

    /// The most demanding opacity among the pixels of all frames.
    pub fn opacity(&self) -> Opacity {
        let of_pixel = |pixel: &[u8; 4]| match pixel[3] {
            255 => Opacity::Opaque,
            0 => Opacity::Cutout,
            _ => Opacity::Translucent,
        };
        self.frames().iter().flatten().map(of_pixel).max().unwrap_or(Opacity::Opaque)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({}×{})", self.width, self.height)
    }
}
