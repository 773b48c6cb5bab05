//! Turns what a file holds into the bytes that parsers read.

mod block;
#[cfg(feature = "zstd")]
mod frames;
mod peek;
#[cfg_attr(not(feature = "zstd"), allow(dead_code))]
mod pool;
mod source;
#[cfg(any(feature = "gzip", feature = "bzip2"))]
mod streams;
mod unpack;

#[cfg(feature = "zip")]
pub(crate) use self::unpack::damaged;
pub use self::{
    block::Block,
    pool::{Claim, UnpackPool},
    source::Source,
};
