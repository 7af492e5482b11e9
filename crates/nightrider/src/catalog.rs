//! The built-in games. Each is a TOML file that a user could have written.
//!
//! ```
//! use nightrider::catalog;
//!
//! assert!(catalog::names().iter().any(|name| name == "shogi"));
//! assert_eq!(catalog::definition("Shogi")?.board, "9x9");
//! # Ok::<(), nightrider::definition::LoadError>(())
//! ```

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use toml::de::DeTable;

use crate::definition::{Definition, Document, Fault, LoadError, Source, did_you_mean};

#[derive(rust_embed::Embed)]
#[folder = "games"]
struct Files;

/// The names of all the games, sorted.
pub fn names() -> Vec<String> {
    let mut names: Vec<_> =
        Files::iter().filter_map(|file| Some(file.strip_suffix(".toml")?.to_owned())).collect();
    names.sort();
    names
}

/// The TOML of the game with this name, in any letter case.
pub fn source(name: &str) -> Option<Cow<'static, str>> {
    match Files::get(&format!("{}.toml", name.to_ascii_lowercase()))?.data {
        Cow::Borrowed(bytes) => str::from_utf8(bytes).ok().map(Cow::Borrowed),
        Cow::Owned(bytes) => String::from_utf8(bytes).ok().map(Cow::Owned),
    }
}

/// The game with this name, with all that it inherits.
pub fn definition(name: &str) -> Result<Definition, LoadError> {
    Ok(document(name)?.definition)
}

/// The game with this name, with the places of its keys.
pub fn document(name: &str) -> Result<Document, LoadError> {
    let unknown = || Fault::unplaced(format!("unknown game `{name}`{}", did_you_mean(name, names())));
    let text = source(name).ok_or_else(unknown)?;
    Document::read(Source::new(Some(&format!("{}.toml", name.to_ascii_lowercase())), &text), &(), |_| {
        Vec::new()
    })
}

/// What a list of games shows of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The short name that commands take.
    pub name: String,
    /// The title, or else the name.
    pub title: String,
    /// The group of games that it is listed in.
    pub family: Option<String>,
    /// What the game is, in a sentence or two.
    pub description: Option<String>,
    /// Files by ranks, such as `9x10`.
    pub board: String,
}

impl From<&Definition> for Summary {
    fn from(game: &Definition) -> Summary {
        Summary {
            name: game.name.clone(),
            title: game.title.clone().unwrap_or_else(|| game.name.clone()),
            family: game.family.clone(),
            description: game.description.clone(),
            board: game.board.clone(),
        }
    }
}

/// The plain keys at the top of each file, which are much quicker to read than the whole games.
fn heads() -> &'static BTreeMap<&'static str, DeTable<'static>> {
    static TEXTS: LazyLock<Vec<(Cow<str>, String)>> =
        LazyLock::new(|| names().into_iter().filter_map(|name| Some((source(&name)?, name))).collect());
    static HEADS: LazyLock<BTreeMap<&str, DeTable>> = LazyLock::new(|| {
        let head = |text| DeTable::parse_recoverable(str::split(text, "\n[").next().unwrap_or_default()).0;
        TEXTS.iter().map(|(text, name)| (name.as_str(), head(text).into_inner())).collect()
    });
    &HEADS
}

/// Each game's name with each of its `aliases`, in their order.
pub(crate) fn aliases() -> impl Iterator<Item = (&'static str, &'static str)> {
    let listed =
        heads().iter().filter_map(|(&name, head)| Some((name, head.get("aliases")?.get_ref().as_array()?)));
    listed
        .flat_map(|(name, list)| list.iter().filter_map(move |alias| Some((name, alias.get_ref().as_str()?))))
}

/// Every game in brief, sorted by name.
pub fn summaries() -> Vec<Summary> {
    let heads = heads();
    let own = |name: &str, key: &str| heads.get(name)?.get(key)?.get_ref().as_str();
    let inherited = |name, key| {
        std::iter::successors(Some(name), |&name| own(name, "extends")).find_map(|name| own(name, key))
    };
    let default_board = Definition::default().board;
    let summaries = heads.keys().map(|&name| Summary {
        name: name.to_owned(),
        title: own(name, "title").unwrap_or(name).to_owned(),
        family: inherited(name, "family").map(str::to_owned),
        description: own(name, "description").map(str::to_owned),
        board: inherited(name, "board").unwrap_or(&default_board).to_owned(),
    });
    summaries.collect()
}
