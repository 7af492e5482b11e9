//! The figures of a report, put into the sentences that a designer reads first.

use super::{Proof, Report};

/// The longest list of names in one sentence.
const MAX_NAMES: usize = 8;

fn listed(names: &[String]) -> String {
    match names.split_at_checked(MAX_NAMES) {
        Some((shown, rest)) if !rest.is_empty() => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// Such as `1 game` and `2 games`.
pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub(super) fn proof(proof: &Proof) -> String {
    let plies = counted(proof.plies as usize, "ply", "plies");
    match &proof.win {
        Some(win) => format!("{} has a forced win in {plies}: {}", win.side, win.line.join(" ")),
        None if proof.drawn => "Neither side can force a win: every line was followed to its end.".into(),
        None => format!("Neither side can force a win within {plies} of the start."),
    }
}

fn balance(report: &Report) -> String {
    let ([first, second], score) = (&report.sides, report.first_player_score);
    let verdict = if score.low > 0.5 {
        format!("{first}, who moves first, has the advantage")
    } else if score.high < 0.5 {
        format!("{second}, who moves second, has the advantage")
    } else {
        "These games show no clear advantage for either side".into()
    };
    format!("{verdict}: {first} scores {}.", score.percent())
}

pub(super) fn of(report: &Report) -> Vec<String> {
    let Report { games, distinct_games, max_plies, .. } = *report;
    let mut findings = Vec::new();
    findings.extend(report.proof.iter().filter(|proof| proof.win.is_some() || proof.drawn).map(proof));
    findings.push(balance(report));
    if report.draw_rate.low > 0.5 {
        findings.push(format!("Most games have no winner: {}.", report.draw_rate.percent()));
    }
    if report.results.unfinished > 0 {
        findings.push(format!(
            "{} of {games} had not ended after {max_plies} plies. An unfinished game counts as a draw.",
            counted(report.results.unfinished, "game", "games"),
        ));
    }
    if report.branching.forced > 0.5 {
        findings.push(format!(
            "There is only one legal move at {:.0}% of plies.",
            report.branching.forced * 100.0
        ));
    }
    if distinct_games * 10 < games * 9 {
        findings.push(format!("Many games repeat each other: {distinct_games} of {games} are distinct."));
    }
    let lists = [
        ("Never moved", &report.never_moved),
        ("Never promoted", &report.never_promoted),
        ("Never came into play", &report.never_seen),
        ("Never left its square", &report.never_left_home),
    ];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    findings.extend(lists.map(|(what, names)| format!("{what}: {}.", listed(names))));
    findings
}
