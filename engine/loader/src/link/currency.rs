use packwright_content::{Currency, Item, ItemId, Key};
use packwright_format as format;

use super::{Linker, at::At, machine::optional, resource::Resources};
use crate::definition::Kind;

pub(super) fn link(linker: &Linker<'_>, items: &[Option<Item>], resources: &Resources<'_>) -> Vec<Option<Currency>> {
    linker.link_each(Kind::Currency, |at, written: &format::Currency| {
        let mut taken = Vec::new();
        let mut item = |at: &At<'_>, name: &str| {
            let item: ItemId = at.find(Kind::Item, name)?;
            at.require(!taken.contains(&item), "the currency already has this item")?;
            taken.push(item);
            let wears = resources.all[1 + item.index()].durability.is_some()
                || items[item.index()].as_ref().is_some_and(|it| it.storage > 0 || it.tunes);
            at.require(!wears, "an item that has `durability`, `storage` or `tunes` cannot be money").map(|()| item)
        };
        let coins =
            at.key("coins").all(&written.coins, |at, it| Some((item(&at.key("item"), &it.item)?, it.worth.u32())));
        let note = optional(&written.note, |name| item(&at.key("note"), name));
        let mut coins = coins.filter(|_| at.is_sound())?;
        coins.sort_by_key(|(_, worth)| std::cmp::Reverse(*worth));
        let has_unit = coins.last().is_some_and(|(_, worth)| *worth == 1);
        at.key("coins").require(has_unit, "one coin must be worth 1, so that any sum can be paid")?;
        Some(Currency { coins, note: note? })
    })
}
