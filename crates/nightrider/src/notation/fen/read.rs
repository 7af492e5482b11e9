//! From FEN to a position.

use std::iter::Peekable;

use super::{FenError, Word, board, extras, layout, rights};
use crate::definition::FenField;
use crate::{Occupant, Passed, Position, Rules, Setup, Side, Square};

impl Rules {
    /// Reads and checks a position. With `chess960`, its castling is written in the Chess960 way.
    ///
    /// Fields may be left off the end. Rights without their pieces are dropped, as is an en-passant square where
    /// the game would not record one.
    pub fn parse_fen(&self, fen: &str, chess960: bool) -> Result<Position, FenError> {
        let setup = self.parse_setup(fen, chess960)?;
        self.position(&setup).map_err(|error| FenError { span: 0..fen.len(), message: error.to_string() })
    }

    /// Reads a FEN without asking whether it is a legal position.
    pub fn parse_setup(&self, fen: &str, chess960: bool) -> Result<Setup, FenError> {
        read(self, fen, chess960, false)
    }
}

/// Reads the definition's own start position, where a missing rights field leaves every right open.
pub(crate) fn read_start(rules: &Rules) -> Result<Setup, FenError> {
    read(rules, &rules.definition().start, false, true)
}

fn read(rules: &Rules, fen: &str, chess960: bool, is_start: bool) -> Result<Setup, FenError> {
    let mut words = Word::all(fen).peekable();
    let mut setup = rules.empty_setup();
    setup.chess960 = chess960 || rules.definition().notation.chess960;

    board::read(board::first_word(fen, &mut words)?, rules, &mut setup)?;

    let mut fields = Fields { rules, setup, rights: None, passed: None };
    fields.read(&mut words)?;
    let Fields { mut setup, rights, passed, .. } = fields;
    let corrections = extras::read(words, rules, &mut setup)?;

    let rights = rights.or((!is_start && layout(rules).contains(&FenField::Rights)).then_some("-"));
    let start = if is_start { &setup.board } else { rules.start_board() };
    setup.unmoved = (rights::read(rights, rules, &setup, start) - corrections.moved) | corrections.unmoved;
    setup.passed = match (corrections.passed, passed) {
        (Some(passed), _) => passed,
        (None, Some(word)) => read_passed(word, rules, &setup)?,
        (None, None) => Vec::new(),
    };
    Ok(setup)
}

/// The fields of the layout. Two of them wait until all else is known.
struct Fields<'a> {
    rules: &'a Rules,
    setup: Setup,
    rights: Option<&'a str>,
    passed: Option<Word<'a>>,
}

impl<'a> Fields<'a> {
    fn read(&mut self, words: &mut Peekable<impl Iterator<Item = Word<'a>>>) -> Result<(), FenError> {
        let positional = |word: &Word| !word.text.contains('=') && !word.text.starts_with('+');
        let mut count_limit = None;
        let mut skipped_rights = false;
        for &field in layout(self.rules) {
            let Some(&word) = words.peek().filter(|word| positional(word)) else { break };
            let setup = &mut self.setup;
            match field {
                FenField::Side => {
                    setup.side = match word.text {
                        "w" | "W" => Side::White,
                        "b" | "B" => Side::Black,
                        _ => return Err(word.expected("the side to move, `w` or `b`")),
                    }
                }
                FenField::Rights if word.starts_with_digit() => {
                    skipped_rights = true;
                    continue;
                }
                FenField::Rights => {
                    rights::check(word, self.rules)?;
                    self.rights = Some(word.text);
                }
                FenField::EnPassant if skipped_rights => continue,
                FenField::EnPassant if matches!(word.text, "-" | "0") => {}
                FenField::EnPassant
                    if word.starts_with_digit() && !self.rules.definition().ending.counting.is_empty() =>
                {
                    count_limit = Some(word.number("the limit of the count")?);
                }
                FenField::EnPassant => self.passed = Some(word),
                FenField::Checks => match word.split_once('+') {
                    Some(counts) => setup.extras.checks = extras::pair(counts, "a number of checks")?,
                    None => continue,
                },
                FenField::Clock => setup.clock = word.number("the halfmove clock")?,
                FenField::Move => setup.number = word.number::<u32>("the move number")?.max(1),
                FenField::Die if word.text == "-" => setup.extras.die = None,
                FenField::Die => setup.extras.die = Some(word.number("the face of the die")?),
                FenField::Scores => {
                    words.next();
                    let second = words.peek().ok_or_else(|| word.error("expected two scores, found one"))?;
                    setup.extras.scores = extras::pair((word, *second), "a score")?;
                }
                FenField::Strike if word.starts_with_digit() => continue,
                FenField::Strike if word.text == "-" => {}
                FenField::Strike => setup.extras.strike = Some(word.square(self.rules)?),
            }
            words.next();
        }
        // Programs that know only chess's layout end every FEN with its fields.
        if !layout(self.rules).iter().any(|field| matches!(field, FenField::Clock | FenField::Move)) {
            (0..2).for_each(|_| _ = words.next_if(|word| word.text == "-"));
            if let Some(word) = words.next_if(|word| word.starts_with_digit()) {
                let number = words.next().ok_or_else(|| word.expected("the end of the FEN"))?;
                self.setup.clock = word.number("the halfmove clock")?;
                self.setup.number = number.number::<u32>("the move number")?.max(1);
            }
        }
        if let Some(limit) = count_limit {
            self.setup.extras.count = Some((limit, std::mem::take(&mut self.setup.clock)));
        }
        if let Some(total) = self.rules.checks_to_give()
            && let Some(word) = words.next_if(|word| word.text.starts_with('+'))
        {
            let given = word.part(&word.text[1..]).split_once('+');
            let given = given.ok_or_else(|| word.expected("the checks given, such as `+2+0`"))?;
            let given = extras::pair(given, "a number of checks")?;
            self.setup.extras.checks = crate::BySide::new(|side| total.saturating_sub(given[side]));
        }
        Ok(())
    }
}

/// The rights that an en-passant field gives. Among its squares, an occupied one names the victim, and one
/// that nothing can have passed gives none.
pub(super) fn read_passed(word: Word, rules: &Rules, setup: &Setup) -> Result<Vec<Passed>, FenError> {
    let mut squares: Vec<Square> = Vec::new();
    let mut rest = word.text;
    while !rest.is_empty() {
        let length = rest.ceil_char_boundary(1 + rest.bytes().skip(1).take_while(u8::is_ascii_digit).count());
        let square = rules.grid().parse(&rest[..length]).filter(|square| !squares.contains(square));
        squares.push(square.ok_or_else(|| word.expected("en-passant squares, or `-`"))?);
        rest = &rest[length..];
    }
    let holds_enemy = |square: &Square| matches!(setup.board[square.index()], Occupant::Piece(piece) if piece.side() != setup.side);
    let named = squares.iter().copied().find(holds_enemy);
    let right = |square| Some(Passed { square, victim: named.or_else(|| rules.passer(setup, square))? });
    Ok(squares.iter().copied().filter(|&square| Some(square) != named).filter_map(right).collect())
}
