use packwright_base::{Code, did_you_mean};
use packwright_content::{Adjustment, Binding, Reading, Screen, ScreenAction, Target};
use packwright_format as format;

use super::{
    Linker,
    at::At,
    page::{self, Pages},
};
use crate::{
    definition::Kind,
    fault::{Spot, quoted},
};

/// The page of a screen that names none. A menu that uses it gets a generated screen instead.
pub(super) const NO_PAGE: &str = "/packwright/inventory.html";

pub(super) fn link(linker: &Linker<'_>, pages: &Pages<'_>) -> Vec<Option<Screen>> {
    linker.link_each(Kind::Screen, |at, written: &format::Screen| {
        let Some(address) = &written.page else {
            let names_elements =
                !(written.requires.is_empty() && written.bind.is_empty() && written.actions.is_empty());
            return match names_elements {
                true => at.report(at.fault(Code::MissingKey, "a screen that names elements needs a `page`")),
                false => Some(Screen { page: NO_PAGE.into(), bindings: Vec::new(), actions: Vec::new() }),
            };
        };
        let (vantage, actions) = (at.key("page").vantage(), at.key("actions").all(&written.actions, action));
        let spelt = page::resolve(&format!("/{}/", vantage.pack.id), address);
        let path = spelt.to_ascii_lowercase();
        at.key("page").note(|| path.as_str().into());
        let bindings = at.key("bind").all(&written.bind, bindings);
        let (page, spot) = (pages.get(&path), Spot::Value(at.key("page").path()));
        if let Some(fault) = page::fetch_fault(linker, pages, vantage, (address, &spelt), spot) {
            return at.report(fault);
        }
        let page = page?;
        at.key("page").require(path.ends_with(".html"), "a page is an .html file")?;
        let outline = page.outline?;
        let require = |at: &At<'_>, id: &String| {
            if !outline.ids.contains_key(id) {
                let shown = linker.files[page.file].shown_path();
                let fault =
                    at.fault(Code::BrokenContract, format!("{shown} has no element with the id {}", quoted(id)));
                at.report::<()>(fault.help(did_you_mean(id, outline.ids.keys().map(String::as_str))));
            }
        };
        at.key("requires").each(&written.requires).for_each(|(at, id)| require(&at, id));
        at.key("bind").each(&written.bind).for_each(|(at, bind)| require(&at.key("id"), &bind.id));
        at.key("actions").each(&written.actions).for_each(|(at, action)| require(&at.key("id"), &action.id));
        Some(Screen { page: path, bindings: bindings?.concat(), actions: actions? })
    })
}

fn action(at: &At<'_>, written: &format::Action) -> Option<(String, ScreenAction)> {
    let action = match (written.deed, written.set.clone(), written.to, written.add) {
        (Some(deed), None, None, None) => ScreenAction::Do(deed),
        (None, Some(name), None, None) => ScreenAction::Set(name, Adjustment::Toggle),
        (None, Some(name), Some(to), None) => ScreenAction::Set(name, Adjustment::To(to.get())),
        (None, Some(name), None, Some(add)) => ScreenAction::Set(name, Adjustment::Add(add.get())),
        _ => return at.invalid("an action has either `do`, or `set` with at most one of `to` and `add`"),
    };
    Some((written.id.clone(), action))
}

fn bindings(at: &At<'_>, bind: &format::Bind) -> Option<Vec<Binding>> {
    let is_word =
        |name: &str| !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b));
    let binding = |at: &At<'_>, target: Target, path: &String| {
        let reading = reading(at, path)?;
        at.require(reading.suits(&target), "a `property` takes a number or a colour, and a `class` takes a boolean")?;
        Some(Binding { element: bind.id.clone(), target, path: path.clone(), reading })
    };
    let mut all = Vec::from_iter(bind.text.iter().map(|path| binding(&at.key("text"), Target::Text, path)));
    for (key, table, prefix, target) in [
        ("property", &bind.property, "--", Target::Property as fn(String) -> Target),
        ("class", &bind.class, "", Target::Class),
    ] {
        all.extend(table.iter().map(|(name, path)| {
            let table = at.key(key);
            let at = table.key(name);
            if !name.strip_prefix(prefix).is_some_and(is_word) {
                return at
                    .report(at.key_fault(Code::InvalidName, format!("expected a name such as \"{prefix}progress\"")));
            }
            binding(&at, target(name.clone()), path)
        }));
    }
    at.require(!all.is_empty(), "a binding needs `text`, `property` or `class`")?;
    all.into_iter().collect()
}

/// Any trait's or value's name will do here: each menu that uses the screen checks it against its own machine.
fn reading(at: &At<'_>, path: &str) -> Option<Reading> {
    let name =
        |prefix| path.strip_prefix(prefix).and_then(|rest| rest.rsplit_once('.')).map_or("NAME", |(name, _)| name);
    let known = Reading::all([name("machine.traits.")], [name("machine.values.")]);
    known.iter().find(|(known, _)| known == path).map(|(_, reading)| reading.clone()).or_else(|| {
        let fault = at.fault(Code::UnknownId, format!("unknown value {}", quoted(path)));
        at.report(fault.help(did_you_mean(path, known.iter().map(|(path, _)| &**path))))
    })
}
