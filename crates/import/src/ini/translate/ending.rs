//! Mate, stalemate, and the ends that can be claimed.

use indexmap::IndexMap;
use nightrider::Side;
use nightrider::definition::*;

use super::Translator;
use crate::ini::options::{CountingRule, Material};
use crate::ini::piece_types::{Type, Types};
use crate::region::Region;

const JANGGI_POINTS: [(Type, f64); 6] = [
    (Type::ROOK, 13.0),
    (Type::JANGGI_CANNON, 7.0),
    (Type::HORSE, 5.0),
    (Type::JANGGI_ELEPHANT, 3.0),
    (Type::WAZIR, 3.0),
    (Type::SOLDIER, 2.0),
];
const JANGGI_KOMI: f64 = 1.5;

/// The moves allowed against a lone king, by the first of these that the attacker has.
const MAKRUK_LIMITS: [(Type, u16, u16); 5] = [
    (Type::ROOK, 2, 8),
    (Type::ROOK, 1, 16),
    (Type::SILVER, 2, 22),
    (Type::KNIGHT, 2, 32),
    (Type::SILVER, 1, 44),
];
const ASEAN_LIMITS: [(Type, u16, u16); 3] =
    [(Type::ROOK, 1, 16), (Type::SILVER, 1, 44), (Type::KNIGHT, 1, 64)];
const LONGEST_COUNT: u16 = 64;

impl Translator<'_> {
    pub(super) fn ending(&self) -> Ending {
        let options = self.options;
        let shatar = |types: &[Type]| {
            self.ids(Types::from_iter(types.iter().copied().filter(|_| options.shatar_mate)))
        };
        Ending {
            checkmate: options.checkmate,
            stalemate: options.stalemate,
            stalemate_by_count: options.stalemate_by_count,
            mate_not_by: shatar(&[Type::KNIGHT]),
            mate_needs: shatar(&[Type::KNIGHT, Type::ROOK, Type::BERS]),
            full_board: options.full_board,
            tiebreak: options.material.map(|material| self.tiebreak(material)),
            quiet_moves: options.quiet_moves,
            repetition: self.repetition(),
            counting: List(options.counting.map(|rule| self.counting(rule)).unwrap_or_default()),
            only_promotions: options.standing_promotion && options.has(Type::PAWN),
            ..Ending::default()
        }
    }

    /// The entries of a table whose types the game has, by id.
    fn by_id<T>(&self, entries: impl IntoIterator<Item = (Type, T)>) -> IndexMap<String, T> {
        entries
            .into_iter()
            .filter(|&(kind, _)| self.options.has(kind))
            .map(|(kind, value)| (self.id(kind), value))
            .collect()
    }

    fn tiebreak(&self, material: Material) -> Tiebreak {
        let odds = |komi| Tiebreak { by: Count::Nothing, komi, ..Tiebreak::default() };
        match (material, self.by_id(JANGGI_POINTS)) {
            (Material::Unweighted, _) => Tiebreak::default(),
            (Material::WhiteDrawOdds, _) => odds(-1.0),
            (Material::BlackDrawOdds, _) => odds(1.0),
            (Material::Janggi, values) if values.is_empty() => odds(JANGGI_KOMI),
            (Material::Janggi, values) => Tiebreak { by: Count::Pieces, values, komi: JANGGI_KOMI },
        }
    }

    fn repetition(&self) -> Repetition {
        let options = self.options;
        if options.repetitions == 0 {
            return Repetition { count: 0, ..Repetition::default() };
        }
        let is_for_white = options.repetition_for_white && options.repetition_value != Wdl::Draw;
        Repetition {
            count: options.repetitions,
            result: options.repetition_value,
            side: is_for_white.then_some(Side::White),
            perpetual_check: options.perpetual_check && options.has(Type::KING),
            chase: options.chasing.then(|| self.chase()),
            shuttle: options.move_repetition.then(|| self.shuttle()),
            ..Repetition::default()
        }
    }

    fn chase(&self) -> Chase {
        let options = self.options;
        let home = options.soldier_rank.checked_sub(1).filter(|_| options.has(Type::SOLDIER));
        let home = home.map(|last| self.zone(options.board.mirrored(Region::ranks(0..=last)), "home"));
        let (rook, stronger) =
            (self.ids(Type::ROOK), self.ids(Types::from_iter([Type::ROOK, Type::CANNON, Type::HORSE])));
        let always = [
            (Type::HORSE, &rook),
            (Type::CANNON, &rook),
            (Type::FERS, &stronger),
            (Type::ELEPHANT, &stronger),
        ];
        Chase {
            harmless: self.ids(Types::from_iter([Type::SOLDIER, Type::KING])),
            sheltered: self.by_id(home.map(|home| (Type::SOLDIER, home))),
            always: self.by_id(
                always
                    .into_iter()
                    .filter(|(_, prey)| !prey.is_empty())
                    .map(|(kind, prey)| (kind, prey.clone())),
            ),
        }
    }

    /// Pieces that can never come near the enemy king may go to and fro.
    fn shuttle(&self) -> Shuttle {
        let options = self.options;
        let [white_king, black_king] = options.reach(Type::KING);
        let is_confined = |&kind: &Type| {
            let [white, black] = options.reach(kind);
            (white & black_king).is_empty() && (black & white_king).is_empty()
        };
        Shuttle { exempt: self.ids(Types::from_iter(options.pieces.keys().copied().filter(is_confined))) }
    }

    fn counting(&self, rule: CountingRule) -> Vec<Counting> {
        let options = self.options;
        let pawnless = Counting { without: self.ids(Type::PAWN), ..Counting::default() };
        let lone_king = Counting {
            at_most: Some(1),
            from_pieces: rule != CountingRule::Asean,
            restart_on_capture: true,
            restart_on_promotion: true,
            ..pawnless.clone()
        };
        let fewer = u16::from(rule == CountingRule::Cambodian);
        let limits: &[_] = if rule == CountingRule::Asean { &ASEAN_LIMITS } else { &MAKRUK_LIMITS };
        let limit = |&(kind, count, moves): &(Type, u16, u16)| Counting {
            moves: moves - fewer,
            against: self.by_id([(kind, count)]),
            ..lone_king.clone()
        };
        let mut counts: Vec<_> = limits.iter().filter(|limit| options.has(limit.0)).map(limit).collect();
        let moves = LONGEST_COUNT - fewer;
        let companions = Some(self.ids(options.declared(Types::ANY).without(Type::KING)));
        counts.extend(match rule {
            CountingRule::Makruk => vec![Counting { moves, ..lone_king }, Counting { moves, ..pawnless }],
            CountingRule::Cambodian => vec![
                Counting { moves, ..lone_king },
                Counting { moves, at_most: Some(3), has: companions, ..Counting::default() },
            ],
            CountingRule::Asean => Vec::new(),
        });
        counts
    }
}
