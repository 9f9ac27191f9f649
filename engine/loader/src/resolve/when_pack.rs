//! Leaves out the definitions whose `when_pack` does not hold.

use packwright_base::{Code, closest, is_namespace};

use crate::{
    definition::Kind,
    fault::quoted,
    link::{Declared, Linker, Scope},
};

/// By kind, in load order.
pub(super) fn definitions_that_count<'a>(linker: &mut Linker<'a>) -> Vec<Vec<Declared<'a>>> {
    let mut by_kind = vec![Vec::new(); Kind::COUNT];
    for (file, loaded) in linker.files.iter().enumerate() {
        for definition in &loaded.parsed.definitions {
            let declared = Declared { file, definition };
            if definition.when_pack.is_empty() || holds(linker, declared) {
                by_kind[definition.kind as usize].push(declared);
            } else {
                linker.absences.add_left_out(declared);
            }
        }
    }
    by_kind
}

fn holds(linker: &Linker<'_>, declared: Declared<'_>) -> bool {
    let scope = Scope::of(linker, declared);
    let (root, pack) = (scope.root(), linker.files[declared.file].pack);
    let mut all_hold = true;
    for (at, condition) in root.key("when_pack").each(&declared.definition.when_pack) {
        let id = condition.strip_prefix('!').unwrap_or(condition);
        let is_loaded = linker.pack(id).is_some();
        all_hold &= is_loaded == (id == condition);
        if is_loaded || pack.is_optional(id) || declared.definition.implied {
            continue;
        }
        // Any pack may be asked about, so only a near miss is taken for a mistake.
        let known = linker.packs.iter().map(|it| it.id.clone()).chain(pack.dependency_ids());
        if let Some(meant) = closest(id, known).filter(|meant| meant != id) {
            let fault = at.fault(Code::UnknownPack, format!("no pack {} is loaded or depended on", quoted(id)));
            at.report::<()>(fault.help(format!("did you mean \"{meant}\"?")));
        } else if !is_namespace(id) {
            at.report::<()>(at.fault(Code::InvalidName, format!("{} is not a valid pack id", quoted(id))));
        }
    }
    all_hold
}
