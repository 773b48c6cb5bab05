//! The unit in which threads share a file.

/// Unpacked bytes in a buffer that the reader can take over, which spares copying them.
#[derive(Debug)]
pub struct Block {
    /// It may be longer than the bytes. [Give it back](crate::UnpackPool::recycle) after use.
    pub buffer: Vec<u8>,
    /// How many bytes there are.
    pub len: usize,
}

impl Block {
    /// The most bytes in one. They and what is made of them should stay in a core's own cache.
    pub const LEN: usize = 128 * 1024;
}
