//! Sharing numbered games among threads.

use std::ops::Range;
use std::sync::{Mutex, mpsc};
use std::thread;

use nightrider::Rng;

/// Room for the deepest search.
const STACK_BYTES: usize = 32 << 20;

/// The generator for one numbered game or opening of a run. Near seeds and numbers give unrelated streams.
pub(crate) fn numbered_rng(seed: u64, number: u64) -> Rng {
    Rng::with_seed(Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number).u64(..))
}

/// Hands out the numbers in order, with a thread for each worker. A worker retires when it returns `None`.
/// `finished` runs on the calling thread, and ends the run by returning an error.
pub(crate) fn share<T: Send, E>(
    numbers: Range<u64>,
    workers: impl IntoIterator<Item = impl FnMut(u64) -> Option<T> + Send>,
    finished: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let numbers = Mutex::new(numbers);
    let next = || numbers.lock().ok()?.next();
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for mut worker in workers {
            let sender = sender.clone();
            let work =
                move || while next().and_then(&mut worker).is_some_and(|done| sender.send(done).is_ok()) {};
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, work)
                .expect("a thread starts");
        }
        drop(sender);
        results.into_iter().try_for_each(finished)
    })
}
