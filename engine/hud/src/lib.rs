//! Where the parts of the HUD go. Lengths are whole GUI pixels, from the window's top left corner.

mod layout;
mod placement;
mod snapping;
mod status;
mod vehicle;
mod wheel_geometry;
mod wheel_paging;

pub use layout::{Entry, Layout};
pub use placement::{Anchor, Placement, Rect};
pub use snapping::{Snapped, snap};
pub use status::{Fill, Row, Status};
pub use vehicle::{Vehicle, VehicleHearts};
pub use wheel_geometry::{ring_radius, sector_angle, sector_at, sector_direction};
pub use wheel_paging::WheelPages;
