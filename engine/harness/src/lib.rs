//! Runs pack tests on a real server with real clients, with no window and no GPU.
//!
//! A [`Run`] goes through one test a tick at a time. A [`Tracer`] says what each tick changed, and a [`Twin`] checks
//! that neither sleeping nor saving changed anything.

mod check;
mod copies;
mod glossary;
mod player;
mod restart;
mod run;
mod trace;
mod twin;

pub use run::{Run, run};
pub use trace::Tracer;
pub use twin::{Difference, Twin};
