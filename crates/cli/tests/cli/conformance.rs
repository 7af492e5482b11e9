//! The commands of `conformance/reports/commands.json`. `NIGHTRIDER_SHARED` names the folder that holds
//! `conformance/`, by default `shared` beside the project.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde::Deserialize;

use crate::{command, finish, folder};

#[derive(Deserialize)]
struct Case {
    id: String,
    args: Vec<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    expect: Expectation,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Expectation {
    exit: i32,
    #[serde(default)]
    stdout_has: Vec<String>,
}

fn cases(kind: &str) -> Vec<Case> {
    let beside = || concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared").into();
    let shared = std::env::var_os("NIGHTRIDER_SHARED").map_or_else(beside, PathBuf::from);
    let text = fs::read_to_string(shared.join("conformance/reports/commands.json")).unwrap();
    let all: Vec<serde_json::Value> = serde_json::from_str(&text).unwrap();
    all.into_iter()
        .filter(|case| case["kind"] == kind)
        .map(|case| serde_json::from_value(case).unwrap())
        .collect()
}

/// What went wrong, if anything did.
fn failure(case: &Case) -> Option<String> {
    let folder = folder(&case.id);
    case.files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    let run = finish(command(&[]).args(&case.args).current_dir(&folder));
    let is_met =
        run.status == case.expect.exit && case.expect.stdout_has.iter().all(|text| run.out.contains(text));
    (!is_met)
        .then(|| format!("{}: wanted {:?}, got {}: {}{}", case.id, case.expect, run.status, run.out, run.err))
}

#[test]
#[ignore = "needs the reference data"]
fn reported_results_are_right() {
    let cases = cases("result");
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    assert!(!cases.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}
