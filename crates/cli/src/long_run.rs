//! What the commands that play many games share.

use std::fmt::Display;
use std::io::Write;
use std::num::NonZero;
use std::time::Duration;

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

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

fn bar(length: u64, template: &str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(template)?;
    let bar = ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
    bar.tick();
    Ok(bar)
}

pub fn progress_bar(games: u64) -> Result<ProgressBar> {
    bar(games, "{wide_bar} {pos}/{len} games, {eta} left {msg}")
}

/// Its position is in seconds.
pub fn time_bar(time: Duration) -> Result<ProgressBar> {
    bar(time.as_secs(), "{wide_bar} {pos}/{len} s, {msg}")
}

/// Writes a line that is no part of the result.
pub fn note(line: impl Display) {
    _ = writeln!(std::io::stderr(), "{line}");
}

pub fn note_interruption(finished: usize, asked: u64) {
    if (finished as u64) < asked {
        note(format_args!("Stopped after {finished} of {asked} games."));
    }
}
