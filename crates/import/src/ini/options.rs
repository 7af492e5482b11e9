//! The state that a section inherits and changes. Pairs hold White's value and then Black's.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use nightrider::definition::{Conversion, Pass, Placement, Source, Tradition, WallPlace, Wdl};

use super::betza::Term;
use super::piece_types::{Type, Types};
use crate::region::{Board, Region};

/// A piece type that has a letter.
#[derive(Clone, Debug)]
pub struct Declared {
    pub letter: char,
    /// The letter that SAN uses instead.
    pub second_letter: Option<char>,
    pub terms: Arc<[Term]>,
    pub name: Option<&'static str>,
    /// A king that steps along `diagonalLines`, as a wazir does.
    pub is_wazir: bool,
    pub place: Option<Place>,
}

/// Where a value stands in a user's file.
#[derive(Clone, Debug)]
pub struct Place {
    pub text: Arc<str>,
    pub span: Range<usize>,
}

impl Place {
    /// The bytes, if they are in this file.
    pub fn span_in(&self, source: &Source) -> Option<Range<usize>> {
        Arc::ptr_eq(&self.text, &source.text).then(|| self.span.clone())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Unweighted,
    WhiteDrawOdds,
    BlackDrawOdds,
    Janggi,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountingRule {
    Makruk,
    Cambodian,
    Asean,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walling {
    Lasting(WallPlace),
    Duck,
}

macro_rules! options {
    ($($(#[$meta:meta])* $field:ident: $type:ty $(= $default:expr)?,)*) => {
        #[derive(Clone, Debug)]
        pub struct Options {
            $($(#[$meta])* pub $field: $type,)*
        }

        impl Default for Options {
            fn default() -> Options {
                Options { $($field: options!(@default $($default)?),)* }
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}

options! {
    /// The catalogue's name for the nearest built-in ancestor.
    twin: Option<String>,
    /// Where each option was last set.
    places: BTreeMap<&'static str, Place>,
    tradition: Tradition,
    board: Board = Board { files: 8, ranks: 8, first_rank: 1 },
    start: Arc<str> = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".into(),
    pieces: BTreeMap<Type, Declared>,

    mobility: BTreeMap<Type, [Region; 2]>,
    /// From 0, as are all ranks and files here.
    soldier_rank: u8,
    diagonal_lines: Region,
    double_step: bool = true,
    double_step_region: [Region; 2] = [Region::ranks(1..=1), Region::ranks(6..=6)],
    triple_step_region: [Region; 2],
    en_passant_region: [Region; 2] = [Region::ALL; 2],
    en_passant_types: [Types; 2] = [Type::PAWN.into(); 2],

    castling: bool = true,
    castling_rank: u8,
    /// Where the king lands, on the kingside and on the queenside.
    castling_files: [u8; 2] = [6, 2],
    castling_king: [Option<Type>; 2] = [Some(Type::KING); 2],
    castling_rooks: [Types; 2] = [Type::ROOK.into(); 2],
    castling_king_file: u8 = 4,
    castling_rook_files: [u8; 2] = [nightrider::MAX_EXTENT - 1, 0],
    castling_by_drop: bool,
    opposite_castling: bool,
    chess960: bool,

    promotion_region: [Region; 2] = [Region::ranks(7..=7), Region::ranks(0..=0)],
    promoting_types: [Types; 2] = [Type::PAWN.into(); 2],
    /// What a piece that was promoted by choice becomes when it is captured.
    main_promoting_type: [Option<Type>; 2] = [Some(Type::PAWN); 2],
    promotion_choices: [Types; 2],
    mandatory_pawn_promotion: bool = true,
    promotion_limits: BTreeMap<Type, u16>,
    flips: BTreeMap<Type, Type>,
    mandatory_flip: bool,
    demotion: bool,
    flip_on_capture: bool,
    standing_promotion: bool,
    immobility_illegal: bool,

    drops: bool,
    unlimited_drops: bool,
    captures_to_hand: bool,
    drop_loop: bool,
    two_boards: bool,
    drop_region: [Region; 2] = [Region::ALL; 2],
    first_rank_pawn_drops: bool,
    promotion_zone_pawn_drops: bool,
    first_rank_rook_drops: bool,
    no_doubled: Option<Type>,
    no_doubled_count: u8 = 1,
    opposite_coloured_bishops: bool,
    drop_promoted: bool,
    drop_checks: bool = true,
    placement: Placement,
    fill_first: Region,
    gating: bool,
    seirawan_gating: bool,
    cambodian_moves: bool,

    blast: bool,
    blast_immune: Types,
    mutually_immune: Types,
    petrifying: Types,
    petrify_bystanders: bool,
    conversion: Option<Conversion>,
    walling: Option<Walling>,
    walling_region: [Region; 2] = [Region::ALL; 2],
    wall_or_move: bool,
    pass: [bool; 2],
    pass_on_stalemate: [bool; 2],

    checking: bool = true,
    must_capture: bool,
    must_drop: bool,
    must_drop_type: Types = Types::ANY,
    flying_general: bool,
    bikjang: bool,
    makpong: bool,
    pseudo_royal: bool,
    duple_check: bool,

    extinction_value: Option<Wdl>,
    extinction_types: Types,
    extinction_count: u16,
    extinction_opponent_count: u16,
    extinction_claim: bool,
    flag_region: [Region; 2],
    flag_piece: [Types; 2] = [Types::ANY; 2],
    flag_count: u16 = 1,
    flag_blocked_win: bool,
    flag_move: bool,
    flag_safe: bool,
    /// For each side, the kingside and the queenside.
    castling_wins: [[bool; 2]; 2],
    check_counting: bool,
    connect_line: u8,
    connect_block: u8,
    collinear: u8,
    connect_from: [Region; 2],
    connect_to: [Region; 2],
    connect_ranks: bool = true,
    connect_files: bool = true,
    connect_diagonals: bool = true,
    connect_types: Types = Types::ANY,
    connect_value: Option<Wdl> = Some(Wdl::Win),
    full_board: bool,

    checkmate: Wdl = Wdl::Loss,
    stalemate: Wdl = Wdl::Draw,
    stalemate_by_count: bool,
    pawn_drop_mate_illegal: bool,
    shatar_mate: bool,
    material: Option<Material>,
    quiet_moves: u16 = 50,
    clock_types: [Types; 2] = [Type::PAWN.into(); 2],
    repetitions: u8 = 3,
    repetition_value: Wdl = Wdl::Draw,
    repetition_for_white: bool,
    perpetual_check: bool,
    chasing: bool,
    move_repetition: bool,
    counting: Option<CountingRule>,
}

impl Options {
    /// The type that has this letter, in either case.
    pub fn type_of(&self, letter: char) -> Option<Type> {
        self.pieces
            .iter()
            .find(|(_, piece)| piece.letter == letter.to_ascii_lowercase())
            .map(|(&kind, _)| kind)
    }

    pub fn has(&self, kind: Type) -> bool {
        self.pieces.contains_key(&kind)
    }

    /// Those of the types that have a letter. `*` gives them all.
    pub fn declared(&self, types: Types) -> Types {
        self.pieces.keys().copied().filter(|&kind| types.has_any_mark() || types.contains(kind)).collect()
    }

    /// The squares that each side's pieces of a type can move to.
    pub fn reach(&self, kind: Type) -> [Region; 2] {
        let regions = self.mobility.get(&kind).copied().unwrap_or_default();
        regions.map(|region| if region.is_empty() { Region::ALL } else { region } & self.board.all())
    }

    pub fn passing(&self) -> [Pass; 2] {
        [0, 1].map(|side| match (self.pass[side], self.pass_on_stalemate[side]) {
            (_, true) => Pass::WhenStuck,
            (true, _) => Pass::Always,
            _ => Pass::Never,
        })
    }

    /// Takes a type out of the game, and out of the promotion choices.
    pub fn remove(&mut self, kind: Type) {
        self.pieces.remove(&kind);
        self.promotion_choices = self.promotion_choices.map(|choices| choices.without(kind));
    }
}
