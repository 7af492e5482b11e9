//! The games that the server offers by name: the catalogue's, and those of the operator's files.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use nightrider::catalog;
use nightrider_draw::{View, position_svg};
use nightrider_import::Library;

use crate::error::Result;
use crate::memory::Priority;
use crate::protocol::ErrorCode;
use crate::rules_cache::Compiled;
use crate::store::StoredDefinition;
use crate::{App, lock};

/// What the gallery shows of a game.
pub type Listing = catalog::Summary;

pub const ADDED_FAMILY: &str = "From your files";

pub struct Listed {
    library: Library,
    listings: OnceLock<Vec<Listing>>,
    /// The digests of the games that have been read, by name.
    digests: Mutex<HashMap<String, String>>,
    pictures: Mutex<HashMap<String, String>>,
}

impl Listed {
    pub fn new(library: Library) -> Listed {
        Listed { library, listings: OnceLock::new(), digests: Mutex::default(), pictures: Mutex::default() }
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
}

impl App {
    /// A listed game, if it is compiled already.
    pub fn recall_listed(&self, name: &str) -> Option<Arc<Compiled>> {
        self.rules_cache.get(lock(&self.listed.digests).get(name)?)
    }

    pub async fn compile_listed(self: &Arc<App>, name: &str) -> Result<Arc<Compiled>> {
        let (app, name) = (self.clone(), name.to_owned());
        let compile = move || {
            let document =
                app.listed.library.document(&name).map_err(|error| ErrorCode::NotFound.because(error))?;
            let definition = StoredDefinition::of(&document);
            let compiled = app.compiled(definition, Priority::Opening, |_| Ok(document.compile()?))?;
            // Other spellings of a name are too many to keep.
            if name == compiled.rules.name() {
                lock(&app.listed.digests).insert(name, compiled.digest.clone());
            }
            Ok(compiled)
        };
        self.pools.listed.rules.run(compile).await
    }

    /// The start position of a listed game.
    pub async fn picture(self: &Arc<App>, name: String) -> Result<String> {
        if let Some(picture) = lock(&self.listed.pictures).get(&name) {
            return Ok(picture.clone());
        }
        let app = self.clone();
        let draw = move || {
            if !app.listed.listings().iter().any(|listing| listing.name == name) {
                return Err(ErrorCode::NotFound.because(format!("no game is listed as `{name}`")));
            }
            let start = app.listed.library.load(&name)?.start();
            let picture = position_svg(&start, View { coordinates: false, hands: false, ..View::default() });
            lock(&app.listed.pictures).insert(name, picture.clone());
            Ok(picture)
        };
        self.pools.listed.rules.run(draw).await
    }
}
