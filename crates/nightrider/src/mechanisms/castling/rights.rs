//! Castling rights, which are read from the pieces' unmoved marks.

use super::{Castler, Plan, WINGS, wing_of};
use crate::board::Bits;
use crate::definition::Wing;
use crate::movegen::Node;
use crate::position::Edit;
use crate::{KindSet, Move, Side, Square};

impl Node<'_> {
    /// The unmoved partners of the piece on `king`, from the outside in. The first has the right.
    #[inline]
    pub(super) fn partners(self, king: Square, wing: Wing) -> impl Iterator<Item = Square> {
        let (grid, side) = (&self.game.grid, self.board.cell(king).side());
        let (file, kingside) = (grid.file(king), wing == Wing::Kingside);
        let first = Square(king.0 - u16::from(file));
        let mut marks = self.board.marks_from(side, first, grid.files())
            & if kingside { !1 << file } else { !(!0 << file) };
        let inward = std::iter::from_fn(move || {
            let outermost =
                (marks != 0).then(|| if kingside { marks.ilog2() } else { marks.trailing_zeros() })?;
            marks ^= 1 << outermost;
            Some(Square(first.0 + outermost as u16))
        });
        inward.filter(move |&square| {
            self.game.army(side).castling.home.partners.contains(self.board.cell(square).kind())
        })
    }

    /// Visits the side's pieces that may castle.
    #[inline(always)]
    pub(super) fn for_each_castler(self, side: Side, mut visit: impl FnMut(&Castler, Square)) {
        for castler in &self.game.army(side).castling.castlers {
            for (word, kind) in self.board.kind_words(castler.kind).iter().enumerate() {
                let ready = if castler.unmoved_only { self.board.unmoved.words()[word] } else { !0 };
                for bit in (kind & ready & self.board.sides[side.index()].words()[word]).squares() {
                    visit(castler, Square::from_index(64 * word + bit.index()));
                }
            }
        }
    }

    /// Visits the pairs of castling piece and partner that have a right.
    #[inline(always)]
    pub(crate) fn for_each_right(self, side: Side, mut visit: impl FnMut(Wing, Square, Square)) {
        self.for_each_castler(side, |castler, king| {
            for wing in WINGS {
                if castler.landings[wing as usize].is_some()
                    && let Some(partner) = self.partners(king, wing).next()
                {
                    visit(wing, king, partner);
                }
            }
        });
    }

    #[inline]
    pub(crate) fn castlings_left(self, side: Side) -> usize {
        let mut count = 0;
        if !self.game.army(side).castling.is_settled {
            self.for_each_right(side, |_, _, _| count += 1);
            return count;
        }
        let is_left = |plan: &&Plan| {
            [plan.mv.raw_from(), plan.mv.raw_via()].iter().all(|&at| self.board.cell(at).is_unmoved())
        };
        self.board.castlings[side.index()].iter().filter(is_left).count()
    }

    pub(crate) fn castling_right(self, side: Side, wing: Wing) -> Option<(Square, Square)> {
        let is_home = |king| self.game.grid.file(king) == self.game.army(side).castling.home.file;
        let mut best: Option<(Square, Square)> = None;
        self.for_each_right(side, |found, king, partner| {
            if found == wing && best.is_none_or(|(other, _)| is_home(king) && !is_home(other)) {
                best = Some((king, partner));
            }
        });
        best
    }
}

impl Edit<'_> {
    /// Takes away the opponent's right on the wing where a side has castled.
    pub(crate) fn forbid_same_wing(&mut self, mv: Move) {
        if let Some((_, partner)) = self.node().castling_right(!self.side, wing_of(mv)) {
            self.unmark(partner);
        }
    }

    /// Grants the rights that a drop on `square` completes.
    pub(crate) fn grant_castling(&mut self, square: Square) {
        let (grid, home) = (&self.game.grid, &self.game.army(self.side).castling.home);
        let holding = |file: u8, kinds: &KindSet| {
            let at = grid.square(file.into(), home.rank.into())?;
            let cell = self.board.cell(at);
            (cell.belongs_to(self.side) && kinds.contains(cell.kind())).then_some(at)
        };
        let Some(king) = holding(home.file, &home.kings) else { return };
        let partners = [0, grid.files() - 1].map(|corner| holding(corner, &home.partners));
        for partner in partners.into_iter().flatten().filter(|&partner| square == king || square == partner) {
            for at in [king, partner] {
                self.set(at, self.board.cell(at).unmoved());
            }
        }
    }
}
