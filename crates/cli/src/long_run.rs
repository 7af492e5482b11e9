//! What the commands that play many games share.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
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

/// A file for results. It is opened before the games are played, so that a bad path costs none of them, and keeps
/// its old contents until there is something to write.
pub struct ResultFile {
    path: PathBuf,
    file: File,
    is_begun: bool,
}

impl ResultFile {
    pub fn open(path: &Path) -> Result<ResultFile> {
        let file = File::options().create(true).append(true).open(path).with_context(|| unwritable(path))?;
        Ok(ResultFile { path: path.into(), file, is_begun: false })
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        if !std::mem::replace(&mut self.is_begun, true) && self.file.metadata()?.is_file() {
            self.file = File::create(&self.path).with_context(|| unwritable(&self.path))?;
        }
        self.file.write_all(text.as_bytes()).with_context(|| unwritable(&self.path))
    }
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
