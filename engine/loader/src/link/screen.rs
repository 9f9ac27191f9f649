mod action;
mod binding;

use packwright_base::{Code, did_you_mean};
use packwright_content::{Binding, Geometry, Id, Mod, Need, Screen, Target};
use packwright_format as format;
use packwright_mod_api::Role;

use super::{Linker, at::At, page::Pages};
use crate::{
    definition::Kind,
    fault::{Spot, quoted},
    pages::{Outline, resolve},
};

/// The page of a screen that names none. A menu that uses it gets a generated screen instead.
pub(super) const NO_PAGE: &str = "/packwright/inventory.html";

struct Page<'a> {
    file: usize,
    outline: &'a Outline,
}

pub(super) fn link(linker: &Linker<'_>, pages: &Pages<'_>, mods: &[Mod]) -> Vec<Option<Screen>> {
    linker.link_each(Kind::Screen, |at, written| link_one(at, written, pages, mods, binding::reading))
}

pub(super) fn link_one(
    at: &At<'_>,
    written: &format::Screen,
    pages: &Pages<'_>,
    mods: &[Mod],
    reader: binding::Reader,
) -> Option<Screen> {
    let (geometry, dims) = (geometry(at, written), written.dim.unwrap_or(true));
    let book_toggle = written.recipe_book_toggle.map(|it| it.map(format::Int::i32));
    let Some(address) = &written.page else {
        let names_elements = !(written.requires.is_empty() && written.bind.is_empty() && written.actions.is_empty());
        let is_styled = written.dim.is_some() || book_toggle.is_some();
        return match (names_elements, geometry) {
            (true, _) => at.report(at.fault(Code::MissingKey, "a screen that names elements needs a `page`")),
            (_, Some(None)) if is_styled => {
                let message = "a screen with `dim` or `recipe_book_toggle` needs a `page`, or a `width` and a `height`";
                at.report(at.fault(Code::MissingKey, message))
            }
            (_, geometry) => Some(Screen { geometry: geometry?, dims, book_toggle, ..Screen::plain(NO_PAGE) }),
        };
    };
    let vantage = at.key("page").vantage();
    let actions = at.key("actions").all(&written.actions, |at, it| action::link(at, it, mods));
    let spelt = resolve(&format!("/{}/", vantage.pack.id), address);
    let path = spelt.to_ascii_lowercase();
    at.key("page").note(|| path.as_str().into());
    let bindings = at.key("bind").all(&written.bind, |at, it| binding::link(at, it, (mods, reader)));
    if let Some(fault) = pages.fetch_fault(vantage, (address, &spelt), Spot::Value(at.key("page").path())) {
        return at.report(fault);
    }
    let file = pages.file(&path)?;
    at.key("page").require(path.ends_with(".html"), "a page is an .html file")?;
    pages.report(&path);
    let page = Page { file, outline: pages.site.outline(&path)? };
    let contract = contract(at, written, bindings.as_ref().map(|all| all.concat()).as_deref(), &page);
    geometry?;
    Some(Screen {
        page: path,
        contract,
        bindings: bindings?.concat(),
        actions: actions?,
        dims,
        book_toggle,
        geometry: None,
    })
}

/// Reports what `page` lacks of it. Without `bindings`, which have a mistake, it cannot be told where a row's element lies.
fn contract(at: &At<'_>, written: &format::Screen, bindings: Option<&[Binding]>, page: &Page<'_>) -> Vec<Need> {
    let mut all = Vec::new();
    let mut need = |at: &At<'_>, id: &str, tag, list: Option<&str>| {
        let repeats = |it: &&Binding| it.target == Target::Rows && Some(&*it.path) == list;
        let within = bindings.and_then(|all| all.iter().find(repeats)).map(|it| it.element.clone());
        // An id that was lost to a mistake is empty.
        let within = within.filter(|id| at.is_sound() || !id.is_empty());
        match (list, &within) {
            (Some(list), None) if bindings.is_some() && at.is_sound() => {
                at.invalid::<()>(format!(
                    "this is in a row of {}, but no template has that as its `each`",
                    quoted(list)
                ));
            }
            (Some(_), None) => {}
            // A binding with a mistake may have been meant for a row.
            (None, _) if bindings.is_none() && page.outline.ids.contains_key(id) => {}
            _ => {
                let need = Need { id: id.into(), tag, within };
                check_need(at, &need, page);
                all.push(need);
            }
        }
    };
    at.key("requires").each(&written.requires).for_each(|(at, id)| need(&at, id, None, None));
    for (at, bind) in at.key("bind").each(&written.bind) {
        let tag = bind.each.as_ref().map(|_| "template").or(bind.value.as_ref().map(|_| "input"));
        need(&at.key("id"), &bind.id, tag, binding::list_of(bind));
    }
    for (at, action) in at.key("actions").each(&written.actions) {
        need(&at.key("id"), &action.id, None, action.row_of.as_deref());
        let is_alone = action.open.is_none() || written.actions.iter().filter(|it| it.id == action.id).count() == 1;
        at.key("open").require(is_alone, "an element that opens a screen can have no other action");
        action.from.iter().for_each(|id| need(&at.key("from"), id, Some("input"), None));
    }
    all
}

fn check_need(at: &At<'_>, need: &Need, page: &Page<'_>) {
    let Some(breach) = page.outline.breach(need) else { return };
    let (shown, ids) = (at.linker().files[page.file].shown_path(), &page.outline.ids);
    let help = (!ids.contains_key(&need.id)).then(|| did_you_mean(&need.id, ids.keys().map(String::as_str)));
    at.report::<()>(at.fault(Code::BrokenContract, format!("{shown} {breach}")).help(help.flatten()));
}

fn geometry(at: &At<'_>, written: &format::Screen) -> Option<Option<Geometry>> {
    let format::Screen { width, height, slots, inventory, .. } = written;
    let (Some(width), Some(height), None) = (width, height, &written.page) else {
        let is_given = width.or(*height).is_some() || slots.is_some() || inventory.is_some();
        let message = "a screen has either a `page`, or a `width` and a `height` with its `slots` and `inventory`";
        return if is_given { at.is_sound().then(|| at.invalid(message)).flatten() } else { Some(None) };
    };
    let slots = at.key("slots").all(slots.as_deref().unwrap_or_default(), |at, position| match position[..] {
        [] => Some(None),
        [x, y] => Some(Some([x.i32(), y.i32()])),
        _ => at.invalid("a slot is at `[x, y]`, or is left out with `[]`"),
    })?;
    Some(Some(Geometry {
        size: [width.u32(), height.u32()],
        slots,
        inventory: inventory.map(|it| it.map(format::Int::i32)),
    }))
}

/// What a mod has registered as `name`, if `pick` takes it for a `noun`.
pub(super) fn of_mod<T>(
    at: &At<'_>,
    (name, noun): (&str, &str),
    mods: &[Mod],
    pick: impl Fn(Id, &Role) -> Option<T>,
) -> Option<T> {
    let (vantage, linker) = (at.vantage(), at.linker());
    let usable = mods.iter().filter(|owner| vantage.may_use(owner.id.namespace()));
    let all =
        usable.flat_map(|owner| owner.registrations.iter().map(|(it, _)| (Id::new(owner.id.namespace(), &it.key), it)));
    let mut all = Vec::from_iter(all.filter_map(|(id, it)| Some((id.clone(), pick(id, &it.role)?))));
    let meanings = vantage.meanings(name);
    if let Some(place) = meanings.iter().find_map(|meant| all.iter().position(|(id, _)| id == meant)) {
        return Some(all.swap_remove(place).1);
    }
    // A mod whose declarations have a mistake may be the one that has it.
    let declarations = || linker.files.iter().filter(|it| it.file.role == crate::Role::Mod);
    let is_excused = declarations().count() != mods.len()
        || declarations().any(|it| !it.parsed.faults.is_empty())
        || meanings.iter().any(|id| vantage.pack.may_lack(id.namespace(), linker.packs));
    let fault = at.fault(Code::UnknownId, format!("no mod has the {noun} {}", quoted(name)));
    let help = did_you_mean(meanings[0].as_str(), all.iter().map(|(id, _)| id.as_str()));
    (!is_excused).then(|| at.report(fault.help(help))).flatten()
}
