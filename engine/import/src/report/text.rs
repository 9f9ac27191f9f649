//! The report as the command prints it.

use std::{
    collections::BTreeMap,
    fmt::{self, Display, Formatter},
};

use super::{Counts, Kind, Note, Outcome, PackReport, Report};

const LINE_WIDTH: usize = 100;
/// How many files of one reason are named, unless they are recipes or the format is `{:#}`.
const EXAMPLES: usize = 12;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for pack in &self.packs {
            write_notes(pack, f)?;
        }
        for source in &self.empty_sources {
            writeln!(f, "Passed over {}, which has nothing to import.", source.display())?;
        }
        f.write_str(&self.packs.iter().map(summary).collect::<Vec<_>>().join("\n"))
    }
}

fn write_notes(pack: &PackReport, f: &mut Formatter<'_>) -> fmt::Result {
    for notes in pack.notes.chunk_by(|a, b| a.outcome == b.outcome) {
        let heading = match notes[0].outcome {
            Outcome::LeftOut => "Left out of",
            Outcome::Guessed => "Guessed in",
        };
        writeln!(f, "{heading} `{}`:", pack.id)?;
        for group in notes.chunk_by(|a, b| a.kind == b.kind && a.reason == b.reason) {
            writeln!(f, "  {}: {}", counted(group.len(), noun(group[0].kind)), printable(&group[0].reason))?;
            let named =
                if f.alternate() || group[0].kind == Kind::Recipe { group.len() } else { group.len().min(EXAMPLES) };
            write_files(&group[..named], f)?;
            if named < group.len() {
                writeln!(f, "      and {} more", group.len() - named)?;
            }
        }
        writeln!(f)?;
    }
    if !pack.dropped_fields.is_empty() {
        writeln!(f, "Dropped from `{}`, because packs cannot say it yet:", pack.id)?;
        for (what, count) in &pack.dropped_fields {
            writeln!(f, "  {} ({count})", printable(what))?;
        }
        writeln!(f)?;
    }
    Ok(())
}

/// Names each folder once, and fills lines with its files.
fn write_files(notes: &[Note], f: &mut Formatter<'_>) -> fmt::Result {
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for note in notes {
        let (folder, name) = note.file.split_at(note.file.rfind('/').map_or(0, |slash| slash + 1));
        folders.entry(folder).or_default().push(printable(name));
    }
    for (folder, names) in folders {
        let mut line = format!("    {}", printable(folder));
        if let [only] = &names[..] {
            writeln!(f, "{line}{only}")?;
            continue;
        }
        for name in names {
            if line.len() + 1 + name.len() > LINE_WIDTH {
                writeln!(f, "{line}")?;
                line = " ".repeat(5);
            }
            line = format!("{line} {name}");
        }
        writeln!(f, "{line}")?;
    }
    Ok(())
}

fn summary(pack: &PackReport) -> String {
    let Counts { recipes, fuels, items, blocks, fluids, tags, models, textures, languages, patches } = pack.counts;
    let kept = [
        (recipes, "recipe"),
        (fuels, "fuel"),
        (items, "item"),
        (blocks, "block"),
        (fluids, "fluid"),
        (tags, "tag"),
        (models, "model"),
        (textures, "texture"),
        (languages, "language"),
        (patches, "change"),
    ];
    let kept: Vec<_> = kept.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count, noun)).collect();
    let left_out = pack.notes.iter().filter(|note| note.outcome == Outcome::LeftOut).count();
    let recipes_left_out = pack.left_out(Kind::Recipe).count();
    format!(
        "Wrote {}: {}. Left out {} and {}; guessed at {}.",
        pack.folder.display(),
        if kept.is_empty() { "no definitions".into() } else { kept.join(", ") },
        counted(recipes_left_out, "recipe"),
        counted(left_out - recipes_left_out, "other file"),
        counted(pack.notes.len() - left_out, "thing"),
    )
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Recipe => "recipe",
        Kind::Tag => "tag",
        Kind::Item => "item",
        Kind::Block => "block",
        Kind::Model => "model",
        Kind::Texture => "texture",
        Kind::Other => "file",
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Keeps a source's control characters away from the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
