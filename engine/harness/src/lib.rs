//! Runs pack tests on a real server, with no window and no GPU.

mod check;
mod copies;
mod run;
mod trace;

pub use run::{Run, run, trace};
