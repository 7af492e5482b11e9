//! From a position to FEN.

use std::fmt::Write;

use super::extras::{self, Corrections};
use super::{Word, board, layout, read, rights};
use crate::definition::{FenField, PassingMark};
use crate::{Occupant, Position, Rules, Setup, Side, SquareSet};

/// How much of what the layout lacks is written after it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    /// What other programs would not miss.
    Short,
    /// All that decides the game.
    Deciding,
    /// All that a position holds.
    Full,
}

impl Position {
    /// The position as FEN. State that decides the game but has no field follows as `key=value`, so that the text
    /// reloads to the same moves and the same result. It does not hold the earlier positions.
    pub fn fen(&self) -> String {
        write(self.rules(), &self.setup(), Detail::Deciding)
    }

    /// The FEN with what decides nothing too: counters that the game's layout lacks, and the spelling of castling.
    pub fn full_fen(&self) -> String {
        write(self.rules(), &self.setup(), Detail::Full)
    }

    /// The FEN that Fairy-Stockfish writes, for programs that would stumble over more. It can lose passes, facing
    /// royals, the quiet-move count and a goal met by castling.
    pub fn short_fen(&self) -> String {
        write(self.rules(), &self.setup(), Detail::Short)
    }
}

/// The [short FEN](Position::short_fen) of a setup that need not be a legal position. Its board must have the
/// game's size.
pub fn write_setup(rules: &Rules, setup: &Setup) -> String {
    write(rules, setup, Detail::Short)
}

fn write(rules: &Rules, setup: &Setup, detail: Detail) -> String {
    let mut text = board::write_board(rules, &setup.board);
    if rules.has_hands() {
        board::write_hands(rules, setup, &mut text);
    }
    let layout = layout(rules);
    let rights = layout.contains(&FenField::Rights).then(|| rights::write(rules, setup));
    let count = extras::count_in_layout(rules, setup);
    let passed = if layout.contains(&FenField::EnPassant) && count.is_none() {
        write_passed(rules, setup)
    } else {
        String::new()
    };
    for field in layout {
        text.push(' ');
        _ = match (field, count) {
            (FenField::Side, _) => text.write_char(if setup.side == Side::White { 'w' } else { 'b' }),
            (FenField::Rights, _) => text.write_str(rights.as_deref().unwrap_or("-")),
            (FenField::EnPassant, Some((limit, _))) => write!(text, "{limit}"),
            (FenField::EnPassant, None) => text.write_str(if passed.is_empty() { "-" } else { &passed }),
            (FenField::Checks, _) => {
                write!(text, "{}+{}", setup.extras.checks[Side::White], setup.extras.checks[Side::Black])
            }
            (FenField::Clock, _) => write!(text, "{}", count.map_or(setup.clock, |(_, plies)| plies)),
            (FenField::Move, _) => write!(text, "{}", setup.number),
            (FenField::Die, _) => {
                text.write_str(&setup.extras.die.map_or("-".into(), |face| face.to_string()))
            }
            (FenField::Scores, _) => {
                write!(text, "{} {}", setup.extras.scores[Side::White], setup.extras.scores[Side::Black])
            }
            (FenField::Strike, _) => {
                text.write_str(&setup.extras.strike.map_or("-".into(), |at| rules.grid().name(at)))
            }
        };
    }

    // Whatever a reader would get wrong from the fields so far is put right after them.
    let implied = rights::read(rights.as_deref(), rules, setup, rules.start_board());
    let sorted = |mut passed: Vec<_>| {
        passed.sort_unstable();
        passed
    };
    let actual = sorted(setup.passed.clone());
    let misread =
        read::read_passed(Word { text: &passed, start: 0 }, rules, setup).map(sorted).as_ref() != Ok(&actual);
    let corrections = Corrections {
        moved: implied - setup.unmoved,
        unmoved: setup.unmoved - implied,
        passed: misread.then_some(actual),
    };
    extras::write(rules, setup, &corrections, detail, &mut text);
    text
}

fn write_passed(rules: &Rules, setup: &Setup) -> String {
    let mut squares = SquareSet::EMPTY;
    for passed in &setup.passed {
        squares.insert(passed.square);
        let Occupant::Piece(piece) = setup.board[passed.victim.index()] else { continue };
        let definition = rules.piece(piece.kind());
        let mut zones = definition.moves.iter().filter_map(|moves| moves.passes_in.as_ref());
        if definition.passing == PassingMark::WithPiece
            && zones.all(|zone| rules.zone(zone, piece.side()).contains(passed.victim))
        {
            squares.insert(passed.victim);
        }
    }
    let mut text = String::new();
    squares.iter().for_each(|square| rules.grid().write_name(square, &mut text));
    text
}
