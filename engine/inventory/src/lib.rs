//! Slots of items, fluids and energy. A change is first planned, with no side effects, and then committed whole.
//!
//! ```
//! use packwright_content::{Resource, Stack};
//!
//! let mut slots = [Stack::EMPTY, Stack::new(Resource::new(7), 60)];
//! let left_over = packwright_inventory::insert(&mut slots, Stack::new(Resource::new(7), 100), 64);
//! assert_eq!((slots[0].amount, slots[1].amount, left_over.amount), (64, 64, 32));
//! ```

mod assignment;
mod distinct;
mod inputs;
mod money;
mod outputs;
mod plan;
mod slots;

pub use inputs::{match_inputs, missing_inputs};
pub use money::{as_coins, pay, worth_of};
pub use outputs::Outputs;
pub use plan::{Move, Plan};
pub use slots::{extract, insert, room_for, totals};
