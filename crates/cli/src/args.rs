//! The arguments that several commands share: which game, and which position in it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use nightrider::definition::Source;
use nightrider::notation::fen::FenError;
use nightrider::{Game, Rules, Setup, catalog};
use nightrider_import::Library;
use nightrider_lab::nets::Choice;
use nightrider_session::typed;

use crate::files::Files;
use crate::report::Refusal;

/// The files of `--rules`.
#[derive(clap::Args, Clone, Default)]
pub struct RulesArgs {
    #[arg(from_global)]
    pub rules: Vec<PathBuf>,
}

impl RulesArgs {
    pub fn files(&self) -> Result<Files> {
        let mut files = Files::default();
        for path in &self.rules {
            files.add(path)?;
        }
        Ok(files)
    }

    pub fn library(&self) -> Result<Library> {
        Ok(self.files()?.library)
    }
}

#[derive(clap::Args, Clone)]
pub struct GameArgs {
    /// A name from the catalogue or from --rules, or a file that holds one game
    #[arg(value_name = "GAME")]
    pub game: String,
    #[command(flatten)]
    pub rules: RulesArgs,
}

impl GameArgs {
    /// The files that the game may be read from, which no output may replace.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let own = catalog::source(&self.game).is_none().then(|| PathBuf::from(&self.game));
        self.rules.rules.iter().cloned().chain(own).collect()
    }

    pub fn load(&self) -> Result<Rules> {
        let mut files = self.rules.files()?;
        let is_name = catalog::source(&self.game).is_some()
            || files.library.names().iter().any(|name| name.eq_ignore_ascii_case(&self.game));
        let path = Path::new(&self.game);
        let is_path = path.is_file() || self.game.contains(['/', '\\', '.']);
        if !is_name && !is_path && path.with_extension("toml").is_file() {
            bail!("unknown game `{0}`; did you mean the file `{0}.toml`?", self.game);
        }
        if is_name || !is_path {
            return files.load(&self.game);
        }
        let name = files.add_one(path, &format!("name one, with `--rules {}`", path.display()))?;
        files.load(&name)
    }
}

#[derive(clap::Args, Clone)]
pub struct NetArgs {
    /// The net to play with: a file, none, or auto for the one that was learned or shipped for the game
    #[arg(long, value_name = "FILE", default_value = "auto")]
    pub net: Choice,
}

#[derive(clap::Args, Clone)]
pub struct PositionArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Start from this position
    #[arg(long)]
    pub fen: Option<String>,
    /// Start from this position, in the SFEN of shogi programs
    #[arg(long, conflicts_with = "fen")]
    pub sfen: Option<String>,
    /// Play these moves first, in coordinates or SAN: "e2e4 e5 Nf3"
    #[arg(long, allow_hyphen_values = true)]
    pub moves: Option<String>,
    /// Write castling as the king taking its rook, and castling rights as files
    #[arg(long)]
    pub chess960: bool,
}

impl PositionArgs {
    pub fn game(&self) -> Result<Game> {
        self.game_of(&self.game.load()?)
    }

    /// The same, for rules that are loaded already.
    pub fn game_of(&self, rules: &Rules) -> Result<Game> {
        let refuse = |flag: &str, text: &str, error: FenError| {
            let source = Source::new(Some(flag), text);
            Refusal { faults: vec![source.error(error.span, error.message)], sources: vec![source] }
        };
        let start = match (&self.fen, &self.sfen) {
            (Some(fen), _) => {
                rules.parse_fen(fen, self.chess960).map_err(|error| refuse("--fen", fen, error))?
            }
            (_, Some(sfen)) => rules.parse_sfen(sfen).map_err(|error| refuse("--sfen", sfen, error))?,
            _ if self.chess960 => rules.position(&Setup { chess960: true, ..rules.start().setup() })?,
            _ => rules.start(),
        };
        let mut game = Game::new(start);
        let words = self.moves.iter().flat_map(|moves| moves.split_whitespace());
        for (index, text) in words.map(without_number).filter(|text| !text.is_empty()).enumerate() {
            let position = game.position();
            match typed::parse_move(position, text) {
                Ok(mv) => _ = game.play(mv),
                Err(error) => {
                    bail!("move {} of --moves: {error}\nThe position is {}", index + 1, position.fen())
                }
            }
        }
        game.verdict()?;
        Ok(game)
    }
}

/// Drops the `1.` or `1...` of a move list that was pasted from a game.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}
