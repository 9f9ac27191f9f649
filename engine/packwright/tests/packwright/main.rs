mod architecture;
mod commands;
mod desktop;
mod mods;
mod starting;
mod vanilla;
mod window;

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
};

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn packwright() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_packwright"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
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
