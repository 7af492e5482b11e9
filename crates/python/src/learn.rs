//! Learning a game, and choosing the net to play with.

use std::path::PathBuf;

use nightrider_lab::learn::{self, Assignment, Experience, Origin, Plan, Progress, Start};
use nightrider_lab::nets::{self, Choice, Store, StoreError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{Error, NetError};
use crate::interrupt::interruptible;
use crate::rules::Rules;

pub fn unusable(error: StoreError) -> PyErr {
    match &error {
        StoreError::Read { cause, .. } | StoreError::Write { cause, .. } => {
            std::io::Error::new(cause.kind(), error.to_string()).into()
        }
        _ => NetError::new_err(error.to_string()),
    }
}

/// An error of the run, or one that Python code raised during it.
struct Failure(PyErr);

impl From<learn::Error> for Failure {
    fn from(error: learn::Error) -> Failure {
        Failure(match error {
            learn::Error::Store(error) => unusable(error),
            _ => Error::new_err(error.to_string()),
        })
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        failure.0
    }
}

/// A `net` argument: `"auto"`, a path, or `"none"` or `None`.
pub fn choice(net: Option<PathBuf>) -> Choice {
    net.map_or(Choice::None, |net| net.as_os_str().into())
}

/// The net as its file has it, for sending to another process.
#[pyfunction]
pub fn net_bytes(py: Python, rules: &Rules, net: Option<PathBuf>) -> PyResult<Option<Vec<u8>>> {
    py.detach(|| Ok(choice(net).load(&rules.engine).map_err(unusable)?.map(|net| net.to_bytes())))
}

/// Does one thread's share of a round of self-play.
#[pyfunction]
pub fn practise(py: Python, rules: &Rules, assignment: &[u8], number: u64) -> PyResult<Vec<u8>> {
    let play = |stop: &_| {
        Ok::<_, Failure>(Assignment::from_bytes(assignment)?.play(&rules.engine, number, stop)?.to_bytes())
    };
    Ok(interruptible(py, play)??)
}

/// The settings are minutes, threads and seed, and the places are `out`, `start_from` and `fresh`. `farm` takes an
/// assignment to what `practise` made of it. The result, and what `report` is given, is JSON.
#[pyfunction(name = "learn")]
pub fn run(
    py: Python,
    rules: &Rules,
    settings: (f64, usize, u64),
    places: (Option<PathBuf>, Option<PathBuf>, bool),
    farm: Option<Py<PyAny>>,
    report: Py<PyAny>,
) -> PyResult<String> {
    let ((minutes, threads, seed), (out, from, fresh)) = (settings, places);
    let (rules, time) = (rules.engine.clone(), Plan::time_of(minutes).map_err(Failure::from)?);
    let start = match from {
        Some(path) => Start::From(nets::read(&path).map_err(unusable)?),
        None if fresh => Start::Fresh,
        None => Start::Known,
    };
    let origin = py.detach(|| Origin::find(&rules, &Store::of_user(), out, start)).map_err(unusable)?;
    let plan = Plan { rules, origin, time, threads, seed };
    let mut farm = farm.map(|farm| {
        move |assignment: &Assignment| {
            let ask =
                |py: Python| farm.call1(py, (assignment.to_bytes(),))?.extract::<Vec<PyBackedBytes>>(py);
            let answers = Python::attach(ask).map_err(Failure)?;
            answers
                .iter()
                .map(|bytes| Ok(Experience::from_bytes(bytes)?))
                .collect::<Result<Vec<_>, Failure>>()
        }
    });
    let tell = |progress: &Progress| {
        Python::attach(|py| report.call1(py, (progress.json().to_string(),)).map(drop)).map_err(Failure)
    };
    let progress = interruptible(py, |stop| plan.run(farm.as_mut().map(|farm| farm as _), stop, tell))??;
    Ok(progress.json().to_string())
}
