//! Lines, blocks and chains of pieces.

use super::goals::Aim;
use crate::board::Grid;
use crate::board::compass::{Compass, UP};
use crate::board::{Bits, BySide, Side, SquareSet};
use crate::definition::Axis;

pub(super) enum Shape {
    Line(u8),
    Aligned(u8),
    Block(u8),
    /// For each side, the two zones to join.
    Chain(Box<BySide<[SquareSet; 2]>>),
}

pub(super) struct Pattern {
    shape: Shape,
    /// One of each pair of opposite directions.
    directions: Vec<usize>,
}

impl Pattern {
    pub fn new(shape: Shape, along: Option<&[Axis]>) -> Pattern {
        let axes = [(0, Axis::Ranks), (2, Axis::Files), (4, Axis::Diagonals), (6, Axis::Diagonals)];
        let wanted = axes.into_iter().filter(|(_, axis)| along.is_none_or(|along| along.contains(axis)));
        Pattern { shape, directions: wanted.map(|(direction, _)| direction).collect() }
    }

    pub fn aim(&self) -> Aim {
        let steps = self.directions.iter().map(|&direction| Grid::STEPS[direction]).collect();
        match self.shape {
            Shape::Line(length) => Aim::Line(length, steps),
            Shape::Aligned(count) => Aim::Aligned(count, steps),
            Shape::Block(size) => Aim::Block(size),
            Shape::Chain(_) => Aim::Connect,
        }
    }

    #[inline(always)]
    pub fn is_in<B: Bits>(&self, compass: &Compass, pieces: B, side: Side) -> bool {
        let run = |pieces: B, direction, length: u8| {
            (1..length).fold(pieces, |ends, _| compass.step(ends, direction) & pieces)
        };
        match &self.shape {
            &Shape::Line(length) => {
                self.directions.iter().any(|&direction| run(pieces, direction, length).any())
            }
            &Shape::Block(size) => run(run(pieces, 0, size), UP, size).any(),
            &Shape::Aligned(count) => self.directions.iter().any(|&direction| {
                let on_line =
                    |start| compass.flood(B::only(start), B::FULL, direction..direction + 1) & pieces;
                pieces.squares().any(|start| on_line(start).count() >= count.into())
            }),
            Shape::Chain(zones) => {
                let [from, to] = &zones[side];
                let both_ways = self.directions.iter().flat_map(|&direction| [direction, direction + 1]);
                (pieces & B::of(to)).any()
                    && (compass.flood(B::of(from), pieces, both_ways) & B::of(to)).any()
            }
        }
    }
}
