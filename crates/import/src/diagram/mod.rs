//! The text of an Interactive Diagram, as chessvariants.com uses it to define playable games.

mod effects;
mod lines;
mod mobility;
mod pieces;
mod promotion;
mod settings;

use std::collections::BTreeSet;
use std::ops::Range;

use nightrider::definition::*;

use crate::findings::{Bad, Findings, Read, span_in};
use crate::region::{Board, board_field, sided};
use lines::Line;
use pieces::{PieceType, Placed};
use settings::Settings;

const QUIET_MOVES: u16 = 50;

/// All that a text says. Types are indices into `types`.
struct Diagram<'a> {
    text: &'a str,
    board: Board,
    symmetry: Symmetry,
    types: Vec<PieceType<'a>>,
    /// By rank and file.
    squares: Vec<Vec<Option<Placed>>>,
    settings: Settings<'a>,
}

pub fn document(source: &Source) -> Result<Document, LoadError> {
    let text = &*source.text;
    let mut findings = Findings::default();
    let diagram = Diagram::read(text, &mut findings);
    if diagram.types.is_empty() && !findings.has_errors() {
        findings.error(0..0, "there is no piece line here, such as `knight:N:N::b1,g1`");
    }
    let mut game = Definition { name: source.stem().unwrap_or("custom").into(), ..Definition::default() };
    if !diagram.types.is_empty() {
        diagram.translate(&mut game, &mut findings);
    }
    let mut document = Document::new(game, source.clone());
    document.warnings = findings.finish(source)?;
    diagram.place_keys(&mut document);
    Ok(document)
}

impl<'a> Diagram<'a> {
    fn read(text: &'a str, findings: &mut Findings) -> Diagram<'a> {
        let mut diagram = Diagram {
            text,
            board: Board { files: 8, ranks: 8, first_rank: 1 },
            symmetry: Symmetry::Mirror,
            types: Vec::new(),
            squares: Vec::new(),
            settings: Settings::default(),
        };
        for line in lines::of(text, findings) {
            let read = match line {
                _ if findings.is_full() => break,
                Line::Setting { key, value } => diagram.set(key, value),
                Line::Piece(line) => diagram.add_piece(line, findings),
            };
            findings.report(text, read);
        }
        diagram.assign_ids();
        diagram
    }

    fn translate(&self, game: &mut Definition, findings: &mut Findings) {
        game.board = self.board.size();
        game.holes = self.holes();
        game.start = self.start();
        game.notation.first_rank = self.board.first_rank;
        game.ending.quiet_moves = QUIET_MOVES;
        game.pieces = self.types.iter().map(|piece| (piece.id.clone(), piece.definition())).collect();
        let steps = [
            Self::royals,
            Self::hands,
            Self::promotions,
            Self::morphs,
            Self::keep,
            Self::ends,
            Self::trades,
            Self::castle_flip,
            Self::shuffle,
            Self::capture_matrix,
            Self::spell,
        ];
        for step in steps {
            findings.report(self.text, step(self, game));
        }
        if let Some(zonal) = self.settings.value("zonal").filter(|&value| value != "0") {
            findings.warn(
                self.span(zonal),
                "the page confines pieces by a script, which is not part of this text",
            );
        }
        if !findings.has_errors() {
            let measured = self.apply_mobility(game, findings);
            findings.report(self.text, measured);
        }
    }

    fn span(&self, part: &str) -> Range<usize> {
        span_in(self.text, part)
    }

    fn place_keys(&self, document: &mut Document) {
        document.place(&[], self.span(self.types[0].name));
        for piece in &self.types {
            document.place(&["pieces", &piece.id], self.span(piece.name));
        }
        for (path, key) in [("blasts", "blastZone"), ("spells", "spellZone"), ("shuffle", "shuffle")] {
            if let Some(value) = self.settings.value(key) {
                document.place(&[path], self.span(value));
            }
        }
    }

    fn ids(&self, types: impl IntoIterator<Item = usize>) -> Pieces {
        let mut types: Vec<_> = types.into_iter().collect();
        types.sort_unstable();
        types.dedup();
        List(types.into_iter().map(|index| self.types[index].id.clone()).collect())
    }

    /// A FEN with no rights field, since every piece starts unmoved.
    fn start(&self) -> String {
        let symbol = |side: usize, index: usize| {
            let id = &self.types[index].id;
            let id = if side == 0 { id.to_uppercase() } else { id.clone() };
            if id.len() > 1 { format!("({id})") } else { id }
        };
        let square = |placed: &Option<Placed>| match (*placed)? {
            Placed::Hole => Some("*".to_owned()),
            Placed::Piece { side, index } => Some(symbol(side, index)),
        };
        let board =
            board_field(self.squares.iter().rev().map(|rank| rank.iter().map(square).collect::<Vec<_>>()));
        let held = |side: usize| {
            self.types
                .iter()
                .enumerate()
                .rev()
                .map(move |(index, piece)| symbol(side, index).repeat(piece.hand[side].into()))
        };
        let hand: String = held(0).chain(held(1)).collect();
        if hand.is_empty() { format!("{board} w") } else { format!("{board}[{hand}] w") }
    }

    fn royals(&self, game: &mut Definition) -> Read<'a, ()> {
        let mut royals = Vec::new();
        for value in self.settings.values("royal") {
            if value.starts_with(|first: char| first.is_alphabetic() || first == '+') {
                royals.extend(self.run_of_ids(value, "")?.into_iter().map(|(_, index)| index));
            } else {
                royals.push(self.type_number(value)?);
            }
        }
        if royals.is_empty() {
            royals.push(self.types.len() - 1);
        }
        royals.into_iter().for_each(|index| game.pieces[index].royal = true);
        Ok(())
    }

    /// Which royals a side must keep. That is left unsaid where no side can have two.
    fn keep(&self, game: &mut Definition) -> Read<'a, ()> {
        let bits = self.settings.number("extinction", 0..=3, 3)?;
        let is_royal = |index: usize| game.pieces[index].royal;
        let can_gain_royal =
            game.pieces.values().flat_map(|piece| piece.promotes.iter()).flat_map(|rule| rule.to.iter());
        let has_several = |side: usize| {
            let on_board = self.placed().filter(|&(owner, index)| owner == side && is_royal(index)).count();
            let held =
                self.types.iter().enumerate().any(|(index, piece)| is_royal(index) && piece.hand[side] > 0);
            on_board > 1 || held
        };
        if (0..2).any(has_several) || can_gain_royal.into_iter().any(|id| game.pieces[id].royal) {
            game.check.keep = sided([1, 2].map(|bit| if bits & bit == 0 { Keep::All } else { Keep::Last }));
        }
        Ok(())
    }

    fn hands(&self, game: &mut Definition) -> Read<'a, ()> {
        let holdings = self.settings.number("holdingsType", -99..=1, 0)?;
        let is_shogi_style = self.promotion_offset()? != 0;
        game.hands.captured = match holdings {
            0 => Captured::Nobody,
            1 => Captured::Owner,
            _ => Captured::Captor,
        };
        game.hands.keep_promotion = holdings != 0 && !(holdings == -1 && is_shogi_style);
        game.hands.drops = holdings < 0;
        game.hands.waiting = self.settings.switch("autoGate")?.then(|| Sided::Both("first-rank".into()));
        Ok(())
    }

    fn ends(&self, game: &mut Definition) -> Read<'a, ()> {
        // The word is the result for the side that gives stalemate.
        game.ending.stalemate = match self.settings.value("stalemate") {
            None | Some("draw") => Wdl::Draw,
            Some("win") => Wdl::Loss,
            Some("loss") => Wdl::Win,
            Some(other) => {
                return Err(Bad(other, format!("expected `draw`, `win` or `loss`, not `{other}`")));
            }
        };
        let mut material = Vec::new();
        for value in self.settings.values("baring") {
            match value {
                "0" => material.extend((0..self.types.len()).filter(|&index| !game.pieces[index].royal)),
                _ => material.push(self.type_number(value)?),
            }
        }
        if !material.is_empty() {
            let bare =
                Condition { extinct: Some(self.ids(material)), board_only: true, ..Condition::default() };
            let draw = Condition { opponent_at_most: Some(0), ..bare.clone() };
            let loss = Condition { opponent_at_least: 1, reply: true, ..bare };
            game.goals.0.push(Goal { loss: Some(loss), ..Goal::default() });
            game.goals.0.push(Goal { draw: Some(draw), ..Goal::default() });
        }
        Ok(())
    }

    fn marked(&self, key: &str) -> Read<'a, BTreeSet<usize>> {
        self.settings.values(key).map(|value| self.type_number(value)).collect()
    }

    fn trades(&self, game: &mut Definition) -> Read<'a, ()> {
        self.marked("iron")?.into_iter().for_each(|index| game.pieces[index].iron = true);
        let unnumbered = self.marked("antiTrade")?;
        for (index, piece) in self.types.iter().enumerate() {
            let shares_group = |other: &usize| {
                self.types[*other].trade_groups.iter().any(|group| piece.trade_groups.contains(group))
                    || unnumbered.contains(&index) && unnumbered.contains(other)
            };
            game.pieces[index].cannot_capture = self.ids((0..self.types.len()).filter(shares_group));
        }
        let (protected, strike) =
            (self.ids(self.marked("protected")?), self.ids(self.marked("counterStrike")?));
        let trade = |pieces: &Pieces| Trade {
            pieces: pieces.clone(),
            protected: *pieces == protected,
            counter_strike: *pieces == strike,
            ..Trade::default()
        };
        game.trades
            .0
            .extend([&protected, &strike].into_iter().filter(|pieces| !pieces.is_empty()).map(trade));
        game.trades.0.dedup();
        Ok(())
    }

    fn shuffle(&self, game: &mut Definition) -> Read<'a, ()> {
        for group in
            self.settings.value("shuffle").unwrap_or_default().split(',').filter(|group| !group.is_empty())
        {
            let members = self.run_of_ids(group.trim(), "!:")?;
            let with = |mark: &str| {
                self.ids(members.iter().filter(|(marks, _)| marks.contains(mark)).map(|&(_, index)| index))
            };
            let black = self.symmetry;
            game.shuffle.0.push(Shuffle {
                pieces: with(""),
                opposite_colours: with("!"),
                symmetric: with(":"),
                black,
            });
        }
        Ok(())
    }
}
