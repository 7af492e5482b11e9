//! Fairy-Stockfish's `variants.ini`: sections of options, each inherited from a parent section.

mod betza;
mod keys;
mod options;
mod piece_types;
mod section;
mod start;
mod syntax;
mod translate;
mod values;
mod warnings;

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use nightrider::catalog;
use nightrider::definition::{Document, Fault, LoadError, Source, did_you_mean};

use crate::findings::Findings;
use options::Options;

/// The most games in one file.
const MAX_SECTIONS: usize = 10_000;
/// How many earlier sections are compared with the name of an unknown parent.
const MAX_SUGGESTED: usize = 1000;

/// Fairy-Stockfish's built-in games, as the options that a section inherits from them.
static BUILT_IN: LazyLock<Sections> = LazyLock::new(|| {
    let mut sections = Sections { built_in: true, ..Sections::default() };
    _ = sections.add(&Source::new(None, include_str!("built-in.ini")), &mut Vec::new());
    sections
});

/// The sections of some files. Only their headers have been read.
#[derive(Clone, Debug, Default)]
pub struct Sections {
    all: Vec<Section>,
    by_name: HashMap<String, usize>,
    built_in: bool,
}

#[derive(Clone, Debug)]
struct Section {
    source: Source,
    header: syntax::Header,
    /// The parent, if it is an earlier section rather than a built-in one.
    parent: Option<usize>,
}

/// The sections that have been read so far, so that none is read again for each of its descendants.
#[derive(Default)]
pub struct Cache(HashMap<usize, Result<Rc<Resolved>, Rc<LoadError>>>);

struct Resolved {
    options: Options,
    findings: Findings,
}

impl Sections {
    /// Adds the sections of a file, and returns their indices. `faults` gets what belongs to none of them.
    pub fn add(&mut self, source: &Source, faults: &mut Vec<Fault>) -> Range<usize> {
        let first = self.all.len();
        let mut findings = Findings::default();
        for header in syntax::headers(&source.text, &mut findings) {
            let name = &source.text[header.name.clone()];
            if self.all.len() - first == MAX_SECTIONS {
                findings.error(
                    header.name,
                    format!("a file is limited to {MAX_SECTIONS} games; the rest are left out"),
                );
                break;
            }
            if self.by_name.get(name).is_some_and(|&earlier| earlier >= first) {
                findings.error(header.name, format!("`{name}` is defined twice; the first definition stays"));
                continue;
            }
            let parent =
                header.parent.clone().and_then(|parent| self.by_name.get(&source.text[parent]).copied());
            self.by_name.insert(name.to_owned(), self.all.len());
            self.all.push(Section { source: source.clone(), header, parent });
        }
        if self.all.len() == first && !findings.has_errors() {
            findings.error(0..0, "there is no game here: a game begins with `[name]` or `[name:parent]`");
        }
        faults.extend(findings.finish(source).unwrap_or_else(|error| error.faults));
        first..self.all.len()
    }

    pub fn name(&self, index: usize) -> &str {
        &self.all[index].source.text[self.header(index)]
    }

    /// The bytes of a section's name.
    pub fn header(&self, index: usize) -> Range<usize> {
        self.all[index].header.name.clone()
    }

    pub fn document(&self, index: usize, cache: &mut Cache) -> Result<Document, LoadError> {
        let resolved = self.resolve(index, cache).map_err(Rc::unwrap_or_clone)?;
        let Section { source, header, .. } = &self.all[index];
        let origin = translate::Origin { name: self.name(index), source, header: header.name.clone() };
        translate::document(&resolved.options, origin, resolved.findings.clone())
    }

    /// Reads a section after its ancestors, without recursion, since a chain can be as long as the file.
    fn resolve(&self, index: usize, cache: &mut Cache) -> Result<Rc<Resolved>, Rc<LoadError>> {
        let lineage = std::iter::successors(Some(index), |&index| self.all[index].parent);
        let unread: Vec<_> = lineage.take_while(|index| !cache.0.contains_key(index)).collect();
        for index in unread.into_iter().rev() {
            let inherited = match self.all[index].parent {
                Some(parent) => cache.0[&parent].clone().map(|parent| parent.options.clone()),
                None => self.built_in_parent(index).map_err(|fault| Rc::new(fault.into())),
            };
            cache.0.insert(index, self.read(index, inherited));
        }
        cache.0[&index].clone()
    }

    fn read(
        &self,
        index: usize,
        inherited: Result<Options, Rc<LoadError>>,
    ) -> Result<Rc<Resolved>, Rc<LoadError>> {
        let Section { source, header, .. } = &self.all[index];
        let mut options = inherited?;
        if self.built_in {
            options.twin = Some(self.name(index).to_owned());
        }
        let findings = section::apply(&mut options, source, header, self.built_in);
        if findings.has_errors() {
            findings.clone().finish(source)?;
        }
        Ok(Rc::new(Resolved { options, findings }))
    }

    fn built_in_parent(&self, index: usize) -> Result<Options, Fault> {
        let Section { source, header, .. } = &self.all[index];
        let Some(span) = header.parent.clone() else { return Ok(Options::default()) };
        let name = &source.text[span.clone()];
        let built_in = BUILT_IN.by_name.get(&name.to_lowercase());
        if let Some(Ok(parent)) = built_in.map(|&parent| BUILT_IN.resolve(parent, &mut Cache::default())) {
            return Ok(parent.options.clone());
        }
        let message = if self.by_name.get(name).is_some_and(|&parent| parent > index) {
            format!("`{name}` must be defined before the games that inherit from it")
        } else if catalog::source(name).is_some() {
            format!("`{name}` has no variants.ini options to inherit; extend it in a TOML file")
        } else {
            let earlier = (0..index).rev().take(MAX_SUGGESTED).map(|index| self.name(index));
            let known = earlier.map(str::to_owned).chain(built_in_names().map(str::to_owned));
            format!("there is no game `{name}` to inherit from{}", did_you_mean(name, known))
        };
        Err(source.error(span, message))
    }
}

/// The catalogue's name for one of Fairy-Stockfish's built-in games. It differs where we keep the name for
/// the traditional rules.
///
/// ```
/// assert_eq!(nightrider_import::catalogue_name("jesonmor").as_deref(), Some("jesonmor-early"));
/// assert_eq!(nightrider_import::catalogue_name("go"), None);
/// ```
pub fn catalogue_name(built_in: &str) -> Option<String> {
    BUILT_IN.resolve(*BUILT_IN.by_name.get(built_in)?, &mut Cache::default()).ok()?.options.twin.clone()
}

/// The names of Fairy-Stockfish's built-in games, parents first.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    (0..BUILT_IN.all.len()).map(|index| BUILT_IN.name(index))
}
