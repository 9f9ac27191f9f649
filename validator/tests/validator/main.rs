#[cfg(target_os = "linux")]
mod archives;
mod book;
mod command;
#[cfg(target_os = "linux")]
mod families;
mod formats;
#[cfg(target_os = "linux")]
mod limits;
mod mods;
mod pack;
#[cfg(target_os = "linux")]
mod pages;
mod saved_elsewhere;
mod watch;
