//! What the commands that play many games share.

use std::io::Write;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use nightrider_player::Stop;

/// The exit status of a program that Ctrl-C ends.
const INTERRUPTED: i32 = 130;

/// The first Ctrl-C uses the handle, and a second ends the program.
pub fn stop_on_interrupt() -> Result<Stop> {
    let stop = Stop::new();
    let handle = stop.clone();
    ctrlc::set_handler(
        move || if handle.is_stopped() { std::process::exit(INTERRUPTED) } else { handle.stop() },
    )?;
    Ok(stop)
}

pub fn progress_bar(games: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left {msg}")?;
    let bar = ProgressBar::new(games).with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
    bar.tick();
    Ok(bar)
}

pub fn note_interruption(finished: usize, asked: u64) {
    if (finished as u64) < asked {
        _ = writeln!(std::io::stderr(), "Stopped after {finished} of {asked} games.");
    }
}
