//! Games from users' own files.

use std::ffi::CString;
use std::path::PathBuf;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{RulesError, bad_rules};
use crate::rules::Rules;

/// Games from TOML, `variants.ini` or Interactive Diagram text, which may build on each other.
#[pyclass(frozen, module = "nightrider")]
#[derive(Default)]
pub struct Library(std::sync::RwLock<nightrider_import::Library>);

#[pymethods]
impl Library {
    #[new]
    fn new() -> Library {
        Library::default()
    }

    /// Adds the games of a text. They replace earlier ones of the same names.
    #[pyo3(signature = (text, file_name = ""))]
    pub fn add_text(&self, py: Python, text: &str, file_name: &str) {
        py.detach(|| self.0.write().unwrap_or_else(|poisoned| poisoned.into_inner()).add(file_name, text));
    }

    /// Adds the games of a file.
    pub fn add_file(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.add_text(py, &read_text(py, path.clone())?, &path.to_string_lossy());
        Ok(())
    }

    /// The names of the added games.
    pub fn names(&self, py: Python) -> Vec<String> {
        self.read(py, |library| library.names())
    }

    /// Every fault and warning of the added games, with its line and column.
    fn check(&self, py: Python) -> Vec<String> {
        self.read(py, |library| library.check().iter().map(ToString::to_string).collect())
    }

    /// Compiles an added game, or else one of the catalogue. The name may be left out if just one was added.
    #[pyo3(signature = (name = None))]
    pub fn load(&self, py: Python, name: Option<&str>) -> PyResult<Rules> {
        let name = name.map_or_else(|| self.only_name(py), |name| Ok(name.into()))?;
        let compiled = self.read(py, |library| {
            library.document(&name).and_then(|game| Ok((game.compile()?, game.warnings)))
        });
        let (rules, warnings) = compiled.map_err(bad_rules)?;
        for warning in warnings {
            let message = CString::new(warning.to_string().replace('\0', " "))?;
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)?;
        }
        Ok(Rules::of(rules))
    }
}

impl Library {
    pub fn read<T: Send>(&self, py: Python, read: impl FnOnce(&nightrider_import::Library) -> T + Send) -> T {
        py.detach(|| read(&self.0.read().unwrap_or_else(|poisoned| poisoned.into_inner())))
    }

    fn only_name(&self, py: Python) -> PyResult<String> {
        let message = match &self.names(py)[..] {
            [name] => return Ok(name.clone()),
            [] => [vec!["no game is defined".into()], self.check(py)].concat().join("\n"),
            names => {
                format!("{} games are defined, so name the one to load, such as `{}`", names.len(), names[0])
            }
        };
        Err(RulesError::new_err(message))
    }
}

/// The text of a file, or as much of it as shows a library that it is too long.
#[pyfunction]
pub fn read_text(py: Python, path: PathBuf) -> PyResult<String> {
    // Python's own `OSError` has the file's name and number.
    let file = py.import("io")?.call_method1("open", (&path, "rb"))?;
    let bytes = file.call_method1("read", (4 * nightrider_import::MAX_BYTES,));
    file.call_method0("close")?;
    Ok(encoding_rs::UTF_8.decode(bytes?.cast::<PyBytes>()?.as_bytes()).0.into_owned())
}
