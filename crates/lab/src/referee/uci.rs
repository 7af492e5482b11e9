//! An engine that speaks UCI.

use nightrider::{Game, Position};
use nightrider_player::Stop;

use super::process::Process;
use super::seat::{Failure, Reply, Seat, Turn};
use super::{Engine, Error, Fault, Match};

/// The game of an engine that lists none.
const DEFAULT_VARIANT: &str = "chess";

pub(super) struct Uci {
    process: Process,
    identity: Identity,
    /// The start of the `position` command.
    origin: String,
}

/// The answer to `uci`.
struct Identity {
    name: String,
    options: Vec<String>,
    variants: Vec<String>,
}

impl Identity {
    fn ask(process: &Process, engine: &Engine) -> Result<Identity, Failure> {
        let variants = vec![DEFAULT_VARIANT.into()];
        let mut identity = Identity { name: engine.program.clone(), options: Vec::new(), variants };
        process.ask("uci", |line| {
            if let Some(name) = line.strip_prefix("id name ") {
                identity.name = name.into();
            } else if let Some((name, rest)) =
                line.strip_prefix("option name ").and_then(|o| o.split_once(" type "))
            {
                identity.options.push(name.into());
                if name.eq_ignore_ascii_case("UCI_Variant") {
                    identity.variants = rest.split(" var ").skip(1).map(|name| name.trim().into()).collect();
                }
            }
            line == "uciok"
        })?;
        Ok(identity)
    }

    fn has(&self, option: &str) -> bool {
        self.options.iter().any(|name| name.eq_ignore_ascii_case(option))
    }
}

impl Uci {
    pub fn start(engine: &Engine, terms: &Match, stop: &Stop) -> Result<Uci, Failure> {
        let process = Process::start(engine, stop)?;
        let mut uci = Uci { identity: Identity::ask(&process, engine)?, process, origin: String::new() };
        engine.check_options(&uci.identity.name, |option| uci.identity.has(option))?;
        uci.set("Threads", "1");
        uci.set("Hash", &terms.hash_mb.to_string());
        if !engine.options.is_empty() {
            engine.options.iter().for_each(|(name, value)| uci.set(name, value));
            // An option may have loaded more games.
            uci.identity = Identity::ask(&uci.process, engine)?;
        }
        // UCI has an option for Chess960, in place of a name.
        let shuffled_chess = nightrider::notation::pgn::Variant::of("Chess960", &[]).name;
        let Identity { name, variants, .. } = &uci.identity;
        let variant = match engine.variant(name, &terms.rules, variants) {
            Err(Error::LacksGame { game, .. })
                if game == shuffled_chess && uci.identity.has("UCI_Chess960") =>
            {
                DEFAULT_VARIANT.into()
            }
            variant => variant?,
        };
        uci.set("UCI_Variant", &variant);
        uci.set("UCI_Chess960", &terms.rules.start().is_chess960().to_string());
        Ok(uci)
    }

    fn set(&self, option: &str, value: &str) {
        if self.identity.has(option) {
            self.process.send(format!("setoption name {option} value {value}"));
        }
    }
}

impl Seat for Uci {
    fn name(&self) -> String {
        self.identity.name.clone()
    }

    fn new_game(&mut self, start: &Position, _seed: u64) -> Result<(), Failure> {
        let is_fixed = !start.rules().facts().shuffles;
        self.origin = if is_fixed { "startpos".into() } else { format!("fen {}", start.short_fen()) };
        self.process.send("ucinewgame");
        self.process.ask("isready", |line| line == "readyok")
    }

    fn choose(&mut self, game: &Game, turn: &Turn) -> Result<Reply, Failure> {
        let moves: Vec<_> = game.records().iter().map(|record| record.uci.as_str()).collect();
        let moves = if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
        let [[white, black], [white_gain, black_gain]] =
            [turn.remaining, turn.increments].map(|times| times.map(|time| time.as_millis()));
        self.process.send(format!("position {}{moves}", self.origin));
        self.process.send(format!("go wtime {white} btime {black} winc {white_gain} binc {black_gain}"));
        let mut work = None;
        loop {
            let line = self.process.read(turn.deadline)?;
            let mut words = line.split_whitespace().take_while(|&word| word != "string");
            match words.next() {
                Some("info") => {
                    let nodes = words.skip_while(|&word| word != "nodes").nth(1).and_then(|n| n.parse().ok());
                    work = nodes.map(|nodes| (nodes, turn.started.elapsed())).or(work);
                }
                Some("bestmove") => {
                    let text = words.next().unwrap_or_default();
                    let mv = game.position().parse_move(text).map_err(|_| Fault::IllegalMove(text.into()));
                    return Ok(Reply { mv: if text == "resign" { None } else { Some(mv?) }, work });
                }
                _ => {}
            }
        }
    }
}
