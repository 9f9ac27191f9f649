mod displays;
mod panel;
mod placement;
mod simulation;
mod sync;
mod toggle;

use std::sync::Arc;

use packwright_content::{BookKey, BookSettings, Catalog, Generation, Stack};
use packwright_loader::{Loader, PackSource};

const MANIFEST: &str = "format = 1\nid = 'demo'\nversion = '1.0.0'";
/// Its slots are six inputs, a bowl, a tank, fuel and an output.
const POT: &str = r#"
recipe_book.pot = {}
recipe_type.burning = {}
recipe_type.cooking.fuel = ["burning"]
menu.pot = { machine = "pot", recipe_book = { book = "pot", layout = { type = "crafting", width = 3, height = 2, result = 8 } } }
[machine.pot]
recipe_type = "cooking"
traits = [
  { name = "input", type = "items", io = "in", slots = 6 },
  { name = "bowl", type = "items", io = "in" },
  { name = "tank", type = "fluids", io = "in", capacity = 1000 },
  { name = "fuel", type = "items", io = "in" },
  { name = "output", type = "items", io = "out" },
]
"#;

/// `content` comes before the pot's.
fn load_with(content: &str, files: &[(&str, &str)]) -> Arc<Generation> {
    let own = [("pack.toml", MANIFEST), ("content/a.toml", content), ("content/pot.toml", POT)];
    let outcome = Loader::default().load(&[PackSource::from_files("demo", own.iter().chain(files).copied())]);
    outcome
        .generation
        .unwrap_or_else(|| panic!("{:#?}", Vec::from_iter(outcome.diagnostics.iter().map(ToString::to_string))))
}

fn load(content: &str) -> Arc<Generation> {
    load_with(content, &[])
}

fn key(id: &str) -> BookKey {
    BookKey::parse(id).unwrap()
}

fn pair(open: bool, filtering: bool) -> BookSettings {
    BookSettings { open, filtering }
}

fn stack(generation: &Arc<Generation>, item: &str, amount: u64) -> Stack {
    Stack::new(Catalog::new(generation.clone()).find_resource(&format!("demo:{item}")).unwrap(), amount)
}

/// Such as `coal 2|log`.
fn names(generation: &Arc<Generation>, stacks: &[Stack]) -> String {
    let catalog = Catalog::new(generation.clone());
    let name = |it: &Stack| {
        let name = catalog.resource_name(it.resource).replace("demo:", "");
        if it.amount == 1 { name } else { format!("{name} {}", it.amount) }
    };
    stacks.iter().map(name).collect::<Vec<_>>().join("|")
}
