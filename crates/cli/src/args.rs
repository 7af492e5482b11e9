//! The arguments that several commands share: which game, and which position in it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use nightrider::definition::{Fault, LoadError, Source};
use nightrider::notation::Style;
use nightrider::notation::fen::FenError;
use nightrider::{Game, Reason, Rules, Setup, TooComplex, catalog};
use nightrider_import::Library;

use crate::report::{self, Refusal};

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
    pub fn load(&self) -> Result<Rules> {
        let mut files = self.rules.files()?;
        let is_name = catalog::source(&self.game).is_some()
            || files.library.names().iter().any(|name| name.eq_ignore_ascii_case(&self.game));
        let path = Path::new(&self.game);
        if is_name || !(path.is_file() || self.game.contains(['/', '\\', '.'])) {
            return files.load(&self.game);
        }
        let name = files.add_one(path, &format!("name one, with `--rules {}`", path.display()))?;
        files.load(&name)
    }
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
            let mut traditional = Style::of(rules.definition().notation.tradition).iter();
            match position.parse_move(text).or_else(|error| {
                traditional.find_map(|&style| position.parse_notated(text, style).ok()).ok_or(error)
            }) {
                Ok(mv) => _ = game.play(mv),
                Err(error) => {
                    bail!("move {} of --moves: {error}\nThe position is {}", index + 1, position.fen())
                }
            }
        }
        if game.position().outcome().is_some_and(|outcome| outcome.reason == Reason::TooComplex) {
            bail!(TooComplex);
        }
        Ok(game)
    }
}

/// Drops the `1.` or `1...` of a move list that was pasted from a game.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// The user's files of games, with their texts for showing faults.
#[derive(Default)]
pub struct Files {
    pub library: Library,
    pub sources: Vec<Source>,
}

impl Files {
    pub fn add(&mut self, path: &Path) -> Result<&Source> {
        let (name, text) = (path.to_string_lossy(), read_text(path)?);
        self.library.add(&name, &text);
        self.sources.push(Source::new(Some(&name), &text));
        Ok(&self.sources[self.sources.len() - 1])
    }

    /// Adds a file that must hold one game, and returns the game's name. `remedy` is for a file with several.
    pub fn add_one(&mut self, path: &Path, remedy: &str) -> Result<String> {
        const SHOWN: usize = 8;
        let source = self.add(path)?;
        let mut alone = Library::new();
        alone.add(&path.to_string_lossy(), &source.text);
        match &alone.names()[..] {
            [name] => Ok(name.clone()),
            [] => {
                let mut faults = alone.check();
                faults.push(Fault::unplaced(format!("{} holds no game", path.display())));
                Err(self.refusal(LoadError { faults }).into())
            }
            names => {
                let more = if names.len() > SHOWN { ", ..." } else { "" };
                let shown = names[..names.len().min(SHOWN)].join(", ");
                bail!("{} holds {} games ({shown}{more}): {remedy}", path.display(), names.len())
            }
        }
    }

    /// Compiles a game, and shows its warnings.
    pub fn load(&self, name: &str) -> Result<Rules> {
        let document = self.library.document(name).map_err(|error| self.refusal(error))?;
        let rules = document.compile().map_err(|error| self.refusal(error))?;
        report::warn(&document.warnings, &self.sources);
        Ok(rules)
    }

    pub fn refusal(&self, error: LoadError) -> Refusal {
        Refusal { faults: error.faults, sources: self.sources.clone() }
    }
}

/// Reads a file of games, stopping where it is larger than any format allows.
pub fn read_text(path: &Path) -> Result<String> {
    const MAX_BYTES: usize = 2 * nightrider_import::MAX_BYTES;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    if bytes.len() > MAX_BYTES {
        bail!("{}: a file of games is limited to {} bytes", path.display(), nightrider_import::MAX_BYTES);
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
