//! Checks each mod's declarations against its module and the packs, without running it.

use std::collections::BTreeMap;

use packwright_base::{Code, Id, SourceText, did_you_mean, is_name};
use packwright_content::{Digest, ItemId, MachineId, Mod, ModelHook, Module, picker_categories};
use packwright_format as format;
use packwright_mod_api::{Definition, Hook, Registration, Role, ValueKind, Waking, check_registrations};

use super::{
    Finding, Linker,
    at::{At, Scope, every},
    mod_data::{self, Schemas},
    model_edit,
};
use crate::{
    definition::{Kind, split_custom},
    fault::{Fault, Spot, quoted},
    parse::Whole,
};

const REBUILD: &str = "run `packwright mod build`, which writes both files";

/// In load order, which is the order that they are called in.
pub(super) fn link(linker: &Linker<'_>, schemas: &Schemas) -> Vec<Mod> {
    let name_of = |file: usize| {
        let path = linker.files[file].file.path().to_ascii_lowercase();
        let name = &path["mods/".len()..];
        Id::new(
            &linker.files[file].pack.id,
            name.split_once('/').or(name.rsplit_once('.')).map_or("", |(stem, _)| stem),
        )
    };
    let (mut modules, mut sources, mut declarations) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    for (file, loaded) in linker.files.iter().enumerate() {
        match loaded.file.role {
            crate::Role::Module => _ = modules.insert(name_of(file), file),
            crate::Role::ModSource => _ = sources.insert(name_of(file), file),
            crate::Role::Mod => declarations.push(file),
            _ => {}
        }
    }
    let (mut definitions, mut providers) = (definitions_by_file(linker, schemas), BTreeMap::new());
    let mut link = |file: usize| {
        let (id, loaded, scope) = (name_of(file), &linker.files[file], Scope::file(linker, file));
        let module_file = modules.remove(&id);
        sources.remove(&id);
        let Whole::Mod(written) = &loaded.parsed.whole else { return None };
        let (at, source) = (scope.root(), SourceText::new(loaded.shown_path(), loaded.parsed.text.clone()));
        let (module, registrations) = (module(&at, &id, written, module_file), registrations(&at, written));
        let model_hooks = model_hooks(&at, &id, written, &mut providers);
        let (definitions, items) = definitions.remove(&file).unwrap_or_default().into_iter().unzip();
        is_name(id.name()).then_some(Mod {
            id,
            place: at.place(&source),
            module: module?,
            registrations: registrations?,
            definitions,
            items,
            model_hooks: model_hooks?,
        })
    };
    let mods = declarations.into_iter().filter_map(&mut link).collect();
    sources.append(&mut modules);
    for (id, file) in sources {
        let fault =
            Fault::new(Code::MissingFile, Spot::FILE, format!("the mod \"{id}\" has no mods/{}.toml", id.name()));
        linker.add_finding(Finding::new(file, fault.help(REBUILD.to_owned())));
    }
    mods
}

fn module(at: &At<'_>, id: &Id, written: &format::Mod, file: Option<usize>) -> Option<Option<Module>> {
    let (at, shown) = (at.key("module"), format!("mods/{}.wasm", id.name()));
    let refuse = |code, problem: String| {
        at.report(at.fault(code, format!("the mod \"{id}\" {problem}")).help(REBUILD.to_owned()))
    };
    match (&written.module, file.map(|file| &at.linker().files[file].parsed.whole)) {
        (None, None) => Some(None),
        (Some(_), None) => refuse(Code::MissingFile, format!("has no {shown}")),
        (_, Some(Whole::Module(bytes, _))) if !bytes.starts_with(b"\0asm") => {
            refuse(Code::StaleMod, format!("has a {shown} that is not wasm"))
        }
        (Some(hash), Some(Whole::Module(bytes, digest))) if *hash == digest.to_string() => {
            Some(Some(Module { bytes: bytes.clone(), digest: Digest((*digest).into()) }))
        }
        (_, Some(Whole::Module(..))) => {
            refuse(Code::StaleMod, format!("has a {shown} that these declarations were not written for"))
        }
        (_, Some(_)) => None,
    }
}

fn registrations(at: &At<'_>, written: &format::Mod) -> Option<Vec<(Registration, Option<Vec<MachineId>>)>> {
    let waking = |every_tick| if every_tick { Waking::EveryTick } else { Waking::OnChange };
    let conditions = written
        .condition
        .iter()
        .map(|(key, it)| (key, Role::Condition { schema: it.schema.clone(), waking: waking(it.every_tick) }));
    let handlers = written.handler.iter().map(|(key, it)| (key, Role::Handler { waking: waking(it.every_tick) }));
    let kinds = written.kind.iter().map(|(key, it)| (key, Role::Kind { schema: it.schema.clone() }));
    let hooks = every(written.hook.iter().map(|(key, it)| Some((key, hook(&at.key("hook").key(key), it)?))))?;
    let providers = written.model_data.iter().map(|(key, it)| (key, Role::ModelData { data: it.data.clone() }));
    let baking = written
        .modify_baking_result
        .iter()
        .map(|(key, it)| (key, Role::ModifyBakingResult { models: it.models.clone() }));
    let all = conditions
        .chain(handlers)
        .chain(kinds)
        .chain(providers)
        .chain(written.wheel_sources.iter().map(|key| (key, Role::WheelSource)))
        .chain(baking)
        .chain(screen_roles(at, written)?)
        .chain(super::recipe_book::roles(written))
        .chain(super::hud_element::roles(at, written)?)
        .map(|(key, role)| (key, (role, None)))
        .chain(hooks);
    let mut all: Vec<_> =
        all.map(|(key, (role, machines))| (Registration { key: key.clone(), role }, machines)).collect();
    all.sort_by(|a, b| a.0.key.cmp(&b.0.key));
    let verdict = check_registrations(&Vec::from_iter(all.iter().map(|(registration, _)| registration.clone())));
    verdict.map_or_else(|reason| at.invalid(reason), |()| Some(all))
}

fn screen_roles<'a>(at: &At<'_>, written: &'a format::Mod) -> Option<Vec<(&'a String, Role)>> {
    let kind = |at: &At<'_>, name: &String| {
        ValueKind::ALL.into_iter().find(|it| it.name() == name).or_else(|| {
            let fault = at.fault(Code::InvalidValue, format!("unknown type {}", quoted(name)));
            at.report(fault.help(did_you_mean(name, ValueKind::ALL.map(ValueKind::name))))
        })
    };
    let values = (written.screen_value.iter())
        .map(|(key, name)| Some((key, Role::ScreenValue { kind: kind(&at.key("screen_value").key(key), name)? })));
    let lists = written.screen_list.iter().map(|(key, fields)| {
        let field = |(field, name): (&String, _)| {
            Some((field.clone(), kind(&at.key("screen_list").key(key).key(field), name)?))
        };
        Some((key, Role::ScreenList { fields: every(fields.iter().map(field))? }))
    });
    let actions = written.screen_actions.iter().map(|key| Some((key, Role::ScreenAction)));
    let queries = written.picker_query.iter().map(|(key, category)| {
        // A mod's kind may be of a pack that is not loaded, and then has no rows.
        let known = Vec::from_iter(picker_categories(&[]));
        if !category.contains(':') && !known.contains(category) {
            let fault = at
                .key("picker_query")
                .key(key)
                .fault(Code::UnknownId, format!("unknown category {}", quoted(category)));
            return at.report(fault.help(did_you_mean(category, known.iter().map(String::as_str))));
        }
        Some((key, Role::PickerQuery { category: category.clone() }))
    });
    every(values.chain(lists).chain(actions).chain(queries))
}

/// `providers` has the mod that provides each model data so far.
fn model_hooks(
    at: &At<'_>,
    id: &Id,
    written: &format::Mod,
    providers: &mut BTreeMap<usize, Id>,
) -> Option<Vec<(String, ModelHook)>> {
    let (providing, baking) = (at.key("model_data"), at.key("modify_baking_result"));
    let provided = written.model_data.iter().map(|(key, it)| {
        let at = providing.key(key);
        let data = at.key("data").resolve(Kind::ModelData, &it.data)?;
        if let Some(first) = providers.insert(data, id.clone()) {
            let message = format!("both \"{first}\" and \"{id}\" provide the model data {}", quoted(&it.data));
            return at.report(at.key("data").fault(Code::Conflict, message));
        }
        Some((key.clone(), ModelHook::Provider(data)))
    });
    let edited = written.modify_baking_result.iter().map(|(key, it)| {
        let models = baking.key(key).key("models").all(&it.models, |at, name| model_edit::target(at, name))?;
        Some((key.clone(), ModelHook::Baking(models)))
    });
    every(provided.chain(edited))
}

fn hook(at: &At<'_>, written: &format::ModHook) -> Option<(Role, Option<Vec<MachineId>>)> {
    let hook = Hook::named(&written.on).or_else(|| {
        let fault = at.key("on").fault(Code::InvalidValue, format!("unknown hook {}", quoted(&written.on)));
        at.report(fault.help(did_you_mean(&written.on, Hook::ALL.iter().map(|it| it.name()))))
    });
    let is_left_out = |name: &str| {
        let is_optional = name
            .split_once(':')
            .is_some_and(|(pack, _)| at.pack().is_optional(pack) && at.linker().pack(pack).is_none());
        name == "*"
            || is_optional
            || at.vantage().meanings(name).iter().any(|id| at.linker().absences.find(Kind::Machine, id).is_some())
    };
    let find = |at: &At<'_>, name: &String| {
        if is_left_out(name) { Some(None) } else { at.find(Kind::Machine, name).map(Some) }
    };
    let mut machines: Vec<MachineId> = at.key("machines").all(&written.machines, find)?.into_iter().flatten().collect();
    machines.sort_unstable();
    let is_for_all = written.machines.iter().any(|name| name == "*");
    Some((Role::Hook { hook: hook?, machines: written.machines.clone() }, (!is_for_all).then_some(machines)))
}

/// The definitions of mods' kinds, each with the items that it names, by the file that declares its kind.
fn definitions_by_file(linker: &Linker<'_>, schemas: &Schemas) -> BTreeMap<usize, Vec<(Definition, Vec<ItemId>)>> {
    let linked = linker.link_each(Kind::Custom, |at, written: &format::Custom| {
        let (id, kind) = split_custom(at.id().as_str())?;
        let number = at.look_up(Kind::ModKind, &kind).map_err(|miss| at.finding_for(Kind::ModKind, &kind, miss));
        let number =
            number.map_err(|finding| finding.into_iter().for_each(|it| linker.add_finding(it.at_key()))).ok()?;
        let declared = linker.declared(Kind::ModKind)[number];
        let schema = schemas.kinds[number].as_ref()?;
        let value = mod_data::link(at, &written.0, schema)?;
        let items = mod_data::items_named(&value, &schema.json, linker);
        Some((declared.file, (Definition { kind: declared.definition.id.name().into(), id: id.into(), value }, items)))
    });
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    linked.into_iter().flatten().for_each(|(file, definition)| by_file.entry(file).or_default().push(definition));
    by_file
}
