//! What `nightrider.pyffish` asks of a FEN and a list of moves.

use nightrider::definition::Tradition;
use nightrider::notation::Style;
use nightrider::notation::fen::{write_board, write_setup};
use nightrider::{Event, Occupant, Origin, Outcome, Position, Reason, Setup, Side};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::errors::{FenError, bad_move, bad_rules};
use crate::library::Library;
use crate::records::{Piece, decided};
use crate::rules::Rules;

/// The names of Fairy-Stockfish's own games.
#[pyfunction]
pub fn built_in_variants() -> Vec<&'static str> {
    nightrider_import::built_in_names().collect()
}

/// The game that Fairy-Stockfish means by a name. With `mark_promotion`, its FENs mark all promoted pieces.
#[pyfunction]
pub fn load_variant(py: Python, library: &Library, name: &str, mark_promotion: bool) -> PyResult<Rules> {
    let engine = library.read(py, |library| {
        let twin = nightrider_import::catalogue_name(name)
            .filter(|_| !library.names().iter().any(|added| added == name));
        let mut document = library.document(twin.as_deref().unwrap_or(name))?;
        document.definition.hands.mark_promotion |= mark_promotion;
        document.compile()
    });
    Ok(Rules::of(engine.map_err(bad_rules)?))
}

/// Whether captured pieces go to a hand on this board, and whether hands are filled from another.
#[pyfunction]
pub fn hand_rules(rules: &Rules) -> (bool, bool) {
    let hands = &rules.engine.definition().hands;
    (hands.captured == nightrider::definition::Captured::Captor, hands.mark_promotion && hands.drops)
}

/// The position after some moves. Results are 1, 0 or -1 for the side to move.
#[pyclass(module = "nightrider._native")]
pub struct Replay {
    position: Position,
}

#[pymethods]
impl Replay {
    #[new]
    fn new(rules: &Rules, fen: &str, moves: Vec<PyBackedStr>, chess960: bool) -> PyResult<Replay> {
        let mut position = rules.position(Some(fen).filter(|&fen| fen != "startpos"), chess960)?;
        let mut scratch = Vec::new();
        for text in &moves {
            position.play(position.parse_move_with(text, &mut scratch).map_err(bad_move)?);
        }
        Ok(Replay { position })
    }

    fn legal_moves(&self) -> PyResult<Vec<String>> {
        let moves = self.position.legal_uci();
        if moves.is_empty() {
            decided(&self.position)?;
        }
        Ok(moves)
    }

    fn fen(&self, sfen: bool, count_started: i64) -> String {
        if sfen {
            self.position.sfen()
        } else {
            write_setup(self.position.rules(), &self.recounted(count_started))
        }
    }

    /// The FEN with a wall on each square that the side to move neither holds nor can move to.
    fn fog_fen(&self) -> String {
        let position = &self.position;
        let mut seen = position.pieces(position.side());
        position.legal_moves().iter().filter_map(|mv| mv.to()).for_each(|to| seen.insert(to));
        let shown = |square| if seen.contains(square) { position.occupant(square) } else { Occupant::Wall };
        let board: Vec<_> = position.rules().grid().squares().map(shown).collect();
        let fen = position.short_fen();
        write_board(position.rules(), &board) + &fen[fen.find(['[', ' ']).unwrap_or(fen.len())..]
    }

    /// Plays these moves, and spells each in the notation that has this number in pyffish.
    fn notate(&mut self, moves: Vec<PyBackedStr>, notation: i64) -> PyResult<Vec<String>> {
        let style = match notation {
            0 if self.position.rules().definition().notation.tradition == Tradition::Shogi => {
                Style::HodgesNumber
            }
            0 | 1 => Style::San,
            2 => Style::Lan,
            3 => Style::Hosking,
            4 => Style::Hodges,
            5 => Style::HodgesNumber,
            6 => Style::Janggi,
            7 => Style::Wxf,
            8 => Style::ThaiSan,
            9 => Style::ThaiLan,
            _ => {
                return Err(PyValueError::new_err(format!(
                    "{notation} is not one of the NOTATION_ constants"
                )));
            }
        };
        let mut scratch = Vec::new();
        let spell = |written: &PyBackedStr| {
            let mv = self.position.parse_move_with(written, &mut scratch).map_err(bad_move)?;
            let mut text = String::new();
            self.position.write_notated(mv, style, &mut text);
            self.position.play(mv);
            Ok(text)
        };
        moves.iter().map(spell).collect()
    }

    fn is_check(&self) -> bool {
        self.position.is_check()
    }

    fn is_capture(&self, r#move: &str) -> PyResult<bool> {
        Ok(self.position.is_capture(self.position.parse_move(r#move).map_err(bad_move)?))
    }

    fn insufficient_material(&self) -> (bool, bool) {
        Side::BOTH.map(|side| self.position.has_insufficient_material(side)).into()
    }

    fn result(&self) -> PyResult<Option<i32>> {
        Ok(self.value(decided(&self.position)?))
    }

    fn goal_result(&self) -> Option<i32> {
        self.value(self.position.goal_outcome())
    }

    fn claim_result(&self, count_started: i64) -> PyResult<Option<i32>> {
        let mut claim = self.position.claim();
        if count_started != 0 {
            let recounted = self.position.rules().position(&self.recounted(count_started));
            let recounted = recounted.map_err(|error| FenError::new_err(error.to_string()))?;
            claim = claim.filter(|claim| claim.reason != Reason::Counting).or(recounted.claim());
        }
        Ok(self.value(claim))
    }

    /// The letter of the piece that the last move took, as it was before any promotion.
    fn piece_to_partner(&mut self) -> String {
        let (mut events, last) = (Vec::new(), self.position.undo());
        let victim_square =
            last.filter(|&mv| self.position.is_capture(mv)).and_then(|mv| mv.via().or(mv.to()));
        last.into_iter().for_each(|mv| self.position.play_with_events(mv, &mut events));
        let victim = events.into_iter().find_map(|event| match event {
            Event::Captured { piece, at } if Some(at) == victim_square => Some(piece),
            _ => None,
        });
        victim.map_or_else(String::new, |piece| {
            let kind = match piece.origin() {
                Origin::Own => piece.kind(),
                Origin::Flipped(kind) | Origin::Promoted(kind) => kind,
            };
            Piece::of(self.position.rules(), nightrider::Piece::new(piece.side(), kind)).symbol()
        })
    }
}

impl Replay {
    fn value(&self, outcome: Option<Outcome>) -> Option<i32> {
        Some(outcome?.winner.map_or(0, |winner| if winner == self.position.side() { 1 } else { -1 }))
    }

    /// The setup with its endgame count running from the ply at which a player chose to start it: not yet if that
    /// is negative, and by itself if it is 0.
    fn recounted(&self, started: i64) -> Setup {
        let mut setup = self.position.setup();
        let Some((limit, plies)) = setup.extras.count.filter(|_| started != 0) else { return setup };
        let next_ply = 2 * i64::from(setup.number) - i64::from(setup.side == Side::White);
        let chosen = if started < 0 { 0 } else { (next_ply - started).clamp(0, u16::MAX.into()) as u16 };
        let rows = &self.position.rules().definition().ending.counting;
        if Side::BOTH.iter().all(|&side| self.position.pieces(side).len() > 1) {
            setup.extras.count = Some((limit, chosen));
        } else if let Some(few) = rows.iter().find(|row| row.at_most > Some(1)) {
            // A lone piece's count runs by itself, but one that was begun with a few carries on if it ends sooner.
            let counts = [(limit, plies), (few.moves.saturating_mul(2), chosen)];
            setup.extras.count =
                counts.into_iter().min_by_key(|&(limit, plies)| i32::from(limit) - i32::from(plies));
        }
        setup
    }
}
