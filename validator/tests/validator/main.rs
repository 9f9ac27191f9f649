#[cfg(target_os = "linux")]
mod archives;
mod book;
mod command;
mod formats;
#[cfg(target_os = "linux")]
mod limits;
mod pack;
mod saved_elsewhere;
mod watch;
