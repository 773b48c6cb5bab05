//! `tabiya match` and `tabiya elo`.

pub(crate) mod elo;
pub(crate) mod play;
