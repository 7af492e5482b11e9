//! SFEN, the FEN of shogi programs: `board side hand ply`, where the first player is `b`.

use std::fmt::Write;

use super::{FenError, Word, board, rights};
use crate::{Position, Rules, Side};

impl Rules {
    /// Reads and checks a position in SFEN, with or without the word `sfen` before it.
    pub fn parse_sfen(&self, sfen: &str) -> Result<Position, FenError> {
        let mut words = Word::all(sfen).skip_while(|word| word.text == "sfen");
        let mut setup = self.empty_setup();
        let first = board::first_word(sfen, &mut words)?;
        board::read(first, self, &mut setup)?;
        let side = words.next().ok_or_else(|| first.error("the side to move must follow the board"))?;
        setup.side = match side.text {
            "b" => Side::White,
            "w" => Side::Black,
            _ => return Err(side.expected("the side to move, `b` or `w`")),
        };
        match words.next() {
            Some(word) if !self.has_hands() && self.grid().parse(word.text).is_some() => {
                setup.extras.strike = Some(word.square(self)?);
            }
            Some(word) => board::read_hands(word, self, &mut setup)?,
            None => {}
        }
        if let Some(word) = words.next() {
            setup.number = word.number::<u32>("the number of the next ply")?.div_ceil(2).max(1);
        }
        if let Some(word) = words.next() {
            return Err(word.expected("the end of the SFEN"));
        }
        setup.unmoved = rights::read(Some("-"), self, &setup, self.start_board());
        self.position(&setup).map_err(|error| FenError { span: 0..sfen.len(), message: error.to_string() })
    }
}

impl Position {
    /// The position in SFEN. A square that forbids a counter-strike takes the place of the hand.
    pub fn sfen(&self) -> String {
        let (rules, setup) = (self.rules(), self.setup());
        let mut hand = setup
            .extras
            .strike
            .filter(|_| !rules.has_hands())
            .map_or(String::new(), |at| rules.grid().name(at));
        for (side, kind, count) in board::hands(rules, &setup) {
            if count > 1 {
                _ = write!(hand, "{count}");
            }
            board::write_id(rules, side, kind, &mut hand);
        }
        let (side, ply) = match setup.side {
            Side::White => ('b', (2 * u64::from(setup.number)).saturating_sub(1)),
            Side::Black => ('w', 2 * u64::from(setup.number)),
        };
        let hand = if hand.is_empty() { "-" } else { &hand };
        format!("{} {side} {hand} {ply}", board::write_board(rules, &setup.board))
    }
}
