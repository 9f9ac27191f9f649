use std::{io::Write, num::NonZeroUsize, process::ExitCode};

use anyhow::ensure;
use packwright::{InvalidPacks, Loader};
use packwright_harness::{Run, Tracer, Twin};
use packwright_machines::Pace;
use packwright_validator::print_human;

use super::Packs;

/// Runs the packs' tests on the real server, with no window or GPU
#[derive(clap::Args)]
pub(crate) struct Test {
    #[command(flatten)]
    packs: Packs,
    /// Runs only the tests whose PACK/NAME contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// How many threads to use. The default is one for each core
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Also runs a twin that steps every machine on every tick and is saved and loaded between ticks, and compares them
    #[arg(long)]
    heavy: bool,
    /// Prints each change of a machine's status, with why it is then not running
    #[arg(long)]
    trace: bool,
}

impl Test {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, NonZeroUsize::get)).build_global()?;
        let (sources, filter) = (self.packs.read()?, self.filter.as_deref().unwrap_or_default());
        let generation = InvalidPacks::check(&Loader::default().load(sources.packs()))?;
        let named = generation.tests.iter().map(|test| (format!("{}/{}", test.pack, test.name), test));
        let (mut passed, mut failed, mut out) = (0, 0, std::io::stdout());
        for (name, test) in named.filter(|(name, _)| name.contains(filter)) {
            let mut run = Run::new(&generation, test, Pace::Sleeping).reloading_from(sources.packs());
            let (mut twin, mut tracer) = (self.heavy.then(|| Twin::of(&run)), self.trace.then(Tracer::default));
            while run.tick() {
                twin.take_if(|twin| !twin.keeps_up_with(&mut run));
                for line in tracer.iter_mut().flat_map(|tracer| tracer.changes(&mut run)) {
                    writeln!(out, "{name}: {line}")?;
                }
            }
            let (verdict, tally) = if run.failures.is_empty() { ("ok", &mut passed) } else { ("FAILED", &mut failed) };
            *tally += 1;
            let (machines, worst) = (run.server.machines().count(), run.worst_tick.as_secs_f64() * 1e3);
            print_human(&run.failures)?;
            writeln!(out, "{verdict} {name} ({} ticks, {machines} machines, worst tick {worst:.3} ms)", test.ticks)?;
            run.failures.iter().try_for_each(|failure| writeln!(out, "  {failure}"))?;
        }
        // A misspelt filter must not pass for success.
        ensure!(passed + failed > 0 || self.filter.is_none(), "no test's name contains {filter:?}");
        writeln!(out, "{passed} passed, {failed} failed")?;
        Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
