//! Damages text, in the ways that find faults in parsers.

use std::ops::Range;

use nightrider::Rng;

const NUMBERS: &str = "0|1|2|3|9|10|25|26|27|64|127|128|255|256|676|32767|32768|65534|65535|65536|2147483647|\
    4294967295|4294967296|9223372036854775807|18446744073709551616|-1|-128|00|1.5|1e308|nan|inf";
const SIGNS: &str = "aekKQPWNOxz019 \t\n\r\0+-=@*/\\~,.:;!?#$%&^_|'\"()[]{}<>éßİ½٣♘ม\u{a0}\u{feff}\u{2028}𝄞";

/// Picks one of the words between bars.
pub fn pick<'a>(rng: &mut Rng, choices: &'a str) -> &'a str {
    rng.choice(choices.split('|').collect::<Vec<_>>()).unwrap()
}

/// Makes one to four changes, taking new material from the text itself and from `donor`.
pub fn mutate(rng: &mut Rng, text: &str, donor: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..[1, 1, 1, 2, 2, 4][rng.usize(..6)] {
        let (place, new) = change(rng, &text, donor);
        text.replace_range(place, &new);
    }
    text
}

fn change(rng: &mut Rng, text: &str, donor: &str) -> (Range<usize>, String) {
    let within: fn(char) -> bool = match rng.u8(..5) {
        0 | 1 => |_| false,
        2 => char::is_alphanumeric,
        3 => |c| !c.is_whitespace(),
        _ => |c| c != '\n',
    };
    let place = part(rng, text, within);
    let before = place.start..place.start;
    let sign = rng.choice(SIGNS.chars().collect::<Vec<_>>()).unwrap().to_string();
    match rng.u8(..16) {
        0 | 1 => (place, String::new()),
        2 => (place, sign),
        3 | 4 => (before, sign),
        5 | 6 => (place, text[part(rng, text, within)].into()),
        7 | 8 => (place, donor[part(rng, donor, within)].into()),
        9 => (before, donor[part(rng, donor, within)].into()),
        10 if place.len() < 500 => (before, text[place].repeat([1, 2, 30, 300][rng.usize(..4)])),
        11 => (place.clone(), text[place].to_uppercase()),
        12 => (place.start..text.len(), String::new()),
        _ => {
            let digits: Vec<_> = text.match_indices(|c: char| c.is_ascii_digit()).collect();
            let number = rng.choice(digits).map(|(at, _)| widen(text, at, |c| c.is_ascii_digit()));
            (number.unwrap_or(before), pick(rng, NUMBERS).into())
        }
    }
}

fn part(rng: &mut Rng, text: &str, within: fn(char) -> bool) -> Range<usize> {
    widen(text, text.floor_char_boundary(rng.usize(..=text.len())), within)
}

/// The character at `at`, and those around it that are `within` the same part.
fn widen(text: &str, at: usize, within: fn(char) -> bool) -> Range<usize> {
    let next = text.ceil_char_boundary(at + 1);
    text[..at].trim_end_matches(within).len()..text.len() - text[next..].trim_start_matches(within).len()
}
