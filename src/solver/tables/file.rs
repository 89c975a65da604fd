//! A set of tables as a file: a header of three words, then the entries as they are in memory.
//!
//! A file is read into memory, or mapped if it is large and the solver asks for that. Either way
//! all of it is checksummed before any is used.

use std::cmp::Ordering;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use super::grade::TableKind;
use super::memory::{Memory, OutOfMemory};
use super::plan::Plan;
use super::set::{Blueprint, Tables};
use super::words::{Mapping, TableWords};
use crate::solver::watch::Watch;

/// The first word. The second is the version and the third the checksum.
const MAGIC: u64 = u64::from_ne_bytes(*b"slidetbl");
/// To be raised whenever an entry's place or meaning changes. It is stored in the machine's byte
/// order, so a file from a machine with the other order has an unknown version.
const VERSION: u64 = 2;
/// Words are read in pieces that fit the processor's cache, and checksummed while they are there.
const PIECE_WORDS: usize = 1 << 15;
/// Standard tables of more bytes than this are mapped too.
const MOST_COPIED: usize = 100 << 20;
/// Ends the name of a file that is still being written.
pub const TEMPORARY_SUFFIX: &str = ".tmp";

type Header = [u64; 3];

/// Why a file gave no tables.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is not a table file")]
    Foreign,
    #[error("has an unknown format version")]
    Version,
    #[error("is cut short")]
    Short,
    #[error("is corrupted")]
    Corrupt,
    #[error("does not fit in the free memory")]
    Memory,
}

impl From<OutOfMemory> for Flaw {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}

/// How the entries of a large file get into memory. Those of a small one are always copied.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Access {
    #[default]
    Copy,
    Map,
}

/// A file that is being read, in as many sittings as it takes.
pub struct Reader {
    /// Sound once [`Reader::run`] has returned true.
    pub tables: Tables,
    file: File,
    words_read: usize,
    checksum: Xxh3,
    expected: u64,
}

impl Reader {
    pub fn open(dir: &Path, plan: Plan, access: Access) -> Result<Self, Flaw> {
        let (file, blueprint, expected) = open_at_entries(dir, plan)?;
        let is_mapped = access == Access::Map && is_large(plan, &blueprint);
        let map = || Mapping::new(&file, size_of::<Header>(), blueprint.words());
        let words = match is_mapped.then(map).flatten() {
            Some(mapping) => TableWords::Shared(mapping),
            None => TableWords::Own(Memory::zeroed(blueprint.words())?),
        };
        let tables = Tables {
            plan,
            blueprint,
            words,
        };
        Ok(Self {
            checksum: start_checksum(plan, &tables.blueprint),
            tables,
            file,
            words_read: 0,
            expected,
        })
    }

    /// Reads on until `watch` says to stop. Returns whether the tables are whole and checked.
    pub fn run(&mut self, watch: Watch) -> Result<bool, Flaw> {
        let words = &mut self.tables.words;
        while self.words_read < words.len() {
            if watch.should_stop() {
                return Ok(false);
            }
            let piece = self.words_read..words.len().min(self.words_read + PIECE_WORDS);
            self.words_read = piece.end;
            match words {
                TableWords::Own(words) => fill(&mut self.file, &mut words[piece.clone()])?,
                TableWords::Shared(_) if !words.is_intact() => return Err(Flaw::Corrupt),
                TableWords::Shared(_) => {}
            }
            self.checksum.update(bytemuck::cast_slice(&words[piece]));
        }
        if self.checksum.digest() != self.expected {
            return Err(Flaw::Corrupt);
        }
        Ok(true)
    }
}

/// Checks a file's header and length. Returns it ready to read the entries, with their layout and
/// the checksum that they should have.
fn open_at_entries(dir: &Path, plan: Plan) -> Result<(File, Blueprint, u64), Flaw> {
    let path = dir.join(plan.file_name());
    // Opening a pipe would wait for a writer.
    if !fs::metadata(&path)?.is_file() {
        return Err(Flaw::Foreign);
    }
    let mut file = File::open(path)?;
    let mut header = Header::default();
    fill(&mut file, &mut header)?;
    let expected = match header {
        [MAGIC, VERSION, checksum] => checksum,
        [MAGIC, ..] => return Err(Flaw::Version),
        _ => return Err(Flaw::Foreign),
    };
    let blueprint = Blueprint::new(plan)?;
    let len = (size_of::<Header>() + blueprint.bytes()) as u64;
    match file.metadata()?.len().cmp(&len) {
        Ordering::Less => return Err(Flaw::Short),
        Ordering::Greater => return Err(Flaw::Corrupt),
        Ordering::Equal => {}
    }
    Ok((file, blueprint, expected))
}

/// Whether a file was found sound before `watch` said to stop. It keeps only a piece at a time.
pub fn check(dir: &Path, plan: Plan, watch: Watch) -> Result<bool, Flaw> {
    let (mut file, blueprint, expected) = open_at_entries(dir, plan)?;
    let (mut checksum, mut buffer) = (start_checksum(plan, &blueprint), vec![0; PIECE_WORDS]);
    for start in (0..blueprint.words()).step_by(PIECE_WORDS) {
        if watch.should_stop() {
            return Ok(false);
        }
        let piece = &mut buffer[..PIECE_WORDS.min(blueprint.words() - start)];
        fill(&mut file, piece)?;
        checksum.update(bytemuck::cast_slice(piece));
    }
    (checksum.digest() == expected)
        .then_some(true)
        .ok_or(Flaw::Corrupt)
}

/// Writes under a temporary name and then renames, so that a reader, or another writer, only ever
/// meets a whole file. Should the power fail before it reaches the disk, the checksum tells.
pub fn write(dir: &Path, tables: &Tables) -> io::Result<()> {
    let name = tables.plan.file_name();
    let bytes = bytemuck::cast_slice(&tables.words);
    let mut checksum = start_checksum(tables.plan, &tables.blueprint);
    checksum.update(bytes);
    let header: Header = [MAGIC, VERSION, checksum.digest()];

    fs::create_dir_all(dir)?;
    let mut file = loop {
        let file = tempfile::Builder::new()
            .prefix(&format!("{name}."))
            .suffix(TEMPORARY_SUFFIX)
            .make_in(dir, |path| File::create_new(path))?;
        // The lock shows that its writer lives. Until then another process may sweep it away.
        let _ = file.as_file().lock();
        if file.path().exists() {
            break file;
        }
    };
    file.write_all(bytemuck::cast_slice(&header))?;
    file.write_all(bytes)?;
    // Where a mapped file can be written at all, this keeps a slip from doing so.
    if cfg!(unix) && is_large(tables.plan, &tables.blueprint) {
        let mut permissions = file.as_file().metadata()?.permissions();
        permissions.set_readonly(true);
        let _ = file.as_file().set_permissions(permissions);
    }
    file.persist(dir.join(name))?;
    Ok(())
}

/// Removes a temporary file if its writer has died. Where there are no locks to tell, it stays.
///
/// The lock is a shared one, since NFS refuses an exclusive lock on a file that is open for reading.
pub fn remove_if_abandoned(path: &Path) {
    if path.is_file()
        && let Ok(file) = File::open(path)
        && file.try_lock_shared().is_ok()
    {
        let _ = fs::remove_file(path);
    }
}

fn is_large(plan: Plan, blueprint: &Blueprint) -> bool {
    plan.kind != TableKind::Standard || blueprint.bytes() > MOST_COPIED
}

/// The checksum also covers what the tables are for, so another plan's file never passes.
fn start_checksum(plan: Plan, blueprint: &Blueprint) -> Xxh3 {
    let mut checksum = Xxh3::new();
    checksum.update(plan.file_name().as_bytes());
    let mut cover = |words: &[u32]| checksum.update(bytemuck::cast_slice(words));
    match blueprint {
        Blueprint::Steps(partitions) => {
            let patterns = partitions.sections.iter().map(|it| it.pattern);
            patterns.for_each(|it| cover(&[it.cells, it.blank as u32]));
        }
        Blueprint::Moves(colourings) => colourings.goals.iter().for_each(|it| cover(&[it.0])),
    }
    checksum
}

fn fill(file: &mut File, words: &mut [u64]) -> Result<(), Flaw> {
    let result = file.read_exact(bytemuck::cast_slice_mut(words));
    result.map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Flaw::Short,
        _ => error.into(),
    })
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;
    use std::path::PathBuf;
    use std::time::SystemTime;

    use tempfile::TempDir;

    use super::*;
    use crate::solver::tables::small_collection;

    /// A folder with a file that is mapped, which is made writable, and the tables in it.
    fn written() -> (TempDir, PathBuf, Tables) {
        let dir = tempfile::tempdir().unwrap();
        let tables = small_collection(&"1 2 3/4 5 6/7 8 0".parse().unwrap());
        write(dir.path(), &tables).unwrap();
        let path = dir.path().join(tables.plan.file_name());
        assert!(fs::metadata(&path).unwrap().permissions().readonly());
        fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        (dir, path, tables)
    }

    #[test]
    fn a_mapped_file_is_checked_to_its_last_bit() {
        let (dir, path, tables) = written();
        let sound = fs::read(&path).unwrap();
        let mut flipped = sound.clone();
        *flipped.last_mut().unwrap() ^= 128;
        for (bytes, expected) in [
            (&sound[..], Ok(true)),
            (&flipped, Err("is corrupted")),
            (&[&sound[..], &[0; 8]].concat(), Err("is corrupted")),
            (&sound[..sound.len() - 8], Err("is cut short")),
        ] {
            fs::write(&path, bytes).unwrap();
            let read = |access| Reader::open(dir.path(), tables.plan, access)?.run(Watch::NEVER);
            let checked = check(dir.path(), tables.plan, Watch::NEVER);
            for found in [checked, read(Access::Copy), read(Access::Map)] {
                let found = found.map_err(|it| it.to_string());
                assert_eq!(found, expected.map_err(str::to_owned));
            }
        }
    }

    #[test]
    fn a_mapping_outlives_its_name_but_knows_when_it_is_written() {
        let (dir, path, tables) = written();
        let file = File::options().write(true).open(&path).unwrap();
        let [mut read, mut unread] =
            [(); 2].map(|()| Reader::open(dir.path(), tables.plan, Access::Map).unwrap());
        assert!(read.run(Watch::NEVER).unwrap());
        let words = read.tables.words;
        assert!(matches!(words, TableWords::Shared(_)));

        write(dir.path(), &tables).unwrap();
        fs::remove_file(path).unwrap();
        assert!(words.is_intact() && *words == *tables.words);

        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert!(!words.is_intact());
        file.set_len(0).unwrap();
        assert!(matches!(unread.run(Watch::NEVER), Err(Flaw::Corrupt)));
    }

    #[test]
    fn a_copy_is_not_touched_when_its_file_is_cut_short() {
        let (dir, path, tables) = written();
        let mut reader = Reader::open(dir.path(), tables.plan, Access::default()).unwrap();
        assert!(reader.run(Watch::NEVER).unwrap());
        fs::write(path, "").unwrap();
        assert!(reader.tables.words.is_intact() && *reader.tables.words == *tables.words);
    }

    #[test]
    fn a_sweep_needs_no_exclusive_lock() {
        let (_dir, path, _) = written();
        let other_sweeper = File::open(&path).unwrap();
        other_sweeper.lock_shared().unwrap();
        remove_if_abandoned(&path);
        assert!(!path.exists());
    }
}
