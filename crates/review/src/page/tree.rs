//! The page of an opening tree.
