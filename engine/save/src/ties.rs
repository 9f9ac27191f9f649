//! The table of who owns what and who trades with whom. A world from before there was one opens with no ties.

use packwright_actors::{PlayerKey, Seat, Ties};
use redb::{ReadTransaction, TableDefinition, TableError, WriteTransaction};
use serde::{Deserialize, Serialize};

use crate::error::Fault;

const TIES: TableDefinition<'_, (), &[u8]> = TableDefinition::new("ties");

type Key = [u8; 32];

/// As postcard lays it out. It never changes.
#[derive(Serialize, Deserialize)]
struct Stored {
    owners: Vec<([i32; 3], Key)>,
    invitations: Vec<(Key, Key, u64)>,
    seats: Vec<(Key, Key, u64, bool)>,
}

pub(crate) fn write(transaction: &WriteTransaction, Ties { owners, invitations, seats }: &Ties) -> Result<(), Fault> {
    let stored = Stored {
        owners: owners.iter().map(|(cell, owner)| (*cell, owner.0)).collect(),
        invitations: invitations.iter().map(|(host, (guest, end))| (host.0, guest.0, *end)).collect(),
        seats: seats.iter().map(|(key, it)| (key.0, it.partner.0, it.terms, it.has_confirmed)).collect(),
    };
    transaction.open_table(TIES)?.insert((), &*postcard::to_stdvec(&stored)?)?;
    Ok(())
}

pub(crate) fn read(transaction: &ReadTransaction) -> Result<Ties, Fault> {
    let table = match transaction.open_table(TIES) {
        Err(TableError::TableDoesNotExist(_)) => return Ok(Ties::default()),
        table => table?,
    };
    let bytes = table.get_owned(())?.ok_or("its table of owners is empty")?;
    let Stored { owners, invitations, seats } = postcard::from_bytes(bytes.value())?;
    let seat = |(key, partner, terms, has_confirmed)| {
        (PlayerKey(key), Seat { partner: PlayerKey(partner), terms, has_confirmed })
    };
    let ties = Ties {
        owners: owners.into_iter().map(|(cell, owner)| (cell, PlayerKey(owner))).collect(),
        invitations: invitations
            .into_iter()
            .map(|(host, guest, end)| (PlayerKey(host), (PlayerKey(guest), end)))
            .collect(),
        seats: seats.into_iter().map(seat).collect(),
    };
    let is_paired =
        |(key, seat): (&PlayerKey, &Seat)| ties.seats.get(&seat.partner).is_some_and(|it| it.partner == *key);
    if ties.seats.iter().all(is_paired) { Ok(ties) } else { Err("a trade makes no sense".into()) }
}
