mod book;
mod command;
#[cfg(target_os = "linux")]
mod limits;
mod pack;
