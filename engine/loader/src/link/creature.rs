use packwright_content::{Creature, Key, ModelId};
use packwright_format as format;

use super::{Art, Linker, ability, interaction, resource::Resources};
use crate::definition::Kind;

pub(super) const TICKS_A_SECOND: f64 = 20.0;

pub(super) fn link(linker: &Linker<'_>, art: &Art, resources: &Resources<'_>) -> Vec<Option<Creature>> {
    linker.link_each(Kind::Creature, |at, written: &format::Creature| {
        let tamed_by = resources.items(&at.key("tamed_by"), &written.tamed_by);
        let drops = interaction::drops(&at.key("drops"), &written.drops, Some(&[]), resources);
        let orders = ability::list(&at.key("orders"), &written.orders);
        let model = match &written.model {
            Some(name) => art.drawn(&at.key("model"), name)?,
            None => art.namesake(at, "creature").unwrap_or(ModelId::PLACEHOLDER_BLOCK),
        };
        at.key("model").note(|| linker.names(Kind::Model).ids()[model.index()].as_str().into());
        Some(Creature {
            model,
            health: written.health.u32(),
            speed: written.speed.get() / TICKS_A_SECOND,
            width: f64::from(written.width.u32()) / 16.0,
            height: f64::from(written.height.u32()) / 16.0,
            tamed_by: tamed_by?,
            rideable: written.rideable,
            is_boss: written.boss,
            drops: drops?,
            orders: orders?,
        })
    })
}
