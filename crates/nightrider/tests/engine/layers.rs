//! The order of the library's folders, and the names of its types.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// From the bottom up. A module may use those of its own line and of the lines before it.
const LAYERS: [&[&str]; 8] = [
    &["board"],
    &["definition", "catalog"],
    &["tables"],
    &["state"],
    &["movegen", "mechanisms"],
    &["compile"],
    &["position", "endings", "rules"],
    &["notation", "explain", "game", "gauges", "load", "probe", "lib"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|modules| modules.contains(&module))
}

/// The path of each source file from `src`, with its code less the comments.
fn sources(folder: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let path = format!("{folder}{}", entry.unwrap().file_name().to_string_lossy());
        if root.join(&path).is_dir() {
            return sources(&format!("{path}/"));
        }
        let text = fs::read_to_string(root.join(&path)).unwrap();
        vec![(
            path,
            text.lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n"),
        )]
    };
    fs::read_dir(root.join(folder)).unwrap().flat_map(read).collect()
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

#[test]
fn imports_run_one_way() {
    for (path, code) in sources("") {
        let own = layer(first_word(&path)).unwrap_or_else(|| panic!("{path} is in no layer"));
        for used in code.split("crate::").skip(1).map(first_word) {
            // What the crate's root exports can come from any layer, so only the top one may use it.
            assert!(layer(used).unwrap_or(LAYERS.len() - 1) <= own, "{path} uses crate::{used}");
        }
    }
}

#[test]
fn play_is_decided_without_the_definition() {
    let plays = ["tables", "state", "movegen", "mechanisms", "endings", "position"];
    // Dealing a start position is not play.
    for (path, code) in sources("")
        .into_iter()
        .filter(|(path, _)| plays.contains(&first_word(path)) && path != "position/shuffle.rs")
    {
        assert!(!code.contains(".definition()") && !code.contains(".notation"), "{path}");
    }
}

#[test]
fn no_two_types_share_a_name() {
    let mut homes = HashMap::new();
    for (path, code) in sources("") {
        // A macro's `$name` is no type.
        let items = code.lines().filter(|line| !line.contains('$')).map(|line| {
            line.trim()
                .trim_start_matches("pub(crate) ")
                .trim_start_matches("pub(super) ")
                .trim_start_matches("pub ")
        });
        for name in items
            .filter_map(|item| ["struct ", "enum ", "trait "].iter().find_map(|word| item.strip_prefix(word)))
        {
            assert_eq!(homes.insert(first_word(name).to_owned(), path.clone()), None, "{name} in {path}");
        }
    }
}
