#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod encoding;
mod find;
mod name;
mod packing;
mod read;
mod write;

pub use crate::{
    encoding::{BOM, Encoding, UnknownEncoding, text},
    find::{Files, Progress},
    name::{ending, form_ending, is_dash, is_packed, is_same_place, is_stream},
    packing::has_packed_content,
    read::{Block, Claim, Source, UnpackPool},
    write::{Finished, Lock, Stamp, Writer},
};
