//! A game in progress: its moves, its dice and its end.

use nightrider::notation::MoveError;
use nightrider::{Game, Move, Outcome, Position, Rules, Side, TooComplex, Verdict};

use crate::dice::Dice;
use crate::pgn::Annotations;
use crate::{GameEnd, MoveLimit, Offer, RecordedResult, Recorder, Scoresheet, SessionError, typed};

/// One game between two seats. It rolls the die itself, so a seat is only ever asked for a move.
///
/// `R` decides what is kept of the moves: see [`Recorder`].
#[derive(Clone, Debug)]
pub struct Session<R = Game> {
    recorder: R,
    dice: Dice,
    plies: usize,
    limit: Option<MoveLimit>,
    /// An end that does not follow from the moves.
    settled: Option<GameEnd>,
    pub(crate) offer: Option<Offer>,
    pub(crate) annotations: Annotations,
}

impl<R: Recorder> Session<R> {
    /// Begins a game, or goes on with the moves that `recorder` has. `seed` decides every roll of the die.
    pub fn new(recorder: R, seed: u64) -> Session<R> {
        Session::with_result(recorder, None, seed)
    }

    /// Opens a stored game.
    ///
    /// Every move is played, even past the point where today's rules would end the game, and is read as any
    /// release has spelled it. `result` stands, whatever the rules say of the last position.
    pub fn replay(
        mut recorder: R,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
        result: Option<RecordedResult>,
        seed: u64,
    ) -> Result<Session<R>, MoveError> {
        for text in moves {
            recorder.play(recorder.position().parse_recorded_move(text.as_ref())?);
        }
        Ok(Session::with_result(recorder, result, seed))
    }

    pub(crate) fn with_result(recorder: R, result: Option<RecordedResult>, seed: u64) -> Session<R> {
        let position = recorder.position();
        let is_by_the_rules = |result: &RecordedResult| {
            outcome(position).is_ok_and(|outcome| outcome.is_some_and(|it| it.winner == result.winner))
        };
        let mut session = Session {
            dice: Dice::new(seed, position),
            plies: position.history().filter(|mv| mv.rolled().is_none()).count(),
            limit: None,
            settled: result.filter(|result| !is_by_the_rules(result)).map(GameEnd::Recorded),
            offer: None,
            annotations: Annotations::default(),
            recorder,
        };
        session.roll();
        session
    }

    /// Ends the game at this length, unless it ends sooner.
    pub fn with_limit(self, limit: MoveLimit) -> Session<R> {
        Session { limit: Some(limit), ..self }
    }

    /// The position now.
    #[inline]
    pub fn position(&self) -> &Position {
        self.recorder.position()
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        self.position().rules()
    }

    /// What has been kept of the moves.
    pub fn recorder(&self) -> &R {
        &self.recorder
    }

    /// Leaves the session, and gives what has been kept of the moves.
    pub fn into_recorder(self) -> R {
        self.recorder
    }

    /// The moves of both sides so far. A roll of the die is none.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn end(&self) -> Result<Option<GameEnd>, TooComplex> {
        self.end_given(|| outcome(self.position()))
    }

    /// [`Session::end`] for a caller that wants the legal moves too, at the cost of one list. They replace the
    /// contents of `moves`, and can include some after the end.
    #[inline]
    pub fn end_with_moves(&self, moves: &mut Vec<Move>) -> Result<Option<GameEnd>, TooComplex> {
        let verdict = self.position().verdict_with_moves(moves);
        self.end_given(|| verdict.map(Verdict::outcome))
    }

    #[inline]
    fn end_given(
        &self,
        by_the_rules: impl FnOnce() -> Result<Option<Outcome>, TooComplex>,
    ) -> Result<Option<GameEnd>, TooComplex> {
        if self.settled.is_some() {
            return Ok(self.settled.clone());
        }
        let reached = self.limit.filter(|limit| self.plies >= limit.plies);
        Ok(by_the_rules()?.map(GameEnd::Rules).or(reached.map(GameEnd::MoveLimit)))
    }

    /// Refuses if the game is over, or cannot be judged.
    pub fn expect_unfinished(&self) -> Result<(), SessionError> {
        self.end()?.map_or(Ok(()), |end| Err(self.over(&end)))
    }

    fn over(&self, end: &GameEnd) -> SessionError {
        SessionError::Over(end.describe(self.rules()))
    }

    /// Plays a move in any notation: see [`typed::parse_move`].
    pub fn play_text(&mut self, text: &str) -> Result<(), SessionError> {
        self.expect_unfinished()?;
        self.play(typed::parse_move(self.position(), text)?);
        Ok(())
    }

    /// Plays a move, if the game goes on and the move is legal.
    pub fn try_play(&mut self, mv: Move) -> Result<(), SessionError> {
        self.expect_unfinished()?;
        if !self.position().is_legal(mv) {
            return Err(MoveError::Illegal(format!("{mv:?} is not a legal move")).into());
        }
        self.play(mv);
        Ok(())
    }

    /// Plays a move that came from the legal moves of an unfinished game, and then rolls the die if it is due.
    #[inline]
    pub fn play(&mut self, mv: Move) {
        let mover = self.position().side();
        self.offer.take_if(|offer| offer.lapses_when_moving(mover));
        self.recorder.play(mv);
        self.plies += 1;
        self.roll();
    }

    #[inline]
    fn roll(&mut self) {
        while self.position().awaits_roll()
            && self.settled.is_none()
            && outcome(self.position()) == Ok(None)
            && let Some(roll) = self.dice.roll(self.recorder.position())
        {
            self.recorder.play(roll);
        }
    }

    /// Gives the game to the other side. A position that is too complex to judge can be resigned too.
    pub fn resign(&mut self, side: Side) -> Result<(), SessionError> {
        if let Ok(Some(end)) = self.end() {
            return Err(self.over(&end));
        }
        self.settle(GameEnd::Resignation(side));
        Ok(())
    }

    /// Ends the game as a referee decides, whatever stands on the board.
    pub fn settle(&mut self, end: GameEnd) {
        (self.settled, self.offer) = (Some(end), None);
    }

    /// The end, if it does not follow from the moves: a resignation, agreement, forfeit or recorded result.
    pub fn settled(&self) -> Option<&GameEnd> {
        self.settled.as_ref()
    }

    /// Withdraws the end that [`Session::settled`] gives, and returns it.
    pub fn reopen(&mut self) -> Option<GameEnd> {
        let end = self.settled.take();
        self.roll();
        end
    }
}

impl<R: Scoresheet> Session<R> {
    /// The game so far, with its rolls.
    pub fn game(&self) -> &Game {
        self.recorder.game()
    }

    /// Takes back the last move of `side`, or with `None` of either, and all that followed it. A finished game
    /// then goes on.
    pub fn take_back(&mut self, side: Option<Side>) -> Result<(), SessionError> {
        let keep = self.last_move_of(side)?;
        while let Some(record) = self.game().records()[keep..].last() {
            match record.mv.rolled() {
                Some(_) => self.dice.undo(),
                None => self.plies -= 1,
            }
            self.recorder.undo();
        }
        self.annotations.truncate(keep);
        (self.settled, self.offer) = (None, None);
        Ok(())
    }

    /// The index of that move among the game's records.
    pub(crate) fn last_move_of(&self, side: Option<Side>) -> Result<usize, SessionError> {
        let mut records = self.game().records().iter();
        records
            .rposition(|record| record.mv.rolled().is_none() && side.is_none_or(|side| side == record.side))
            .ok_or(SessionError::NothingToTakeBack)
    }
}

fn outcome(position: &Position) -> Result<Option<Outcome>, TooComplex> {
    position.verdict().map(Verdict::outcome)
}
