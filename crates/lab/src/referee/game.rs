//! One game of a match.

use std::time::{Duration, Instant};

use nightrider::Side;
use nightrider::notation::pgn::clock_comment;
use nightrider_player::Stop;
use nightrider_session::{GameEnd, MoveLimit, Session};

use super::seat::{self, Failure, Seat, Turn};
use super::{Effort, Error, Fault, MOVES_IN_HAND, Match};
use crate::opening::{self, dice_seed, numbered_rng};

/// A finished game of a match.
#[derive(Clone, Debug)]
pub struct MatchGame {
    /// From 1.
    pub number: u64,
    pub session: Session,
    pub end: GameEnd,
    /// Who has forfeited the game, and why.
    pub forfeit: Option<(Side, Fault)>,
    /// The side of the first contender.
    pub first: Side,
    /// Of the first contender and the second.
    pub efforts: [Effort; 2],
}

type Seats = [Option<Box<dyn Seat>>; 2];

/// 0 if the first contender has this side, and 1 if the second has.
fn contender(first: Side, side: Side) -> usize {
    usize::from(side != first)
}

/// What each side's clock gains a move.
fn increments(terms: &Match, first: Side) -> [Duration; 2] {
    Side::BOTH.map(|side| terms.times[contender(first, side)])
}

/// Plays the game with this index, and leaves the players in `seats` for the next. `None` if it was stopped.
pub(super) fn play(
    terms: &Match,
    index: u64,
    seats: &mut Seats,
    stop: &Stop,
) -> Result<Option<MatchGame>, Error> {
    let (mut rng, dice_seed) = (numbered_rng(terms.seed, index / 2), dice_seed(terms.seed, index / 2));
    let session = opening::begin(&terms.rules, terms.opening_plies, &mut rng, dice_seed, stop)?;
    let mut referee = Referee {
        terms,
        stop,
        seats,
        session: session.with_limit(MoveLimit { plies: terms.max_plies as usize, drawn: true }),
        first: Side::BOTH[(index % 2) as usize],
        efforts: terms.contenders.each_ref().map(|who| Effort { name: who.to_string(), ..Effort::default() }),
        blamed: Side::White,
    };
    let end = referee.run(Side::BOTH.map(|_| rng.u64(..)));
    let Referee { mut session, first, efforts, blamed, .. } = referee;
    let (end, forfeit) = match end {
        Ok(end) => (end, None),
        Err(Failure::Fatal(error)) => return Err(error),
        Err(Failure::Stopped) => return Ok(None),
        Err(Failure::Fault(fault)) => {
            seats[contender(first, blamed)] = None;
            let end = GameEnd::Forfeit(blamed, (&fault).into());
            session.settle(end.clone());
            (end, Some((blamed, fault)))
        }
    };
    let mut game = MatchGame { number: index + 1, session, end, forfeit, first, efforts };
    if let Some(last) = game.session.game().records().len().checked_sub(1) {
        game.session.comment(last, &game.describe());
    }
    Ok(Some(game))
}

struct Referee<'a> {
    terms: &'a Match,
    stop: &'a Stop,
    seats: &'a mut Seats,
    session: Session,
    first: Side,
    efforts: [Effort; 2],
    /// The side that is being dealt with.
    blamed: Side,
}

impl Referee<'_> {
    /// `seeds` are for the players of White and Black.
    fn run(&mut self, seeds: [u64; 2]) -> Result<GameEnd, Failure> {
        for side in Side::BOTH {
            let index = contender(self.first, side);
            self.blamed = side;
            let seat = match &mut self.seats[index] {
                Some(seat) => seat,
                empty => empty.insert(seat::take(index, self.terms, self.stop)?),
            };
            self.efforts[index].name = seat.name();
            seat.new_game(self.session.game().start(), seeds[side.index()])?;
        }
        let mut remaining = increments(self.terms, self.first).map(|time| time * MOVES_IN_HAND);
        while !self.stop.is_stopped() {
            match self.session.end()? {
                Some(end) => return Ok(end),
                None => self.take_turn(&mut remaining)?,
            }
        }
        Err(Failure::Stopped)
    }

    fn take_turn(&mut self, remaining: &mut [Duration; 2]) -> Result<(), Failure> {
        let (game, side) = (self.session.game(), self.session.position().side());
        let (index, increments, grace) =
            (contender(self.first, side), increments(self.terms, self.first), self.terms.grace);
        let (seat, effort) = (self.seats[index].as_mut().expect("both are seated"), &mut self.efforts[index]);
        self.blamed = side;
        effort.disputes += u64::from(seat.catch_up(game)?);

        let (started, left) = (Instant::now(), remaining[side.index()]);
        let turn = Turn { remaining: *remaining, increments, started, deadline: started + left + grace };
        let reply = seat.choose(game, &turn)?;
        let spent = started.elapsed();
        if self.stop.is_stopped() {
            return Err(Failure::Stopped);
        } else if spent > left + grace {
            return Err(Fault::Time.into());
        }
        let Some(mv) = reply.mv else {
            self.session.settle(GameEnd::Resignation(side));
            return Ok(());
        };
        if !game.position().is_legal(mv) {
            return Err(Fault::IllegalMove(format!("{mv:?}")).into());
        }
        effort.add_move(spent, spent > left, reply.work);
        remaining[side.index()] = left.saturating_sub(spent) + increments[side.index()];
        let record = game.records().len();
        self.session.play(mv);
        self.session.comment(record, &clock_comment(remaining[side.index()]));
        Ok(())
    }
}

impl MatchGame {
    /// 0 if the first contender has this side, and 1 if the second has.
    pub fn contender(&self, side: Side) -> usize {
        contender(self.first, side)
    }

    pub fn name(&self, side: Side) -> &str {
        &self.efforts[self.contender(side)].name
    }

    /// How it ended, as a sentence. A forfeit names the player at fault.
    pub fn describe(&self) -> String {
        match &self.forfeit {
            Some((side, fault)) => format!("{} forfeits: it {fault}", self.name(*side)),
            None => self.end.describe(self.session.rules()),
        }
    }

    /// The game with its clocks, and how it ended as a last comment.
    pub fn pgn(&self, terms: &Match) -> String {
        let [white, black] = increments(terms, self.first)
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
            ("Termination", self.end.termination()),
        ];
        self.session
            .pgn(&[&tags[..], &controls].concat())
            .expect("only a resumed game can fail to be written")
    }
}
