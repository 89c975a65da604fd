//! What all of a solver's calls share.

use std::sync::Arc;

use super::pdb::Store;
use super::threads::Threads;

/// The tables and the cores, which a solver keeps from one call to the next and shares with its
/// clones.
#[derive(Clone, Default)]
pub struct Resources {
    pub store: Arc<Store>,
    pub threads: Arc<Threads>,
}
