use std::{f64::consts::LN_10, fs};

use tabiya_tournament::{Hypothesis, Model, Results, Sprt};

use crate::fixture;

#[test]
fn the_published_figures_are_reproduced() {
    let table = fs::read_to_string(fixture("vectors.tsv")).unwrap();
    let mut checked = 0;
    for row in table.lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        let counts: Vec<u64> = cells[1].split(',').map(|count| count.parse().unwrap()).collect();
        let results = match counts[..] {
            [losses, draws, wins] => {
                let mut results = Results::default();
                (results.wins, results.draws, results.losses) = (wins, draws, losses);
                results
            }
            _ => Results::from_pairs(counts.clone().try_into().unwrap()),
        };
        let number = |index: usize| cells[index].parse::<f64>().unwrap();
        let llr = cells[2].parse().map_or(f64::NAN, |model| {
            let sprt = Sprt::new(number(3), number(4)).unwrap().with_model(model);
            sprt.with_errors(number(5), number(6)).unwrap().llr(&results)
        });
        let elo = results.elo().unwrap();
        let ours = [elo.elo, elo.elo_error, elo.nelo, elo.nelo_error, 100.0 * elo.los, llr];
        // With only wins, the figure depends on what stands in for an empty count.
        let has_only_wins = counts.iter().rev().skip(1).all(|&count| count == 0);
        let tolerance = if has_only_wins { 0.03 } else { 0.005 };
        for (index, ours) in (7..).zip(ours).filter(|(index, _)| !cells[*index].is_empty()) {
            assert!((ours - number(index)).abs() <= tolerance, "{ours} for cell {index} of {row}");
            checked += 1;
        }
    }
    assert_eq!(checked, 86);
}

/// A linear congruential generator, giving numbers from 0 to 1.
fn uniform(state: &mut u64) -> f64 {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    (*state >> 11) as f64 / (1_u64 << 53) as f64
}

/// The chances of the five kinds of pair for a player that leads by exactly `elo`.
fn chances(model: Model, elo: f64) -> [f64; 5] {
    const EVEN: [f64; 5] = [0.05, 0.22, 0.46, 0.22, 0.05];
    const TILT: [f64; 5] = [-0.1, -0.4, 0.0, 0.4, 0.1];
    // Tilting by t adds 0.3 t to the mean score, and leaves its mean square distance from ½.
    let mean_square: f64 = 2.0 * (EVEN[0] * 0.25 + EVEN[1] * 0.0625);
    let lead = if model == Model::Logistic {
        1.0 / (1.0 + 10_f64.powf(-elo / 400.0)) - 0.5
    } else {
        let deviations = elo * LN_10 / 800.0 * 2_f64.sqrt();
        deviations * mean_square.sqrt() / deviations.hypot(1.0)
    };
    std::array::from_fn(|kind| EVEN[kind] + TILT[kind] * lead / 0.3)
}

/// The share of simulated tests that end by accepting `wrong`. Each is looked at after every pair.
fn error_rate(sprt: Sprt, wrong: Hypothesis, tests: u32) -> f64 {
    let (elo0, elo1) = sprt.elo_bounds();
    let chances = chances(sprt.model(), if wrong == Hypothesis::H1 { elo0 } else { elo1 });
    let mut state = 1;
    let mut run = || {
        let mut results = Results::default();
        loop {
            let mut rest = uniform(&mut state);
            let kind = chances.iter().position(|chance| {
                rest -= chance;
                rest < 0.0
            });
            results.pairs[kind.unwrap_or(4)] += 1;
            if let Some(accepted) = sprt.accepted(&results) {
                return accepted;
            }
        }
    };
    (0..tests).filter(|_| run() == wrong).count() as f64 / f64::from(tests)
}

/// Each rate must be within three standard errors of its promise. A test oversteps its bound a
/// little when it ends, so the rate may also be a fifth lower.
fn check_error_rates(elo1: f64, tests: u32) {
    let (alpha, beta) = (0.05, 0.10);
    for model in [Model::Normalized, Model::Logistic] {
        let sprt = Sprt::new(0.0, elo1).unwrap().with_errors(alpha, beta).unwrap();
        for (wrong, promised) in [(Hypothesis::H1, alpha), (Hypothesis::H0, beta)] {
            let rate = error_rate(sprt.with_model(model), wrong, tests);
            println!("{model} [0, {elo1}]: {wrong:?} wrongly in {rate} of {tests} tests");
            let noise = 3.0 * (promised * (1.0 - promised) / f64::from(tests)).sqrt();
            assert!((0.8 * promised - noise..promised + noise).contains(&rate));
        }
    }
}

#[test]
fn the_error_rates_hold() {
    check_error_rates(50.0, 400);
}

#[cfg(not(debug_assertions))]
#[test]
#[ignore = "takes a minute even when optimised"]
fn the_error_rates_hold_in_many_long_tests() {
    check_error_rates(10.0, 4000);
}

#[test]
fn extreme_results_give_no_nan() {
    for shape in 1..32_u64 {
        for size in [1, 1_000_000_000] {
            let results = Results::from_pairs(std::array::from_fn(|bit| (shape >> bit & 1) * size));
            let elo = results.elo().unwrap();
            assert!(![elo.elo, elo.elo_error, elo.nelo, elo.los].iter().any(|it| it.is_nan()));
            for model in [Model::Normalized, Model::Logistic] {
                for (elo0, elo1) in [(0.0, 5.0), (-1000.0, 1000.0), (200.0, 400.0)] {
                    let llr = Sprt::new(elo0, elo1).unwrap().with_model(model).llr(&results);
                    assert!(llr.is_finite(), "{results:?} {model} {elo0}");
                }
            }
        }
    }
}

#[test]
fn bad_bounds_are_refused() {
    for text in ["", "5", "5,0", "1,1", "0,nan", "0,inf", "0,5,7"] {
        assert!(text.parse::<Sprt>().is_err(), "{text}");
    }
    assert_eq!("[-1.5, 3]".parse::<Sprt>().unwrap().elo_bounds(), (-1.5, 3.0));
    assert!(Sprt::new(0.0, 5.0).unwrap().with_errors(0.5, 0.5).is_err());
}

#[test]
fn few_or_like_results_give_no_certainty() {
    for (pairs, los) in [([0, 0, 0, 1, 0], 0.75), ([0, 0, 50, 0, 0], 0.5), ([0, 0, 0, 1, 1], 0.875)]
    {
        let elo = Results::from_pairs(pairs).elo().unwrap();
        assert_eq!((elo.elo_error, elo.nelo_error, elo.los), (f64::INFINITY, f64::INFINITY, los));
    }
}
