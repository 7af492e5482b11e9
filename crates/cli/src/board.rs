//! The board in a terminal. The text reads the same with its colours stripped.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};
use nightrider::definition::BoardStyle;
use nightrider::{Piece, Position, Side, Square, SquareSet, Verdict};
use nightrider_draw::{marked_zones, piece_letters, square_letters};

use crate::output::counted;

// Every square is a middle tone, on which both inks have a contrast of 3:1 or more.
const LIGHT: Ansi256Color = Ansi256Color(137);
const DARK: Ansi256Color = Ansi256Color(95);
const GOAL: Ansi256Color = Ansi256Color(66);
const LAST_MOVE: Ansi256Color = Ansi256Color(64);
const CHECK: Ansi256Color = Ansi256Color(160);
const FAINT_INK: Ansi256Color = Ansi256Color(236);
const INKS: [Ansi256Color; 2] = [Ansi256Color(231), Ansi256Color(16)];

/// The board, the hands, the scores, the die, and whose turn it is or how the game has ended.
/// With `flipped`, Black is at the bottom.
pub fn draw(position: &Position, flipped: bool) -> String {
    squares(position, flipped) + "\n" + &tallies(position) + &status(position) + "\n"
}

fn squares(position: &Position, flipped: bool) -> String {
    let (rules, grid) = (position.rules(), position.rules().grid());
    let labels: Vec<_> = grid.squares().map(|square| square_letters(position, square)).collect();
    let width = labels.iter().map(String::len).max().unwrap_or(1);
    let order = |count: u8, reversed: bool| (0..count).map(move |i| if reversed { count - 1 - i } else { i });
    let goals = marked_zones(rules).iter().fold(SquareSet::EMPTY, |all, mark| all | mark.squares);
    let last = position.history().rev().find(|mv| mv.rolled().is_none());
    let checked = if position.is_check() { position.royals(position.side()) } else { SquareSet::EMPTY };
    let look = &rules.definition().look;
    let style = |square: Square| {
        let piece = position.piece_at(square);
        let paper = match square {
            _ if piece.is_none() && !grid.playable().contains(square) => return Style::new(),
            _ if checked.contains(square) => CHECK,
            _ if last.is_some_and(|mv| [mv.from(), mv.to()].contains(&Some(square))) => LAST_MOVE,
            _ if goals.contains(square) => GOAL,
            _ if look.board == BoardStyle::Checkered && grid.is_dark(square) => DARK,
            _ => LIGHT,
        };
        piece
            .map_or(FAINT_INK, |piece| INKS[piece.side().index() ^ usize::from(look.dark_first)])
            .on(paper)
            .bold()
    };

    let dim = Style::new().dimmed();
    let mut text = String::new();
    for rank in order(grid.ranks(), !flipped) {
        _ = write!(text, "{dim}{:>2}{dim:#} ", grid.rank_number(rank));
        for square in order(grid.files(), flipped).filter_map(|file| grid.square(file.into(), rank.into())) {
            let style = style(square);
            _ = write!(text, "{style} {:>width$} {style:#}", labels[square.index()]);
        }
        text.push('\n');
    }
    let files: String = order(grid.files(), flipped)
        .map(|file| format!(" {:>width$} ", nightrider::Grid::file_letter(file)))
        .collect();
    _ = writeln!(text, "   {dim}{}{dim:#}", files.trim_end());
    text
}

/// A line for each side that has pieces in hand, points or checks to give.
fn tallies(position: &Position) -> String {
    let (rules, definition) = (position.rules(), position.rules().definition());
    let mut text = String::new();
    for side in Side::BOTH {
        let mut parts = Vec::new();
        if rules.has_hands() {
            let held = rules.kinds().rev().filter_map(|kind| match position.in_hand(side, kind) {
                0 => None,
                1 => Some(piece_letters(rules, Piece::new(side, kind))),
                count => Some(format!("{count}{}", piece_letters(rules, Piece::new(side, kind)))),
            });
            let held = held.collect::<Vec<_>>().join(" ");
            parts.push(format!("{} in hand", if held.is_empty() { "nothing" } else { &held }));
        }
        if !definition.scoring.is_empty() {
            parts.push(counted(position.score(side).into(), "point"));
        }
        if rules.checks_to_give().is_some() {
            parts.push(counted(position.checks_left(side).into(), "check") + " to give");
        }
        if !parts.is_empty() {
            _ = writeln!(text, "{}: {}", definition.look.sides.of(side), parts.join(", "));
        }
    }
    text
}

/// Whose turn it is, or how the game has ended.
pub fn status(position: &Position) -> String {
    let rules = position.rules();
    let claim = match position.verdict() {
        Err(error) => return format!("The position cannot be judged: {error}"),
        Ok(Verdict::Over(outcome)) => return format!("{} ({})", outcome.describe(rules), outcome.score()),
        Ok(verdict) => verdict.outcome(),
    };
    let verb = if position.awaits_roll() { "roll the die" } else { "move" };
    let mut text = format!("{} to {verb}", rules.side_name(position.side()));
    if position.is_check() {
        text += ", in check";
    }
    if let Some(face) = position.die() {
        _ = write!(text, ". The die shows {face}");
    }
    if let Some(outcome) = claim {
        _ = write!(text, ". {} ({})", outcome.describe(rules), outcome.score());
    }
    text
}
