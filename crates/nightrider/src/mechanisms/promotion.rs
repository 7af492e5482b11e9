//! Promotion by choice and by flip.

use smallvec::SmallVec;

use super::push;
use super::traits::{Mechanism, Traits};
use crate::board::{Bits, Cell, Change, Event, Kind, Move, MoveKind, Origin, Piece, Side, Square, SquareSet};
use crate::definition::{self, Captured, Force, Promotion, PromotionStyle, Resolver, Trigger};
use crate::movegen::play::Edit;
use crate::movegen::rules::PieceRules;
use crate::movegen::{Batch, Batches, Generator, Isa, PositionRef, Sink, Trial};

/// The moves that a rule applies to.
#[derive(Clone)]
struct Clause {
    from: SquareSet,
    to: SquareSet,
    on_capture: bool,
    forced: bool,
}

impl Clause {
    #[inline(always)]
    fn squares<B: Bits>(&self, from: Square, captures: B) -> B {
        (B::of(&self.to) & if self.on_capture { captures } else { B::FULL }).when(B::of(&self.from).has(from))
    }
}

/// Which pieces of a type a rule applies to: those whose past, under a mask, is this.
#[derive(Clone, Copy, PartialEq)]
struct Eligible {
    mask: u32,
    past: u32,
}

impl Eligible {
    const ALL: Eligible = Eligible { mask: 0, past: 0 };
    const UNFLIPPED: Eligible = Eligible { mask: Cell::FLIPPED, past: 0 };

    fn flipped_from(kind: Kind) -> Eligible {
        let piece = Piece::new(Side::White, kind).with_origin(Origin::Flipped(kind));
        Eligible { mask: Cell::PAST, past: piece.cell().0 & Cell::PAST }
    }

    #[inline(always)]
    fn includes(self, cell: Cell) -> bool {
        cell.0 & self.mask == self.past
    }
}

#[derive(Clone)]
struct Offer {
    change: Change,
    eligible: Eligible,
    limit: Option<u32>,
    from_hand: bool,
    clauses: Vec<Clause>,
}

/// What one side's pieces of one type can become.
#[derive(Clone, Default)]
pub(crate) struct Promotions {
    offers: Vec<Offer>,
    /// Moves that cannot be made without promoting, whatever is on offer.
    bars: Vec<(Eligible, Clause)>,
    /// Offers that are moves of their own, from their clause's squares.
    standing: Vec<Offer>,
    pub flip: Option<Kind>,
    /// What a piece that was promoted to this type is in hand, where the game marks promotions.
    pub reverts_to: Option<Kind>,
}

impl Promotions {
    pub fn is_empty(&self) -> bool {
        self.offers.is_empty() && self.bars.is_empty() && self.standing.is_empty()
    }

    #[inline(always)]
    pub fn has_standing(&self) -> bool {
        !self.standing.is_empty()
    }

    pub fn results(&self) -> impl Iterator<Item = Kind> {
        self.offers.iter().chain(&self.standing).map(|offer| offer.change.kind())
    }

    fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.offers.iter().flat_map(|offer| &offer.clauses).chain(self.bars.iter().map(|bar| &bar.1))
    }

    /// The squares on which a move can end in a promotion.
    pub fn landings(&self) -> SquareSet {
        self.clauses().fold(SquareSet::EMPTY, |all, clause| all | clause.to)
    }

    /// Whether a rule could apply to a move from `from` to one of `targets`.
    pub fn concern(&self, from: Square, targets: &SquareSet) -> bool {
        self.clauses().any(|clause| clause.from.contains(from) && !(clause.to & *targets).is_empty())
    }

    fn add(&mut self, offer: Offer) {
        match self.offers.iter_mut().find(|known| known.change == offer.change) {
            Some(known) => known.clauses.extend(offer.clauses),
            None => self.offers.push(offer),
        }
    }
}

/// One side's promotions, by type.
pub(crate) fn resolve(resolver: &mut Resolver, side: Side) -> Vec<Promotions> {
    let (definition, hands) = (resolver.definition, &resolver.definition.hands);
    let marks = hands.mark_promotion || (hands.captured != Captured::Nobody && !hands.keep_promotion);
    let mut all = vec![Promotions::default(); definition.pieces.len()];
    let mut usual_origin = None;
    for (kind, piece) in resolver.kinds().zip(definition.pieces.values()) {
        for (index, rule) in
            piece.promotes.iter().enumerate().filter(|(_, rule)| rule.side.is_none_or(|s| s == side))
        {
            let key = resolver.piece_key(kind).at("promotes").at(index);
            let mut choices = resolver.list(&key.at("to"), &rule.to);
            if rule.to.iter().any(|id| id == "*") {
                choices.retain(|&choice| choice != kind && !definition.pieces[choice.index()].royal);
            }
            let flips = rule.style == PromotionStyle::Flip;
            if rule.style != PromotionStyle::Choice && choices.len() != 1 && rule.to.len() != 1 {
                resolver.refuse(&key.at("to"), "a flip or an automatic promotion needs exactly one type");
            }
            if flips && all[kind.index()].flip.is_some_and(|flip| !choices.contains(&flip)) {
                resolver.refuse(&key.at("to"), "a piece has only one other face");
            }
            if rule.reversible && !flips {
                resolver
                    .refuse(&key.at("reversible"), "only a flip can be reversed: give `style = \"flip\"`");
            }
            let force = rule.force.unwrap_or(if flips { Force::Never } else { Force::Always });
            let zone = resolver.zone(&key.at("in"), &rule.zone, side);
            let clauses = clauses(rule, zone, resolver.grid.select(|_| true), force != Force::Never);
            let eligible = if flips && !rule.again { Eligible::UNFLIPPED } else { Eligible::ALL };
            if force == Force::Always && rule.when != Trigger::Standing {
                all[kind.index()].bars.extend(clauses.iter().map(|clause| (eligible, clause.clone())));
            }
            let limits: Vec<_> =
                rule.limits.iter().map(|(id, &n)| (resolver.kind(&key.at("limits").at(id), id), n)).collect();
            let origin = rule
                .reverts_to
                .as_ref()
                .and_then(|id| resolver.kind(&key.at("reverts_to"), id))
                .unwrap_or(kind);
            for choice in choices {
                let change = match rule.style {
                    PromotionStyle::Choice => Change::Promote(choice),
                    PromotionStyle::Automatic => Change::Automatic(choice),
                    PromotionStyle::Flip => Change::Flip(choice),
                };
                let limit = limits.iter().find(|limit| limit.0 == Some(choice)).map(|limit| limit.1.into());
                let offer =
                    Offer { change, eligible, limit, from_hand: rule.from_hand, clauses: clauses.clone() };
                if flips {
                    all[kind.index()].flip = Some(choice);
                } else if marks {
                    all[choice.index()].reverts_to.get_or_insert(origin);
                    usual_origin.get_or_insert(origin);
                }
                if flips && rule.reversible {
                    let (change, eligible) = (Change::Unflip(kind), Eligible::flipped_from(kind));
                    all[choice.index()].add(Offer {
                        change,
                        eligible,
                        limit: None,
                        from_hand: false,
                        ..offer.clone()
                    });
                }
                match rule.when {
                    Trigger::Standing => all[kind.index()].standing.push(offer),
                    _ => all[kind.index()].add(offer),
                }
            }
        }
    }
    all.iter_mut().for_each(|promotions| promotions.reverts_to = promotions.reverts_to.or(usual_origin));
    all
}

fn clauses(rule: &Promotion, zone: SquareSet, board: SquareSet, forced: bool) -> Vec<Clause> {
    let clause = |from, to| Clause { from, to, on_capture: rule.on_capture, forced };
    match rule.when {
        Trigger::Ending => vec![clause(board, zone)],
        Trigger::Touching if zone == board => vec![clause(board, board)],
        Trigger::Touching => vec![clause(board, zone), clause(zone, board)],
        Trigger::Entering => vec![clause(board - zone, zone)],
        Trigger::Standing => vec![clause(zone, board)],
    }
}

impl Offer {
    #[inline(always)]
    fn is_open<B: Bits>(&self, position: PositionRef, cell: Cell) -> bool {
        let (side, kind) = (cell.side(), self.change.kind());
        self.eligible.includes(cell)
            && self.limit.is_none_or(|limit| position.board.of::<B>(side, kind).count() < limit)
            && (!self.from_hand || position.board.hand(side)[kind.index()] > 0)
    }
}

impl<B: Bits, I: Isa> Generator<'_, B, I> {
    /// Puts one piece's moves, each with every promotion that it allows. Those on `captures` take something.
    #[inline(always)]
    pub(crate) fn put_promoting<S: Sink<B>>(
        &self,
        piece_rules: &PieceRules,
        batch: Batch<B>,
        captures: B,
        sink: &mut S,
    ) {
        let from = batch.pattern.raw_from();
        let cell = self.position.board.cell(from);
        let mut plain = batch.squares & B::of(&piece_rules.viable);
        if (batch.squares & B::of(&piece_rules.promoting)).is_empty() {
            return sink.put(Batch { squares: plain, ..batch });
        }
        for (_, clause) in piece_rules.promotions.bars.iter().filter(|(eligible, _)| eligible.includes(cell))
        {
            plain &= !clause.squares(from, captures);
        }
        for offer in &piece_rules.promotions.offers {
            if !offer.is_open::<B>(self.position, cell) {
                continue;
            }
            let (mut offered, mut forced) = (B::EMPTY, B::EMPTY);
            for clause in &offer.clauses {
                let squares = batch.squares & clause.squares(from, captures);
                offered |= squares;
                forced |= squares.when(clause.forced);
            }
            plain &= !forced;
            sink.put(Batch { pattern: batch.pattern.with_change(offer.change), squares: offered, ..batch });
        }
        sink.put(Batch { squares: plain, ..batch });
    }

    /// Puts a move that the walker or a push has found.
    #[inline(always)]
    pub(crate) fn put_unusual<S: Sink<B>>(
        &self,
        piece_rules: &PieceRules,
        mv: Move,
        victims: u16,
        sink: &mut S,
    ) {
        let batch = Batch { victims, ..Batch::single(mv) };
        if mv.is_bare()
            || mv.kind() == MoveKind::EnPassant
            || (piece_rules.viable.contains(mv.raw_to())
                && if mv.kind() == MoveKind::Push {
                    piece_rules.promotions.is_empty()
                } else {
                    !piece_rules.promoting.contains(mv.raw_to())
                })
        {
            sink.put(batch);
        } else {
            self.put_unusual_promoting(piece_rules, batch, sink);
        }
    }

    #[inline(never)]
    fn put_unusual_promoting<S: Sink<B>>(&self, piece_rules: &PieceRules, batch: Batch<B>, sink: &mut S) {
        // A push names its direction, but promotes by where it lands.
        let mv = batch.at(batch.squares.lowest());
        let landing = if mv.kind() == MoveKind::Push {
            push::push_effect(self.position, mv).map(|push_effect| push_effect.landing)
        } else {
            None
        };
        let mut ways = Batches::<B>::new();
        let squares = landing.map_or(batch.squares, B::only);
        self.put_promoting(
            piece_rules,
            Batch { squares, ..batch },
            B::FULL.when(batch.victims > 0),
            &mut ways,
        );
        ways.iter().for_each(|way| sink.put(Batch { squares: batch.squares, ..*way }));
    }
}

/// Those of `pieces` that may have a promotion that is a move of its own.
#[inline(never)]
pub(crate) fn may_promote_standing<B: Bits>(position: PositionRef, piece_rules: &PieceRules, pieces: B) -> B {
    let piece = Piece::new(position.board.state.side, piece_rules.kind);
    let several = position.board.of::<B>(piece.side(), piece_rules.kind).several();
    let open =
        piece_rules.promotions.standing.iter().filter(|offer| offer.is_open::<B>(position, piece.cell()));
    open.fold(B::EMPTY, |ready, offer| ready | if several { B::of(&offer.clauses[0].from) } else { B::FULL })
        & pieces
}

/// The promotions of the piece on `from` that are moves of their own. `test` asks for their safety to be tested.
#[inline(never)]
pub(crate) fn standing_promotions<B: Bits>(
    position: PositionRef,
    piece_rules: &PieceRules,
    from: Square,
    test: bool,
) -> SmallVec<Move, 8> {
    let (cell, side) = (position.board.cell(from), position.board.state.side);
    let mut occupied = position.board.occupied::<B>().widened();
    occupied.remove(from);
    let last = !position.board.of::<B>(side, piece_rules.kind).several();
    let (mut trial, mut moves) = (Trial::new(position), SmallVec::new());
    for offer in &piece_rules.promotions.standing {
        if !offer.is_open::<B>(position, cell) || !(last || offer.clauses[0].from.contains(from)) {
            continue;
        }
        let piece = Piece::new(side, offer.change.kind());
        for to in (position.reach(piece, from, &occupied).0 - occupied).iter().chain([from]) {
            let mv = Move::plain(from, to).with_change(offer.change);
            let peaceful = (position.reach(piece, to, &occupied).1 & position.board.sides[!side]).is_empty();
            if peaceful && !trial.gives_check(mv) && (!test || trial.is_safe::<B>(mv)) {
                moves.push(mv);
            }
        }
    }
    moves
}

/// Changes the type of the piece on `at`. Returns whether the change is for good.
pub(crate) fn promote(edit: &mut Edit, at: Square, change: Change) -> bool {
    let (before, kind) = (edit.board.cell(at).piece(), change.kind());
    let (old, new) =
        (edit.game.piece_rules(edit.side, before.kind()), edit.game.piece_rules(edit.side, kind));
    let origin = match change {
        Change::Promote(_) | Change::Automatic(_) => {
            new.promotions.reverts_to.map_or(Origin::Own, Origin::Promoted)
        }
        Change::Flip(_) => Origin::Flipped(before.kind()),
        Change::Unflip(_) => Origin::Own,
    };
    if old
        .promotions
        .offers
        .iter()
        .chain(&old.promotions.standing)
        .any(|offer| offer.change == change && offer.from_hand)
    {
        edit.take_from_hand(edit.side, kind);
    }
    let after = Piece::new(edit.side, kind).with_origin(origin);
    edit.set(at, after.cell());
    edit.report(Event::Transformed { at, before, after });
    let reversible = new.promotions.offers.iter().any(|offer| offer.change == Change::Unflip(before.kind()));
    !(reversible || matches!(change, Change::Unflip(_)))
}

impl Mechanism for definition::Promotion {
    fn traits(&self) -> Traits {
        let Self {
            to: _,
            zone: _,
            when: _,
            on_capture: _,
            style: _,
            force: _,
            limits: _,
            from_hand: _,
            reversible: _,
            again: _,
            reverts_to: _,
            side,
        } = self;
        Traits::FAVOURS_A_SIDE.when(side.is_some())
    }
}
