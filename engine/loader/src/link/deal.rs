//! A menu's deals, its guests and its sharing, and whether its screen keeps to them.

use packwright_base::{Code, did_you_mean, is_name};
use packwright_content::*;
use packwright_format as format;

use super::{
    at::{At, every},
    machine::optional,
};
use crate::{definition::Kind, fault::quoted};

/// What a menu's deals can name.
struct Names<'a> {
    containers: Vec<&'a str>,
    numbers: Vec<&'a str>,
    currency: Option<&'a Currency>,
}

fn one_of(at: &At<'_>, name: &str, known: &[&str], noun: &str) -> Option<String> {
    if known.contains(&name) {
        return Some(name.into());
    }
    let fault = at.fault(Code::UnknownId, format!("the menu has no {noun} {}", quoted(name)));
    at.report(fault.help(did_you_mean(name, known.iter().copied())))
}

fn container_names(containers: &[Trait]) -> Vec<&str> {
    let own = containers.iter().filter(|it| it.kind == TraitType::Items && !it.is_hand);
    own.map(|it| &*it.name).chain([PLAYER_INVENTORY]).collect()
}

pub(super) fn link(
    at: &At<'_>,
    written: &format::Menu,
    (containers, machine): (&[Trait], Option<&Machine>),
    has_page: bool,
    currencies: &[Option<Currency>],
) -> Option<Dealings> {
    let currency = optional(&written.currency, |name| at.key("currency").find::<CurrencyId>(Kind::Currency, name))?;
    let values = machine.iter().flat_map(|it| &it.values);
    let names = Names {
        containers: container_names(containers),
        numbers: values.filter(|it| it.kind == ValueType::Int).map(|it| &*it.name).collect(),
        currency: optional(&currency, |it| currencies[it.index()].as_ref())?,
    };
    let deals = every(written.deals.iter().flatten().map(|(name, steps)| {
        let all = at.key("deals");
        let at = all.key(name);
        at.require(is_name(name), "a deal's name uses a-z 0-9 _ . / -")?;
        at.require(!steps.is_empty(), "a deal needs something to move")?;
        Some((name.clone(), at.all(steps, |at, it| handover(at, it, &names))?))
    }));
    let guests_see = optional(&written.guests_see, |seen| {
        let at = at.key("guests_see");
        at.require(machine.is_some_and(|it| it.is_owned), "only the menu of an `owned` machine has guests")?;
        let message = "a menu for guests has a `screen` with a `page`, and no `recipe_book`";
        at.require(has_page && written.recipe_book.is_none(), message)?;
        at.all(seen, |at, name| one_of(at, name, &names.containers, "container"))
    });
    let is_shared = written.shared == Some(true);
    if is_shared {
        let is_plain = machine.is_none()
            && written.crafting.is_none()
            && written.personal != Some(true)
            && written.information != Some(true);
        let message = "a shared menu has `containers`, and no `machine`, `crafting`, `personal` or `information`";
        at.key("shared").require(is_plain && !containers.is_empty(), message)?;
        let message = "a shared menu shows the other player's slots as \"partner\", so no container can have that name";
        at.key("shared").require(!names.containers.contains(&PARTNER), message)?;
    }
    Some(Dealings { currency, deals: deals?.into_iter().collect(), guests_see: guests_see?, is_shared })
}

fn handover(at: &At<'_>, written: &format::Handover, names: &Names<'_>) -> Option<Handover> {
    let format::Handover { from, to, item, like, count, price, money, tender, lacking, full } = written;
    let container = |key, name: &str| one_of(&at.key(key), name, &names.containers, "container of items");
    let number = |key, name: &str| one_of(&at.key(key), name, &names.numbers, "`int` value");
    let (from, to) = (container("from", from), optional(to, |name| container("to", name)));
    let items = |ware: Option<Ware>| Some(Goods::Items(ware?, optional(count, |name| number("count", name))?));
    let paying = |sum: Option<Sum>| {
        at.require(names.currency.is_some(), "a deal that moves money needs the menu to have a `currency`")?;
        let uses_notes = *money == Some(Money::Notes) || *tender == Some(Tender::Note);
        at.require(!uses_notes || names.currency?.note.is_some(), "the menu's currency has no `note`")?;
        Some(Goods::Money(sum?, tender.unwrap_or(Tender::Coins)))
    };
    let goods = match (item, like, price, money, (count, tender)) {
        (Some(name), None, None, None, (_, None)) => {
            items(at.key("item").find(Kind::Item, name).map(|it| Ware::Item(Resource::of_item(it))))
        }
        (None, Some(name), None, None, (_, None)) => items(container("like", name).map(Ware::Like)),
        (None, None, Some(name), None, (None, _)) => paying(number("price", name).map(Sum::Price)),
        (None, None, None, Some(money), (None, _)) => paying(Some(Sum::Of(*money))),
        _ => at.invalid("a step has `item` or `like`, with any `count`; or `price` or `money`, with any `as`"),
    };
    Some(Handover { goods: goods?, from: from?, to: to?, lacking: lacking.clone(), full: full.clone() })
}

/// `at` is the menu's `screen`.
pub(super) fn check_screen(at: &At<'_>, menu: &Menu, screen: &Screen, machine: Option<&Machine>) {
    let Dealings { currency, deals, is_shared, .. } = &menu.dealings;
    let breach = |message: String| _ = at.report::<()>(at.fault(Code::BrokenContract, message));
    for Binding { path, reading, .. } in &screen.bindings {
        use DealReading::*;
        let lack = match reading {
            Reading::Deal(Ready(name) | Why(name)) if !deals.contains_key(name) => "has no such deal",
            Reading::Deal(Coins(name) | Notes(name)) | Reading::List(ListReading::Change(name)) => match currency {
                None => "has no `currency`",
                Some(_) if !container_names(&menu.containers).contains(&name.as_str()) => "has no such container",
                Some(_) => continue,
            },
            Reading::Deal(Owner) if !machine.is_some_and(|it| it.is_owned) => "has no `owned` machine",
            Reading::Deal(Confirmed | PartnerName | PartnerConfirmed) if !is_shared => "is not `shared`",
            _ => continue,
        };
        breach(format!("this screen shows {}, but the menu {lack}", quoted(path)));
    }
    for control in screen.actions.iter().filter(|it| it.action.is_of_dealings()) {
        let is_in_change_row = screen.bindings.iter().any(|it| {
            control.list.as_ref() == Some(&it.path) && matches!(it.reading, Reading::List(ListReading::Change(_)))
        });
        let steps = match &control.action {
            ScreenAction::Deal(name) => deals.get(name).map(Vec::as_slice),
            _ => Some(&[][..]),
        };
        let has = |wanted: fn(&Goods) -> bool| steps.into_iter().flatten().any(|it| wanted(&it.goods));
        let flaw = match &control.action {
            ScreenAction::Confirm if !is_shared => "confirms, but the menu is not `shared`".into(),
            ScreenAction::Deal(name) if steps.is_none() => {
                format!("does the deal {}, which the menu lacks", quoted(name))
            }
            _ if has(|it| matches!(it, Goods::Money(Sum::Of(Money::Typed), _))) && control.input.is_none() => {
                "does a deal with a typed sum, so it needs `from`".into()
            }
            _ if has(|it| matches!(it, Goods::Money(_, Tender::Row))) && !is_in_change_row => {
                "does a deal with its row's coin, so it needs `row_of = \"money.CONTAINER.change\"`".into()
            }
            _ if screen.actions.iter().filter(|it| it.element == control.element).count() > 1 => {
                "has `deal` or `confirm`, which must be its only action".into()
            }
            _ => continue,
        };
        breach(format!("this screen's element {} {flaw}", quoted(&control.element)));
    }
}
