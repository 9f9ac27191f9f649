use std::borrow::Cow;

use glam::{IVec3, Vec2, Vec3};
use packwright_machines::Light;

use super::{
    FULL,
    spread::Levels,
    survey::{CellSet, WHOLE_SHEET},
};

/// The light in a section and in its halo of one cell, and where in it rain falls.
#[derive(Clone, Debug)]
pub struct SectionLight {
    /// One byte stands for all, as in open sky and in solid rock.
    levels: Cow<'static, [u8]>,
    rained_on: CellSet,
}

impl SectionLight {
    /// The length of an edge, with the halo.
    pub const SPAN: usize = 18;
    pub const BYTES: usize = Self::SPAN.pow(3);
    pub const OPEN_SKY: Self = Self { levels: Cow::Borrowed(&[FULL << 4]), rained_on: [WHOLE_SHEET; 16] };

    pub(super) fn new(sky: &Levels, block: &Levels, rained_on: CellSet) -> Self {
        if let Some((sky, block)) = sky.even().zip(block.even()) {
            return Self { levels: vec![sky << 4 | block].into(), rained_on };
        }
        let mut levels = vec![0; Self::BYTES];
        for (row, bytes) in levels.as_chunks_mut::<{ Self::SPAN }>().0.iter_mut().enumerate() {
            *bytes = std::array::from_fn(|x| sky.at(row, x) << 4 | block.at(row, x));
        }
        Self { levels: levels.into(), rained_on }
    }

    /// `16 sky + block` for each cell, at `(x + 1) + 18 (z + 1) + 324 (y + 1)`.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        if let [even] = *self.levels { vec![even; Self::BYTES].into() } else { Cow::Borrowed(&self.levels) }
    }

    /// `offset` is from the section's first cell, and from -1 to 16.
    pub fn at(&self, offset: IVec3) -> Light {
        let at = (offset + 1).as_usizevec3();
        let index = at.x + Self::SPAN * (at.z + Self::SPAN * at.y);
        let byte = if let [even] = *self.levels { even } else { self.levels[index] };
        Light { sky: byte >> 4, block: byte & 15 }
    }

    /// The sky's level and blocks' at a point in the section, blended between cells.
    /// Dark cells are left out, since a wall is one and casts no darkness.
    pub fn around(&self, point: Vec3) -> Vec2 {
        let least = point.clamp(Vec3::ZERO, Vec3::splat(16.0)) - 0.5;
        let (mut sum, mut weights) = (Vec2::ZERO, 0.0);
        for corner in (0..8).map(|nth| IVec3::new(nth & 1, nth >> 1 & 1, nth >> 2)) {
            let light = self.at(least.floor().as_ivec3() + corner);
            if light != Light::default() {
                let weight = (1.0 - (least.fract_gl() - corner.as_vec3()).abs()).element_product();
                sum += Vec2::new(light.sky.into(), light.block.into()) * weight;
                weights += weight;
            }
        }
        sum / weights.max(f32::EPSILON)
    }

    /// Whether nothing solid or liquid is in or above the cell at `offset`, which is from 0 to 15.
    pub fn is_rained_on(&self, offset: IVec3) -> bool {
        self.rained_on[offset.y as usize][offset.z as usize] >> offset.x & 1 == 1
    }
}
