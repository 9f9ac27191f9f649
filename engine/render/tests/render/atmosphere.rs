//! The time of day, the weather, and being under a liquid.

use image::RgbaImage;
use packwright_client::{Atmosphere, Camera};
use packwright_content::{DAY, Sky, Weather};

use crate::stage::*;

fn picture(stage: &mut Stage, camera: Camera, time_of_day: u32, weather: Weather, seconds: f64) -> RgbaImage {
    let atmosphere = Atmosphere { sky: Sky { weather, time_of_day }, seconds, is_submerged: false };
    stage.picture(camera, |scene| scene.atmosphere = atmosphere)
}

fn sky(stage: &mut Stage, direction: [f32; 3], time_of_day: u32, weather: Weather) -> RgbaImage {
    picture(stage, looking([8.0, 40.0, 8.0], direction), time_of_day, weather, 0.0)
}

#[test]
fn the_sun_rises_in_the_east_and_sets_in_the_west_and_the_moon_is_opposite() {
    let mut stage = Stage::new();
    let mut bright_sides = |time, least_red| {
        [1.0, -1.0].map(|x| {
            let picture = sky(&mut stage, [x, 0.3, 0.0], time, Weather::Clear);
            pixels_where(&picture, |[red, green, _]| red >= least_red && green >= least_red - 20).len() > 12
        })
    };
    assert_eq!(bright_sides(600, 254), [true, false]);
    assert_eq!(bright_sides(DAY / 2 - 600, 254), [false, true]);
    assert_eq!(bright_sides(DAY / 2 + 1200, 150), [true, false]);
}

#[test]
fn the_sky_is_blue_at_noon_red_at_sunset_starry_at_night_and_grey_in_rain() {
    let (mut stage, west, north) = (Stage::new(), [-1.0, 0.0, 0.0], [0.0, 1.0, -1.0]);
    let [noon, sunset] = [NOON, DAY / 2].map(|time| mean(&sky(&mut stage, west, time, Weather::Clear)));
    assert!(noon.z > noon.x + 30.0 && sunset.x > sunset.z + 30.0, "{noon} {sunset}");

    let [clear, overcast] = [Weather::Clear, Weather::Rain].map(|weather| {
        let night =
            picture(&mut stage, Camera { field_of_view: 0.4, ..looking([8.0; 3], north) }, MIDNIGHT, weather, 0.0);
        assert!(mean(&night).max_element() < 64.0);
        pixels_where(&night, |[red, ..]| red > 128).len()
    });
    assert!(clear > 3 && overcast == 0, "{clear} {overcast} stars");

    let [clear, rain, thunder] = Weather::ALL.map(|weather| mean(&sky(&mut stage, north, NOON, weather)));
    assert!(clear.z > rain.z && rain.z > thunder.z && rain.z - rain.x < 30.0, "{clear} {rain} {thunder}");
}

#[test]
fn daylight_never_jumps() {
    let mut stage = Stage::new();
    for start in [DAY / 2 - 200, DAY - 1400] {
        let greens: Vec<_> = (0..32).map(|step| stage.floor_at(8.5, 8.5, (start + 50 * step) % DAY)[1]).collect();
        assert!(greens.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 9), "{greens:?}");
        assert!(greens[0].abs_diff(greens[31]) > 100, "{greens:?}");
    }
}

#[test]
fn rain_falls_in_the_open_but_not_under_a_roof_even_a_clear_one() {
    let mut stage = Stage::new();
    stage.fill([0, 0, 0], [31, 0, 15], "red");
    let is_falling = |stage: &mut Stage, weather| {
        let [before, after] = [0.0, 0.3].map(|at| picture(stage, looking([16.0, 5.0, 8.0], DOWN), NOON, weather, at));
        before != after
    };
    assert_eq!(Weather::ALL.map(|weather| is_falling(&mut stage, weather)), [false, true, true]);
    stage.fill([0, 8, 0], [31, 8, 15], "smoke");
    assert!(!is_falling(&mut stage, Weather::Thunder));
}

#[test]
fn under_a_liquid_what_is_near_is_blue_and_what_is_far_is_hidden() {
    let mut stage = Stage::new();
    let camera = looking([1.0, 3.5, 8.5], EAST);
    let view = |stage: &mut Stage, is_submerged| {
        middle(&stage.picture(camera, |scene| scene.atmosphere.is_submerged = is_submerged))
    };
    let nothing = view(&mut stage, true);
    stage.set([30, 3, 8], "red");
    assert!(is_red(view(&mut stage, false)) && view(&mut stage, true) == nothing);
    stage.set([3, 3, 8], "white");
    let [red, _, blue] = view(&mut stage, true);
    assert!(blue > red + 40 && red > nothing[0] + 30, "{red} {blue} {nothing:?}");
}
