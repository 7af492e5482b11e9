//! Long calls that let other Python threads run, and that Ctrl-C can end.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use nightrider_player::Stop;
use pyo3::prelude::*;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// As much as a main thread has, since searches recurse.
const STACK_BYTES: usize = 8 << 20;

/// Does the work on another thread, because Python handles signals only on the one that called.
pub fn interruptible<T: Send>(py: Python, work: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    let stop = &Stop::new();
    py.detach(|| {
        std::thread::scope(|scope| {
            let (running, finished) = channel::<()>();
            let worker =
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _running = running;
                    work(stop)
                })?;
            while finished.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| stop.stop())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
