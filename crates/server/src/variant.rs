//! Finds a game's rules by name, by key or in a design's text.

use std::sync::Arc;

use nightrider::definition::MAX_BYTES;
use nightrider::{Rules, catalog};
use nightrider_import::Library;
use nightrider_player::Net;

use crate::App;
use crate::error::{Result, invalid};
use crate::memory::Priority;
use crate::protocol::{Design, ErrorCode};
use crate::rules_cache::Compiled;
use crate::store::{Availability, StoredDefinition};

pub const NO_GAME: &str = "the text has no game";

/// A game's rules, which stay compiled while this is held.
pub struct Variant {
    pub rules: Rules,
    /// What the store knows it by.
    pub key: String,
    /// A client wrote it, so it may be slow or large.
    pub is_design: bool,
    compiled: Arc<Compiled>,
}

impl Variant {
    fn new(compiled: Arc<Compiled>, key: Option<&str>, is_design: bool) -> Arc<Variant> {
        let key = key.unwrap_or(&compiled.digest).to_owned();
        Arc::new(Variant { rules: compiled.rules.clone(), key, is_design, compiled })
    }

    pub fn definition(&self) -> &StoredDefinition {
        &self.compiled.definition
    }

    /// The text to show and edit. It is written from the rules, so it holds nothing else that its author typed.
    pub fn source(&self) -> String {
        let definition = self.rules.definition();
        let is_built_in = catalog::definition(&definition.name).is_ok_and(|built_in| built_in == *definition);
        if let Some(source) = catalog::source(&definition.name).filter(|_| is_built_in) {
            return source.into_owned();
        }
        let whole = definition.to_toml(None);
        let parent = self.definition().parent.as_ref().and_then(|parent| catalog::definition(parent).ok());
        let changes = parent.map(|parent| definition.to_toml(Some(&parent)));
        changes.filter(|changes| changes.len() < whole.len()).unwrap_or(whole)
    }
}

impl App {
    /// The game with this name, or the stored definition with this key unless it has been withdrawn.
    pub async fn variant(self: &Arc<App>, name: &str) -> Result<Arc<Variant>> {
        self.find(name, false).await
    }

    /// The same for showing a game that has begun, which a withdrawal does not end.
    pub async fn variant_in_play(self: &Arc<App>, name: &str) -> Result<Arc<Variant>> {
        self.find(name, true).await
    }

    async fn find(self: &Arc<App>, name: &str, in_play: bool) -> Result<Arc<Variant>> {
        if let Some(compiled) = self.recall_listed(name) {
            return Ok(Variant::new(compiled, None, false));
        }
        let Some((definition, availability)) = self.store.definition(name.into()).await? else {
            return Ok(Variant::new(self.compile_listed(name).await?, None, false));
        };
        let (is_design, pools, priority) = match availability {
            Availability::Listed => (false, &self.pools.listed, Priority::Opening),
            Availability::Withdrawn { is_played } if !(is_played && in_play) => {
                return Err(ErrorCode::NotFound.because("this design has been withdrawn"));
            }
            Availability::Shared | Availability::Withdrawn { .. } => {
                (true, &self.pools.designs, Priority::Design)
            }
        };
        let compiled = match self.rules_cache.get(&definition.digest()) {
            Some(compiled) => compiled,
            None => {
                let app = self.clone();
                let compile =
                    |stored: &StoredDefinition| Ok(Rules::from_stored(&stored.toml, stored.format)?);
                pools.rules.run(move || app.compiled(definition, priority, compile)).await?
            }
        };
        Ok(Variant::new(compiled, Some(name), is_design))
    }

    /// The net that the computer plays a game with. Only the operator hears of a damaged one, since the people who
    /// are playing can do nothing about it.
    pub fn net(&self, rules: &Rules) -> Option<Net> {
        self.nets
            .find(rules)
            .inspect_err(|error| eprintln!("{error}"))
            .unwrap_or_else(|_| Net::shipped(rules))
    }

    /// Compiles a design, and stores nothing.
    pub async fn draft(self: &Arc<App>, design: Design) -> Result<Arc<Variant>> {
        let app = self.clone();
        let compile = move || {
            let (library, game) = read(&design);
            let document = library.document(&game.ok_or_else(|| invalid(NO_GAME))?)?;
            let definition = StoredDefinition::of(&document);
            // Otherwise its games could be stored but never loaded again.
            if definition.toml.len() > MAX_BYTES {
                let message = format!("written out in full, a design is limited to {MAX_BYTES} bytes");
                return Err(ErrorCode::TooLarge.because(message));
            }
            app.compiled(definition, Priority::Design, |_| Ok(document.compile()?))
        };
        Ok(Variant::new(self.pools.drafts.run(compile).await?, None, true))
    }
}

/// The games of a design's text, and the one that is meant: by default the last.
pub fn read(design: &Design) -> (Library, Option<String>) {
    let mut library = Library::new();
    library.add("", &design.text);
    let mut names = library.names();
    let game = design.game.clone().filter(|game| names.contains(game)).or_else(|| names.pop());
    (library, game)
}
