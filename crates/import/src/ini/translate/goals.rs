//! The conditions that end a game at once, in the order in which Fairy-Stockfish tests them.

use nightrider::Side;
use nightrider::definition::*;

use super::{SIDES, Translator, pair_up};
use crate::ini::piece_types::{Type, Types};

fn goal(verdict: Wdl, side: Option<Side>, condition: Condition) -> Goal {
    let under = |wanted| (verdict == wanted).then(|| condition.clone());
    Goal { win: under(Wdl::Win), loss: under(Wdl::Loss), draw: under(Wdl::Draw), side }
}

impl Translator<'_> {
    pub(super) fn goals(&self) -> Vec<Goal> {
        let options = self.options;
        let mut goals = [self.extinction(), self.flags(), self.castling_goals()].concat();
        if options.check_counting {
            let checks = Some(self.start.checks[0].max(self.start.checks[1]));
            goals.push(goal(Wdl::Win, None, Condition { checks, ..Condition::default() }));
        }
        goals.extend(self.connections());
        goals
    }

    fn extinction(&self) -> Vec<Goal> {
        let options = self.options;
        let Some(verdict) = options.extinction_value.filter(|_| !options.pseudo_royal || options.blast)
        else {
            return Vec::new();
        };
        let listed = options.extinction_types.without(Types::ANY);
        if let Some(lost) = listed.iter().find(|&kind| !options.has(kind)) {
            let message =
                format!("`extinctionPieceTypes` still holds `{}`, which this game has removed", lost.key());
            self.warn("extinctionPieceTypes", message);
        }
        let total = options.extinction_types.has_any_mark().then_some(Types::ANY);
        let groups =
            total.into_iter().chain(Some(options.declared(listed)).filter(|types| !types.is_empty()));
        let condition = |types: Types| Condition {
            extinct: Some(self.ids_or_any(types)),
            at_most: options.extinction_count,
            each: types.iter().count() > 1,
            opponent_at_least: options.extinction_opponent_count,
            reply: options.extinction_claim,
            ..Condition::default()
        };
        groups.map(|types| goal(verdict, None, condition(types))).collect()
    }

    fn flags(&self) -> Vec<Goal> {
        let options = self.options;
        let pieces = [0, 1].map(|side| {
            let piece = options.flag_piece[side];
            let is_open = !self.is_empty(options.flag_region[side]) && !options.declared(piece).is_empty();
            is_open.then_some(piece).into_iter().collect()
        });
        let flag = |(side, [piece, _]): (_, [Types; 2])| {
            let timing = match (options.flag_move, piece.contains(Type::KING)) {
                (false, _) => Timing::AtOnce,
                (true, true) => Timing::LevelTurns,
                (true, false) => Timing::AfterReply,
            };
            let condition = Condition {
                piece: (!piece.has_any_mark()).then(|| self.ids(piece)),
                reaches: Some(self.zone(self.as_seen_by(side, options.flag_region), "goal")),
                count: options.flag_count,
                or_filled: options.flag_blocked_win,
                safe: options.flag_safe,
                timing,
                ..Condition::default()
            };
            (side, condition)
        };
        let flags: Vec<_> = pair_up(pieces, |&piece| piece).into_iter().map(flag).collect();
        // With both options, a safe arrival wins at once and an attacked one if it survives the reply.
        let has_both = |flag: &Condition| flag.safe && flag.timing == Timing::AfterReply;
        let survived = flags.iter().filter(|(_, flag)| has_both(flag));
        let survived = survived.map(|(side, flag)| (*side, Condition { safe: false, ..flag.clone() }));
        let others = flags.iter().map(|(side, flag)| {
            (
                *side,
                Condition {
                    timing: if has_both(flag) { Timing::AtOnce } else { flag.timing },
                    ..flag.clone()
                },
            )
        });
        survived.chain(others).map(|(side, flag)| goal(Wdl::Win, side, flag)).collect()
    }

    fn castling_goals(&self) -> Vec<Goal> {
        let wings = self.options.castling_wins.map(|wins| {
            let wings = [Wing::Kingside, Wing::Queenside].into_iter().zip(wins).filter(|&(_, wins)| wins);
            Some(List(wings.map(|(wing, _)| wing).collect()))
                .filter(|wings| !wings.is_empty())
                .into_iter()
                .collect()
        });
        let (mut wins, mut losses) = (Vec::new(), Vec::new());
        for (side, [wings, _]) in pair_up(wings, List::clone) {
            wins.push(goal(
                Wdl::Win,
                side,
                Condition { castles: Some(wings.clone()), ..Condition::default() },
            ));
            losses.push(goal(
                Wdl::Loss,
                side,
                Condition { cannot_castle: Some(wings), ..Condition::default() },
            ));
        }
        [wins, losses].concat()
    }

    fn connections(&self) -> Vec<Goal> {
        let options = self.options;
        let types = options.declared(options.connect_types);
        let Some(verdict) = options.connect_value.filter(|_| !types.is_empty()) else { return Vec::new() };
        let switches = [options.connect_ranks, options.connect_files, options.connect_diagonals];
        let axes = [Axis::Ranks, Axis::Files, Axis::Diagonals].into_iter().zip(switches);
        let axes: Vec<_> = axes.filter(|&(_, is_on)| is_on).map(|(axis, _)| axis).collect();
        let piece = (types != options.declared(Types::ANY)).then(|| self.ids(types));
        let any_shape = Condition { piece, ..Condition::default() };
        let size = |size: u8| Some(size).filter(|&size| size > 0);

        let mut conditions = Vec::new();
        if !axes.is_empty() {
            let along = Condition { along: (axes.len() < 3).then_some(List(axes)), ..any_shape.clone() };
            conditions.push((None, Condition { line: size(options.connect_line), ..along.clone() }));
            conditions.push((None, Condition { aligned: size(options.collinear), ..along.clone() }));
            let ends = [options.connect_from, options.connect_to];
            let chains = SIDES.map(|side| {
                let has_ends = ends.iter().all(|end| !self.is_empty(end[side as usize]));
                has_ends.then_some(()).into_iter().collect()
            });
            for (side, _) in pair_up(chains, |_| ()) {
                let zones = ends.iter().map(|&end| self.zone(self.as_seen_by(side, end), "shore")).collect();
                conditions.push((side, Condition { connects: Some(zones), ..along.clone() }));
            }
        }
        conditions.push((None, Condition { block: size(options.connect_block), ..any_shape }));
        let is_set = |shape: &Condition| {
            shape.line.or(shape.aligned).or(shape.block).is_some() || shape.connects.is_some()
        };
        conditions
            .into_iter()
            .filter(|(_, shape)| is_set(shape))
            .map(|(side, shape)| goal(verdict, side, shape))
            .collect()
    }
}
