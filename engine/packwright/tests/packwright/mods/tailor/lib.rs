//! A mod that changes models. Its provider does what the data's `deed` says, and its hook what the model's texture is
//! called.

use packwright_mod_api::{Change, Mod, Model, ModelEdit, Piece, Quad, Registrar, Side, Subject, Thing, Value};

#[derive(Default)]
pub(crate) struct Tailor;

fn trap() -> ! {
    // Natively this would end the tests, so there a panic stands in.
    if cfg!(target_arch = "wasm32") { std::process::abort() } else { panic!("trapped") }
}

impl Mod for Tailor {
    // ANCHOR: register
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.model_data("light", "lamp");
        let _ = registrar.modify_baking_result("trim", &["cube"]);
    }
    // ANCHOR_END: register

    fn model_data(&self, _key: &str, subject: &Subject) -> Vec<(String, Value)> {
        let lit = |is_lit: bool| ("lit".to_owned(), Value::Bool(is_lit));
        let lit_and = |name: &str, value| vec![lit(true), (name.to_owned(), value)];
        match (subject.data["deed"].text().unwrap_or_default(), &subject.thing) {
            ("seed", Thing::Block { seed, .. }) => vec![lit(seed % 2 == 1)],
            ("above", _) => vec![lit(subject.block_at([0, 1, 0]) == Some("tailor:plain"))],
            ("missing", _) => vec![lit(subject.block_at([-1, 0, 0]).is_none())],
            ("item", Thing::Item { components, context, .. }) => {
                vec![lit(components["charge"].int() == Some(3) && context == "fixed")]
            }
            ("list_256", _) => lit_and("weights", vec![Value::Int(1); 256].into()),
            ("list_257", _) => lit_and("weights", vec![Value::Int(1); 257].into()),
            // The reply's tag and count, `lit` and its value, `pad`, and a text's tag and length take 15 bytes.
            ("bytes_16384", _) => lit_and("pad", "x".repeat(16_384 - 15).into()),
            ("bytes_16385", _) => lit_and("pad", "x".repeat(16_385 - 15).into()),
            ("twice", _) => lit_and("lit", true.into()),
            ("range", _) => lit_and("dial", 10.into()),
            ("nan", _) => lit_and("dial", f64::NAN.into()),
            ("late", Thing::Block { cell: [9, ..], .. }) => panic!("too far east"),
            ("late", _) => vec![lit(true)],
            ("trap", _) => trap(),
            _ => vec![lit(subject.data["dial"].int() > Some(4))],
        }
    }

    fn modify_baking_result(&self, _key: &str, models: &[Model]) -> Vec<ModelEdit> {
        let Model { id, textures } = &models[0];
        let moved = |x| Change::Transform { rotation: [0.0; 3], translation: [x, 0.0, 0.0], scale: [1.0; 3] };
        let quad = Quad {
            corners: [[0.0, 8.0, 0.0], [0.0, 8.0, 16.0], [16.0, 8.0, 16.0], [16.0, 8.0, 0.0]],
            uvs: [[0.0, 0.0], [0.0, 16.0], [16.0, 16.0], [16.0, 0.0]],
            texture: textures[0].clone(),
            cullface: None,
        };
        let trim = Change::DropFaces(vec![Side::Down, Side::North, Side::South, Side::West, Side::East]);
        let changes = match textures[0].trim_start_matches("tailor:") {
            "lift" => vec![trim, moved(4.0)],
            "replace" => vec![Change::Replace(Piece::Quads(vec![quad]))],
            "nan" => vec![trim, moved(f32::NAN)],
            "infinity" => vec![trim, moved(f32::INFINITY)],
            "far" => vec![trim, moved(17.0)],
            "many" => {
                vec![trim, Change::Add(Piece::Quads(vec![quad; 2500])), Change::Add(Piece::Model("tailor:gone".into()))]
            }
            "stale" => vec![trim, Change::Retexture { old: textures[0].clone(), new: "tailor:gone".into() }],
            "panic" => panic!("no thread"),
            "trap" => trap(),
            _ => Vec::new(),
        };
        changes.into_iter().map(|change| ModelEdit { model: id.clone(), change }).collect()
    }
}

packwright_mod_api::export!(Tailor);
