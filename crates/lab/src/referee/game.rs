//! One game of a match.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use nightrider::notation::pgn::clock_comment;
use nightrider::{Game, Outcome, Reason, Rng, Side};
use nightrider_player::Stop;

use super::seat::{self, Failure, Seat, Turn};
use super::workers::numbered_rng;
use super::{Effort, Error, Forfeit, MOVES_IN_HAND, Match, opening};

/// How a game of a match ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Rules(Outcome),
    PlyLimit,
    Resigned(Side),
    Forfeited(Side, Forfeit),
}

/// A finished game of a match.
#[derive(Clone, Debug)]
pub struct Played {
    /// From 1.
    pub number: u64,
    pub game: Game,
    pub end: End,
    /// The side of the first contender.
    pub first: Side,
    /// Of the first contender and the second.
    pub efforts: [Effort; 2],
    /// What the mover's clock showed after each move that was timed, by the index of its record.
    clocks: BTreeMap<usize, Duration>,
}

type Seats = [Option<Box<dyn Seat>>; 2];

/// Plays the game with this index, and leaves the players in `seats` for the next. `None` if it was stopped.
pub(super) fn play(
    terms: &Match,
    index: u64,
    seats: &mut Seats,
    stop: &Stop,
) -> Result<Option<Played>, Error> {
    let mut rng = numbered_rng(terms.seed, index / 2);
    let mut played = Played {
        number: index + 1,
        game: opening::choose(&terms.rules, terms.opening_plies, &mut rng, stop),
        end: End::PlyLimit,
        first: Side::BOTH[(index % 2) as usize],
        efforts: terms.contenders.each_ref().map(|who| Effort { name: who.to_string(), ..Effort::default() }),
        clocks: BTreeMap::new(),
    };
    let mut referee = Referee { terms, stop, seats, rng, played: &mut played, blamed: Side::White };
    let (end, blamed) = (referee.run(), referee.blamed);
    played.end = match end {
        Err(Failure::Fatal(error)) => return Err(error),
        Err(Failure::Stopped) => return Ok(None),
        Err(Failure::Forfeit(forfeit)) => {
            seats[played.contender(blamed)] = None;
            End::Forfeited(blamed, forfeit)
        }
        Ok(end) => end,
    };
    Ok(Some(played))
}

struct Referee<'a> {
    terms: &'a Match,
    stop: &'a Stop,
    seats: &'a mut Seats,
    rng: Rng,
    played: &'a mut Played,
    /// The side that is being dealt with.
    blamed: Side,
}

impl Referee<'_> {
    fn run(&mut self) -> Result<End, Failure> {
        for side in Side::BOTH {
            let (index, seed) = (self.played.contender(side), self.rng.u64(..));
            self.blamed = side;
            let seat = match &mut self.seats[index] {
                Some(seat) => seat,
                empty => empty.insert(seat::take(index, self.terms, self.stop)?),
            };
            self.played.efforts[index].name = seat.name();
            seat.new_game(self.played.game.start(), seed)?;
        }
        let mut remaining = self.played.increments(self.terms).map(|time| time * MOVES_IN_HAND);
        let mut plies = self.played.plies();
        loop {
            let game = &mut self.played.game;
            match game.verdict().map_err(Error::from)?.outcome() {
                _ if self.stop.is_stopped() => return Err(Failure::Stopped),
                Some(outcome) => return Ok(End::Rules(outcome)),
                None if plies >= self.terms.max_plies as usize => return Ok(End::PlyLimit),
                None if game.position().awaits_roll() => {
                    game.play(game.position().random_move(&mut self.rng).expect("a die has faces"));
                }
                None => match self.take_turn(&mut remaining)? {
                    Some(end) => return Ok(end),
                    None => plies += 1,
                },
            }
        }
    }

    fn take_turn(&mut self, remaining: &mut [Duration; 2]) -> Result<Option<End>, Failure> {
        let side = self.played.game.position().side();
        let (index, increments, grace) =
            (self.played.contender(side), self.played.increments(self.terms), self.terms.grace);
        let Played { game, efforts, clocks, .. } = self.played;
        let (seat, effort) = (self.seats[index].as_mut().expect("both are seated"), &mut efforts[index]);
        self.blamed = side;
        effort.disputes += u64::from(seat.catch_up(game)?);

        let (started, left) = (Instant::now(), remaining[side.index()]);
        let turn = Turn { remaining: *remaining, increments, started, deadline: started + left + grace };
        let reply = seat.choose(game, &turn)?;
        let spent = started.elapsed();
        if self.stop.is_stopped() {
            return Err(Failure::Stopped);
        } else if spent > left + grace {
            return Err(Forfeit::Time.into());
        }
        let Some(mv) = reply.mv else { return Ok(Some(End::Resigned(side))) };
        if !game.position().legal_moves().contains(&mv) {
            return Err(Forfeit::IllegalMove(format!("{mv:?}")).into());
        }
        effort.add_move(spent, spent > left, reply.work);
        remaining[side.index()] = left.saturating_sub(spent) + increments[side.index()];
        clocks.insert(game.records().len(), remaining[side.index()]);
        game.play(mv);
        Ok(None)
    }
}

impl Played {
    /// 0 if the first contender has this side, and 1 if the second has.
    pub fn contender(&self, side: Side) -> usize {
        usize::from(side != self.first)
    }

    /// By side.
    fn increments(&self, terms: &Match) -> [Duration; 2] {
        Side::BOTH.map(|side| terms.times[self.contender(side)])
    }

    pub fn name(&self, side: Side) -> &str {
        &self.efforts[self.contender(side)].name
    }

    pub fn plies(&self) -> usize {
        self.game.records().iter().filter(|record| record.mv.rolled().is_none()).count()
    }

    pub fn winner(&self) -> Option<Side> {
        match self.end {
            End::Rules(outcome) => outcome.winner,
            End::PlyLimit => None,
            End::Resigned(side) | End::Forfeited(side, _) => Some(!side),
        }
    }

    /// How it ended, as a sentence.
    pub fn describe(&self) -> String {
        let rules = self.game.rules();
        match &self.end {
            End::Rules(outcome) => outcome.describe(rules),
            End::PlyLimit => "Draw at the ply limit".into(),
            End::Resigned(side) => format!("{} resigns", rules.definition().look.sides.of(*side)),
            End::Forfeited(side, forfeit) => format!("{} forfeits: it {forfeit}", self.name(*side)),
        }
    }

    /// The game with its clocks, and how it ended as a last comment.
    pub fn pgn(&self, terms: &Match) -> String {
        let termination = match self.end {
            End::Rules(_) | End::Resigned(_) => "normal",
            End::PlyLimit => "adjudication",
            End::Forfeited(_, Forfeit::Time) => "time forfeit",
            End::Forfeited(_, Forfeit::Exited | Forfeit::Hung(_)) => "abandoned",
            End::Forfeited(..) => "rules infraction",
        };
        let [white, black] = self
            .increments(terms)
            .map(|time| format!("{}+{}", (time * MOVES_IN_HAND).as_secs_f64(), time.as_secs_f64()));
        let controls = if white == black {
            vec![("TimeControl", &*white)]
        } else {
            vec![("WhiteTimeControl", &*white), ("BlackTimeControl", &*black)]
        };
        let tags = [
            ("Event", "nightrider match"),
            ("Round", &self.number.to_string()),
            ("White", self.name(Side::White)),
            ("Black", self.name(Side::Black)),
            // The score depends on the winner alone.
            ("Result", Outcome { winner: self.winner(), reason: Reason::TurnLimit }.score()),
            ("Termination", termination),
        ];
        self.game.to_pgn_with(&[&tags[..], &controls].concat(), |index| {
            let clock = self.clocks.get(&index).map(|&left| clock_comment(left));
            let end = (index + 1 == self.game.records().len()).then(|| self.describe());
            clock.into_iter().chain(end).reduce(|clock, end| format!("{clock} {end}"))
        })
    }
}
