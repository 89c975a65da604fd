//! The data folder: JSON files with a format version, each locked while in use and replaced whole.
//!
//! New contents go to a draft, `NAME.tmp`, which is quick and survives a kill. Another thread then
//! syncs the draft and renames it over the file, so a power cut leaves a whole file, and no move
//! waits for the disk. A complete draft is newer than its file, so it is read in its place.
//!
//! Nothing here stops a game. What goes wrong becomes a notice for the player.

use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Raise it only together with a way to read every earlier format, and a sample in `tests/stored`.
const VERSION: u64 = 2;
/// Twice what the longest game takes.
const MAX_BYTES: u64 = 32 << 20;

pub struct Folder {
    /// `None` if the system has no such folder.
    path: Option<PathBuf>,
    /// What the player has yet to be told.
    pub notices: VecDeque<String>,
    has_failed: bool,
    /// Started by the first write.
    syncer: Option<Syncer>,
}

/// The thread that syncs and renames drafts. It ends at its first error.
struct Syncer {
    /// Each with the number of the change that wrote it.
    drafts: Sender<(Arc<LockedFile>, u64)>,
    thread: JoinHandle<io::Result<()>>,
}

impl Folder {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self {
            path,
            notices: VecDeque::new(),
            has_failed: false,
            syncer: None,
        }
    }

    /// The JSON files whose names start with `prefix`, and when each was last written.
    pub fn list(&mut self, prefix: &str) -> BTreeMap<String, Option<SystemTime>> {
        self.finish_writes();
        let mut files = BTreeMap::new();
        let entries = self.path("").and_then(fs::read_dir);
        for entry in entries.into_iter().flatten().flatten() {
            let name = entry.file_name().into_string().unwrap_or_default();
            let name = name.strip_suffix(".tmp").unwrap_or(&name);
            if name.starts_with(prefix) && name.ends_with(".json") {
                let latest = files.entry(name.to_owned()).or_default();
                let modified = entry.metadata().and_then(|it| it.modified());
                *latest = modified.ok().max(*latest);
            }
        }
        files
    }

    /// The contents of a file. `None` if it is missing, or was damaged and has been set aside.
    pub fn read<T: DeserializeOwned>(&mut self, name: &str) -> io::Result<Option<T>> {
        let path = self.path(name)?;
        if let Contents::Valid(contents) = Contents::read(&draft_of(&path))? {
            return Ok(Some(contents));
        }
        match Contents::read(&path)? {
            Contents::Valid(contents) => Ok(Some(contents)),
            Contents::Missing => Ok(None),
            Contents::Damaged => {
                let aside = set_aside(&path)?;
                let aside = aside.file_name().unwrap_or_default().display();
                self.notify(format!("A file is damaged, and is set aside as {aside}."));
                Ok(None)
            }
        }
    }

    /// The same, but a file that cannot be read is only reported.
    pub fn read_or_notify<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        self.path.as_ref()?;
        let read = self.read(name);
        read.inspect_err(|error| self.notify(format!("Cannot open {name}: {error}.")))
            .ok()?
    }

    /// Whether some running game has locked the file.
    pub fn is_locked(&self, name: &str) -> bool {
        let lock = self.path(name).and_then(|it| File::open(lock_of(&it)));
        lock.is_ok_and(|it| matches!(it.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Locks a file, which need not exist, and reads it. If another process has the lock, this fails
    /// with `WouldBlock`, unless it is to `wait`.
    pub fn lock<T: DeserializeOwned>(
        &mut self,
        name: &str,
        wait: bool,
    ) -> io::Result<(Arc<LockedFile>, Option<T>)> {
        fs::create_dir_all(self.path("")?)?;
        let path = self.path(name)?;
        let lock = File::create(lock_of(&path))?;
        // Other errors mean that the file system has no locks. Saving is still worth it.
        let is_held = || matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        if is_held() {
            // The syncer holds the locks of its drafts.
            self.finish_writes();
            match wait {
                true => lock.lock()?,
                false if is_held() => return Err(ErrorKind::WouldBlock.into()),
                false => {}
            }
        }
        let file = LockedFile {
            path,
            changes: Mutex::new(0),
            _lock: lock,
        };
        // A kill may have left a draft, which the next write would remove.
        if let Contents::<T>::Valid(_) = Contents::read(&draft_of(&file.path))? {
            file.commit(0)?;
        }
        Ok((file.into(), self.read(name)?))
    }

    /// Replaces the contents of a file, without waiting for the disk.
    pub fn write(&mut self, file: &Arc<LockedFile>, contents: &impl Serialize) -> io::Result<()> {
        let mut text = serde_json::to_vec(&Versioned {
            version: VERSION,
            contents,
        })?;
        text.push(b'\n');
        let change = file.write_draft(&text)?;
        let syncer = self.syncer.take().map_or_else(Syncer::start, Ok)?;
        let sent = syncer.drafts.send((Arc::clone(file), change));
        self.syncer = Some(syncer);
        if sent.is_err() {
            self.finish_writes();
        }
        Ok(())
    }

    /// Waits until all that was written is on the disk.
    pub fn finish_writes(&mut self) {
        if let Some(Syncer { drafts, thread }) = self.syncer.take() {
            drop(drafts);
            self.check_saved(thread.join().unwrap_or(Ok(())));
        }
    }

    /// Returns whether a save succeeded. Only the first failure becomes a notice.
    pub fn check_saved(&mut self, result: io::Result<()>) -> bool {
        if let Err(error) = &result
            && !std::mem::replace(&mut self.has_failed, true)
        {
            self.notify(format!("Cannot save: {error}. The game goes on."));
        }
        result.is_ok()
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        let notice = notice.into();
        if !self.notices.contains(&notice) {
            self.notices.push_back(notice);
        }
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        let nowhere = || io::Error::other("there is no data folder; set SLIDE_DATA_DIR");
        Ok(self.path.as_ref().ok_or_else(nowhere)?.join(name))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.finish_writes();
    }
}

impl Syncer {
    fn start() -> io::Result<Self> {
        let (drafts, queue) = mpsc::channel();
        let commit = |(file, change): (Arc<LockedFile>, u64)| file.commit(change);
        let thread = thread::Builder::new().spawn(move || queue.iter().try_for_each(commit))?;
        Ok(Self { drafts, thread })
    }
}

/// A file that only this process may change.
pub struct LockedFile {
    path: PathBuf,
    /// How often it was changed. Holding this keeps a draft from being renamed while it is written.
    changes: Mutex<u64>,
    _lock: File,
}

impl LockedFile {
    pub fn is_named(&self, name: &str) -> bool {
        self.path.ends_with(name)
    }

    pub fn delete(&self) -> io::Result<()> {
        let mut changes = self.changes();
        *changes += 1;
        remove(&self.path)?;
        remove(&draft_of(&self.path))?;
        remove(&lock_of(&self.path))
    }

    /// Returns the number of this change.
    fn write_draft(&self, text: &[u8]) -> io::Result<u64> {
        let (draft, mut changes) = (draft_of(&self.path), self.changes());
        *changes += 1;
        // Overwriting the last draft would wait until it is synced.
        remove(&draft)?;
        let written = File::create_new(&draft)?.write_all(text);
        written.inspect_err(|_| drop(remove(&draft)))?;
        Ok(*changes)
    }

    /// Syncs the draft of a change and renames it over the file, unless a later change has come.
    fn commit(&self, change: u64) -> io::Result<()> {
        let if_latest = || Some(self.changes()).filter(|changes| **changes == change);
        let draft = draft_of(&self.path);
        let Some(opened) = if_latest().map(|_held| File::options().write(true).open(&draft)) else {
            return Ok(());
        };
        opened?.sync_all()?;
        if let Some(_held) = if_latest() {
            fs::rename(&draft, &self.path)?;
        }
        // This makes the new name last too. Not every system can sync a folder.
        let _ = File::open(self.path.with_file_name(".")).and_then(|it| it.sync_all());
        Ok(())
    }

    fn changes(&self) -> MutexGuard<'_, u64> {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u64,
    #[serde(flatten)]
    contents: &'a T,
}

#[derive(Deserialize)]
struct Header {
    version: u64,
}

enum Contents<T> {
    Valid(T),
    Missing,
    Damaged,
}

impl<T: DeserializeOwned> Contents<T> {
    /// A later format is an error, so that the file stays as it is for the release that wrote it.
    fn read(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for a writer.
        if fs::metadata(path).is_ok_and(|it| !it.is_file()) {
            return Ok(Self::Damaged);
        }
        let mut bytes = Vec::new();
        match File::open(path) {
            Err(error) if is_missing(&error) => return Ok(Self::Missing),
            file => file?.take(MAX_BYTES).read_to_end(&mut bytes)?,
        };
        match serde_json::from_slice(&bytes).map(|Header { version }| version) {
            Ok(1..=VERSION) => {
                Ok(serde_json::from_slice(&bytes).map_or(Self::Damaged, Self::Valid))
            }
            Ok(0) | Err(_) => Ok(Self::Damaged),
            Ok(_) => Err(io::Error::other("the file is from a later slide")),
        }
    }
}

fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("tmp")
}

/// A lock on the file itself would be lost when that is replaced.
fn lock_of(path: &Path) -> PathBuf {
    path.with_extension("lock")
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if is_missing(&error) => Ok(()),
        result => result,
    }
}

/// Gives a file a name that nothing reads or overwrites.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names =
        (1..=u32::MAX).map(|number| path.with_added_extension(format!("aside-{number}")));
    let aside = names.find(|name| fs::symlink_metadata(name).is_err());
    let aside = aside.ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, &aside).map(|()| aside)
}

/// Serde's view of a time as seconds, to the millisecond.
pub mod seconds {
    use std::time::Duration;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    /// Thirty years. More is damage, and might overflow a clock.
    const MAX: f64 = 1e9;

    pub fn serialize<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(time.as_millis() as f64 / 1000.0)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
        match f64::deserialize(deserializer)? {
            seconds @ 0.0..=MAX => Ok(Duration::from_millis((seconds * 1000.0).round() as u64)),
            _ => Err(D::Error::custom("no such time")),
        }
    }
}
