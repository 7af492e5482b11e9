//! A game in progress, with python-chess's names.

use nightrider::{Position, Reason, Rng, Square, TooComplex, Verdict};
use nightrider_draw::{View, position_svg, square_letters};
use nightrider_player::Stop;
use nightrider_session::{Session, typed};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyTuple};

use crate::errors::{Error, TooComplexError, too_complex};
use crate::interrupt::interruptible;
use crate::moves::{self, Move, MoveOrText};
use crate::records::{Event, Explanation, Outcome, Piece, colour, line, side};
use crate::rules::{Game, Rules};
use crate::stored;

/// A position of some game, and the moves that led to it.
#[pyclass(module = "nightrider")]
pub struct Board {
    #[pyo3(get)]
    pub rules: Py<Rules>,
    pub position: Position,
    scratch: Vec<nightrider::Move>,
}

impl Board {
    pub fn of(py: Python, rules: &Py<Rules>, position: Position) -> Board {
        Board { rules: rules.clone_ref(py), position, scratch: Vec::new() }
    }

    fn resolve(&self, mv: &MoveOrText) -> PyResult<nightrider::Move> {
        mv.resolve(&self.rules.get().moves, &self.position)
    }

    fn object(&self, py: Python, mv: nightrider::Move) -> PyResult<Py<Move>> {
        self.rules.get().moves.object(py, &self.position, mv)
    }

    fn square(&self, name: &str) -> PyResult<Square> {
        let square = self.position.rules().grid().parse(name);
        square.ok_or_else(|| Error::new_err(format!("`{name}` is no square of this board")))
    }

    fn undo(&mut self) -> PyResult<nightrider::Move> {
        self.position.undo().ok_or_else(|| PyIndexError::new_err("no move has been played"))
    }

    fn start(&self) -> Position {
        let mut start = self.position.clone();
        while start.undo().is_some() {}
        start
    }

    /// The moves so far, spelled out.
    fn game(&self) -> nightrider::Game {
        let mut game = nightrider::Game::new(self.start());
        self.position.history().for_each(|mv| _ = game.play(mv));
        game
    }

    /// The end that the game has by itself or, with `claim_draw`, that a player could give it.
    fn end(&self, claim_draw: bool) -> PyResult<Option<nightrider::Outcome>> {
        Ok(match self.position.verdict().map_err(too_complex)? {
            Verdict::Claimable(_) if !claim_draw => None,
            verdict => verdict.outcome(),
        })
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (game = None, fen = None, *, chess960 = false))]
    fn new(py: Python, game: Option<Game>, fen: Option<&str>, chess960: bool) -> PyResult<Board> {
        let Game(rules) = game.map_or_else(|| Game::named(py, "chess"), Ok)?;
        Ok(Board::of(py, &rules, rules.get().position(fen, chess960)?))
    }

    /// A board with the pieces dealt at random, in a game such as Chess960 that deals them.
    #[staticmethod]
    fn shuffled(py: Python, game: Game, seed: u64) -> Board {
        Board::of(py, &game.0, game.0.get().engine.shuffled_start(&mut Rng::with_seed(seed)))
    }

    /// The side to move: `WHITE` or `BLACK`.
    #[getter]
    fn turn(&self) -> bool {
        colour(self.position.side())
    }

    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position.number()
    }

    #[getter]
    fn halfmove_clock(&self) -> u16 {
        self.position.clock()
    }

    #[getter]
    fn chess960(&self) -> bool {
        self.position.is_chess960()
    }

    /// The face that the die shows. While a roll is due it is `None`, and the legal moves are the rolls.
    #[getter]
    fn die(&self) -> Option<u8> {
        self.position.die()
    }

    /// A new list of the legal moves.
    #[getter]
    fn legal_moves(&mut self, py: Python) -> PyResult<Vec<Py<Move>>> {
        self.position.try_legal_moves_into(&mut self.scratch).map_err(too_complex)?;
        self.rules.get().moves.objects(py, &self.position, &self.scratch)
    }

    /// A new list of the moves so far.
    #[getter]
    fn move_stack(&self, py: Python) -> PyResult<Vec<Py<Move>>> {
        line(py, &self.rules.get().moves, &mut self.start(), self.position.history())
    }

    /// Plays a move, or its text in any notation. Unlike python-chess, it checks that the move is legal.
    fn push(&mut self, r#move: MoveOrText) -> PyResult<()> {
        self.position.play(self.resolve(&r#move)?);
        Ok(())
    }

    /// Plays a move in SAN, and returns it.
    fn push_san(&mut self, py: Python, san: &str) -> PyResult<Py<Move>> {
        let mv = moves::parse(&self.position, san)?;
        self.object(py, mv).inspect(|_| self.position.play(mv))
    }

    /// Plays a move in coordinates, and returns it.
    fn push_uci(&mut self, py: Python, uci: &str) -> PyResult<Py<Move>> {
        self.push_san(py, uci)
    }

    fn parse_san(&self, py: Python, san: &str) -> PyResult<Py<Move>> {
        self.object(py, moves::parse(&self.position, san)?)
    }

    fn parse_uci(&self, py: Python, uci: &str) -> PyResult<Py<Move>> {
        self.parse_san(py, uci)
    }

    /// Takes back the last move, and returns it.
    fn pop(&mut self, py: Python) -> PyResult<Py<Move>> {
        let mv = self.undo()?;
        self.object(py, mv)
    }

    /// Takes back the last move of a side, or of either, with the replies and rolls that followed it.
    #[pyo3(signature = (color = None))]
    fn take_back(&mut self, color: Option<bool>) -> PyResult<()> {
        let mut session = Session::new(self.game(), 0);
        session.take_back(color.map(side)).map_err(|error| PyIndexError::new_err(error.to_string()))?;
        self.position = session.position().clone();
        Ok(())
    }

    /// Rolls the die if that is due, and returns the face that it shows. With one seed a game has one series of
    /// rolls, so that taking a move back gives no second try.
    fn roll(&mut self, seed: u64) -> Option<u8> {
        if self.position.awaits_roll() {
            self.position = Session::new(self.position.clone(), seed).into_recorder();
        }
        self.position.die()
    }

    /// The last move.
    fn peek(&mut self, py: Python) -> PyResult<Py<Move>> {
        let mv = self.undo()?;
        let object = self.object(py, mv);
        self.position.play(mv);
        object
    }

    fn is_legal(&self, py: Python, r#move: MoveOrText) -> PyResult<bool> {
        match self.resolve(&r#move) {
            Err(error) if error.is_instance_of::<TooComplexError>(py) => Err(error),
            resolved => Ok(resolved.is_ok()),
        }
    }

    fn is_capture(&self, r#move: MoveOrText) -> PyResult<bool> {
        Ok(self.position.is_capture(self.resolve(&r#move)?))
    }

    fn gives_check(&mut self, r#move: MoveOrText) -> PyResult<bool> {
        let mover = self.position.side();
        self.push(r#move)?;
        let check = self.position.side() != mover && self.position.is_check();
        self.position.undo();
        Ok(check)
    }

    fn san(&mut self, r#move: MoveOrText) -> PyResult<String> {
        let mut text = String::new();
        self.position.write_san(self.resolve(&r#move)?, &mut text);
        Ok(text)
    }

    fn uci(&self, r#move: MoveOrText) -> PyResult<String> {
        Ok(self.position.uci(self.resolve(&r#move)?))
    }

    /// Says what a move does, or why it is not legal.
    fn why(&self, r#move: MoveOrText) -> PyResult<Explanation> {
        let explanation = typed::why(&self.position, r#move.text()?);
        Ok(Explanation { legal: explanation.legal(), message: explanation.to_string() })
    }

    /// All that a legal move would do, in order.
    fn events(&mut self, py: Python, r#move: MoveOrText) -> PyResult<Vec<Event>> {
        let mut events = Vec::new();
        self.position.play_with_events(self.resolve(&r#move)?, &mut events);
        self.position.undo();
        events.into_iter().map(|event| Event::of(py, self.position.rules(), event)).collect()
    }

    /// The position, with all that decides the game but the earlier positions.
    fn fen(&self) -> String {
        self.position.fen()
    }

    /// The FEN that Fairy-Stockfish writes, for outside engines. It can lose what decides the game.
    fn short_fen(&self) -> String {
        self.position.short_fen()
    }

    /// Sets up a position, and forgets the moves so far.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        self.position = self.rules.get().position(Some(fen), self.chess960())?;
        Ok(())
    }

    /// Goes back to the game's start position.
    fn reset(&mut self) -> PyResult<()> {
        self.position = self.rules.get().position(None, self.chess960())?;
        Ok(())
    }

    /// The piece on the square with this name.
    fn piece_at(&self, square: &str) -> PyResult<Option<Piece>> {
        Ok(self.position.piece_at(self.square(square)?).map(|piece| Piece::of(self.position.rules(), piece)))
    }

    /// The pieces, by the names of their squares.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let rules = self.position.rules();
        let entry =
            |square| Some((rules.grid().name(square), Piece::of(rules, self.position.piece_at(square)?)));
        self.position.occupied().iter().filter_map(entry).into_py_dict(py)
    }

    /// How many of each type a side has in hand, by id.
    fn hand<'py>(&self, py: Python<'py>, color: bool) -> PyResult<Bound<'py, PyDict>> {
        let rules = self.position.rules();
        let counts = rules.kinds().map(|kind| (rules.id(kind), self.position.in_hand(side(color), kind)));
        counts.filter(|&(_, count)| count > 0).into_py_dict(py)
    }

    /// A side's points, in a game that scores.
    fn score(&self, color: bool) -> u16 {
        self.position.score(side(color))
    }

    fn is_check(&self) -> bool {
        self.position.is_check()
    }

    fn is_checkmate(&self) -> PyResult<bool> {
        Ok(self.end(false)?.is_some_and(|outcome| outcome.reason == Reason::Checkmate))
    }

    fn is_stalemate(&self) -> PyResult<bool> {
        Ok(self.end(false)?.is_some_and(|outcome| outcome.reason == Reason::Stalemate))
    }

    /// Whether the only way to win is mate, and neither side can give it.
    fn is_insufficient_material(&self) -> bool {
        self.position.is_dead()
    }

    fn has_insufficient_material(&self, color: bool) -> bool {
        self.position.has_insufficient_material(side(color))
    }

    /// How the game has ended, if it has. `claim_draw` adds the draws that a player may claim, such as a threefold
    /// repetition.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome(&self, claim_draw: bool) -> PyResult<Option<Outcome>> {
        Ok(self.end(claim_draw)?.map(|outcome| Outcome::of(self.position.rules(), outcome)))
    }

    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(&self, claim_draw: bool) -> PyResult<bool> {
        Ok(self.end(claim_draw)?.is_some())
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` for a game still going.
    #[pyo3(signature = (*, claim_draw = false))]
    fn result(&self, claim_draw: bool) -> PyResult<&'static str> {
        Ok(self.end(claim_draw)?.map_or("*", nightrider::Outcome::score))
    }

    /// Counts the sequences of `depth` plies.
    fn perft(&self, py: Python, depth: u8) -> PyResult<u64> {
        let mut position = self.position.clone();
        interruptible(py, move |stop| perft(&mut position, depth.into(), stop))?.map_err(too_complex)
    }

    /// The game as PGN, with these tags. Without a `Result` it has that of `result()`, or `*` if that fails.
    #[pyo3(signature = (**tags))]
    fn pgn(&self, tags: Option<&Bound<PyDict>>) -> PyResult<String> {
        let result = ("Result", self.result(false).unwrap_or("*"));
        let tags =
            tags.into_iter().flatten().map(|(name, value)| Ok((name.extract()?, value.str()?.extract()?)));
        let tags: Vec<(String, String)> = tags.collect::<PyResult<_>>()?;
        let given = tags.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        Ok(self.game().to_pgn(&[result].into_iter().chain(given).collect::<Vec<_>>()))
    }

    /// An SVG picture. With `latin`, wedges and discs bear letters and not characters.
    #[pyo3(signature = (*, flipped = false, latin = false, coordinates = true))]
    fn svg(&self, flipped: bool, latin: bool, coordinates: bool) -> String {
        position_svg(&self.position, View { flipped, latin, coordinates, ..View::default() })
    }

    fn _repr_svg_(&self) -> String {
        position_svg(&self.position, View::default())
    }

    fn copy(&self, py: Python) -> Board {
        Board::of(py, &self.rules, self.position.clone())
    }

    /// The board as it was before its first move.
    fn root(&self, py: Python) -> Board {
        Board::of(py, &self.rules, self.start())
    }

    fn __copy__(&self, py: Python) -> Board {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python, _memo: &Bound<PyAny>) -> Board {
        self.copy(py)
    }

    /// Boards are equal if their rules and positions are, whatever led there.
    fn __eq__(&self, py: Python, other: &Board) -> PyResult<bool> {
        Ok(self.position.setup() == other.position.setup() && self.rules.bind(py).eq(&other.rules)?)
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        ((&self.rules, self.start().full_fen()), [("chess960", self.chess960())].into_py_dict(py)?)
            .into_pyobject(py)
    }

    fn __getstate__(&self, py: Python) -> PyResult<(u32, Vec<Py<Move>>)> {
        Ok((stored::BOARD_FORMAT, self.move_stack(py)?))
    }

    fn __setstate__(&mut self, state: &Bound<PyAny>) -> PyResult<()> {
        for mv in stored::board_moves(state)? {
            let mv = self.position.parse_recorded_move(mv.text()?);
            self.position.play(mv.map_err(|error| moves::refusal(&self.position, error))?);
        }
        Ok(())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (rules, quoted) = (self.rules.get(), |text: &str| PyString::new(py, text).repr());
        let game =
            if rules.is_catalogued(py) { quoted(rules.name())?.to_string() } else { rules.__repr__(py)? };
        let chess960 = if self.chess960() { ", chess960=True" } else { "" };
        Ok(format!(
            "Board({game}, {}{chess960})",
            quoted(self.position.full_fen().trim_end_matches(" chess960=1"))?
        ))
    }

    /// The board in letters, top rank first.
    fn __str__(&self) -> String {
        let grid = self.position.rules().grid();
        let cells: Vec<_> = grid.squares().map(|square| square_letters(&self.position, square)).collect();
        let width = cells.iter().map(String::len).max().unwrap_or(1);
        let row = |cells: &[String]| {
            cells.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().join(" ")
        };
        cells.chunks(grid.files().into()).rev().map(row).collect::<Vec<_>>().join("\n")
    }
}

/// Leaves the counting to the engine in pieces small enough to stop between.
fn perft(position: &mut Position, depth: u32, stop: &Stop) -> Result<u64, TooComplex> {
    if depth <= 2 {
        return position.perft(depth);
    }
    let mut nodes = 0;
    for (mv, rest) in position.perft_branches(depth)?.into_iter().take_while(|_| !stop.is_stopped()) {
        position.play(mv);
        nodes += perft(position, rest, stop)?;
        position.undo();
    }
    Ok(nodes)
}
