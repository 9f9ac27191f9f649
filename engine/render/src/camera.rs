//! The view of one frame. Positions are taken from the eye, so that far from the origin nothing shakes.

use glam::{DVec3, IVec3, Mat4, Vec2, Vec3, Vec4, camera::rh};
use packwright_client::Camera;
use packwright_world::Bounds;

const NEAR: f32 = 0.08;
/// A model may reach a block past its cell.
const SECTION_REACH: f32 = 8.0 + 2.0;

/// `Frame` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Uniforms {
    to_clip: Mat4,
    from_clip: Mat4,
    eye_cell: IVec3,
    horizon: f32,
    eye_offset: Vec4,
    outline: [Vec4; 2],
    window: Vec4,
}

pub(crate) struct View {
    to_clip: Mat4,
    eye: DVec3,
    horizon: f32,
}

impl View {
    pub(crate) fn new(camera: Camera, window: Vec2) -> Self {
        let projection =
            rh::proj::directx::perspective(camera.field_of_view, window.x / window.y, NEAR, camera.horizon + 32.0);
        let to_clip = projection * rh::view::look_to_mat4(Vec3::ZERO, camera.direction.normalize(), Vec3::Y);
        Self { to_clip, eye: camera.eye, horizon: camera.horizon }
    }

    pub(crate) fn corner_of(&self, section: IVec3) -> Vec3 {
        ((section * 16).as_dvec3() - self.eye).as_vec3()
    }

    /// Whether any of the section with this corner can be in the frame.
    pub(crate) fn sees(&self, corner: Vec3) -> bool {
        let (centre, [x, y, w]) = (corner + 8.0, [0, 1, 3].map(|row| self.to_clip.row(row)));
        let is_inside =
            |plane: Vec4| plane.dot(centre.extend(1.0)) + plane.truncate().abs().element_sum() * SECTION_REACH >= 0.0;
        (centre.abs() - SECTION_REACH).max(Vec3::ZERO).length() < self.horizon
            && [w + x, w - x, w + y, w - y].into_iter().all(is_inside)
    }
}

impl Uniforms {
    pub(crate) fn new(view: Option<&View>, outline: Option<(IVec3, Bounds)>, window: Vec2) -> Self {
        let flat = Self { window: window.extend(0.0).extend(0.0), ..Self::default() };
        let Some(&View { to_clip, eye, horizon }) = view else { return flat };
        // A little larger than the block, to stay clear of its faces.
        let corners = |(cell, bounds): (IVec3, Bounds)| {
            [bounds.min - 0.004, bounds.max + 0.004]
                .map(|corner| ((cell.as_dvec3() - eye).as_vec3() + corner).extend(1.0))
        };
        Self {
            to_clip,
            from_clip: to_clip.inverse(),
            eye_cell: eye.floor().as_ivec3(),
            horizon,
            eye_offset: (eye - eye.floor()).as_vec3().extend(0.0),
            outline: outline.map(corners).unwrap_or_default(),
            ..flat
        }
    }
}
