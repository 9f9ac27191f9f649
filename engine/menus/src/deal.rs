//! Deals: moves between containers that are all made, or none.

mod readings;

use packwright_content::{self as content, *};
use packwright_inventory::{as_coins, extract, insert, pay, worth_of};

use crate::{Inventory, offer::digest};

/// An open menu, with all that a deal reads.
#[derive(Clone, Copy)]
pub struct Counter<'a> {
    pub generation: &'a Generation,
    pub menu: &'a content::Menu,
    pub inventory: &'a Inventory,
    pub slots: &'a [Stack],
    /// Those of the menu's machine.
    pub values: &'a [Setting],
}

/// What came with the click.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub typed: &'a str,
    pub row: Option<usize>,
}

/// The slots as a deal would leave them.
pub struct Dealt {
    carried: [Stack; PLAYER_SLOTS],
    slots: Vec<Stack>,
}

/// Why a deal is not done, in words that a language may replace.
type Refusal<'a> = &'a str;

const BAD_SUM: &str = "The sum must be a whole number from 1 to 1000000000";

impl Dealt {
    pub fn commit(self, inventory: &mut Inventory, slots: &mut [Stack]) {
        inventory.slots = self.carried;
        slots.copy_from_slice(&self.slots);
    }

    fn slots_of(&mut self, store: Option<&Trait>) -> &mut [Stack] {
        store.map_or(&mut self.carried, |it| &mut self.slots[it.slots.clone()])
    }
}

impl<'a> Counter<'a> {
    /// None for the player's own slots.
    fn store(&self, name: &str) -> Option<&'a Trait> {
        self.menu.containers.iter().find(|it| *it.name == *name)
    }

    pub(crate) fn contents(&self, container: &str) -> &'a [Stack] {
        self.store(container).map_or(&self.inventory.slots, |it| &self.slots[it.slots.clone()])
    }

    pub(crate) fn currency(&self) -> Option<&'a Currency> {
        Some(&self.generation.currencies[self.menu.dealings.currency?])
    }

    /// None unless it is at least 1.
    fn value(&self, name: &str) -> Option<u64> {
        let number = self.generation.machines[self.menu.machine?].find_value(name)?;
        u64::try_from(self.values.get(number)?.number()).ok().filter(|it| *it > 0)
    }

    fn ware(&self, ware: &Ware) -> Option<Resource> {
        match ware {
            Ware::Item(item) => Some(*item),
            Ware::Like(container) => Some(self.contents(container).iter().find(|it| !it.is_empty())?.resource),
        }
    }

    /// It changes with any ware, count or price of the menu's deals.
    pub fn terms(&self) -> u64 {
        let terms = self.menu.dealings.deals.values().flatten().map(|step| match &step.goods {
            Goods::Items(ware, count) => (self.ware(ware), count.as_ref().and_then(|it| self.value(it))),
            Goods::Money(Sum::Price(price), _) => (None, self.value(price)),
            Goods::Money(Sum::Of(_), _) => (None, None),
        });
        // A player's own doings in their own slots are no news to them.
        digest(terms.filter(|_| self.menu.machine.is_some()))
    }

    pub fn plan(&self, deal: &str, order: Order<'_>) -> Result<Dealt, Refusal<'a>> {
        let mut dealt = Dealt { carried: self.inventory.slots, slots: self.slots.into() };
        for step in self.menu.dealings.deals.get(deal).ok_or("There is no such deal")? {
            let goods = match &step.goods {
                Goods::Items(ware, count) => vec![self.take_items(step, ware, count.as_deref(), &mut dealt)?],
                Goods::Money(sum, tender) => self.take_money(step, (sum, *tender), order, &mut dealt)?,
            };
            if let Some(to) = &step.to {
                self.put(goods, to, &mut dealt).ok_or(no_room(step))?;
            }
        }
        Ok(dealt)
    }

    fn put(&self, goods: Vec<Stack>, container: &str, dealt: &mut Dealt) -> Option<()> {
        let (store, generation) = (self.store(container), self.generation);
        let limit = |it: Resource| store.map_or(generation.max_stack(it), |store| store.limit(it, generation));
        goods.into_iter().all(|it| insert(dealt.slots_of(store), it, limit(it.resource)).is_empty()).then_some(())
    }

    fn take_items(
        &self,
        step: &'a Handover,
        ware: &Ware,
        count: Option<&str>,
        dealt: &mut Dealt,
    ) -> Result<Stack, Refusal<'a>> {
        let wanted = self.ware(ware).zip(count.map_or(Some(1), |it| self.value(it)));
        let wanted = wanted.map(|(ware, count)| Stack::new(ware, count)).ok_or("Nothing is on offer")?;
        let is_there = extract(dealt.slots_of(self.store(&step.from)), wanted) == wanted;
        is_there.then_some(wanted).ok_or(step.lacking.as_deref().unwrap_or("There are too few"))
    }

    fn take_money(
        &self,
        step: &'a Handover,
        (sum, tender): (&Sum, Tender),
        order: Order<'_>,
        dealt: &mut Dealt,
    ) -> Result<Vec<Stack>, Refusal<'a>> {
        let lacking = step.lacking.as_deref().unwrap_or("There is not enough money");
        let (currency, from) = (self.currency().ok_or(lacking)?, dealt.slots_of(self.store(&step.from)));
        let typed = || order.typed.trim().parse().ok().filter(|it| (1..=MOST_WORTH).contains(it));
        let (sum, is_in_notes): (u128, _) = match sum {
            Sum::Price(name) => (self.value(name).ok_or("No price is set")?.into(), false),
            Sum::Of(Money::Typed) => (typed().ok_or(BAD_SUM)?.into(), false),
            Sum::Of(Money::Coins) => (worth_of(from, |it| currency.coin_worth(it)), false),
            Sum::Of(Money::Notes) => (worth_of(from, |it| currency.note_worth(it)), true),
        };
        (sum > 0).then_some(()).ok_or(lacking)?;
        if is_in_notes {
            from.iter_mut().filter(|it| currency.note_worth(it.resource).is_some()).for_each(|it| *it = Stack::EMPTY);
        } else {
            let change = as_coins(pay(from, sum, currency).ok_or(lacking)?, currency, 0);
            change.and_then(|it| self.put(it, &step.from, dealt)).ok_or("There is no room for the change")?;
        }
        match tender {
            Tender::Coins => as_coins(sum, currency, 0).ok_or(no_room(step)),
            Tender::Row => as_coins(sum, currency, order.row.unwrap_or(0)).ok_or(no_room(step)),
            Tender::Note => {
                let wear = u32::try_from(sum).ok().filter(|it| *it <= MOST_WORTH).ok_or(BAD_SUM)?;
                Ok(vec![Stack::new(Resource { wear, ..Resource::of_item(currency.note.ok_or(lacking)?) }, 1)])
            }
        }
    }
}

fn no_room(step: &Handover) -> Refusal<'_> {
    let is_carried = step.to.as_deref() == Some(PLAYER_INVENTORY);
    step.full.as_deref().unwrap_or(if is_carried { "Your inventory has no room" } else { "There is no room" })
}
