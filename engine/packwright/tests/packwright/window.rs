//! Plays in the real window, while the packs are edited on disk.

use std::path::PathBuf;

use glam::Vec2;
use image::RgbImage;
use packwright::{Loader, Sources};
use packwright_ui::{Page, Pages, Viewport};

use crate::{
    copy_folder,
    desktop::{Desktop, SIZE, pixel},
    edit, workspace, write, write_texture,
};

const MAGENTA: [u8; 3] = [255, 0, 255];
const CYAN: [u8; 3] = [0, 255, 255];
const YELLOW: [u8; 3] = [255, 255, 0];
const CENTRE: Vec2 = Vec2::new(SIZE.x as f32 / 2.0, SIZE.y as f32 / 2.0);

const RECIPE: &str = r#"
item = { first = {}, second = {} }

[recipe.marked]
type = "smelting"
priority = -1
duration = 20
inputs = [{ item = "raw_iron", slot = "input" }]
outputs = ["first"]
"#;

/// A copy of `core` in which raw iron smelts to an item of one plain colour, so that the screen shows what ran.
struct Workshop {
    folder: tempfile::TempDir,
    overrides: tempfile::TempDir,
    furnace_page: Page,
}

impl Workshop {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        copy_folder(&workspace().join("packs/core"), folder.path());
        write(folder.path().join("content/marked.toml"), RECIPE);
        write_texture(folder.path().join("textures/item/first.png"), MAGENTA);
        write_texture(folder.path().join("textures/item/second.png"), CYAN);
        let generation = Loader::default().load(Sources::read(&[folder.path()]).unwrap().packs()).generation.unwrap();
        let mut furnace_page = Page::open(&Pages::new(&generation), "/core/furnace.html", Viewport::new(SIZE));
        furnace_page.refresh(0.0);
        Self { folder, overrides: tempfile::tempdir().unwrap(), furnace_page }
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    /// A point in a slot that its count does not cover.
    fn slot(&self, container: &str, index: usize) -> Vec2 {
        let slot = self.furnace_page.area_of(&format!("{container}[{index}]")).unwrap();
        slot.min.lerp(slot.max, 0.3)
    }

    /// A point on the panel's bare background.
    fn margin(&self) -> Vec2 {
        let panel = self.furnace_page.area_of("panel").unwrap();
        panel.centre().with_x(panel.min.x + 12.0)
    }

    /// Opens the furnace that the player faces, and loads it: the ore by two clicks, and the coal by a shift-click.
    fn start_smelting(&self) -> Desktop {
        let mut desktop = Desktop::play(self.folder.path(), &["--overrides", self.overrides.path().to_str().unwrap()]);
        let (margin, output) = (self.margin(), self.slot("output", 0));
        let picture = self.furnace_page.picture();
        let panel = &picture.pixels[(margin.y as usize * SIZE.x as usize + margin.x as usize) * 4..][..3];
        desktop.xdotool("click 3");
        desktop.until("the furnace opened", |screen| pixel(screen, margin) == panel);
        desktop.click(self.slot("player_inventory", 0));
        desktop.click(self.slot("input", 0));
        desktop.xdotool("keydown shift");
        desktop.click(self.slot("player_inventory", 1));
        desktop.xdotool("keyup shift");
        desktop.until("the ore smelted", |screen| pixel(screen, output) == MAGENTA);
        desktop
    }

    /// Shift-clicks the output away until a run of the edited recipe has had room to deliver.
    fn until_the_second_item_is_made(&self, desktop: &mut Desktop) {
        let output = self.slot("output", 0);
        let places = [output, self.slot("player_inventory", 0), self.slot("player_inventory", 1)];
        let is_made = |screen: &RgbImage| places.iter().any(|at| pixel(screen, *at) == CYAN);
        desktop.xdotool("keydown shift");
        // A run that was held back refills the slot within a tick, so an empty slot may never be seen.
        desktop.until_doing("the second item was made", is_made, |desktop| desktop.click(output));
        desktop.xdotool("keyup shift");
    }
}

#[test]
fn edits_to_a_recipe_a_page_and_an_override_show_in_the_open_furnace() {
    let workshop = Workshop::new();
    let mut desktop = workshop.start_smelting();
    edit(workshop.path("content/marked.toml"), "[\"first\"]", "[\"second\"]");
    edit(
        workshop.path("pages/furnace.html"),
        "<div class=\"works\">",
        "<style>#panel { background: #ff0 }</style><div class=\"works\">",
    );
    desktop.until("the page changed", |screen| pixel(screen, workshop.margin()) == YELLOW);
    workshop.until_the_second_item_is_made(&mut desktop);

    let sheet = workshop.overrides.path().join("core/stations.css");
    write(&sheet, "main#panel { background: #0ff }");
    desktop.until("the player's override won", |screen| pixel(screen, workshop.margin()) == CYAN);
    std::fs::remove_file(sheet).unwrap();
    desktop.until("the override is gone", |screen| pixel(screen, workshop.margin()) == YELLOW);
}

#[test]
fn a_broken_edit_shows_its_error_while_the_game_goes_on_until_it_is_mended() {
    let workshop = Workshop::new();
    let mut desktop = workshop.start_smelting();
    let is_reddish = |[red, green, blue]: [u8; 3]| red > 60 && red / 2 > green && red / 2 > blue;
    let shows_error = |screen: &RgbImage| (0..SIZE.x).filter(|&x| is_reddish(screen[(x, 24)].0)).count() > 600;
    let output = workshop.slot("output", 0);
    desktop.until("there is no error yet", |screen| !shows_error(screen));

    edit(workshop.path("content/marked.toml"), "[\"first\"]", "[\"secnod\"]");
    desktop.until("the error is shown", shows_error);
    assert!(
        desktop.log().contains("marked.toml:9:12") && desktop.log().contains("did you mean \"second\"?"),
        "{}",
        desktop.log()
    );
    let taken = output + Vec2::new(150.0, 0.0);
    desktop.click(output);
    desktop.xdotool(&format!("mousemove {} {}", taken.x, taken.y));
    desktop.until("the old recipe still runs", |it| {
        [output, taken].map(|at| pixel(it, at)) == [MAGENTA; 2] && shows_error(it)
    });
    desktop.click(workshop.slot("player_inventory", 20));

    edit(workshop.path("content/marked.toml"), "secnod", "second");
    desktop.until("the error is gone", |screen| !shows_error(screen));
    workshop.until_the_second_item_is_made(&mut desktop);
}

#[test]
fn a_player_breaks_places_and_walks_and_sees_edits_to_a_texture_and_a_model() {
    let workshop = Workshop::new();
    write_texture(workshop.path("textures/block/planks.png"), MAGENTA);
    write_texture(workshop.path("textures/block/marker.png"), CYAN);
    let mut desktop = Desktop::play(workshop.folder.path(), &["--mesher", "gpu", "--creative"]);
    // Faces are shaded, so a colour is told by which channels are lit.
    let shows = |at: Vec2, colour: [u8; 3]| {
        move |it: &RgbImage| pixel(it, at).map(|value| value > 0) == colour.map(|value| value > 0)
    };
    let (block, below) = (CENTRE + Vec2::new(30.0, -20.0), CENTRE + Vec2::new(0.0, 150.0));

    desktop.xdotool("key 4 click 1 click 3");
    desktop.until("planks stand where the furnace was", shows(block, MAGENTA));
    write_texture(workshop.path("textures/block/planks.png"), YELLOW);
    desktop.until("the texture changed", shows(block, YELLOW));
    write(
        workshop.path("models/block/planks.json"),
        r#"{ "parent": "block/cube_all", "textures": { "all": "block/marker" } }"#,
    );
    let before = desktop.until("the model changed", shows(block, CYAN));

    assert!(!shows(below, CYAN)(&before));
    desktop.xdotool("mousemove_relative 0 100 keydown w");
    desktop.until("the player walked up to the block", shows(below, CYAN));
    desktop.xdotool("keyup w mousemove_relative 1256 0");
    desktop.until("the player turned away", |screen| !shows(below, CYAN)(screen));
    desktop.type_line("/setblock ~ ~ ~1 planks");
    desktop.until("the command placed a block", shows(below, CYAN));
}
