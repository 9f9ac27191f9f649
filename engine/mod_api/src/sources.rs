//! This crate's own text, which `packwright mod build` compiles mods against. So a mod needs no copy of the engine.

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!($name))),*] };
}

/// By path under `src/`.
pub const FILES: &[(&str, &str)] = files!("abi.rs" "answer.rs" "books.rs" "displays.rs" "event.rs" "guest.rs" "hud.rs" "lib.rs" "models.rs" "registrar.rs" "screens.rs" "sources.rs" "value.rs" "view.rs" "wheel.rs" "wire.rs");
