//! How much a set of tables holds, and so when it is built and used.

/// How much a file of tables holds, and so when it is built and used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum TableKind {
    /// Built when a search first needs it.
    Standard,
    /// Built only on request.
    Large,
    /// Many partitions for long searches to choose from, for every goal. Built with the large tables.
    Collection,
}
