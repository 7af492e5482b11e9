//! The terms that depend on pawns and royals alone, which change so seldom that they are cached.

use nightrider::bits::Bits;
use nightrider::{BySide, Side, Square};

use super::board::EvalBoard;
use super::phased::Phased;
use super::{sign, size};

const ISOLATED: Phased = Phased(-6, -11);
const DOUBLED: Phased = Phased(-7, -22);
const BACKWARD: Phased = Phased(-6, -9);
/// For a pawn that is guarded by a pawn or stands beside one, by how near it is to the far edge.
const CONNECTED: [i32; 7] = [0, 48, 28, 15, 8, 6, 3];
/// For each file at the royal, by the distance to the pawn that covers it.
const SHELTER: [i32; 5] = [0, 0, -9, -20, -26];
const NO_SHELTER: i32 = -32;
/// For each file at the royal, by the distance to an enemy pawn that comes down it.
const STORM: [i32; 5] = [0, -8, -26, -12, -4];

/// What follows from one placing of the pawns and royals.
#[derive(Clone, Copy)]
pub struct PawnEntry<B: Bits> {
    pub key: u64,
    /// The terms of the structure, for White.
    pub weak: Phased,
    pub connected: Phased,
    pub passing: Phased,
    pub attacks: BySide<B>,
    pub double_attacks: BySide<B>,
    /// The squares that pawns attack or could come to attack.
    pub spans: BySide<B>,
    /// The files that have a pawn.
    pub closed: BySide<B>,
    pub passed: B,
    /// Zero for a perfect shelter, and otherwise negative.
    pub shelter: BySide<i32>,
}

impl<B: Bits> PawnEntry<B> {
    /// The entry for a board without pawns or royals.
    pub const NONE: Self = PawnEntry {
        key: 0,
        weak: Phased::ZERO,
        connected: Phased::ZERO,
        passing: Phased::ZERO,
        attacks: BySide([B::EMPTY; 2]),
        double_attacks: BySide([B::EMPTY; 2]),
        spans: BySide([B::EMPTY; 2]),
        closed: BySide([B::EMPTY; 2]),
        passed: B::EMPTY,
        shelter: BySide([0; 2]),
    };

    #[inline(always)]
    pub fn of(board: &EvalBoard<B>) -> Self {
        let weights = &*board.weights;
        let mut pawn_entry = PawnEntry { key: board.totals.pawn_key, ..Self::NONE };
        for us in Side::BOTH {
            for square in (board.pawns & board.sides[us]).squares() {
                let at = weights.at(board.piece_on(square), square);
                let attacks: B = weights.attacks.get(at);
                pawn_entry.double_attacks[us] |= pawn_entry.attacks[us] & attacks;
                pawn_entry.attacks[us] |= attacks;
                pawn_entry.spans[us] |= weights.pawns.spans.get(at);
                pawn_entry.closed[us] |=
                    weights.pawns.files.get(weights.coordinates[square.index()].0 as usize);
            }
        }
        for side in Side::BOTH {
            if let Some(royal) = board.royal(side) {
                pawn_entry.shelter[side] = shelter(board, side, royal);
            }
            pawn_entry.add_structure(board, side);
        }
        pawn_entry
    }

    #[inline(always)]
    fn add_structure(&mut self, board: &EvalBoard<B>, us: Side) {
        let (weights, them) = (&*board.weights, !us);
        let (own, enemy) = (board.pawns & board.sides[us], board.pawns & board.sides[them]);
        if !weights.pawns.structure {
            return;
        }
        let royals = [board.royal(us), board.royal(them)];
        for square in own.squares() {
            let at = weights.at(board.piece_on(square), square);
            let (ahead, span): (B, B) =
                (weights.pawns.ahead.get(weights.at(us.index(), square)), weights.pawns.spans.get(at));
            let (near, file) =
                (weights.neighbours.get(square.index()), weights.coordinates[square.index()].0 as usize);
            let stop = ahead & near;
            let guarded = self.attacks[us].has(square);
            let abreast = (stop & self.attacks[us]).any();
            let opposed = (ahead & enemy).any();
            if guarded || abreast {
                let bonus =
                    CONNECTED[(size(ahead) as usize).min(6)] * (2 + i32::from(abreast) - i32::from(opposed));
                self.connected +=
                    Phased(bonus / 2 + 6 * i32::from(guarded), bonus / 3 + 3 * i32::from(guarded)) * sign(us);
            } else if !(weights.pawns.files.get::<B>(file) & self.spans[us]).any() {
                self.weak += ISOLATED * sign(us) * (1 + i32::from(!opposed));
            } else if !(stop & self.spans[us]).any() && (stop & (self.attacks[them] | enemy)).any() {
                self.weak += BACKWARD * sign(us) * (1 + i32::from(!opposed));
            }
            if (ahead & own).any() {
                self.weak += DOUBLED * sign(us);
            } else if !((ahead | span) & enemy).any() {
                self.passed |= B::only(square);
                let bonus = weights.pawns.passed[at];
                self.passing += bonus * sign(us);
                if let ([Some(friend), Some(foe)], Some(stop)) = (royals, stop.squares().next()) {
                    let lead =
                        5 * weights.distance(foe, stop).min(5) - 2 * weights.distance(friend, stop).min(5);
                    self.passing.1 += (lead - 8) * bonus.1 / 22 * sign(us);
                }
            }
        }
    }
}

#[inline(always)]
fn shelter<B: Bits>(board: &EvalBoard<B>, us: Side, royal: Square) -> i32 {
    let weights = &*board.weights;
    let files = i32::from(weights.rules.grid().files());
    if weights.profiles[board.piece_on(royal)].confined || files < 3 || !weights.pawns.shelters[us] {
        return 0;
    }
    let file = i32::from(weights.coordinates[royal.index()].0);
    let mut score = 0;
    for shift in (-1..=1).map(|shift| shift + file.clamp(1, files - 2) - file) {
        let base = Square::from_index(royal.index().wrapping_add_signed(shift as isize));
        let pawns =
            (weights.pawns.ahead.get::<B>(weights.at(us.index(), base)) | B::only(base)) & board.pawns;
        let nearest = |pawns: B| pawns.squares().map(|pawn| weights.distance(pawn, base) as usize).min();
        let (own, enemy) = (nearest(pawns & board.sides[us]), nearest(pawns & !board.sides[us]));
        let cover = own.map_or(NO_SHELTER, |distance| SHELTER[distance.min(4)]);
        let blocked = own.is_some() && own.map(|distance| distance + 1) == enemy && weights.pawns.structure;
        score += if shift == 0 { cover * 4 / 3 } else { cover };
        score += enemy
            .and_then(|distance| STORM.get(distance))
            .map_or(0, |storm| storm / (1 + i32::from(blocked)));
    }
    score
}
