//! Opens a world's file safely, and keeps it to one process.

use std::{
    fs::{self, File, TryLockError},
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::Arc,
};

use packwright_content::Generation;
use packwright_machines::Region;
use redb::{Database, StorageBackend, backends::InMemoryBackend};

use crate::{FORMAT, Loaded, PlayerFile, SaveError, Saveable, Snapshot, database, error::Fault};

/// Saves only write, so a larger cache would hold nothing of use.
const CACHE_BYTES: usize = 16 << 20;

pub struct Store {
    path: PathBuf,
    /// None for a world that is only in memory.
    lock: Option<File>,
    /// None until the first save, and after a failed one, from which redb recovers by opening again.
    database: Option<Database>,
}

impl Store {
    pub const FILE: &str = "world.redb";

    /// Claims the world in `folder`, which is made if need be. Its file is not written until the first save.
    pub fn open(folder: &Path) -> Result<Self, SaveError> {
        let unreadable = |cause| SaveError::Unreadable { path: folder.into(), cause };
        fs::create_dir_all(folder).map_err(unreadable)?;
        let lock = File::options().create(true).append(true).open(folder.join("world.lock")).map_err(unreadable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: folder.join(Self::FILE), lock: Some(lock), database: None }),
            Err(TryLockError::WouldBlock) => Err(SaveError::InUse(folder.into())),
            Err(TryLockError::Error(cause)) => Err(unreadable(cause)),
        }
    }

    pub fn in_memory() -> Self {
        Self { path: "<memory>".into(), lock: None, database: None }
    }

    /// None if the world has never been saved.
    pub fn load(&self, generation: &Arc<Generation>) -> Result<Option<Loaded>, SaveError> {
        self.read(|database| database::read(database, generation))
    }

    /// Every player that the world knows. It needs no packs.
    pub fn players(&self) -> Result<Vec<PlayerFile>, SaveError> {
        self.read(database::read_players).map(Option::unwrap_or_default)
    }

    /// Takes the place of any player with that key.
    pub fn put_player(&mut self, player: PlayerFile) -> Result<(), SaveError> {
        self.read(|_| Ok(()))?;
        self.change(|database| database::write_player(database, player))
    }

    /// Reads a copy of the file, since even opening one can write to it: what is refused must be left untouched.
    fn read<T>(&self, read: impl FnOnce(&Database) -> Result<T, Fault>) -> Result<Option<T>, SaveError> {
        let damaged = |cause: Fault| SaveError::Damaged { path: self.path.clone(), cause: cause.to_string() };
        let copy = match (&self.database, &self.lock) {
            (Some(_), _) => None,
            (None, None) => return Ok(None),
            (None, Some(_)) => match fs::read(&self.path) {
                Ok(bytes) => Some(unless_it_panics(|| open_copy(&bytes)).map_err(damaged)?),
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
                Err(cause) => return Err(SaveError::Unreadable { path: self.path.clone(), cause }),
            },
        };
        let Some(database) = copy.as_ref().or(self.database.as_ref()) else { return Ok(None) };
        match database::format_of(database).map_err(damaged)? {
            format if format > FORMAT => Err(SaveError::Newer { path: self.path.clone(), format }),
            _ => read(database).map(Some).map_err(damaged),
        }
    }

    /// Saves on this thread, all at once.
    pub fn save(&mut self, world: &mut impl Saveable) -> Result<(), SaveError> {
        let (snapshot, regions) = (world.begin_save(), world.continue_save(true).unwrap_or_default());
        self.write(&snapshot, regions.into_iter().map(Ok)).inspect_err(|_| world.save_failed())
    }

    pub(crate) fn write(
        &mut self,
        snapshot: &Snapshot,
        regions: impl Iterator<Item = Result<Region, Fault>>,
    ) -> Result<(), SaveError> {
        self.change(|database| database::write(database, snapshot, regions))
    }

    fn change(&mut self, change: impl FnOnce(&Database) -> Result<(), Fault>) -> Result<(), SaveError> {
        self.try_to(change).map_err(|cause| SaveError::Unwritten { path: self.path.clone(), cause: cause.to_string() })
    }

    fn try_to(&mut self, change: impl FnOnce(&Database) -> Result<(), Fault>) -> Result<(), Fault> {
        let mut builder = Database::builder();
        builder.set_cache_size(CACHE_BYTES);
        let database = match self.database.take() {
            Some(database) => database,
            None if self.lock.is_none() => builder.create_with_backend(InMemoryBackend::new())?,
            None if self.path.try_exists()? => builder.open(&self.path)?,
            None => return self.create(change),
        };
        change(&database)?;
        self.database = Some(database);
        Ok(())
    }

    /// The file gets its name once it holds a whole save, so that a kill leaves either a world or none.
    fn create(&self, change: impl FnOnce(&Database) -> Result<(), Fault>) -> Result<(), Fault> {
        let draft = self.path.with_extension("new");
        File::create(&draft)?;
        let database = Database::create(&draft)?;
        change(&database)?;
        database.close()?;
        fs::rename(draft, &self.path)?;
        // Not every system can sync a folder, and those that cannot need not.
        self.path.parent().into_iter().for_each(|folder| drop(File::open(folder).and_then(|it| it.sync_all())));
        Ok(())
    }
}

fn open_copy(bytes: &[u8]) -> Result<Database, Fault> {
    // redb would take an empty file for a new database.
    if bytes.is_empty() {
        return Err("it is empty".into());
    }
    let backend = InMemoryBackend::new();
    backend.set_len(bytes.len() as u64)?;
    backend.write(0, bytes)?;
    Ok(Database::builder()
        .set_cache_size(CACHE_BYTES)
        .set_check_integrity_on_open(true)
        .create_with_backend(backend)?)
}

fn unless_it_panics<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err("its pages do not fit together".into()))
}
