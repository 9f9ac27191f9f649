//! A model's faces, after the edits of packs and mods.

use glam::Affine3A;
use packwright_content::{Change, Generation, LooseQuad, Model, ModelEdits, ModelId, Piece, Surface};

use crate::{
    face::{self, Patch},
    quad::{TOLERANCE, nearest_side, normal},
    sprite,
};

/// Each with the model whose opacity and shading it follows.
pub(crate) fn patches<'a>(model: ModelId, edits: &ModelEdits, generation: &'a Generation) -> Vec<(Patch, &'a Model)> {
    let of_piece = |piece: &Piece| match piece {
        Piece::Model(other) => {
            let other = &generation.models[*other];
            unedited(other, generation).map(|patch| (patch, other)).collect()
        }
        Piece::Quads(quads) => Vec::from_iter(quads.iter().map(|quad| (loose(quad), &generation.models[model]))),
    };
    let mut all = of_piece(&Piece::Model(model));
    for change in edits.of(model) {
        match change {
            Change::Replace(piece) => all = of_piece(piece),
            Change::Add(piece) => all.extend(of_piece(piece)),
            Change::DropFaces(sides) => all.retain(|(patch, _)| !sides.contains(&patch.side)),
            Change::Retexture(swaps) => all.iter_mut().for_each(|(Patch { surface, .. }, _)| {
                surface.texture = swaps.get(&surface.texture).copied().unwrap_or(surface.texture);
            }),
            Change::Transform(transform) => {
                let matrix = transform.about_middle();
                all.iter_mut().for_each(|(patch, _)| *patch = moved(*patch, matrix));
            }
        }
    }
    all
}

fn unedited(model: &Model, generation: &Generation) -> impl Iterator<Item = Patch> {
    let layers = model.layers.iter().enumerate();
    let sprites = layers.flat_map(|(layer, &it)| sprite::patches(layer, it, &generation.textures[it.texture]));
    model.elements.iter().flat_map(face::patches).chain(sprites)
}

fn loose(&LooseQuad { corners, uvs, texture, cull }: &LooseQuad) -> Patch {
    let side = nearest_side((corners[1] - corners[0]).cross(corners[2] - corners[1]));
    let surface = Surface { texture, force_translucent: false };
    Patch { corners, uvs, side, cull, surface, tint: None, shade: true, emission: 0 }
}

/// A neighbour goes on hiding it only if it still lies on that side of its cell.
fn moved(patch: Patch, matrix: Affine3A) -> Patch {
    let corners = patch.corners.map(|corner| matrix.transform_point3(corner));
    let turn = |side| nearest_side(matrix.transform_vector3(normal(side)));
    let is_within = corners.iter().all(|it| (it - 0.5).abs().max_element() < 0.5 + TOLERANCE);
    let lies_on = |side: &_| is_within && corners.iter().all(|it| (it - 0.5).dot(normal(*side)) > 0.5 - TOLERANCE);
    Patch { corners, side: turn(patch.side), cull: patch.cull.map(turn).filter(lies_on), ..patch }
}
