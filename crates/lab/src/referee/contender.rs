//! Who plays in a match.

use std::fmt;
use std::str::FromStr;

use nightrider::Rules;
use nightrider_player::{Level, LevelError};

use super::{Error, xboard_moves};

/// Games that other programs list under the name of a different game of ours, as (ours, theirs).
const BORROWED_NAMES: [(&str, &str); 1] = [("jesonmor-early", "jesonmor")];

/// One side of a match: `nightrider`, `nightrider:LEVEL`, `random`, `uci:COMMAND` or `xboard:COMMAND`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contender {
    Nightrider(Level),
    Random,
    Engine(Engine),
}

/// An outside program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Engine {
    pub protocol: Protocol,
    pub program: String,
    pub arguments: Vec<String>,
    /// The engine's own options, as (name, value).
    pub options: Vec<(String, String)>,
    /// The engine's name for the game, if it cannot be told from ours.
    pub variant: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    XBoard,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ContenderError {
    #[error("a player is nightrider, nightrider:LEVEL, random, uci:COMMAND or xboard:COMMAND")]
    Unknown,
    #[error("the command is empty, or has a quote that is not closed")]
    Command,
    #[error(transparent)]
    Level(#[from] LevelError),
}

impl FromStr for Contender {
    type Err = ContenderError;

    /// A command is split into words as a shell would, but no shell runs it.
    fn from_str(text: &str) -> Result<Contender, ContenderError> {
        let (protocol, command) = match text.split_once(':') {
            None if text == "nightrider" => return Ok(Contender::Nightrider(Level::FULL)),
            None if text == "random" => return Ok(Contender::Random),
            Some(("nightrider", level)) => return Ok(Contender::Nightrider(level.parse()?)),
            Some(("uci", command)) => (Protocol::Uci, command),
            Some(("xboard", command)) => (Protocol::XBoard, command),
            _ => return Err(ContenderError::Unknown),
        };
        let mut words = shlex::split(command).unwrap_or_default().into_iter();
        let program = words.next().ok_or(ContenderError::Command)?;
        let arguments = words.collect();
        Ok(Contender::Engine(Engine { protocol, program, arguments, options: Vec::new(), variant: None }))
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Contender::Nightrider(Level::FULL) => write!(f, "nightrider"),
            Contender::Nightrider(level) => write!(f, "nightrider:{level}"),
            Contender::Random => write!(f, "random"),
            Contender::Engine(engine) => write!(f, "{}", engine.program),
        }
    }
}

impl Engine {
    /// Finds the game among those that the engine, called `name`, has listed.
    pub(super) fn variant(&self, name: &str, rules: &Rules, listed: &[String]) -> Result<String, Error> {
        let plain = |name: &str| name.replace(['-', '_'], "").to_lowercase();
        let find = |wanted: &str| listed.iter().find(|name| plain(name) == plain(wanted)).cloned();
        let game = self.variant.as_deref().unwrap_or(rules.name());
        let lacks = |advice| Error::LacksGame { engine: name.into(), game: game.into(), advice };
        let mut names = vec![xboard_moves::protocol_name(game), game];
        for (ours, theirs) in BORROWED_NAMES.into_iter().filter(|_| self.variant.is_none()) {
            if game == theirs && find(theirs).is_some() && find(ours).is_none() {
                return Err(lacks(format!(": the game that it lists under that name is our {ours}")));
            }
            names.extend((game == ours).then_some(theirs));
        }
        names.into_iter().find_map(find).ok_or_else(|| lacks(format!(". It lists: {}", listed.join(" "))))
    }

    /// Refuses an option that the engine has not listed, which it would ignore.
    pub(super) fn check_options(&self, name: &str, is_listed: impl Fn(&str) -> bool) -> Result<(), Error> {
        match self.options.iter().find(|(option, _)| !is_listed(option)) {
            Some((option, _)) => Err(Error::LacksOption { engine: name.into(), option: option.clone() }),
            None => Ok(()),
        }
    }
}
