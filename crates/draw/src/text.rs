//! Pieces and squares as letters, for a board in plain text.

use nightrider::{Occupant, Origin, Piece, Position, Rules, Side, Square};

/// A piece's id, in upper case for White. A flipped piece has `+` and the id of its other face.
pub fn piece_letters(rules: &Rules, piece: Piece) -> String {
    let mut letters = match piece.origin() {
        Origin::Flipped(former) if rules.flip_of(former) == Some(piece.kind()) => {
            format!("+{}", rules.id(former))
        }
        _ => rules.id(piece.kind()).into(),
    };
    if piece.side() == Side::White {
        letters.make_ascii_uppercase();
    }
    letters
}

/// A piece's letters, `*` for a wall, `.` for an empty square, and nothing for a hole.
pub fn square_letters(position: &Position, square: Square) -> String {
    match position.occupant(square) {
        Occupant::Piece(piece) => piece_letters(position.rules(), piece),
        Occupant::Wall => "*".into(),
        Occupant::Empty if position.rules().grid().playable().contains(square) => ".".into(),
        Occupant::Empty => String::new(),
    }
}

/// A side's pieces, one for each of their letters.
pub fn distinct_pieces(rules: &Rules, side: Side) -> impl Iterator<Item = Piece> {
    let own = rules.kinds().filter(|&kind| !rules.id(kind).starts_with('+'));
    let flip = move |kind| Some(Piece::new(side, rules.flip_of(kind)?).with_origin(Origin::Flipped(kind)));
    own.map(move |kind| Piece::new(side, kind)).chain(rules.kinds().filter_map(flip))
}
