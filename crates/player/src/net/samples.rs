//! Positions with the scores that a search found for them, to learn from.

use nightrider::{BySide, Side, Square};
use serde::{Deserialize, Serialize};

use super::Bound;
use super::inputs::{Inputs, NO_ROW, Royals};
use super::value::CENTIPAWNS;

/// The chance of winning that a score stands for, with a draw as half.
pub fn winning_chance(centipawns: i32) -> f32 {
    1.0 / (1.0 + (-centipawns as f32 / CENTIPAWNS).exp())
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    /// The codes that are not 0, each after its slot.
    codes: Box<[[u16; 2]]>,
    royals: [Option<u16>; 2],
    black_moves: bool,
    /// The pieces and walls on the board.
    pub pieces: u16,
    /// What each of the derived terms' scales is multiplied by, for the mover.
    pub terms: Box<[[i16; 2]]>,
    /// The mover's chance of winning.
    pub target: f32,
    /// [`Bound::None`] marks the position that was searched, whose target the rest of its game can improve.
    pub bound: Bound,
}

impl Sample {
    pub(crate) fn new(
        (codes, pieces): (&[u16], usize),
        royals: Royals,
        mover: Side,
        terms: &[[i16; 2]],
        score: i32,
        bound: Bound,
    ) -> Sample {
        let mut present = Vec::with_capacity(codes.iter().filter(|&&code| code != 0).count());
        present.extend((0..).zip(codes).filter(|(_, code)| **code != 0).map(|(slot, &code)| [slot, code]));
        Sample {
            codes: present.into(),
            royals: royals.0.map(|royal| royal.map(|royal| royal.index() as u16)),
            black_moves: mover == Side::Black,
            pieces: pieces as u16,
            terms: terms.into(),
            target: winning_chance(score),
            bound,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Sample>() + size_of_val(&*self.codes) + size_of_val(&*self.terms)
    }

    /// Reads from each of its parts, to bring them into the cache.
    #[inline(always)]
    pub fn touch(&self) {
        let firsts = self
            .codes
            .iter()
            .step_by(16)
            .map(|code| code[0])
            .chain(self.terms.iter().step_by(16).map(|term| term[0] as u16));
        std::hint::black_box(firsts.fold(0, |all, first| all ^ first));
    }

    /// Sets `rows` to those of the mover's inputs and of the waiter's.
    #[inline(always)]
    pub fn rows(&self, inputs: &Inputs, mirrored: bool, rows: &mut [Vec<usize>; 2]) {
        let royals = BySide(self.royals.map(|royal| royal.map(|index| Square::from_index(index.into()))));
        let mover = Side::BOTH[usize::from(self.black_moves)];
        for (rows, viewer) in rows.iter_mut().zip([mover, !mover]) {
            let view = inputs.view(viewer, royals[viewer], mirrored);
            rows.resize(2 * self.codes.len() + 2, NO_ROW);
            rows[0] = view.bias_row;
            let mut length = 1;
            for &[slot, code] in &self.codes {
                for row in view.rows(slot.into(), code) {
                    rows[length] = row;
                    length += usize::from(row != NO_ROW);
                }
            }
            rows.truncate(length);
        }
    }
}
