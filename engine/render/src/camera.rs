//! The view of one frame. Positions are taken from the eye, so that far from the origin nothing shakes.

use glam::{Affine3A, IVec3, IVec4, Mat4, Vec2, Vec3, Vec4, camera::rh};
use packwright_client::{Camera, Scene};
use packwright_world::{Bounds, cell_index};

use crate::air::Air;

const NEAR: f32 = 0.08;
/// A model may reach a block past its cell.
const SECTION_REACH: f32 = 8.0 + 2.0;

/// `Frame` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Uniforms {
    to_clip: Mat4,
    from_clip: Mat4,
    eye_cell: IVec4,
    eye_offset: Vec4,
    outline: [Vec4; 2],
    cracked_cell: u32,
    cracks: f32,
    window: Vec2,
    air: Air,
}

pub(crate) struct View {
    pub camera: Camera,
    /// Turns a point of the view, which looks along -z, to its offset from the eye.
    pub orientation: Affine3A,
    pub aspect: f32,
    to_clip: Mat4,
    /// The four sides of the frame. Their normals point inward.
    planes: [Vec4; 4],
    air: Air,
}

impl View {
    pub(crate) fn new(camera: Camera, air: Air, window: Vec2) -> Self {
        let aspect = window.x / window.y;
        let projection = rh::proj::directx::perspective(camera.field_of_view, aspect, NEAR, camera.horizon + 32.0);
        let to_view = rh::view::look_to_mat4(Vec3::ZERO, camera.direction.normalize(), Vec3::Y);
        let (to_clip, orientation) = (projection * to_view, Affine3A::from_mat4(to_view.transpose()));
        let [x, y, w] = [0, 1, 3].map(|row| to_clip.row(row));
        Self { camera, orientation, aspect, to_clip, planes: [w + x, w - x, w + y, w - y], air }
    }

    pub(crate) fn corner_of(&self, section: IVec3) -> Vec3 {
        ((section * 16).as_dvec3() - self.camera.eye).as_vec3()
    }

    /// Whether any of the section with this corner can be in the frame.
    pub(crate) fn sees(&self, corner: Vec3) -> bool {
        self.sees_cube(corner + 8.0, SECTION_REACH)
    }

    /// `reach` is half of the cube's edge.
    pub(crate) fn sees_cube(&self, centre: Vec3, reach: f32) -> bool {
        let is_inside =
            |plane: &Vec4| plane.dot(centre.extend(1.0)) + plane.truncate().abs().element_sum() * reach >= 0.0;
        (centre.abs() - reach).max(Vec3::ZERO).length() < self.air.fog_end && self.planes.iter().all(is_inside)
    }
}

impl Uniforms {
    pub(crate) fn new(view: Option<&View>, scene: &Scene<'_>, window: Vec2) -> Self {
        let Some(&View { to_clip, camera: Camera { eye, .. }, air, .. }) = view else {
            return Self { window, ..Self::default() };
        };
        // A little larger than the block, to stay clear of its faces.
        let corners = |(cell, bounds): (IVec3, Bounds)| {
            [bounds.min - 0.004, bounds.max + 0.004]
                .map(|corner| ((cell.as_dvec3() - eye).as_vec3() + corner).extend(1.0))
        };
        Self {
            to_clip,
            from_clip: to_clip.inverse(),
            eye_cell: eye.floor().as_ivec3().extend(0),
            eye_offset: (eye - eye.floor()).as_vec3().extend(0.0),
            outline: scene.outline.map(corners).unwrap_or_default(),
            cracked_cell: scene.outline.map_or(0, |(cell, _)| cell_index(cell) as u32),
            cracks: scene.cracks.min(1.0),
            window,
            air,
        }
    }
}
