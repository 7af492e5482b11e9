//! Finds games by name, key or text, and keeps the latest ones compiled.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use nightrider::definition::MAX_BYTES;
use nightrider::{Rules, catalog};
use nightrider_draw::{View, position_svg};
use nightrider_import::Library;
use sha2::{Digest, Sha256};

use crate::App;
use crate::error::{Result, invalid};
use crate::protocol::{Design, ErrorCode};
use crate::store::StoredDefinition;

const KEPT_COMPILED: usize = 64;

/// A compiled game, with the texts to store for it. Its key is a digest of those, so an edit makes a new game.
pub struct Variant {
    pub rules: Rules,
    pub stored: StoredDefinition,
}

impl Variant {
    pub fn new(rules: Rules, source: &str) -> Variant {
        let toml = rules.definition().to_toml(None);
        let key = digest(&toml, source);
        Variant { rules, stored: StoredDefinition { key, toml, source: source.into() } }
    }
}

/// What the gallery shows of a game.
pub type Listing = catalog::Summary;

pub struct Shelf {
    library: Library,
    listings: OnceLock<Vec<Listing>>,
    /// The latest first.
    compiled: Mutex<VecDeque<(String, Arc<Variant>)>>,
    pictures: Mutex<HashMap<String, String>>,
}

pub const ADDED_FAMILY: &str = "From your files";

impl Shelf {
    pub fn new(library: Library) -> Shelf {
        Shelf { library, listings: OnceLock::new(), compiled: Mutex::default(), pictures: Mutex::default() }
    }

    pub fn added_names(&self) -> Vec<String> {
        self.library.names()
    }

    pub fn listings(&self) -> &[Listing] {
        self.listings.get_or_init(|| {
            let names = self.library.names();
            let added = names.iter().filter_map(|name| {
                let game = self.library.document(name).ok()?.definition;
                let title = game.title.unwrap_or_else(|| name.clone());
                let family = Some(ADDED_FAMILY.into());
                Some(Listing {
                    name: name.clone(),
                    title,
                    family,
                    description: game.description,
                    board: game.board,
                })
            });
            added.chain(catalog::summaries().into_iter().filter(|game| !names.contains(&game.name))).collect()
        })
    }

    fn recall(&self, label: &str) -> Option<Arc<Variant>> {
        let mut compiled = lock(&self.compiled);
        let index =
            compiled.iter().position(|(known, variant)| known == label || variant.stored.key == label)?;
        let entry = compiled.remove(index)?;
        compiled.push_front(entry.clone());
        Some(entry.1)
    }

    fn remember(&self, label: String, variant: Variant) -> Arc<Variant> {
        let variant = Arc::new(variant);
        let mut compiled = lock(&self.compiled);
        compiled.push_front((label, variant.clone()));
        compiled.truncate(KEPT_COMPILED);
        variant
    }

    fn load(&self, name: &str) -> Result<Variant> {
        let rules = self.library.load(name).map_err(|error| ErrorCode::NotFound.because(error))?;
        let is_added = self.library.names().iter().any(|added| added.eq_ignore_ascii_case(name));
        let source = match catalog::source(name) {
            Some(source) if !is_added => source.into_owned(),
            _ => self.library.convert(name)?,
        };
        Ok(Variant::new(rules, &source))
    }
}

impl App {
    /// The game with this name, or the stored definition with this key.
    pub async fn variant(self: &Arc<App>, name: &str) -> Result<Arc<Variant>> {
        if let Some(variant) = self.shelf.recall(name) {
            return Ok(variant);
        }
        let stored = self.store.definition(name.into()).await?;
        let (app, name) = (self.clone(), name.to_owned());
        let compile = move || {
            // Those who queued for the same game share the first one's work.
            if let Some(variant) = app.shelf.recall(&name) {
                return Ok(variant);
            }
            let variant = match stored {
                Some(stored) => Variant { rules: Rules::from_toml(&stored.toml)?, stored },
                None => app.shelf.load(&name)?,
            };
            Ok(app.shelf.remember(name, variant))
        };
        self.pools.compiles.run(compile).await
    }

    /// Compiles a design, and stores nothing.
    pub async fn design(self: &Arc<App>, design: Design) -> Result<Arc<Variant>> {
        let label = format!("design {}", digest(&design.text, design.game.as_deref().unwrap_or_default()));
        if let Some(variant) = self.shelf.recall(&label) {
            return Ok(variant);
        }
        let app = self.clone();
        let compile = move || {
            let (library, game) = read(&design);
            let rules = library.load(&game.ok_or_else(|| invalid(NO_GAME))?)?;
            let variant = Variant::new(rules, &design.text);
            // Otherwise its games could be stored but never loaded again.
            if variant.stored.toml.len() > MAX_BYTES {
                let message = format!("written out in full, a design is limited to {MAX_BYTES} bytes");
                return Err(ErrorCode::TooLarge.because(message));
            }
            Ok(app.shelf.remember(label, variant))
        };
        self.pools.compiles.run(compile).await
    }

    /// The start position of a listed game.
    pub async fn picture(self: &Arc<App>, name: String) -> Result<String> {
        if let Some(picture) = lock(&self.shelf.pictures).get(&name) {
            return Ok(picture.clone());
        }
        let app = self.clone();
        let draw = move || {
            if !app.shelf.listings().iter().any(|listing| listing.name == name) {
                return Err(ErrorCode::NotFound.because(format!("no game is listed as `{name}`")));
            }
            let start = app.shelf.library.load(&name)?.start();
            let picture = position_svg(&start, View { coordinates: false, hands: false, ..View::default() });
            lock(&app.shelf.pictures).insert(name, picture.clone());
            Ok(picture)
        };
        self.pools.compiles.run(draw).await
    }
}

pub const NO_GAME: &str = "the text has no game";

/// The games of a design's text, and the one that is meant: by default the last.
pub fn read(design: &Design) -> (Library, Option<String>) {
    let mut library = Library::new();
    library.add("", &design.text);
    let mut names = library.names();
    let game = design.game.clone().filter(|game| names.contains(game)).or_else(|| names.pop());
    (library, game)
}

fn digest(first: &str, second: &str) -> String {
    let hash = Sha256::new()
        .chain_update((first.len() as u64).to_le_bytes())
        .chain_update(first)
        .chain_update(second);
    hex(&hash.finalize()[..16])
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// What these locks guard is valid after a panic too.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
