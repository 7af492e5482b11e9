//! The only place where the player starts threads. With one thread it starts none.

use super::Control;

/// Runs `main` on this thread and each helper on one of its own, and stops the helpers when `main` returns.
pub fn with_helpers<M, H: Send>(
    control: &Control,
    helpers: impl ExactSizeIterator<Item = impl FnOnce() -> H + Send>,
    main: impl FnOnce() -> M,
) -> (M, Vec<H>) {
    if helpers.len() == 0 {
        return (main(), Vec::new());
    }
    #[allow(clippy::disallowed_methods, reason = "`Settings::MAX_THREADS` is 1 where there are no threads")]
    std::thread::scope(|scope| {
        // A thread that the system refuses only makes the search weaker.
        let spawn = |helper| std::thread::Builder::new().spawn_scoped(scope, helper).ok();
        let running: Vec<_> = helpers.take_while(|_| !control.must_stop()).filter_map(spawn).collect();
        let result = main();
        control.finish();
        let join = |thread: std::thread::ScopedJoinHandle<H>| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        (result, running.into_iter().map(join).collect())
    })
}
