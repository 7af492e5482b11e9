//! Gives each legal move its own sequence of clicks, so that a board needs no rules to enter any of them.
//!
//! A sequence is the piece, then the squares of its legs, then answers to whatever those leave open, then a wall.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use nightrider::*;
use nightrider_draw::piece_letters;

use super::limits::{LISTED_MOVES, LISTED_WALLS};
use super::protocol::{Click, ErrorCode, LegalMove};
use super::{Refusal, view};
use crate::typed;

/// The work of tracing all the routes of one list, in the polls of [`interruptible`]: a fraction of a second.
const ROUTE_POLLS: u32 = 5_000;

/// The legal moves, or `None` where there are too many to list.
pub fn legal_moves(position: &Position) -> Option<Vec<LegalMove>> {
    let groups = wall_groups(position)?;
    let mut scratch = position.clone();
    let mut events = Vec::new();
    let (rules, grid) = (position.rules(), position.rules().grid());
    let places_directly = places_directly(rules, groups.iter().map(|group| group[0]));
    let mut legal = Vec::with_capacity(groups.len());
    let mut sequences = Vec::with_capacity(groups.len());
    let mut shortcuts = Vec::new();
    let polls_left = Rc::new(Cell::new(ROUTE_POLLS));
    for (index, group) in groups.iter().enumerate() {
        let mv = group[0];
        scratch.play_with_events(mv, &mut events);
        scratch.undo();
        if group.len() > 1 {
            events.retain(|&event| mv.wall().is_none_or(|at| event != Event::WallPlaced { at }));
        }
        let routes = if may_bend(rules, mv) { routes_within(&polls_left, position, mv) } else { Vec::new() };
        let (main, shortcut) = squares_to_click(position, mv, &routes, &events, places_directly);
        sequences.extend(main.into_iter().map(|clicks| Sequence { clicks, index }));
        shortcuts.extend(shortcut.map(|clicks| Sequence { clicks, index }));
        let walls = group.iter().filter_map(|mv| mv.wall()).map(|wall| grid.name(wall));
        legal.push(LegalMove {
            r#move: position.uci(mv),
            clicks: Vec::new(),
            shortcuts: None,
            walls: (group.len() > 1).then(|| walls.collect()),
            events: view::happenings(rules, mv, &events, routes.first()),
        });
    }
    sequences.sort();
    sequences.dedup();
    shortcuts.sort();
    for sequence in free_shortcuts(&shortcuts, &sequences) {
        legal[sequence.index].shortcuts = Some(vec![sequence.clicks.clone()]);
    }
    let questions =
        Questions { position, moves: groups.iter().map(|group| group[0]).collect(), legal: &legal };
    questions.tell_apart(&mut sequences);
    for Sequence { clicks, index } in sequences {
        legal[index].clicks.push(clicks);
    }
    Some(legal)
}

/// Reads a move in any notation. With `wall`, it is the move that differs from that one only in walling this square.
pub fn resolve(position: &Position, text: &str, wall: Option<&str>) -> Result<Move, Refusal> {
    let illegal = |message| ErrorCode::Illegal.because(message);
    let mv =
        typed::parse_move(position, text).map_err(|_| illegal(typed::why(position, text).to_string()))?;
    let Some(name) = wall else { return Ok(mv) };
    let (square, wanted) = (position.rules().grid().parse(name), without_wall(position, mv));
    let fits =
        |&other: &Move| square.is_some() && other.wall() == square && without_wall(position, other) == wanted;
    let found = position.legal_moves().into_iter().find(fits);
    found.ok_or_else(|| illegal(format!("no wall can be placed on {name} after that move")))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Sequence {
    clicks: Vec<Click>,
    /// Which of the listed moves it enters.
    index: usize,
}

/// All that tells a move from others, apart from its wall.
fn without_wall(position: &Position, mv: Move) -> impl std::hash::Hash + Eq + use<> {
    let effect = (mv.kind() == MoveKind::Compound).then(|| position.effect(mv));
    (mv.kind(), mv.from(), mv.to(), mv.via(), mv.change(), mv.dropped(), effect)
}

/// The legal moves, with those that differ only in their wall together.
fn wall_groups(position: &Position) -> Option<Vec<Vec<Move>>> {
    if position.count_moves() > LISTED_WALLS {
        return None;
    }
    let mut groups: Vec<Vec<Move>> = Vec::new();
    let mut known = HashMap::new();
    for mv in position.legal_moves() {
        let is_walled_move = mv.wall().is_some() && mv.kind() != MoveKind::Wall;
        let next = groups.len();
        match if is_walled_move { *known.entry(without_wall(position, mv)).or_insert(next) } else { next } {
            LISTED_MOVES => return None,
            index if index == next => groups.push(vec![mv]),
            index => groups[index].push(mv),
        }
    }
    Some(groups)
}

/// Whether a click on an empty square is enough for a drop: where placing stones is what the game is about.
fn places_directly(rules: &Rules, moves: impl Iterator<Item = Move>) -> bool {
    let kinds: KindSet = moves.filter_map(Move::dropped).collect();
    let is_stone = |kind: Kind| {
        rules.kinds().len() == 1
            || rules.facts().unlimited.contains(kind)
            || !rules.facts().pieces[kind.index()].has_moves
    };
    kinds.iter().count() == 1 && kinds.iter().all(is_stone)
}

/// Tracing is the costly part of a list, and a short or straight move has no path worth showing.
fn may_bend(rules: &Rules, mv: Move) -> bool {
    let (Some(from), Some(to)) = (mv.from(), mv.to()) else { return false };
    let ((x0, y0), (x1, y1)) = (rules.grid().xy(from), rules.grid().xy(to));
    let (dx, dy) = ((x1 - x0).abs(), (y1 - y0).abs());
    match mv.kind() {
        MoveKind::Overtake | MoveKind::Compound => true,
        MoveKind::Plain => dx.max(dy) > 2 && dx != dy && dx.min(dy) > 0,
        _ => false,
    }
}

/// A piece that can wander over the board is traced anew for each of its hundreds of moves, so the routes of a list
/// share one allowance. Past it, a move is drawn straight, and told from its rivals by a question.
fn routes_within(polls_left: &Rc<Cell<u32>>, position: &Position, mv: Move) -> Vec<Route> {
    if polls_left.get() == 0 {
        return Vec::new();
    }
    let polls_left = polls_left.clone();
    let is_spent = move || polls_left.replace(polls_left.get().saturating_sub(1)) <= 1;
    interruptible(is_spent, || position.routes(mv))
}

/// The sequences for a move before any question, and a further one that is offered if nothing else needs it.
fn squares_to_click(
    position: &Position,
    mv: Move,
    routes: &[Route],
    events: &[Event],
    places_directly: bool,
) -> (Vec<Vec<Click>>, Option<Vec<Click>>) {
    let rules = position.rules();
    let click = |square| Click::Square(rules.grid().name(square));
    if let (Some(kind), Some(to)) = (mv.dropped(), mv.to()) {
        let hand = Click::Hand { hand: piece_letters(rules, Piece::new(position.side(), kind)) };
        let direct = places_directly.then(|| vec![click(to)]);
        return (std::iter::once(vec![hand, click(to)]).chain(direct).collect(), None);
    }
    let (Some(from), Some(to)) = (mv.from(), mv.to()) else {
        let wall = mv.wall().filter(|_| mv.kind() == MoveKind::Wall);
        let label = mv.rolled().map_or("Pass".into(), |face| format!("Roll {face}"));
        return (vec![vec![wall.map_or(answer(label, None), click)]], None);
    };
    let straight = |to| if to == from { vec![click(from)] } else { vec![click(from), click(to)] };
    match (mv.kind(), mv.via()) {
        (MoveKind::Castle, Some(partner)) => {
            let distance = rules.grid().file(from).abs_diff(rules.grid().file(to));
            match distance > 1 && !position.is_chess960() {
                true => (vec![straight(to)], Some(straight(partner))),
                false => (vec![straight(partner)], None),
            }
        }
        (MoveKind::Push, _) => {
            let landing = events.iter().find_map(|event| match *event {
                Event::Moved { from: origin, to, .. } if origin == from && to != from => Some(to),
                _ => None,
            });
            (vec![straight(landing.unwrap_or(to))], Some(straight(to)))
        }
        (MoveKind::Overtake | MoveKind::Compound, _) if !routes.is_empty() => {
            let victims = position.effect(mv).map(|effect| effect.captures).unwrap_or_default();
            let chains = |piece: Piece| rules.facts().pieces[piece.kind().index()].chains;
            // A chain is clicked where the piece lands; any other move on the pieces that it takes on its way.
            let is_chain = !victims.is_empty() && position.piece_at(from).is_some_and(chains);
            let legs = |route: &Route| {
                let before = &route.stops[..route.stops.len().saturating_sub(1)];
                let stops = before.iter().copied().filter(|stop| victims.contains(stop) != is_chain);
                let mut squares: Vec<_> = std::iter::once(from).chain(stops).chain([to]).collect();
                squares.dedup();
                squares.into_iter().map(click).collect()
            };
            (routes.iter().map(legs).collect(), (!is_chain && to != from).then(|| straight(to)))
        }
        _ => (vec![straight(to)], None),
    }
}

/// The shortcuts that are the beginning of no other sequence. Both lists are sorted.
fn free_shortcuts<'a>(
    shortcuts: &'a [Sequence],
    sequences: &'a [Sequence],
) -> impl Iterator<Item = &'a Sequence> {
    let alone =
        shortcuts.chunk_by(|a, b| a.clicks == b.clicks).filter(|same| same.len() == 1).map(|same| &same[0]);
    alone.filter(|shortcut| {
        let next = sequences.get(sequences.partition_point(|sequence| sequence.clicks < shortcut.clicks));
        shortcut.clicks.len() == 2
            && next.is_none_or(|sequence| !sequence.clicks.starts_with(&shortcut.clicks))
    })
}

fn answer(label: impl Into<String>, piece: Option<String>) -> Click {
    Click::Answer { answer: label.into(), piece, square: None }
}

/// Adds the answers that tell apart the moves with the same squares.
struct Questions<'a> {
    position: &'a Position,
    moves: Vec<Move>,
    legal: &'a [LegalMove],
}

type Question<'a> = fn(&Questions<'a>, usize) -> Click;

impl<'a> Questions<'a> {
    /// `sequences` is sorted, so that a sequence comes just before those that go on from it.
    fn tell_apart(&self, sequences: &mut [Sequence]) {
        let mut start = 0;
        while start < sequences.len() {
            let squares = sequences[start].clicks.clone();
            let end =
                start + sequences[start..].iter().take_while(|sequence| sequence.clicks == squares).count();
            let goes_on = sequences.get(end).is_some_and(|next| next.clicks.starts_with(&squares));
            for sequence in &mut sequences[start..end] {
                let mv = self.moves[sequence.index];
                if squares.len() == 1 && mv.from().is_some() {
                    sequence
                        .clicks
                        .push(answer(if mv.change().is_some() { "Promote" } else { "Pass" }, None));
                } else if let (true, Some(Click::Square(square))) = (goes_on, squares.last()) {
                    let square = Some(square.clone());
                    sequence.clicks.push(Click::Answer { answer: "Stop here".into(), piece: None, square });
                }
            }
            let mut same: BTreeMap<Vec<Click>, Vec<&mut Sequence>> = BTreeMap::new();
            sequences[start..end]
                .iter_mut()
                .for_each(|sequence| same.entry(sequence.clicks.clone()).or_default().push(sequence));
            for rivals in same.into_values() {
                self.ask(
                    rivals,
                    &[Questions::action, Questions::change, Questions::gate, Questions::spelling],
                );
            }
            start = end;
        }
    }

    fn ask(&self, rivals: Vec<&mut Sequence>, questions: &[Question<'a>]) {
        let (true, [question, later @ ..]) = (rivals.len() > 1, questions) else { return };
        let mut answers: BTreeMap<Click, Vec<&mut Sequence>> = BTreeMap::new();
        rivals
            .into_iter()
            .for_each(|sequence| answers.entry(question(self, sequence.index)).or_default().push(sequence));
        let is_open = answers.len() > 1;
        for (answer, mut rivals) in answers {
            if is_open {
                rivals.iter_mut().for_each(|sequence| sequence.clicks.push(answer.clone()));
            }
            self.ask(rivals, later);
        }
    }

    fn action(&self, index: usize) -> Click {
        let (mv, grid) = (self.moves[index], self.position.rules().grid());
        let label = match (mv.kind(), self.position.effect(mv)) {
            (MoveKind::Castle, _) => "Castle".into(),
            (MoveKind::Push, _) => "Push".into(),
            (MoveKind::Wall, _) => "Place a wall".into(),
            (_, None) => "Place a piece".into(),
            (_, Some(Effect { captures, displaced, .. })) => {
                let victims: Vec<_> = captures.iter().map(|&square| grid.name(square)).collect();
                let action =
                    if victims.is_empty() { "Move".into() } else { format!("Take {}", victims.join(", ")) };
                match displaced {
                    Some((from, to)) => format!("{action}, and put {} on {}", grid.name(from), grid.name(to)),
                    None => action,
                }
            }
        };
        answer(label, None)
    }

    fn change(&self, index: usize) -> Click {
        let (mv, rules) = (self.moves[index], self.position.rules());
        let before =
            mv.from().and_then(|from| self.position.piece_at(from)).map(Piece::kind).or(mv.dropped());
        let Some(kind) = mv.change().map(Change::kind).or(before) else { return answer("", None) };
        let piece = match (mv.change(), before) {
            (Some(Change::Flip(_)), Some(former)) => self.own(kind).with_origin(Origin::Flipped(former)),
            _ => self.own(kind),
        };
        let stays = if mv.change().is_none() && mv.from().is_some() { "Stay " } else { "" };
        answer(format!("{stays}{}", rules.piece_name(kind)), Some(piece_letters(rules, piece)))
    }

    fn gate(&self, index: usize) -> Click {
        let rules = self.position.rules();
        let Some((kind, square)) = self.moves[index].gate() else { return answer("No new piece", None) };
        let label = format!("{} on {}", rules.piece_name(kind), rules.grid().name(square));
        answer(label, Some(piece_letters(rules, self.own(kind))))
    }

    fn spelling(&self, index: usize) -> Click {
        answer(&self.legal[index].r#move, None)
    }

    fn own(&self, kind: Kind) -> Piece {
        Piece::new(self.position.side(), kind)
    }
}
