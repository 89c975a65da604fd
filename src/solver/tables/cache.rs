//! The folder of table files, as a user sees it.

use std::path::PathBuf;
use std::{fs, io};

use super::file::{self, TEMPORARY_SUFFIX};
use super::grade::TableKind;
use super::plan::{Family, Plan};
use crate::puzzle::Metric;
use crate::solver::watch::Watch;

/// A folder where a [`Solver`](crate::Solver) keeps its tables. Other files in it are left alone.
///
/// ```
/// use slide::{Goal, Metric, Size, Solver, TableCache};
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
/// for table in slide::TableCache::new("tables").list()? {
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
    plan: Plan,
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
            serves: owned.plan.to_string(),
            metric: owned.plan.family.metric,
            kind: owned.plan.kind,
            problem: if owned.temporary {
                Some("is unfinished".to_owned())
            } else {
                let flaw = file::check(&self.dir, owned.plan, Watch::NEVER).err();
                flaw.map(|flaw| flaw.to_string())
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

    /// Removes what builds that were killed have left.
    pub(super) fn sweep(&self) {
        let unfinished = self.owned().into_iter().flatten().filter(|it| it.temporary);
        unfinished.for_each(|it| file::remove_if_abandoned(&it.path));
    }

    fn owned(&self) -> io::Result<Vec<Owned>> {
        let plans = Family::all().flat_map(Family::plans);
        let plans: Vec<_> = plans.map(|plan| (plan.file_name(), plan)).collect();
        let mut owned = Vec::new();
        for entry in unless_gone(fs::read_dir(&self.dir))?.into_iter().flatten() {
            let entry = entry?;
            let name = entry.file_name();
            let ours = plans.iter().find_map(|(whole, plan)| {
                let rest = name.to_str()?.strip_prefix(whole)?;
                let temporary = rest.starts_with('.') && rest.ends_with(TEMPORARY_SUFFIX);
                (rest.is_empty() || temporary).then_some((*plan, temporary))
            });
            if let Some((plan, temporary)) = ours
                && let Some(metadata) = unless_gone(entry.metadata())?
                && !metadata.is_dir()
            {
                owned.push(Owned {
                    path: entry.path(),
                    bytes: metadata.len(),
                    plan,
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
