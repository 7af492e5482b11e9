//! Bounded places for heavy work, so that none of it holds up the games. A job ends when its caller leaves.

use std::rc::Rc;
use std::sync::Arc;

use nightrider_player::Stop;
use tokio::sync::{Semaphore, oneshot};

use crate::error::Result;
use crate::limits::{JOB_TIME, WAITING_JOBS};
use crate::protocol::ErrorCode;
use crate::variant::Variant;

/// Each kind of work has a pool of its own, so that a slow job delays only its own kind.
pub struct Pools {
    pub listed: GamePools,
    /// A client wrote these games, so they may be slow, and must not delay the listed ones.
    pub designs: GamePools,
    /// Serves the designer.
    pub drafts: Pool,
    pub searches: Pool,
    pub playtests: Pool,
    /// All cores but one.
    pub threads: usize,
}

pub struct GamePools {
    /// Compiles, draws and describes rules.
    pub rules: Pool,
    /// Reads the FEN or PGN of a new game.
    pub imports: Pool,
    /// Replays stored games. It is wide, since a replay has no time limit and short ones must pass long ones.
    pub replays: Pool,
    /// Answers the messages of open games. It is as wide, for the same reason.
    pub rooms: Pool,
}

impl Pools {
    pub fn new() -> Pools {
        let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let game_pools = || GamePools {
            rules: Pool::new(2),
            imports: Pool::new(2),
            replays: Pool::new(32),
            rooms: Pool::new(32),
        };
        Pools {
            listed: game_pools(),
            designs: game_pools(),
            drafts: Pool::new(2),
            searches: Pool::new(threads.max(2)),
            playtests: Pool::new(1),
            threads,
        }
    }

    pub fn of(&self, variant: &Variant) -> &GamePools {
        if variant.is_design { &self.designs } else { &self.listed }
    }
}

/// Jobs run in order of arrival.
pub struct Pool {
    running: Arc<Semaphore>,
    admitted: Semaphore,
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Lets `stop` cut short the questions that `job` asks of the rules.
pub fn interruptible<T>(stop: &Stop, job: impl FnOnce() -> T) -> T {
    let stop = stop.clone();
    nightrider::interruptible(move || stop.is_stopped(), job)
}

/// Sends `asker` the answer that `job` works out. The job is cut short if the asker leaves, so it must change
/// nothing.
pub fn answer_while_wanted<T: 'static>(asker: oneshot::Sender<T>, job: impl FnOnce() -> T) {
    if asker.is_closed() {
        return;
    }
    let asker = Rc::new(asker);
    let watched = asker.clone();
    let answer = nightrider::interruptible(move || watched.is_closed(), job);
    if let Some(asker) = Rc::into_inner(asker) {
        asker.send(answer).ok();
    }
}

impl Pool {
    fn new(size: usize) -> Pool {
        Pool { running: Arc::new(Semaphore::new(size)), admitted: Semaphore::new(size + WAITING_JOBS) }
    }

    /// Runs a job that asks questions of the rules. It is refused if too many wait already, or if it is not done
    /// within [`JOB_TIME`].
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let work = self.run_stoppable(Stop::new(), |stop| interruptible(stop, job));
        let late = |_| {
            let seconds = JOB_TIME.as_secs();
            ErrorCode::Busy.because(format!("the server could not do that within its limit of {seconds} s"))
        };
        tokio::time::timeout(JOB_TIME, work).await.map_err(late)?
    }

    /// Runs a job that watches `stop` itself. It is refused if too many wait already.
    pub async fn run_stoppable<T: Send + 'static>(
        &self,
        stop: Stop,
        job: impl FnOnce(&Stop) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let busy =
            |_| ErrorCode::Busy.because(format!("the server is busy: {WAITING_JOBS} such jobs are waiting"));
        let _place = self.admitted.try_acquire().map_err(busy)?;
        self.run_in_turn(stop, job).await
    }

    /// Runs a job that borrows from its task, however long the queue is.
    pub async fn run_in_place<T>(&self, job: impl FnOnce() -> T) -> T {
        let _permit = self.running.acquire().await;
        tokio::task::block_in_place(job)
    }

    /// Waits however long the queue is. For jobs that are bounded otherwise, such as one for each room.
    pub async fn run_in_turn<T: Send + 'static>(
        &self,
        stop: Stop,
        job: impl FnOnce(&Stop) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let _stop_when_abandoned = StopOnDrop(stop.clone());
        // The job keeps its permit until it has really ended.
        let permit = self.running.clone().acquire_owned().await;
        let work = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            job(&stop)
        });
        work.await.map_err(|error| ErrorCode::Internal.because(error))?
    }
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Poll, Waker};

    use super::*;

    #[test]
    fn a_question_is_cut_short_when_its_asker_leaves() {
        let start = format!("k19/{}WWWW15K", "20/".repeat(18));
        let design = format!("board = '20x20'\nstart = '{start}'\npieces = {{ k = 'K', w = '(a)mQ' }}");
        let position = nightrider::Rules::from_toml(&design).unwrap().start();
        let lists_moves = || position.try_legal_moves_into(&mut Vec::new()).is_ok();

        let (asker, mut answer) = oneshot::channel();
        answer_while_wanted(asker, lists_moves);
        assert_eq!(answer.try_recv(), Ok(true));

        let ((asker, answer), mut has_listed) = (oneshot::channel(), None);
        answer_while_wanted(asker, || {
            drop(answer);
            has_listed = Some(lists_moves());
        });
        assert_eq!(has_listed, Some(false));
    }

    #[tokio::test]
    async fn only_so_many_jobs_wait() {
        // With no place to run, every job that is admitted waits.
        let (pool, mut context) = (Pool::new(0), Context::from_waker(Waker::noop()));
        let mut jobs: Vec<_> =
            (0..=WAITING_JOBS).map(|_| Box::pin(tokio::task::unconstrained(pool.run(|| Ok(()))))).collect();
        let states: Vec<_> = jobs.iter_mut().map(|job| job.as_mut().poll(&mut context)).collect();
        assert!(states[..WAITING_JOBS].iter().all(Poll::is_pending));
        assert!(matches!(states[WAITING_JOBS], Poll::Ready(Err(_))));
    }

    #[tokio::test]
    async fn a_job_that_nobody_waits_for_gives_up_its_place() {
        let (pool, (started, has_started)) = (Pool::new(1), oneshot::channel());
        let endless = pool.run_stoppable(Stop::new(), |stop| {
            started.send(()).ok();
            while !stop.is_stopped() {
                std::thread::yield_now();
            }
            Ok(())
        });
        tokio::select! {
            _ = endless => panic!("nothing has stopped the job yet"),
            _ = has_started => {}
        }
        assert_eq!(pool.run(|| Ok(1)).await.ok(), Some(1));
    }
}
