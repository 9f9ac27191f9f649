use std::{
    io::{self, BufRead},
    path::PathBuf,
    process::ExitCode,
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use packwright::{Console, DedicatedServer, ServerOptions};
use packwright_net::printable;
use packwright_save::Autosave;
use tracing_subscriber::{fmt, prelude::*};

use super::{NewWorld, Packs, our_log};

/// How soon it is noticed that the server has failed.
const HEALTH_CHECK: Duration = Duration::from_secs(1);

/// Runs a server for remote players, and reloads the packs whenever one of their files is saved
#[derive(clap::Args)]
pub(crate) struct Serve {
    #[command(flatten)]
    packs: Packs,
    /// The folder of the world, the server's key and its list of players. It is made if need be
    #[arg(long, value_name = "DIR")]
    world: PathBuf,
    /// HOST or HOST:PORT, for UDP. Beyond loopback, only the players on the allow list may join
    #[arg(long, value_name = "ADDRESS", default_value_t = format!("127.0.0.1:{}", packwright_net::DEFAULT_PORT))]
    listen: String,
    /// Admit anyone who is not denied
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    new_world: NewWorld,
    /// The ticks from one save to the next, at twenty a second
    #[arg(long, value_name = "TICKS", default_value_t = Autosave::INTERVAL, value_parser = clap::value_parser!(u64).range(1..))]
    save_every: u64,
}

impl Serve {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        tracing_subscriber::registry()
            .with(fmt::layer().with_target(false))
            .with(our_log(tracing::Level::DEBUG))
            .try_init()?;
        let (address, (stop, stops)) = (packwright_net::resolve(&self.listen)?, mpsc::channel());
        let on_signal = stop.clone();
        ctrlc::set_handler(move || _ = on_signal.send(()))?;
        let options = ServerOptions { save_interval: self.save_every, ..self.new_world.options(self.world) };
        let server = DedicatedServer::start(self.packs.read()?, options, address, self.open)?;
        tracing::info!("the server's key is {}", server.key());
        if !self.open && !address.ip().is_loopback() {
            tracing::info!("only players on the allow list may join; type `help` for the commands");
        }
        tracing::info!("listening on {}", server.address());

        let console = server.console();
        thread::Builder::new().name("console".into()).spawn(move || read_commands(&console, &stop))?;
        while stops.recv_timeout(HEALTH_CHECK) == Err(RecvTimeoutError::Timeout) && !server.has_stopped() {}
        tracing::info!("stopping");
        server.stop()?;
        tracing::info!("stopped");
        Ok(ExitCode::SUCCESS)
    }
}

/// The end of the input stops nothing, since a service has none.
fn read_commands(console: &Console, stop: &Sender<()>) {
    for bytes in io::stdin().lock().split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&bytes);
        if line.trim().trim_start_matches('/') == "stop" {
            _ = stop.send(());
            return;
        }
        match console.run(&line) {
            Ok(reply) => reply.lines().for_each(|line| tracing::info!("{}", printable(line))),
            Err(error) => tracing::error!("{error:#}"),
        }
    }
}
