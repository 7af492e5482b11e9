//! The XBoard protocol, version 2.

use std::time::Duration;

use nightrider::{Move, Outcome, Position, Side, Verdict};
use nightrider_lab::referee::xboard_moves;
use nightrider_player::{Clock, Limits, Score, SearchResult, Stop, spell_line};

use super::engine::{Engine, NAME, SPINS};
use super::xboard_board::{Pointer, setup_commands};
use super::{Protocol, Urgency, say};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Force,
    Play(Side),
    Analyze,
}

pub struct XBoard {
    engine: Engine,
    mode: Mode,
    /// The running search is for a move to play.
    thinking: bool,
    ponders: bool,
    posts: bool,
    clock: Clock,
    /// The moves in each period of the time control, or 0 for the whole game.
    period: u32,
    move_time: Option<Duration>,
    depth: Option<u32>,
    /// The last that the search has reported.
    latest: SearchResult,
    pointer: Pointer,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds.clamp(0.0, 1e9)).ok());
    seconds.ok_or_else(|| "not a time".into())
}

fn number(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| "not a number".into())
}

/// The protocol has no escapes, so a message must keep to one line and out of the brackets around it.
fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(['(', '{'], "[").replace([')', '}'], "]")
}

fn announce(position: &Position, outcome: Outcome) {
    say!("{} {{{}}}", outcome.score(), one_line(&outcome.describe(position.rules())));
}

impl XBoard {
    pub fn new(engine: Engine) -> XBoard {
        XBoard {
            engine,
            mode: Mode::Play(Side::Black),
            thinking: false,
            ponders: false,
            posts: false,
            clock: Clock { remaining: Duration::from_secs(300), ..Clock::default() },
            period: 40,
            move_time: None,
            depth: None,
            latest: SearchResult::default(),
            pointer: Pointer::default(),
        }
    }

    fn list_variants(&self) {
        let names = self.engine.variants();
        let mut names: Vec<_> = names.iter().map(|name| xboard_moves::protocol_name(name)).collect();
        // XBoard starts in the first game of the list, and its menu has room for only the first few others.
        names.sort_by_key(|&name| name != "normal");
        say!("feature variants=\"{}\"", names.join(","));
    }

    fn list_features(&self) {
        say!(
            "feature done=0 myname=\"{NAME}\" ping=1 setboard=1 playother=1 usermove=1 time=1 draw=0 colors=0"
        );
        say!("feature sigint=0 sigterm=0 reuse=1 analyze=1 memory=1 smp=1 nps=0 highlight=1");
        self.list_variants();
        for spin in SPINS.iter().filter(|spin| !matches!(spin.name, "Threads" | "Hash")) {
            say!("feature option=\"{} -spin {} {} {}\"", spin.name, spin.default, spin.min, spin.max);
        }
        say!("feature option=\"VariantPath -file \"");
        say!("feature option=\"EvalFile -file \"");
        say!("feature done=1");
    }

    fn choose_variant(&mut self, variant: &str) {
        let is_ours = self.engine.variants().iter().any(|name| name == variant);
        let name = if is_ours { variant } else { xboard_moves::game_name(variant) };
        match self.engine.select(name).and_then(|()| self.engine.rules.clone()) {
            Ok(rules) => {
                setup_commands(&rules, self.engine.is_users_game(name)).iter().for_each(|line| say!("{line}"))
            }
            Err(error) => {
                say!("Error (unsupported variant): variant {variant}");
                self.report(&error);
            }
        }
    }

    fn set_level(&mut self, arguments: &str) -> Result<(), String> {
        let [period, base, increment] = arguments.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err("needs moves, minutes and increment".into());
        };
        let (minutes, rest) = base.split_once(':').unwrap_or((base, "0"));
        let (remaining, increment) = (seconds(minutes)? * 60 + seconds(rest)?, seconds(increment)?);
        (self.period, self.move_time) = (number(period)?, None);
        self.clock = Clock { remaining, increment, ..Clock::default() };
        Ok(())
    }

    fn position(&mut self) -> Result<&mut Position, String> {
        self.engine.position.as_mut().map_err(|error| error.clone())
    }

    fn user_move(&mut self, text: &str) {
        let played = self.position().and_then(|position| {
            let mv = xboard_moves::read(position, Pointer::without_idle_leg(text))
                .map_err(|error| error.to_string())?;
            position.play(mv);
            Ok(())
        });
        if let Err(error) = played {
            say!("Illegal move ({}): {text}", one_line(&error));
        }
    }

    fn take_back(&mut self, plies: usize) -> Result<(), String> {
        let position = self.position()?;
        if position.history().len() < plies {
            return Err("no move to take back".into());
        }
        for _ in 0..plies {
            position.undo();
        }
        Ok(())
    }

    fn send_move(&mut self, mv: Move) {
        let Ok(position) = self.position() else { return };
        for leg in xboard_moves::write(position, mv).split_inclusive(',') {
            say!("move {leg}");
        }
        position.play(mv);
    }

    fn limits(&self, position: &Position) -> Limits {
        let moves_to_go =
            (self.period > 0).then(|| self.period - position.number().saturating_sub(1) % self.period);
        let clock = match self.move_time {
            Some(byoyomi) => Clock { byoyomi, ..Clock::default() },
            None => Clock { moves_to_go, ..self.clock },
        };
        Limits { clock: Some(clock), depth: self.depth, ..Limits::default() }
    }

    /// Stops playing a position that cannot be judged. The game has no result, so none is sent.
    fn give_up(&mut self, error: impl std::fmt::Display) {
        self.report(&format!("The game cannot go on: {error}"));
        if self.mode != Mode::Analyze {
            self.mode = Mode::Force;
        }
    }

    /// Does what the mode and the position call for, when no search is running.
    fn proceed(&mut self) {
        let (Ok(position), None) = (&self.engine.position, self.engine.root()) else { return };
        if self.mode == Mode::Force {
            return;
        }
        let judge = || position.verdict().map(Verdict::outcome);
        // A slow verdict must not run on the engine's own clock. The search finds out in time whether it has a move.
        let outcome = if self.mode == Mode::Play(position.side()) {
            nightrider::interruptible(|| true, judge).unwrap_or_else(|_| position.claim())
        } else {
            match judge() {
                Ok(outcome) => outcome,
                Err(error) => return self.give_up(error),
            }
        };
        let limits = match (self.mode, outcome) {
            (Mode::Play(_), Some(outcome)) => {
                announce(position, outcome);
                self.mode = Mode::Force;
                return;
            }
            (Mode::Play(side), None) if side == position.side() => {
                self.thinking = true;
                self.limits(position)
            }
            // Pondering searches the opponent's position, which fills the table for every likely reply.
            (Mode::Play(_), None) if self.ponders && position.history().len() > 0 => Limits::default(),
            (Mode::Analyze, _) => Limits::default(),
            _ => return,
        };
        self.latest = SearchResult::default();
        if let Err(error) = self.engine.start(limits, Stop::new()) {
            self.thinking = false;
            self.give_up(error);
        }
    }

    /// Carries out a command that changes what there is to search.
    fn change(&mut self, command: &str, arguments: &str) -> Result<(), String> {
        match command {
            "new" => {
                self.engine.new_game();
                self.depth = None;
                if self.mode != Mode::Analyze {
                    self.mode = Mode::Play(Side::Black);
                }
                self.engine.select("chess")?;
            }
            "variant" => self.choose_variant(arguments),
            "force" | "result" | "exit" | "quit" => self.mode = Mode::Force,
            "go" => self.mode = Mode::Play(self.position()?.side()),
            "playother" => self.mode = Mode::Play(!self.position()?.side()),
            "analyze" => self.mode = Mode::Analyze,
            "setboard" => {
                if let Err(error) = self.engine.set_position(Some(arguments)) {
                    say!("tellusererror Illegal position: {}", one_line(&error));
                }
            }
            "usermove" => self.user_move(arguments),
            "undo" => self.take_back(1)?,
            "remove" => self.take_back(2)?,
            "hard" | "easy" => self.ponders = command == "hard",
            "memory" => self.engine.set_option("Hash", arguments)?,
            "cores" => self.engine.set_option("Threads", arguments)?,
            "option" => {
                let (name, value) = arguments.split_once('=').unwrap_or((arguments, ""));
                self.engine.set_option(name, value)?;
                if name.eq_ignore_ascii_case("VariantPath") {
                    self.list_variants();
                }
            }
            "hint" => {
                self.engine.start(Limits::time(Duration::from_millis(200)), Stop::new())?;
                if let Some((position, Ok(SearchResult { best: Some(mv), .. }))) = self.engine.await_search()
                {
                    say!("Hint: {}", xboard_moves::write(&position, mv));
                }
            }
            _ if arguments.is_empty()
                && command.contains(|c: char| c.is_ascii_digit() || c == '@' || c == '-') =>
            {
                self.user_move(command);
            }
            _ => return Err("unknown command".into()),
        }
        Ok(())
    }

    fn obey(&mut self, command: &str, arguments: &str) -> Result<(), String> {
        match command {
            "protover" => self.list_features(),
            "ping" => {
                self.engine.prepare();
                say!("pong {arguments}");
            }
            "post" | "nopost" => self.posts = command == "post",
            "level" => self.set_level(arguments)?,
            "st" => self.move_time = Some(seconds(arguments)?),
            "sd" => self.depth = Some(number(arguments)?),
            "time" => self.clock.remaining = seconds(arguments)? / 100,
            "?" if self.thinking => self.finished(),
            "." => {
                let SearchResult { elapsed, nodes, depth, .. } = self.latest;
                say!("stat01: {} {nodes} {depth} 0 0", elapsed.as_millis() / 10);
            }
            "lift" | "put" | "hover" => {
                let position = self.engine.position.as_ref().map_err(String::clone)?;
                self.pointer.answer(position, command, arguments).iter().for_each(|line| say!("{line}"));
            }
            "xboard" | "accepted" | "rejected" | "random" | "otim" | "?" | "draw" | "bk" | "name"
            | "rating" | "ics" | "computer" => {}
            _ => {
                self.engine.end_search();
                self.thinking = false;
                let outcome = self.change(command, arguments);
                // A new position is no signal to move.
                if command != "setboard" || self.mode == Mode::Analyze {
                    self.proceed();
                }
                outcome?;
            }
        }
        Ok(())
    }
}

impl Protocol for XBoard {
    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn is_busy(&self) -> bool {
        self.thinking
    }

    fn urgency(&self, command: &str) -> Urgency {
        match command {
            "?" | "force" | "new" | "result" | "quit" => Urgency::Interrupts,
            "post" | "nopost" | "time" | "otim" | "draw" | "lift" | "put" | "hover" => Urgency::Now,
            _ => Urgency::Later,
        }
    }

    fn command(&mut self, command: &str, arguments: &str) {
        if let Err(error) = self.obey(command, arguments) {
            say!("Error ({}): {}", one_line(&error), format!("{command} {arguments}").trim_end());
        }
    }

    fn progress(&mut self, result: &SearchResult) {
        self.latest = result.clone();
        let shown = self.thinking && self.posts || self.mode == Mode::Analyze;
        let Some(position) = self.engine.root().filter(|_| shown) else { return };
        // XBoard sorts the lines of one depth itself, and takes the last for the best.
        for line in result.lines.iter().rev() {
            let score = line
                .score
                .mate()
                .map_or(line.score.centipawns(), |moves| Score::WIN * moves.signum() + moves);
            let pv = spell_line(position, &line.pv, xboard_moves::write).join(" ");
            say!("{} {score} {} {} {pv}", result.depth, result.elapsed.as_millis() / 10, result.nodes);
        }
    }

    fn finished(&mut self) {
        if std::mem::take(&mut self.thinking) {
            match self.engine.end_search() {
                Some((_, Ok(SearchResult { best: Some(mv), elapsed, .. }))) => {
                    // In a turn of several moves, no new time arrives between them.
                    self.clock.remaining = self.clock.remaining.saturating_sub(elapsed);
                    self.send_move(mv);
                }
                Some((position, Ok(_))) => {
                    position.result().into_iter().for_each(|outcome| announce(&position, outcome));
                    self.mode = Mode::Force;
                }
                Some((_, Err(error))) => self.give_up(error),
                None => {}
            }
            self.proceed();
        }
    }

    fn report(&self, error: &str) {
        say!("tellusererror {}", one_line(error));
    }
}
