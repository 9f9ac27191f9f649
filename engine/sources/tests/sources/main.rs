mod archives;
mod changes;
mod folders;
#[cfg(unix)]
mod links;
mod reloads;
mod workspace;
