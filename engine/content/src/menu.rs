use crate::{MachineId, ScreenId};

/// The container id under which every menu shows the player's own slots.
pub const PLAYER_INVENTORY: &str = "player_inventory";
/// The first nine are the hotbar.
pub const PLAYER_SLOTS: usize = 36;
pub const HOTBAR_SLOTS: usize = 9;

#[derive(Clone, Copy, Debug)]
pub struct Menu {
    pub machine: MachineId,
    pub screen: ScreenId,
}
