//! The games of the files that a user gives, in front of the catalogue.

use indexmap::{IndexMap, IndexSet};
use nightrider::definition::{Document, Fault, Games, LoadError, Parent, Source, did_you_mean};
use nightrider::{Rules, catalog};

use crate::ini::{self, Sections};
use crate::{Format, diagram};

/// The largest `variants.ini` or Diagram text, in bytes.
pub const MAX_BYTES: usize = 4 << 20;
/// The number of faults and warnings after which [`Library::check`] looks at no further game.
pub const MAX_CHECK_FAULTS: usize = 1000;

/// Games from TOML, `variants.ini` and Interactive Diagram files. A game is read only when it is asked for, so
/// a fault stops no game but its own and those that inherit from it.
#[derive(Clone, Debug, Default)]
pub struct Library {
    games: IndexMap<String, Entry>,
    sections: Sections,
    /// What is wrong with a file apart from its games.
    faults: Vec<Fault>,
}

#[derive(Clone, Debug)]
enum Entry {
    Toml(Source),
    Section(usize),
    Diagram(Source),
    Refused(Fault),
}

impl Library {
    pub fn new() -> Library {
        Library::default()
    }

    /// Adds the games of a file. They replace those of earlier files that have the same names.
    pub fn add(&mut self, file_name: &str, text: &str) {
        let source = Source::new(Some(file_name).filter(|name| !name.is_empty()), text);
        let stem = source.stem().unwrap_or("custom").to_owned();
        match Format::of(file_name, text) {
            Format::Toml => _ = self.games.insert(source.toml_name(), Entry::Toml(source)),
            _ if text.len() > MAX_BYTES => {
                let fault = source.error(0..0, format!("a file of games is limited to {MAX_BYTES} bytes"));
                self.games.insert(stem, Entry::Refused(fault));
            }
            Format::Diagram => _ = self.games.insert(stem, Entry::Diagram(source)),
            Format::Ini => {
                let added = self.sections.add(&source, &mut self.faults);
                let name = |index| self.sections.name(index).to_owned();
                self.games.extend(added.map(|index| (name(index), Entry::Section(index))));
            }
        }
    }

    /// The names of the added games, in the order of their files.
    pub fn names(&self) -> Vec<String> {
        self.games.keys().cloned().collect()
    }

    /// Compiles an added game, or else one of the catalogue. The name can be in any letter case.
    pub fn load(&self, name: &str) -> Result<Rules, LoadError> {
        self.document(name)?.compile()
    }

    /// Reads a game without compiling it. The document holds its warnings.
    pub fn document(&self, name: &str) -> Result<Document, LoadError> {
        match self.entry(name) {
            Some(entry) => self.read(entry, &mut ini::Cache::default()),
            None if catalog::source(name).is_some() => catalog::document(name),
            None => {
                let hint = did_you_mean(name, self.names().into_iter().chain(catalog::names()));
                let mut faults = vec![Fault::unplaced(format!("unknown game `{name}`{hint}"))];
                // A broken header, or a file that could not be read, can be the reason why the game is missing.
                faults.extend(self.faults.iter().cloned());
                let whole_files = self.games.values().filter(|entry| !matches!(entry, Entry::Section(_)));
                let errors =
                    whole_files.filter_map(|entry| self.read(entry, &mut ini::Cache::default()).err());
                faults.extend(errors.flat_map(|error| error.faults));
                Err(LoadError { faults })
            }
        }
    }

    /// Every fault and warning of the added files.
    pub fn check(&self) -> Vec<Fault> {
        let mut found: IndexSet<Fault> = self.faults.iter().cloned().collect();
        let mut cache = ini::Cache::default();
        for entry in self.games.values() {
            if found.len() >= MAX_CHECK_FAULTS {
                found.insert(Fault::unplaced(format!("the check stops after {MAX_CHECK_FAULTS} faults")));
                break;
            }
            let document = match self.read(entry, &mut cache) {
                Ok(document) => document,
                Err(error) => {
                    found.extend(error.faults);
                    continue;
                }
            };
            found.extend(document.warnings.iter().cloned());
            match (document.compile(), entry) {
                (Err(error), _) => found.extend(error.faults),
                (Ok(rules), &Entry::Section(index)) if rules.start().outcome().is_some() => {
                    let message = format!("`{}` is over before its first move", rules.name());
                    found.insert(document.source.warning(self.sections.header(index), message));
                }
                (Ok(_), _) => {}
            }
        }
        let files: IndexSet<_> = found.iter().map(|fault| fault.file.clone()).collect();
        found.sort_by_cached_key(|fault| (files.get_index_of(&fault.file), fault.line, fault.column));
        found.into_iter().collect()
    }

    /// A game as TOML that needs no other file. It extends a game of the catalogue where that is shorter.
    pub fn convert(&self, name: &str) -> Result<String, LoadError> {
        let document = self.document(name)?;
        document.compile()?;
        let Document { definition, extends, .. } = document;
        let whole = definition.to_toml(None);
        let parent = extends.and_then(|parent| catalog::definition(&parent).ok());
        let changes = parent.map(|parent| definition.to_toml(Some(&parent)));
        Ok(changes.filter(|changes| changes.len() < whole.len()).unwrap_or(whole))
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        self.games.get(name).or_else(|| {
            let name = name.to_lowercase();
            self.games.iter().rev().find(|(other, _)| other.to_lowercase() == name).map(|(_, entry)| entry)
        })
    }

    fn read(&self, entry: &Entry, cache: &mut ini::Cache) -> Result<Document, LoadError> {
        match entry {
            Entry::Toml(source) => Document::from_toml(source.clone(), self),
            Entry::Section(index) => self.sections.document(*index, cache),
            Entry::Diagram(source) => diagram::document(source),
            Entry::Refused(fault) => Err(fault.clone().into()),
        }
    }
}

impl Games for Library {
    fn find(&self, name: &str) -> Option<Parent> {
        Some(match self.entry(name)? {
            Entry::Toml(source) => Parent::Toml(source.clone()),
            entry => {
                let document = self.read(entry, &mut ini::Cache::default());
                Parent::Loaded(document.map(|document| Box::new(document.definition)))
            }
        })
    }

    fn names(&self) -> Vec<String> {
        Library::names(self)
    }
}
