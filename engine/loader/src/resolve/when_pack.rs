//! Leaves out the definitions whose `when_pack` does not hold.

use packwright_base::{Code, closest, is_namespace};

use crate::{
    definition::Kind,
    fault::quoted,
    link::{At, Declared, Linker, Scope},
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
    let mut all_hold = true;
    for (at, condition) in scope.root().key("when_pack").each(&declared.definition.when_pack) {
        let id = condition.strip_prefix('!').unwrap_or(condition);
        all_hold &= linker.pack(id).is_some() == (id == condition);
        if !declared.definition.implied {
            check_pack_id(&at, id);
        }
    }
    all_hold
}

/// Any pack may be asked about, so only a near miss is taken for a mistake.
pub(super) fn check_pack_id(at: &At<'_>, id: &str) {
    let known = || at.linker().packs.iter().map(|it| it.id.clone()).chain(at.pack().dependency_ids());
    if known().any(|known| known == id) {
        return;
    }
    if let Some(meant) = closest(id, known()) {
        let fault = at.fault(Code::UnknownPack, format!("no pack {} is loaded or depended on", quoted(id)));
        at.report::<()>(fault.help(format!("did you mean \"{meant}\"?")));
    } else if !is_namespace(id) {
        at.report::<()>(at.fault(Code::InvalidName, format!("{} is not a valid pack id", quoted(id))));
    }
}
