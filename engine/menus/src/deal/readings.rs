//! What a screen shows of its menu's deals and money.

use packwright_content::*;
use packwright_inventory::worth_of;

use crate::{Counter, Order, Wording, stack_row};

/// Stands for whatever the player may yet type or click.
const LEAST_ORDER: Order<'_> = Order { typed: "1", row: None };

impl Counter<'_> {
    /// None for what is about players.
    pub fn read(&self, reading: &DealReading, wording: Wording<'_>) -> Option<Value> {
        let total = |container, worth: fn(&Currency, Resource) -> Option<u32>| {
            let currency = self.currency()?;
            Some(Value::Number(worth_of(self.contents(container), |it| worth(currency, it)) as f64))
        };
        match reading {
            DealReading::Ready(deal) => Some(Value::Flag(self.plan(deal, LEAST_ORDER).is_ok())),
            DealReading::Why(deal) => {
                Some(Value::Text(self.plan(deal, LEAST_ORDER).err().map(|it| wording.text(it)).unwrap_or_default()))
            }
            DealReading::Coins(container) => total(container, Currency::coin_worth),
            DealReading::Notes(container) => total(container, Currency::note_worth),
            _ => None,
        }
    }

    /// A row for each of the currency's coins, with how many of it those in `container` are worth.
    pub fn change_for(&self, container: &str, wording: Wording<'_>) -> Vec<Row> {
        let Some(currency) = self.currency() else { return Vec::new() };
        let sum = worth_of(self.contents(container), |it| currency.coin_worth(it));
        let row = |&(coin, worth): &(ItemId, u32)| {
            let (mut row, amount) =
                (stack_row(Stack::new(Resource::of_item(coin), 1), wording), sum / u128::from(worth));
            row.remove("text");
            row.insert("amount".into(), Value::Number(amount as f64));
            row.insert("worth".into(), Value::Number(worth.into()));
            row.insert("any".into(), Value::Flag(amount > 0));
            row
        };
        currency.coins.iter().take(MOST_ROWS).map(row).collect()
    }
}
