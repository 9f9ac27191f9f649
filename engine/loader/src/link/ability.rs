use packwright_content::{Ability, AbilityEffect, AbilityId};
use packwright_format as format;

use super::{At, Linker, reserve, resource::item_stacks};
use crate::definition::Kind;

pub(super) fn link(linker: &Linker<'_>) -> Vec<Option<Ability>> {
    linker.link_each(Kind::Ability, |at, written: &format::Ability| {
        let (icon, cost) =
            (at.key("icon").find(Kind::Item, &written.icon), reserve::cost(&at.key("cost"), &written.cost));
        let effects = effects(&at.key("effects"), &written.effects)?;
        Some(Ability { icon: icon?, cost: cost?, cooldown: written.cooldown.u32(), is_switch: written.switch, effects })
    })
}

fn effects(at: &At<'_>, written: &format::Effects) -> Option<Vec<AbilityEffect>> {
    use AbilityEffect::*;
    let format::Effects { heal, feed, breathe, restore, give, dash, leap, blast, order } = written;
    let (restore, give) = (reserve::cost(&at.key("restore"), restore), item_stacks(&at.key("give"), give));
    let mut all = Vec::from_iter(heal.map(|it| Heal(it.u32() as u8)));
    all.extend(feed.map(|it| Feed(it.u32() as u8)));
    all.extend(breathe.then_some(Breathe));
    all.extend(restore?.into_iter().map(|(key, amount)| Restore(key, amount)));
    all.extend(give?.into_iter().map(Give));
    all.extend(dash.map(|it| Dash(it.u32())));
    all.extend(leap.map(|it| Leap(it.u32())));
    all.extend(blast.map(|it| Blast { damage: it.damage.u32(), radius: it.radius.u32() }));
    all.extend(order.map(Order));
    at.require(!all.is_empty() || !at.is_sound(), "an ability needs an effect, such as `heal = 4`")?;
    Some(all)
}

pub(super) fn list(at: &At<'_>, names: &[String]) -> Option<Vec<AbilityId>> {
    at.all(names, |at, name| at.find(Kind::Ability, name))
}
