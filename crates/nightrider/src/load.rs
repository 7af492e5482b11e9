//! From text or a definition to compiled rules.

use crate::compile::{self, CompileError};
use crate::definition::{Definition, Document, Games, Key, LoadError, Source, check_format};
use crate::notation::fen::{self, FenError};
use crate::position::validate;
use crate::{FastPaths, Rules, catalog};

impl Rules {
    /// Compiles a game of the catalogue.
    pub fn named(name: &str) -> Result<Rules, LoadError> {
        catalog::document(name)?.compile()
    }

    /// Compiles a TOML definition, which may extend a game of the catalogue.
    pub fn from_toml(text: &str) -> Result<Rules, LoadError> {
        Document::from_toml(Source::new(None, text), &())?.compile()
    }

    /// Compiles a definition that was stored in full, in the [format](crate::definition::FORMAT) of this or an
    /// earlier release. It plays as it did when it was stored.
    pub fn from_stored(text: &str, format: u32) -> Result<Rules, LoadError> {
        check_format(format)?;
        let mut document = Document::from_toml(Source::new(None, text), &())?;
        document.definition.upgrade(format);
        document.compile()
    }

    /// Compiles a definition, or reports everything that is wrong with it.
    pub fn compile(definition: Definition) -> Result<Rules, CompileError> {
        let key = Key::new("start");
        let in_start = |error: FenError| key.problem(Some(error.span), error.message);
        let compilation = compile::compile(&definition, FastPaths::all(), |grid| {
            fen::read_board(&definition.start, grid, &definition).map_err(in_start)
        })?;
        let rules = Rules::new(definition, compilation, |rules| {
            let setup = fen::read_start(rules).map_err(in_start)?;
            validate::checked_board(rules, &setup).map_err(|error| key.problem(None, error.to_string()))
        });
        rules.map_err(|problem| vec![problem].into())
    }
}

impl Document {
    /// Reads a TOML definition, and those that it extends from `games` or the catalogue.
    ///
    /// A text with bad keys or values is also compiled as far as it was understood, so that the error holds
    /// all its faults. Otherwise that is left to [`Document::compile`].
    pub fn from_toml(source: Source, games: &dyn Games) -> Result<Document, LoadError> {
        Document::read(source, games, |definition| {
            Rules::compile(definition.clone()).err().map(|error| error.problems).unwrap_or_default()
        })
    }

    /// Compiles the game, or gives every problem at its place.
    pub fn compile(&self) -> Result<Rules, LoadError> {
        Rules::compile(self.definition.clone()).map_err(|error| {
            self.source.errors(error.problems.iter().map(|problem| self.locate(problem)).collect())
        })
    }
}
