//! From TOML text to a document, by way of the games that it extends.

use std::ops::Range;

use indexmap::IndexSet;
use toml::de::DeTable;

use super::document::{Holds, Place};
use super::read::{Node, Read, TomlReader};
use super::values::Table;
use super::*;
use crate::catalog;

/// The largest TOML definition, in bytes.
pub const MAX_BYTES: usize = 1 << 20;
/// The longest chain of games that a definition can extend.
pub const MAX_ANCESTORS: usize = 32;

pub(super) const EXTENDS: &str = "extends";
pub(super) const PIECE_ORDER: &str = "piece_order";
pub(super) const REPLACE_GOALS: &str = "replace_goals";

/// The name of a game that has neither a `name` nor a file.
const UNNAMED: &str = "custom";

pub(super) fn top_keys() -> Vec<&'static str> {
    [&[EXTENDS], Definition::KEYS, &[PIECE_ORDER, REPLACE_GOALS]].concat()
}

/// The games besides the catalogue that `extends` can name. They win over it; `()` has none.
pub trait Games {
    /// The game with this name, if there is one.
    fn find(&self, name: &str) -> Option<Parent>;
    /// Their names, for suggestions.
    fn names(&self) -> Vec<String>;
}

impl Games for () {
    fn find(&self, _: &str) -> Option<Parent> {
        None
    }

    fn names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A game that another extends.
pub enum Parent {
    /// TOML that is still to be read, so that a cycle can be noticed.
    Toml(Source),
    /// A game from another format.
    Loaded(Result<Box<Definition>, LoadError>),
}

impl Definition {
    /// What a game that extends this one starts from.
    pub(super) fn heritage(self) -> Definition {
        Definition { name: String::new(), title: None, description: None, aliases: List::default(), ..self }
    }
}

impl Source {
    /// The name of the game in this TOML: its `name`, or else the file's stem.
    pub fn toml_name(&self) -> String {
        let table = DeTable::parse_recoverable(if self.text.len() > MAX_BYTES { "" } else { &self.text }).0;
        self.name_in(table.get_ref())
    }

    fn name_in(&self, table: &DeTable) -> String {
        table
            .get("name")
            .and_then(|name| name.get_ref().as_str())
            .or(self.stem())
            .unwrap_or(UNNAMED)
            .to_owned()
    }

    fn parse(&self) -> Result<DeTable<'_>, LoadError> {
        if self.text.len() > MAX_BYTES {
            return Err(self.error(0..0, format!("a definition is limited to {MAX_BYTES} bytes")).into());
        }
        let (table, errors) = DeTable::parse_recoverable(&self.text);
        if errors.is_empty() {
            return Ok(table.into_inner());
        }
        let found = errors.iter().map(|error| (error.span().unwrap_or_default(), error.message().to_owned()));
        let mut error = self.errors(found.collect());
        // What follows a syntax error on its line is only the parser finding its feet.
        error.faults.dedup_by_key(|fault| fault.line);
        Err(error)
    }
}

/// What the compiler finds wrong with a definition.
pub(crate) type FindProblems = fn(&Definition) -> Vec<Problem>;

impl Document {
    /// Reads a TOML definition. One with bad keys or values is also shown to `check` as far as it was understood.
    pub(crate) fn read(
        source: Source,
        games: &dyn Games,
        check: FindProblems,
    ) -> Result<Document, LoadError> {
        load(source, games, check, &mut Vec::new())
    }
}

/// `heirs` holds the games that are waiting for this one, by name and text.
fn load(
    source: Source,
    games: &dyn Games,
    check: FindProblems,
    heirs: &mut Vec<(String, Source)>,
) -> Result<Document, LoadError> {
    let table = source.parse()?;
    let name = source.name_in(&table);
    let mut reader = TomlReader::new(&source.text);
    let mut definition = Definition::default();

    let misspelt =
        || table.iter().find(|(key, _)| suggest(key.get_ref(), [EXTENDS]).is_some()).map(|(_, node)| node);
    let extends = table.get(EXTENDS).or_else(misspelt);
    let parent_name = extends.and_then(|node| node.get_ref().as_str());
    let mut parent_faults = Vec::new();
    if let (Some(node), Some(parent_name)) = (extends, parent_name) {
        heirs.push((name.clone(), source.clone()));
        match parent(parent_name, node.span(), games, check, heirs) {
            Ok(parent) => definition = parent.heritage(),
            Err(error) => parent_faults = error.faults,
        }
        heirs.pop();
    }
    let orphaned = !parent_faults.is_empty() || extends.is_some() && parent_name.is_none();
    reader.orphaned = orphaned;
    definition.name = name;
    read_game(&mut definition, &table, &mut reader);

    let TomlReader { mut places, mut faults, unread, .. } = reader;
    places.insert(Vec::new(), Place { span: extends.map_or(0..0, Node::span), holds: Holds::Table });
    let document = Document {
        extends: parent_name.map(str::to_owned),
        places,
        ..Document::new(definition, source.clone())
    };
    if faults.is_empty() && !orphaned {
        return Ok(document);
    }
    if !orphaned && faults.len() < MAX_FAULTS {
        let problems = check(&document.definition);
        let follows = |problem: &Problem| {
            unread.iter().any(|path| path.starts_with(&problem.path) || problem.path.starts_with(path))
        };
        faults.extend(
            problems.iter().filter(|problem| !follows(problem)).map(|problem| document.locate(problem)),
        );
    }
    parent_faults.extend(source.errors(faults).faults);
    Err(LoadError { faults: parent_faults })
}

/// The game that the last of `heirs` names at `span`.
fn parent(
    name: &str,
    span: Range<usize>,
    games: &dyn Games,
    check: FindProblems,
    heirs: &mut Vec<(String, Source)>,
) -> Result<Definition, LoadError> {
    let (child_name, child) = heirs.last().cloned().unwrap_or_default();
    let refuse = |message: String| Err(child.error(span.clone(), message).into());
    if heirs.len() > MAX_ANCESTORS {
        return refuse(format!("`extends` is limited to a chain of {MAX_ANCESTORS} games"));
    }
    let built_in = catalog::source(name).is_some();
    match games.find(name) {
        // A game may take the name of the built-in one that it changes.
        _ if built_in && child_name.eq_ignore_ascii_case(name) => catalog::definition(name),
        Some(Parent::Loaded(loaded)) => loaded.map(|definition| *definition),
        Some(Parent::Toml(source)) => match heirs.iter().position(|(_, heir)| *heir == source) {
            Some(first) => {
                let cycle: Vec<_> =
                    heirs[first..].iter().map(|(name, _)| name.as_str()).chain([name]).collect();
                refuse(format!("a game cannot extend itself: {}", cycle.join(" extends ")))
            }
            None => Ok(load(source, games, check, heirs)?.definition),
        },
        None if built_in => catalog::definition(name),
        None => {
            let hint = did_you_mean(name, games.names().into_iter().chain(catalog::names()));
            refuse(format!("there is no game `{name}` to extend{hint}"))
        }
    }
}

fn read_game(definition: &mut Definition, table: &DeTable, reader: &mut TomlReader) {
    if table.get(REPLACE_GOALS).is_some_and(|node| node.get_ref().as_bool() == Some(true)) {
        definition.goals.0.clear();
    }
    let mut order = Pieces::default();
    reader.entries(table, &top_keys(), |key, node, reader| match (key, definition.field(key)) {
        ("goals", _) => reader.append(&mut definition.goals.0, node),
        (_, Some(field)) => field.read(node, reader),
        (EXTENDS, _) => String::new().read(node, reader),
        (PIECE_ORDER, _) => order.read(node, reader),
        _ => false.read(node, reader),
    });
    if let Some(node) = table.get(PIECE_ORDER) {
        let unknown = order.iter().filter(|id| !reader.orphaned && !definition.pieces.contains_key(*id));
        let faults = unknown.map(|id| (node.span(), format!("there is no piece `{id}` to put in order")));
        reader.faults.extend(faults);
        let first: IndexSet<_> = order.iter().collect();
        definition.pieces.sort_by_cached_key(|id, _| first.get_index_of(id).unwrap_or(usize::MAX));
    }
}
