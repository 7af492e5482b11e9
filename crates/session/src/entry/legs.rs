//! A move that is entered by lifting a piece and putting it down, once for each leg.

use std::collections::BTreeMap;

use nightrider::{Change, Kind, Move, MoveKind, Position, Square};

/// What putting the lifted piece on a square does. Where several apply, the first of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// The move can go on from there.
    GoesOn,
    /// The move ends with a choice of promotion.
    Promotion,
    /// The move ends, and captures.
    Capture,
    /// The move ends.
    Quiet,
}

/// Follows a piece through the legs of a move.
#[derive(Clone, Debug, Default)]
pub struct LegEntry {
    /// Where the piece was lifted, and where its finished legs ended.
    stops: Vec<Square>,
    /// Where it was put down, if the move can go on from there.
    goes_on_from: Option<Square>,
}

impl LegEntry {
    /// Begins a move or its next leg, and gives the squares on which that leg can end.
    pub fn lift(&mut self, position: &Position, square: Square) -> BTreeMap<Square, Target> {
        if self.goes_on_from.take() != Some(square) {
            self.stops.clear();
        }
        self.stops.push(square);
        let open = self.open_moves(position);
        let mut targets = BTreeMap::new();
        for (mv, rest) in &open {
            let has_rival = || open.iter().any(|(other, its_rest)| other != mv && its_rest == rest);
            let target = match () {
                _ if rest.len() > 1 => Target::GoesOn,
                _ if mv.change().is_some() && has_rival() => Target::Promotion,
                _ if position.is_capture(*mv) => Target::Capture,
                _ => Target::Quiet,
            };
            let known = targets.entry(rest.first().copied().unwrap_or(square)).or_insert(target);
            *known = target.min(*known);
        }
        targets
    }

    /// Ends a leg, and gives the types that the piece can be promoted to by choice.
    pub fn put(&mut self, position: &Position, square: Square) -> Vec<Kind> {
        let mut open = self.open_moves(position);
        open.retain(|(_, rest)| rest.first() == Some(&square));
        self.goes_on_from = open.iter().any(|(_, rest)| rest.len() > 1).then_some(square);
        let promotion = |(mv, _): &(Move, _)| match mv.change()? {
            Change::Promote(kind) => Some(kind),
            _ => None,
        };
        open.iter().filter_map(promotion).collect()
    }

    /// The other squares on which the move would capture, if it ended on this one.
    pub fn victims(&self, position: &Position, square: Square) -> Vec<Square> {
        let ending = self.open_moves(position).into_iter().filter(|(_, rest)| *rest == [square]);
        let victims = ending.filter_map(|(mv, _)| position.effect(mv)).flat_map(|effect| effect.captures);
        victims.filter(|&victim| victim != square).collect()
    }

    /// The legal moves that begin as this one has, each with the stops that it has left.
    fn open_moves(&self, position: &Position) -> Vec<(Move, Vec<Square>)> {
        let Some(&from) = self.stops.first() else { return Vec::new() };
        let rest = |mv| Some((mv, stops(position, mv)?.strip_prefix(self.stops.as_slice())?.to_vec()));
        position.legal_moves().into_iter().filter(|mv| mv.from() == Some(from)).filter_map(rest).collect()
    }
}

/// The origin of a move and the end of each leg. Placing a wall is a last leg.
fn stops(position: &Position, mv: Move) -> Option<Vec<Square>> {
    let (from, to) = (mv.from()?, mv.to()?);
    let onto_partner = mv.kind() == MoveKind::Castle && position.is_chess960();
    let to = mv.via().filter(|_| onto_partner).unwrap_or(to);
    Some([from].into_iter().chain(victims_on_the_way(position, mv)).chain([to]).chain(mv.wall()).collect())
}

/// The squares on which a move captures before its last leg, in the order in which it passes them.
///
/// A move that also displaces a piece, gates one in or places a wall has no such legs.
pub fn victims_on_the_way(position: &Position, mv: Move) -> Vec<Square> {
    let has_legs = matches!(mv.kind(), MoveKind::Overtake | MoveKind::Compound);
    let effect = (has_legs && mv.wall().is_none() && mv.gate().is_none()).then(|| position.effect(mv));
    let Some(effect) = effect.flatten().filter(|effect| effect.displaced.is_none()) else {
        return Vec::new();
    };
    let Some(route) = position.routes(mv).into_iter().next() else { return Vec::new() };
    let mut victims: Vec<_> = effect.captures.iter().copied().filter(|&square| square != effect.to).collect();
    victims.sort_by_key(|victim| route.path.iter().position(|square| square == victim));
    victims
}
