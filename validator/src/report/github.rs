//! GitHub Actions' workflow commands. A raw line end in users' text would start a command of their own.

use std::io::{self, Write};

use packwright_base::Diagnostic;

use super::{end_of, hosted_path};

pub(super) fn write(out: &mut impl Write, diagnostics: &[Diagnostic]) -> io::Result<()> {
    let working_folder = std::env::current_dir().ok();
    for Diagnostic { code, message, place, help, related } in diagnostics {
        let file = escape_property(&hosted_path(place, working_folder.as_deref()));
        let (line, column) = place.line_and_column();
        write!(out, "::{} file={file},line={line},col={column}", code.severity().as_str())?;
        // GitHub's last column is inclusive, and it drops the columns of a span over several lines.
        if let Some((_, end)) = end_of(place).filter(|(end_line, _)| *end_line == line) {
            write!(out, ",endColumn={}", end - 1)?;
        }
        let related = related.iter().map(|(place, label)| format!("{label}: {place}"));
        let lines: Vec<_> = [message.clone()].into_iter().chain(related).chain(help.clone()).collect();
        writeln!(out, ",title={}::{}", code.as_str(), escape_message(&lines.join("\n")))?;
    }
    Ok(())
}

fn escape_message(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A").replace(char::is_control, " ")
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}
