//! One game of a batch: a session, and the move that is being entered in it.

use nightrider::{Position, Rng, Side, TooComplex};
use nightrider_session::entry::{Action, ActionEntry, ActionSpace};
use nightrider_session::{GameEnd, MoveLimit, Session};

use super::planes::Planes;

/// Deals that end the game before it starts are dealt again, this often at most.
const MAX_DEALS: usize = 100;

/// What all the games of a batch share.
pub struct Spec {
    pub start: Position,
    pub shuffles: bool,
    pub actions: ActionSpace,
    pub planes: Planes,
    pub limit: MoveLimit,
    pub auto_reset: bool,
}

/// What the last step brought.
#[derive(Clone, Copy)]
enum News {
    Nothing,
    /// With the winner, if there is one.
    Terminated(Option<Side>),
    Truncated,
}

pub struct Environment {
    session: Session<Position>,
    entry: ActionEntry,
    deals: Rng,
    /// Gives each game the seed of its dice.
    dice: Rng,
    news: News,
    fault: Option<TooComplex>,
}

impl Environment {
    pub fn new(spec: &Spec, deals: Rng) -> Environment {
        let (session, entry) = (Session::new(spec.start.clone(), 0), ActionEntry::default());
        let dice = deals.clone().fork();
        let mut environment = Environment { session, entry, deals, dice, news: News::Nothing, fault: None };
        environment.restart(spec);
        environment
    }

    fn restart(&mut self, spec: &Spec) {
        for _ in 0..MAX_DEALS {
            let start = match spec.shuffles {
                true => spec.start.rules().shuffled_start(&mut self.deals),
                false => spec.start.clone(),
            };
            self.session = Session::new(start, self.dice.u64(..)).with_limit(spec.limit);
            if self.begin_turn(spec).is_none() {
                break;
            }
        }
    }

    /// Opens the legal moves, or gives the game's end.
    fn begin_turn(&mut self, spec: &Spec) -> Option<GameEnd> {
        let end = self.entry.begin(&self.session, &spec.actions);
        self.fault = end.as_ref().err().copied();
        end.ok()?
    }

    pub fn position(&self) -> &Position {
        self.session.position()
    }

    pub fn entry(&self) -> &ActionEntry {
        &self.entry
    }

    pub fn legal_actions(&self) -> &[Action] {
        self.entry.legal_actions()
    }

    pub fn is_over(&self) -> bool {
        self.legal_actions().is_empty()
    }

    /// Why the game cannot go on, though it has no result.
    pub fn fault(&self) -> Option<TooComplex> {
        self.fault
    }

    pub fn step(&mut self, spec: &Spec, action: Action) {
        self.news = News::Nothing;
        let Some(mv) = self.entry.choose(self.session.position(), &spec.actions, action) else { return };
        self.session.play(mv);
        self.news = match self.begin_turn(spec) {
            None => return,
            Some(GameEnd::MoveLimit(_)) => News::Truncated,
            Some(end) => News::Terminated(end.winner()),
        };
        if spec.auto_reset {
            self.restart(spec);
        }
    }

    /// The player, both rewards, and whether the game has terminated or been truncated.
    pub fn status(&self) -> [i8; 5] {
        let player = self.position().side().index() as i8;
        match self.news {
            News::Nothing => [player, 0, 0, 0, 0],
            News::Terminated(Some(Side::White)) => [player, 1, -1, 1, 0],
            News::Terminated(Some(Side::Black)) => [player, -1, 1, 1, 0],
            News::Terminated(None) => [player, 0, 0, 1, 0],
            News::Truncated => [player, 0, 0, 0, 1],
        }
    }
}
