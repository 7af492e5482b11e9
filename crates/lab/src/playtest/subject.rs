//! What a report needs to know of the rules, so that a shard can be read without them.

use nightrider::{Kind, Position, Rules, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Subject {
    pub name: String,
    pub title: String,
    /// A hash of the whole definition.
    pub fingerprint: String,
    /// The side that moves first, and the other.
    pub sides: [String; 2],
    /// The names of the squares, rank by rank from White's edge. A hole has none.
    pub squares: Vec<Vec<Option<String>>>,
    pub pieces: Vec<PieceType>,
    /// The pieces of the start position that have moves. Empty if they are dealt at random.
    pub placed: Vec<Placed>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct PieceType {
    pub id: String,
    pub name: String,
    pub royal: bool,
    pub has_moves: bool,
    pub promotes: bool,
    /// Of both sides, hands included.
    pub at_start: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Placed {
    pub square: usize,
    /// Such as "White's Rook on a1".
    pub label: String,
}

/// How many of a type a side has, on the board and in hand.
pub(super) fn owned(position: &Position, side: Side, kind: Kind) -> u32 {
    position.count_of(side, kind) + u32::from(position.in_hand(side, kind))
}

impl Subject {
    pub fn of(rules: &Rules) -> Subject {
        let (start, grid) = (rules.start(), rules.grid());
        let side_name = |side| rules.side_name(side).to_owned();
        let pieces: Vec<_> = rules.kinds().map(|kind| PieceType::of(&start, kind)).collect();
        let placed = grid.squares().filter_map(|square| {
            let piece = start.piece_at(square).filter(|_| !rules.facts().shuffles)?;
            let PieceType { name, has_moves, .. } = &pieces[piece.kind().index()];
            let label = format!("{}'s {name} on {}", side_name(piece.side()), grid.name(square));
            has_moves.then_some(Placed { square: square.index(), label })
        });
        let names: Vec<_> = grid
            .squares()
            .map(|square| grid.playable().contains(square).then(|| grid.name(square)))
            .collect();
        Subject {
            name: rules.name().into(),
            title: rules.title().into(),
            fingerprint: fingerprint(rules.definition().canonical_json()),
            sides: [start.side(), !start.side()].map(side_name),
            squares: names.chunks(grid.files().into()).map(<[_]>::to_vec).collect(),
            placed: placed.collect(),
            pieces,
        }
    }
}

impl PieceType {
    fn of(start: &Position, kind: Kind) -> PieceType {
        let rules = start.rules();
        let piece = &rules.facts().pieces[kind.index()];
        PieceType {
            id: rules.id(kind).into(),
            name: rules.piece_name(kind).into(),
            royal: rules.facts().royals.contains(kind),
            has_moves: piece.has_moves,
            promotes: piece.promotions.iter().flatten().any(|promotion| !promotion.to.is_empty()),
            at_start: Side::BOTH.iter().map(|&side| owned(start, side, kind)).sum(),
        }
    }
}

/// FNV-1a, which unlike the standard library's hash is the same in every build.
pub(super) fn fingerprint(bytes: impl AsRef<[u8]>) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.as_ref().iter().copied().fold(0xcbf2_9ce4_8422_2325, mix))
}
