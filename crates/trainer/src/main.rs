//! Makes the engine's network in two steps: `label` has Stockfish's network score positions, and
//! `fit` trains ours on them. `just network` runs both.

mod adam;
mod fit;
mod label;
mod lesson;
mod sample;
mod starts;
mod strip;
mod student;
mod teacher;

use std::{
    env,
    error::Error,
    fs::{self, File},
    io::BufWriter,
    process::ExitCode,
};

use crate::{starts::Starts, teacher::Teacher};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "\
usage: tabiya-trainer label SEED COUNT TEACHER.nnue GAMES.pgn UNSEEN.pgn SAMPLES
       tabiya-trainer fit SEED COUNT SAMPLES NETWORK";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let Err(error) = run(&args.iter().map(String::as_str).collect::<Vec<_>>()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run(args: &[&str]) -> Result<()> {
    let read = |path| fs::read(path).map_err(|error| format!("{path}: {error}"));
    match *args {
        ["label", seed, count, teacher, games, unseen, samples] => {
            let (seed, count) = (seed.parse()?, count.parse()?);
            let (teacher, starts) = (Teacher::new(&read(teacher)?)?, Starts::read(games, unseen)?);
            label::label(teacher, &starts, seed, count, BufWriter::new(File::create(samples)?))
        }
        ["fit", seed, count, samples, network] => {
            let student = fit::fit(&read(samples)?, seed.parse()?, count.parse()?)?;
            Ok(fs::write(network, student.to_bytes())?)
        }
        _ => Err(USAGE.into()),
    }
}
