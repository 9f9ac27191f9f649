//! The lines that whoever runs a server types at it.

use std::sync::Arc;

use anyhow::{Result, bail};
use packwright_net::{Access, Listing};
use packwright_protocol::{PlayerKey, Profile};

use super::Door;

const HELP: &str = "\
list                  who is online, and who is in players.toml
allow PLAYER [NAME]   lets them join; NAME is a label for a new key
deny PLAYER           disconnects them, and keeps them out
op PLAYER             lets them join, cheat and reload
deop PLAYER           makes an operator a plain player
kick PLAYER [REASON]  disconnects them
reload                reads and loads the packs again
stop                  says goodbye to the players, and stops
PLAYER is a key, or the name of one who is online or listed. Any other line is a command of the game.";

/// Runs an operator's commands, from any thread.
pub struct Console(pub(super) Arc<Door>);

impl Console {
    /// Returns the reply. Stopping is left to the caller, who owns the server.
    pub fn run(&self, line: &str) -> Result<String> {
        let _turn = self.0.turn.lock();
        let line = line.trim().trim_start_matches('/');
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => Ok(String::new()),
            ["help"] => Ok(HELP.into()),
            ["list"] => self.list(),
            ["allow", player, ref name @ ..] if name.len() < 2 => self.grant(player, name.first().copied(), |old| {
                if old == Some(Access::Operator) { Access::Operator } else { Access::Allowed }
            }),
            ["deny", player] => self.grant(player, None, |_| Access::Denied),
            ["op", player] => self.grant(player, None, |_| Access::Operator),
            ["deop", player] => self.demote(player),
            ["kick", player, ref reason @ ..] => self.kick(player, &reason.join(" ")),
            ["reload"] => {
                self.0.remote.reload();
                Ok("reloading".into())
            }
            [verb @ ("allow" | "deny" | "op" | "deop" | "kick"), ..] => {
                bail!("usage: {}", HELP.lines().find(|line| line.starts_with(verb)).unwrap_or_default())
            }
            _ => {
                let line = line.to_owned();
                self.0.remote.ask(move |server| server.console(&line))
            }
        }
    }

    fn online(&self) -> Result<Vec<Profile>> {
        self.0.remote.ask(|server| server.online())
    }

    fn list(&self) -> Result<String> {
        let (online, listed) = (self.online()?, self.0.roster.listings()?);
        let mut lines = vec![format!("{} online", online.len())];
        for Profile { key, name, is_operator } in online {
            lines.push(format!("  {key} {name}{}", if is_operator { " (operator)" } else { "" }));
        }
        lines.push(format!("{} listed", listed.len()));
        lines.extend(listed.iter().map(|(key, it)| format!("  {key} {} ({})", it.name, word_for(it.access))));
        Ok(lines.join("\n"))
    }

    /// Anyone may take a name that is free, so one that could mean two keys means neither.
    fn find(&self, player: &str) -> Result<(PlayerKey, String)> {
        let online = self.online()?.into_iter().map(|it| (it.key, it.name));
        let listed = self.0.roster.listings()?.into_iter().map(|(key, it)| (key, it.name));
        let key = player.parse::<PlayerKey>().ok();
        let mut found = online.chain(listed).filter(|it| Some(it.0) == key || it.1.eq_ignore_ascii_case(player));
        match (found.next(), key) {
            (Some(first), _) if found.all(|other| other.0 == first.0) => Ok(first),
            (Some(_), _) => bail!("more than one player is called {player:?}: give a key, which `list` shows"),
            (None, Some(key)) => Ok((key, String::new())),
            (None, None) => bail!("nobody online or listed is called {player:?}: give their key, of 64 digits"),
        }
    }

    fn grant(
        &self,
        player: &str,
        label: Option<&str>,
        change: impl FnOnce(Option<Access>) -> Access,
    ) -> Result<String> {
        let (key, name) = self.find(player)?;
        label.into_iter().try_for_each(Profile::check_name).map_err(anyhow::Error::msg)?;
        let (name, access) = (label.map_or(name, str::to_owned), change(self.access_of(key)?));
        let reply = format!("{} is now {}", if name.is_empty() { player } else { &name }, word_for(access));
        self.0.roster.set(key, Listing { name, access })?;
        self.0.remote.ask(move |server| match access {
            Access::Denied => server.kick(key, "an operator has denied you this server"),
            _ => server.set_operator(key, access == Access::Operator),
        })?;
        Ok(reply)
    }

    /// It must not let in one who was kept out.
    fn demote(&self, player: &str) -> Result<String> {
        let key = self.find(player)?.0;
        if self.access_of(key)? == Some(Access::Operator) {
            return self.grant(player, None, |_| Access::Allowed);
        }
        // The file may have been edited since they joined.
        self.0.remote.ask(move |server| server.set_operator(key, false))?;
        Ok(format!("{player} is not an operator"))
    }

    fn access_of(&self, key: PlayerKey) -> Result<Option<Access>> {
        Ok(self.0.roster.listings()?.get(&key).map(|listing| listing.access))
    }

    fn kick(&self, player: &str, reason: &str) -> Result<String> {
        let is_meant = |it: &Profile| it.name.eq_ignore_ascii_case(player) || player.parse() == Ok(it.key);
        let Some(Profile { key, name, .. }) = self.online()?.into_iter().find(is_meant) else {
            bail!("{player:?} is not online");
        };
        let reason = if reason.is_empty() { "an operator kicked you" } else { reason }.to_owned();
        self.0.remote.ask(move |server| server.kick(key, &reason))?;
        Ok(format!("kicked {name}"))
    }
}

fn word_for(access: Access) -> &'static str {
    match access {
        Access::Denied => "denied",
        Access::Allowed => "allowed",
        Access::Operator => "an operator",
    }
}
