use blitz_traits::shell::{self, ColorScheme};
use glam::{UVec2, Vec2};

/// Every page is drawn to fit in this many GUI pixels.
const SMALLEST_LAYOUT: UVec2 = UVec2::new(400, 240);

/// A window, and how large a GUI pixel is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    size: UVec2,
    scale: u32,
}

impl Viewport {
    /// At the largest scale that leaves room for any page. `size` is in the window's own pixels.
    pub fn new(size: UVec2) -> Self {
        Self { size, scale: (size / SMALLEST_LAYOUT).min_element().max(1) }
    }

    /// At this scale, if that is less.
    pub fn at_most(self, scale: u8) -> Self {
        Self { scale: self.scale.min(scale.max(1).into()), ..self }
    }

    pub fn size(self) -> UVec2 {
        self.size
    }

    /// Window pixels to one GUI pixel.
    pub fn scale(self) -> f32 {
        self.scale as f32
    }

    pub fn in_gui_pixels(self) -> Vec2 {
        self.size.as_vec2() / self.scale()
    }

    pub(crate) fn for_blitz(self) -> shell::Viewport {
        shell::Viewport::new(self.size.x, self.size.y, self.scale(), ColorScheme::Dark)
    }
}
