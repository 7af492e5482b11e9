//! Start positions that are dealt at random.

use fastrand::Rng;

use super::Position;
use crate::board::{Kind, KindSet, Occupant, Piece, Side, Square};
use crate::definition::{Shuffle, Symmetry};
use crate::rules::Rules;
use crate::state::Setup;

/// How often a deal is tried before its conditions are taken to be impossible.
const ATTEMPTS: usize = 1000;

/// A piece that is being dealt, and whether it is marked as unmoved.
type Card = (Piece, bool);

impl Rules {
    /// A start position with the definition's `shuffle` groups dealt at random. It is the usual start if there
    /// are none, or if no deal meets their conditions.
    pub fn shuffled_start(&self, rng: &mut Rng) -> Position {
        let (start, groups) = (self.start(), &self.definition().shuffle);
        let deal = |_| {
            let mut setup = start.setup();
            setup.chess960 |= Side::BOTH.iter().any(|&side| !self.castling(side).kings.is_empty());
            groups.iter().try_for_each(|group| self.deal_group(group, &mut setup, rng))?;
            self.position(&setup).ok()
        };
        let attempts = if groups.is_empty() { 0 } else { ATTEMPTS };
        (0..attempts).find_map(deal).unwrap_or(start)
    }

    fn deal_group(&self, group: &Shuffle, setup: &mut Setup, rng: &mut Rng) -> Option<()> {
        let (grid, kinds) = (self.grid(), self.kinds_in(&group.pieces));
        let [white, black] = Side::BOTH.map(|side| {
            let card = |square: Square| match setup.board[square.index()] {
                Occupant::Piece(piece) if piece.side() == side && kinds.contains(piece.kind()) => {
                    Some((square, (piece, setup.unmoved.contains(square))))
                }
                _ => None,
            };
            grid.squares().filter_map(card).collect::<Vec<_>>()
        });
        let white = self.deal(group, white, rng)?;
        let copied = match group.black {
            Symmetry::Mirror => copy(&white, &black, |square| grid.mirror(square)),
            Symmetry::Rotate => copy(&white, &black, |square| grid.rotate(square)),
            Symmetry::None => None,
        };
        let black = copied.or_else(|| self.deal(group, black, rng))?;
        for (square, (piece, unmoved)) in white.into_iter().chain(black) {
            setup.board[square.index()] = Occupant::Piece(piece);
            setup.unmoved.remove(square);
            if unmoved {
                setup.unmoved.insert(square);
            }
        }
        Some(())
    }

    /// One side's pieces on the same squares in a new order: the pairs that have conditions first.
    fn deal(&self, group: &Shuffle, old: Vec<(Square, Card)>, rng: &mut Rng) -> Option<Vec<(Square, Card)>> {
        let grid = self.grid();
        let (symmetric, opposite) = (self.kinds_in(&group.symmetric), self.kinds_in(&group.opposite_colours));
        let fits = |kind: Kind, a: Square, b: Square| {
            let mirrored = grid.mirror_file(a) == b;
            (mirrored || !symmetric.contains(kind))
                && (grid.is_dark(a) != grid.is_dark(b) || !opposite.contains(kind))
        };
        let (mut squares, mut cards): (Vec<_>, Vec<_>) = old.into_iter().unzip();
        cards.sort_by_key(|(piece, _)| {
            (symmetric.contains(piece.kind()), opposite.contains(piece.kind()), piece.kind())
        });
        let mut dealt = Vec::new();
        while let Some(card) = cards.pop() {
            let (kind, square) = (card.0.kind(), squares.swap_remove(below(rng, squares.len())));
            dealt.push((square, card));
            if let Some(twin) = cards.pop_if(|(piece, _)| piece.kind() == kind) {
                let fitting: Vec<_> =
                    (0..squares.len()).filter(|&index| fits(kind, square, squares[index])).collect();
                let index = (!fitting.is_empty()).then(|| fitting[below(rng, fitting.len())])?;
                dealt.push((squares.swap_remove(index), twin));
            }
        }
        self.can_castle_both_ways(&dealt).then_some(dealt)
    }

    fn can_castle_both_ways(&self, dealt: &[(Square, Card)]) -> bool {
        let Some((_, (piece, _))) = dealt.first() else { return true };
        let (grid, home) = (self.grid(), self.castling(piece.side()));
        let files = |kinds: KindSet| -> Vec<_> {
            let holders =
                dealt.iter().filter(|(_, (piece, unmoved))| *unmoved && kinds.contains(piece.kind()));
            holders.map(|&(square, _)| grid.file(square)).collect()
        };
        match (&files(home.kings)[..], &files(home.partners)[..]) {
            ([king], [a, b]) => (a < king) != (b < king),
            _ => true,
        }
    }
}

/// Black's pieces opposite White's, if the two sides have the same pieces on matching squares.
fn copy(
    white: &[(Square, Card)],
    black: &[(Square, Card)],
    opposite: impl Fn(Square) -> Square,
) -> Option<Vec<(Square, Card)>> {
    let mut cards: Vec<_> = black.iter().map(|&(_, card)| card).collect();
    let dealt = white.iter().map(|&(square, (model, _))| {
        let &(square, _) = black.iter().find(|(held, _)| *held == opposite(square))?;
        Some((square, cards.swap_remove(cards.iter().position(|(piece, _)| piece.kind() == model.kind())?)))
    });
    dealt.collect::<Option<_>>().filter(|_| white.len() == black.len())
}

/// A draw of `usize` would give a seed other results on 32-bit machines.
fn below(rng: &mut Rng, count: usize) -> usize {
    rng.u64(..count as u64) as usize
}
