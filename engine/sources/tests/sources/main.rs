mod changes;
mod folders;
#[cfg(unix)]
mod links;
mod workspace;
