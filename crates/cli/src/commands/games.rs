//! `nightrider games`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::process::ExitCode;

use anstyle::Style;
use nightrider::catalog;

use crate::args::RulesArgs;
use crate::{output, report};

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(serde::Serialize)]
struct Entry {
    name: String,
    title: String,
    files: u8,
    ranks: u8,
    family: String,
    description: String,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let files = args.rules.files()?;
    let mut entries = Vec::new();
    for name in files.library.names() {
        match files.library.load(&name) {
            Ok(rules) => entries.push(Entry {
                title: rules.title().into(),
                files: rules.grid().files(),
                ranks: rules.grid().ranks(),
                family: "Your games".into(),
                description: rules.definition().description.clone().unwrap_or_default(),
                name,
            }),
            Err(error) => report::warn(&error.faults, &files.sources),
        }
    }
    let added = files.library.names();
    for game in catalog::summaries() {
        if !added.iter().any(|name| name.eq_ignore_ascii_case(&game.name)) {
            let (files, ranks) = game.board.split_once('x').unwrap_or_default();
            let catalog::Summary { name, title, family, description, .. } = game.clone();
            entries.push(Entry {
                name,
                title,
                files: files.parse()?,
                ranks: ranks.parse()?,
                family: family.unwrap_or("Other games".into()),
                description: description.unwrap_or_default(),
            });
        }
    }
    if args.json {
        output::json(&entries)?
    } else {
        output::text(&table(&entries))?
    }
    Ok(ExitCode::SUCCESS)
}

fn table(entries: &[Entry]) -> String {
    let width = entries.iter().map(|entry| entry.name.chars().count()).max().unwrap_or(0);
    let mut families = BTreeMap::<_, String>::new();
    for Entry { name, title, files, ranks, family, .. } in entries {
        _ = writeln!(families.entry(family).or_default(), "  {name:width$}  {files:>2}x{ranks:<2}  {title}");
    }
    let bold = Style::new().bold();
    let sections: Vec<_> =
        families.iter().map(|(family, rows)| format!("{bold}{family}{bold:#}\n{rows}")).collect();
    sections.join("\n")
}
