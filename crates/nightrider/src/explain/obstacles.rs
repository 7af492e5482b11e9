//! Why a piece's legs do not take it to a square. The walker is asked what it would find on a slightly
//! different board, and the smallest difference that lets the move through is the obstacle.

use super::{Cause, Inquiry};
use crate::board::Cell;
use crate::definition::SpellEffect;
use crate::mechanisms::spells;
use crate::movegen::PositionRef;
use crate::movegen::walker::{Arrival, Observer, Walk};
use crate::tables::budget;
use crate::tables::terms::Term;
use crate::{Occupant, Piece, Square, SquareSet, betza};

/// A limit on a piece's terms that is set aside.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Waiver {
    None,
    FirstMove,
    Destination,
    Origin,
}

/// A board that differs from the real one.
#[derive(Clone, Copy)]
struct Supposition {
    /// What the destination holds.
    target: Cell,
    /// The other squares that keep what they hold. The rest are empty.
    kept: SquareSet,
    /// A square that holds an enemy, whatever is really there.
    added: Option<Square>,
    /// Any piece can be captured or hopped over.
    unprivileged: bool,
}

struct Supposer {
    board: Supposition,
    ends: (Square, Square),
    enemy: Cell,
    read: SquareSet,
    /// The victims of the first route that gets there.
    found: Option<Vec<Square>>,
}

impl Observer for Supposer {
    fn see(&mut self, square: Square, cell: Cell) -> Cell {
        self.read.insert(square);
        match square {
            _ if square == self.ends.1 => self.board.target,
            _ if Some(square) == self.board.added => self.enemy,
            _ if self.board.kept.contains(square) => cell,
            _ => Cell::EMPTY,
        }
    }

    fn waives_privileges(&self) -> bool {
        self.board.unprivileged
    }

    fn arrive(&mut self, arrival: Arrival) {
        if (arrival.mover, arrival.to) == self.ends && self.found.is_none() {
            self.found = Some(arrival.captures.to_vec());
        }
    }
}

/// One piece's attempt to reach one square.
struct Attempt<'a> {
    inquiry: &'a Inquiry<'a>,
    view: PositionRef<'a>,
    from: Square,
    to: Square,
    terms: Vec<Term>,
}

impl Inquiry<'_> {
    pub(super) fn obstacle(&self, from: Square, to: Square) -> Cause {
        let piece = self.placed(from);
        if let Some(at) = self.unfinished_chain(from, to) {
            return Cause::MustGoOn { piece, at };
        }
        let waived = |waiver| {
            let cause = Attempt::new(self, from, to, waiver)?.obstacle()?;
            match waiver {
                Waiver::None => cause,
                Waiver::FirstMove => Some(Cause::FirstMoveOnly(piece)),
                Waiver::Destination => Some(Cause::OutsideZone { piece, to }),
                Waiver::Origin if self.has_left_start_zone(from) => Some(Cause::FirstMoveOnly(piece)),
                Waiver::Origin => Some(Cause::NotFromThere(piece)),
            }
        };
        let waivers = [Waiver::None, Waiver::FirstMove, Waiver::Destination, Waiver::Origin];
        let imitates = self.actions(from).any(|action| matches!(action, betza::Action::Imitate { .. }));
        match budget::watch(|| waivers.into_iter().find_map(waived)) {
            Ok(Some(cause)) => cause,
            _ if imitates && self.position.extras().imitated.is_none() => Cause::NothingToImitate(piece),
            _ => Cause::NotItsMove { piece, to },
        }
    }

    /// Whether the terms that are closed to the piece on `from` are open wherever its type starts.
    fn has_left_start_zone(&self, from: Square) -> bool {
        let (view, start) = (self.position.view(), self.rules.start_board());
        let piece = Piece::new(self.side, view.board.cell(from).kind());
        let homes = self.rules.grid().select(|at| start[at.index()] == Occupant::Piece(piece));
        let mut closed = view
            .game
            .piece_rules(self.side, piece.kind())
            .terms
            .iter()
            .filter(|term| !term.from.contains(from));
        !homes.is_empty() && closed.all(|term| (homes - term.from).is_empty())
    }

    /// `to`, if a chain of captures lands there and has to go on.
    fn unfinished_chain(&self, from: Square, to: Square) -> Option<Square> {
        let kind = self.position.piece_at(from)?.kind();
        self.rules.piece(kind).moves.iter().find(|moves| moves.chain)?;
        let chains = self.position.pseudo_moves(from).ok()?;
        let routes = chains.iter().filter(|effect| effect.captures.len() > 1).take(64);
        let mut routes = routes.flat_map(|effect| self.position.view().routes(effect));
        let lands = self.position.piece_at(to).is_none() && routes.any(|route| route.stops.contains(&to));
        lands.then_some(to)
    }
}

impl<'a> Attempt<'a> {
    /// `None` if the waiver opens no term.
    fn new(inquiry: &'a Inquiry<'a>, from: Square, to: Square, waiver: Waiver) -> Option<Self> {
        let view = inquiry.position.view();
        let (cell, everywhere) = (view.board.cell(from), *view.game.grid.playable());
        let opened = |term: &Term| match waiver {
            Waiver::None => Some(term.clone()),
            Waiver::FirstMove => term.unmoved_only.then(|| Term { unmoved_only: false, ..term.clone() }),
            Waiver::Destination => (!term.to.contains(to)).then(|| Term { to: everywhere, ..term.clone() }),
            Waiver::Origin => {
                (!term.from.contains(from)).then(|| Term { from: everywhere, to: everywhere, ..term.clone() })
            }
        };
        let terms: Vec<_> =
            view.game.piece_rules(cell.side(), cell.kind()).terms.iter().filter_map(opened).collect();
        (!terms.is_empty()).then_some(Attempt { inquiry, view, from, to, terms })
    }

    fn enemy(&self) -> Cell {
        self.view.board.cell(self.from).converted()
    }

    fn walk(&self, board: Supposition) -> Supposer {
        let supposer = Supposer {
            board,
            ends: (self.from, self.to),
            enemy: self.enemy(),
            read: SquareSet::EMPTY,
            found: None,
        };
        let mut walk = Walk::new(self.view, self.from, self.view.board.cell(self.from), supposer);
        if budget::spend(self.terms.len() as u32) {
            self.terms.iter().for_each(|term| walk.term(term));
        }
        walk.observer
    }

    fn reaches(&self, board: Supposition) -> bool {
        self.walk(board).found.is_some()
    }

    /// `None` if no small change lets the move through, and `Some(None)` if it needs no change.
    fn obstacle(&self) -> Option<Option<Cause>> {
        let (piece, held) = (self.inquiry.placed(self.from), self.view.board.cell(self.to));
        let real = Supposition {
            target: held,
            kept: self.inquiry.position.occupied(),
            added: None,
            unprivileged: true,
        };
        if let Some(victims) = self.walk(real).found {
            return Some(self.privilege(real, &victims));
        }
        if let Some(cause) = self.on_the_way(real) {
            return Some(Some(cause));
        }
        let could_with = |target| {
            let board = Supposition { target, ..real };
            target != held && (self.reaches(board) || self.on_the_way(board).is_some())
        };
        if self.from == self.to || !(could_with(Cell::EMPTY) || could_with(self.enemy())) {
            return None;
        }
        let victim = self.inquiry.placed(self.to);
        Some(Some(match held {
            _ if held.is_empty() => Cause::NothingToCapture(self.to),
            _ if !held.is_piece() => Cause::Blocked(victim),
            _ if held.belongs_to(self.inquiry.side) => Cause::OwnPiece(victim),
            _ if could_with(self.enemy()) => Cause::Immune { piece, victim },
            _ if self.hops_toward_target() => Cause::NoScreen(piece),
            _ => Cause::QuietOnly { piece, victim },
        }))
    }

    /// Whether a leg that needs a screen has the destination as its first step.
    fn hops_toward_target(&self) -> bool {
        let first_step =
            |leg: &betza::Leg| self.view.game.grid.step(self.from, self.inquiry.side.turn((leg.dx, leg.dy)));
        self.terms
            .iter()
            .flat_map(Term::legs)
            .any(|leg| leg.hop.is_some() && first_step(leg) == Some(self.to))
    }

    /// The piece that may not be captured or hopped over, on a board where the move works otherwise.
    fn privilege(&self, board: Supposition, victims: &[Square]) -> Option<Cause> {
        let (piece, taker) = (self.inquiry.placed(self.from), self.view.board.cell(self.from));
        if let Some(&at) =
            victims.iter().find(|&&at| !spells::may_capture(self.view, taker, at, self.view.board.cell(at)))
        {
            let victim = self.inquiry.placed(at);
            let shield = spells::caster(self.view, SpellEffect::Protect, self.view.board.cell(at).side(), at);
            return Some(shield.map_or(Cause::Immune { piece, victim }, |by| Cause::Shielded {
                victim,
                by: self.inquiry.placed(by),
            }));
        }
        let no_screens = &self.view.game.piece_rules(taker.side(), taker.kind()).no_screens;
        let unfit = |&at: &Square| {
            let mut kept = board.kept;
            kept.remove(at);
            self.inquiry.position.piece_at(at).is_some_and(|screen| no_screens.contains(screen.kind()))
                && !self.reaches(Supposition { kept, ..board })
        };
        board.kept.iter().find(unfit).map(|at| Cause::UnfitScreen { piece, screen: self.inquiry.placed(at) })
    }

    /// A piece too many or too few between the two squares.
    fn on_the_way(&self, board: Supposition) -> Option<Cause> {
        let cleared = Supposition { kept: SquareSet::EMPTY, ..board };
        let survey = self.walk(cleared);
        if survey.found.is_some() {
            return self.blocker(cleared, board.kept);
        }
        // The move may need one piece, as a screen or a victim. One that is there already makes the others blockers.
        let mut places = self.nearest_first(survey.read);
        places.retain(|&at| at != self.from && at != self.to);
        for &at in places.iter().filter(|&&at| board.kept.contains(at)) {
            let one = Supposition { kept: [at].into_iter().collect(), ..board };
            if self.reaches(one) {
                return self.blocker(one, board.kept);
            }
        }
        let added = |&at: &Square| Some((at, self.walk(Supposition { added: Some(at), ..cleared }).found?));
        let (at, victims) = places.iter().find_map(added)?;
        Some(match self.view.board.cell(at) {
            _ if !victims.contains(&at) => Cause::NoScreen(self.inquiry.placed(self.from)),
            cell if cell.is_empty() => Cause::NothingToCapture(at),
            cell if cell.belongs_to(self.inquiry.side) => Cause::OwnPiece(self.inquiry.placed(at)),
            _ => Cause::Blocked(self.inquiry.placed(at)),
        })
    }

    /// Puts pieces back on a board where the move works, until one stops it.
    fn blocker(&self, mut board: Supposition, pieces: SquareSet) -> Option<Cause> {
        let mut read = self.walk(board).read;
        for at in self.nearest_first(pieces) {
            board.kept.insert(at);
            if read.contains(at) {
                let walked = self.walk(board);
                if walked.found.is_none() {
                    return Some(Cause::Blocked(self.inquiry.placed(at)));
                }
                read = walked.read;
            }
        }
        None
    }

    fn nearest_first(&self, squares: SquareSet) -> Vec<Square> {
        let grid = &self.view.game.grid;
        let (x, y) = grid.xy(self.from);
        let mut squares: Vec<_> = squares.iter().collect();
        squares.sort_by_key(|&square| (grid.xy(square).0 - x).pow(2) + (grid.xy(square).1 - y).pow(2));
        squares
    }
}
