//! The engine's network while it is trained.

use std::thread;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use tabiya_engine::shape::{HEAD_ONE, HEADS, OUTPUT_CENTIPAWNS, WIDTH};

use crate::{
    adam::{Cells, STRIP},
    lesson::{LESSON, Lesson, ROWS},
    sample::Sample,
    strip::Strip,
};

/// The result does not depend on this.
const THREADS: usize = 4;

pub(crate) struct Student {
    strips: Vec<Strip>,
    /// One cell, with a column for each head.
    biases: Cells,
}

impl Student {
    pub(crate) fn new(rng: &mut Rng) -> Student {
        let strips = (0..WIDTH / STRIP).map(|_| Strip::new(rng)).collect();
        Student { strips, biases: Cells::random(1, 0.0, rng) }
    }

    /// The sum of the squared errors in winning chances.
    pub(crate) fn test(&mut self, samples: &[Sample]) -> f32 {
        let outputs = self.outputs(&lessons(samples));
        outputs.iter().zip(samples).map(|(&output, &sample)| miss(output, sample).powi(2)).sum()
    }

    /// Like [`Student::test`], and then takes a step down the gradient of that sum.
    pub(crate) fn learn(&mut self, samples: &[Sample], rate: f32) -> f32 {
        let batch = lessons(samples);
        let (mut slopes, mut error) = (Vec::new(), 0.0);
        for (output, &sample) in self.outputs(&batch).into_iter().zip(samples) {
            let (chances, miss) = (sigmoid(output), miss(output, sample));
            slopes.push(miss * chances * (1.0 - chances));
            error += miss * miss;
        }
        for (&head, slope) in batch.iter().flat_map(|lesson| &lesson.heads).zip(&slopes) {
            self.biases.gradients[0].0[head] += slope;
        }
        self.biases.descend(0, rate);
        self.for_each_strip(|strip| {
            dispatch!(Level::new(), simd => strip.backwards(simd, &batch, &slopes));
            dispatch!(Level::new(), simd => strip.descend(simd, rate));
        });
        error
    }

    /// The file that the engine reads.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let row = |row| self.strips.iter().flat_map(move |strip| strip.row(row));
        let mut bytes: Vec<u8> = (0..ROWS).flat_map(row).map(i8::cast_unsigned).collect();
        for head in 0..HEADS {
            let cells =
                |cell: usize| self.strips.iter().flat_map(move |strip| strip.heads.values[cell].0);
            let bias = self.biases.values[0].0[head];
            for weight in cells(2 * head).chain(cells(2 * head + 1)).chain([bias]) {
                bytes.extend(((weight * f32::from(HEAD_ONE)).round() as i16).to_le_bytes());
            }
        }
        bytes
    }

    fn outputs(&mut self, batch: &[Lesson]) -> Vec<f32> {
        self.for_each_strip(|strip| dispatch!(Level::new(), simd => strip.forwards(simd, batch)));
        let heads = batch.iter().flat_map(|lesson| &lesson.heads);
        let sum = |i: usize| self.strips.iter().map(|strip| strip.outputs[i]).sum::<f32>();
        heads.enumerate().map(|(i, &head)| sum(i) + self.biases.values[0].0[head]).collect()
    }

    fn for_each_strip(&mut self, work: impl Fn(&mut Strip) + Sync) {
        thread::scope(|scope| {
            for share in self.strips.chunks_mut((WIDTH / STRIP).div_ceil(THREADS)) {
                scope.spawn(|| share.iter_mut().for_each(&work));
            }
        });
    }
}

fn lessons(samples: &[Sample]) -> Vec<Lesson> {
    samples.chunks(LESSON).map(Lesson::new).collect()
}

fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// By how much the winning chances of `output` exceed the teacher's.
fn miss(output: f32, sample: Sample) -> f32 {
    sigmoid(output) - sigmoid(f32::from(sample.centipawns()) / f32::from(OUTPUT_CENTIPAWNS))
}

#[test]
fn it_learns_a_few_scores_and_writes_a_whole_file() {
    let samples = [
        ("4k3/8/8/8/8/8/8/R3K3", 500),
        ("r3k3/8/8/8/8/8/8/4K3", -500),
        ("6k1/5ppp/8/8/8/2K5/5PPP/8", 60),
    ];
    let samples = samples
        .map(|(board, score)| Sample::new(&board.parse().unwrap(), shakmaty::Color::White, score));
    let mut student = Student::new(&mut Rng::with_seed(1));
    let errors: Vec<f32> = (0..6).map(|_| student.learn(&samples, 0.001)).collect();
    assert!(student.test(&samples) < errors[1] * 0.9, "{errors:?}");
    assert_eq!(student.to_bytes().len(), ROWS * WIDTH + HEADS * (2 * WIDTH + 1) * 2);
}
