//! What a definition says about each piece type, apart from its moves.

use indexmap::IndexMap;
use nightrider::definition::*;

use super::castling::Castler;
use super::{Translator, pair_up};
use crate::ini::piece_types::{Type, Types};
use crate::ini::start;
use crate::region::{Region, sided};

impl Translator<'_> {
    pub(super) fn pieces(&self, castlers: &[Option<Castler>; 2]) -> IndexMap<String, PieceDef> {
        let piece = |&kind: &Type| {
            let term = |side: usize| castlers[side].as_ref().filter(|castler| castler.kind == kind);
            (
                self.id(kind),
                self.piece(kind, [0, 1].map(|side| term(side).map(|castler| castler.term.as_str()))),
            )
        };
        self.options.pieces.keys().map(piece).collect()
    }

    fn piece(&self, kind: Type, castling: [Option<&str>; 2]) -> PieceDef {
        let options = self.options;
        let declared = &options.pieces[&kind];
        let is_pawn = kind == Type::PAWN;
        let own_type_if = |holds: bool| if holds { self.ids(kind) } else { Pieces::default() };
        let resets_clock = options.clock_types.map(|types| types.contains(kind));
        let moves = self.moves(kind, castling);
        let others_take_en_passant =
            options.en_passant_types.iter().any(|types| !types.without(Type::PAWN).is_empty());
        let passing = if moves.iter().any(|moves| moves.passes) {
            PassingMark::WithPiece
        } else if is_pawn && others_take_en_passant && moves.iter().any(|moves| moves.betza.contains("nn")) {
            PassingMark::Always
        } else {
            PassingMark::Capturable
        };
        let is_startled = kind == Type::KING && options.cambodian_moves && options.gating;
        let second_letter = declared.second_letter.filter(|&letter| options.type_of(letter).is_none());
        PieceDef {
            name: declared.name.map(str::to_owned),
            moves,
            royal: kind == Type::KING,
            pawn: is_pawn,
            resets_clock: (resets_clock != [is_pawn; 2]).then(|| sided(resets_clock)),
            zone: self.limit(options.reach(kind), &format!("{}-zone", declared.letter)),
            must_stay_mobile: options.immobility_illegal && self.can_be_stranded(kind),
            promotes: List(self.promotions(kind)),
            drop: if start::has_hands(options) { self.drop(kind) } else { Drop::default() },
            cannot_capture: own_type_if(
                kind == Type::JANGGI_CANNON || options.mutually_immune.contains(kind),
            ),
            cannot_hop: own_type_if(kind == Type::JANGGI_CANNON),
            petrifies: options.petrifying.contains(kind),
            startled_by: if is_startled { self.ids(Type::ROOK) } else { Pieces::default() },
            passing,
            san: second_letter.map(|letter| letter.to_ascii_uppercase().into()),
            ..PieceDef::default()
        }
    }

    fn drop(&self, kind: Type) -> Drop {
        let options = self.options;
        let first_ranks = options.board.mirrored(Region::ranks(0..=0));
        let squares = [0, 1].map(|side| {
            let closed = |region: Region, is_open: bool| if is_open { Region::NONE } else { region };
            match kind {
                Type::PAWN => {
                    Region::ALL
                        - closed(first_ranks[side], options.first_rank_pawn_drops)
                        - closed(options.promotion_region[side], options.promotion_zone_pawn_drops)
                }
                Type::ROOK if options.first_rank_rook_drops => first_ranks[side],
                _ => Region::ALL,
            }
        });
        let is_limited = |side: usize| !self.is_empty(options.drop_region[side] - squares[side]);
        Drop {
            zone: (is_limited(0) || is_limited(1))
                .then(|| self.zone(squares, &format!("{}-drops", self.id(kind)))),
            per_file: (options.no_doubled == Some(kind)).then_some(options.no_doubled_count),
            mate: !(kind == Type::SHOGI_PAWN && options.pawn_drop_mate_illegal),
            both_colours: kind == Type::BISHOP && options.opposite_coloured_bishops,
            first: options.drops && options.must_drop && options.must_drop_type.contains(kind),
        }
    }

    fn promotions(&self, kind: Type) -> Vec<Promotion> {
        if kind == Type::KING {
            return Vec::new();
        }
        let regions = self.options.promotion_region;
        let flip = self.flip(kind);
        let rules = [0, 1].map(|side| {
            let rules = self.choice(kind, side, flip.is_some()).into_iter().chain(flip.clone());
            let is_open = |rule: &Promotion| !self.is_empty(regions[side]) || rule.when == Trigger::Standing;
            rules.filter(is_open).collect()
        });
        let place = |(side, [rule, _]): (_, [Promotion; 2])| Promotion {
            zone: self.zone(self.as_seen_by(side, regions), "promotion"),
            side,
            ..rule
        };
        pair_up(rules, Promotion::clone).into_iter().map(place).collect()
    }

    fn choice(&self, kind: Type, side: usize, also_flips: bool) -> Option<Promotion> {
        let options = self.options;
        let is_pawn = kind == Type::PAWN;
        let choices = options.declared(options.promotion_choices[side]);
        let is_standing = is_pawn && options.standing_promotion;
        let is_forced = options.mandatory_pawn_promotion && !is_standing;
        // With no choice, all that is left of the rule is that it closes the region.
        let closes = is_forced && !(is_pawn && also_flips && !options.flip_on_capture);
        if !is_pawn && !options.promoting_types[side].contains(kind) || choices.is_empty() && !closes {
            return None;
        }
        let is_demoted = options.captures_to_hand && !options.drop_loop;
        let reverts_to =
            options.main_promoting_type[side].filter(|&main| is_demoted && main != kind && options.has(main));
        Some(Promotion {
            to: List(self.ids(choices).0.into_iter().rev().collect()),
            when: if is_standing { Trigger::Standing } else { Trigger::Ending },
            force: if is_forced { choices.is_empty().then_some(Force::Always) } else { Some(Force::Never) },
            limits: self.limits(choices),
            reverts_to: reverts_to.map(|main| self.id(main)),
            ..Promotion::default()
        })
    }

    fn flip(&self, kind: Type) -> Option<Promotion> {
        let options = self.options;
        let target = *options.flips.get(&kind)?;
        if !options.has(target) {
            let (letter, target) = (self.id(kind), target.key());
            let message = format!(
                "`{letter}` still flips to `{target}`, which this game has removed; give it another flip, or add `promotedPieceType = {letter}:-`"
            );
            self.refuse("promotedPieceType", message);
            return None;
        }
        let is_made_by_flip = options.flips.iter().any(|(&from, &to)| to == kind && options.has(from));
        let flip = Promotion {
            to: self.ids(target),
            style: PromotionStyle::Flip,
            on_capture: options.flip_on_capture,
            reversible: options.demotion && target != Type::PAWN && target != Type::KING,
            again: is_made_by_flip,
            ..Promotion::default()
        };
        Some(if kind == Type::PAWN {
            let is_forced = options.mandatory_pawn_promotion && !options.standing_promotion;
            Promotion { force: is_forced.then_some(Force::Always), ..flip }
        } else {
            Promotion {
                when: Trigger::Touching,
                force: options.mandatory_flip.then_some(Force::IfPossible),
                limits: self.limits(target.into()),
                ..flip
            }
        })
    }

    fn limits(&self, targets: Types) -> IndexMap<String, u16> {
        let limits = self.options.promotion_limits.iter().rev().filter(|&(&kind, _)| targets.contains(kind));
        limits.map(|(&kind, &limit)| (self.id(kind), limit)).collect()
    }
}
