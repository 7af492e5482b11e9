//! A game in progress: its position, and a record of how it came about.

use crate::notation::MoveError;
use crate::{Event, Move, Outcome, Piece, Position, Rules, Side, Square, TooComplex, Verdict};

/// A position together with the moves that led to it, spelled out.
///
/// ```
/// use nightrider::{Game, Rules};
///
/// let rules = Rules::named("chess")?;
/// let mut game = Game::new(rules.start());
/// for text in ["f3", "e7e5", "g4", "Qh4"] {
///     game.play_text(text)?;
/// }
/// assert_eq!(game.records()[3].san, "Qh4#");
/// assert_eq!(game.result().unwrap().describe(&rules), "Black wins by checkmate");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    start: Position,
    position: Position,
    records: Vec<Record>,
}

/// One move of a game, or one roll of its die.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The move.
    pub mv: Move,
    /// The side that was to move.
    pub side: Side,
    /// The move number at the time.
    pub number: u32,
    /// The move in coordinates.
    pub uci: String,
    /// The move in SAN.
    pub san: String,
    /// What it did, in order.
    pub events: Vec<Event>,
}

/// One step in the life of a piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceStep {
    /// The index of the move in [`Game::records`].
    pub record: usize,
    /// `None` for a piece that came from the hand.
    pub from: Option<Square>,
    /// The destination.
    pub to: Square,
    /// What the piece took by its own move.
    pub captured: Vec<Piece>,
}

impl Game {
    /// A game that begins at this position.
    pub fn new(start: Position) -> Game {
        Game { position: start.clone(), start, records: Vec::new() }
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        self.position.rules()
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position that it began at.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves so far, oldest first.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// Plays a move that came from the position's legal moves.
    pub fn play(&mut self, mv: Move) -> &Record {
        let (side, number) = (self.position.side(), self.position.number());
        let (uci, mut san) = self.position.spell_unsigned(mv);
        let mut events = Vec::new();
        self.position.play_with_events(mv, &mut events);
        self.position.write_check_sign(mv, &mut san);
        self.records.push(Record { mv, side, number, uci, san, events });
        &self.records[self.records.len() - 1]
    }

    /// Plays a move that is written in coordinates or SAN.
    pub fn play_text(&mut self, text: &str) -> Result<&Record, MoveError> {
        Ok(self.play(self.position.parse_move(text)?))
    }

    /// Takes back the last move, and returns its record.
    pub fn undo(&mut self) -> Option<Record> {
        let record = self.records.pop()?;
        self.position.undo();
        Some(record)
    }

    /// Whether the game is over, and why: see [`Position::verdict`].
    pub fn verdict(&self) -> Result<Verdict, TooComplex> {
        self.position.verdict()
    }

    /// How the game has ended, with every claim made: see [`Position::result`].
    pub fn result(&self) -> Option<Outcome> {
        self.position.result()
    }

    /// The pieces that `side`'s opponent has lost, in the order of their capture.
    pub fn captured_by(&self, side: Side) -> Vec<Piece> {
        self.records.iter().flat_map(Record::captured).filter(|piece| piece.side() != side).collect()
    }

    /// The steps of the piece that is now on `square`, oldest first. Being pushed is a step too.
    pub fn piece_history(&self, square: Square) -> Vec<PieceStep> {
        let mut steps = Vec::new();
        let mut at = self.position.piece_at(square).map(|_| square);
        for (index, record) in self.records.iter().enumerate().rev() {
            let Some(to) = at else { break };
            let arrival = record.events.iter().rev().find_map(|event| match *event {
                Event::Moved { from, to: end, .. } | Event::Pushed { from, to: end, .. } if end == to => {
                    Some(Some(from))
                }
                Event::Dropped { at, .. } if at == to => Some(None),
                _ => None,
            });
            if let Some(from) = arrival {
                let captured =
                    if from == record.mv.from() { record.captured().collect() } else { Vec::new() };
                steps.push(PieceStep { record: index, from, to, captured });
                at = from;
            }
        }
        steps.reverse();
        steps
    }
}

impl Record {
    /// The pieces, of either side, that this move took off the board.
    pub fn captured(&self) -> impl Iterator<Item = Piece> {
        self.events.iter().filter_map(|event| match *event {
            Event::Captured { piece, .. } => Some(piece),
            _ => None,
        })
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let moves: Vec<_> = self.records.iter().map(|record| &record.san).collect();
        f.debug_struct("Game").field("start", &self.start.full_fen()).field("moves", &moves).finish()
    }
}
