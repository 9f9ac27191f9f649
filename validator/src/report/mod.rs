//! Diagnostics as people and programs read them.

mod github;
mod human;
mod json;
mod sarif;

use std::{
    io::{self, BufWriter, Write},
    path::{Component, Path, PathBuf},
    time::Duration,
};

pub use human::{print_human, summary};
use packwright_base::Place;
use packwright_loader::Outcome;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum Format {
    /// With the source quoted, on standard error
    #[default]
    Human,
    /// One object a line, on standard output
    Json,
    /// GitHub Actions workflow commands, which annotate a pull request
    Github,
    /// A SARIF 2.1.0 log, for code scanning
    Sarif,
}

impl Format {
    /// `watched` is the time that the pass took, if it is one of `--watch`.
    pub(crate) fn print(self, outcome: &Outcome, watched: Option<Duration>) -> io::Result<()> {
        let (diagnostics, out) = (&outcome.diagnostics, &mut BufWriter::new(io::stdout().lock()));
        match self {
            Self::Human => print_human(diagnostics)?,
            Self::Json => json::write(out, diagnostics)?,
            Self::Github => github::write(out, diagnostics)?,
            Self::Sarif => sarif::write(out, diagnostics)?,
        }
        match (self, watched.map(|time| time.as_micros() as f64 / 1e3)) {
            (Self::Json | Self::Sarif, None) => {}
            (Self::Json | Self::Sarif, Some(milliseconds)) => json::end_pass(out, outcome, milliseconds)?,
            (Self::Human | Self::Github, None) => writeln!(out, "{}", summary(outcome))?,
            (Self::Human | Self::Github, Some(milliseconds)) => human::end_pass(out, outcome, milliseconds)?,
        }
        out.flush()
    }
}

/// A file as code hosts name it: from the working folder if it lies there, with no `./`, and `/` between its parts.
fn hosted_path(place: &Place, working_folder: Option<&Path>) -> String {
    let path = Path::new(place.path());
    let path = working_folder.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path);
    let plain: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    if plain.as_os_str().is_empty() {
        ".".into()
    } else {
        plain.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

/// The line and column just after the span, if it is not empty.
fn end_of(place: &Place) -> Option<(usize, usize)> {
    (!place.span.is_empty()).then(|| Place::new(&place.source, place.span.end..place.span.end).line_and_column())
}
