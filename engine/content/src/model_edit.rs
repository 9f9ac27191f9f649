//! Changes to models that take effect when they are baked. Packs and mods describe them alike.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, BVec3, Vec2, Vec3};

use crate::{Model, ModelId, Side, Table, TextureId, Transform};

#[derive(Clone, Debug)]
pub enum Change {
    Replace(Piece),
    Retexture(BTreeMap<TextureId, TextureId>),
    DropFaces(Vec<Side>),
    Transform(Transform),
    Add(Piece),
}

#[derive(Clone, Debug)]
pub enum Piece {
    /// As it is before any edit.
    Model(ModelId),
    Quads(Vec<LooseQuad>),
}

/// A face that belongs to no box.
#[derive(Clone, Copy, Debug)]
pub struct LooseQuad {
    /// In blocks, anticlockwise seen from outside.
    pub corners: [Vec3; 4],
    /// From 0 to 1 across the texture.
    pub uvs: [Vec2; 4],
    pub texture: TextureId,
    pub cull: Option<Side>,
}

/// By model, each change with its owner, in the order that they apply. A replacement comes first.
#[derive(Clone, Debug, Default)]
pub struct ModelEdits(BTreeMap<ModelId, Vec<(String, Change)>>);

/// Bounds on what a model draws. Dropped faces still count.
#[derive(Default)]
pub struct Extent {
    pub faces: usize,
    pub textures: BTreeSet<TextureId>,
    /// In blocks.
    corners: Vec<Vec3>,
}

impl ModelEdits {
    pub const MAX_CHANGES: usize = 64;

    pub fn of(&self, model: ModelId) -> impl Iterator<Item = &Change> {
        self.0.get(&model).into_iter().flatten().map(|(_, change)| change)
    }

    /// Those that the changes name, which no model need use.
    pub fn textures(&self) -> impl Iterator<Item = TextureId> {
        self.0.values().flatten().flat_map(|(_, change)| match change {
            Change::Retexture(swaps) => swaps.values().copied().collect(),
            Change::Replace(Piece::Quads(quads)) | Change::Add(Piece::Quads(quads)) => {
                quads.iter().map(|quad| quad.texture).collect()
            }
            _ => Vec::new(),
        })
    }

    /// Adds all of `changes` to a model, or else none and says why. `owner` is what a later conflict calls them.
    pub fn add(
        &mut self,
        owner: &str,
        model: ModelId,
        changes: &[Change],
        models: &Table<ModelId, Model>,
    ) -> Result<(), String> {
        let (id, mut all) = (models.id(model), self.0.get(&model).cloned().unwrap_or_default());
        for change in changes {
            match (change, all.first()) {
                (Change::Replace(_), Some((first, Change::Replace(_)))) => {
                    return Err(format!("both {first} and {owner} replace the model \"{id}\""));
                }
                (Change::Transform(it), _) if !it.scale.cmpgt(Vec3::ZERO).all() => {
                    return Err("a scale must be above 0".into());
                }
                _ if all.len() == Self::MAX_CHANGES => {
                    return Err(format!("the model \"{id}\" would have more than {} changes", Self::MAX_CHANGES));
                }
                (Change::Replace(_), _) => all.insert(0, (owner.into(), change.clone())),
                _ => all.push((owner.into(), change.clone())),
            }
        }
        let extent = Extent::of(model, all.iter().map(|(_, change)| change), models);
        // A tilted box may reach further from the start.
        let own = Extent::of(model, [], models)
            .corners
            .iter()
            .fold(1.5, |reach, it| (it - 0.5).abs().max_element().max(reach));
        if extent.faces > Model::MAX_FACES {
            Err(format!("the model \"{id}\" would have {} faces, and the limit is {}", extent.faces, Model::MAX_FACES))
        } else if !extent.corners.iter().all(|it| (it - 0.5).abs().cmple(Vec3::splat(own + 1e-3)).all()) {
            Err(format!("the model \"{id}\" would reach outside -16 to 32"))
        } else {
            self.0.insert(model, all);
            Ok(())
        }
    }

    pub fn extent(&self, model: ModelId, models: &Table<ModelId, Model>) -> Extent {
        Extent::of(model, self.of(model), models)
    }
}

impl Extent {
    fn of<'a>(model: ModelId, changes: impl IntoIterator<Item = &'a Change>, models: &Table<ModelId, Model>) -> Self {
        let mut extent = Self::default();
        extent.add(&Piece::Model(model), models);
        for change in changes {
            match change {
                Change::Replace(piece) => {
                    extent = Self::default();
                    extent.add(piece, models);
                }
                Change::Add(piece) => extent.add(piece, models),
                Change::Retexture(swaps) => {
                    extent.textures = extent.textures.iter().map(|it| *swaps.get(it).unwrap_or(it)).collect();
                }
                Change::Transform(transform) => {
                    let matrix = transform.about_middle();
                    extent.corners.iter_mut().for_each(|it| *it = matrix.transform_point3(*it));
                }
                Change::DropFaces(_) => {}
            }
        }
        extent
    }

    fn add(&mut self, piece: &Piece, models: &Table<ModelId, Model>) {
        let mut add_box = |from: Vec3, to: Vec3, placement: Affine3A| {
            let corner = |n: u8| Vec3::select(BVec3::new(n & 1 > 0, n & 2 > 0, n & 4 > 0), to, from);
            self.corners.extend((0..8).map(|n| placement.transform_point3(corner(n))));
        };
        match piece {
            Piece::Model(model) => {
                let Model { elements, layers, .. } = &models[*model];
                elements.iter().for_each(|it| add_box(it.from, it.to, it.placement()));
                layers.iter().for_each(|_| add_box(Vec3::Z * 0.5, Vec3::new(1.0, 1.0, 0.5), Affine3A::IDENTITY));
                let surfaces = elements.iter().flat_map(|it| &it.faces).map(|it| &it.surface).chain(layers);
                self.faces += surfaces.clone().count();
                self.textures.extend(surfaces.map(|it| it.texture));
            }
            Piece::Quads(quads) => {
                self.corners.extend(quads.iter().flat_map(|it| it.corners));
                self.faces += quads.len();
                self.textures.extend(quads.iter().map(|it| it.texture));
            }
        }
    }
}
