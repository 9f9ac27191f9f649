//! The wheel in the real window.

use glam::Vec2;
use image::RgbImage;
use packwright::{Loader, Sources};
use packwright_client::sample_screen;
use packwright_ui::{Pages, Viewport};

use crate::{
    desktop::{Desktop, SIZE, pixel},
    write, write_texture,
};

const MANIFEST: &str = "format = 1\nid = 'spells'\nversion = '1.0.0'\ndependencies.core = '1'\n";
/// Each use gives one more item, and each item takes the next slot of the hotbar. The first ability can be used twice.
const CONTENT: &str = r#"
item = { sign = {}, prize.max_stack = 1, rod.abilities = ["quick", "slow"] }
resource.mana.max = 2
ability.quick = { icon = "sign", cost = { mana = 1 }, cooldown = 2, effects = { give = ["prize"] } }
ability.slow = { icon = "sign", cooldown = 1000000, effects = { give = ["prize"] } }

[[patch]]
kind = "terrain"
id = "core:meadow"
set = { start_items = ["rod"] }
"#;
const BLUE: [u8; 3] = [0, 0, 255];
const MAGENTA: [u8; 3] = [255, 0, 255];

#[test]
fn a_player_opens_it_points_uses_an_ability_twice_and_sees_a_cooldown() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("pack.toml"), MANIFEST);
    write(folder.path().join("content/a.toml"), CONTENT);
    write_texture(folder.path().join("textures/item/sign.png"), BLUE);
    write_texture(folder.path().join("textures/item/prize.png"), MAGENTA);
    let generation = Loader::default().load(Sources::read(&[folder.path()]).unwrap().packs()).generation.unwrap();
    let ring = sample_screen(
        generation.screens.find("packwright:wheel").unwrap(),
        &Pages::new(&generation),
        Viewport::new(SIZE),
    );
    let [quick, slow] = ["cell[0]", "cell[1]"].map(|name| ring.page.area_of(name).unwrap().centre());
    // The hotbar is nine slots of 18 GUI pixels, at the foot of the window.
    let has_prizes = |count: usize| {
        let slot = |nth: usize| Vec2::new(SIZE.x as f32 / 2.0 + (nth as f32 - 4.0) * 54.0, SIZE.y as f32 - 42.0);
        move |screen: &RgbImage| (1..9).all(|nth| (pixel(screen, slot(nth)) == MAGENTA) == (nth <= count))
    };
    let is_pale_blue = |[red, green, blue]: [u8; 3]| blue > 250 && red == green && (100..200).contains(&red);

    let mut desktop = Desktop::play(folder.path(), &[]);
    desktop.until_doing(
        "the rod's page is up",
        |it| pixel(it, slow) == BLUE,
        |it| it.xdotool("keyup r keydown r key Right sleep 1"),
    );
    desktop.click(quick);
    desktop.until("it was used once", has_prizes(1));
    desktop.until_doing("it was used twice", has_prizes(2), |desktop| desktop.xdotool("key v"));
    desktop.until("it cannot be paid for", |it| matches!(pixel(it, quick), [_, _, 50..200]));
    desktop.click(slow);
    desktop.until("the other cools down", |it| has_prizes(3)(it) && is_pale_blue(pixel(it, slow)));
    desktop.xdotool("keyup r");
    let has_sheet =
        |it: &RgbImage| it.enumerate_pixels().filter(|(x, _, it)| *x < 300 && is_pale_blue(it.0)).count() > 1500;
    desktop
        .until("the wheel is down, and its grid has the sheet", |it| !is_pale_blue(pixel(it, slow)) && has_sheet(it));
}
