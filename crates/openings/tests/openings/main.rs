//! Names, trees and books. One test binary, because linking is slow.

mod book;
mod model;
mod names;
mod repertoire;
mod tree;

use tabiya_openings::{
    Tree, TreeBuilder, TreeError, TreeOptions,
    pgn::{
        Reader, Record,
        shakmaty::{CastlingMode, Chess, fen::Fen},
    },
};

fn records(pgn: &[u8]) -> Vec<Record> {
    let (mut reader, mut record) = (Reader::new(pgn), Record::new());
    std::iter::from_fn(|| reader.read_record(&mut record).unwrap().then(|| record.clone()))
        .collect()
}

fn try_tree(pgn: &str, options: TreeOptions) -> Result<Tree, TreeError> {
    let mut builder = TreeBuilder::new(options.clone());
    for record in records(pgn.as_bytes()) {
        builder.add(options.read(&record).unwrap().0)?;
    }
    builder.finish()
}

fn tree_of(pgn: &str, options: TreeOptions) -> Tree {
    try_tree(pgn, options).unwrap()
}

fn written(tree: &Tree) -> Vec<u8> {
    let mut bytes = Vec::new();
    tree.write_book(&mut bytes).unwrap();
    bytes
}

fn position(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap()
}
