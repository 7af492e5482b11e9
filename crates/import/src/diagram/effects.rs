//! `captureMatrix` and `spell`, as far as their meaning is known.

use nightrider::definition::*;

use super::Diagram;
use super::settings::number;
use crate::findings::{Bad, Read};

/// What a type's move does, by what it lands on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Plain,
    Forbidden,
    Blast,
    /// The mover disappears with its victim.
    Kamikaze,
    Becomes(usize),
}

/// The cells for an empty square and then for each enemy type, and the row's text.
type Row<'a> = (Vec<Cell>, &'a str);

/// Splits off the number at the start of a text, which is 1 if there is none.
fn count(text: &str, most: usize) -> Read<'_, (usize, &str)> {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    Ok((if digits.is_empty() { 1 } else { number(digits, 1..=most as i32)? as usize }, rest))
}

impl<'a> Diagram<'a> {
    pub(super) fn capture_matrix(&self, game: &mut Definition) -> Read<'a, ()> {
        if let Some(other) = self.settings.value("atomicCapture").filter(|&value| value != "0") {
            return Err(Bad(other, format!("only `atomicCapture=0` is supported, not `{other}`")));
        }
        let area = self.settings.value("blastZone").unwrap_or("K");
        for (mover, (cells, text)) in self.rows()?.into_iter().enumerate() {
            let victims =
                |wanted| self.ids((0..self.types.len()).filter(|victim| cells[victim + 1] == wanted));
            if cells[0] == Cell::Forbidden {
                return Err(Bad(
                    text,
                    "forbidding quiet moves is not supported; give the piece `c` moves".into(),
                ));
            }
            let cannot_capture = &mut game.pieces[mover].cannot_capture.0;
            let newly_spared: Vec<_> =
                victims(Cell::Forbidden).0.into_iter().filter(|id| !cannot_capture.contains(id)).collect();
            cannot_capture.extend(newly_spared);
            for (cell, area, survivors) in
                [(Cell::Blast, area, self.ids([mover])), (Cell::Kamikaze, "", List::default())]
            {
                let taking = victims(cell);
                let taking = if taking.len() == self.types.len() { Blast::default().taking } else { taking };
                let (by, quiet) = (self.ids([mover]), cells[0] == cell);
                if cells.contains(&cell) {
                    game.blasts.0.push(Blast {
                        by,
                        taking,
                        quiet,
                        area: area.into(),
                        survivors,
                        ..Blast::default()
                    });
                }
            }
            game.pieces[mover].promotes.0.extend(self.change_of_type(mover, &cells, text)?);
        }
        Ok(())
    }

    fn change_of_type(&self, mover: usize, cells: &[Cell], text: &'a str) -> Read<'a, Option<Promotion>> {
        let changes = |cell: &Cell| matches!(*cell, Cell::Becomes(target) if target != mover);
        let Some(&change @ Cell::Becomes(target)) = cells.iter().find(|cell| changes(cell)) else {
            return Ok(None);
        };
        if cells[1..].iter().any(|&cell| cell != change && cell != Cell::Forbidden)
            || changes(&cells[0]) && cells[0] != change
        {
            return Err(Bad(text, "a change of type that depends on the victim is not supported".into()));
        }
        Ok(Some(Promotion {
            to: self.ids([target]),
            zone: Sided::Both("all".into()),
            on_capture: cells[0] != change,
            style: PromotionStyle::Automatic,
            ..Promotion::default()
        }))
    }

    fn rows(&self) -> Read<'a, Vec<Row<'a>>> {
        let mut rows: Vec<Row> = Vec::new();
        for text in self.settings.value("captureMatrix").into_iter().flat_map(|matrix| matrix.split('/')) {
            match (text.strip_prefix('"'), rows.last().cloned()) {
                (Some(rest), Some(previous)) => match count(rest, self.types.len())? {
                    (copies, "") => rows.resize(rows.len() + copies, previous),
                    (_, rest) => return Err(Bad(rest, "expected `/` after a repeated row".into())),
                },
                _ => rows.push((self.cells(text)?, text)),
            }
            if rows.len() > self.types.len() && !text.is_empty() {
                return Err(Bad(
                    text,
                    format!("there are more rows than the {} piece types", self.types.len()),
                ));
            }
            rows.truncate(self.types.len());
        }
        Ok(rows)
    }

    fn cells(&self, mut text: &'a str) -> Read<'a, Vec<Cell>> {
        let columns = self.types.len() + 1;
        let mut cells = Vec::new();
        while let Some(symbol) = text.matches(|_| true).next() {
            let after = &text[symbol.len()..];
            let (cell, after) = match (symbol, self.leading_id(text)) {
                (".", _) => (Cell::Plain, after),
                ("!" | "?", _) => (Cell::Forbidden, after),
                ("@", _) => (Cell::Blast, after),
                ("0", _) => (Cell::Kamikaze, after),
                (_, Some((index, after))) => (Cell::Becomes(index), after),
                _ => {
                    return Err(Bad(
                        symbol,
                        format!("the symbol `{symbol}` of `captureMatrix` is not supported"),
                    ));
                }
            };
            let copies;
            (copies, text) = count(after, 2 * columns)?;
            if cell != Cell::Plain && cells.len() + copies > columns {
                return Err(Bad(
                    symbol,
                    "columns of `captureMatrix` for friendly pieces are not supported".into(),
                ));
            }
            cells.resize(columns.min(cells.len() + copies), cell);
        }
        cells.resize(columns, Cell::Plain);
        Ok(cells)
    }

    pub(super) fn spell(&self, game: &mut Definition) -> Read<'a, ()> {
        let Some(name) = self.settings.value("spell").filter(|name| !name.is_empty()) else { return Ok(()) };
        let effect = match name {
            "freeze" => SpellEffect::Freeze,
            "burn" => SpellEffect::Burn,
            "protect" => SpellEffect::Protect,
            _ => {
                return Err(Bad(
                    name,
                    format!("the spell `{name}` is not supported; `freeze`, `burn` and `protect` are"),
                ));
            }
        };
        let no_caster =
            || Bad(name, "a spell needs `trackPieces`, the number of the type that casts it".into());
        let first = self.type_number(self.settings.value("trackPieces").ok_or_else(no_caster)?)?;
        let casters =
            self.settings.number("trackedTypes", 1..=(self.types.len() - first) as i32, 1)? as usize;
        let area = self.settings.value("spellZone").unwrap_or("K").into();
        game.spells.0.push(Spell { by: self.ids(first..first + casters), area, effect });
        Ok(())
    }
}
