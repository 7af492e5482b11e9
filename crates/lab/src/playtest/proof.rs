//! An exhaustive search for a forced win from the start. It prunes nothing on a guess, so what it finds is proved.

use std::collections::HashMap;

use nightrider::{Move, Position, Side};
use nightrider_player::Stop;
use serde::{Deserialize, Serialize};

/// The search may cost as much as this many moves of self-play, up to a number of nodes that bounds its memory.
const BUDGET_IN_MOVES: u64 = 400;
const MAX_NODES: u64 = 10_000_000;
const MAX_PLIES: u32 = 64;

/// What is certain about the start position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    /// Every line was followed this far.
    pub plies: u32,
    /// The shortest forced win, which takes that many plies.
    pub win: Option<ForcedWin>,
    /// Neither side can force a win, however long the game.
    pub drawn: bool,
}

/// A win against every defence, and every roll of a die.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ForcedWin {
    /// The name of the side that wins.
    pub side: String,
    /// One line, in SAN, in which the loser holds out longest.
    pub line: Vec<String>,
}

/// For the side that tries to win, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    Never,
    NotYet,
    Wins,
}

struct Prover<'a> {
    attacker: Side,
    nodes_left: u64,
    stop: &'a Stop,
    /// Answers by position, quiet-move count and plies left.
    known: HashMap<(u64, u16, u32), Answer>,
    /// By plies left, the move that last settled a position. It often settles the next.
    killers: [Option<Move>; MAX_PLIES as usize + 1],
}

impl Prover<'_> {
    /// `None` when the nodes have run out.
    fn solve(&mut self, position: &mut Position, plies: u32) -> Option<Answer> {
        self.nodes_left = self.nodes_left.checked_sub(1).filter(|_| !self.stop.is_stopped())?;
        match position.result() {
            Some(outcome) if outcome.winner == Some(self.attacker) => return Some(Answer::Wins),
            // An end by repetition belongs to this line, not to the position.
            Some(_) if position.repetitions() > 0 => return Some(Answer::NotYet),
            Some(_) => return Some(Answer::Never),
            None if plies == 0 => return Some(Answer::NotYet),
            None => {}
        }
        let key = (position.hash(), position.clock(), plies);
        if let Some(&answer) = self.known.get(&key) {
            return Some(answer);
        }
        let attacks = position.side() == self.attacker && !position.awaits_roll();
        let plies_after = plies - u32::from(!position.awaits_roll());
        let mut moves = position.legal_moves();
        if let Some(killer) = moves.iter().position(|&mv| Some(mv) == self.killers[plies as usize]) {
            moves.swap(0, killer);
        }
        let mut answer = if attacks { Answer::Never } else { Answer::Wins };
        for mv in moves {
            let reply = self.after(position, mv, plies_after)?;
            answer = if attacks { answer.max(reply) } else { answer.min(reply) };
            if attacks == (reply == Answer::Wins) {
                self.killers[plies as usize] = Some(mv);
                break;
            }
        }
        self.known.insert(key, answer);
        Some(answer)
    }

    fn after(&mut self, position: &mut Position, mv: Move, plies: u32) -> Option<Answer> {
        position.play(mv);
        let answer = self.solve(position, plies);
        position.undo();
        answer
    }

    /// Follows a win that takes exactly `plies`: each move keeps the win, and makes it no quicker.
    fn line(&mut self, mut position: Position, mut plies: u32) -> Vec<String> {
        self.nodes_left = MAX_NODES;
        let mut line = Vec::new();
        while position.result().is_none() && plies > 0 {
            plies -= u32::from(!position.awaits_roll());
            let moves = position.legal_moves();
            let keeps_length = |&mv: &Move| {
                let mut wins_in = |plies| self.after(&mut position, mv, plies) == Some(Answer::Wins);
                wins_in(plies) && (plies == 0 || !wins_in(plies - 1))
            };
            let Some(mv) = moves.into_iter().find(keeps_length) else { break };
            line.push(position.san(mv));
            position.play(mv);
        }
        line
    }
}

/// Deepens for both sides in turn until the nodes run out. `None` if it was stopped.
pub(super) fn search(start: &Position, nodes_a_move: u64, stop: &Stop) -> Option<Proof> {
    let mut provers = Side::BOTH.map(|attacker| Prover {
        attacker,
        nodes_left: nodes_a_move.saturating_mul(BUDGET_IN_MOVES).min(MAX_NODES) / 2,
        stop,
        known: HashMap::new(),
        killers: [None; _],
    });
    let mut position = start.clone();
    let mut proof = Proof { plies: 0, win: None, drawn: false };
    while proof.plies < MAX_PLIES && proof.win.is_none() && !proof.drawn {
        let plies = proof.plies + 1;
        let answers = provers.each_mut().map(|prover| prover.solve(&mut position, plies));
        if let Some(winner) = answers.iter().position(|&answer| answer == Some(Answer::Wins)) {
            let side = start.rules().definition().look.sides.of(Side::BOTH[winner]).clone();
            proof.win = Some(ForcedWin { side, line: provers[winner].line(start.clone(), plies) });
        } else if answers.contains(&None) {
            break;
        }
        proof.drawn = answers == [Some(Answer::Never); 2];
        proof.plies = plies;
    }
    (!stop.is_stopped()).then_some(proof)
}
