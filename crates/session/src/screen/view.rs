//! Games, positions and events in the protocol's terms.

use nightrider::definition::{Captured, PieceStyle};
use nightrider::*;
use nightrider_draw::{
    PieceSet, Purpose, View, board_svg, distinct_pieces, marked_zones, piece_letters, wall_svg,
};

use super::protocol::*;
use crate::{GameEnd, words};

/// Every piece that looks different, White's first.
pub fn all_pieces(rules: &Rules) -> Vec<Piece> {
    Side::BOTH.into_iter().flat_map(|side| distinct_pieces(rules, side)).collect()
}

/// The pictures and names of a game.
pub fn look(rules: &Rules, Viewpoint { flipped, latin }: Viewpoint) -> Look {
    let (definition, grid) = (rules.definition(), rules.grid());
    let view = View { flipped, latin, ..View::default() };
    let set = PieceSet::new(rules, view);
    let marks = marked_zones(rules).into_iter().flat_map(|mark| {
        let purpose = match mark.purpose {
            Purpose::Goal => "goal".into(),
            Purpose::Scoring => "scores".into(),
            Purpose::Named(name) => name,
        };
        mark.squares.iter().map(move |square| (grid.name(square), purpose.clone()))
    });
    let moves: Vec<_> = rules.kinds().map(|kind| words::moves(rules, kind).join(" ")).collect();
    let piece_look = |piece: Piece| PieceLook {
        key: piece_letters(rules, piece),
        side: piece.side().into(),
        name: rules.piece_name(piece.kind()).into(),
        moves: moves[piece.kind().index()].clone(),
        picture: set.svg(piece),
    };
    let unlimited = rules.facts().unlimited;
    let supply = |side| unlimited.iter().map(move |kind| piece_letters(rules, Piece::new(side, kind)));
    let is_hole = |&square: &Square| {
        !grid.playable().contains(square) && rules.start_board()[square.index()] == Occupant::Empty
    };
    Look {
        name: rules.name().into(),
        title: rules.title().into(),
        files: grid.files(),
        ranks: grid.ranks(),
        first_rank: grid.rank_number(0),
        holes: grid.squares().filter(is_hole).map(|square| grid.name(square)).collect(),
        marks: marks.collect(),
        sides: PerSide::new(|side| rules.side_name(side).into()),
        dark_first: definition.look.dark_first,
        has_scores: !definition.scoring.is_empty(),
        has_characters: matches!(definition.look.pieces, PieceStyle::Wedges | PieceStyle::Discs),
        recycles: rules.facts().captured != Captured::Nobody,
        supply: Side::BOTH.into_iter().flat_map(supply).collect(),
        board: board_svg(rules, view),
        wall: wall_svg(),
        pieces: all_pieces(rules).into_iter().map(piece_look).collect(),
    }
}

/// A position, apart from its board.
pub fn status(position: &Position) -> Status {
    let rules = position.rules();
    let held = Side::BOTH.into_iter().flat_map(|side| rules.kinds().map(move |kind| (side, kind)));
    let hands = held.filter_map(|(side, kind)| {
        let count = position.in_hand(side, kind);
        (count > 0).then(|| (piece_letters(rules, Piece::new(side, kind)), count))
    });
    Status {
        fen: position.fen(),
        turn: position.side().into(),
        number: position.number(),
        check: checked(position).into_iter().map(|square| rules.grid().name(square)).collect(),
        hands: hands.collect(),
        scores: PerSide::new(|side| position.score(side)),
        checks_left: rules.checks_to_give().map(|_| PerSide::new(|side| position.checks_left(side))),
        die: position.die(),
    }
}

fn checked(position: &Position) -> Vec<Square> {
    if !position.is_check() {
        return Vec::new();
    }
    let (rules, side) = (position.rules(), position.side());
    let vital = rules.facts().vital.iter();
    let guarded =
        position.royals(side).iter().chain(vital.flat_map(|kind| position.pieces_of(side, kind).iter()));
    let (attacked, others): (Vec<_>, Vec<_>) =
        guarded.partition(|&square| !position.attackers(square, !side).is_empty());
    // A blast threatens a piece that nothing attacks.
    if attacked.is_empty() { others } else { attacked }
}

/// A position with its board.
pub fn snapshot(position: &Position) -> Snapshot {
    let rules = position.rules();
    let key = |square| position.piece_at(square).map_or(WALL.into(), |piece| piece_letters(rules, piece));
    let board = position.occupied().iter().map(|square| (rules.grid().name(square), key(square))).collect();
    Snapshot { board, status: status(position) }
}

/// The squares at which a route changes direction.
fn corners(grid: &Grid, from: Square, route: &Route) -> Vec<Square> {
    let points: Vec<_> = std::iter::once(from).chain(route.path.iter().copied()).collect();
    let turns = |three: &&[Square]| {
        let [(x0, y0), (x1, y1), (x2, y2)] = [three[0], three[1], three[2]].map(|square| grid.xy(square));
        let (before, after) = ((x1 - x0, y1 - y0), (x2 - x1, y2 - y1));
        before.0 * after.1 != before.1 * after.0 || before.0 * after.0 + before.1 * after.1 < 0
    };
    points.windows(3).filter(turns).map(|three| three[1]).collect()
}

/// `route` is the mover's, if it is to be shown.
pub(super) fn happenings(rules: &Rules, mv: Move, events: &[Event], route: Option<&Route>) -> Vec<Happening> {
    let name = |square| rules.grid().name(square);
    let key = |piece| piece_letters(rules, piece);
    let path = |from| {
        let route = route.filter(|_| Some(from) == mv.from());
        route.into_iter().flat_map(|route| corners(rules.grid(), from, route)).map(name).collect()
    };
    let happening = |event: &Event| {
        Some(match *event {
            Event::Moved { piece, from, to } => {
                Happening::Moved { piece: key(piece), from: name(from), to: name(to), path: path(from) }
            }
            Event::Pushed { piece, from, to } => {
                Happening::Pushed { piece: key(piece), from: name(from), to: name(to) }
            }
            Event::Captured { piece, at } => Happening::Captured { piece: key(piece), at: name(at) },
            Event::Transformed { at, after, .. } => {
                Happening::Transformed { piece: key(after), at: name(at) }
            }
            Event::Dropped { piece, at } => Happening::Placed { piece: key(piece), at: name(at) },
            Event::WallPlaced { at } => Happening::Placed { piece: WALL.into(), at: name(at) },
            Event::WallRemoved { at } => Happening::Cleared { at: name(at) },
            Event::Scored { side, points } => Happening::Scored { side: side.into(), points },
            Event::Rolled { face } => Happening::Rolled { face },
            Event::HandGained { .. } | Event::HandLost { .. } => return None,
            _ => unreachable!("a screen shows every event of its own release"),
        })
    };
    events.iter().filter_map(happening).collect()
}

pub(super) fn ending(rules: &Rules, end: &GameEnd) -> Ending {
    Ending {
        score: end.score().into(),
        winner: end.winner().map(Colour::from),
        reason: end.code().into(),
        text: match end {
            GameEnd::MoveLimit(limit) => format!("The game has reached the limit of {} moves", limit.plies),
            _ => end.describe(rules),
        },
    }
}

pub(super) fn fault(error: &TooComplex) -> String {
    format!("The game cannot go on: {error}")
}
