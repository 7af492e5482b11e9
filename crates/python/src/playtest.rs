//! Shards of a play-test, which travel between processes as JSON, and the report that they make.

use nightrider_lab::playtest::{self, Settings, Shard};
use nightrider_player::Net;
use pyo3::prelude::*;

use crate::errors::{Error, NetError, too_complex};
use crate::interrupt::interruptible;
use crate::rules::Rules;

fn failed(error: playtest::Error) -> PyErr {
    match error {
        playtest::Error::TooComplex(error) => too_complex(error),
        _ => Error::new_err(error.to_string()),
    }
}

fn unreadable(error: serde_json::Error) -> PyErr {
    Error::new_err(format!("not a shard of a play-test: {error}"))
}

/// Plays the games numbered from `first` up to `end`. The settings are seed, nodes, opening plies and ply limit.
#[pyfunction]
pub fn play_shard(
    py: Python,
    rules: &Rules,
    net: Option<&[u8]>,
    settings: (Option<u64>, Option<u64>, Option<u32>, Option<u32>),
    first: u64,
    end: u64,
    threads: u8,
) -> PyResult<String> {
    let ((seed, nodes, opening_plies, max_plies), default) = (settings, Settings::default());
    let settings = Settings {
        seed: seed.unwrap_or(default.seed),
        nodes: nodes.unwrap_or(default.nodes),
        opening_plies: opening_plies.unwrap_or(default.opening_plies),
        max_plies: max_plies.unwrap_or(default.max_plies),
    };
    let net = net.map(Net::from_bytes).transpose().map_err(|error| NetError::new_err(error.to_string()))?;
    let shard = interruptible(py, |stop| {
        Shard::play(&rules.engine, net.as_ref(), &settings, first..end, threads.into(), stop, |_| {})
    })?;
    serde_json::to_string(&shard.map_err(failed)?).map_err(unreadable)
}

/// What a play-test shows about a game's design. It prints as text, and shows as a page in a notebook.
#[pyclass(frozen, module = "nightrider")]
pub struct Report {
    games: Shard,
    report: playtest::Report,
}

#[pymethods]
impl Report {
    #[new]
    fn new(py: Python, shards: Vec<String>) -> PyResult<Report> {
        py.detach(|| {
            let mut shards =
                shards.iter().map(|json| serde_json::from_str::<Shard>(json).map_err(unreadable));
            let mut games = shards.next().ok_or_else(|| failed(playtest::Error::NoGames))??;
            shards.try_for_each(|shard| games.merge(shard?).map_err(failed))?;
            Ok(Report { report: games.report().map_err(failed)?, games })
        })
    }

    /// What stands out, in plain sentences.
    #[getter]
    fn findings(&self) -> Vec<String> {
        self.report.findings.clone()
    }

    /// Every figure, as `nightrider playtest --json` gives them.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("json")?.call_method1("loads", (serde_json::to_string(&self.report).map_err(unreadable)?,))
    }

    /// A whole page, with charts.
    fn html(&self) -> String {
        self.report.html()
    }

    /// In a frame, so that the page's styles stay its own.
    fn _repr_html_(&self, py: Python) -> PyResult<String> {
        let page = py.import("html")?.call_method1("escape", (self.html(),))?;
        Ok(format!(
            r#"<iframe title="Play-test report" srcdoc="{page}" style="width:100%;height:40em;border:0"></iframe>"#
        ))
    }

    fn __str__(&self) -> String {
        self.report.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Report on {} games of {}>", self.report.games, self.report.game)
    }

    fn __eq__(&self, other: &Report) -> bool {
        self.games == other.games
    }

    fn __getnewargs__(&self) -> PyResult<([String; 1],)> {
        Ok(([serde_json::to_string(&self.games).map_err(unreadable)?],))
    }
}
