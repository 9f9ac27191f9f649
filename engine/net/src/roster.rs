//! Who may join a server, and who may run it.

use std::{collections::BTreeMap, path::PathBuf};

use packwright_protocol::PlayerKey;
use serde::{Deserialize, Serialize};

use crate::{
    NetError,
    files::{self, WrittenKey},
};

const HEADING: &str = "\
# Who may join. An edit counts from that player's next join. The console rewrites this file, without your comments.
#
#   [player.KEY]
#   name = \"Ada\"        # only a label
#   access = \"allowed\"  # or \"operator\", or \"denied\"
";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    /// Refused even by an open server.
    Denied,
    #[default]
    Allowed,
    Operator,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Listing {
    pub name: String,
    pub access: Access,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    player: BTreeMap<WrittenKey, Listing>,
}

/// A file of players. It is read for each question, so it may be edited while the server runs.
pub struct Roster {
    path: PathBuf,
    is_open: bool,
}

impl Roster {
    /// Checks the file, or starts one. If `is_open`, players who are not listed may join.
    pub fn load_or_create(path: PathBuf, is_open: bool) -> Result<Self, NetError> {
        let written: Written = files::read_toml(&path)?;
        if !path.exists() {
            files::write_toml(&path, HEADING, &written)?;
        }
        Ok(Self { path, is_open })
    }

    pub fn listings(&self) -> Result<BTreeMap<PlayerKey, Listing>, NetError> {
        let Written { player } = files::read_toml(&self.path)?;
        Ok(player.into_iter().map(|(WrittenKey(key), listing)| (key, listing)).collect())
    }

    /// A file with a mistake is left as it is.
    pub fn set(&self, key: PlayerKey, listing: Listing) -> Result<(), NetError> {
        let mut written: Written = files::read_toml(&self.path)?;
        written.player.insert(WrittenKey(key), listing);
        files::write_toml(&self.path, HEADING, &written)
    }

    /// Whether this player is an operator, or else why they may not join, in words for them.
    pub fn admit(&self, key: PlayerKey) -> Result<bool, String> {
        let listings = self.listings().map_err(|error| {
            tracing::error!("{error}");
            "the server cannot read its list of players"
        })?;
        match listings.get(&key).map(|listing| listing.access) {
            Some(Access::Denied) => Err("an operator has denied you this server".into()),
            None if !self.is_open => {
                Err(format!("you are not on the allow list: ask an operator to run `allow {key}`"))
            }
            access => Ok(access == Some(Access::Operator)),
        }
    }
}
