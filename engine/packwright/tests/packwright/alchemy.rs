//! A player finishes building the alchemy furnace in the real window, and runs it.

use std::path::Path;

use glam::Vec2;
use image::RgbImage;
use packwright::{Loader, Sources};
use packwright_ui::{Page, Pages, Viewport};

use crate::{
    copy_folder,
    desktop::{Desktop, SIZE, pixel},
    workspace, write, write_texture,
};

const MAGENTA: [u8; 3] = [255, 0, 255];
const YELLOW: [u8; 3] = [255, 255, 0];
const CYAN: [u8; 3] = [0, 255, 255];
/// The theme's colours of a panel, which shows through a disabled button, and of a button or a title bar.
const PANEL: [u8; 3] = [0x2c, 0x32, 0x42];
const RAISED: [u8; 3] = [0x43, 0x4c, 0x63];

/// How far the mouse moves to turn from the core to each part.
const CORE: [i32; 2] = [0, 0];
const MAIN: [i32; 2] = [-132, 0];
const AUXILIARY: [i32; 2] = [132, 0];
const OUTPUT: [i32; 2] = [0, -160];

/// One run never ends, so that no machine is too slow to abort it.
const CONTENT: &str = r#"
item = { base = {}, additive = {}, product = {} }

[recipe."at_{{ run.heat }}"]
each = { run = [{ heat = 100, ticks = 1000000 }, { heat = 200, ticks = 20 }] }
type = "alchemy"
duration = "{{ run.ticks }}"
inputs = [{ item = "base", slot = "main" }, { item = "additive", slot = "auxiliary" }]
outputs = ["product"]
conditions = [{ type = "value", name = "temperature", min = "{{ run.heat }}", max = "{{ run.heat }}" }]

[terrain.lawn]
rock = "core:grass"
relief = 0
start_items = ["main_bin", "base", "additive"]
"#;

/// All but the main bin stands before the player, with its bottom layer in the ground.
fn write_pack(folder: &Path) {
    let mut blocks = vec![r#"{ block = "furnace_core", at = [0, 0, -3], state = { facing = "south" } }"#.to_owned()];
    for (y, layer) in (-1..).zip([["WWW", "W.W", "WHW"], ["WWW", "W.W", "..A"], [".W.", "W.W", ".O."]]) {
        for (z, x, key) in (-5..).zip(layer).flat_map(|(z, row)| (-1..).zip(row.chars()).map(move |(x, it)| (z, x, it)))
        {
            let names = [('W', "furnace_wall"), ('H', "ember_brazier"), ('A', "auxiliary_bin"), ('O', "output_bin")];
            let name = names.iter().find(|(known, _)| *known == key);
            blocks.extend(name.map(|(_, name)| format!(r#"{{ block = "{name}", at = [{x}, {y}, {z}] }}"#)));
        }
    }
    copy_folder(&workspace().join("packs/arcane"), folder);
    write(folder.join("content/marked.toml"), format!("{CONTENT}start_blocks = [{}]", blocks.join(", ")));
    for (name, colour) in
        [("item/base", MAGENTA), ("item/additive", YELLOW), ("item/product", CYAN), ("block/main_bin_side", MAGENTA)]
    {
        write_texture(folder.join(format!("textures/{name}.png")), colour);
    }
}

struct Alchemist {
    desktop: Desktop,
    pages: Pages,
    /// A copy of the one that is open, which says where things are.
    page: Page,
    gaze: [i32; 2],
}

fn laid_out(pages: &Pages, name: &str) -> Page {
    let mut page = Page::open(pages, &format!("/arcane/{name}.html"), Viewport::new(SIZE));
    page.refresh(0.0);
    page
}

impl Alchemist {
    /// A point in an element that no word or count covers.
    fn spot(&self, id: &str) -> Vec2 {
        let area = self.page.area_of(id).unwrap();
        area.min + if id.ends_with(']') { (area.max - area.min) * 0.3 } else { Vec2::splat(6.0) }
    }

    #[track_caller]
    fn sees(&mut self, what: &str, id: &str, colour: [u8; 3]) {
        let spot = self.spot(id);
        self.desktop.until(what, |screen| pixel(screen, spot) == colour);
    }

    fn click(&self, id: &str) {
        self.desktop.click(self.spot(id));
    }

    fn send(&self, slot: &str) {
        self.desktop.xdotool("keydown shift");
        self.click(slot);
        self.desktop.xdotool("keyup shift");
    }

    fn turn_to(&mut self, part: [i32; 2]) {
        let [x, y] = [0, 1].map(|axis| part[axis] - self.gaze[axis]);
        self.desktop.xdotool(&format!("mousemove_relative -- {x} {y}"));
        self.gaze = part;
    }

    fn open(&mut self, part: [i32; 2], page: &str) {
        self.turn_to(part);
        self.desktop.xdotool("click 3");
        self.page = laid_out(&self.pages, page);
        self.sees(&format!("{page} opened"), "title", RAISED);
    }

    fn close(&mut self) {
        let title = self.spot("title");
        self.desktop.xdotool("key Escape");
        self.desktop.until("the page closed", |screen| pixel(screen, title) != RAISED);
    }

    fn set_target(&self, degrees: &str) {
        self.click("target");
        self.desktop.xdotool("key ctrl+a");
        self.desktop.type_line(degrees);
    }

    fn start_when_hot(&mut self) {
        self.sees("the furnace was ready", "start", RAISED);
        self.click("start");
        self.sees("the furnace started", "start", PANEL);
    }
}

#[test]
fn a_player_builds_the_furnace_fills_it_aborts_a_run_and_takes_the_product_of_the_next() {
    let folder = tempfile::tempdir().unwrap();
    write_pack(folder.path());
    let outcome = Loader::default().load(Sources::read(&[folder.path()]).unwrap().packs());
    let pages = Pages::new(&outcome.generation.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics)));
    let (desktop, page) = (Desktop::play(folder.path(), &[]), laid_out(&pages, "monitor"));
    let mut player = Alchemist { desktop, pages, page, gaze: CORE };
    // Faces are shaded, so the main bin is told by which channels are lit.
    let is_main_bin = |[red, green, blue]: [u8; 3]| red > 40 && green == 0 && blue > 40;
    let shows_main_bin = |screen: &RgbImage| screen.pixels().filter(|it| is_main_bin(it.0)).count() > 8000;

    player.open(CORE, "monitor");
    player.click("preview");
    player.desktop.until("the preview showed the main bin", shows_main_bin);
    player.desktop.xdotool("key Escape");
    player.sees("the preview closed", "title", RAISED);
    player.close();
    player.turn_to(MAIN);
    player.desktop.xdotool("click 3");
    player.desktop.until("the main bin was placed", shows_main_bin);

    let bins = [(MAIN, "main_input", MAGENTA), (AUXILIARY, "auxiliary_input", YELLOW)];
    for (slot, (bin, page, colour)) in (1..).zip(bins) {
        player.open(bin, page);
        player.send(&format!("player_inventory[{slot}]"));
        player.sees("the bin was filled", "machine[0]", colour);
        player.close();
    }
    player.open(CORE, "monitor");
    player.set_target("100");
    player.start_when_hot();
    player.click("abort");
    player.sees("the run was aborted", "start", RAISED);
    player.set_target("200");
    player.close();
    for (bin, page, colour) in bins {
        player.open(bin, page);
        player.sees("the bin had its input back", "machine[0]", colour);
        player.close();
    }

    player.open(CORE, "monitor");
    player.start_when_hot();
    player.close();
    player.open(OUTPUT, "output");
    player.sees("the product was made", "machine[0]", CYAN);
    player.click("machine[0]");
    player.click("player_inventory[9]");
    player.click("title");
    player.sees("the product was taken", "player_inventory[9]", CYAN);
}
