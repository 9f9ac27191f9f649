//! Items and creatures in the world, and the item in the player's hand, as instances of baked models.

use std::{f32::consts::PI, ops::Range};

use glam::{Affine3A, Mat4, Quat, Vec2, Vec3, Vec3A, Vec4};
use packwright_client::{Figure, Hand, Shape};
use packwright_mesh::Baked;

use crate::{
    Gpu,
    camera::View,
    lights::Lights,
    pipelines::{draw_directly, quad_draws},
};

/// From the middle of a model to its farthest legal corner.
const MODEL_REACH: f32 = 2.6;
/// The hand is drawn as if with this field of view, whatever the camera's.
const HAND_FIELD_OF_VIEW: f32 = 70.0_f32.to_radians();
/// Where the hand rests, from the eye, in a wide window.
const HAND_AT_REST: Vec3 = Vec3::new(0.56, -0.52, -0.72);
const WIDE: f32 = 16.0 / 9.0;

pub(crate) struct Instance {
    quads: Range<u32>,
    /// The rows of its pose, from the eye, and then its light.
    attributes: [Vec4; 4],
}

impl Instance {
    fn new(quads: Range<u32>, pose: Affine3A, levels: Vec2) -> Self {
        let rows = Mat4::from(pose).transpose();
        Self { quads, attributes: [rows.x_axis, rows.y_axis, rows.z_axis, levels.extend(0.0).extend(0.0)] }
    }

    /// None if it is out of sight.
    pub(crate) fn of_figure(figure: &Figure, view: &View, baked: &Baked, lights: &Lights) -> Option<Self> {
        let (from_eye, mut pose) = ((figure.at - view.camera.eye).as_vec3(), figure.pose);
        let middle = pose.transform_point3(Vec3::splat(0.5));
        let scale = pose.x_axis.length().max(pose.y_axis.length()).max(pose.z_axis.length());
        if !view.sees_cube(from_eye + middle, MODEL_REACH * scale) {
            return None;
        }
        let quads = match figure.shape {
            Shape::Item(item) => baked.item(item).quads.clone(),
            Shape::Creature(creature) => baked.creature(creature),
        };
        pose.translation += Vec3A::from(from_eye);
        Some(Self::new(quads, pose, lights.levels_at(figure.at + middle.as_dvec3())))
    }

    pub(crate) fn of_hand(hand: Hand, view: &View, baked: &Baked, lights: &Lights) -> Self {
        let item = baked.item(hand.item);
        // It strikes quickly, and comes back slowly.
        let strike = (hand.swing.clamp(0.0, 1.0).sqrt() * PI).sin();
        let dip = (hand.swing.clamp(0.0, 1.0) * PI).sin();
        let place = HAND_AT_REST + Vec3::new(-0.24, 0.08, -0.14) * strike + Vec3::new(0.0, -0.14, 0.0) * dip;
        let place = place.with_x(place.x * (view.aspect / WIDE).min(1.0));
        let turn = Quat::from_rotation_y(0.35 * strike) * Quat::from_rotation_x(-0.9 * strike);
        let zoom = (view.camera.field_of_view / 2.0).tan() / (HAND_FIELD_OF_VIEW / 2.0).tan();
        let pose = view.orientation
            * Affine3A::from_scale(Vec3::new(zoom, zoom, 1.0))
            * Affine3A::from_rotation_translation(turn, place)
            * item.hand_pose;
        Self::new(item.quads.clone(), pose, lights.levels_at(view.camera.eye))
    }
}

/// All the instances of one model take one draw.
pub(crate) fn draw_instances(gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, mut instances: Vec<Instance>) {
    if instances.is_empty() {
        return;
    }
    instances.sort_by_key(|instance| instance.quads.start);
    let attributes: Vec<_> = instances.iter().map(|instance| instance.attributes).collect();
    pass.set_vertex_buffer(0, gpu.buffer_of(&attributes, wgpu::BufferUsages::VERTEX).slice(..));
    let mut first = 0;
    for alike in instances.chunk_by(|a, b| a.quads == b.quads) {
        let numbers = first..first + alike.len() as u32;
        first = numbers.end;
        quad_draws(alike[0].quads.clone(), numbers).for_each(|draw| draw_directly(pass, &draw));
    }
}
