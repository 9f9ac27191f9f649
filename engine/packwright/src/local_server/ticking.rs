//! The thread that owns the world.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    time::{Duration, Instant},
};

use anyhow::Context;
use packwright_net::printable;
use packwright_protocol::TICK_RATE;
use packwright_save::{Autosave, Saved};
use packwright_server::Server;
use packwright_validator::print_human;

use super::reloading::Errand;

const TICK: Duration = Duration::from_millis(1000 / TICK_RATE as u64);

pub(super) enum Order {
    /// Something to do between two ticks.
    Job(Box<dyn FnOnce(&mut Server) + Send>),
    Stop,
}

/// How other threads reach the server.
#[derive(Clone)]
pub(crate) struct Remote {
    pub(super) orders: Sender<Order>,
    pub(super) reloads: SyncSender<Errand>,
}

impl Remote {
    /// Has `job` run between two ticks, unless the server has stopped.
    pub(super) fn tell(&self, job: impl FnOnce(&mut Server) + Send + 'static) {
        _ = self.orders.send(Order::Job(Box::new(job)));
    }

    pub(crate) fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Server) -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let (reply, answer) = mpsc::channel();
        self.tell(move |server| drop(reply.send(job(server))));
        answer.recv().ok().context("the server has stopped")
    }

    /// Has the packs read and loaded again. One request that is waiting stands for any number.
    pub(crate) fn reload(&self) {
        _ = self.reloads.try_send(Errand::Reload);
    }

    pub(super) fn stop(&self) {
        _ = self.orders.send(Order::Stop);
        _ = self.reloads.send(Errand::Stop);
    }
}

pub(super) fn run(
    mut server: Server,
    mut autosave: Option<Autosave>,
    orders: &Receiver<Order>,
    remote: &Remote,
) -> anyhow::Result<()> {
    let (mut due, mut is_failing) = (Instant::now(), false);
    loop {
        if Instant::now() >= due {
            server.tick();
            autosave.iter_mut().for_each(|autosave| save(&mut server, autosave, &mut is_failing));
            report(&mut server);
            if server.take_reload_request() {
                remote.reload();
            }
            // A server that has fallen far behind slows the game down, rather than racing to catch up.
            due = (due + TICK).max(Instant::now() - TICK * TICK_RATE);
        }
        match orders.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(Order::Job(job)) => job(&mut server),
            Err(RecvTimeoutError::Timeout) => {}
            Ok(Order::Stop) | Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    // What players did just before they left still counts.
    server.tick();
    for player in server.online() {
        server.kick(player.key, "the server is stopping");
    }
    report(&mut server);
    autosave.map(|autosave| autosave.finish(&mut server)).transpose()?.into_iter().for_each(log_save);
    Ok(())
}

/// Players hear of every failure, so that those who join later do too, and when saving works again.
fn save(server: &mut Server, autosave: &mut Autosave, is_failing: &mut bool) {
    if server.take_save_request() {
        autosave.hasten();
    }
    let Some(outcome) = autosave.after_tick(server) else { return };
    match (&outcome, std::mem::replace(is_failing, outcome.is_err())) {
        (Ok(_), true) => server.say("The world is being saved again."),
        (Err(_), _) => server.say("The world cannot be saved, so what happens now may be lost. The log says why."),
        _ => {}
    }
    outcome.map_or_else(|error| tracing::error!("{error}"), log_save);
}

fn log_save(Saved { tick }: Saved) {
    tracing::debug!("saved the world at tick {tick}");
}

fn report(server: &mut Server) {
    server.take_log().iter().for_each(|line| tracing::info!("{}", printable(line)));
    // Players have been told, even if there is no terminal.
    drop(print_human(&server.take_mod_faults()));
}
