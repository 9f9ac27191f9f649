//! A server's key is trusted when it is first seen, and must then stay the same.

use std::{collections::BTreeMap, path::Path};

use packwright_protocol::PlayerKey;

use crate::{
    NetError,
    files::{self, WrittenKey},
};

const HEADING: &str = "# The key that each server had when you first joined it. Delete a line to accept a new key.\n";

pub(super) fn check(file: &Path, address: String, offered: PlayerKey) -> Result<(), NetError> {
    let mut all: BTreeMap<String, WrittenKey> = files::read_toml(file)?;
    match all.insert(address.clone(), WrittenKey(offered)) {
        None => files::write_toml(file, HEADING, &all),
        Some(WrittenKey(known)) if known == offered => Ok(()),
        Some(WrittenKey(known)) => Err(NetError::KeyChanged { address, known, offered, file: file.into() }),
    }
}
