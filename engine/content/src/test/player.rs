use glam::IVec3;
pub use packwright_format::ClickKind;

use crate::{Id, Stack};

#[derive(Debug)]
pub struct TestPlayer {
    pub name: String,
    pub cell: IVec3,
    pub is_creative: bool,
    pub items: Vec<Stack>,
    pub health: Option<u8>,
    pub food: Option<u8>,
}

/// A container's name, and a slot's number in it.
pub type NamedSlot = (String, usize);

#[derive(Debug)]
pub enum PlayerVerb {
    OpenInventory,
    /// A click on a block, which opens its menu if it does nothing else.
    Use(IVec3),
    Place(IVec3),
    Break(IVec3),
    Close,
    Click(NamedSlot, ClickKind),
    SwapWithHotbar(NamedSlot, u8),
    ClickOutside {
        whole: bool,
    },
    Spread {
        slots: Vec<NamedSlot>,
        one_each: bool,
    },
    Screen(ScreenVerb),
    Select(u8),
    Eat,
    Drop {
        whole: bool,
    },
    Command(String),
    Leave,
    Rejoin,
}

/// What a player does with the pointer and the keyboard. Elements are named by id.
#[derive(Debug)]
pub enum ScreenVerb {
    Press(String),
    RightPress(String),
    Hover(String),
    Type(Option<String>, String),
    Key(String),
    /// A key goes down, or comes up.
    Hold(String, bool),
    Scroll(String, i32),
}

#[derive(Debug)]
pub enum ScreenCheck {
    Front(Option<Id>),
    Text(String, String),
    Shown(String, bool),
    Disabled(String, bool),
    Drawn(String, Vec<Stack>),
    Tooltip(String),
    Focus(String),
}

/// Totals are as in [`Check::Contents`](crate::Check::Contents).
#[derive(Debug)]
pub enum PlayerCheck {
    Menu(Option<Id>),
    /// Of one slot, or of all.
    Contents {
        container: String,
        slot: Option<usize>,
        totals: Vec<Stack>,
    },
    Cursor(Vec<Stack>),
    Wear(u32),
    Health(u8),
    Food(u8),
    /// Of the resource with this id.
    Amount(Id, u32),
    Told(String),
    Screen(ScreenCheck),
}
