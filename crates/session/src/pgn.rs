//! A session from PGN and back, with all that the file had besides its moves.

use std::collections::BTreeMap;

use nightrider::notation::pgn::{Pgn, PgnError, Token};
use nightrider::{Game, Move, Rules, Side};

use crate::{RecordedResult, Scoresheet, Session};

/// What the PGN of a session has besides its moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Annotations {
    /// By the index of the record that each follows.
    comments: BTreeMap<usize, String>,
    source: Option<Box<Source>>,
}

/// The record that a session was resumed from.
#[derive(Clone, Debug)]
struct Source {
    pgn: Pgn,
    main_line: Vec<Move>,
}

impl Annotations {
    /// Drops the comments on records that are taken back.
    pub fn truncate(&mut self, records: usize) {
        self.comments.split_off(&records);
    }
}

impl Session<Game> {
    /// Goes on with a game from the end of its main line.
    ///
    /// Its result stands until a move is taken back or the game is [reopened](Session::reopen).
    /// [`Session::pgn`] writes it again with its tags, comments and variations.
    pub fn resume(pgn: Pgn, rules: &Rules, seed: u64) -> Result<Session<Game>, PgnError> {
        let game = pgn.game(rules)?;
        let main_line = game.records().iter().map(|record| record.mv).collect();
        let mut session = Session::with_result(game, recorded_result(&pgn, rules), seed);
        session.annotations.source = Some(Box::new(Source { pgn, main_line }));
        Ok(session)
    }
}

fn recorded_result(pgn: &Pgn, rules: &Rules) -> Option<RecordedResult> {
    let winner = match pgn.result() {
        "1-0" => Some(Side::White),
        "0-1" => Some(Side::Black),
        "1/2-1/2" => None,
        _ => return None,
    };
    let result = winner.map_or("Draw".into(), |side| format!("{} wins", rules.side_name(side)));
    Some(RecordedResult { winner, code: "recorded".into(), text: format!("{result}, as recorded") })
}

impl<R: Scoresheet> Session<R> {
    /// Adds to the comment that PGN has after the record with this index, as a clock's reading.
    pub fn comment(&mut self, record: usize, text: &str) {
        let comments = self.annotations.comments.entry(record);
        comments.and_modify(|comment| *comment = format!("{comment} {text}")).or_insert_with(|| text.into());
    }

    /// The game in PGN, ending in a blank line. A position that cannot be judged has the result `*`.
    ///
    /// A [resumed](Session::resume) game keeps its own tags, and takes from `tags` only those that it lacks.
    /// Those of its moves that were taken back become a variation. Only such a game can fail to be written, if
    /// its moves cannot be traced again.
    pub fn pgn(&self, tags: &[(&str, &str)]) -> Result<String, PgnError> {
        let result = self.end().ok().flatten().map_or("*", |end| end.score());
        let Annotations { comments, source } = &self.annotations;
        let Some(source) = source else {
            let tags = [tags, &[("Result", result)]].concat();
            return Ok(self.game().to_pgn_with(&tags, |record| comments.get(&record).cloned()));
        };
        let records = self.game().records();
        let kept = records.iter().zip(&source.main_line).take_while(|(record, mv)| record.mv == **mv).count();
        let has_same_moves = kept == records.len() && kept == source.main_line.len();
        let is_outdated = |name: &str| {
            let is = |other: &str| name.eq_ignore_ascii_case(other);
            is("Result")
                || is("PlyCount") && !has_same_moves
                || is("Termination") && (!has_same_moves || result != source.pgn.result())
        };
        let own = source.pgn.tags().filter(|(name, _)| !is_outdated(name));
        let added = tags.iter().copied().filter(|(name, _)| source.pgn.tag(name).is_none());
        let tags: Vec<_> = own.chain(added).chain([("Result", result)]).collect();

        let plies = source.plies();
        let dropped = plies[1 + kept..].concat();
        let dropped_as_text = as_text(&dropped);
        let mut tokens = plies[0].clone();
        for (index, record) in records.iter().enumerate() {
            match index < kept {
                true => tokens.extend(&plies[1 + index]),
                false => tokens.push(Token::Move(&record.uci)),
            }
            tokens.extend(comments.get(&index).map(|comment| Token::Comment(comment)));
            // A variation is an alternative to a move. Where nothing has been played in place of the dropped
            // moves, it begins with the last move again.
            if !dropped.is_empty() && index == kept.min(records.len() - 1) {
                let again = (index < kept).then_some(Token::Move(&record.uci));
                tokens.extend([Token::Open].iter().chain(&again).chain(&dropped).chain(&[Token::Close]));
            }
        }
        if !dropped.is_empty() && records.is_empty() {
            tokens.push(Token::Comment(&dropped_as_text));
        }
        Pgn::new(tags, tokens).export(self.rules())
    }
}

impl Source {
    /// What comes before the first move, and then each move of the main line with its glyphs, comments and
    /// variations.
    fn plies(&self) -> Vec<Vec<Token<'_>>> {
        let (mut plies, mut ply, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        for token in self.pgn.tokens() {
            match token {
                Token::Move(_) if depth == 0 => plies.push(std::mem::take(&mut ply)),
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            ply.push(token);
        }
        // A file can end inside a variation, which would then swallow the moves that are added.
        ply.extend(std::iter::repeat_n(Token::Close, depth));
        plies.push(ply);
        plies
    }
}

/// Movetext as a comment, for a game that has no move left to hang a variation on.
fn as_text(tokens: &[Token]) -> String {
    let word = |token: &Token| match *token {
        Token::Move(text) | Token::Comment(text) => text.into(),
        Token::Nag(nag) => format!("${nag}"),
        Token::Open => "(".into(),
        Token::Close => ")".into(),
    };
    tokens.iter().map(word).collect::<Vec<String>>().join(" ")
}
