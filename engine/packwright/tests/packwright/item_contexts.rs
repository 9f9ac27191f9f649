//! One item with a colour for each place that it can be shown, drawn by a real client from a real server.

use std::io::Cursor;

use glam::{IVec3, UVec2, Vec2};
use packwright_client::Client;
use packwright_content::{Resource, Stack};
use packwright_loader::{Loader, PackSource};
use packwright_protocol::{Action, ClientEnd, PlayerKey, Profile, Request, Shelf, pipe};
use packwright_render::{Gpu, Mesher, Renderer};
use packwright_server::{Server, Settings};
use packwright_ui::Viewport;

const SIZE: UVec2 = UVec2::new(640, 360);
const COLOURS: [(&str, [u8; 3]); 6] = [
    ("gui", [1, 0, 0]),
    ("firstperson_righthand", [0, 1, 0]),
    ("thirdperson_righthand", [0, 0, 1]),
    ("head", [1, 1, 0]),
    ("fixed", [1, 0, 1]),
    ("ground", [0, 1, 1]),
];
const CONTENT: &str = r#"
item.badge.worn = "head"
block.floor = {}
block.frame = { frame = true, solid = false, properties.facing.values = ["south"], model = "unseen" }
creature.ghost.model = "unseen"
model.unseen.elements = []
terrain.plain = { rock = "floor", relief = 0, avatar = "ghost" }
model_recipe.badge.items = ["badge"]
"#;

fn pack() -> PackSource {
    let texture = |name: &str, [red, green, blue]: [u8; 3]| {
        let (mut png, picture) =
            (Cursor::new(Vec::new()), image::RgbImage::from_pixel(16, 16, [red, green, blue].into()));
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        (format!("textures/{name}.png"), png.into_inner())
    };
    let variants = COLOURS.map(|(name, _)| format!("{{ when.context = '{name}', model = 'item/{name}' }}")).join(",");
    let mut files = vec![
        ("pack.toml".to_owned(), b"format = 1\nid = 'test'\nversion = '1.0.0'".to_vec()),
        ("content/all.toml".into(), format!("{CONTENT}model_recipe.badge.variants = [{variants}]").into()),
        texture("block/floor", [128; 3]),
    ];
    files.extend(COLOURS.map(|(name, colour)| texture(&format!("item/{name}"), colour.map(|it| it * 255))));
    PackSource::from_files("test", files)
}

fn join(server: &mut Server, name: &str, key: u8) -> (ClientEnd, Shelf) {
    let ((server_end, client_end), shelf) = (pipe(), Shelf::default());
    server
        .join(server_end, shelf.clone(), Profile { key: PlayerKey([key; 32]), name: name.into(), is_operator: false })
        .unwrap();
    (client_end, shelf)
}

/// The middle of each colour's pixels, from -1 to 1 across the picture and upward.
fn places(picture: &image::RgbaImage) -> [Option<Vec2>; 6] {
    COLOURS.map(|(_, colour)| {
        let has_colour = |pixel: [u8; 4]| (0..3).all(|n| if colour[n] == 1 { pixel[n] > 90 } else { pixel[n] < 12 });
        let found = picture.enumerate_pixels().filter(|(.., pixel)| has_colour(pixel.0));
        let found = Vec::from_iter(found.map(|(x, y, _)| Vec2::new(x as f32, (SIZE.y - y) as f32) / SIZE.as_vec2()));
        (found.len() > 20).then(|| found.iter().sum::<Vec2>() / found.len() as f32 * 2.0 - 1.0)
    })
}

#[test]
fn an_item_has_its_own_look_in_each_context() {
    let outcome = Loader::default().load(&[pack()]);
    let generation = outcome.generation.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics));
    let badge = Stack::new(Resource::of_item(generation.items.find("test:badge").unwrap()), 3);
    let mut server = Server::new(generation.clone(), Settings::default());
    let ((end, shelf), (other, _shelf)) = (join(&mut server, "Ada", 0), join(&mut server, "Bo", 1));
    server.character_mut(PlayerKey([0; 32])).unwrap().stance.intent.pitch = 0.0;
    let mut client = Client::new(end, shelf, Viewport::new(SIZE), 2).unwrap();
    let mut renderer = Renderer::new(&Gpu::off_screen().unwrap(), Renderer::OFF_SCREEN, Mesher::Auto);
    let mut ticks = 0;
    let mut look = |server: &mut Server| {
        for _ in 0..30 {
            server.tick();
            ticks += 1;
            renderer.prepare(&client.frame(f64::from(ticks) / 20.0, Viewport::new(SIZE)).unwrap());
        }
        places(&renderer.picture(&client.frame(f64::from(ticks) / 20.0, Viewport::new(SIZE)).unwrap(), SIZE).unwrap())
    };
    assert_eq!(look(&mut server), [None; 6]);

    // Ada stands at x = 0.5 and z = 0.5 with her eyes at y = 41.6, and looks north.
    let frame = IVec3::new(2, 41, -4);
    server.put_block(frame, generation.find_typed_state("frame").unwrap()).unwrap();
    server.console("as Bo tp 0 40 -4");
    for key in [0, 1] {
        let inventory = &mut server.character_mut(PlayerKey([key; 32])).unwrap().inventory;
        (inventory.slots[0], inventory.worn[0]) = (badge, badge.with_amount(1));
    }
    for (number, action) in (1..).zip([Action::Use(frame), Action::Drop { whole: false }]) {
        other.send(&Request { number, action }).unwrap();
    }
    server.tick();
    server.console("as Bo tp -2 40 -3");

    let found = look(&mut server);
    let [icon, own_hand, other_hand, worn, framed, dropped] = found.map(|it| it.unwrap_or_else(|| panic!("{found:?}")));
    assert!(icon.y < -0.8 && icon.x < 0.0, "{found:?}");
    assert!(own_hand.x > 0.3 && own_hand.y < -0.2, "{found:?}");
    assert!(worn.x < -0.3 && worn.y.abs() < 0.15, "{found:?}");
    assert!(other_hand.x > worn.x && other_hand.x < 0.0 && other_hand.y < worn.y - 0.15, "{found:?}");
    assert!(framed.x > 0.2 && framed.y.abs() < 0.15, "{found:?}");
    assert!(dropped.x.abs() < 0.1 && dropped.y < -0.2, "{found:?}");
}
