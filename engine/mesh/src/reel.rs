//! An animated texture, ready to be copied into its place in the atlas.

use std::borrow::Cow;

use packwright_content::{Animation, Texture};

use crate::{
    Region,
    mips::{Picture, mips},
};

pub struct Reel {
    pub region: Region,
    /// The mip levels of each frame.
    frames: Vec<Vec<Picture>>,
    /// For each step, the tick at which it ends, and its frame.
    steps: Vec<(u64, usize)>,
    interpolates: bool,
}

/// What a reel shows at one time. While it stays the same, so do the texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    frame: usize,
    next: usize,
    /// How far it has faded into the next, out of 256.
    fade: u32,
}

impl Reel {
    pub(crate) fn new(texture: &Texture, animation: &Animation, region: Region) -> Self {
        let opacity = texture.opacity();
        let mut end = 0;
        let steps = animation.steps.iter().map(|step| {
            end += u64::from(step.ticks);
            (end, step.frame)
        });
        Self {
            region,
            frames: animation.frames.iter().map(|pixels| mips(texture, pixels, opacity)).collect(),
            steps: steps.collect(),
            interpolates: animation.interpolates,
        }
    }

    pub fn moment(&self, tick: u64) -> Moment {
        let tick = tick % self.steps[self.steps.len() - 1].0;
        let nth = self.steps.partition_point(|(end, _)| *end <= tick);
        let (start, (end, frame)) = (nth.checked_sub(1).map_or(0, |before| self.steps[before].0), self.steps[nth]);
        let next = if self.interpolates { self.steps[(nth + 1) % self.steps.len()].1 } else { frame };
        Moment { frame, next, fade: if next == frame { 0 } else { ((tick - start) * 256 / (end - start)) as u32 } }
    }

    /// The width of one mip level, and its texels row by row. Only colours fade, so a cutout keeps a sharp outline.
    pub fn texels(&self, Moment { frame, next, fade }: Moment, level: u32) -> (u32, Cow<'_, [[u8; 4]]>) {
        let [from, to] = [frame, next].map(|frame| &self.frames[frame][level as usize]);
        if fade == 0 {
            return (from.size.x, Cow::Borrowed(&from.pixels));
        }
        let mix = |(from, to): (&[u8; 4], &[u8; 4])| {
            let channel =
                |nth: usize| ((u32::from(from[nth]) * (256 - fade) + u32::from(to[nth]) * fade + 128) >> 8) as u8;
            [channel(0), channel(1), channel(2), from[3]]
        };
        (from.size.x, from.pixels.iter().zip(&to.pixels).map(mix).collect())
    }
}
