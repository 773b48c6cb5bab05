#![doc = include_str!("../README.md")]

mod document;
mod frame;

pub use crate::document::Document;
