//! The drops that fall around the eye. Each belongs to a column of the world, so walking does not carry them along.

use glam::{DVec3, IVec3, Vec4};
use packwright_client::Atmosphere;
use packwright_content::{Weather, hash_cell};

use crate::lights::Lights;

/// How far from the eye drops are drawn, in any direction.
const REACH: i32 = 11;
/// In blocks a second.
const SPEED: f64 = 13.0;

/// Where each drop is from the eye, and its opacity.
pub(crate) fn drops(atmosphere: Atmosphere, eye: DVec3, lights: &Lights) -> Vec<Vec4> {
    let drops_per_column = match atmosphere.sky.weather {
        _ if atmosphere.is_submerged => return Vec::new(),
        Weather::Clear => return Vec::new(),
        Weather::Rain => 5,
        Weather::Thunder => 9,
    };
    let (home, reach) = (eye.floor().as_ivec3(), f64::from(REACH));
    let drop = |seed: IVec3| {
        let [x, y, z, pace] = bytemuck::cast::<u64, [u16; 4]>(hash_cell(seed, 0)).map(|it| f64::from(it) / 65536.0);
        let height = y * 2.0 * reach - atmosphere.seconds * SPEED * (0.85 + 0.3 * pace);
        let above_eye = (height - eye.y).rem_euclid(2.0 * reach) - reach;
        let at = DVec3::new(f64::from(seed.x) + x, eye.y + above_eye, f64::from(seed.z) + z);
        // Drops fade in the distance, and also just before the eye, where one would fill the view.
        let distance = at.distance(eye);
        let opacity = 0.6 * ((reach - distance) / 4.0).min(distance - 0.7).min(1.0);
        (opacity > 0.0 && lights.is_rained_on(at.floor().as_ivec3()))
            .then(|| (at - eye).as_vec3().extend(opacity as f32))
    };
    let columns = (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |z| home + IVec3::new(x, 0, z)));
    columns.flat_map(|column| (0..drops_per_column).map(move |nth| column.with_y(nth))).filter_map(drop).collect()
}
