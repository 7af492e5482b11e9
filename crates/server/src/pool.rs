//! Bounded places for heavy work, so that none of it holds up the games.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::error::Result;
use crate::limits::WAITING_JOBS;
use crate::protocol::ErrorCode;

pub struct Pools {
    pub searches: Pool,
    pub compiles: Pool,
    pub playtests: Pool,
    /// All cores but one.
    pub threads: usize,
}

impl Pools {
    pub fn new() -> Pools {
        let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        Pools {
            searches: Pool::new(threads.max(2)),
            compiles: Pool::new(2),
            playtests: Pool::new(1),
            threads,
        }
    }
}

/// Jobs run in order of arrival.
pub struct Pool {
    running: Arc<Semaphore>,
    admitted: Semaphore,
}

impl Pool {
    fn new(size: usize) -> Pool {
        Pool { running: Arc::new(Semaphore::new(size)), admitted: Semaphore::new(size + WAITING_JOBS) }
    }

    /// Refuses the job if too many wait already.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let busy =
            |_| ErrorCode::Busy.because(format!("the server is busy: {WAITING_JOBS} such jobs are waiting"));
        let _place = self.admitted.try_acquire().map_err(busy)?;
        self.run_in_turn(job).await
    }

    /// Waits however long the queue is. For jobs that are bounded otherwise, such as one for each room.
    pub async fn run_in_turn<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        // The job keeps its permit even if the caller stops waiting for it.
        let permit = self.running.clone().acquire_owned().await;
        let work = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            job()
        });
        work.await.map_err(|error| ErrorCode::Internal.because(error))?
    }
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Poll, Waker};

    use super::*;

    #[test]
    fn only_so_many_jobs_wait() {
        // With no place to run, every job that is admitted waits.
        let (pool, mut context) = (Pool::new(0), Context::from_waker(Waker::noop()));
        let mut jobs: Vec<_> = (0..=WAITING_JOBS).map(|_| Box::pin(pool.run(|| Ok(())))).collect();
        let states: Vec<_> = jobs.iter_mut().map(|job| job.as_mut().poll(&mut context)).collect();
        assert!(states[..WAITING_JOBS].iter().all(Poll::is_pending));
        assert!(matches!(states[WAITING_JOBS], Poll::Ready(Err(_))));
    }
}
