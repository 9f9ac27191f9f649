//! The world database, and the versioned types that it stores.
