//! The tables of players' powers, creatures' bonds and items' storage. A world that lacks one opens with none of those.

use std::collections::{BTreeMap, BTreeSet};

use packwright_actors::{Bond, Character, Kind, Powers};
use packwright_content::{Amounts, Order};
use redb::{Key, ReadOnlyTable, ReadTransaction, ReadableTable, TableDefinition, TableError, Value, WriteTransaction};
use serde::{Deserialize, Serialize};

use crate::{Snapshot, error::Fault, records::*, stored};

/// A mark, and a place in [`ORDERS`].
type StoredBond = (u32, u8);

const POWERS: TableDefinition<'_, [u8; 32], &[u8]> = TableDefinition::new("powers");
/// By the number of the entity, which no other is ever given.
const BONDS: TableDefinition<'_, u64, StoredBond> = TableDefinition::new("bonds");
const STORAGES: TableDefinition<'_, u32, &[u8]> = TableDefinition::new("storages");
const ORDERS: [Order; 4] = [Order::Follow, Order::Stay, Order::Roam, Order::Come];

/// As postcard lays it out. It never changes.
#[derive(Serialize, Deserialize)]
struct Stored {
    amounts: BTreeMap<String, u32>,
    learned: BTreeSet<String>,
    cooldowns: BTreeMap<String, u32>,
    switches: BTreeMap<String, u8>,
    layout: [Option<String>; 12],
    armed: Option<u32>,
    opened: u32,
    mount_bond: Option<StoredBond>,
}

fn pack_bond(Bond { mark, order }: Bond) -> StoredBond {
    (mark, code(&ORDERS, order))
}

fn unpack_bond((mark, order): StoredBond) -> Result<Bond, Fault> {
    Ok(Bond { mark, order: pick(&ORDERS, order)? })
}

fn pack(character: &Character) -> Stored {
    let Powers { amounts: Amounts(amounts), learned, cooldowns, switches, layout, armed, opened } =
        character.powers.clone();
    let mount_bond = character.mount.as_ref().and_then(|it| it.bond).map(pack_bond);
    Stored { amounts, learned, cooldowns, switches, layout, armed, opened, mount_bond }
}

fn unpack(stored: Stored, character: &mut Character) -> Result<(), Fault> {
    let Stored { amounts, learned, cooldowns, switches, layout, armed, opened, mount_bond } = stored;
    character.powers = Powers { amounts: Amounts(amounts), learned, cooldowns, switches, layout, armed, opened };
    let bond = mount_bond.map(unpack_bond).transpose()?;
    character.mount.iter_mut().for_each(|mount| mount.bond = bond);
    Ok(())
}

pub(crate) fn write(transaction: &WriteTransaction, snapshot: &Snapshot) -> Result<(), Fault> {
    if snapshot.is_whole {
        transaction.delete_table(BONDS)?;
    }
    let (mut powers, mut bonds) = (transaction.open_table(POWERS)?, transaction.open_table(BONDS)?);
    let mut storages = transaction.open_table(STORAGES)?;
    for (key, resident) in &snapshot.residents {
        powers.insert(key.0, &*postcard::to_stdvec(&pack(&resident.character))?)?;
    }
    for entity in snapshot.entities.iter().flat_map(|(_, all)| all) {
        if let Kind::Creature(creature) = &entity.kind
            && let Some(bond) = creature.bond
        {
            bonds.insert(entity.number, pack_bond(bond))?;
        }
    }
    for (mark, slots) in &snapshot.storages {
        let record = encode(&snapshot.catalog, |packer| Vec::from_iter(slots.iter().map(|it| packer.stack(*it))))?;
        storages.insert(mark, &*record)?;
    }
    Ok(())
}

/// Fills in a snapshot of all the other tables.
pub(crate) fn read(transaction: &ReadTransaction, snapshot: &mut Snapshot) -> Result<(), Fault> {
    if let Some(table) = if_any(transaction, POWERS)? {
        for (key, resident) in &mut snapshot.residents {
            let Some(bytes) = table.get_owned(key.0)? else { continue };
            unpack(postcard::from_bytes(bytes.value())?, &mut resident.character)?;
        }
    }
    if let Some(table) = if_any(transaction, BONDS)? {
        for entity in snapshot.entities.iter_mut().flat_map(|(_, all)| all) {
            let Kind::Creature(creature) = &mut entity.kind else { continue };
            creature.bond = table.get_owned(entity.number)?.map(|it| unpack_bond(it.value())).transpose()?;
        }
    }
    if let Some(table) = if_any(transaction, STORAGES)? {
        for entry in table.iter()? {
            let (mark, bytes) = entry?;
            let slots =
                decode(bytes.value(), &mut snapshot.catalog, |all: Vec<stored::Stack>, names| names.stacks(&all))?;
            snapshot.storages.push((mark.value(), slots));
        }
    }
    Ok(())
}

fn if_any<K: Key, V: Value>(
    transaction: &ReadTransaction,
    table: TableDefinition<'_, K, V>,
) -> Result<Option<ReadOnlyTable<K, V>>, Fault> {
    match transaction.open_table(table) {
        Err(TableError::TableDoesNotExist(_)) => Ok(None),
        table => Ok(Some(table?)),
    }
}
