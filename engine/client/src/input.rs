use glam::Vec2;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A key by its place on the keyboard, such as `W` or `ShiftLeft`, and whether it went down.
    Key(String, bool),
    /// What a key typed.
    Text(String),
    Press(Button),
    Release(Button),
    /// The pointer's position, in window pixels.
    Pointer(Vec2),
    /// Raw movement of the mouse.
    Look(Vec2),
    /// Notches of the wheel, downward.
    Scroll(i32),
    FocusLost,
}

/// What a key is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Sneak,
    Inventory,
    Information,
    Drop,
    Picker,
    HudEditor,
    /// Over a stack: how it is made, and what uses it.
    Making,
    Using,
    /// From 0.
    Hotbar(u8),
    Wheel,
    WheelEditor,
    /// The wheel's chosen cell.
    UseCell,
    /// Uses that of the wheel's page, from 0.
    Cell(u8),
    PreviousPage,
    NextPage,
    Escape,
    Enter,
    Backspace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Primary,
    Secondary,
}
