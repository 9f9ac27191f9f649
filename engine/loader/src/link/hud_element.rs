use packwright_base::{Code, did_you_mean};
use packwright_content::*;
use packwright_format as format;
use packwright_mod_api::{self as api, HudLayer, Phase, Role};

use super::{
    Linker,
    at::{At, every},
    machine::optional,
    page::Pages,
    screen,
};
use crate::{definition::Kind, fault::quoted};

const MOST_BLOCKS: u64 = 32;
const WIDTHS: std::ops::RangeInclusive<u32> = 1..=400;

pub(super) fn link(linker: &Linker<'_>, pages: &Pages<'_>, mods: &[Mod]) -> Vec<Option<HudElement>> {
    linker.link_each(Kind::HudElement, |at, written: &format::HudElement| {
        let hidden = optional(&written.hidden, |path| {
            let (path, flag) = path.strip_prefix('!').map_or((&**path, true), |rest| (rest, false));
            Some((typed(&at.key("hidden"), path, ValueKind::Boolean, mods)?, flag))
        });
        let look = match (&written.blocks, &written.page) {
            (Some(blocks), None) if written.bind.is_empty() => {
                let at = at.key("blocks");
                at.within_limit(blocks.len() as u64, MOST_BLOCKS, "blocks")?;
                HudLook::Blocks(at.all(blocks, |at, it| block(at, it, mods))?)
            }
            (None, Some(_)) => HudLook::Page(page(at, written, pages, mods)?),
            _ if at.is_sound() => return at.invalid("a HUD element has either `blocks`, or a `page` with its `bind`"),
            _ => return None,
        };
        Some(HudElement {
            title: written.title.clone().unwrap_or_else(|| at.id().title()),
            anchor: written.anchor,
            offset: written.offset.map(format::Int::i32),
            width: written.width.i32(),
            is_movable: written.movable,
            hidden: hidden?,
            look,
        })
    })
}

/// Adds those that mods register.
pub(super) fn with_mods(mut all: Table<HudElementId, HudElement>, mods: &[Mod]) -> Table<HudElementId, HudElement> {
    for (owner, (registration, _)) in mods.iter().flat_map(|it| it.registrations.iter().map(move |each| (it, each))) {
        if let Role::HudElement(api::HudElement { title, anchor, offset, width }) = &registration.role {
            let element = HudElement {
                title: title.clone(),
                anchor: Anchor::ALL.into_iter().find(|it| it.name() == *anchor).unwrap_or_default(),
                offset: offset.map(i32::from),
                width: (*width).into(),
                is_movable: true,
                hidden: None,
                look: HudLook::OfMod,
            };
            all.push(&Id::new(owner.id.namespace(), &registration.key), element);
        }
    }
    all
}

fn page(at: &At<'_>, written: &format::HudElement, pages: &Pages<'_>, mods: &[Mod]) -> Option<Screen> {
    let written = format::Screen { page: written.page.clone(), bind: written.bind.clone(), ..Default::default() };
    let screen = screen::link_one(at, &written, pages, mods, |at, path, mods| value(at, path, mods).map(Reading::Hud))?;
    let root = Need { id: HUD_PAGE_ROOT.into(), tag: None, within: None };
    if let Some(breach) = pages.site.outline(&screen.page)?.breach(&root) {
        return at.report(at.key("page").fault(Code::BrokenContract, format!("{} {breach}", screen.page)));
    }
    Some(screen)
}

fn block(at: &At<'_>, written: &format::HudBlock, mods: &[Mod]) -> Option<HudBlock> {
    let format::HudBlock { label, bar, item, fill, spacer, color } = written;
    let values = placeholders(&at.key("label"), label.as_deref().unwrap_or_default(), mods);
    let shape = match (label, bar, item, fill, spacer) {
        (Some(_), None, None, None, None) => HudShape::Label,
        (_, Some(path), None, None, None) => HudShape::Bar(typed(&at.key("bar"), path, ValueKind::Number, mods)?),
        (_, None, Some(path), None, None) => HudShape::Item(typed(&at.key("item"), path, ValueKind::Item, mods)?),
        (None, None, None, Some(height), None) => HudShape::Fill(height.u32() as u8),
        (None, None, None, None, Some(height)) => HudShape::Spacer(height.u32() as u8),
        _ if !at.is_sound() => return None,
        _ => {
            return at
                .invalid("a block is a `label`, a `bar` or an `item` with or without one, a `fill` or a `spacer`");
        }
    };
    Some(HudBlock { shape, label: label.clone().unwrap_or_default(), values: values?, color: color.map(|it| it.0) })
}

/// Each `{PATH}` in a label, with its value.
fn placeholders(at: &At<'_>, label: &str, mods: &[Mod]) -> Option<Vec<(String, HudValue)>> {
    let each = label.split('{').skip(1).map(|rest| {
        let Some((path, _)) = rest.split_once('}') else { return at.invalid("a `{` here has no `}`") };
        let value = value(at, path, mods)?;
        at.require(value.kind() != ValueKind::Item, &format!("{} is an item, and cannot be text", quoted(path)))?;
        Some((format!("{{{path}}}"), value))
    });
    every(each)
}

fn typed(at: &At<'_>, path: &str, wanted: ValueKind, mods: &[Mod]) -> Option<HudValue> {
    let value = value(at, path, mods)?;
    let message =
        format!("this takes the type {}, and that of {} is {}", wanted.name(), quoted(path), value.kind().name());
    at.require(value.kind() == wanted, &message).map(|()| value)
}

fn value(at: &At<'_>, path: &str, mods: &[Mod]) -> Option<HudValue> {
    if let Some(name) = path.strip_prefix("mod.") {
        return screen::of_mod(at, (name, "HUD value"), mods, |id, role| match role {
            Role::HudValue { kind } => Some(HudValue::Mod(id, *kind)),
            _ => None,
        });
    }
    if let Some((name, part)) = path.strip_prefix("resource.").and_then(|it| it.rsplit_once('.')) {
        let known = [("amount", Measure::Amount), ("max", Measure::Max), ("fraction", Measure::Fraction)];
        let measure = one_of(at, Code::UnknownId, (part, "measure"), known.map(|(name, it)| (name.into(), it)).into())?;
        return Some(HudValue::Reserve(at.unnoted().find(Kind::Reserve, name)?, measure));
    }
    one_of(at, Code::UnknownId, (path, "value"), HudValue::all())
}

fn one_of<T>(at: &At<'_>, code: Code, (name, noun): (&str, &str), mut known: Vec<(String, T)>) -> Option<T> {
    match known.iter().position(|(it, _)| it == name) {
        Some(place) => Some(known.swap_remove(place).1),
        None => {
            let fault = at.fault(code, format!("unknown {noun} {}", quoted(name)));
            at.report(fault.help(did_you_mean(name, known.iter().map(|(it, _)| &**it))))
        }
    }
}

/// What a mod's declarations say of the HUD.
pub(super) fn roles<'a>(at: &At<'_>, written: &'a format::Mod) -> Option<Vec<(&'a String, Role)>> {
    let mut all = Vec::from_iter(written.vehicle_health_layout.iter().map(|it| Some((it, Role::VehicleHealthLayout))));
    for (table, hooks, phase) in
        [("hud_pre", &written.hud_pre, Phase::Pre), ("hud_post", &written.hud_post, Phase::Post)]
    {
        all.extend(hooks.iter().map(|(key, name)| {
            let known = HudLayer::ALL.map(|it| (it.name().into(), it)).into();
            let layer = one_of(&at.key(table).key(key), Code::InvalidValue, (name, "layer"), known)?;
            Some((key, Role::HudLayer { layer, phase }))
        }));
    }
    all.extend(written.hud_value.iter().map(|(key, name)| {
        let known = ValueKind::ALL.map(|it| (it.name().into(), it)).into();
        let kind = one_of(&at.key("hud_value").key(key), Code::InvalidValue, (name, "type"), known)?;
        Some((key, Role::HudValue { kind }))
    }));
    let elements = at.key("hud_element");
    all.extend(written.hud_element.iter().map(|(key, it)| Some((key, element_of_mod(&elements.key(key), key, it)?))));
    every(all)
}

fn element_of_mod(at: &At<'_>, key: &str, written: &format::ModHudElement) -> Option<Role> {
    let format::ModHudElement { title, anchor, offset, width } = written.clone();
    one_of(&at.key("anchor"), Code::InvalidValue, (&anchor, "anchor"), Anchor::ALL.map(|it| (it.name(), ())).into())?;
    let message = format!("an element is from {} to {} wide", WIDTHS.start(), WIDTHS.end());
    at.key("width").require(WIDTHS.contains(&width.u32()), &message)?;
    if at.linker().names(Kind::HudElement).find(Id::new(&at.pack().id, key).as_str()).is_some() {
        return at.report(at.key_fault(Code::DuplicateId, "the pack has a [hud_element] of this name too"));
    }
    let (offset, width) = (offset.map(|it| it.i32() as i16), width.u32() as u16);
    Some(Role::HudElement(api::HudElement { title, anchor, offset, width }))
}
