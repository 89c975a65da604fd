//! The data folder: files of JSON with a format version, replaced whole.
//!
//! Nothing here stops a game. What goes wrong becomes a notice for the player.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Raise it only together with a way to read the files of each earlier one.
const VERSION: u64 = 1;
/// Twice what the longest game takes.
const MOST_BYTES: u64 = 32 << 20;

pub struct Folder {
    /// `None` if the system names no such folder.
    path: Option<PathBuf>,
    /// What the player has yet to be told.
    pub notices: VecDeque<String>,
    has_failed: bool,
}

#[derive(Serialize)]
struct Stamped<'a, T> {
    version: u64,
    #[serde(flatten)]
    contents: &'a T,
}

#[derive(Deserialize)]
struct Stamp {
    version: u64,
}

impl Folder {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self {
            path,
            notices: VecDeque::new(),
            has_failed: false,
        }
    }

    /// Where a file of ours is.
    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        let nowhere = || io::Error::other("there is no data folder; set SLIDE_DATA_DIR");
        Ok(self.path.as_ref().ok_or_else(nowhere)?.join(name))
    }

    /// The same, in a folder that exists.
    pub fn make_path(&self, name: &str) -> io::Result<PathBuf> {
        fs::create_dir_all(self.path("")?)?;
        self.path(name)
    }

    /// The contents of a file. `None` if it is not there, or was no use and has been set aside.
    pub fn read<T: DeserializeOwned>(&mut self, name: &str) -> io::Result<Option<T>> {
        let (path, mut bytes) = (self.path(name)?, Vec::new());
        match fs::metadata(&path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            // Opening a pipe would wait for a writer.
            Ok(file) if !file.is_file() => {}
            _ => {
                _ = File::open(&path)?
                    .take(MOST_BYTES)
                    .read_to_end(&mut bytes)?
            }
        }
        let fault = match (
            serde_json::from_slice(&bytes),
            serde_json::from_slice(&bytes),
        ) {
            (Ok(Stamp { version: VERSION }), Ok(contents)) => return Ok(Some(contents)),
            (Ok(Stamp { version }), _) if version > VERSION => "is from a later slide",
            _ => "is damaged",
        };
        let aside = set_aside(&path)?;
        let aside = aside.file_name().unwrap_or_default().display();
        self.notices
            .push_back(format!("A file {fault}, and is set aside as {aside}."));
        Ok(None)
    }

    /// Replaces a file, so that nobody ever meets half of it. The new one stays locked for as long
    /// as the handle is kept.
    pub fn write(&self, name: &str, contents: &impl Serialize) -> io::Result<File> {
        let mut text = serde_json::to_vec(&Stamped {
            version: VERSION,
            contents,
        })?;
        text.push(b'\n');
        let (path, draft) = (self.make_path(name)?, self.path(&format!("{name}.tmp"))?);
        let write = || {
            let mut file = File::create(&draft)?;
            // Where there are no locks, two games may each resume the same one.
            let _ = file.lock();
            file.write_all(&text)?;
            fs::rename(&draft, &path).map(|()| file)
        };
        write().inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    /// The value, or else a notice, unless there has been one already.
    pub fn or_notice<T>(&mut self, result: io::Result<T>) -> Option<T> {
        if let Err(error) = &result
            && !std::mem::replace(&mut self.has_failed, true)
        {
            self.notices
                .push_back(format!("Cannot save: {error}. The game goes on."));
        }
        result.ok()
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
    const MOST: f64 = 1e9;

    pub fn serialize<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(time.as_millis() as f64 / 1000.0)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
        match f64::deserialize(deserializer)? {
            seconds @ 0.0..=MOST => Ok(Duration::from_millis((seconds * 1000.0).round() as u64)),
            _ => Err(D::Error::custom("no such time")),
        }
    }
}
