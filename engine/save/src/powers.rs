//! The table of players' powers. A world from before there was one opens with none.

use std::collections::BTreeMap;

use packwright_actors::{PlayerKey, Powers};
use packwright_content::Amounts;
use redb::{ReadTransaction, TableDefinition, TableError, WriteTransaction};
use serde::{Deserialize, Serialize};

use crate::{Resident, Snapshot, error::Fault};

const POWERS: TableDefinition<'_, [u8; 32], &[u8]> = TableDefinition::new("powers");

/// As postcard lays it out. It never changes.
#[derive(Serialize, Deserialize)]
struct Stored {
    amounts: BTreeMap<String, u32>,
}

pub(crate) fn write(transaction: &WriteTransaction, snapshot: &Snapshot) -> Result<(), Fault> {
    let mut table = transaction.open_table(POWERS)?;
    for (key, resident) in &snapshot.residents {
        let Powers { amounts } = resident.character.powers.clone();
        table.insert(key.0, &*postcard::to_stdvec(&Stored { amounts: amounts.0 })?)?;
    }
    Ok(())
}

pub(crate) fn read(transaction: &ReadTransaction, residents: &mut [(PlayerKey, Resident)]) -> Result<(), Fault> {
    let table = match transaction.open_table(POWERS) {
        Err(TableError::TableDoesNotExist(_)) => return Ok(()),
        table => table?,
    };
    for (key, resident) in residents {
        let Some(bytes) = table.get_owned(key.0)? else { continue };
        let Stored { amounts } = postcard::from_bytes(bytes.value())?;
        resident.character.powers = Powers { amounts: Amounts(amounts) };
    }
    Ok(())
}
