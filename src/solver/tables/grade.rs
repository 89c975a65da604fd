//! How much a set of tables holds, and so when it is built and used.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Grade {
    /// Built when first needed.
    Standard,
    /// Built only on request.
    Large,
    /// Many partitions for long searches to choose from, for every goal. Built with the large tables.
    Collection,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Standard => "standard",
            Self::Large => "large",
            Self::Collection => "collection",
        })
    }
}
