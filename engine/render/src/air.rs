//! The colours of the sky, the fog and the daylight, from the time, the weather and where the eye is.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec3, Vec4};
use packwright_client::Atmosphere;
use packwright_content::{DAY, Sky, Weather};

/// The heavens turn about this, which leans the sun's path to the south.
const POLE: Vec3 = Vec3::new(0.0, -0.28, 0.96);
/// How long the clouds take to come round again.
const CLOUD_SECONDS: f64 = 4000.0;
/// How far one sees in a liquid, in blocks.
const SUBMERGED_SIGHT: f32 = 26.0;
const LIQUID: Vec3 = Vec3::new(0.1, 0.28, 0.5);
const LIQUID_OVERHEAD: Vec3 = Vec3::new(0.3, 0.56, 0.78);
const LIQUID_TINT: Vec3 = Vec3::new(0.55, 0.78, 1.0);

/// A colour at noon, with the sun on the horizon, and at night.
struct Hues([[f32; 3]; 3]);

const HAZE: Hues = Hues([[0.78, 0.87, 0.95], [0.72, 0.6, 0.66], [0.08, 0.11, 0.21]]);
const ZENITH: Hues = Hues([[0.36, 0.58, 0.9], [0.27, 0.36, 0.64], [0.02, 0.035, 0.1]]);
const GLOW: Hues = Hues([[0.86, 0.92, 0.97], [1.0, 0.56, 0.24], [0.08, 0.11, 0.21]]);
const CLOUD: Hues = Hues([[1.0, 1.0, 1.0], [1.0, 0.74, 0.64], [0.13, 0.16, 0.26]]);
/// The night is lighter than its level says, so that one can still play.
const DAYLIGHT: Hues = Hues([[1.0, 1.0, 1.0], [0.96, 0.78, 0.66], [0.23, 0.28, 0.44]]);

/// `Air` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Air {
    haze: Vec3,
    fog_start: f32,
    zenith: Vec3,
    /// The distance at which nothing can be seen.
    pub fog_end: f32,
    /// The haze toward the sun.
    glow: Vec3,
    stars: f32,
    /// The colour of full sky light.
    daylight: Vec3,
    cloud_drift: f32,
    /// Multiplies every surface.
    tint: Vec3,
    cloud_cover: f32,
    cloud: Vec3,
    /// How well the sun, the moon and the stars show.
    clarity: f32,
    sun: Vec4,
    pole: Vec4,
}

impl Air {
    /// `sky_share` is the sky light at the eye, from 0 to 1.
    pub(crate) fn new(atmosphere: Atmosphere, horizon: f32, sky_share: f32) -> Self {
        let open = Self::clear(atmosphere, horizon).in_weather(atmosphere.sky.weather);
        if atmosphere.is_submerged { open.submerged(sky_share) } else { open }
    }

    fn clear(Atmosphere { sky, seconds, .. }: Atmosphere, horizon: f32) -> Self {
        let time = sky.time_of_day % DAY;
        let (rise, eastward) = (time as f32 / DAY as f32 * TAU).sin_cos();
        let sun = Vec3::X * eastward + POLE.cross(Vec3::X) * rise;
        let (night, low_sun) = (nightfall(time), (1.0 - rise / 0.4).clamp(0.0, 1.0));
        let now = |hues: Hues| {
            let [noon, twilight, dark] = hues.0.map(Vec3::from);
            noon.lerp(twilight, low_sun).lerp(dark, night)
        };
        Self {
            haze: now(HAZE),
            fog_start: 0.55 * horizon,
            zenith: now(ZENITH),
            fog_end: 0.97 * horizon,
            glow: now(GLOW),
            stars: night * night,
            daylight: now(DAYLIGHT),
            cloud_drift: (seconds / CLOUD_SECONDS).rem_euclid(1.0) as f32,
            tint: Vec3::ONE,
            cloud_cover: 0.37,
            cloud: now(CLOUD),
            clarity: 1.0,
            sun: sun.extend(0.0),
            pole: POLE.extend(0.0),
        }
    }

    fn in_weather(self, weather: Weather) -> Self {
        if weather == Weather::Clear {
            return self;
        }
        let dimming = f32::from(Sky { weather, time_of_day: 0 }.dimming());
        let grey = Vec3::new(0.95, 1.0, 1.1) * (self.haze.element_sum() / 3.0).lerp(0.08, 0.12 * dimming);
        let night = Vec3::from(DAYLIGHT.0[2]);
        Self {
            haze: grey,
            fog_start: self.fog_start * 0.25,
            zenith: grey * 0.85,
            glow: grey,
            stars: 0.0,
            daylight: self.daylight.lerp(night * 0.75, 0.11 * dimming),
            cloud_cover: 0.85,
            cloud: grey * 0.98,
            clarity: 0.0,
            ..self
        }
    }

    fn submerged(self, sky_share: f32) -> Self {
        let light = 0.1 + 0.9 * self.daylight * sky_share;
        Self {
            haze: LIQUID * light,
            fog_start: -8.0,
            zenith: LIQUID_OVERHEAD * light,
            fog_end: self.fog_end.min(SUBMERGED_SIGHT),
            glow: LIQUID * light,
            tint: LIQUID_TINT,
            cloud_cover: 0.0,
            clarity: self.clarity * 0.4,
            ..self
        }
    }
}

/// From 0 by day to 1 at night. It is the sky's dimming without the steps, so the picture agrees with machines.
fn nightfall(time: u32) -> f32 {
    const STEP: u32 = 100;
    let dimming = |time: u32| f32::from(Sky { weather: Weather::Clear, time_of_day: time % DAY }.dimming());
    let (start, along) = (time - time % STEP, (time % STEP) as f32 / STEP as f32);
    dimming(start).lerp(dimming(start + STEP), along) / dimming(DAY * 3 / 4)
}
