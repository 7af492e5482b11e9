//! The first field: the board and the hands.

use std::fmt::Write;

use super::{FenError, Word};
use crate::definition::{Definition, PromotionStyle};
use crate::notation::{letters, quote};
use crate::{Grid, Kind, Occupant, Origin, Piece, Rules, Setup, Side};

/// Reads the board of a FEN, before the game is compiled. Types are numbered as in `definition.pieces`.
pub(crate) fn read_board(fen: &str, grid: &Grid, definition: &Definition) -> Result<Vec<Occupant>, FenError> {
    let (ranks, _) = divide(first_word(fen, &mut Word::all(fen))?, grid)?;
    read_ranks(ranks, grid, definition, |_| None)
}

pub(super) fn first_word<'a>(
    fen: &str,
    words: &mut impl Iterator<Item = Word<'a>>,
) -> Result<Word<'a>, FenError> {
    words.next().ok_or(FenError { span: 0..fen.len(), message: "the FEN is empty".into() })
}

/// Fills the board and hands of an empty setup.
pub(super) fn read(word: Word, rules: &Rules, setup: &mut Setup) -> Result<(), FenError> {
    let (ranks, hand) = divide(word, rules.grid())?;
    let reverts_to = |piece: Piece| rules.reverts_to(piece.side(), piece.kind());
    setup.board = read_ranks(ranks, rules.grid(), rules.definition(), reverts_to)?;
    hand.map_or(Ok(()), |hand| read_hands(hand, rules, setup))
}

/// Parts the ranks from the hand, which is in brackets or stands as one more rank.
fn divide<'a>(word: Word<'a>, grid: &Grid) -> Result<(Word<'a>, Option<Word<'a>>), FenError> {
    if let Some((ranks, rest)) = word.split_once('[') {
        let hand = rest.text.strip_suffix(']').ok_or_else(|| rest.error("the hand must end with `]`"))?;
        return Ok((ranks, Some(rest.part(hand))));
    }
    Ok(match word.text.rsplit_once('/') {
        Some((ranks, hand))
            if ranks.split('/').count() == usize::from(grid.ranks())
                && !hand.contains(|c: char| c.is_ascii_digit()) =>
        {
            (word.part(ranks), Some(word.part(hand)))
        }
        _ => (word, None),
    })
}

fn read_ranks(
    word: Word,
    grid: &Grid,
    definition: &Definition,
    reverts_to: impl Fn(Piece) -> Option<Kind>,
) -> Result<Vec<Occupant>, FenError> {
    let (files, ranks) = (usize::from(grid.files()), word.split('/').count());
    if ranks != usize::from(grid.ranks()) {
        return Err(word.error(format!("the board has {} ranks, but the FEN has {ranks}", grid.ranks())));
    }
    let mut board = vec![Occupant::Empty; grid.area()];
    for (rank, row) in (0..grid.ranks()).rev().zip(word.split('/')) {
        let (mut rest, mut file) = (row, 0);
        while !rest.text.is_empty() {
            if let Some(run) = take_count(&mut rest, "a run of empty squares")? {
                file += usize::from(run);
                continue;
            }
            let square = grid.square(file.min(files) as i32, rank.into());
            let occupant = if take(&mut rest, '*') {
                if square.is_some_and(|square| grid.playable().contains(square)) {
                    Occupant::Wall
                } else {
                    Occupant::Empty
                }
            } else {
                let piece = take_piece(&mut rest, definition)?;
                let former = take(&mut rest, '~').then(|| reverts_to(piece)).flatten();
                Occupant::Piece(former.map_or(piece, |kind| piece.with_origin(Origin::Promoted(kind))))
            };
            if let Some(square) = square {
                board[square.index()] = occupant;
            }
            file += 1;
        }
        if file != files {
            let number = grid.rank_number(rank);
            return Err(row.error(format!("rank {number} has {file} squares, but the board is {files} wide")));
        }
    }
    Ok(board)
}

pub(super) fn read_hands(word: Word, rules: &Rules, setup: &mut Setup) -> Result<(), FenError> {
    if word.text == "-" {
        return Ok(());
    }
    if !word.text.is_empty() && !rules.has_hands() {
        return Err(word.error("this game has no pieces in hand"));
    }
    let mut rest = word;
    while !rest.text.is_empty() {
        let count = take_count(&mut rest, "a number of pieces")?.unwrap_or(1);
        let piece = take_piece(&mut rest, rules.definition())?;
        let held = &mut setup.hands[piece.side()][piece.kind().index()];
        *held = held.checked_add(count).ok_or_else(|| word.error("there are too many pieces in hand"))?;
    }
    Ok(())
}

fn take(rest: &mut Word, sign: char) -> bool {
    rest.text.strip_prefix(sign).map(|text| *rest = rest.part(text)).is_some()
}

fn take_count(rest: &mut Word, what: &str) -> Result<Option<u16>, FenError> {
    let (digits, after) = rest.text.split_at(rest.text.bytes().take_while(u8::is_ascii_digit).count());
    if digits.is_empty() {
        return Ok(None);
    }
    let digits = rest.part(digits);
    *rest = rest.part(after);
    if digits.text.starts_with('0') { Err(digits.expected(what)) } else { digits.number(what).map(Some) }
}

/// Takes `P`, `+P` or `(LN)`.
fn take_piece(rest: &mut Word, definition: &Definition) -> Result<Piece, FenError> {
    let bare = rest.text.trim_start_matches('+');
    let flips = rest.text.len() - bare.len();
    let (id, after) = match bare.strip_prefix('(').and_then(|inner| inner.split_once(')')) {
        Some(parts) => parts,
        None => bare.split_at(bare.ceil_char_boundary(1)),
    };
    let token = rest.part(&rest.text[..rest.text.len() - after.len()]);
    *rest = rest.part(after);

    let side = if id.starts_with(|c: char| c.is_ascii_uppercase()) { Side::White } else { Side::Black };
    let unknown = || {
        token.error(format!(
            "{} is not a piece of this game: {}",
            quote(token.text),
            letters::known(definition)
        ))
    };
    let base = letters::by_id(definition, id);
    if flips == 0 {
        return base.map(|kind| Piece::new(side, kind)).ok_or_else(unknown);
    }
    match base.zip(base.and_then(|base| flips_of(definition, base).nth(flips - 1))) {
        Some((base, kind)) => Ok(Piece::new(side, kind).with_origin(Origin::Flipped(base))),
        None => {
            let kind = letters::by_id(definition, &("+".repeat(flips) + id));
            kind.map(|kind| Piece::new(side, kind)).ok_or_else(unknown)
        }
    }
}

/// The types that one flip after another turns a type into.
fn flips_of(definition: &Definition, kind: Kind) -> impl Iterator<Item = Kind> {
    let flip = |kind: &Kind| {
        let rules = definition.pieces[kind.index()].promotes.iter();
        let id = rules.filter(|rule| rule.style == PromotionStyle::Flip).find_map(|rule| rule.to.first())?;
        definition.pieces.get_index_of(id).map(|index| Kind(index as u8))
    };
    std::iter::successors(flip(&kind), flip).take(definition.pieces.len())
}

/// The board field of a FEN, for occupants by square index that need not make a legal position.
pub fn write_board(rules: &Rules, board: &[Occupant]) -> String {
    let mut text = String::with_capacity(board.len() + 48);
    for row in board.chunks(rules.grid().files().into()).rev() {
        for run in row.chunk_by(|a, b| (*a, *b) == (Occupant::Empty, Occupant::Empty)) {
            match run[0] {
                Occupant::Empty if run.len() < 10 => text.push(char::from(b'0' + run.len() as u8)),
                Occupant::Empty => _ = write!(text, "{}", run.len()),
                Occupant::Wall => text.push('*'),
                Occupant::Piece(piece) => write_piece(rules, piece, &mut text),
            }
        }
        text.push('/');
    }
    text.pop();
    text
}

fn write_piece(rules: &Rules, piece: Piece, text: &mut String) {
    let flipped =
        |base| Some((base, flips_of(rules.definition(), base).position(|kind| kind == piece.kind())? + 1));
    let (kind, flips) = match piece.origin() {
        Origin::Flipped(base) => flipped(base).unwrap_or((piece.kind(), 0)),
        _ => (piece.kind(), 0),
    };
    text.extend(std::iter::repeat_n('+', flips));
    write_id(rules, piece.side(), kind, text);
    if matches!(piece.origin(), Origin::Promoted(_)) {
        text.push('~');
    }
}

pub(super) fn write_id(rules: &Rules, side: Side, kind: Kind, text: &mut String) {
    let id = rules.id(kind);
    let bare = id.trim_start_matches('+');
    text.push_str(&id[..id.len() - bare.len()]);
    text.extend((bare.len() > 1).then_some('('));
    match side {
        Side::White => letters::push_upper(bare, text),
        Side::Black => text.push_str(bare),
    }
    text.extend((bare.len() > 1).then_some(')'));
}

/// What the hands hold, in the order of a FEN.
pub(super) fn hands(rules: &Rules, setup: &Setup) -> Vec<(Side, Kind, u16)> {
    let listed = rules.definition().notation.hand_order.iter().flat_map(|ids| ids.iter());
    let mut order: Vec<Kind> = Vec::new();
    for kind in listed.filter_map(|id| rules.kind(id)).chain(rules.kinds().rev()) {
        if !order.contains(&kind) {
            order.push(kind);
        }
    }
    let held = |side: Side, kind: Kind| setup.hands[side].get(kind.index()).copied().unwrap_or(0);
    (Side::BOTH.into_iter())
        .flat_map(|side| order.iter().map(move |&kind| (side, kind, held(side, kind))))
        .filter(|&(_, _, count)| count > 0)
        .collect()
}

pub(super) fn write_hands(rules: &Rules, setup: &Setup, text: &mut String) {
    text.push('[');
    for (side, kind, count) in hands(rules, setup) {
        (0..count).for_each(|_| write_id(rules, side, kind, text));
    }
    text.push(']');
}

/// The piece that its own spelling on a board is read as.
pub(super) fn as_read(rules: &Rules, piece: Piece) -> Option<Piece> {
    let mut text = String::new();
    write_piece(rules, piece, &mut text);
    let read = take_piece(&mut Word { text: &text, start: 0 }, rules.definition()).ok()?;
    let former = rules.reverts_to(piece.side(), piece.kind()).filter(|_| text.ends_with('~'));
    Some(former.map_or(read, |kind| read.with_origin(Origin::Promoted(kind))))
}
