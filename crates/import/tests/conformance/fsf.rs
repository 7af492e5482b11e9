//! Fairy-Stockfish's games: `conformance/fsf`.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::Path;

use nightrider::notation::MoveError;
use nightrider::{Game, Occupant, Outcome, Piece, Position, Reason, Rules, Side};
use nightrider_import::{Library, catalogue_name};
use serde::Deserialize;

use crate::corpus::{self, Check, Engines, check_all, position, same, same_moves};

/// Games whose rows we answer differently on purpose. They must still load.
const DIFFERENT: [(&str, &str); 4] = [
    ("cfour-anyside", "its discs slide through blockers from the top and the right; ours stop"),
    (
        "atlantis",
        "it gives every move a wall on a1, and writes a wall as a move; we write each for what it is",
    ),
    ("gale", "it misses a chain that bends back"),
    ("elgam", "its lame camel never moves"),
];

/// Perft rows, by game and count, that include mating pawn drops, which are not legal moves here.
const WITH_PAWN_DROP_MATES: [(&str, u64); 2] = [("gorogoro", 1_636_018), ("torishogi", 1_216_532)];

/// Last positions where it claims a repetition, although a right to gate has been lost since the first occurrence.
const WITH_LOST_GATES: [&str; 1] =
    ["rnbqkbhr/ppp1nppp/4p3/3p4/2H5/3P3N/PPP1PPPP/RNBQKBER[e] b KQBCDFkqcdf - 8 8"];

struct Games {
    library: Library,
    loaded: HashMap<String, Check<Engines>>,
}

impl Games {
    fn new(folder: &Path) -> Games {
        let mut library = Library::new();
        library.add("variants.ini", &fs::read_to_string(folder.join("variants.ini")).unwrap());
        Games { library, loaded: HashMap::new() }
    }

    /// `None` for a game that is different on purpose.
    fn load(&mut self, variant: &str) -> Check<Option<Engines>> {
        let load = || self.library.load(&catalogue_name(variant).unwrap_or(variant.into()));
        let rules = self
            .loaded
            .entry(variant.into())
            .or_insert_with(|| load().map(Engines::new).map_err(|error| error.to_string()));
        let engines = rules.clone()?;
        Ok(DIFFERENT.iter().all(|&(name, _)| name != variant).then_some(engines))
    }
}

#[test]
#[ignore = "needs the reference data"]
fn perft() {
    let table = corpus::read("fsf/perft.tsv");
    let mut games = Games::new(&corpus::path("fsf"));
    let mut rows = corpus::perft_rows(&table);
    rows.retain(|row| !WITH_PAWN_DROP_MATES.contains(&(row.variant, row.nodes)));
    check_all(
        &rows,
        |row| row.variant,
        |row| games.load(row.variant)?.map_or(Ok(()), |engines| row.check(&engines)),
    );
}

#[derive(Deserialize)]
struct Record {
    variant: String,
    start: String,
    chess960: bool,
    plies: Vec<Ply>,
    end: End,
    result: Verdict,
}

#[derive(Deserialize)]
struct State {
    fen: String,
    legal: Vec<String>,
    check: bool,
    #[serde(default)]
    needs_history: bool,
}

#[derive(Deserialize)]
struct Ply {
    #[serde(flatten)]
    before: State,
    #[serde(rename = "move")]
    uci: String,
    san: String,
}

#[derive(Deserialize)]
struct End {
    #[serde(flatten)]
    state: State,
    insufficient: Option<[bool; 2]>,
}

#[derive(Deserialize)]
struct Verdict {
    score: String,
    reason: String,
}

#[test]
#[ignore = "needs the reference data"]
fn games() {
    replay_all(&corpus::path("fsf"));
}

#[test]
#[ignore = "needs records of pyffish"]
fn differential() {
    match std::env::var_os("NIGHTRIDER_RECORDS") {
        Some(folder) => replay_all(folder.as_ref()),
        None => println!("NIGHTRIDER_RECORDS is not set"),
    }
}

#[test]
#[ignore = "needs the reference data"]
fn stock_games_convert_to_the_same_definition() {
    let library = Games::new(&corpus::path("fsf")).library;
    let check = |name: &String| {
        let imported = library.load(name).map_err(|error| error.to_string())?;
        let toml = library.convert(name).map_err(|error| error.to_string())?;
        let converted = Rules::from_toml(&toml).map_err(|error| format!("{toml}\n{error}"))?;
        same("start", converted.start().fen(), imported.start().fen())?;
        same("definition", converted.definition(), imported.definition())
    };
    check_all(&library.names(), |name| name, check);
}

fn replay_all(folder: &Path) {
    let file = File::open(folder.join("games.jsonl.gz")).unwrap();
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(file)).unwrap();
    let mut games = Games::new(folder);
    check_all(
        &corpus::json_lines(&text),
        |record: &Record| &record.variant,
        |record| {
            games
                .load(&record.variant)?
                .map_or(Ok(()), |engines| engines.check(|rules| replay(rules, record)))
        },
    );
}

fn replay(rules: &Rules, record: &Record) -> Check {
    let mut game = Game::new(position(rules, &record.start, record.chess960)?);
    for ply in &record.plies {
        let within = |message| format!("{}, playing {}: {message}", ply.before.fen, ply.uci);
        compare(&game, &ply.before)?;
        let position = game.position();
        same("end", position.outcome().or_else(|| position.claim()), None).map_err(within)?;
        if is_forbidden_mate(position, &ply.uci) {
            return Ok(());
        }
        let mv = position.parse_move(&ply.uci).map_err(|error| within(error.to_string()))?;
        // Its SAN names only the new type, which two changes can share. Ours then says more.
        let is_shared = mv.change().is_some()
            && match position.parse_move(&ply.san) {
                Ok(other) => other != mv && other.dropped().is_some(),
                Err(error) => matches!(error, MoveError::Ambiguous(_)),
            };
        let expected = if is_shared { position.san(mv) } else { ply.san.clone() };
        same(&format!("reading {expected}"), position.parse_move(&expected), Ok(mv)).map_err(within)?;
        let played = game.play(mv).clone();
        let san = if is_missed_check(&game) { played.san.trim_end_matches(['+', '#']) } else { &played.san };
        same("spelling", (played.uci.as_str(), san), (&ply.uci, &expected)).map_err(within)?;
    }
    compare(&game, &record.end.state)?;

    let (position, within) = (game.position(), |message| format!("{}: {message}", record.end.state.fen));
    let end = position.outcome().or_else(|| position.claim());
    let ours = (end.map_or("*", Outcome::score), end.map_or("unfinished", |outcome| outcome.reason.code()));
    let goes_on = WITH_LOST_GATES.contains(&&*record.end.state.fen);
    same(
        "result",
        ours,
        if goes_on { ("*", "unfinished") } else { (&record.result.score, &record.result.reason) },
    )
    .map_err(within)?;
    let insufficient = Side::BOTH.map(|side| position.has_insufficient_material(side));
    record
        .end
        .insufficient
        .map_or(Ok(()), |theirs| same("insufficient", insufficient, theirs).map_err(within))
}

/// Compares the position that play has led to, and the one that its FEN is read as.
fn compare(game: &Game, state: &State) -> Check {
    let played = game.position();
    let last = game.records().last().map_or("the start", |record| &record.uci);
    same(&format!("FEN after {last}"), &played.short_fen(), &state.fen)?;
    let within = |message| format!("{}: {message}", state.fen);
    let mut legal = state.legal.clone();
    legal.retain(|uci| !is_forbidden_mate(played, uci));
    same_moves(played, &legal).map_err(within)?;
    same("check", played.is_check(), state.check || is_missed_check(game)).map_err(within)?;

    let read = position(game.rules(), &state.fen, played.is_chess960())?;
    same("FEN read back", &read.short_fen(), &state.fen)?;
    if !state.needs_history {
        same_moves(&read, &legal).map_err(|message| within(format!("read back, {message}")))?;
    }
    let full = position(game.rules(), &played.full_fen(), false)?;
    same("hash of the full FEN", full.hash(), played.hash()).map_err(within)
}

/// A check by the king that has just moved, as a hopping king can give. Fairy-Stockfish does not look for it.
fn is_missed_check(game: &Game) -> bool {
    let (position, mover) = (game.position(), !game.position().side());
    let moved = game.records().last().and_then(|record| record.mv.to());
    let checks_from =
        |from| position.royals(!mover).iter().any(|king| position.attackers(king, mover).contains(from));
    moved.is_some_and(|to| position.royals(mover).contains(to) && checks_from(to))
}

/// A mating drop of a shogi pawn, which Fairy-Stockfish lists and then scores as a loss. For us it is no move.
fn is_forbidden_mate(position: &Position, uci: &str) -> bool {
    let (rules, side) = (position.rules(), position.side());
    let Some((id, square)) = uci.split_once('@') else { return false };
    let Some(kind) = rules.kind(&id.to_lowercase()).filter(|&kind| !rules.piece(kind).drop.mate) else {
        return false;
    };
    let mut setup = position.setup();
    setup.board[rules.grid().parse(square).unwrap().index()] = Occupant::Piece(Piece::new(side, kind));
    setup.side = !side;
    let outcome = rules.position(&setup).ok().and_then(|after| after.outcome());
    outcome.is_some_and(|outcome| outcome.reason == Reason::Checkmate)
}
