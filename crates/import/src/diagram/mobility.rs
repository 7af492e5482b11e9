//! The rules that depend on where pieces can go, which only the compiled game can tell.

use nightrider::definition::Definition;
use nightrider::{Kind, Piece, Rules, Side, Square, SquareSet};

use super::Diagram;
use crate::findings::{Findings, Read};
use crate::region::Region;

/// The number of squares that a piece can move to or attack on an empty board.
fn scope(rules: &Rules, side: Side, kind: Kind, from: Square) -> usize {
    let (quiet, attacked) = rules.reach(Piece::new(side, kind), from, &SquareSet::default());
    (quiet | attacked).iter().count()
}

impl<'a> Diagram<'a> {
    pub(super) fn apply_mobility(&self, game: &mut Definition, findings: &mut Findings) -> Read<'a, ()> {
        let threshold = self.settings.value("tradeThreshold");
        // A game that does not compile is reported when it is loaded.
        let compiled = (game.hands.drops || threshold.is_some()).then(|| Rules::compile(game.clone()));
        let Some(Ok(rules)) = compiled else { return Ok(()) };
        let kinds: Vec<_> = self.types.iter().filter_map(|piece| rules.kind(&piece.id)).collect();
        if game.hands.drops {
            self.close_dead_squares(game, &rules, &kinds)?;
        }
        if let Some(threshold) = threshold {
            let worth = |index: usize| -> usize {
                rules.grid().squares().map(|from| scope(&rules, Side::White, kinds[index], from)).sum()
            };
            let least = worth(self.type_number(threshold)?);
            let prizes = self.ids((0..kinds.len()).filter(|&index| worth(index) > least));
            let message =
                format!("by our estimate of worth, the ban is lifted by also taking: {}", prizes.join(" "));
            findings.warn(self.span(threshold), message);
            for trade in game.trades.0.iter_mut().filter(|trade| trade.protected) {
                trade.unless_also_taking = prizes.clone();
            }
        }
        Ok(())
    }

    /// A piece is not dropped where it could never move again, and must promote there if it can.
    fn close_dead_squares(&self, game: &mut Definition, rules: &Rules, kinds: &[Kind]) -> Read<'a, ()> {
        let grid = rules.grid();
        for (index, &kind) in kinds.iter().enumerate() {
            let open = [Side::White, Side::Black].map(|side| {
                let dead = grid.playable().iter().filter(|&from| scope(rules, side, kind, from) == 0);
                Region::ALL - dead.map(|square| (grid.file(square), grid.rank(square))).collect()
            });
            let (piece, zone) = (&mut game.pieces[index], self.board.limit(open));
            if self.flip_target(index)?.is_some() {
                piece.must_stay_mobile = zone.is_some();
            } else if !self.types[index].betza.contains('@') {
                piece.drop.zone = zone;
            }
        }
        Ok(())
    }
}
