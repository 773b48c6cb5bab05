//! The scores that other programs leave in comments.
