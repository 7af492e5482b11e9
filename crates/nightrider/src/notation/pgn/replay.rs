//! Plays a game's moves, and those of its variations.

use super::{Pgn, PgnError, Token, variant};
use crate::definition::FORMAT;
use crate::{Game, Move, Position, Rules};

/// How far a game could be played.
#[derive(Clone)]
pub struct Replay {
    /// The end of the main line, or the position in it where the error stopped it. It has its history.
    pub position: Position,
    /// The moves that led there. A roll of the die is none.
    pub plies: usize,
    /// The first thing that is wrong with the game, if anything is.
    pub error: Option<PgnError>,
}

/// A move of a line, or a null move, which an annotator uses to show a threat.
pub(super) type Step = Option<Move>;

/// A variation that is being played.
struct Branch {
    /// The move that it replaces.
    replaced: Step,
    /// The length of the path without that move.
    length: usize,
}

struct Cursor {
    position: Position,
    /// The steps from the start to here.
    path: Vec<Step>,
    branches: Vec<Branch>,
}

impl Pgn {
    /// The position of the `FEN` tag, or else the game's start.
    pub fn start(&self, rules: &Rules) -> Result<Position, PgnError> {
        let tag = self.tag("Variant");
        let Some(fen) = self.tag("FEN").filter(|fen| !fen.trim().is_empty()) else {
            let (start, chess960) = (rules.start(), variant::implies_chess960(rules, tag, ""));
            let marked = || rules.position(&crate::Setup { chess960, ..start.setup() }).ok();
            return Ok(chess960.then(marked).flatten().unwrap_or(start));
        };
        rules
            .parse_fen(fen, variant::implies_chess960(rules, tag, fen))
            .map_err(|error| PgnError { line: self.line, message: format!("the FEN tag: {error}") })
    }

    /// Checks every move, those of variations too. An `Err` is a start position that cannot be read.
    pub fn replay(&self, rules: &Rules) -> Result<Replay, PgnError> {
        Ok(self.walk(self.start(rules)?, |_, _, _| {}))
    }

    /// The main line, if the whole game is sound.
    pub fn game(&self, rules: &Rules) -> Result<Game, PgnError> {
        let mut game = Game::new(self.start(rules)?);
        let Replay { position, error, .. } = self.walk(game.start().clone(), |_, _, _| {});
        position.history().for_each(|mv| _ = game.play(mv));
        error.map_or(Ok(game), Err)
    }

    /// For a game that is not sound by `rules`: the same definition as an earlier release played it, if the game
    /// is sound by that. A record does not say which release wrote it, so today's meaning is always tried first.
    pub fn earlier_rules(&self, rules: &Rules) -> Option<Rules> {
        (1..FORMAT).rev().find_map(|format| {
            let mut definition = rules.definition().clone();
            definition.upgrade(format);
            let earlier = (definition != *rules.definition()).then(|| Rules::compile(definition).ok())??;
            self.replay(&earlier).ok()?.error.is_none().then_some(earlier)
        })
    }

    /// Shows each token to `visit` with the position before it, and for a move what it stands for.
    pub(super) fn walk(&self, start: Position, mut visit: impl FnMut(Token, &mut Position, Step)) -> Replay {
        let mut cursor =
            Cursor { position: start, path: Vec::with_capacity(self.items.len()), branches: Vec::new() };
        let mut scratch = Vec::new();
        let walked = self.items.iter().try_for_each(|item| {
            let token = self.token(item);
            let refuse = |message| PgnError { line: item.line, message };
            let step = match token {
                Token::Move(text) => cursor.read(text, &mut scratch).map_err(refuse)?,
                _ => None,
            };
            visit(token, &mut cursor.position, step);
            match token {
                Token::Move(_) => cursor.advance(step),
                Token::Open => {
                    cursor.open().ok_or_else(|| refuse("a variation must follow a move".into()))?
                }
                Token::Close => cursor.close(),
                Token::Comment(_) | Token::Nag(_) => {}
            }
            Ok(())
        });
        while !cursor.branches.is_empty() {
            cursor.close();
        }
        let plies = cursor.path.iter().flatten().filter(|mv| mv.rolled().is_none()).count();
        Replay { position: cursor.position, plies, error: walked.err().or_else(|| self.flaw.clone()) }
    }
}

impl Cursor {
    #[inline]
    fn read(&self, text: &str, scratch: &mut Vec<Move>) -> Result<Step, String> {
        let (position, in_variation) = (&self.position, !self.branches.is_empty());
        match position.parse_recorded_move_with(text, scratch) {
            Ok(mv) => Ok(Some(mv)),
            Err(_) if in_variation && matches!(text, "--" | "Z0") && !position.is_check() => Ok(None),
            Err(error) => {
                let side = position.rules().side_name(position.side());
                let place = if in_variation { " in a variation" } else { "" };
                Err(format!("{side}'s move {}{place}: {error}", position.number()))
            }
        }
    }

    #[inline]
    fn advance(&mut self, step: Step) {
        match step {
            Some(mv) => self.position.play(mv),
            None => self.position.skip_turn(),
        }
        self.path.push(step);
    }

    fn open(&mut self) -> Option<()> {
        let floor = self.branches.last().map_or(0, |branch| branch.length);
        let length = self.path.len().checked_sub(1).filter(|&length| length >= floor)?;
        self.position.undo();
        self.branches.push(Branch { replaced: self.path.pop()?, length });
        Some(())
    }

    fn close(&mut self) {
        if let Some(Branch { replaced, length }) = self.branches.pop() {
            self.path.drain(length..).for_each(|_| _ = self.position.undo());
            self.advance(replaced);
        }
    }
}
