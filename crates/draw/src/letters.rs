//! A small alphabet of pen strokes, so that pictures need no font.

use maud::{Html, html};

/// Capitals reach from 0 down to the baseline at this depth. Small letters begin at 6.
const CAPITAL: f32 = 20.0;
const GAP: f32 = 6.0;
const PEN: f32 = 3.6;

/// The width and strokes of a character.
fn glyph(character: char) -> (u8, &'static str) {
    match character {
        'A' => (16, "M0 20L8 0L16 20M3 14H13"),
        'B' => (13, "M0 0V20H7C15 20 15 9.5 7 9.5H0H6.5C13.5 9.5 13.5 0 6.5 0Z"),
        'C' => (15, "M15 3C10 -3 0 -.5 0 10S10 23 15 17"),
        'D' => (15, "M0 0V20H6C18 20 18 0 6 0Z"),
        'E' => (12, "M12 0H0V20H12M0 10H10"),
        'F' => (12, "M12 0H0V20M0 10H10"),
        'G' => (16, "M15 3C10 -3 0 -.5 0 10C0 22 14 22 16 16V11H10"),
        'H' => (14, "M0 0V20M14 0V20M0 10H14"),
        'I' => (6, "M0 0H6M3 0V20M0 20H6"),
        'J' => (10, "M10 0V14C10 21.5 1 22 0 16"),
        'K' => (14, "M0 0V20M13 0L0 13M5 9L14 20"),
        'L' => (12, "M0 0V20H12"),
        'M' => (18, "M0 20V0L9 14L18 0V20"),
        'N' => (14, "M0 20V0L14 20V0"),
        'O' => (17, "M0 10A8.5 10 0 0 0 17 10A8.5 10 0 0 0 0 10Z"),
        'P' => (13, "M0 20V0H7C15 0 15 11.5 7 11.5H0"),
        'Q' => (17, "M0 10A8.5 10 0 0 0 17 10A8.5 10 0 0 0 0 10ZM10 14L17 21"),
        'R' => (13, "M0 20V0H7C15 0 15 11 7 11H0M7 11L13 20"),
        'S' => (13, "M12 2.5C9 -1.5 .5 -.5 .5 5C.5 11 13 8.5 13 15C13 21 3 21.5 0 17"),
        'T' => (15, "M0 0H15M7.5 0V20"),
        'U' => (14, "M0 0V13C0 22.5 14 22.5 14 13V0"),
        'V' => (16, "M0 0L8 20L16 0"),
        'W' => (22, "M0 0L5 20L11 3L17 20L22 0"),
        'X' => (14, "M0 0L14 20M14 0L0 20"),
        'Y' => (15, "M0 0L7.5 11L15 0M7.5 11V20"),
        'Z' => (14, "M0 0H14L0 20H14"),
        'a' => (12, "M12 6V20M0 13A6 7 0 0 0 12 13A6 7 0 0 0 0 13Z"),
        'b' => (12, "M0 0V20M0 13A6 7 0 0 0 12 13A6 7 0 0 0 0 13Z"),
        'c' => (11, "M11 8A6.5 7 0 1 0 11 18"),
        'd' => (12, "M12 0V20M0 13A6 7 0 0 0 12 13A6 7 0 0 0 0 13Z"),
        'e' => (12, "M0 13H12A6 7 0 1 0 10.5 17.8"),
        'f' => (9, "M9 0Q3 -.5 3 5V20M0 7H8"),
        'g' => (12, "M12 5V19C12 25 4 25 1 23M0 11A6 6 0 0 0 12 11A6 6 0 0 0 0 11Z"),
        'h' => (11, "M0 0V20M0 12C0 4 11 4 11 12V20"),
        'i' => (2, "M1 7V20M1 .5V1"),
        'j' => (5, "M5 7V20Q5 24 0 24M5 .5V1"),
        'k' => (11, "M0 0V20M10 6L0 15M4 12L11 20"),
        'l' => (4, "M0 0V16Q0 20 4 20"),
        'm' => (18, "M0 6V20M0 11C0 4.5 9 4.5 9 11V20V11C9 4.5 18 4.5 18 11V20"),
        'n' => (11, "M0 6V20M0 12C0 4 11 4 11 12V20"),
        'o' => (13, "M0 13A6.5 7 0 0 0 13 13A6.5 7 0 0 0 0 13Z"),
        'p' => (12, "M0 6V24M0 12.5A6 6.5 0 0 0 12 12.5A6 6.5 0 0 0 0 12.5Z"),
        'q' => (12, "M12 6V24M0 12.5A6 6.5 0 0 0 12 12.5A6 6.5 0 0 0 0 12.5Z"),
        'r' => (8, "M0 6V20M0 13Q1 6 8 6"),
        's' => (10, "M9.5 7.5C7 5 .5 5.5 .5 9.5C.5 14 10 11.5 10 16.5C10 21 2 21 0 18"),
        't' => (9, "M3 1V16Q3 20.5 9 20M0 7H8"),
        'u' => (11, "M11 6V20M11 14C11 22 0 22 0 14V6"),
        'v' => (12, "M0 6L6 20L12 6"),
        'w' => (18, "M0 6L4.5 20L9 8L13.5 20L18 6"),
        'x' => (11, "M0 6L11 20M11 6L0 20"),
        'y' => (12, "M0 6L6 18M12 6L3 24"),
        'z' => (11, "M0 6H11L0 20H11"),
        '0' => (12, "M0 10C0 23.3 12 23.3 12 10S0 -3.3 0 10Z"),
        '1' => (6, "M0 4L6 0V20"),
        '2' => (12, "M0 4C2 -2 12 -1 12 5.5C12 10 5 14 0 20H12"),
        '3' => (12, "M.5 2.5C4 -2 11.5 -.5 11.5 4.5Q11.5 9.5 5 9.5Q12 9.5 12 15C12 21 3 21.5 0 17"),
        '4' => (14, "M10 20V0L0 14H14"),
        '5' => (12, "M11 0H2L1 9C5 6 12 7.5 12 13.5C12 21 3 21.5 0 17"),
        '6' => (12, "M10 .5C3 -1 0 6 0 14A6 6 0 0 0 12 14A6 6 0 0 0 0 14"),
        '7' => (12, "M0 0H12L4 20"),
        '8' => (12, "M6 9.3A5 4.65 0 0 0 6 0A5 4.65 0 0 0 6 9.3A6 5.35 0 0 0 6 20A6 5.35 0 0 0 6 9.3Z"),
        '9' => (12, "M2 19.5C9 21 12 14 12 6A6 6 0 0 0 0 6A6 6 0 0 0 12 6"),
        '+' => (10, "M0 10H10M5 5V15"),
        _ => (11, "M0 4C2 -2 11 -1 11 5C11 9 5.5 9 5.5 13M5.5 19.5V20"),
    }
}

/// Text centred on a point, with capitals as tall as `height` or as near to it as `max_width` allows.
pub(crate) fn lettering(
    text: &str,
    (x, y): (i32, i32),
    (max_width, height): (i32, i32),
    colour: &str,
) -> Html {
    let mut advance = 0.0;
    let glyphs = html! {
        @for (width, strokes) in text.chars().map(glyph) {
            @let left = advance;
            @let () = advance += f32::from(width) + GAP;
            path d=(strokes) transform=[(left > 0.0).then(|| format!("translate({left})"))] {}
        }
    };
    let width = (advance - GAP).max(1.0);
    let scale = (height as f32 / CAPITAL).min(max_width as f32 / width);
    let (left, top) = (x as f32 - scale * width / 2.0, y as f32 - scale * CAPITAL / 2.0);
    html! {
        g transform=(format!("translate({left:.1} {top:.1})scale({scale:.2})"))
            fill="none" stroke=(colour) stroke-width=(PEN) { (glyphs) }
    }
}
