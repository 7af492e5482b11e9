//! Drops from the hand.

use std::cell::Cell;

use nightrider_betza::Action;
use smallvec::SmallVec;

use super::traits::{Mechanism, Traits};
use crate::board::compass::{ALL_DIRECTIONS, ORTHOGONAL, UP};
use crate::board::{Bits, Change, Event, Kind, KindSet, Move, Origin, Piece, Side, Square, SquareSet};
use crate::definition::{self, Key, Placement, Resolver};
use crate::movegen::play::Edit;
use crate::movegen::rules::PieceRules;
use crate::movegen::{Batch, Danger, Focus, Generator, Isa, PositionRef, Sink, Trial, Wanted, tuned};

/// Where one type may enter the board.
pub(crate) struct DropRule {
    pub kind: Kind,
    pub zone: SquareSet,
    unlimited: bool,
    /// The number of like pieces that closes a file, a square colour or the board.
    per_file: Option<u8>,
    per_colour: Option<u8>,
    per_board: Option<u8>,
    may_check: bool,
    may_mate: bool,
    /// The drop with each face up that the piece can be dropped with, and where that face can stand.
    faces: SmallVec<(Move, SquareSet), 2>,
    royal: bool,
    /// One of the limits above can close a square of the zone.
    conditional: bool,
}

pub(crate) struct Drops {
    rules: Vec<DropRule>,
    /// The rules for gating, which are the drops' rules even in a game with no drops.
    pub gates: Vec<(Kind, SquareSet)>,
    duty: bool,
    pub unlimited: KindSet,
    first: Vec<Kind>,
    both_colours: Vec<Kind>,
    fill_first: SquareSet,
    place: Placement,
    /// Something besides each rule's own limits decides where pieces may go.
    restricted: bool,
    files: Vec<SquareSet>,
    dark: SquareSet,
}

impl Drops {
    pub fn new(resolver: &mut Resolver, side: Side, types: &[PieceRules]) -> Drops {
        let (definition, grid, key) = (resolver.definition, resolver.grid, Key::new("hands"));
        let hands = &definition.hands;
        let common = resolver.zone_or_all(&key.at("in"), &hands.zone, side);
        let unlimited = resolver.set(&key.at("unlimited"), &hands.unlimited);
        let fill_first =
            hands.fill_first.as_ref().map(|zone| resolver.zone(&key.at("fill_first"), zone, side));
        let (mut rules, mut gates, mut first, mut both_colours) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (piece_rules, piece) in types.iter().zip(definition.pieces.values()) {
            let own_zone = resolver.zone_or_all(
                &resolver.piece_key(piece_rules.kind).at("drop").at("in"),
                &piece.drop.zone,
                side,
            );
            let flipped = piece_rules.promotions.flip.filter(|_| hands.drop_flipped);
            let viable =
                flipped.map_or(piece_rules.viable, |kind| piece_rules.viable | types[kind.index()].viable);
            let drop = Move::drop(piece_rules.kind);
            let turned = |kind: Kind| (drop.with_change(Change::Flip(kind)), types[kind.index()].viable);
            let mut rule = DropRule {
                kind: piece_rules.kind,
                zone: common & own_zone & piece_rules.zone & viable,
                unlimited: unlimited.contains(piece_rules.kind),
                per_file: piece.drop.per_file,
                per_colour: None,
                per_board: None,
                may_check: hands.drop_checks,
                may_mate: piece.drop.mate,
                faces: [(drop, piece_rules.viable)].into_iter().chain(flipped.map(turned)).collect(),
                royal: piece_rules.royal && definition.check.enforced,
                conditional: false,
            };
            let mut term_zone = None;
            for term in &piece_rules.terms {
                let Action::Drop { ranks, skip_first_rank, per_file, per_colour, per_board } = *term.action
                else {
                    continue;
                };
                let open =
                    grid.select(|at| (skip_first_rank.into()..ranks).contains(&grid.own_rank(side, at)));
                *term_zone.get_or_insert(SquareSet::EMPTY) |= open & term.to;
                rule.per_file = rule.per_file.into_iter().chain(per_file).min();
                (rule.per_colour, rule.per_board) =
                    (per_colour.or(rule.per_colour), per_board.or(rule.per_board));
            }
            rule.zone &= term_zone.unwrap_or(rule.zone);
            rule.conditional = rule.per_file.or(rule.per_colour).or(rule.per_board).is_some()
                || !(rule.may_check && rule.may_mate)
                || rule.royal;
            gates.extend(hands.gating.then_some((piece_rules.kind, rule.zone & piece_rules.viable)));
            first.extend(piece.drop.first.then_some(piece_rules.kind));
            both_colours.extend(piece.drop.both_colours.then_some(piece_rules.kind));
            if hands.drops || term_zone.is_some() || rule.unlimited {
                rules.push(rule);
            }
        }
        let by_file = rules.iter().any(|rule| rule.per_file.is_some());
        Drops {
            duty: definition.duties.drop && !rules.is_empty(),
            unlimited,
            restricted: hands.place != Placement::Anywhere || fill_first.is_some(),
            fill_first: fill_first.unwrap_or_default(),
            place: hands.place,
            files: (0..grid.files())
                .filter(|_| by_file)
                .map(|file| grid.select(|at| grid.file(at) == file))
                .collect(),
            dark: grid.dark(),
            rules,
            gates,
            first,
            both_colours,
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// Whether some drops take a piece from the hand.
    pub fn need_hand(&self) -> bool {
        self.rules.iter().any(|rule| !rule.unlimited)
    }

    #[inline(always)]
    fn holds_first(&self, position: PositionRef) -> bool {
        !self.first.is_empty()
            && self.first.iter().any(|kind| position.board.hand(position.board.state.side)[kind.index()] > 0)
    }

    fn can_be_due(&self) -> bool {
        self.duty || !self.first.is_empty()
    }

    /// Whether drops come before other moves.
    #[inline(always)]
    pub fn are_due(&self, position: PositionRef) -> bool {
        (self.duty
            && (!self.unlimited.is_empty()
                || position.board.hand(position.board.state.side).iter().any(|&count| count > 0)))
            || self.holds_first(position)
    }
}

impl<B: Bits, I: Isa> Generator<'_, B, I> {
    #[inline(always)]
    pub(crate) fn drop<S: Sink<B>>(&self, sink: &mut S) {
        let (drops, hand) = (&self.side_rules.drops, self.position.board.hand(self.side));
        let open = if drops.restricted { self.copy().placements() } else { !self.occupied };
        let only_first = drops.holds_first(self.position);
        for rule in &drops.rules {
            if (hand[rule.kind.index()] == 0 && !rule.unlimited)
                || (only_first && !drops.first.contains(&rule.kind))
            {
                continue;
            }
            let squares = open & B::of(&rule.zone);
            if rule.conditional || !drops.both_colours.is_empty() {
                self.run_cold(sink, |generator, sink| generator.drop_with_care(rule, squares, sink));
            } else {
                for (pattern, viable) in &rule.faces {
                    sink.put(Batch::new(*pattern, squares & self.landings & B::of(viable)));
                }
            }
        }
    }

    #[inline(never)]
    fn drop_with_care<S: Sink<B>>(&self, rule: &DropRule, mut squares: B, sink: &mut S) {
        tuned!(self.isa, {
            let (drops, board) = (&self.side_rules.drops, self.position.board);
            let (alike, colours) =
                (board.of::<B>(self.side, rule.kind), [B::of(&drops.dark), !B::of(&drops.dark)]);
            for &kind in &drops.both_colours {
                let placed = board.of::<B>(self.side, kind);
                let all = placed.count() + u32::from(board.hand(self.side)[kind.index()]);
                for colour in colours {
                    let (on_colour, room) = ((placed & colour).count(), (squares & colour).count());
                    let closed = if kind == rule.kind {
                        on_colour >= all.div_ceil(2)
                    } else {
                        on_colour + room <= all / 2
                    };
                    squares &= !colour.when(closed);
                }
            }
            if let Some(limit) = rule.per_file {
                squares = squares.when(limit > 0);
                for square in alike.squares() {
                    let file = B::of(&drops.files[usize::from(self.position.game.grid.file(square))]);
                    squares &= !file.when(limit == 1 || (file & alike).count() >= limit.into());
                }
            }
            for (limit, area) in
                [(rule.per_colour, colours[0]), (rule.per_colour, colours[1]), (rule.per_board, B::FULL)]
            {
                squares &= !area.when(limit.is_some_and(|limit| (alike & area).count() >= limit.into()));
            }
            squares &= self.landings;
            if rule.royal && self.exact {
                squares = self.safe_squares_cold(None, squares);
            }
            for (pattern, viable) in &rule.faces {
                let mut batch = Batch::new(*pattern, squares & B::of(viable));
                if !(rule.may_check && rule.may_mate) && squares.any() {
                    let mut trial = Trial::new(self.position);
                    let checks = trial.checking_moves(&trial.check_lines(true), &batch);
                    batch.sift(checks, |mv| {
                        rule.may_check
                            && (self.royal_can_take(mv.raw_to())
                                || (self.exact || trial.is_safe::<B>(mv)) && !mates(&mut trial, mv))
                    });
                }
                sink.put(batch);
            }
        });
    }

    /// Whether the enemy royal is sure to have a legal capture of a piece that is dropped on `square`.
    #[inline(always)]
    fn royal_can_take(&self, square: Square) -> bool {
        let PositionRef { game, board } = self.position;
        let royals = game.mechanisms.royalty.guarded::<B>(board) & self.enemy;
        let is_plain = game.routes.counts_directly
            && !(game.has_side_effects
                || game.traits.contains(Traits::ADDS_STATE)
                || game.mechanisms.goals.any);
        is_plain
            && game.mechanisms.royalty.flight
            && royals.count() == 1
            && !game.side_rules(!self.side).drops.can_be_due()
            && {
                let (royal, occupied) = (royals.lowest(), (self.occupied ^ royals) | B::only(square));
                let leaps =
                    &game.side_rules(!self.side).move_loops.royal_leaps[board.cell(royal).kind().index()];
                leaps.as_ref().is_some_and(|leaps| leaps.always.has(royal.index(), square))
                    && self.position.danger(game.threats(self.side, square), self.own, occupied)
                        == Danger::None
            }
    }

    /// The empty squares that the game's way of placing leaves open.
    #[inline(never)]
    fn placements(&self) -> B {
        tuned!(self.isa, {
            let (game, compass) = (self.position.game, &self.position.game.mechanisms.compass);
            let playable = B::of(game.grid.playable());
            let empty = playable & !self.occupied;
            let unfilled = B::of(&self.side_rules.drops.fill_first) & empty;
            let mut open = B::EMPTY;
            match self.side_rules.drops.place {
                _ if unfilled.any() => open = unfilled,
                Placement::Anywhere => open = empty,
                Placement::BesideOwn => open = compass.neighbours(self.own, ALL_DIRECTIONS),
                Placement::ApartFromEnemy => open = !compass.neighbours(self.enemy, ORTHOGONAL),
                Placement::Stacked => open = !compass.step(empty, UP),
                Placement::Bracketing => {
                    let between = self.occupied ^ self.own;
                    for direction in ALL_DIRECTIONS {
                        let mut line = compass.step(self.own, direction) & between;
                        while line.any() {
                            line = compass.step(line, direction);
                            open |= line;
                            line &= between;
                        }
                    }
                    if between != self.enemy {
                        open &= compass.neighbours(self.enemy, ALL_DIRECTIONS);
                    }
                }
                Placement::SlidIn => {
                    for direction in ORTHOGONAL {
                        let entries = empty & !compass.step(playable, direction);
                        let reached = compass.flood(entries, empty, direction..direction + 1);
                        open |= reached & !compass.step(empty, direction ^ 1);
                    }
                }
            }
            open & empty
        })
    }
}

/// Whether a drop that gives check leaves no reply. A reply may be such a drop itself, so the question can nest.
fn mates(trial: &mut Trial, drop: Move) -> bool {
    const DEEPEST: u8 = 3;
    thread_local! {
        static DEPTH: Cell<u8> = const { Cell::new(0) };
    }
    let depth = DEPTH.replace(DEPTH.get() + 1);
    let is_stuck = |after: PositionRef| {
        // The replies that cannot nest come first.
        let mut replies = Vec::new();
        (after.game.entry.list)(after, Wanted::QUIET | Wanted::CAPTURES, Focus::NONE, &mut replies);
        replies.is_empty() && (after.game.entry.count)(after) == 0
    };
    let mates = depth < DEEPEST && trial.after(drop, is_stuck);
    DEPTH.set(depth);
    mates
}

/// Puts a piece from the hand, or from the endless supply, on the board.
#[inline]
pub(crate) fn enter(edit: &mut Edit, kind: Kind, flipped: Option<Change>, at: Square) {
    if !edit.game.side_rules(edit.side).drops.unlimited.contains(kind) {
        edit.take_from_hand(edit.side, kind);
    }
    let piece = match flipped {
        Some(change) => Piece::new(edit.side, change.kind()).with_origin(Origin::Flipped(kind)),
        None => Piece::new(edit.side, kind),
    };
    edit.set(at, piece.cell());
    edit.report(Event::Dropped { piece, at });
}

impl Mechanism for definition::Drop {
    fn traits(&self) -> Traits {
        let Self { zone: _, per_file: _, mate: _, both_colours: _, first: _ } = self;
        // Drops are generated within these limits, so none needs a second pass.
        Traits::empty()
    }
}
