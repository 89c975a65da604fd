//! A set of tables as a file: a header of three words, then the entries as they are in memory.
//!
//! A file is read into memory rather than mapped, so nothing that happens to it after its checksum
//! was checked can reach a search.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use super::memory::OutOfMemory;
use super::plan::Plan;
use super::set::{Layout, Tables};
use crate::solver::watch::Watch;

/// The first word. The second is the version and the third the checksum.
const MAGIC: u64 = u64::from_ne_bytes(*b"slidetbl");
/// To be raised whenever an entry's place or meaning changes. It is stored in the machine's byte
/// order, so a file from a machine with the other order has an unknown version.
const VERSION: u64 = 1;
/// Words are read in pieces that fit the processor's cache, and checksummed while they are there.
const PIECE_WORDS: usize = 1 << 15;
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

/// A file that is being read, in as many sittings as it takes.
pub struct Reader {
    /// Sound once [`Reader::run`] has returned true.
    pub tables: Tables,
    file: File,
    pieces_read: usize,
    checksum: Xxh3,
    expected: u64,
}

impl Reader {
    pub fn open(dir: &Path, plan: Plan) -> Result<Self, Flaw> {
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
        let tables = Tables::empty(plan)?;
        Ok(Self {
            checksum: start_checksum(&tables),
            tables,
            file,
            pieces_read: 0,
            expected,
        })
    }

    /// Reads on until `watch` says to stop. Returns whether the tables are whole and checked.
    pub fn run(&mut self, watch: Watch) -> Result<bool, Flaw> {
        for piece in self
            .tables
            .words
            .chunks_mut(PIECE_WORDS)
            .skip(self.pieces_read)
        {
            if watch.should_stop() {
                return Ok(false);
            }
            fill(&mut self.file, piece)?;
            self.checksum.update(bytemuck::cast_slice(piece));
            self.pieces_read += 1;
        }
        if self.checksum.digest() != self.expected || self.file.read(&mut [0])? > 0 {
            return Err(Flaw::Corrupt);
        }
        Ok(true)
    }
}

/// Whether a file was found sound before `watch` said to stop.
pub fn check(dir: &Path, plan: Plan, watch: Watch) -> Result<bool, Flaw> {
    Reader::open(dir, plan)?.run(watch)
}

/// Writes under a temporary name and then renames, so that a reader, or another writer, only ever
/// meets a whole file. Should the power fail before it reaches the disk, the checksum tells.
pub fn write(dir: &Path, tables: &Tables) -> io::Result<()> {
    let name = tables.plan.file_name();
    let bytes = bytemuck::cast_slice(&tables.words);
    let mut checksum = start_checksum(tables);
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
    file.persist(dir.join(name))?;
    Ok(())
}

/// Removes a temporary file if its writer has died. Where there are no locks to tell, it stays.
pub fn remove_if_abandoned(path: &Path) {
    if path.is_file()
        && let Ok(file) = File::open(path)
        && file.try_lock().is_ok()
    {
        let _ = fs::remove_file(path);
    }
}

/// The checksum also covers what the tables are for, so another plan's file never passes.
fn start_checksum(tables: &Tables) -> Xxh3 {
    let mut checksum = Xxh3::new();
    checksum.update(tables.plan.file_name().as_bytes());
    let mut cover = |words: &[u32]| checksum.update(bytemuck::cast_slice(words));
    match &tables.layout {
        Layout::Steps(partitions) => {
            let patterns = partitions.sections.iter().map(|it| it.pattern);
            patterns.for_each(|it| cover(&[it.cells, it.blank as u32]));
        }
        Layout::Moves(colourings) => colourings.goals.iter().for_each(|it| cover(&[it.0])),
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
