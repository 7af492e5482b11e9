//! The numbers by which pyffish says what is wrong with a FEN.

use nightrider::notation::fen::FenError;
use nightrider::{Occupant, Rules, Side, Square};
use pyo3::prelude::*;

const OK: i8 = 1;
const EMPTY: i8 = 0;
const MOVE_NUMBER: i8 = -1;
const CLOCK: i8 = -2;
const NUMBER_OF_KINGS: i8 = -3;
const EN_PASSANT: i8 = -4;
const CASTLING: i8 = -5;
const SIDE: i8 = -6;
const HAND: i8 = -7;
const GEOMETRY: i8 = -8;
const TOUCHING_KINGS: i8 = -9;
const CHARACTER: i8 = -10;
const NUMBER_OF_FIELDS: i8 = -11;
const PROMOTED_PIECE: i8 = -12;
const CHECK_COUNT: i8 = -13;
const COUNTING: i8 = -14;

/// 1 for a FEN that the other calls accept, and that has the kings and castling pieces it should.
#[pyfunction]
pub fn fen_code(rules: &crate::rules::Rules, fen: &str, chess960: bool) -> i8 {
    let rules = &rules.engine;
    let setup = match rules.parse_setup(fen, chess960) {
        Ok(setup) => setup,
        Err(_) if fen.trim().is_empty() => return EMPTY,
        Err(error) => return unreadable(rules, fen, &error),
    };
    let kings = Side::BOTH.map(|side| royals(rules, &setup.board, side));
    let expected = Side::BOTH.map(|side| royals(rules, rules.start_board(), side).len());
    if rules.facts().enforces_check && (0..2).any(|side| expected[side] == 1 && kings[side].len() != 1) {
        // A king can be in hand where the pieces are placed first.
        let in_hand = |hand: &Vec<u16>| {
            rules.kinds().any(|kind| rules.facts().royals.contains(kind) && hand[kind.index()] > 0)
        };
        if !setup.hands.iter().any(in_hand) {
            return NUMBER_OF_KINGS;
        }
    }
    match rules.position(&setup) {
        Err(_) => TOUCHING_KINGS,
        Ok(position) if claims_lost_rights(fen, &position.short_fen()) => CASTLING,
        Ok(_) => OK,
    }
}

fn royals(rules: &Rules, board: &[Occupant], side: Side) -> Vec<Square> {
    let is_royal = |&square: &Square| matches!(board[square.index()], Occupant::Piece(piece) if piece.side() == side && rules.facts().royals.contains(piece.kind()));
    rules.grid().squares().filter(is_royal).collect()
}

/// Reading a FEN drops the rights whose pieces are not there.
fn claims_lost_rights(given: &str, read: &str) -> bool {
    let rights = |fen: &str| {
        fen.split_whitespace().nth(2).map_or(0, |field| field.matches(char::is_alphabetic).count())
    };
    given.split_whitespace().nth(2).is_some_and(|field| field.contains(['K', 'Q', 'k', 'q']))
        && rights(given) > rights(read)
}

/// Goes by where the engine found the fault.
fn unreadable(rules: &Rules, fen: &str, error: &FenError) -> i8 {
    let (before, faulty) = (&fen[..error.span.start], &fen[error.span.clone()]);
    let field =
        before.split_whitespace().count() - usize::from(before.ends_with(|c: char| !c.is_whitespace()));
    let counts_checks = rules.checks_to_give().is_some();
    let last_field = 5 + usize::from(counts_checks);
    let is_stray = |c: char| !c.is_ascii_digit() && !"/*".contains(c);
    let is_piece = |text: &str| rules.kind(&text.to_lowercase()).is_some();
    match field {
        _ if fen.split_whitespace().count() > last_field + 1 => NUMBER_OF_FIELDS,
        0 if faulty.starts_with('+') && rules.kinds().any(|kind| rules.flip_of(kind).is_some()) => {
            PROMOTED_PIECE
        }
        0 if rules.has_hands() && fen.contains('[') && !fen.contains(']') => HAND,
        0 if before.contains('[') || faulty.starts_with(['[', '+']) => CHARACTER,
        0 if faulty.chars().count() == 1 && faulty.contains(is_stray) && !is_piece(faulty) => CHARACTER,
        0 => GEOMETRY,
        1 => SIDE,
        2 => CASTLING,
        3 if rules.definition().ending.counting.is_empty() => EN_PASSANT,
        3 => COUNTING,
        4 if counts_checks => CHECK_COUNT,
        _ if field == last_field => MOVE_NUMBER,
        _ => CLOCK,
    }
}
