//! Writes games in PGN's export format.

use std::fmt::Write;

use super::{Pgn, PgnError, RESULTS, Token, variant};
use crate::{Game, Outcome, Position, Rules, Side};

const WIDTH: usize = 79;

/// The tags that every game has, in their order, with their values when unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

impl Game {
    /// The game in PGN, ending in a blank line.
    ///
    /// `Variant` and `FEN` are added where they are needed. A `Result` among the tags, as after a resignation,
    /// stands in for [`Game::result`].
    pub fn to_pgn(&self, tags: &[(&str, &str)]) -> String {
        self.to_pgn_with(tags, |_| None)
    }

    /// The same, with a comment after any move, by its index in [`Game::records`].
    pub fn to_pgn_with(
        &self,
        tags: &[(&str, &str)],
        mut comment: impl FnMut(usize) -> Option<String>,
    ) -> String {
        let given = value(tags, "Result").filter(|result| RESULTS.contains(result));
        let result = given.unwrap_or(self.result().map_or("*", Outcome::score));
        let mut writer = Writer::new(self.start(), tags, result);
        for (index, record) in self.records().iter().enumerate() {
            writer.play(record.number, record.side, &record.san);
            if let Some(comment) = comment(index) {
                writer.comment(&comment);
            }
        }
        writer.finish(result)
    }
}

impl Pgn {
    /// The whole game, with its tags, comments and variations, in the export format and with its moves in SAN.
    pub fn export(&self, rules: &Rules) -> Result<String, PgnError> {
        let start = self.start(rules)?;
        let mut writer = Writer::new(&start, &self.tags().collect::<Vec<_>>(), self.result());
        let replay = self.walk(start, |token, position, step| match token {
            Token::Move(_) => {
                let mut san = String::new();
                match step {
                    Some(mv) => position.write_san(mv, &mut san),
                    None => san += "--",
                }
                writer.play(position.number(), position.side(), &san);
            }
            Token::Comment(text) => writer.comment(text),
            Token::Nag(nag) => writer.word(&format!("${nag}")),
            Token::Open => writer.bracket("("),
            Token::Close => writer.bracket(")"),
        });
        replay.error.map_or_else(|| Ok(writer.finish(self.result())), Err)
    }
}

fn value<'a>(tags: &[(&str, &'a str)], name: &str) -> Option<&'a str> {
    tags.iter().rfind(|(other, _)| other.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
}

struct Writer {
    text: String,
    line_start: usize,
    /// The number of the move just written, unless something has come between.
    number: Option<u32>,
}

impl Writer {
    fn new(start: &Position, tags: &[(&str, &str)], result: &str) -> Writer {
        let mut own: Vec<_> =
            ROSTER.map(|(name, unknown)| (name, value(tags, name).unwrap_or(unknown))).into();
        own.push(("Result", result));
        let tag = value(tags, "Variant").or(variant::tag(start));
        own.extend(tag.map(|name| ("Variant", name)));
        let fen = start.full_fen();
        if fen != start.rules().start().full_fen() || start.is_chess960() {
            // Other programs do not know this field, so it stays only where nothing else says the same.
            let plain = fen.trim_end_matches(" chess960=1");
            let is_implied = variant::implies_chess960(start.rules(), tag, plain);
            own.extend([("SetUp", "1"), ("FEN", if is_implied { plain } else { &fen })]);
        }
        let is_placed = |name: &str| {
            let placed = ROSTER.iter().map(|&(name, _)| name).chain(["Result", "Variant", "SetUp", "FEN"]);
            placed.into_iter().any(|other| other.eq_ignore_ascii_case(name))
        };
        let mut text = String::new();
        for (name, value) in own.iter().chain(tags.iter().filter(|(name, _)| !is_placed(name))) {
            let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && !"_+#=:-".contains(c), "_");
            let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
            _ = writeln!(text, "[{} \"{value}\"]", if name.is_empty() { "_" } else { &name });
        }
        text.push('\n');
        Writer { line_start: text.len(), text, number: None }
    }

    fn word(&mut self, word: &str) {
        let column = self.text.len() - self.line_start;
        // At the start of a line, readers take these for an escape and a tag.
        if column > 0 && column + 1 + word.len() > WIDTH && !word.starts_with(['%', '[']) {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if column > 0 {
            self.text.push(' ');
        }
        self.text += word;
    }

    fn play(&mut self, number: u32, side: Side, san: &str) {
        match side {
            _ if self.number.replace(number) == Some(number) => self.word(san),
            Side::White => self.word(&format!("{number}. {san}")),
            Side::Black => self.word(&format!("{number}... {san}")),
        }
    }

    fn bracket(&mut self, bracket: &str) {
        self.word(bracket);
        self.number = None;
    }

    fn comment(&mut self, comment: &str) {
        // PGN has no way to escape the brace.
        let comment = comment.replace('}', ")").replace(|c: char| c.is_control(), " ");
        self.word("{");
        let mut rest = comment.trim();
        while !rest.is_empty() {
            let command =
                rest.starts_with("[%").then(|| rest.bytes().take(WIDTH).position(|byte| byte == b']'));
            let unbroken = command.flatten().unwrap_or(0);
            let (word, after) =
                rest.split_at(rest[unbroken..].find(' ').map_or(rest.len(), |space| unbroken + space));
            self.word(word);
            rest = after.trim_start();
        }
        self.bracket("}");
    }

    fn finish(mut self, result: &str) -> String {
        self.word(result);
        self.text + "\n\n"
    }
}
