//! The progress bar, which shows only on a terminal and makes room for messages.

use std::{sync::OnceLock, time::Duration};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use tabiya::pgn::Inputs;

static BAR: OnceLock<ProgressBar> = OnceLock::new();

/// Shows the run's one bar. `done` is an indicatif template for how far it has got.
pub(crate) fn start(total: Option<u64>, done: &str) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr());
    let template = match total {
        Some(_) => format!("{{wide_bar}} {{percent:>3}}%, {done}, {{eta}} left"),
        None => format!("{{spinner}} {done}"),
    };
    if !bar.is_hidden() {
        bar.set_style(
            ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_bar()),
        );
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    BAR.get_or_init(|| bar.with_finish(ProgressFinish::AndClear)).clone()
}

pub(crate) fn bytes(total: Option<u64>) -> ProgressBar {
    start(total, "{decimal_bytes} at {decimal_bytes_per_sec}")
}

/// Shows a bar that moves on as these inputs are read.
pub(crate) fn of_reading(inputs: Inputs) -> Inputs {
    let bar = bytes(inputs.bytes());
    if bar.is_hidden() { inputs } else { inputs.on_progress(move |len| bar.inc(len)) }
}

/// Runs `write` with the bar off the screen.
pub(crate) fn suspend<T>(write: impl FnOnce() -> T) -> T {
    match BAR.get().filter(|bar| !bar.is_hidden() && !bar.is_finished()) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub(crate) fn clear() {
    if let Some(bar) = BAR.get() {
        bar.finish_and_clear();
    }
}
