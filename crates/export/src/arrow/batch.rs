//! Gathers rows into one record batch after another.

use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{Field, Schema, SchemaRef};

use super::column::ColumnBuilder;
use crate::{
    Per,
    table::{Layout, RowReader},
};

#[derive(Debug)]
pub(crate) struct BatchBuilder {
    layout: Arc<Layout>,
    schema: SchemaRef,
    /// The columns that a game fills and those that its moves do, each with its place in the table.
    of_game: Vec<(usize, ColumnBuilder)>,
    of_moves: Vec<(usize, ColumnBuilder)>,
    /// Where each row's moves end. In a table per game, all the lists share these offsets.
    move_ends: Vec<usize>,
    bytes: usize,
    /// A batch is full when its cells have had so many bytes.
    most_bytes: usize,
}

impl BatchBuilder {
    pub(crate) fn new(layout: Arc<Layout>, most_bytes: usize) -> BatchBuilder {
        let (mut of_game, mut of_moves, mut fields) = (Vec::new(), Vec::new(), Vec::new());
        for (place, column) in layout.columns.iter().enumerate() {
            let mut builder = ColumnBuilder::new(column.kind);
            let is_list = column.is_of_move() && layout.per == Per::Game;
            let empty = builder.finish(is_list.then_some(&[]));
            fields.push(Field::new(&column.name, empty.data_type().clone(), true));
            if column.is_of_move() { &mut of_moves } else { &mut of_game }.push((place, builder));
        }
        let schema = Arc::new(Schema::new(fields));
        BatchBuilder {
            layout,
            schema,
            of_game,
            of_moves,
            move_ends: Vec::new(),
            bytes: 0,
            most_bytes,
        }
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }

    /// Takes rows until there are no more, or until it has a full batch to give.
    pub(crate) fn fill(&mut self, rows: &mut RowReader<'_>) -> Option<RecordBatch> {
        let bytes_before = rows.bytes_left();
        while let Some(mut row) = rows.next_row() {
            for (_, column) in &mut self.of_game {
                column.append(&mut row.of_game);
            }
            let mut moves = row.moves;
            if let Some(values) = &self.layout.in_slots {
                let slots = row.of_moves.next_slots(moves);
                for ((_, column), &value) in self.of_moves.iter_mut().zip(values) {
                    column.append_slots(slots, value);
                }
                // The two differ only for the rows of another table.
                moves = slots.len();
            } else {
                for _ in 0..moves {
                    for (_, column) in &mut self.of_moves {
                        column.append(row.of_moves);
                    }
                }
            }
            self.move_ends.push(self.move_ends.last().unwrap_or(&0) + moves);
            if self.bytes + (bytes_before - rows.bytes_left()) >= self.most_bytes {
                return self.finish();
            }
        }
        self.bytes += bytes_before - rows.bytes_left();
        None
    }

    /// The rows so far, if there are any.
    pub(crate) fn finish(&mut self) -> Option<RecordBatch> {
        if self.move_ends.is_empty() {
            return None;
        }
        let list_ends = (self.layout.per == Per::Game).then_some(self.move_ends.as_slice());
        let of_game = self.of_game.iter_mut().map(|(place, it)| (*place, it.finish(None)));
        let of_moves = self.of_moves.iter_mut().map(|(place, it)| (*place, it.finish(list_ends)));
        let mut columns: Vec<_> = of_game.chain(of_moves).collect();
        columns.sort_by_key(|&(place, _)| place);
        let columns = columns.into_iter().map(|(_, array)| array).collect();

        self.move_ends.clear();
        self.bytes = 0;
        let batch = RecordBatch::try_new(self.schema(), columns);
        Some(batch.expect("the schema is made from these builders, and each gets every row"))
    }
}
