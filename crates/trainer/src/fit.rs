//! The course of training: which samples come when, and at what rate they are learnt.

use fastrand::Rng;

use crate::{
    Result,
    lesson::likeness,
    sample::{SAMPLE_BYTES, Sample},
    student::Student,
};

/// The samples behind one step.
const BATCH: usize = 16_384;
const PEAK_RATE: f32 = 0.003;
/// The rate rises over this many steps, while Adam's averages form, and then falls to zero.
const WARM_UP: usize = 300;
/// One sample in this many is kept back, to show whether the rest is learnt by heart.
const TEST_ONE_IN: usize = 500;
/// Neighbours in the file come from one playout. Striding by a prime larger than any file visits
/// each sample once in an epoch, far from its neighbours.
const STRIDE: u64 = 1_000_000_000_039;
const REPORTS: usize = 20;

/// Shows a new network `count` samples, going round `file` as often as that takes.
pub(crate) fn fit(file: &[u8], seed: u64, count: usize) -> Result<Student> {
    let (samples, _) = file.as_chunks::<SAMPLE_BYTES>();
    if samples.len() < TEST_ONE_IN {
        return Err(format!("{} samples are too few", samples.len()).into());
    }
    let (unseen, seen) = samples.split_at(samples.len() / TEST_ONE_IN);
    let unseen: Vec<Sample> = unseen.iter().copied().map(Sample).collect();
    let mut student = Student::new(&mut Rng::with_seed(seed));
    let (steps, mut index, mut errors) = (count.div_ceil(BATCH), 0, Vec::new());
    for step in 1..=steps {
        let next = |_| {
            index = (index + STRIDE) % seen.len() as u64;
            Sample(seen[index as usize])
        };
        let mut batch: Vec<Sample> = (0..BATCH).map(next).collect();
        batch.sort_by_cached_key(likeness);
        let rising = (step as f32 / WARM_UP as f32).min(1.0);
        let rate = PEAK_RATE * rising * (1.0 - step as f32 / steps as f32);
        errors.push(student.learn(&batch, rate));

        if step % steps.div_ceil(REPORTS) == 0 || step == steps {
            let test_error: f32 = unseen.chunks(BATCH).map(|batch| student.test(batch)).sum();
            eprintln!(
                "step {step} of {steps}: off by {:.3} points in training, {:.3} on unseen samples",
                points(errors.iter().sum(), errors.len() * BATCH),
                points(test_error, unseen.len()),
            );
            errors.clear();
        }
    }
    Ok(student)
}

/// The root of the mean squared error, in percentage points of winning chances.
fn points(squared_errors: f32, count: usize) -> f32 {
    100.0 * (squared_errors / count as f32).sqrt()
}
