//! The tables of a world's file, and what each holds.

use std::sync::Arc;

use glam::IVec2;
use packwright_content::{Catalog, Generation};
use packwright_machines::{Layout, Region};
use packwright_recipe_book::Books;
use packwright_world::column_of;
use redb::{Database, ReadableDatabase, ReadableTable, TableDefinition};

use crate::{FORMAT, Loaded, PlayerFile, Snapshot, books, error::Fault, records::*, stored};

/// Every format has this table, with its version under `()`.
const VERSION: TableDefinition<'_, (), u32> = TableDefinition::new("packwright format");
const GLOBALS: TableDefinition<'_, (), &[u8]> = TableDefinition::new("globals");
const SECTIONS: TableDefinition<'_, [i32; 3], &[u8]> = TableDefinition::new("sections");
const MACHINES: TableDefinition<'_, u32, &[u8]> = TableDefinition::new("machines");
const ENTITIES: TableDefinition<'_, [i32; 2], &[u8]> = TableDefinition::new("entities");
const PLAYERS: TableDefinition<'_, [u8; 32], &[u8]> = TableDefinition::new("players");
/// By player, as NBT. A world or a player with none has the defaults.
const BOOKS: TableDefinition<'_, [u8; 32], &[u8]> = TableDefinition::new("recipe books");

pub(crate) fn format_of(database: &Database) -> Result<u32, Fault> {
    Ok(database.begin_read()?.open_table(VERSION)?.get(())?.ok_or("it has no format version")?.value())
}

/// One transaction. It is dropped if `regions` gives an error.
pub(crate) fn write(
    database: &Database,
    snapshot: &Snapshot,
    regions: impl Iterator<Item = Result<Region, Fault>>,
) -> Result<(), Fault> {
    let (transaction, catalog) = (database.begin_write()?, &snapshot.catalog);
    if snapshot.is_whole {
        transaction.delete_table(MACHINES)?;
        transaction.delete_table(ENTITIES)?;
    }
    transaction.open_table(VERSION)?.insert((), FORMAT)?;
    crate::powers::write(&transaction, snapshot)?;
    crate::ties::write(&transaction, &snapshot.globals.ties)?;
    transaction.open_table(GLOBALS)?.insert((), &*encode(catalog, |_| pack_globals(&snapshot.globals))?)?;
    {
        let (mut sections, mut players) = (transaction.open_table(SECTIONS)?, transaction.open_table(PLAYERS)?);
        let (mut entities, mut machines) = (transaction.open_table(ENTITIES)?, transaction.open_table(MACHINES)?);
        for (position, section) in &snapshot.sections {
            sections.insert(position.to_array(), &*encode(catalog, |it| pack_section(*position, section, it))?)?;
        }
        for (key, resident) in &snapshot.residents {
            players.insert(key.0, &*encode(catalog, |packer| pack_resident(*key, resident, packer))?)?;
            write_books(&transaction, key.0, &resident.books)?;
        }
        for (column, all) in &snapshot.entities {
            let record = encode(catalog, |packer| all.iter().map(|it| pack_entity(it, packer)).collect::<Vec<_>>())?;
            match all.is_empty() {
                true => entities.remove(column.to_array())?,
                false => entities.insert(column.to_array(), &*record)?,
            };
        }
        let kinds = Layout::all(catalog.generation());
        for region in regions {
            let (number, images) = region?;
            machines.insert(number, &*encode(catalog, |packer| pack_region(&images, &kinds, packer))?)?;
        }
    }
    Ok(transaction.commit()?)
}

pub(crate) fn read(database: &Database, generation: &Arc<Generation>) -> Result<Loaded, Fault> {
    let (transaction, mut catalog) = (database.begin_read()?, Catalog::new(generation.clone()));
    let globals = transaction.open_table(GLOBALS)?.get_owned(())?.ok_or("it has no save")?;
    let mut globals = decode(globals.value(), &mut catalog, unpack_globals)?;
    globals.ties = crate::ties::read(&transaction)?;
    let column = |all: Vec<stored::Entity>, names: &Unpacker<'_>| {
        let all = all.into_iter().map(|it| unpack_entity(it, names)).collect::<Result<Vec<_>, _>>()?;
        Ok((all.first().map_or(IVec2::ZERO, |it| column_of(it.body.cell())), all))
    };
    let (mut sections, mut entities, mut residents, mut machines) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    each(&transaction, SECTIONS, |bytes| decode(bytes, &mut catalog, unpack_section).map(|it| sections.push(it)))?;
    each(&transaction, ENTITIES, |bytes| decode(bytes, &mut catalog, column).map(|it| entities.push(it)))?;
    each(&transaction, PLAYERS, |bytes| decode(bytes, &mut catalog, unpack_resident).map(|it| residents.push(it)))?;
    for (key, resident) in &mut residents {
        resident.books = read_books(&transaction, key.0)?;
    }
    each(&transaction, MACHINES, |bytes| decode(bytes, &mut catalog, unpack_region).map(|it| machines.push(it)))?;
    let mut snapshot =
        Snapshot { catalog, is_whole: true, globals, sections, entities, residents, storages: Vec::new() };
    crate::powers::read(&transaction, &mut snapshot)?;
    Ok(Loaded { snapshot, machines })
}

fn seed_of(transaction: &redb::ReadTransaction) -> Result<u64, Fault> {
    let globals = transaction.open_table(GLOBALS)?.get_owned(())?.ok_or("it has no save")?;
    Ok(from_bytes::<stored::Globals>(globals.value())?.body.seed)
}

pub(crate) fn read_players(database: &Database) -> Result<Vec<PlayerFile>, Fault> {
    let (transaction, mut players) = (database.begin_read()?, Vec::new());
    let seed = Some(seed_of(&transaction)?);
    each(&transaction, PLAYERS, |bytes| {
        let record = from_bytes::<stored::Player>(bytes)?;
        let books = Some(read_books(&transaction, record.body.key)?);
        players.push(PlayerFile { record, seed, books, warnings: Vec::new() });
        Ok(())
    })?;
    Ok(players)
}

/// In a land of another seed, their position could be inside a hill or high above one.
pub(crate) fn write_player(
    database: &Database,
    PlayerFile { mut record, seed, books, .. }: PlayerFile,
) -> Result<(), Fault> {
    let is_same_land = seed == Some(seed_of(&database.begin_read()?)?);
    record.body.body.take_if(|_| !is_same_land);
    let transaction = database.begin_write()?;
    transaction.open_table(PLAYERS)?.insert(record.body.key, &*to_bytes(&record)?)?;
    books.iter().try_for_each(|books| write_books(&transaction, record.body.key, books))?;
    Ok(transaction.commit()?)
}

fn write_books(transaction: &redb::WriteTransaction, key: [u8; 32], all: &Books) -> Result<(), Fault> {
    transaction.open_table(BOOKS)?.insert(key, &*books::to_bytes(all)?)?;
    Ok(())
}

fn read_books(transaction: &redb::ReadTransaction, key: [u8; 32]) -> Result<Books, Fault> {
    match transaction.open_table(BOOKS) {
        Err(redb::TableError::TableDoesNotExist(_)) => Ok(Books::default()),
        table => table?.get(key)?.map_or_else(|| Ok(Books::default()), |it| books::from_bytes(it.value())),
    }
}

fn each<K: redb::Key + 'static>(
    transaction: &redb::ReadTransaction,
    table: TableDefinition<'_, K, &'static [u8]>,
    mut visit: impl FnMut(&[u8]) -> Result<(), Fault>,
) -> Result<(), Fault> {
    transaction.open_table(table)?.iter()?.try_for_each(|entry| visit(entry?.1.value()))
}
