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
