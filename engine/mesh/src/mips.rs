//! The mip levels of one texture, made from its own pixels alone.

use std::sync::LazyLock;

use glam::{UVec2, Vec3};
use packwright_content::{Opacity, Texture};

use crate::Atlas;

/// The least alpha that a cutout draws.
const DRAWN: u8 = 128;

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    })
});

pub(crate) struct Picture {
    pub size: UVec2,
    pub pixels: Vec<[u8; 4]>,
}

/// Of one frame of a texture whose frames together have `opacity`. Each level is half the one before, rounded up.
pub(crate) fn mips(texture: &Texture, frame: &[[u8; 4]], opacity: Opacity) -> Vec<Picture> {
    let mut first = Picture { size: UVec2::new(texture.width, texture.height), pixels: frame.to_vec() };
    while first.size.max_element() > Atlas::MAX_SIZE {
        first = first.halved();
    }
    // Going on to a single pixel finds a colour for even the widest clear area.
    let mut levels = vec![first];
    while let Some(last) =
        levels.last().filter(|last| levels.len() < Atlas::MIP_LEVELS as usize || last.pixels.len() > 1)
    {
        levels.push(last.halved());
    }
    for level in (1..levels.len()).rev() {
        let (finer, coarser) = levels.split_at_mut(level);
        finer[level - 1].colour_clear_pixels(&coarser[0]);
    }
    levels.truncate(Atlas::MIP_LEVELS as usize);
    if opacity == Opacity::Cutout {
        let drawn = frame.iter().filter(|pixel| pixel[3] >= DRAWN).count();
        levels[1..].iter_mut().for_each(|level| level.keep_coverage(drawn as f32 / frame.len() as f32));
    }
    levels
}

impl Picture {
    fn at(&self, at: UVec2) -> [u8; 4] {
        let at = at.min(self.size - 1);
        self.pixels[at.x as usize + at.y as usize * self.size.x as usize]
    }

    fn halved(&self) -> Self {
        let size = (self.size + 1) / 2;
        let corners = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y) * 2));
        let square = |corner: UVec2| [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| self.at(corner + step));
        Self { size, pixels: corners.map(square).map(average).collect() }
    }

    /// Otherwise blending two levels would mix in whatever colour an editor left under the clear pixels.
    fn colour_clear_pixels(&mut self, coarser: &Self) {
        for (y, row) in (0..).zip(self.pixels.chunks_mut(self.size.x as usize)) {
            for (x, pixel) in (0..).zip(row).filter(|(_, pixel)| pixel[3] == 0) {
                pixel[..3].copy_from_slice(&coarser.at(UVec2::new(x, y) / 2)[..3]);
            }
        }
    }

    /// Raises alpha until `share` of the pixels are drawn, so that thin stems do not vanish with distance.
    fn keep_coverage(&mut self, share: f32) {
        let mut alphas: Vec<u8> = self.pixels.iter().map(|pixel| pixel[3]).collect();
        let drawn = ((share * alphas.len() as f32).round() as usize).clamp(1, alphas.len());
        let faintest = *alphas.select_nth_unstable_by(drawn - 1, |a, b| b.cmp(a)).1;
        if (1..DRAWN).contains(&faintest) {
            let raise = |alpha| (u32::from(alpha) * u32::from(DRAWN) / u32::from(faintest)).min(255) as u8;
            self.pixels.iter_mut().for_each(|pixel| pixel[3] = raise(pixel[3]));
        }
    }
}

/// Mixes light, not sRGB numbers, and each pixel by its alpha.
fn average(pixels: [[u8; 4]; 4]) -> [u8; 4] {
    let alpha: u32 = pixels.iter().map(|pixel| u32::from(pixel[3])).sum();
    let linear = &*LINEAR;
    let light_of = |&[r, g, b, a]: &[u8; 4]| Vec3::from([r, g, b].map(|byte| linear[usize::from(byte)])) * f32::from(a);
    let light = pixels.iter().map(light_of).sum::<Vec3>() / alpha.max(1) as f32;
    let [red, green, blue] = light.to_array().map(to_srgb);
    [red, green, blue, alpha.div_ceil(4) as u8]
}

fn to_srgb(light: f32) -> u8 {
    let encoded = if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (encoded * 255.0 + 0.5) as u8
}
