//! What a menu does with goods and money, and between players.

use std::collections::BTreeMap;

pub use packwright_format::{Money, Tender};

use crate::{CurrencyId, Generation, ListReading, MenuId, Reading, Resource, ValueKind};

/// The container in which a shared menu shows the other player's slots.
pub const PARTNER: &str = "partner";

#[derive(Clone, Debug, Default)]
pub struct Dealings {
    pub currency: Option<CurrencyId>,
    /// By name. Each is done whole or not at all.
    pub deals: BTreeMap<String, Vec<Handover>>,
    /// Of the menu that all but a machine's owner get: the containers that it shows. They can reach into none.
    pub guests_see: Option<Vec<String>>,
    /// Whether two players open it together, to swap what they put in.
    pub is_shared: bool,
}

#[derive(Clone, Debug)]
pub struct Handover {
    pub goods: Goods,
    pub from: String,
    /// Without one, the goods are used up.
    pub to: Option<String>,
    /// The pack's own words for the two ways in which it can fail.
    pub lacking: Option<String>,
    pub full: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Goods {
    /// With the name of the value that says how many.
    Items(Ware, Option<String>),
    Money(Sum, Tender),
}

#[derive(Clone, Debug)]
pub enum Ware {
    Item(Resource),
    /// Whatever is first in this container.
    Like(String),
}

#[derive(Clone, Debug)]
pub enum Sum {
    /// What the value of this name holds.
    Price(String),
    Of(Money),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DealReading {
    /// Whether the deal of this name could be done, and if not, why.
    Ready(String),
    Why(String),
    /// The worth of the coins in this container, and of the notes.
    Coins(String),
    Notes(String),
    Owner,
    Confirmed,
    PartnerName,
    PartnerConfirmed,
}

impl DealReading {
    /// By path, for a menu with this deal and this container.
    pub fn all(deal: &str, container: &str) -> Vec<(String, Reading)> {
        let all = [
            (format!("deals.{deal}.ready"), Self::Ready(deal.into())),
            (format!("deals.{deal}.why"), Self::Why(deal.into())),
            (format!("money.{container}.coins"), Self::Coins(container.into())),
            (format!("money.{container}.notes"), Self::Notes(container.into())),
            ("machine.owner".into(), Self::Owner),
            ("player.confirmed".into(), Self::Confirmed),
            ("partner.name".into(), Self::PartnerName),
            ("partner.confirmed".into(), Self::PartnerConfirmed),
        ];
        let change = (format!("money.{container}.change"), Reading::List(ListReading::Change(container.into())));
        all.into_iter().map(|(path, it)| (path, Reading::Deal(it))).chain([change]).collect()
    }

    pub fn kind(&self) -> ValueKind {
        match self {
            Self::Ready(_) | Self::Confirmed | Self::PartnerConfirmed => ValueKind::Boolean,
            Self::Why(_) | Self::Owner | Self::PartnerName => ValueKind::Text,
            Self::Coins(_) | Self::Notes(_) => ValueKind::Number,
        }
    }
}

impl Reading {
    pub fn is_of_dealings(&self) -> bool {
        matches!(self, Self::Deal(_) | Self::List(ListReading::Change(_)))
    }
}

impl Generation {
    /// The menu that two players open to trade.
    pub fn shared_menu(&self) -> Option<MenuId> {
        Some(self.menus.iter().rfind(|(_, menu)| menu.dealings.is_shared)?.0)
    }
}
