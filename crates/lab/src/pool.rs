//! Sharing numbered tasks among threads.

use std::ops::Range;
use std::sync::{Mutex, mpsc};
use std::thread;

/// Room for the deepest search or perft.
const STACK_BYTES: usize = 64 << 20;

/// Hands out the numbers in order, with a thread for each worker. A worker retires when it returns `None`.
/// `finished` runs on the calling thread, and ends the run by returning an error.
///
/// If the system refuses a thread, the workers that have started share the work. It panics if none has.
pub fn share<T: Send, E>(
    numbers: Range<u64>,
    workers: impl IntoIterator<Item = impl FnMut(u64) -> Option<T> + Send>,
    finished: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let numbers = Mutex::new(numbers);
    let next = || numbers.lock().ok()?.next();
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for (started, mut worker) in workers.into_iter().enumerate() {
            let sender = sender.clone();
            let work =
                move || while next().and_then(&mut worker).is_some_and(|done| sender.send(done).is_ok()) {};
            if let Err(error) = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
                assert!(started > 0, "cannot start a thread: {error}");
                break;
            }
        }
        drop(sender);
        results.into_iter().try_for_each(finished)
    })
}
