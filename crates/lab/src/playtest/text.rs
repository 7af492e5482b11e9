//! A report as plain text.

use std::fmt;

use super::findings::{self, counted};
use super::{PieceReport, Report};

impl Report {
    /// How the games were played.
    pub(super) fn method(&self) -> String {
        let seeds: Vec<_> = self.seeds.iter().map(u64::to_string).collect();
        format!(
            "{} of self-play at {} nodes a move, {} {}. Ranges are 95% intervals.",
            counted(self.games, "game", "games"),
            self.nodes,
            if seeds.len() == 1 { "seed" } else { "seeds" },
            seeds.join(", "),
        )
    }

    /// What the values mean, or why there are none.
    pub(super) fn value_note(&self) -> String {
        match &self.value_unit {
            Some(unit) => format!("Values are fitted from the results, in units of one {unit}."),
            None => {
                "These games show no clear link between material and results, so there are no values.".into()
            }
        }
    }

    pub(super) fn proof_note(&self) -> String {
        let missing = || "No forced win was looked for: that is done with the first shard.".into();
        self.proof.as_ref().map_or_else(missing, findings::proof)
    }
}

pub(super) const PIECE_COLUMNS: [&str; 5] = ["At start", "Moves", "Captures", "Promotions", "Value"];

impl PieceReport {
    /// The cells under [`PIECE_COLUMNS`].
    pub(super) fn cells(&self) -> [String; 5] {
        let mean = |mean: f64| if mean == 0.0 { "-".into() } else { format!("{mean:.2}") };
        let value = self.value.map_or("-".into(), |value| value.to_string());
        [self.at_start.to_string(), mean(self.moves), mean(self.captures), mean(self.promotions), value]
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Report { sides: [first, second], results, length, branching, .. } = self;
        writeln!(f, "{}: {}\n", self.title, self.method())?;
        self.findings.iter().try_for_each(|finding| writeln!(f, "* {finding}"))?;

        write!(f, "\nResults             {first} {}, {second} {}", results.first_wins, results.second_wins)?;
        writeln!(f, ", drawn {}, unfinished {}", results.draws, results.unfinished)?;
        writeln!(f, "First-player score  {}", self.first_player_score.percent())?;
        writeln!(f, "Draw rate           {}", self.draw_rate.percent())?;
        write!(f, "Length in plies     mean {}, median {}", length.mean, length.median)?;
        writeln!(f, ", from {} to {}", length.shortest, length.longest)?;
        writeln!(f, "Legal moves         mean {:.1}, at most {}", branching.mean, branching.most)?;

        writeln!(f, "\nHow games end")?;
        for ending in &self.endings {
            let share = 100.0 * ending.games as f64 / self.games as f64;
            writeln!(f, "{:>6} {share:>6.1}%  {}", ending.games, ending.how)?;
        }

        writeln!(f, "\nPieces, in a mean game. {}", self.value_note())?;
        let width = self.pieces.iter().map(|piece| piece.name.chars().count()).max().unwrap_or(0);
        let rows = self.pieces.iter().map(|piece| (piece.name.as_str(), piece.cells()));
        for (name, [start, moves, captures, promotions, value]) in
            [("", PIECE_COLUMNS.map(String::from))].into_iter().chain(rows)
        {
            writeln!(f, "  {name:width$} {start:>9} {moves:>8} {captures:>9} {promotions:>11}  {value}")?;
        }

        write!(f, "\nShort wins\n  {}", self.proof_note())?;
        if let Some(win) = self.shortest_wins.first() {
            write!(
                f,
                "\n  The shortest win played took {}: {}.",
                counted(win.plies, "ply", "plies"),
                win.ending
            )?;
            win.fen.iter().chain([&win.moves]).try_for_each(|line| write!(f, "\n  {line}"))?;
        }
        Ok(())
    }
}
