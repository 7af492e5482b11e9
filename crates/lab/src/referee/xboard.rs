//! An engine that speaks the XBoard protocol. It is kept in force mode between its moves, so that it need not know
//! whose turn follows.

use std::collections::HashMap;
use std::time::Duration;

use nightrider::{Game, Position, Side};
use nightrider_player::Stop;

use super::process::Process;
use super::seat::{Failure, Reply, Seat, Turn};
use super::{Engine, Fault, MOVES_IN_HAND, Match, xboard_moves};

/// The game of an engine that lists none.
const DEFAULT_VARIANT: &str = "normal";

/// Options that leave repetitions to the referee, for the engines that list them.
const LEAVE_REPETITIONS: [(&str, &str); 2] = [("Allow repeats", "1"), ("Claim repetitions", "0")];

pub(super) struct XBoard {
    process: Process,
    name: String,
    features: Features,
    variant: String,
    increment: Duration,
    /// The game as far as the engine has heard it.
    heard: Position,
    pings: u64,
}

#[derive(Default)]
struct Features {
    values: HashMap<String, String>,
    options: Vec<String>,
}

impl Features {
    fn ask(process: &Process) -> Result<Features, Failure> {
        let mut features = Features::default();
        let asked = process.ask("protover 2", |line| {
            let mut rest = line.strip_prefix("feature ").unwrap_or_default();
            while let Some((name, after)) = rest.split_once('=') {
                let (end, after) = after.strip_prefix('"').map_or((' ', after), |quoted| ('"', quoted));
                let (name, value) = (name.trim(), after.split(end).next().unwrap_or_default());
                rest = after[value.len()..].strip_prefix(end).unwrap_or_default();
                process.send(format!("{} {name}", if name == "san" { "rejected" } else { "accepted" }));
                if name == "option" {
                    features.options.extend(value.split(" -").next().map(String::from));
                }
                features.values.insert(name.into(), value.into());
            }
            features.has("done")
        });
        match asked {
            // An engine need not say `done`.
            Err(Failure::Fault(Fault::Hung(_))) if !features.values.is_empty() => Ok(features),
            asked => asked.map(|()| features),
        }
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    fn has(&self, name: &str) -> bool {
        self.get(name) == Some("1")
    }
}

fn is_refusal(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    ["illegal", "error", "tellusererror"].iter().any(|word| line.starts_with(word))
        && line.contains("illegal")
}

impl XBoard {
    pub fn start(
        engine: &Engine,
        terms: &Match,
        increment: Duration,
        stop: &Stop,
    ) -> Result<XBoard, Failure> {
        let process = Process::start(engine, stop)?;
        process.send("xboard");
        let mut features = Features::ask(&process)?;
        let name = features.get("myname").unwrap_or(&engine.program).to_owned();
        let is_listed = |option: &str| features.options.iter().any(|listed| listed == option);
        engine.check_options(&name, is_listed)?;
        if features.has("memory") {
            process.send(format!("memory {}", terms.hash_mb));
        }
        if features.has("smp") {
            process.send("cores 1");
        }
        let own = engine.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        for (name, value) in LEAVE_REPETITIONS.into_iter().filter(|(name, _)| is_listed(name)).chain(own) {
            process.send(format!("option {name}={value}"));
        }
        let find = |features: &Features| {
            let listed = features.get("variants").unwrap_or(DEFAULT_VARIANT).split(',');
            engine.variant(&name, &terms.rules, &listed.map(String::from).collect::<Vec<_>>())
        };
        if find(&features).is_err() && !engine.options.is_empty() {
            // An option may have loaded more games.
            features = Features::ask(&process)?;
        }
        let (variant, heard) = (find(&features)?, terms.rules.start());
        Ok(XBoard { process, name, features, variant, increment, heard, pings: 0 })
    }

    /// Waits until the engine has dealt with all that it was sent, and returns its first refusal.
    fn settle(&mut self) -> Result<Option<String>, Failure> {
        let mut refusal = None;
        if self.features.has("ping") {
            self.pings += 1;
            let pong = format!("pong {}", self.pings);
            self.process.ask(&format!("ping {}", self.pings), |line| {
                refusal = refusal.take().or_else(|| is_refusal(line).then(|| line.to_owned()));
                line == pong
            })?;
        }
        Ok(refusal)
    }

    /// Gives the engine the position. If it cannot take that, it forfeits with `unable`.
    fn set_board(&mut self, unable: Fault) -> Result<(), Failure> {
        if !self.features.has("setboard") {
            return Err(unable.into());
        }
        self.process.send("force");
        self.process.send(format!("setboard {}", self.heard.short_fen()));
        match self.settle() {
            Ok(Some(_)) | Err(Failure::Fault(_)) => Err(unable.into()),
            settled => settled.map(drop),
        }
    }

    fn go(&self, side: Side, turn: &Turn) {
        if self.features.get("time") != Some("0") {
            let left = |side: Side| turn.remaining[side.index()].saturating_sub(turn.started.elapsed());
            self.process.send(format!("time {}", left(side).as_millis() / 10));
            self.process.send(format!("otim {}", left(!side).as_millis() / 10));
        }
        self.process.send("go");
    }
}

impl Seat for XBoard {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn new_game(&mut self, start: &Position, _seed: u64) -> Result<(), Failure> {
        self.heard = start.clone();
        self.process.send("new");
        if self.variant != DEFAULT_VARIANT {
            self.process.send(format!("variant {}", self.variant));
        }
        let base = (self.increment * MOVES_IN_HAND).as_millis().div_ceil(1000);
        let level = format!("level 0 {}:{:02} {}", base / 60, base % 60, self.increment.as_secs_f64());
        ["force", "easy", "post", &level].iter().for_each(|command| self.process.send(command));
        self.settle()?;
        if !start.rules().facts().shuffles {
            return Ok(());
        }
        self.set_board(Fault::Refused("setboard".into()))
    }

    /// Engines differ on details such as promotion. One that refuses a move can still play on from the position.
    fn catch_up(&mut self, game: &Game) -> Result<bool, Failure> {
        let prefix = if self.features.has("usermove") { "usermove " } else { "" };
        let heard = self.heard.history().len();
        for record in &game.records()[heard..] {
            self.process.send(format!("{prefix}{}", xboard_moves::write(&self.heard, record.mv)));
            self.heard.play(record.mv);
        }
        let Some(refusal) = self.settle()? else { return Ok(false) };
        let last = game.records().last().map_or("", |record| &record.uci);
        self.set_board(Fault::Refused(format!("{refusal}, after {last}"))).map(|()| true)
    }

    fn choose(&mut self, game: &Game, turn: &Turn) -> Result<Reply, Failure> {
        let side = game.position().side();
        let defeat = if side == Side::White { "0-1" } else { "1-0" };
        let (mut text, mut work, mut has_claimed) = (String::new(), None, false);
        self.go(side, turn);
        while text.is_empty() || text.ends_with(',') {
            let line = self.process.read(turn.deadline)?;
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["move", leg, ..] => text += leg,
                [word, ..] if word == "resign" || word == defeat => return Ok(Reply { mv: None, work }),
                ["1-0" | "0-1" | "1/2-1/2", ..] if has_claimed => {
                    return Err(Fault::FalseClaim(line).into());
                }
                ["1-0" | "0-1" | "1/2-1/2", ..] if !self.features.has("ping") => {}
                // A claim may rest on earlier positions, which the engine forgets with a new board.
                ["1-0" | "0-1" | "1/2-1/2", ..] => {
                    has_claimed = true;
                    self.set_board(Fault::FalseClaim(line))?;
                    self.go(side, turn);
                }
                _ if is_refusal(&line) => return Err(Fault::Refused(line).into()),
                [depth, _score, _time, nodes, ..] if depth.starts_with(|c: char| c.is_ascii_digit()) => {
                    work = nodes.parse().ok().map(|nodes| (nodes, turn.started.elapsed())).or(work);
                }
                _ => {}
            }
        }
        self.process.send("force");
        let mv = xboard_moves::read(game.position(), &text).map_err(|_| Fault::IllegalMove(text))?;
        self.heard.play(mv);
        Ok(Reply { mv: Some(mv), work })
    }
}
