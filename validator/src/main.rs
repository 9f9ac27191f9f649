use std::process::ExitCode;

use clap::Parser;
use packwright_validator::{Validate, exit_code};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Checks Packwright packs. The same as `packwright validate`, without the game.
#[derive(Parser)]
#[command(name = "packwright-validate", version)]
struct Command {
    #[command(flatten)]
    validate: Validate,
}

fn main() -> ExitCode {
    exit_code(Command::parse().validate.run())
}
