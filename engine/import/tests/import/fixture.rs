//! Small sources written for one test, and what the loader makes of their import.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{Cursor, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use packwright_content::{Block, Generation, Ingredient, Item, Recipe};
use packwright_import::{Options, Outcome, PackReport, Report, import_with};
use serde_json::{Value, json};
use tempfile::TempDir;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

#[derive(Clone, Default)]
pub(crate) struct Fixture(pub Vec<(String, Vec<u8>)>, Option<&'static str>);

impl Fixture {
    /// A source whose files go in `namespace`, rather than in `minecraft`.
    pub(crate) fn of(namespace: &'static str) -> Self {
        Self::default().within(namespace)
    }

    pub(crate) fn within(self, namespace: &'static str) -> Self {
        Self(self.0, Some(namespace))
    }

    fn namespace(&self) -> &'static str {
        self.1.unwrap_or("minecraft")
    }

    pub(crate) fn file(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.retain(|(known, _)| known != path);
        self.0.push((path.into(), bytes.into()));
        self
    }

    pub(crate) fn data(self, name: &str, json: Value) -> Self {
        let namespace = self.namespace();
        self.file(&format!("data/{namespace}/{name}.json"), json.to_string())
    }

    pub(crate) fn asset(self, name: &str, json: Value) -> Self {
        let namespace = self.namespace();
        self.file(&format!("assets/{namespace}/{name}.json"), json.to_string())
    }

    pub(crate) fn texture(self, name: &str) -> Self {
        let namespace = self.namespace();
        self.file(&format!("assets/{namespace}/textures/{name}.png"), png())
    }

    /// Items that are drawn as sprites.
    pub(crate) fn items(self, names: &[&str]) -> Self {
        names.iter().fold(self, |fixture, name| {
            let own = format!("item/{name}");
            let id = format!("{}:{own}", fixture.namespace());
            fixture
                .texture(&own)
                .asset(&format!("models/{own}"), json!({ "parent": "item/generated", "textures": { "layer0": id } }))
                .asset(&format!("items/{name}"), json!({ "model": { "type": "model", "model": id } }))
        })
    }

    /// Models `block/NAME`.
    pub(crate) fn cubes(self, names: &[&str]) -> Self {
        names.iter().fold(self, |fixture, name| {
            let own = format!("block/{name}");
            let id = format!("{}:{own}", fixture.namespace());
            fixture
                .texture(&own)
                .asset(&format!("models/{own}"), json!({ "parent": "block/cube_all", "textures": { "all": id } }))
        })
    }

    pub(crate) fn zip(&self) -> Vec<u8> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            writer
                .start_file(path, SimpleFileOptions::default().compression_method(CompressionMethod::Deflated))
                .unwrap();
            writer.write_all(bytes).unwrap();
        }
        writer.finish().unwrap().into_inner()
    }

    pub(crate) fn write(&self, folder: &Path) -> PathBuf {
        for (path, bytes) in &self.0 {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        folder.into()
    }

    pub(crate) fn import(&self) -> Imported {
        let source = TempDir::new().unwrap();
        Imported::from(self.write(source.path()))
    }
}

/// Imports sources together, with a map.
pub(crate) fn import_all(sources: &[Fixture], map: &str) -> Imported {
    let folder = TempDir::new().unwrap();
    let save = |name: String, bytes: &[u8]| {
        fs::write(folder.path().join(&name), bytes).unwrap();
        folder.path().join(name)
    };
    let paths: Vec<_> =
        sources.iter().enumerate().map(|(nth, source)| save(format!("{nth}.jar"), &source.zip())).collect();
    Imported::of(&paths, vec![save("map.toml".into(), map.as_bytes())])
}

/// A recipe that cuts `input` into `result`.
pub(crate) fn cutting(input: impl Into<Value>, result: impl Into<Value>) -> Value {
    json!({ "type": "stonecutting", "ingredient": input.into(), "result": result.into() })
}

fn full(name: &str) -> String {
    if name.contains(':') { name.into() } else { format!("minecraft:{name}") }
}

pub(crate) fn png() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(16, 16, [90, 60, 30, 255].into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

pub(crate) fn files_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files =
        walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.path().strip_prefix(folder).unwrap().into(), fs::read(file.path()).unwrap())).collect()
}

/// An import that has loaded without an error.
pub(crate) struct Imported {
    pub out: TempDir,
    pub report: Report,
    pub generation: Arc<Generation>,
    pub warnings: Vec<String>,
    dump: Value,
}

impl Imported {
    pub(crate) fn from(source: PathBuf) -> Self {
        Self::of(&[source], Vec::new())
    }

    pub(crate) fn of(sources: &[PathBuf], maps: Vec<PathBuf>) -> Self {
        let out = TempDir::new().unwrap();
        let report = import_with(sources, out.path(), &Options { maps, force: false }, |_| {}).unwrap();
        Self::load(out, report)
    }

    /// Loads what is left without one of the packs.
    pub(crate) fn without(self, pack: &str) -> Self {
        fs::remove_dir_all(self.out.path().join(pack)).unwrap();
        Self::load(self.out, self.report)
    }

    pub(crate) fn load(out: TempDir, report: Report) -> Self {
        let sources = packwright_sources::Sources::read(&[out.path().to_owned()]).unwrap();
        let (outcome, dump) = packwright_loader::Loader::dump(sources.packs());
        let warnings: Vec<_> = outcome.diagnostics.iter().map(ToString::to_string).collect();
        let generation = outcome.generation.unwrap_or_else(|| panic!("{}", warnings.join("\n")));
        Self { out, report, generation, warnings, dump: dump.unwrap() }
    }

    pub(crate) fn pack(&self) -> &PackReport {
        &self.report.packs[0]
    }

    pub(crate) fn text(&self, path: &str) -> String {
        fs::read_to_string(self.pack().folder.join(path)).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_note(&self, outcome: Outcome, file_ending: &str, words: &str) {
        let mut notes = self
            .report
            .packs
            .iter()
            .flat_map(|pack| &pack.notes)
            .filter(|note| note.outcome == outcome && note.file.ends_with(file_ending));
        assert!(notes.any(|note| note.reason.contains(words)), "no {words:?} for {file_ending} in:\n{}", self.report);
    }

    pub(crate) fn recipe(&self, name: &str) -> &Recipe {
        &self.generation.recipes[self.generation.recipes.find(&full(name)).expect(name)]
    }

    pub(crate) fn type_of(&self, recipe: &Recipe) -> &str {
        self.dump["recipe"][recipe.id.as_str()]["type"].as_str().unwrap()
    }

    pub(crate) fn has_recipe(&self, name: &str) -> bool {
        self.generation.recipes.find(&full(name)).is_some()
    }

    /// The names of the items that a recipe's first input accepts.
    pub(crate) fn takes(&self, recipe: &str) -> Vec<&str> {
        self.accepted(&self.recipe(recipe).inputs[0].ingredient)
    }

    pub(crate) fn pack_ids(&self) -> Vec<&str> {
        self.report.packs.iter().map(|pack| pack.id.as_str()).collect()
    }

    /// A file that was written, by its path from the output folder.
    pub(crate) fn toml(&self, path: &str) -> Value {
        toml::from_str(&fs::read_to_string(self.out.path().join(path)).expect(path)).unwrap()
    }

    /// The ids of the textures on a model's faces and layers, without repeats.
    pub(crate) fn textures_of(&self, model: &str) -> BTreeSet<&str> {
        let model = &self.generation.models[self.generation.models.find(&full(model)).expect(model)];
        let faces = model.elements.iter().flat_map(|element| &element.faces).map(|face| &face.surface);
        faces.chain(&model.layers).map(|surface| self.generation.textures.id(surface.texture).as_str()).collect()
    }

    pub(crate) fn block(&self, name: &str) -> &Block {
        &self.generation.blocks[self.generation.blocks.find(&full(name)).expect(name)]
    }

    pub(crate) fn item(&self, name: &str) -> &Item {
        &self.generation.items[self.generation.items.find(&full(name)).expect(name)]
    }

    pub(crate) fn item_model(&self, name: &str) -> &str {
        self.generation.models.id(self.item(name).model).name()
    }

    /// The names of the items that `ingredient` accepts, sorted.
    pub(crate) fn accepted(&self, ingredient: &Ingredient) -> Vec<&str> {
        let items = ingredient.members().iter().filter_map(|&resource| self.generation.item_of(resource));
        let mut names: Vec<_> = items.map(|item| self.generation.items.id(item).name()).collect();
        names.sort_unstable();
        names
    }

    /// The burn time of each of the pack's fuel recipes that accepts the item.
    pub(crate) fn burn_times(&self, item: &str) -> Vec<u32> {
        let own = self.generation.recipes.values().iter().filter(|recipe| recipe.id.namespace() != "core");
        let fuels = own.filter(|recipe| self.type_of(recipe) == "core:burning");
        fuels
            .filter(|fuel| self.accepted(&fuel.inputs[0].ingredient).contains(&item))
            .map(|fuel| fuel.duration)
            .collect()
    }

    /// What a block draws with these values and the rest at their defaults, as `MODEL X Y` in degrees.
    pub(crate) fn drawn(&self, name: &str, values: &[(&str, &str)]) -> Vec<String> {
        let block = self.block(name);
        let with = |state, &(property, value): &(&str, &str)| block.with_value(state, property, value).expect(property);
        let poses = block.choices(values.iter().fold(block.default_state, with)).flatten().map(|choice| choice.pose);
        let described = poses.map(|pose| {
            let [x, y, _] = pose.turns.map(|turns| u32::from(turns) * 90);
            format!("{} {x} {y}", self.generation.models.id(pose.model).name())
        });
        described.collect()
    }
}
