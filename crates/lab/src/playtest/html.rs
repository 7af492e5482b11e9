//! A report as one page that loads nothing and runs no script.

use maud::{DOCTYPE, Html, html};

use super::findings::counted;
use super::text::PIECE_COLUMNS;
use super::{Estimate, Report, charts};

fn figure(label: &str, value: String, range: String) -> Html {
    html! { .figure { span { (label) } strong { (value) } small { (range) } } }
}

fn share_figure(label: &str, share: Estimate) -> Html {
    let [value, low, high] =
        [share.value, share.low, share.high].map(|share| format!("{:.1}%", share * 100.0));
    figure(label, value, format!("{low} to {high}"))
}

impl Report {
    /// A whole HTML page with charts, in the reader's light or dark scheme.
    pub fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) ": play-test report" }
                    style { (Html::from_already_escaped_const(include_str!("report.css"))) }
                }
                body { main { (self.summary()) (self.charts()) (self.details()) } }
            }
        };
        page.into_string()
    }

    fn summary(&self) -> Html {
        let Report { length, branching, .. } = self;
        html! {
            header.wide { p { "nightrider play-test" } h1 { (self.title) } p { (self.method()) } }
            section.wide { h2 { "Findings" } ul { @for finding in &self.findings { li { (finding) } } } }
            .figures.wide {
                (share_figure("First-player score", self.first_player_score))
                (share_figure("Draw rate", self.draw_rate))
                (figure("Median plies", length.median.to_string(), format!("{} to {}", length.shortest, length.longest)))
                (figure("Mean legal moves", format!("{:.1}", branching.mean), format!("at most {}", branching.most)))
            }
        }
    }

    fn charts(&self) -> Html {
        let Report { sides: [first, second], results, .. } = self;
        let results = [
            (format!("{first} wins"), results.first_wins, "first"),
            ("Drawn".into(), results.draws, "drawn"),
            ("Unfinished".into(), results.unfinished, "unfinished"),
            (format!("{second} wins"), results.second_wins, "second"),
        ];
        let endings: Vec<_> = self.endings.iter().map(|ending| (ending.how.as_str(), ending.games)).collect();
        let mut values: Vec<_> =
            self.pieces.iter().filter_map(|piece| Some((piece.name.as_str(), piece.value?))).collect();
        values.sort_by(|left, right| right.1.value.total_cmp(&left.1.value));
        html! {
            section.wide { h2 { "Results" } (charts::stacked(&results)) }
            section.wide { h2 { "How games end" } (charts::rows(&endings)) }
            section { h2 { "Games by length" } (charts::columns(&self.length.histogram, "games")) }
            section { h2 { "Legal moves as the game goes on" } (charts::columns(&self.branching.by_ply, "moves")) }
            section { h2 { "Piece values" } p { (self.value_note()) } (charts::estimates(&values)) }
            section { h2 { "Where moves end" } (charts::heat_map(&self.landings)) }
        }
    }

    fn details(&self) -> Html {
        html! {
            section.wide {
                h2 { "Pieces, in a mean game" }
                .scroll { table {
                    tr { th { "Piece" } @for column in PIECE_COLUMNS { th { (column) } } }
                    @for piece in &self.pieces { tr { td { (piece.name) } @for cell in piece.cells() { td { (cell) } } } }
                } }
            }
            section.wide {
                h2 { "Short wins" }
                p { (self.proof_note()) }
                @for win in &self.shortest_wins {
                    h3 { (win.ending) ", after " (counted(win.plies, "ply", "plies")) }
                    @for line in win.fen.iter().chain([&win.moves]) { p { code { (line) } } }
                }
            }
        }
    }
}
