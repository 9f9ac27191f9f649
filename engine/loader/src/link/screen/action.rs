//! What clicks on a screen do.

use packwright_content::{Adjustment, Control, MACHINE_CHOICES, Mod, ScreenAction};
use packwright_format as format;
use packwright_mod_api::Role;

use super::of_mod;
use crate::link::at::At;

pub(super) fn link(at: &At<'_>, written: &format::Action, mods: &[Mod]) -> Option<Control> {
    if written.deal.is_some() || written.confirm == Some(true) {
        return of_dealings(at, written);
    }
    let format::Action { id, deed, set, to, add, from, call, row_of, open, .. } = written;
    let action = match (*deed, set.clone(), call, *open, (to, add, from)) {
        (Some(deed), None, None, None, (None, None, None)) => ScreenAction::Do(deed),
        (None, Some(name), None, None, (None, None, None)) if row_of.as_deref() == Some(MACHINE_CHOICES) => {
            ScreenAction::Choose(name)
        }
        (None, Some(name), None, None, (None, None, None)) => ScreenAction::Set(name, Adjustment::Toggle),
        (None, Some(name), None, None, (Some(to), None, None)) => ScreenAction::Set(name, Adjustment::To(to.get())),
        (None, Some(name), None, None, (None, Some(add), None)) => ScreenAction::Set(name, Adjustment::Add(add.get())),
        (None, Some(name), None, None, (None, None, Some(_))) => ScreenAction::SetTyped(name),
        (None, None, Some(name), None, (None, None, _)) => {
            let pick = |id, role: &Role| matches!(role, Role::ScreenAction).then_some(ScreenAction::Call(id));
            of_mod(&at.key("call"), (name, "screen action"), mods, pick)?
        }
        (None, None, None, Some(aid), (None, None, None)) => ScreenAction::Open(aid),
        _ => {
            return at.invalid(
                "an action has one of `do`, `call`, `deal`, `confirm`, `open`, and `set` with at most one of `to`, `add` and `from`",
            );
        }
    };
    at.key("row_of").require(row_of.is_none() || open.is_none(), "an action with `open` cannot be in a row")?;
    Some(Control { element: id.clone(), action, input: from.clone(), list: row_of.clone() })
}

fn of_dealings(at: &At<'_>, written: &format::Action) -> Option<Control> {
    let format::Action { id, deed, set, to, add, from, call, row_of, open, deal, confirm } = written;
    let has_other = deed.is_some() || set.is_some() || to.or(*add).is_some() || call.is_some() || open.is_some();
    let action = match (deal, confirm, from.as_ref().or(row_of.as_ref())) {
        (Some(name), None, _) if !has_other => ScreenAction::Deal(name.clone()),
        (None, Some(_), None) if !has_other => ScreenAction::Confirm,
        _ => return at.invalid("`deal` goes only with `from` and `row_of`, and `confirm` with no other key"),
    };
    Some(Control { element: id.clone(), action, input: from.clone(), list: row_of.clone() })
}
