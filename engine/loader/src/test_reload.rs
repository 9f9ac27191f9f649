//! The packs as a test's `reload` has them.

use packwright_content::{Reload, Test};

use crate::{File, PackSource, Role, pack::in_load_order};

const EXTRA_CONTENT: &str = "content/the_test_s_reload.toml";
/// Its id has it load first, so that it moves the number of every item, fluid, block and machine.
const SPACER: [(&str, &str); 2] = [
    ("pack.toml", "format = 1\nid = '0-spacer'\nversion = '1.0.0'"),
    ("content/spacer.toml", "[block.spacer]\n[machine.spacer]\ntraits = [{ name = 'a', type = 'items', io = 'none' }]"),
];

/// What to load for one of a test's reloads, or why there is nothing. No tests are among it, since they may name what
/// is gone. With `renumbers`, nothing keeps the number that it has without.
pub fn sources_after(
    reload: &Reload,
    test: &Test,
    sources: &[PackSource],
    renumbers: bool,
) -> Result<Vec<PackSource>, String> {
    let (mut gone, mut kept) = (reload.without.clone(), Vec::new());
    // The first is the engine's own.
    for pack in in_load_order(sources).0.iter().skip(1) {
        if gone.contains(&pack.id) || pack.dependency_ids().any(|id| gone.contains(&id) && !pack.is_optional(&id)) {
            gone.push(pack.id.clone());
            continue;
        }
        let mut source = PackSource::from_files(&pack.source.origin, [("", ""); 0]);
        source.extend(pack.source.files().filter(|file| file.role != Role::Test).cloned());
        let extra = reload.content.as_ref().filter(|_| pack.id == test.pack);
        source.extend(extra.and_then(|text| File::new(EXTRA_CONTENT, text.as_bytes())));
        kept.push(source);
    }
    if reload.content.is_some() && gone.contains(&test.pack) {
        return Err(format!("its `content` is for the pack \"{}\", which it leaves out", test.pack));
    }
    kept.extend(renumbers.then(|| PackSource::from_files("<spacer>", SPACER)));
    Ok(kept)
}
