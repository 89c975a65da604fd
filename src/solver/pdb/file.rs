//! The cache folder and its files. A file is a header of three words, and then the entries as they
//! are in memory.
//!
//! A file is read into memory, or mapped if it is large and the solver asks for that. Either way
//! all of it is checksummed before any is used.

use std::cmp::{Ordering, Reverse};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use xxhash_rust::xxh3::Xxh3;

use super::memory::{Mapping, Memory, OutOfMemoryError, TableWords};
use super::partition::TableKind;
use super::spec::{EXTENSION, Layout, TableSpec, Tables};
use crate::puzzle::Metric;
use crate::solver::watch::Watch;

/// A folder where a [`Solver`](crate::Solver) keeps its tables. Other files in it are left alone.
///
/// ```
/// use slide::solver::TableCache;
/// use slide::{Goal, Metric, Size, Solver};
///
/// let dir = tempfile::tempdir()?;
/// let goal = Goal::Last.board(Size::new(3, 3)?)?;
/// Solver::new().with_cache(dir.path()).build_tables(&goal, Metric::Steps, &())?;
///
/// let cache = TableCache::new(dir.path());
/// assert_eq!(cache.list()?[0].problem, None);
/// assert_eq!(cache.clear()?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableCache {
    dir: PathBuf,
}

/// One file of tables.
///
/// ```
/// for table in slide::solver::TableCache::new("tables").list()? {
///     println!("{} bytes for {}", table.bytes, table.serves);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableInfo {
    /// Where it is.
    pub path: PathBuf,
    /// Its length.
    pub bytes: u64,
    /// The sizes and goals that it serves, in words.
    pub serves: String,
    /// What the searches that use it count.
    pub metric: Metric,
    /// How much it holds, and when it is built.
    pub kind: TableKind,
    /// Why it is not used, in words that follow its name, such as "is cut short".
    pub problem: Option<String>,
}

/// One of our own files.
struct Owned {
    path: PathBuf,
    bytes: u64,
    modified: Option<SystemTime>,
    spec: TableSpec,
    temporary: bool,
}

impl TableCache {
    /// The cache in a folder, which need not exist.
    pub fn new(dir: impl Into<PathBuf>) -> Self {
        Self { dir: dir.into() }
    }

    /// The table files, by name. Each is read in full to check it.
    pub fn list(&self) -> io::Result<Vec<TableInfo>> {
        let describe = |owned: Owned| TableInfo {
            path: owned.path,
            bytes: owned.bytes,
            serves: owned.spec.to_string(),
            metric: owned.spec.family.metric,
            kind: owned.spec.kind,
            problem: if owned.temporary {
                Some("is unfinished".to_owned())
            } else {
                let error = check(&self.dir, owned.spec, Watch::NEVER).err();
                error.map(|error| error.to_string())
            },
        };
        Ok(self.owned()?.into_iter().map(describe).collect())
    }

    /// Removes the table files, unfinished ones too, and returns how many there were.
    pub fn clear(&self) -> io::Result<usize> {
        let owned = self.owned()?;
        for file in &owned {
            unless_gone(fs::remove_file(&file.path))?;
        }
        Ok(owned.len())
    }

    /// Removes the temporary files of builds that were killed. There is no end to the targets, so
    /// it also removes the oldest of their tables beyond 400 MiB.
    pub fn sweep(&self) {
        let (mut owned, mut bytes) = (self.owned().unwrap_or_default(), 0);
        owned.sort_by_key(|it| Reverse(it.modified));
        for file in owned {
            if file.temporary {
                remove_if_abandoned(&file.path);
            } else if file.spec.pattern.is_some() {
                bytes += file.bytes;
                if bytes > MAX_TARGET_BYTES {
                    let _ = fs::remove_file(&file.path);
                }
            }
        }
    }

    fn owned(&self) -> io::Result<Vec<Owned>> {
        let mut owned = Vec::new();
        for entry in unless_gone(fs::read_dir(&self.dir))?.into_iter().flatten() {
            let entry = entry?;
            let name = entry.file_name();
            let ours = name.to_str().and_then(|name| {
                let (stem, rest) = name.split_once(EXTENSION)?;
                let temporary = rest.starts_with('.') && rest.ends_with(TEMPORARY_SUFFIX);
                (rest.is_empty() || temporary).then_some((TableSpec::named(stem)?, temporary))
            });
            if let Some((spec, temporary)) = ours
                && let Some(metadata) = unless_gone(entry.metadata())?
                && !metadata.is_dir()
            {
                owned.push(Owned {
                    path: entry.path(),
                    bytes: metadata.len(),
                    modified: metadata.modified().ok(),
                    spec,
                    temporary,
                });
            }
        }
        owned.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(owned)
    }
}

/// Another process may rename or remove a file at any time, and that is no error.
fn unless_gone<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// The first word. The second is the version and the third the checksum.
const MAGIC: u64 = u64::from_ne_bytes(*b"slidetbl");
/// To be raised whenever an entry's place or meaning changes. It is stored in the machine's byte
/// order, so a file from a machine with the other order has an unknown version.
const VERSION: u64 = 2;
/// Words are read in pieces that fit the processor's cache, and checksummed while they are there.
const PIECE_WORDS: usize = 1 << 15;
/// Standard tables of more bytes than this count as large files too.
const MAX_COPIED_BYTES: usize = 100 << 20;
/// How much of the tables for targets a cache keeps, beside the newest.
const MAX_TARGET_BYTES: u64 = 400 << 20;
/// Ends the name of a file that is still being written.
const TEMPORARY_SUFFIX: &str = ".tmp";

type Header = [u64; 3];

/// Why a file gave no tables.
#[derive(Debug, thiserror::Error)]
pub enum TableFileError {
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

impl From<OutOfMemoryError> for TableFileError {
    fn from(_: OutOfMemoryError) -> Self {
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

/// A file that is being read. The reading can be stopped and resumed.
pub struct Reader {
    /// Valid once [`Reader::run`] has returned true.
    pub tables: Tables,
    file: File,
    words_read: usize,
    checksum: Xxh3,
    expected: u64,
}

impl Reader {
    pub fn open(dir: &Path, spec: TableSpec, access: Access) -> Result<Self, TableFileError> {
        let (file, layout, expected) = open_at_entries(dir, spec)?;
        let is_mapped = access == Access::Map && is_large(spec, &layout);
        let map = || Mapping::new(&file, size_of::<Header>(), layout.words());
        let words = match is_mapped.then(map).flatten() {
            Some(mapping) => TableWords::Shared(mapping),
            None => TableWords::Own(Memory::zeroed(layout.words())?),
        };
        let tables = Tables {
            spec,
            layout,
            words,
        };
        Ok(Self {
            checksum: start_checksum(spec, &tables.layout),
            tables,
            file,
            words_read: 0,
            expected,
        })
    }

    /// Reads on until `watch` says to stop. Returns whether the tables are whole and checked.
    pub fn run(&mut self, watch: Watch) -> Result<bool, TableFileError> {
        let words = &mut self.tables.words;
        while self.words_read < words.len() {
            if watch.should_stop() {
                return Ok(false);
            }
            let piece = self.words_read..words.len().min(self.words_read + PIECE_WORDS);
            self.words_read = piece.end;
            match words {
                TableWords::Own(words) => fill(&mut self.file, &mut words[piece.clone()])?,
                TableWords::Shared(_) if !words.is_intact() => return Err(TableFileError::Corrupt),
                TableWords::Shared(_) => {}
            }
            self.checksum.update(bytemuck::cast_slice(&words[piece]));
        }
        if self.checksum.digest() != self.expected {
            return Err(TableFileError::Corrupt);
        }
        Ok(true)
    }
}

/// Checks a file's header and length. Returns it ready to read the entries, with their layout and
/// the checksum that they should have.
fn open_at_entries(dir: &Path, spec: TableSpec) -> Result<(File, Layout, u64), TableFileError> {
    let path = dir.join(spec.file_name());
    // Opening a pipe would wait for a writer.
    if !fs::metadata(&path)?.is_file() {
        return Err(TableFileError::Foreign);
    }
    let mut file = File::open(path)?;
    let mut header = Header::default();
    fill(&mut file, &mut header)?;
    let expected = match header {
        [MAGIC, VERSION, checksum] => checksum,
        [MAGIC, ..] => return Err(TableFileError::Version),
        _ => return Err(TableFileError::Foreign),
    };
    let layout = Layout::new(spec)?;
    let len = (size_of::<Header>() + layout.bytes()) as u64;
    match file.metadata()?.len().cmp(&len) {
        Ordering::Less => return Err(TableFileError::Short),
        Ordering::Greater => return Err(TableFileError::Corrupt),
        Ordering::Equal => {}
    }
    Ok((file, layout, expected))
}

/// Whether a file was found sound before `watch` said to stop. It keeps only a piece at a time.
pub fn check(dir: &Path, spec: TableSpec, watch: Watch) -> Result<bool, TableFileError> {
    let (mut file, layout, expected) = open_at_entries(dir, spec)?;
    let (mut checksum, mut buffer) = (start_checksum(spec, &layout), vec![0; PIECE_WORDS]);
    for start in (0..layout.words()).step_by(PIECE_WORDS) {
        if watch.should_stop() {
            return Ok(false);
        }
        let piece = &mut buffer[..PIECE_WORDS.min(layout.words() - start)];
        fill(&mut file, piece)?;
        checksum.update(bytemuck::cast_slice(piece));
    }
    (checksum.digest() == expected)
        .then_some(true)
        .ok_or(TableFileError::Corrupt)
}

/// Writes under a temporary name and then renames, so that a reader, or another writer, only ever
/// sees a whole file. If the power fails before it reaches the disk, the checksum shows that.
pub fn write(dir: &Path, tables: &Tables) -> io::Result<()> {
    let name = tables.spec.file_name();
    let bytes = bytemuck::cast_slice(&tables.words);
    let mut checksum = start_checksum(tables.spec, &tables.layout);
    checksum.update(bytes);
    let header: Header = [MAGIC, VERSION, checksum.digest()];

    fs::create_dir_all(dir)?;
    let mut file = loop {
        let file = tempfile::Builder::new()
            .prefix(&format!("{name}."))
            .suffix(TEMPORARY_SUFFIX)
            .make_in(dir, |path| File::create_new(path))?;
        // The lock shows that the writer is alive. Until it is taken, another process may remove
        // the file.
        let _ = file.as_file().lock();
        if file.path().exists() {
            break file;
        }
    };
    file.write_all(bytemuck::cast_slice(&header))?;
    file.write_all(bytes)?;
    // A file that may be mapped is made read-only, so that it is not overwritten by accident.
    if cfg!(unix) && is_large(tables.spec, &tables.layout) {
        let mut permissions = file.as_file().metadata()?.permissions();
        permissions.set_readonly(true);
        let _ = file.as_file().set_permissions(permissions);
    }
    file.persist(dir.join(name))?;
    Ok(())
}

/// Removes a temporary file if its writer has died. Where there are no locks to tell, it stays.
///
/// The lock is a shared one, since NFS refuses an exclusive lock on a file that is open for
/// reading.
fn remove_if_abandoned(path: &Path) {
    if path.is_file()
        && let Ok(file) = File::open(path)
        && file.try_lock_shared().is_ok()
    {
        let _ = fs::remove_file(path);
    }
}

fn is_large(spec: TableSpec, layout: &Layout) -> bool {
    spec.kind != TableKind::Standard || layout.bytes() > MAX_COPIED_BYTES
}

/// The checksum also covers what the tables are for, so a file of other tables never passes.
fn start_checksum(spec: TableSpec, layout: &Layout) -> Xxh3 {
    let mut checksum = Xxh3::new();
    checksum.update(spec.file_name().as_bytes());
    let mut cover = |words: &[u32]| checksum.update(bytemuck::cast_slice(words));
    match layout {
        Layout::Steps(partitions) => {
            let patterns = partitions.sections.iter().map(|it| it.pattern);
            patterns.for_each(|it| cover(&[it.cells, it.blank as u32]));
        }
        Layout::Moves(colourings) => colourings.goals.iter().for_each(|it| cover(&[it.0])),
        // The name says it all.
        Layout::Target(_) => {}
    }
    checksum
}

fn fill(file: &mut File, words: &mut [u64]) -> Result<(), TableFileError> {
    let result = file.read_exact(bytemuck::cast_slice_mut(words));
    result.map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => TableFileError::Short,
        _ => error.into(),
    })
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use tempfile::TempDir;

    use super::*;
    use crate::solver::pdb::spec::small_collection;

    /// A folder with a file that is mapped, which is made writable, and the tables in it.
    fn written() -> (TempDir, PathBuf, Tables) {
        let dir = tempfile::tempdir().unwrap();
        let tables = small_collection(&"1 2 3/4 5 6/7 8 0".parse().unwrap());
        write(dir.path(), &tables).unwrap();
        let path = dir.path().join(tables.spec.file_name());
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
            let read = |access| Reader::open(dir.path(), tables.spec, access)?.run(Watch::NEVER);
            let checked = check(dir.path(), tables.spec, Watch::NEVER);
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
            [(); 2].map(|()| Reader::open(dir.path(), tables.spec, Access::Map).unwrap());
        assert!(read.run(Watch::NEVER).unwrap());
        let words = read.tables.words;
        assert!(matches!(words, TableWords::Shared(_)));

        write(dir.path(), &tables).unwrap();
        fs::remove_file(path).unwrap();
        assert!(words.is_intact() && *words == *tables.words);

        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert!(!words.is_intact());
        file.set_len(0).unwrap();
        assert!(matches!(
            unread.run(Watch::NEVER),
            Err(TableFileError::Corrupt)
        ));
    }

    #[test]
    fn a_copy_is_not_touched_when_its_file_is_cut_short() {
        let (dir, path, tables) = written();
        let mut reader = Reader::open(dir.path(), tables.spec, Access::default()).unwrap();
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
