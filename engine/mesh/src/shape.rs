//! Shapes, which are posed models and their tints, and how each becomes a geometry.

use packwright_content::{Block, Generation, Model, ModelEdits, ModelId, Opacity, Pose, Side};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    ALWAYS, Atlas, Baked, Geometry, Quad, RUNS, edit,
    face::Patch,
    liquid,
    quad::{TOLERANCE, nearest_side},
};

/// The key of the placeholder block.
pub(crate) const PLACEHOLDER: u32 = 1;
/// How many shapes are baked at once. It bounds the memory spent on shapes that turn out not to fit.
const BATCH: usize = 256;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Shape<'a> {
    poses: Vec<Pose>,
    tints: &'a [[u8; 3]],
    is_liquid: bool,
}

/// The distinct shapes of a generation, by key.
pub(crate) struct Shapes<'a> {
    shapes: Vec<Shape<'a>>,
    keys: FxHashMap<Shape<'a>, u32>,
    /// How often one was asked for when there were no keys left.
    refused: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Tables {
    pub quads: Vec<Quad>,
    pub geometries: Vec<Geometry>,
    /// How many geometries are the placeholder's because their own quads did not fit.
    pub dropped: usize,
}

impl<'a> Shapes<'a> {
    /// Air and the placeholder block.
    pub(crate) fn new() -> Self {
        let mut shapes = Self { shapes: Vec::new(), keys: FxHashMap::default(), refused: 0 };
        shapes.key(Shape::default());
        shapes.key_of_model(ModelId::PLACEHOLDER_BLOCK, &[]);
        shapes
    }

    fn key(&mut self, shape: Shape<'a>) -> u32 {
        if self.shapes.len() == Baked::MAX_GEOMETRIES && !self.keys.contains_key(&shape) {
            self.refused += 1;
            return PLACEHOLDER;
        }
        *self.keys.entry(shape).or_insert_with_key(|shape| {
            self.shapes.push(shape.clone());
            self.shapes.len() as u32 - 1
        })
    }

    pub(crate) fn key_of_block(&mut self, poses: Vec<Pose>, block: &'a Block) -> u32 {
        self.key(Shape { poses, tints: &block.tints, is_liquid: block.is_liquid })
    }

    pub(crate) fn key_of_model(&mut self, model: ModelId, tints: &'a [[u8; 3]]) -> u32 {
        self.key_of_poses(vec![Pose::upright(model)], tints)
    }

    pub(crate) fn key_of_poses(&mut self, poses: Vec<Pose>, tints: &'a [[u8; 3]]) -> u32 {
        self.key(Shape { poses, tints, is_liquid: false })
    }

    pub(crate) fn bake(&self, generation: &Generation, edits: &ModelEdits, atlas: &Atlas) -> Tables {
        let opacities = generation.textures.values().par_iter().map(|texture| texture.opacity()).collect();
        let baker = Baker { generation, edits, atlas, opacities };
        let mut tables = Tables { dropped: self.refused, ..Tables::default() };
        let mut full = false;
        for batch in self.shapes.chunks(BATCH) {
            let baked: Vec<_> = batch.par_iter().map(|shape| if full { None } else { baker.bake(shape) }).collect();
            for shape in baked {
                let start = tables.quads.len();
                full |= shape.as_ref().is_some_and(|(geometry, _)| start + geometry.quads().len() > Baked::MAX_QUADS);
                if let Some((geometry, runs)) = shape.filter(|_| !full) {
                    tables.geometries.push(geometry.moved_to(start as u32));
                    runs.iter().for_each(|quads| tables.quads.extend(quads));
                } else {
                    tables.geometries.push(tables.geometries[PLACEHOLDER as usize]);
                    tables.dropped += 1;
                }
            }
        }
        tables
    }
}

struct Baker<'a> {
    generation: &'a Generation,
    edits: &'a ModelEdits,
    atlas: &'a Atlas,
    /// By texture.
    opacities: Vec<Opacity>,
}

impl Baker<'_> {
    /// None if the shape has too many quads.
    fn bake(&self, shape: &Shape) -> Option<(Geometry, [Vec<Quad>; RUNS])> {
        let mut runs: [Vec<Quad>; RUNS] = Default::default();
        let mut room = Baked::MAX_QUADS_PER_GEOMETRY;
        for pose in &shape.poses {
            let rotation = pose.rotation();
            for (patch, model) in edit::patches(pose.model, self.edits, self.generation) {
                let patch = patch.turned(rotation, pose.uvlock);
                room = room.checked_sub(1)?;
                let Some(quad) = self.quad(&patch, model, shape.tints) else { continue };
                // A liquid's neighbours must be able to hide its faces, whether or not its model says so.
                let cull = patch.cull.or(shape.is_liquid.then_some(quad.side()));
                let run = &mut runs[cull.map_or(ALWAYS, |side| side as usize)];
                run.push(quad);
                if shape.is_liquid && quad.side() == Side::Up {
                    room = room.checked_sub(1)?;
                    run.push(liquid::underside(quad));
                }
            }
        }
        Some((Geometry::of(&runs), runs))
    }

    /// None if the patch has no area.
    fn quad(&self, patch: &Patch, model: &Model, tints: &[[u8; 3]]) -> Option<Quad> {
        let [a, b, c, _] = patch.corners;
        let area = Some((b - a).cross(c - b)).filter(|area| area.length() > TOLERANCE * TOLERANCE)?;
        let region = self.atlas.region(patch.surface.texture)?;
        let opacity = match patch.surface.force_translucent {
            true => Opacity::Translucent,
            false => model.opacity.unwrap_or(self.opacities[patch.surface.texture.0 as usize]),
        };
        let [red, green, blue] = patch.tint.and_then(|tint| tints.get(tint).copied()).unwrap_or([255; 3]);
        let flag = |flag, set| if set { flag } else { 0 };
        Some(Quad {
            corners: patch.corners.map(Into::into),
            uvs: region.texels(patch.uvs).map(|texel| (texel / self.atlas.size() as f32).into()),
            layer: region.layer,
            tint: [red, green, blue, 255],
            flags: nearest_side(area) as u32
                | (opacity as u32) << Quad::OPACITY_SHIFT
                | flag(Quad::SHADE, patch.shade)
                | flag(Quad::AMBIENT_OCCLUSION, model.ambient_occlusion),
            emission: patch.emission.into(),
        })
    }
}
