mod alchemy;
mod architecture;
mod commands;
mod crafting;
mod desktop;
mod hud;
mod item_contexts;
mod mods;
mod recipe_books;
mod saves;
mod screens;
#[cfg(unix)]
mod served;
#[cfg(unix)]
mod serving;
mod starting;
mod vanilla;
mod wheel;
mod window;

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
    sync::atomic::{AtomicUsize, Ordering},
};

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Each has a data folder of its own, so that none touches the real key or world, or another's.
fn packwright() -> Command {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let data = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!(
        "data/{}-{}",
        std::process::id(),
        COUNT.fetch_add(1, Ordering::Relaxed)
    ));
    _ = std::fs::remove_dir_all(&data);
    let mut command = Command::new(env!("CARGO_BIN_EXE_packwright"));
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("XDG_CONFIG_HOME", &data)
        .env("XDG_DATA_HOME", data);
    command
}

/// Runs the command, checks its exit code, and returns what it printed: standard output, then standard error.
#[track_caller]
fn run(exit_code: i32, arguments: &[&dyn AsRef<OsStr>]) -> (String, String) {
    let output = packwright().args(arguments).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(exit_code), "{out}\n{errors}");
    (out, errors)
}

fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
    std::fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    std::fs::write(path, contents).unwrap();
}

fn copy_folder(from: &Path, to: &Path) {
    for file in walkdir::WalkDir::new(from).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file())
    {
        write(to.join(file.path().strip_prefix(from).unwrap()), std::fs::read(file.path()).unwrap());
    }
}

/// Replaces text that must be there.
#[track_caller]
fn edit(path: impl AsRef<Path>, from: &str, to: &str) {
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.contains(from), "{from:?} is not in {text}");
    write(path, text.replacen(from, to, 1));
}

fn write_texture(path: impl AsRef<Path>, colour: [u8; 3]) {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(16, 16, image::Rgb(colour)).write_to(&mut png, image::ImageFormat::Png).unwrap();
    write(path, png.into_inner());
}
