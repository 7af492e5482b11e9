//! A piece's XBetza terms, with the limits that its definition puts on them.

use std::sync::{Arc, OnceLock};

use nightrider_betza::{Action, Leg, LegGraph, Modes, OpenTo, Passing, Range, Wrap};

use super::leg_paths;
use super::leg_paths::LegPath;
use super::offsets::LegOffsets;
use crate::board::{BySide, Grid, Kind, Occupant, Side, Square, SquareSet};
use crate::definition::Resolver;

pub(crate) const CAPTURING: Modes = Modes::ENEMY.union(Modes::FRIEND).union(Modes::ROYAL);

/// One side's use of one term. The legs keep White's vectors.
#[derive(Clone)]
pub(crate) struct Term {
    /// The XBetza that it was read from.
    pub text: Arc<str>,
    pub action: Arc<Action>,
    pub unmoved_only: bool,
    pub from: SquareSet,
    pub to: SquareSet,
    /// Every final leg makes en-passant rights, not only those that the notation marks.
    pub passes: bool,
    pub passes_in: SquareSet,
    /// A royal may not cross attacked squares with it.
    pub needs_safe_path: bool,
    pub chain: bool,
    /// Every move of the term captures.
    pub only_captures: bool,
    /// Every route is one step out and back, so all that capture nothing are the same pass.
    pub rebounds: bool,
    pub threats: Arc<OnceLock<Option<LegOffsets>>>,
}

impl Term {
    pub fn graph(&self) -> Option<&LegGraph> {
        match &*self.action {
            Action::Legs(graph) => Some(graph),
            _ => None,
        }
    }

    pub fn legs(&self) -> &[Leg] {
        self.graph().map_or(&[], |graph| &graph.legs)
    }

    /// The modes that any of its legs has.
    pub fn modes(&self) -> Modes {
        match &*self.action {
            Action::Universal(modes) | Action::Imitate { modes, .. } => *modes,
            _ => self.legs().iter().fold(Modes::empty(), |all, leg| all | leg.modes),
        }
    }

    /// Whether the piece moves by it on the board. Castling and drops have mechanisms of their own.
    pub fn is_walkable(&self) -> bool {
        !matches!(*self.action, Action::Castle { .. } | Action::Drop { .. })
    }

    /// Where its legs could capture an enemy, unless that is anywhere.
    #[inline]
    pub fn threats(&self, grid: &Grid) -> Option<&LegOffsets> {
        self.threats.get_or_init(|| LegOffsets::new(grid, self, Modes::ENEMY | Modes::ROYAL)).as_ref()
    }

    pub fn induces(&self) -> bool {
        self.legs().iter().any(|leg| leg.modes.contains(Modes::LEND) && !leg.next.is_empty())
    }

    pub fn imitates(&self) -> bool {
        matches!(*self.action, Action::Imitate { .. })
    }

    pub fn makes_rights(&self) -> bool {
        self.passes || self.legs().iter().any(|leg| leg.passing == Passing::MakesRights)
    }

    /// Each route by itself, or `None` if there are too many to list.
    pub fn leg_paths(&self, side: Side) -> Option<Vec<LegPath>> {
        leg_paths::of(self.graph()?, side)
    }
}

/// The terms of a piece type, for White and for Black.
pub(crate) fn resolve(resolver: &mut Resolver, kind: Kind, start: &[Occupant]) -> BySide<Vec<Term>> {
    let (piece, grid) = (&resolver.definition.pieces[kind.index()], resolver.grid);
    let piece_key = resolver.piece_key(kind);
    let confines = BySide::new(|side| resolver.zone_or_all(&piece_key.at("zone"), &piece.zone, side));
    let mut terms = BySide::<Vec<Term>>::default();
    for (index, moves) in piece.moves.iter().enumerate() {
        let key = piece_key.at("moves").at(index);
        let parsed = resolver.betza(&key.at("betza"), &moves.betza).terms;
        let mut actions: Vec<_> = (parsed.into_iter())
            .map(|term| (moves.betza.get(term.span).unwrap_or_default().into(), term.open_to, term.action))
            .collect();
        if moves.chain {
            actions = join_links(actions).unwrap_or_else(|| {
                resolver.refuse(&key.at("chain"), "a chain needs a capture with a fixed number of legs");
                Vec::new()
            });
        }
        let actions: Vec<_> = actions
            .into_iter()
            .map(|(text, open_to, action)| (text, open_to, Arc::new(wrapped(action, grid.wrap))))
            .collect();
        for side in Side::BOTH.into_iter().filter(|&side| moves.side.is_none_or(|only| only == side)) {
            let from = resolver.zone_or_all(&key.at("from"), &moves.from, side);
            let to = resolver.zone_or_all(&key.at("to"), &moves.to, side);
            let passes_in = resolver.zone_or_all(&key.at("passes_in"), &moves.passes_in, side);
            let starts_behind = |square: Square| {
                let behind =
                    grid.step(square, side.turn((0, -1))).and_then(|behind| start.get(behind.index()));
                matches!(behind, Some(Occupant::Piece(piece)) if (piece.side(), piece.kind()) == (side, kind))
            };
            for (text, open_to, action) in &actions {
                let mut term = Term {
                    text: text.clone(),
                    action: action.clone(),
                    unmoved_only: *open_to == OpenTo::Unmoved,
                    from: if *open_to == OpenTo::BeforeStart {
                        from & grid.select(starts_behind)
                    } else {
                        from
                    },
                    to,
                    passes: moves.passes,
                    passes_in,
                    needs_safe_path: false,
                    chain: moves.chain,
                    only_captures: false,
                    rebounds: rebounds(action),
                    threats: Arc::default(),
                };
                if term.modes() != Modes::ROYAL {
                    term.to &= confines[side];
                }
                term.needs_safe_path = piece.royal && (moves.safe_path || term.makes_rights());
                term.only_captures = term.graph().is_some_and(|graph| {
                    graph.first.iter().all(|&leg| CAPTURING.contains(graph.legs[leg as usize].modes))
                        && graph.legs.iter().all(|leg| !leg.unload)
                });
                terms[side].push(term);
            }
        }
    }
    terms
}

fn rebounds(action: &Action) -> bool {
    let Action::Legs(graph) = action else { return false };
    let back = |out: &Leg| {
        matches!(out.next[..], [back] if {
            let back = &graph.legs[back as usize];
            back.next.is_empty() && (back.dx, back.dy) == (-out.dx, -out.dy)
        })
    };
    graph.legs.iter().all(|leg| leg.range == Range::Steps(1))
        && graph.first.iter().all(|&out| back(&graph.legs[out as usize]))
}

fn wrapped(mut action: Action, wrap: Wrap) -> Action {
    if let Action::Legs(graph) = &mut action {
        graph.legs.iter_mut().for_each(|leg| leg.wrap = leg.wrap.max(wrap));
    }
    action
}

/// Makes one graph of all the capturing terms, so that a chain can go on by any of them.
fn join_links(actions: Vec<(Arc<str>, OpenTo, Action)>) -> Option<Vec<(Arc<str>, OpenTo, Action)>> {
    let (mut links, mut texts, mut others) = (LegGraph::default(), String::new(), Vec::new());
    for (text, open_to, action) in actions {
        match action {
            Action::Legs(graph)
                if open_to == OpenTo::Any && graph.legs.iter().any(|leg| leg.modes.intersects(CAPTURING)) =>
            {
                leg_paths::of(&graph, Side::White)?;
                texts += &text;
                let base = links.legs.len() as u32;
                links.first.extend(graph.first.iter().map(|leg| leg + base));
                links.legs.extend(graph.legs.into_iter().map(|mut leg| {
                    leg.next.iter_mut().for_each(|next| *next += base);
                    leg
                }));
            }
            action => others.push((text, open_to, action)),
        }
    }
    (!links.legs.is_empty())
        .then(|| others.into_iter().chain([(texts.into(), OpenTo::Any, Action::Legs(links))]).collect())
}
