//! The charts of the HTML report, as markup that the page's style sheet draws.

use maud::{Html, html};

use super::{Band, Estimate};

/// A style that puts an element over the stretch `from` to `to` of a track that runs from 0 to 1.
fn stretch(from: f64, to: f64) -> String {
    let [from, to] = [from.min(to), from.max(to)].map(|end| end.clamp(0.0, 1.0) * 100.0);
    format!("left:{from:.2}%;width:{:.2}%", to - from)
}

/// One bar cut into parts, each a (label, count, class), with a legend.
pub(super) fn stacked(parts: &[(String, usize, &str)]) -> Html {
    let parts = || parts.iter().filter(|(_, count, _)| *count > 0);
    html! {
        .stack { @for (label, count, class) in parts() { div class=(class) style={ "flex:" (count) } title=(label) {} } }
        ul.legend { @for (label, count, class) in parts() { li { i class=(class) {} (label) " " b { (count) } } } }
    }
}

/// A labelled bar for each count.
pub(super) fn rows(counts: &[(&str, usize)]) -> Html {
    let most = counts.iter().map(|(_, count)| *count).max().unwrap_or(1) as f64;
    html! {
        .rows {
            @for (label, count) in counts {
                span { (label) }
                .track { .bar style=(stretch(0.0, *count as f64 / most)) {} }
                b { (count) }
            }
        }
    }
}

/// A labelled bar for each value, with its interval. An interval can run off the scale.
pub(super) fn estimates(values: &[(&str, Estimate)]) -> Html {
    let ends = |pick: fn(f64, f64) -> f64| values.iter().map(|(_, value)| value.value * 1.4).fold(0.0, pick);
    let (least, most) = (ends(f64::min), ends(f64::max));
    let place = |value: f64| (value - least) / (most - least);
    html! {
        .rows {
            @for (label, value) in values {
                span { (label) }
                .track title=(value) {
                    .bar style=(stretch(place(0.0), place(value.value))) {}
                    .interval style=(stretch(place(value.low), place(value.high))) {}
                }
                b { (format!("{:.1}", value.value)) }
            }
        }
    }
}

/// A column for each band of plies.
pub(super) fn columns(bands: &[Band], unit: &str) -> Html {
    // An even top gives the line halfway up a whole number.
    let top = (bands.iter().map(|band| band.value).fold(1.0, f64::max) / 2.0).ceil() * 2.0;
    let label_step = bands.len().div_ceil(6).max(1);
    html! {
        .chart {
            .scale { span { (top) } span { (top / 2.0) } span { "0" } }
            .columns {
                @for (index, band) in bands.iter().enumerate() {
                    div title={ "Plies " (band.from) " to " (band.to) ": " (format!("{:.0}", band.value)) " " (unit) } {
                        .bar style=(format!("height:{:.2}%", 100.0 * band.value / top)) {}
                        @if (index + 1).is_multiple_of(label_step) { span { (band.to) } }
                    }
                }
            }
        }
        p.axis { "Plies" }
    }
}

/// The board from White's side, with each square shaded by its count.
pub(super) fn heat_map(ranks: &[Vec<Option<(String, u64)>>]) -> Html {
    let most = ranks.iter().flatten().flatten().map(|(_, count)| *count).fold(1, u64::max);
    let files = ranks.first().map_or(1, Vec::len);
    html! {
        .heat style={ "--files:" (files) ";--ranks:" (ranks.len()) } {
            @for square in ranks.iter().rev().flatten() {
                @if let Some((name, count)) = square {
                    div style=(format!("--heat:{:.0}%", 100.0 * *count as f64 / most as f64)) title={ (name) ": " (count) } {
                        @if files.max(ranks.len()) <= 12 { (name) }
                    }
                } @else { span {} }
            }
        }
        p.axis { "The strongest colour is " (most) " moves." }
    }
}
