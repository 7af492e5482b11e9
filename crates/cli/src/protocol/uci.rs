//! The Universal Chess Interface, with the options by which variant GUIs choose a game.

use std::time::Duration;

use nightrider::{Position, Side};
use nightrider_player::{Clock, Limits, Score, SearchResult, Stop, spell_line};

use super::engine::{Engine, NAME, SPINS};
use super::{Protocol, Urgency, say, split_word};

const GO_WORDS: [&str; 14] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "byoyomi",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "perft",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    Searching,
    /// `go infinite` or `go ponder`: the move may not be sent until the GUI asks, even if the search has ended.
    Holding {
        ended: bool,
    },
}

pub struct Uci {
    engine: Engine,
    state: State,
}

/// The words of a `go` command.
#[derive(Default)]
struct Go {
    limits: Limits,
    ponder: bool,
    infinite: bool,
    perft: Option<u32>,
}

impl Go {
    fn parse(position: &Position, arguments: &str) -> Result<Go, String> {
        let (mut go, mut words) = (Go::default(), arguments.split_whitespace().peekable());
        let (mut clock, mut timed) = (Clock::default(), false);
        while let Some(word) = words.next() {
            match word {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "searchmoves" => {
                    while let Some(text) = words.next_if(|next| !GO_WORDS.contains(next)) {
                        go.limits.moves.push(position.parse_move(text).map_err(|error| error.to_string())?);
                    }
                }
                _ if !GO_WORDS.contains(&word) => return Err(format!("`go` has no argument `{word}`")),
                _ => {
                    // A clock that has run out can be negative.
                    let number = words.next().and_then(|number| number.parse::<i64>().ok());
                    let number = number.ok_or_else(|| format!("`{word}` needs a number"))?.max(0) as u64;
                    let (count, time) =
                        (u32::try_from(number).unwrap_or(u32::MAX), Duration::from_millis(number));
                    match (word, position.side()) {
                        ("wtime", Side::White) | ("btime", Side::Black) => {
                            (clock.remaining, timed) = (time, true)
                        }
                        ("winc", Side::White) | ("binc", Side::Black) => clock.increment = time,
                        ("byoyomi", _) => (clock.byoyomi, timed) = (time, true),
                        ("movestogo", _) => clock.moves_to_go = (count > 0).then_some(count),
                        ("depth", _) => go.limits.depth = Some(count),
                        ("mate", _) => go.limits.depth = Some(count.saturating_mul(4).saturating_add(4)),
                        ("nodes", _) => go.limits.nodes = Some(number),
                        ("movetime", _) => go.limits.time = Some(time),
                        ("perft", _) => go.perft = Some(count),
                        _ => {}
                    }
                }
            }
        }
        go.limits.clock = timed.then_some(clock);
        go.infinite |= Limits { moves: Vec::new(), ..go.limits.clone() } == Limits::default() && !go.ponder;
        Ok(go)
    }
}

impl Uci {
    pub fn new(engine: Engine) -> Uci {
        Uci { engine, state: State::Idle }
    }

    fn introduce(&self) {
        say!("id name {NAME}\nid author the Nightrider developers");
        for spin in &SPINS {
            say!(
                "option name {} type spin default {} min {} max {}",
                spin.name,
                spin.default,
                spin.min,
                spin.max
            );
        }
        say!("option name Clear Hash type button");
        say!("option name Ponder type check default false");
        say!("option name UCI_Chess960 type check default false");
        say!("option name UCI_Variant type combo default chess var {}", self.engine.variants().join(" var "));
        say!("option name VariantPath type string default <empty>");
        say!("option name EvalFile type string default <empty>");
        say!("uciok");
    }

    fn set_option(&mut self, arguments: &str) -> Result<(), String> {
        let ("name", rest) = split_word(arguments) else {
            return Err("write `setoption name NAME value VALUE`".into());
        };
        let rest = format!("{rest} ");
        let (name, value) = rest.split_once(" value ").unwrap_or((&rest, ""));
        let (name, value) = (name.trim(), value.trim());
        let switch = || {
            value.to_lowercase().parse().map_err(|_| format!("{name} must be true or false, not `{value}`"))
        };
        match name.to_lowercase().as_str() {
            "uci_variant" => self.engine.select(value)?,
            "uci_chess960" => self.engine.chess960 = switch()?,
            "ponder" => drop(switch()?),
            "clear hash" => self.engine.new_game(),
            _ => self.engine.set_option(name, value)?,
        }
        Ok(())
    }

    fn set_position(&mut self, arguments: &str) -> Result<Position, String> {
        let words: Vec<_> = arguments.split_whitespace().collect();
        let (setup, moves) =
            words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        match setup {
            ["startpos"] => self.engine.set_position(None)?,
            ["fen", fields @ ..] => self.engine.set_position(Some(&fields.join(" ")))?,
            _ => return Err("write `position startpos` or `position fen FEN`, and then any `moves`".into()),
        }
        let mut position = self.engine.position.clone()?;
        for (number, text) in moves.iter().enumerate().skip(1) {
            position.play(position.parse_move(text).map_err(|error| format!("move {number}: {error}"))?);
        }
        Ok(position)
    }

    fn go(&mut self, arguments: &str) -> Result<(), String> {
        let position = self.engine.position.clone()?;
        let go = Go::parse(&position, arguments)?;
        if let Some(depth) = go.perft {
            return perft(position, depth);
        }
        self.engine.start(go.limits, if go.ponder { Stop::pondering() } else { Stop::new() })?;
        self.state =
            if go.ponder || go.infinite { State::Holding { ended: false } } else { State::Searching };
        Ok(())
    }

    /// Ends the search, if there is one, and sends its move.
    fn conclude(&mut self) {
        self.state = State::Idle;
        let Some((position, result)) = self.engine.end_search() else { return };
        let result = result.inspect(|result| describe(&position, result));
        let line = result.inspect_err(|error| self.report(&error.to_string())).unwrap_or_default().pv;
        match spell_line(&position, &line[..line.len().min(2)], Position::uci).as_slice() {
            [] => say!("bestmove (none)"),
            [best] => say!("bestmove {best}"),
            [best, reply, ..] => say!("bestmove {best} ponder {reply}"),
        }
    }
}

impl Protocol for Uci {
    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn is_busy(&self) -> bool {
        self.state == State::Searching
    }

    fn urgency(&self, command: &str) -> Urgency {
        match command {
            "stop" | "quit" => Urgency::Interrupts,
            "isready" | "ponderhit" | "debug" => Urgency::Now,
            _ => Urgency::Later,
        }
    }

    fn command(&mut self, command: &str, arguments: &str) {
        if matches!(command, "stop" | "quit" | "go" | "setoption" | "ucinewgame") {
            self.conclude();
        }
        let mut outcome = Ok(());
        match command {
            "uci" => self.introduce(),
            "isready" => {
                self.engine.prepare();
                say!("readyok");
            }
            "setoption" => outcome = self.set_option(arguments),
            "ucinewgame" => self.engine.new_game(),
            "position" => {
                self.engine.position = self.set_position(arguments);
                outcome = self.engine.position.as_ref().map(|_| ()).map_err(String::clone);
            }
            "go" => {
                if let Err(error) = self.go(arguments) {
                    self.report(&error);
                    say!("bestmove (none)");
                }
            }
            "ponderhit" => match self.state {
                State::Holding { ended: true } => self.conclude(),
                State::Holding { ended: false } => {
                    self.engine.ponder_hit();
                    self.state = State::Searching;
                }
                _ => {}
            },
            "d" => outcome = self.engine.position.clone().map(|position| say!("Fen: {}", position.fen())),
            "stop" | "quit" | "debug" | "register" => {}
            _ => outcome = Err(format!("unknown command `{command}`")),
        }
        if let Err(error) = outcome {
            self.report(&error);
        }
    }

    fn progress(&mut self, result: &SearchResult) {
        self.engine.root().into_iter().for_each(|position| describe(position, result));
    }

    fn finished(&mut self) {
        match self.state {
            State::Holding { .. } => self.state = State::Holding { ended: true },
            _ => self.conclude(),
        }
    }

    fn report(&self, error: &str) {
        for line in error.trim_start_matches("error: ").lines() {
            say!("info string error: {line}");
        }
    }
}

fn describe(position: &Position, result: &SearchResult) {
    let score = |score: Score| match score.mate() {
        Some(moves) => format!("mate {moves}"),
        None => format!("cp {}", score.centipawns()),
    };
    if result.lines.is_empty() {
        say!("info depth 0 score {}", score(result.score));
    }
    let SearchResult { depth, selective_depth, nodes, hash_full, elapsed, .. } = result;
    for (number, line) in (1..).zip(&result.lines) {
        say!(
            "info depth {depth} seldepth {selective_depth} multipv {number} score {} nodes {nodes} nps {} \
             hashfull {hash_full} time {} pv {}",
            score(line.score),
            result.nodes_per_second(),
            elapsed.as_millis(),
            spell_line(position, &line.pv, Position::uci).join(" "),
        );
    }
}

fn perft(mut position: Position, depth: u32) -> Result<(), String> {
    const MAX_DEPTH: u32 = 64;
    if !(1..=MAX_DEPTH).contains(&depth) {
        return Err(format!("the depth of perft must be from 1 to {MAX_DEPTH}"));
    }
    let mut total = 0;
    for (mv, rest) in position.perft_branches(depth).map_err(|error| error.to_string())? {
        let text = position.uci(mv);
        position.play(mv);
        let nodes = position.perft(rest).map_err(|error| error.to_string())?;
        position.undo();
        say!("{text}: {nodes}");
        total += nodes;
    }
    say!("\nNodes searched: {total}\n");
    Ok(())
}
