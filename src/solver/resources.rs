//! What a solver keeps from one call to the next.

use std::sync::{Arc, OnceLock};

use super::exact::Pruner;
use super::tables::Store;
use super::threads::Threads;

/// Each is made when it is first needed, and shared by a solver's clones.
#[derive(Clone, Default)]
pub struct Resources {
    pub store: Arc<Store>,
    pub threads: Arc<Threads>,
    pruner: Arc<OnceLock<Pruner>>,
    deep_pruner: Arc<OnceLock<Pruner>>,
}

impl Resources {
    pub fn pruner(&self) -> &Pruner {
        self.pruner.get_or_init(Pruner::new)
    }

    pub fn deep_pruner(&self) -> &Pruner {
        self.deep_pruner.get_or_init(Pruner::deep)
    }
}
