//! Where the parts of the HUD go. Lengths are whole GUI pixels, from the window's top left corner.

mod layout;
mod placement;
mod snapping;
mod status;
mod vehicle;

pub use layout::{Entry, Layout};
pub use placement::{Anchor, Placement, Rect};
pub use snapping::{Snapped, snap};
pub use status::{Fill, Row, Status};
pub use vehicle::{Vehicle, VehicleHearts};
