//! Every key of a section, and what it does to the options.

use nightrider::definition::{Conversion, Converted, Placement, Tradition, WallPlace};

use super::options::{CountingRule, Material, Options, Walling};
use super::piece_types::Type;
use super::values::Value;
use crate::findings::Read;
use crate::region::Region;

/// The sides that a key speaks of, as indices.
pub type Sides = &'static [usize];

pub struct Key {
    pub name: &'static str,
    pub scope: Scope,
    pub apply: for<'a> fn(&mut Options, Value<'a>, Sides) -> Read<'a, ()>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Game,
    /// The key can take the suffixes `White` and `Black`, which win over it.
    Sided,
    /// It must take one.
    Suffixed,
    /// It can take one, but wins over it.
    Overriding,
    /// An old spelling, which is not suggested.
    Deprecated,
    /// What a built-in game does that no option of a user's can say.
    BuiltIn,
}

fn set<T: Copy>(pair: &mut [T; 2], sides: Sides, value: T) {
    sides.iter().for_each(|&side| pair[side] = value);
}

/// `"key" => field: reader`, where a sided key's field is a pair, and `(o)` hands the reader the options.
macro_rules! key {
    ($name:literal => $field:ident $([$index:literal])?: $read:ident) => {
        key!(Game $name => $field $([$index])?: $read)
    };
    ($name:literal => $field:ident: $read:ident(o)) => {
        key!(Game $name, |o, v, _| v.$read(o).map(|value| o.$field = value))
    };
    ($name:literal => $field:ident: $words:expr) => {
        key!(Game $name, |o, v, _| v.word(&$words).map(|value| o.$field = value))
    };
    ($scope:ident $name:literal => $field:ident $([$index:literal])?: $read:ident) => {
        key!($scope $name, |o, v, _| v.$read().map(|value| o.$field $([$index])? = value))
    };
    ($scope:ident $name:literal => each $field:ident: $read:ident) => {
        key!($scope $name, |o, v, sides| v.$read().map(|value| set(&mut o.$field, sides, value)))
    };
    ($scope:ident $name:literal => each $field:ident: $read:ident(o)) => {
        key!($scope $name, |o, v, sides| v.$read(o).map(|value| set(&mut o.$field, sides, value)))
    };
    ($scope:ident $name:literal, $apply:expr) => {
        Key { name: $name, scope: Scope::$scope, apply: $apply }
    };
}

/// The keys that are applied before the pieces.
pub const SIZE_KEYS: usize = 2;

/// In the order in which they are applied.
pub static KEYS: &[Key] = &[
    key!(Game "maxRank", |o, v, _| v.rank().map(|rank| o.board.ranks = rank + 1)),
    key!(Game "maxFile", |o, v, _| v.file().map(|file| o.board.files = file + 1)),
    key!(Deprecated "promotionRank", promotion_rank),
    key!(Deprecated "doubleStepRankMin", |o, v, _| v.rank().map(|rank| double_step_ranks(o, rank, 1))),
    key!(Deprecated "doubleStepRank", |o, v, _| v.rank().map(|rank| double_step_ranks(o, 1, rank))),
    key!(Deprecated "whiteFlag" => flag_region[0]: region),
    key!(Deprecated "blackFlag" => flag_region[1]: region),
    key!(Deprecated "whiteDropRegion" => drop_region[0]: region),
    key!(Deprecated "blackDropRegion" => drop_region[1]: region),
    key!(Deprecated "castlingRookPiece" => each castling_rooks: types(o)),
    key!(Deprecated "dropOnTop", drop_on_top),
    key!(Game "pawnTypes", pawn_types),
    // Hints for graphics and evaluation.
    key!(Game "pieceToCharTable", |_, _, _| Ok(())),
    key!(Game "pocketSize", |_, v, _| v.count().map(drop)),
    key!(Game "pieceValueMg", piece_values),
    key!(Game "pieceValueEg", piece_values),
    key!(Game "variantTemplate", template),
    // The board and the moves.
    key!(Game "startFen", start),
    key!("soldierPromotionRank" => soldier_rank: rank),
    key!("diagonalLines" => diagonal_lines: region),
    key!("doubleStep" => double_step: switch),
    key!(Suffixed "doubleStepRegion" => each double_step_region: region),
    key!(Suffixed "tripleStepRegion" => each triple_step_region: region),
    key!(Sided "enPassantRegion" => each en_passant_region: region),
    key!(Sided "enPassantTypes" => each en_passant_types: types(o)),
    // Castling.
    key!("castling" => castling: switch),
    key!("castlingRank" => castling_rank: rank),
    key!("castlingKingsideFile" => castling_files[0]: file),
    key!("castlingQueensideFile" => castling_files[1]: file),
    key!(Sided "castlingKingPiece" => each castling_king: last_type(o)),
    key!(Sided "castlingRookPieces" => each castling_rooks: types(o)),
    key!("castlingKingFile" => castling_king_file: file),
    key!("castlingRookKingsideFile" => castling_rook_files[0]: file),
    key!("castlingRookQueensideFile" => castling_rook_files[1]: file),
    key!("castlingDroppedPiece" => castling_by_drop: switch),
    key!("oppositeCastling" => opposite_castling: switch),
    key!("chess960" => chess960: switch),
    // Promotion.
    key!(Suffixed "promotionRegion" => each promotion_region: region),
    key!(Sided "promotionPawnTypes", promoting_types),
    key!(Sided "promotionPieceTypes" => each promotion_choices: types(o)),
    key!("mandatoryPawnPromotion" => mandatory_pawn_promotion: switch),
    key!(Game "promotionLimit", promotion_limits),
    key!(Game "promotedPieceType", flips),
    key!("mandatoryPiecePromotion" => mandatory_flip: switch),
    key!("pieceDemotion" => demotion: switch),
    key!("piecePromotionOnCapture" => flip_on_capture: switch),
    key!("sittuyinPromotion" => standing_promotion: switch),
    key!("immobilityIllegal" => immobility_illegal: switch),
    // Hands.
    key!("pieceDrops" => drops: switch),
    key!("capturesToHand" => captures_to_hand: switch),
    key!("dropLoop" => drop_loop: switch),
    key!("twoBoards" => two_boards: switch),
    key!(Suffixed "dropRegion" => each drop_region: region),
    key!("firstRankPawnDrops" => first_rank_pawn_drops: switch),
    key!("promotionZonePawnDrops" => promotion_zone_pawn_drops: switch),
    key!("sittuyinRookDrop" => first_rank_rook_drops: switch),
    key!("dropNoDoubled" => no_doubled: last_type(o)),
    key!("dropNoDoubledCount" => no_doubled_count: small_count),
    key!("dropOppositeColoredBishop" => opposite_coloured_bishops: switch),
    key!("dropPromoted" => drop_promoted: switch),
    key!("dropChecks" => drop_checks: switch),
    key!("enclosingDrop" => placement: [
        ("none", Placement::Anywhere),
        ("reversi", Placement::Bracketing),
        ("ataxx", Placement::BesideOwn),
        ("quadwrangle", Placement::BesideOwn),
        ("snort", Placement::ApartFromEnemy),
        ("top", Placement::Stacked),
        ("anyside", Placement::SlidIn),
    ]),
    key!("enclosingDropStart" => fill_first: region),
    key!("gating" => gating: switch),
    key!("seirawanGating" => seirawan_gating: switch),
    key!("cambodianMoves" => cambodian_moves: switch),
    // What else a move does.
    key!("blastOnCapture" => blast: switch),
    key!("blastImmuneTypes" => blast_immune: types(o)),
    key!("mutuallyImmuneTypes" => mutually_immune: types(o)),
    key!("petrifyOnCaptureTypes" => petrifying: types(o)),
    key!("petrifyBlastPieces" => petrify_bystanders: switch),
    key!("flipEnclosedPieces" => conversion: [
        ("none", None),
        ("reversi", Some(Conversion { of: Converted::Bracketed, drop_needs_contact: false, resets_clock: true })),
        ("ataxx", Some(Conversion { of: Converted::Neighbours, drop_needs_contact: false, resets_clock: true })),
        ("quadwrangle", Some(Conversion { of: Converted::Neighbours, drop_needs_contact: true, resets_clock: true })),
    ]),
    key!("wallingRule" => walling: [
        ("none", None),
        ("static", Some(Walling::Lasting(WallPlace::Anywhere))),
        ("arrow", Some(Walling::Lasting(WallPlace::InReach))),
        ("past", Some(Walling::Lasting(WallPlace::Behind))),
        ("edge", Some(Walling::Lasting(WallPlace::Edge))),
        ("duck", Some(Walling::Duck)),
    ]),
    key!(Overriding "wallingRegion" => each walling_region: region),
    key!("wallOrMove" => wall_or_move: switch),
    key!(Sided "pass" => each pass: switch),
    key!(Sided "passOnStalemate" => each pass_on_stalemate: switch),
    // Restrictions.
    key!("checking" => checking: switch),
    key!("mustCapture" => must_capture: switch),
    key!("mustDrop" => must_drop: switch),
    key!("mustDropType" => must_drop_type: last_type_or_any(o)),
    key!("flyingGeneral" => flying_general: switch),
    key!("bikjangRule" => bikjang: switch),
    key!("makpongRule" => makpong: switch),
    key!("extinctionPseudoRoyal" => pseudo_royal: switch),
    key!("dupleCheck" => duple_check: switch),
    // Goals.
    key!("extinctionValue" => extinction_value: verdict_or_none),
    key!("extinctionPieceTypes" => extinction_types: types_or_any(o)),
    key!("extinctionPieceCount" => extinction_count: count),
    key!("extinctionOpponentPieceCount" => extinction_opponent_count: count),
    key!("extinctionClaim" => extinction_claim: switch),
    key!(Sided "flagRegion" => each flag_region: region),
    key!(Sided "flagPiece" => each flag_piece: last_type_or_any(o)),
    key!(Game "flagPieceCount", |o, v, _| v.number(1..=676).map(|count| o.flag_count = count)),
    key!("flagPieceBlockedWin" => flag_blocked_win: switch),
    key!("flagMove" => flag_move: switch),
    key!("flagPieceSafe" => flag_safe: switch),
    key!(Game "castlingWins", castling_wins),
    key!("checkCounting" => check_counting: switch),
    key!("connectN" => connect_line: small_count),
    key!("connectNxN" => connect_block: small_count),
    key!("collinearN" => collinear: small_count),
    key!(Suffixed "connectRegion1" => each connect_from: region),
    key!(Suffixed "connectRegion2" => each connect_to: region),
    key!("connectHorizontal" => connect_ranks: switch),
    key!("connectVertical" => connect_files: switch),
    key!("connectDiagonal" => connect_diagonals: switch),
    key!("connectPieceTypes" => connect_types: types_or_any(o)),
    key!("connectValue" => connect_value: verdict_or_none),
    key!("adjudicateFullBoard" => full_board: switch),
    // Other ends.
    key!("checkmateValue" => checkmate: verdict),
    key!("stalemateValue" => stalemate: verdict),
    key!("stalematePieceCount" => stalemate_by_count: switch),
    key!("shogiPawnDropMateIllegal" => pawn_drop_mate_illegal: switch),
    key!("shatarMateRule" => shatar_mate: switch),
    key!("materialCounting" => material: [
        ("none", None),
        ("unweighted", Some(Material::Unweighted)),
        ("whitedrawodds", Some(Material::WhiteDrawOdds)),
        ("blackdrawodds", Some(Material::BlackDrawOdds)),
        ("janggi", Some(Material::Janggi)),
    ]),
    key!("nMoveRule" => quiet_moves: count),
    key!(Sided "nMoveRuleTypes" => each clock_types: types(o)),
    key!("nFoldRule" => repetitions: small_count),
    key!("nFoldValue" => repetition_value: verdict),
    key!("nFoldValueAbsolute" => repetition_for_white: switch),
    key!("perpetualCheckIllegal" => perpetual_check: switch),
    key!("chasingRule" => chasing: [("none", false), ("axf", true)]),
    key!("moveRepetitionIllegal" => move_repetition: switch),
    key!("countingRule" => counting: [
        ("none", None),
        ("makruk", Some(CountingRule::Makruk)),
        ("cambodian", Some(CountingRule::Cambodian)),
        ("asean", Some(CountingRule::Asean)),
    ]),
    key!(BuiltIn "unlimitedDrops" => unlimited_drops: switch),
    key!(BuiltIn "secondLetters", second_letters),
    key!(BuiltIn "wazirKing", wazir_king),
    key!(BuiltIn "catalogueName", catalogue_name),
];

fn promotion_rank<'a>(options: &mut Options, value: Value<'a>, _: Sides) -> Read<'a, ()> {
    let onwards = Region::ranks(value.rank()?..=u8::MAX);
    options.promotion_region = [onwards, options.board.mirror(onwards)];
    Ok(())
}

fn double_step_ranks(options: &mut Options, first: u8, last: u8) {
    let ranks = Region::ranks(first..=last);
    options.double_step_region = [ranks, options.board.mirror(ranks)];
}

fn drop_on_top<'a>(options: &mut Options, value: Value<'a>, _: Sides) -> Read<'a, ()> {
    if value.switch()? {
        options.placement = Placement::Stacked;
    }
    Ok(())
}

fn pawn_types<'a>(options: &mut Options, value: Value<'a>, sides: Sides) -> Read<'a, ()> {
    promoting_types(options, value, sides)?;
    options.en_passant_types = options.promoting_types;
    options.clock_types = options.promoting_types;
    Ok(())
}

fn promoting_types<'a>(options: &mut Options, value: Value<'a>, sides: Sides) -> Read<'a, ()> {
    let (types, main) = (value.types(options)?, value.last_type(options)?);
    set(&mut options.promoting_types, sides, types);
    set(&mut options.main_promoting_type, sides, main);
    Ok(())
}

fn piece_values<'a>(options: &mut Options, value: Value<'a>, _: Sides) -> Read<'a, ()> {
    let worth = |value: Value<'a>| value.0.parse::<i32>().map(Some).or_else(|_| value.bad("a whole number"));
    value.merged(options, &Default::default(), worth).map(drop)
}

fn template<'a>(options: &mut Options, value: Value<'a>, _: Sides) -> Read<'a, ()> {
    use Tradition::*;
    if value.0.contains(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-') {
        return value.bad("the name of a game, such as `shogi`");
    }
    let tradition =
        value.word(&[("shogi", Shogi), ("xiangqi", Xiangqi), ("janggi", Janggi), ("makruk", Thai)]);
    options.tradition = tradition.unwrap_or_default();
    Ok(())
}

fn start<'a>(options: &mut Options, value: Value<'a>, _: Sides) -> Read<'a, ()> {
    options.start = value.0.into();
    Ok(())
}

fn promotion_limits<'a>(options: &mut Options, value: Value<'a>, _: Sides) -> Read<'a, ()> {
    let limit = |value: Value<'a>| Ok(Some(value.count()?).filter(|&limit| limit > 0));
    options.promotion_limits = value.merged(options, &options.promotion_limits, limit)?;
    Ok(())
}

fn flips<'a>(options: &mut Options, value: Value<'a>, _: Sides) -> Read<'a, ()> {
    let target = |value: Value<'a>| (value.0 != "-").then(|| value.letter(options)).transpose();
    options.flips = value.merged(options, &options.flips, target)?;
    Ok(())
}

fn castling_wins<'a>(options: &mut Options, value: Value<'a>, _: Sides) -> Read<'a, ()> {
    if value.0 != "-" && value.0.contains(|letter: char| !"KQkq \t".contains(letter)) {
        return value.bad("some of the letters `KQkq`, or `-`");
    }
    options.castling_wins = [['K', 'Q'], ['k', 'q']].map(|wings| wings.map(|wing| value.0.contains(wing)));
    Ok(())
}

fn second_letters<'a>(options: &mut Options, value: Value<'a>, _: Sides) -> Read<'a, ()> {
    for (letter, second) in value.pairs()? {
        let kind = letter.letter(options)?;
        options.pieces.entry(kind).and_modify(|piece| piece.second_letter = second.0.chars().next());
    }
    Ok(())
}

fn wazir_king<'a>(options: &mut Options, value: Value<'a>, _: Sides) -> Read<'a, ()> {
    let is_wazir = value.switch()?;
    options.pieces.entry(Type::KING).and_modify(|king| king.is_wazir = is_wazir);
    Ok(())
}

fn catalogue_name<'a>(options: &mut Options, value: Value<'a>, _: Sides) -> Read<'a, ()> {
    options.twin = Some(value.0.into());
    Ok(())
}
