//! Runs pack tests on a real server, with no window and no GPU.

mod check;
mod run;

pub use run::{Run, run};
