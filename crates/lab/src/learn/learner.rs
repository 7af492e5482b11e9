//! The rounds and trials of one run.

use std::time::{Duration, Instant};

use nightrider::Rng;
use nightrider_player::net::{Model, Run};
use nightrider_player::{Net, Stop};

use super::practice::{Terms, until};
use super::pupil::Pupil;
use super::trial::{self, Pace};
use super::{Assignment, Error, Farm, Plan, Progress, Trial};
use crate::referee::{self, Tally};
use crate::{opening, pool};

/// When each trial ends, and how long it takes, as shares of the whole time.
const TRIALS: [(f64, f64); 3] = [(0.15, 0.015), (0.45, 0.025), (1.0, 0.09)];
/// The share of the time in which a related game's net plays against none.
const AUDITION: f64 = 0.02;
/// It is dropped if it clearly scores less than this.
const WORTHWHILE: f64 = 0.6;
const ROUNDS: f64 = 150.0;
const ROUND_SECONDS: (f64, f64) = (0.05, 4.0);
/// The longest that work goes unsaved.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);
/// The nodes of a search in self-play at first. They grow with the square root of the work done.
const NODES: f64 = 170.0;
/// The core-minutes after which they have grown by the root of 2.
const GROWTH: f64 = 10.0;

/// The state of a run.
pub struct Learner<'a> {
    plan: &'a Plan,
    stop: &'a Stop,
    pupil: Pupil,
    pub progress: Progress,
    started: Instant,
    rng: Rng,
    /// The core-minutes of the runs that this one goes on from.
    earlier: f64,
    /// The time and plies of self-play.
    played: Duration,
    plies: u64,
    /// The threads that played the last round.
    players: usize,
}

impl<'a> Learner<'a> {
    pub fn new(plan: &'a Plan, stop: &'a Stop) -> Result<Learner<'a>, Error> {
        let Plan { rules, origin, .. } = plan;
        if rules.start().verdict().map_err(referee::Error::from)?.outcome().is_some() {
            return Err(Error::OverAtStart);
        }
        let source = origin.source.as_ref().unwrap_or(&origin.net);
        let is_own = source.essence == origin.net.essence;
        let mut rng = opening::numbered_rng(plan.seed, source.runs.len() as u64);

        let mut learner = Learner {
            pupil: Pupil::new(rules, source.latest(), rng.fork()),
            progress: Progress {
                elapsed: Duration::ZERO,
                games: 0,
                net: Net { game: rules.name().into(), ..origin.net.clone() },
                trials: Vec::new(),
                won: None,
                files: origin.files.clone(),
                is_kept: origin.is_kept,
                from: (!is_own).then(|| source.game.clone()),
            },
            earlier: source.runs.iter().filter(|_| is_own).map(|run| run.core_minutes).sum(),
            started: Instant::now(),
            played: Duration::ZERO,
            plies: 0,
            players: plan.threads,
            plan,
            stop,
            rng,
        };
        if origin.is_guess
            && learner
                .trial(plan.time.mul_f64(AUDITION))?
                .score()
                .is_some_and(|score| score.high < WORTHWHILE)
        {
            (learner.pupil, learner.progress.from) = (Pupil::new(rules, None, learner.rng.fork()), None);
        }
        Ok(learner)
    }

    pub fn learn<E: From<Error> + Send>(
        &mut self,
        mut farm: Option<Farm<E>>,
        mut report: impl FnMut(&Progress) -> Result<(), E>,
    ) -> Result<(), E> {
        let (time, mut saved) = (self.plan.time, Instant::now());
        for (end, length) in TRIALS {
            while let Some(left) = time.mul_f64(end - length).checked_sub(self.started.elapsed())
                && !self.stop.is_stopped()
            {
                self.round(left, &mut farm)?;
                if saved.elapsed() >= SAVE_INTERVAL {
                    self.save()?;
                    saved = Instant::now();
                }
                report(&self.progress)?;
            }
            if self.stop.is_stopped() {
                break;
            }
            self.try_out(time.mul_f64(length))?;
            self.save()?;
            report(&self.progress)?;
        }
        Ok(())
    }

    fn core_minutes(&self, time: Duration) -> f64 {
        time.as_secs_f64() / 60.0 * self.players as f64
    }

    fn with(&self, model: Model) -> Net {
        Net { proven: Some(model), draft: None, ..self.progress.net.clone() }
    }

    /// Plays with the weights so far, while one thread first trains on the games of the rounds before.
    fn round<E: From<Error> + Send>(&mut self, left: Duration, farm: &mut Option<Farm<E>>) -> Result<(), E> {
        let (Plan { rules, threads, .. }, stop) = (self.plan, self.stop);
        let seconds = (self.plan.time.as_secs_f64() / ROUNDS).clamp(ROUND_SECONDS.0, ROUND_SECONDS.1);
        let time = Duration::from_secs_f64(seconds).min(left);
        let done = self.earlier + self.core_minutes(self.started.elapsed());
        let rate = self.pupil.rate((done / (self.earlier + 0.9 * self.core_minutes(self.plan.time))) as f32);

        let nodes = (NODES * (1.0 + done / GROWTH).sqrt()) as u64;
        let terms = Terms { time, seed: self.rng.u64(..), nodes, rate };
        let assignment = Assignment { net: self.with(self.pupil.model()), terms };
        let deadline = Instant::now() + time;
        let mut pupil = Some(&mut self.pupil);
        let mut experiences = Vec::new();
        if let Some(farm) = farm {
            experiences = std::thread::scope(|scope| {
                scope.spawn(|| pupil.into_iter().for_each(|pupil| pupil.train(rate, &until(deadline, stop))));
                farm(&assignment)
            })?;
        } else {
            // Alone, a thread must leave itself time to play.
            let training =
                if *threads == 1 { until(deadline - time / 2, stop) } else { until(deadline, stop) };
            let (assignment, training) = (&assignment, &training);
            let workers = (0..*threads).map(|_| {
                let mut pupil = pupil.take();
                move |number| {
                    pupil.take().into_iter().for_each(|pupil| pupil.train(rate, training));
                    let time =
                        deadline.checked_duration_since(Instant::now()).filter(|_| !stop.is_stopped())?;
                    Some(
                        Assignment { terms: Terms { time, ..terms }, ..assignment.clone() }
                            .play(rules, number, stop),
                    )
                }
            });
            pool::share(0..u64::MAX, workers, |experience| {
                experience.map(|experience| experiences.push(experience))
            })?;
        }
        self.players = if farm.is_some() { experiences.len() } else { *threads };
        for experience in &experiences {
            self.progress.games += experience.games;
            self.plies += experience.plies;
            self.played += experience.time;
        }
        self.pupil.absorb(experiences);
        self.progress.elapsed = self.started.elapsed();
        Ok(())
    }

    fn trial(&mut self, time: Duration) -> Result<Tally, Error> {
        let Plan { rules, origin, threads, .. } = self.plan;
        let per_ply = self.played.div_f64(self.plies.max(1) as f64);
        let plies = self.plies as f64 / self.progress.games.max(1) as f64;
        // A policy plays a whole game for each visit of a search.
        let least_move = if Model::is_policy_for(rules) { per_ply.mul_f64(10.0 * plies) } else { per_ply };
        let pace = Pace { plies, least_move };
        trial::play(
            rules,
            [&self.with(self.pupil.model()), &origin.net],
            pace,
            time,
            *threads,
            self.rng.u64(..),
            self.stop,
        )
    }

    /// Makes the present weights the ones that play, if they beat the net of the start beyond doubt, and are not
    /// clearly behind those that did so before.
    fn try_out(&mut self, time: Duration) -> Result<(), Error> {
        let tally = self.trial(time)?;
        let progress = &mut self.progress;
        let best = progress.won.and_then(|won| progress.trials[won].tally.score());
        if tally
            .score()
            .is_some_and(|score| score.low > 0.5 && best.is_none_or(|best| score.high >= best.low))
        {
            (progress.net.proven, progress.won) = (Some(self.pupil.model()), Some(progress.trials.len()));
        }
        progress.elapsed = self.started.elapsed();
        progress.trials.push(Trial { ended: progress.elapsed, tally });
        Ok(())
    }

    pub fn save(&mut self) -> Result<(), Error> {
        let (Plan { rules, origin, time, threads, seed }, model) = (self.plan, self.pupil.model());
        let minutes = time.as_secs_f64() / 60.0;
        let fresh = if origin.is_fresh { " --fresh" } else { "" };
        let run = Run {
            command: format!(
                "nightrider learn {} --minutes {minutes} --threads {threads} --seed {seed}{fresh}",
                rules.name()
            ),
            from: self.progress.from.clone(),
            core_minutes: (100.0 * self.core_minutes(self.started.elapsed())).round() / 100.0,
            games: self.progress.games,
        };
        let net = &mut self.progress.net;
        net.runs = origin.net.runs.iter().cloned().chain([run]).collect();
        net.draft = Some(model).filter(|model| net.proven.as_ref() != Some(model));
        Ok(origin.save(net)?)
    }
}
