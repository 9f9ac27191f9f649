//! Mods that have a say in how things look, natively and as modules. A model is told by its number of quads.

use std::{
    fs,
    io::Cursor,
    path::Path,
    sync::{Arc, LazyLock, Mutex},
    thread::{self, ThreadId},
};

use glam::IVec3;
use packwright::{
    Generation, Loader, Mods,
    mod_api::{Mod, Registrar, Subject, Value},
    mod_declarations,
};
use packwright_client::{Gauges, Meshing, Surroundings};
use packwright_content::{Catalog, DisplayContext, Resource, StateId, hash_cell};
use packwright_loader::PackSource;
use packwright_mesh::{Baked, Plan, Quad, select};
use packwright_world::{CELLS, Section, World, cell_offset};

use super::{game::registrations, tailor::Tailor};
use crate::{run, write};

static MODULE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let pack = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tailor");
    write(pack.join("mods/tailor/lib.rs"), include_str!("tailor/lib.rs"));
    run(0, &[&"mod", &"build", &pack]);
    fs::read(pack.join("mods/tailor.wasm")).unwrap()
});

const CONTENT: &str = r#"
block.plain.model = "plain"
block.cube.model = "cube"
block.lamp = { model = "plain", machine = "lamp" }
machine.lamp.values.dial = { type = "int", min = 0, max = 9 }
item.torch = {}
recipe_type.charging = {}
recipe.charge = { type = "charging", outputs = [{ item = "torch", components = { charge = 3 } }] }
model.plain = { parent = "block/cube_all", textures.all = "other" }
model.cube = { parent = "block/cube_all", textures.all = "EDIT" }

[model_data.lamp]
lit = { type = "bool", default = false }
dial = { type = "int", max = 9, from = { value = "dial" } }
weights = { type = "list", length = 256, max = 1 }
deed = { type = "enum", values = ["DEED"] }

[model_recipe.lamp]
blocks = ["lamp"]
items = ["torch"]
data = "lamp"
variants = [
  { when = { context = "gui" }, model = "quads_20" },
  { when = { context = "ground" }, model = "quads_21" },
  { when = { lit = true }, model = "quads_11" },
  { model = "quads_10" },
]
"#;
const MIDDLE: IVec3 = IVec3::splat(8);

fn load(deed: &str, edit: &str, more: &str, has_mod: bool) -> Arc<Generation> {
    let face = "{ from = [0, 0, 0], to = [16, 8, 16], faces.up.texture = '#all' },";
    let model =
        |quads| format!("model.quads_{quads} = {{ textures.all = 'other', elements = [{}] }}\n", face.repeat(quads));
    let content = [10, 11, 20, 21].map(model).concat() + more + &CONTENT.replace("DEED", deed).replace("EDIT", edit);
    let mut png = Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(16, 16, image::Rgba([255; 4])).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut files = vec![
        ("pack.toml".to_owned(), b"format = 1\nid = 'tailor'\nversion = '1.0.0'".to_vec()),
        ("content/all.toml".into(), content.into()),
        ("textures/other.png".into(), png.get_ref().clone()),
        (format!("textures/{edit}.png"), png.into_inner()),
    ];
    if has_mod {
        let declarations = mod_declarations(&registrations(Tailor).unwrap(), Some(&MODULE), None);
        files.extend([("mods/tailor.toml".into(), declarations.into()), ("mods/tailor.wasm".into(), MODULE.clone())]);
    }
    let outcome = Loader::default().load(&[PackSource::from_files("tailor", files)]);
    outcome
        .generation
        .unwrap_or_else(|| panic!("{:#?}", Vec::from_iter(outcome.diagnostics.iter().map(|it| &it.message))))
}

/// One section of air, as a client has it.
struct Stage {
    catalog: Catalog,
    world: World,
    gauges: Gauges,
    meshing: Meshing,
    plan: Option<Plan>,
}

impl Stage {
    fn new(generation: Arc<Generation>, mods: Mods) -> Self {
        let (meshing, mut world) = (Meshing::with_mods(&generation, mods), World::default());
        world.insert(IVec3::ZERO, Section::filled(StateId::AIR));
        Self { catalog: Catalog::new(generation), world, gauges: Gauges::default(), meshing, plan: None }
    }

    fn put(&mut self, cell: IVec3, block: &str) {
        self.world.set(cell, self.catalog.generation().find_typed_state(block).unwrap());
        self.meshing.mark(&[], &[cell]);
    }

    fn replan(&mut self) -> &Plan {
        let work =
            self.meshing.plan_in(Surroundings { world: &self.world, catalog: &self.catalog, gauges: &self.gauges });
        self.plan = work.plans.into_iter().next().or(self.plan.take());
        self.plan.as_ref().unwrap()
    }

    fn quads_at(&mut self, cell: IVec3) -> Vec<Quad> {
        let (plan, baked) = (self.replan().clone(), self.meshing.baked());
        let own = select(&plan, baked).records.into_iter().filter(|it| cell_offset(it.cell as usize) == cell);
        own.map(|record| baked.quads()[record.quad as usize]).collect()
    }

    fn quads_of(&mut self, block: &str) -> Vec<Quad> {
        self.put(MIDDLE, block);
        self.quads_at(MIDDLE)
    }

    fn quads_of_item(&self, resource: Resource, context: DisplayContext) -> usize {
        self.meshing
            .baked()
            .item(self.meshing.wardrobe().item(resource, context, self.catalog.generation()))
            .quads
            .len()
    }

    fn calls(&self) -> u64 {
        self.meshing.wardrobe().mod_calls()
    }

    #[track_caller]
    fn has_one_fault(&self, words: &str) {
        let faults = self.meshing.wardrobe().take_faults();
        assert!(matches!(&faults[..], [one] if one.contains("\"tailor:tailor\"") && one.contains(words)), "{faults:?}");
    }
}

/// Plays a case on each adapter, which must give the same result and leave no fault unexpected.
fn on_both<T: PartialEq + std::fmt::Debug>(deed: &str, edit: &str, more: &str, play: impl Fn(&mut Stage) -> T) {
    let [native, wasm] = [Mods::default().with_native("tailor:tailor", Tailor), packwright::mods()].map(|mods| {
        let mut stage = Stage::new(load(deed, edit, more, true), mods);
        let result = play(&mut stage);
        assert_eq!(stage.meshing.wardrobe().take_faults(), [""; 0], "{deed} {edit}");
        result
    });
    assert_eq!(native, wasm);
}

#[test]
fn an_edit_is_made_once_for_each_bake_and_other_models_stay() {
    on_both("dial", "lift", "", |stage| {
        for more in ["", "item.more = {}", "item.most = {}"] {
            stage.catalog.swap(load("dial", "lift", more, true));
            let quads = stage.quads_of("cube");
            assert_eq!((quads.len(), stage.quads_of("plain").len(), stage.calls()), (1, 6, 1));
            assert_eq!(quads[0].corners.map(|[x, ..]| x), [0.25, 0.25, 1.25, 1.25]);
        }
    });
}

#[test]
fn a_bake_that_is_overtaken_is_never_drawn() {
    on_both("dial", "none", "", |stage| {
        assert_eq!(stage.quads_of("cube").len(), 6);
        let frame = |stage: &mut Stage| {
            let around = Surroundings { world: &stage.world, catalog: &stage.catalog, gauges: &stage.gauges };
            stage.meshing.plan_frame(around, glam::DVec3::ZERO).plans
        };
        stage.catalog.swap(load("dial", "replace", "", true));
        let mut plans = frame(stage);
        stage.catalog.swap(load("dial", "lift", "", true));
        while !stage.meshing.is_done() {
            plans.extend(frame(stage));
        }
        let hashes = Vec::from_iter(plans.iter().map(Plan::look_hash));
        assert_eq!((hashes, stage.calls()), (vec![stage.catalog.generation().look_hash], 1));
        stage.plan = plans.pop();
        assert_eq!(stage.quads_at(MIDDLE)[0].corners[0], [0.25, 1.0, 0.0]);
    });
}

#[test]
fn a_recipe_edit_asks_no_mod_and_keeps_the_bake() {
    on_both("dial", "lift", "", |stage| {
        stage.quads_of("lamp");
        let (baked, calls, revision) = (stage.meshing.baked().clone(), stage.calls(), stage.replan().revision());
        stage.catalog.swap(load("dial", "lift", "recipe.other.type = 'charging'", true));
        assert_eq!((stage.replan().revision(), stage.calls()), (revision, calls));
        assert!(Arc::ptr_eq(&baked, stage.meshing.baked()));
    });
}

#[test]
fn a_provider_is_asked_again_when_its_data_changes() {
    on_both("dial", "none", "", |stage| {
        assert_eq!(stage.quads_of("lamp").len(), 10);
        for (dial, quads) in [(5, 11), (4, 10)] {
            stage.gauges.set(MIDDLE, vec![dial]);
            stage.meshing.mark_gauges(&[MIDDLE]);
            assert_eq!(stage.quads_at(MIDDLE).len(), quads);
        }
    });
}

#[test]
fn a_provider_sees_its_neighbours_and_which_are_missing() {
    on_both("above", "none", "", |stage| {
        assert_eq!(stage.quads_of("lamp").len(), 10);
        stage.put(MIDDLE + IVec3::Y, "plain");
        assert_eq!(stage.quads_at(MIDDLE).len(), 11);
    });
    on_both("missing", "none", "", |stage| {
        let edge = MIDDLE.with_x(0);
        stage.put(edge, "lamp");
        assert_eq!((stage.quads_at(edge).len(), stage.quads_of("lamp").len()), (11, 10));
        stage.world.insert(IVec3::NEG_X, Section::filled(StateId::AIR));
        stage.meshing.mark(&[glam::IVec2::NEG_X], &[]);
        assert_eq!(stage.quads_at(edge).len(), 10);
    });
}

#[test]
fn an_item_has_a_variant_for_each_context_and_no_blocks_data() {
    on_both("item", "none", "", |stage| {
        let [plain, charged, lamp] = ["tailor:torch", r#"tailor:torch{"charge":3}"#, "tailor:lamp"]
            .map(|name| stage.catalog.find_resource(name).unwrap());
        let contexts = [DisplayContext::Gui, DisplayContext::Ground, DisplayContext::Fixed, DisplayContext::Head];
        let all = || [plain, charged, lamp].map(|item| contexts.map(|context| stage.quads_of_item(item, context)));
        assert_eq!(all(), [[20, 21, 10, 10], [20, 21, 11, 10], [6; 4]]);
        let calls = stage.calls();
        assert_eq!((all()[1][2], stage.calls()), (11, calls));
    });
}

#[test]
fn data_that_is_not_allowed_is_refused_whole() {
    on_both("list_256", "none", "", |stage| assert_eq!(stage.quads_of("lamp").len(), 11));
    for (deed, words) in [
        ("list_257", "a list of at most 256 numbers"),
        ("bytes_16384", "has no property \"pad\""),
        ("bytes_16385", "it is 16385 bytes, and the limit is 16384"),
        ("twice", "it sets \"lit\" twice"),
        ("range", "expected a whole number from 0 to 9"),
        ("nan", "a value is NaN"),
        ("trap", "turned off"),
    ] {
        on_both(deed, "none", "", |stage| {
            assert_eq!(stage.quads_of("lamp").len(), 10);
            stage.has_one_fault(words);
            let calls = stage.calls();
            assert_eq!((stage.quads_of("lamp").len(), stage.calls()), (10, calls));
        });
    }
}

#[test]
fn a_provider_that_fails_loses_its_earlier_answers() {
    on_both("late", "none", "", |stage| {
        assert_eq!(stage.quads_of("lamp").len(), 11);
        stage.put(IVec3::new(9, 2, 2), "lamp");
        assert_eq!(stage.quads_at(MIDDLE).len(), 10);
        stage.has_one_fault("too far east");
    });
}

#[test]
fn an_edit_that_is_not_allowed_leaves_the_model_whole() {
    for (edit, words) in [
        ("nan", "a number is NaN"),
        ("infinity", "a number is inf"),
        ("far", "outside -16 to 32"),
        ("many", "there is no model \"tailor:gone\""),
        ("stale", "there is no texture \"tailor:gone\""),
        ("panic", "no thread"),
        ("trap", "left out"),
    ] {
        on_both("dial", edit, "", |stage| {
            assert_eq!(stage.quads_of("cube").len(), 6);
            stage.has_one_fault(words);
        });
    }
}

#[test]
fn a_second_replacement_names_both_owners() {
    on_both("dial", "replace", "", |stage| assert_eq!(stage.quads_of("cube")[0].corners.map(|[_, y, _]| y), [0.5; 4]));
    let declared = "model_edit.first = { models = 'cube', replace = 'quads_20', retexture.other = 'replace' }";
    on_both("dial", "replace", declared, |stage| {
        assert_eq!(stage.quads_of("cube").len(), 20);
        stage.has_one_fault(
            "both the edit \"tailor:first\" and the mod \"tailor:tailor\" replace the model \"tailor:cube\"",
        );
    });
}

#[test]
fn both_adapters_draw_the_same_quads_and_each_cell_its_own() {
    on_both("seed", "lift", "", |stage| {
        let cells = Vec::from_iter((0..CELLS).step_by(97).map(cell_offset));
        cells.iter().for_each(|cell| stage.put(*cell, "lamp"));
        let quads = Vec::from_iter(cells.iter().map(|cell| stage.quads_at(*cell)));
        assert!(cells.iter().zip(&quads).all(|(cell, quads)| quads.len() as u64 == 10 + hash_cell(*cell, 0) % 2));
        assert!([10, 11].iter().all(|count| quads.iter().any(|it| it.len() == *count)));
        (quads, stage.quads_of("cube"))
    });
}

#[test]
fn only_the_owning_thread_calls_a_provider() {
    struct Watched(Arc<Mutex<Vec<ThreadId>>>);
    impl Mod for Watched {
        fn register(&self, registrar: &Registrar) {
            Tailor.register(registrar);
        }

        fn model_data(&self, key: &str, subject: &Subject) -> Vec<(String, Value)> {
            self.0.lock().unwrap().push(thread::current().id());
            Tailor.model_data(key, subject)
        }
    }
    let callers = Arc::new(Mutex::new(Vec::new()));
    for mods in [Mods::default().with_native("tailor:tailor", Watched(callers.clone())), packwright::mods()] {
        let mut stage = Stage::new(load("dial", "none", "", true), mods);
        (0..CELLS).for_each(|index| stage.put(cell_offset(index), "lamp"));
        let (plan, baked) = (stage.replan().clone(), stage.meshing.baked().clone());
        assert_eq!(thread::spawn(move || select(&plan, &baked).records.len()).join().unwrap(), 10 * CELLS);
        assert_eq!(stage.calls(), 1 + CELLS as u64);
    }
    assert_eq!(*callers.lock().unwrap(), [thread::current().id(); CELLS]);
}

#[test]
fn with_no_registrations_nothing_is_called_and_nothing_differs() {
    let generation = load("dial", "lift", "", false);
    let mut stage = Stage::new(generation.clone(), packwright::mods());
    assert_eq!((stage.quads_of("cube").len(), stage.quads_of("lamp").len(), stage.calls()), (6, 10, 0));
    assert_eq!(stage.meshing.baked().quads(), Baked::new(&generation).quads());
}
