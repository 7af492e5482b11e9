//! From options to the general mechanisms of a definition. Only what matters to the game is written.

mod castling;
mod ending;
mod goals;
mod looks;
mod moves;
mod pieces;

use std::cell::RefCell;
use std::ops::Range;

use indexmap::IndexMap;
use nightrider::definition::*;
use nightrider::{Side, catalog};

use super::options::{Options, Walling};
use super::piece_types::{Type, Types};
use super::start::{self, Start};
use crate::findings::Findings;
use crate::region::{Region, sided};

const SIDES: [Side; 2] = [Side::White, Side::Black];

/// The section that a game comes from.
pub struct Origin<'a> {
    pub name: &'a str,
    pub source: &'a Source,
    pub header: Range<usize>,
}

struct Translator<'a> {
    options: &'a Options,
    origin: Origin<'a>,
    start: Start,
    /// The catalogue's version of the nearest built-in ancestor, which lends its names and looks.
    twin: Option<Definition>,
    zones: RefCell<IndexMap<String, Zone>>,
    findings: RefCell<Findings>,
}

pub fn document(options: &Options, origin: Origin, mut findings: Findings) -> Result<Document, LoadError> {
    let source = origin.source;
    let start = Start::read(options).map_err(|(within, message)| {
        let place = options.places.get("startFen").and_then(|place| place.span_in(source));
        match place.filter(|place| place.start > origin.header.start) {
            Some(place) => source.error(
                place.start + within.start..place.start + within.end,
                format!("`startFen`: {message}"),
            ),
            None => {
                let message = format!("the inherited `startFen` does not suit `{}`: {message}", origin.name);
                source.error(origin.header.clone(), message)
            }
        }
    })?;
    if start.is_short {
        let message =
            format!("`startFen` leaves out squares of the {} board, which start empty", options.board.size());
        findings.warn(origin.header.clone(), message);
    }
    let twin = options.twin.as_ref().and_then(|name| catalog::definition(name).ok());
    let same_board = twin.as_ref().filter(|twin| twin.board == options.board.size());
    let zones = RefCell::new(same_board.map(|twin| twin.zones.clone()).unwrap_or_default());
    let translator = Translator { options, origin, start, twin, zones, findings: RefCell::new(findings) };

    let mut document = Document::new(translator.definition(), source.clone());
    document.extends = options.twin.clone();
    translator.place_keys(&mut document);
    document.warnings = translator.findings.into_inner().finish(source)?;
    Ok(document)
}

impl Translator<'_> {
    fn definition(&self) -> Definition {
        let options = self.options;
        let castling = self.castling();
        let mut definition = Definition {
            name: self.origin.name.into(),
            board: options.board.size(),
            start: self.start.write(options, &self.rights(&castling.terms)),
            pieces: self.pieces(&castling.terms),
            check: self.check(),
            hands: self.hands(),
            turn: Turn { pass: sided(options.passing()), ..Turn::default() },
            duties: Duties {
                capture: if options.must_capture { CaptureDuty::Must } else { CaptureDuty::Free },
                drop: options.drops && options.must_drop && options.must_drop_type.has_any_mark(),
                ..Duties::default()
            },
            blasts: List(options.blast.then(|| self.blast()).into_iter().collect()),
            conversion: options.conversion.clone(),
            walls: options.walling.map(|walling| self.walls(walling)),
            goals: List(self.goals()),
            ending: self.ending(),
            notation: Notation {
                rights: if options.gating && !options.seirawan_gating {
                    RightsStyle::Files
                } else {
                    RightsStyle::Castling
                },
                chess960: options.chess960,
                tradition: options.tradition,
                ..Notation::default()
            },
            castling: castling.table,
            ..Definition::default()
        };
        // Fairy-Stockfish counts a move that converts as a quiet one.
        if let Some(conversion) = &mut definition.conversion {
            conversion.resets_clock = definition.pieces.values().all(|piece| piece.moves.is_empty());
        }
        definition.zones = self.zones.take();
        self.dress(&mut definition);
        definition
    }

    fn check(&self) -> Check {
        let options = self.options;
        let has_king = options.has(Type::KING);
        let vital_types = options.declared(options.extinction_types);
        let vital = (options.pseudo_royal && !vital_types.is_empty()).then(|| Vital {
            pieces: self.ids_or_any(options.extinction_types),
            at_most: options.extinction_count + 1,
            together: options.extinction_types.has_any_mark(),
            not_all_attacked: options.duple_check,
        });
        Check {
            giving: options.checking || !has_king,
            flight: !(options.makpong && has_king),
            facing_truce: options.bikjang && has_king,
            vital,
            ..Check::default()
        }
    }

    fn hands(&self) -> Hands {
        let options = self.options;
        let has_hands = start::has_hands(options);
        if !self.start.hand.is_empty() && !has_hands {
            self.warn(
                "startFen",
                "the pieces in hand are left out, as they need `pieceDrops` or `seirawanGating`",
            );
        }
        let keeps_captives = options.captures_to_hand && !options.unlimited_drops;
        if keeps_captives && !has_hands {
            self.warn(
                "capturesToHand",
                "`capturesToHand` does nothing without `pieceDrops` or `seirawanGating`",
            );
        }
        let mut hands = Hands { mark_promotion: options.two_boards, ..Hands::default() };
        if has_hands {
            hands.captured = if keeps_captives { Captured::Captor } else { Captured::Nobody };
            hands.keep_promotion = keeps_captives && options.drop_loop;
            hands.gating = options.seirawan_gating && options.gating;
            hands.zone = self.limit(options.drop_region, "drops");
            hands.place = options.placement;
            let fill_first =
                if options.placement == Placement::Anywhere { Region::NONE } else { options.fill_first };
            hands.fill_first = self.zone_if_any([fill_first; 2], "opening");
        }
        if options.drops {
            hands.drops = true;
            hands.unlimited = if options.unlimited_drops { self.ids(Types::ANY) } else { Pieces::default() };
            hands.drop_flipped = options.drop_promoted;
            hands.drop_checks = options.drop_checks || !options.has(Type::KING);
        }
        hands
    }

    fn blast(&self) -> Blast {
        Blast {
            spares: self.ids(self.options.blast_immune.with(Type::PAWN)),
            survivors: self.ids(self.options.blast_immune),
            leaves_walls: self.options.petrify_bystanders,
            ..Blast::default()
        }
    }

    fn walls(&self, walling: Walling) -> Walls {
        Walls {
            place: if let Walling::Lasting(place) = walling { place } else { WallPlace::Anywhere },
            zone: self.limit(self.options.walling_region, "walls"),
            single: walling == Walling::Duck,
            instead_of_move: self.options.wall_or_move,
            before_blasts: self.options.blast,
        }
    }

    /// Lets the compiler's findings be shown at the options that they come from.
    fn place_keys(&self, document: &mut Document) {
        document.place(&[], self.origin.header.clone());
        document.place(&["start"], self.span("startFen"));
        for piece in self.options.pieces.values() {
            if let Some(span) = piece.place.as_ref().and_then(|place| place.span_in(self.origin.source)) {
                document.place(&["pieces", &piece.letter.to_string(), "moves"], span);
            }
        }
    }

    /// The value of an option if this section sets it, or else the section's name.
    fn span(&self, key: &str) -> Range<usize> {
        let span = self.options.places.get(key).and_then(|place| place.span_in(self.origin.source));
        span.filter(|span| span.start > self.origin.header.start).unwrap_or(self.origin.header.clone())
    }

    fn refuse(&self, key: &str, message: impl Into<String>) {
        self.findings.borrow_mut().error(self.span(key), message);
    }

    fn warn(&self, key: &str, message: impl Into<String>) {
        self.findings.borrow_mut().warn(self.span(key), message);
    }

    fn id(&self, kind: Type) -> String {
        self.options.pieces[&kind].letter.to_string()
    }

    /// The ids of those types that the game has.
    fn ids(&self, types: impl Into<Types>) -> Pieces {
        List(self.options.declared(types.into()).iter().map(|kind| self.id(kind)).collect())
    }

    fn ids_or_any(&self, types: Types) -> Pieces {
        if types.has_any_mark() { List(vec!["*".into()]) } else { self.ids(types) }
    }

    fn is_empty(&self, region: Region) -> bool {
        (region & self.options.board.all()).is_empty()
    }

    /// A zone in place if it is short, and otherwise by a name like `hint`.
    fn zone(&self, regions: [Region; 2], hint: &str) -> Zone {
        let zone = self.options.board.zone(regions);
        let mut zones = self.zones.borrow_mut();
        if let Some((name, _)) = zones.iter().find(|&(_, known)| *known == zone) {
            return Sided::Both(name.clone());
        }
        if SIDES.iter().all(|&side| zone.of(side).split(' ').count() <= 2) {
            return zone;
        }
        let numbered = (2..).map(|number| format!("{hint}{number}"));
        let name = std::iter::once(hint.to_owned()).chain(numbered).find(|name| !zones.contains_key(name));
        let name = name.expect("the numbers do not run out");
        zones.insert(name.clone(), zone);
        Sided::Both(name)
    }

    /// A zone, unless it is the whole board.
    fn limit(&self, regions: [Region; 2], hint: &str) -> Option<Zone> {
        self.options.board.limit(regions).map(|_| self.zone(regions, hint))
    }

    /// A zone, unless it is empty.
    fn zone_if_any(&self, regions: [Region; 2], hint: &str) -> Option<Zone> {
        regions.iter().any(|&region| !self.is_empty(region)).then(|| self.zone(regions, hint))
    }
}

/// Pairs the entries of White's list with their like in Black's, by `key`. The others belong to one side.
fn pair_up<T: Clone, K: PartialEq>(
    [white, mut black]: [Vec<T>; 2],
    key: impl Fn(&T) -> K,
) -> Vec<(Option<Side>, [T; 2])> {
    let mut pairs = Vec::new();
    for entry in white {
        pairs.push(match black.iter().position(|other| key(other) == key(&entry)) {
            Some(index) => (None, [entry, black.remove(index)]),
            None => (Some(Side::White), [entry.clone(), entry]),
        });
    }
    pairs.extend(black.into_iter().map(|entry| (Some(Side::Black), [entry.clone(), entry])));
    pairs
}

impl Translator<'_> {
    /// For a rule of one side, that side's region with its mirror image, which is the shortest to write.
    fn as_seen_by(&self, side: Option<Side>, regions: [Region; 2]) -> [Region; 2] {
        match side {
            Some(Side::White) => self.options.board.mirrored(regions[0]),
            Some(Side::Black) => [self.options.board.mirror(regions[1]), regions[1]],
            None => regions,
        }
    }
}
