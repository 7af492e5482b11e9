//! An exhaustive search for a forced win from the start. It prunes nothing on a guess, so what it finds is proved.

use std::collections::HashMap;

use nightrider::Traits;
use nightrider::{Move, Position, Reason, Rules, Side};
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
    /// Answers by position, quiet-move count and plies left, if the game [`transposes`].
    known: Option<HashMap<(u64, u16, u32), Answer>>,
    /// By plies left, the move that last settled a position. It often settles the next.
    killers: [Option<Move>; MAX_PLIES as usize + 1],
}

/// Whether a position has the same answer by whatever moves it was reached, so that answers can be kept.
///
/// A repetition that only draws does not count against that. The quickest way to win comes nearer to its end with
/// every ply, so it repeats no position, and the search can ignore the rule. That fails where coming back to a position
/// gains something, as it does if the quiet-move count restarts on the way.
fn transposes(rules: &Rules) -> bool {
    let (traits, counts_quiet_moves) = (rules.traits(), rules.facts().quiet_moves > 0);
    !(traits.contains(Traits::DEPENDS_ON_PATH)
        || counts_quiet_moves && traits.contains(Traits::UNDOES_PROGRESS))
}

impl<'a> Prover<'a> {
    fn new(rules: &Rules, attacker: Side, nodes_left: u64, stop: &'a Stop) -> Prover<'a> {
        Prover { attacker, nodes_left, stop, known: transposes(rules).then(HashMap::new), killers: [None; _] }
    }

    /// `None` when the nodes have run out, or a position on the way is too complex to judge.
    fn solve(&mut self, position: &mut Position, plies: u32) -> Option<Answer> {
        self.nodes_left = self.nodes_left.checked_sub(1).filter(|_| !self.stop.is_stopped())?;
        let outcome = position.verdict().ok()?.outcome();
        match outcome.filter(|outcome| self.known.is_none() || outcome.reason != Reason::Repetition) {
            Some(outcome) if outcome.winner == Some(self.attacker) => return Some(Answer::Wins),
            Some(_) => return Some(Answer::Never),
            None if plies == 0 => return Some(Answer::NotYet),
            None => {}
        }
        let key = (position.hash(), position.clock(), plies);
        if let Some(&answer) = self.known.as_ref().and_then(|known| known.get(&key)) {
            return Some(answer);
        }
        let attacks = position.side() == self.attacker && !position.awaits_roll();
        let plies_after = plies - u32::from(!position.awaits_roll());
        let mut moves = Vec::new();
        position.try_legal_moves_into(&mut moves).ok()?;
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
        if let Some(known) = &mut self.known {
            known.insert(key, answer);
        }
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
        while plies > 0 {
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
    let signal = stop.clone();
    let proof = nightrider::interruptible(move || signal.is_stopped(), || deepen(start, nodes_a_move, stop));
    (!stop.is_stopped()).then_some(proof)
}

fn deepen(start: &Position, nodes_a_move: u64, stop: &Stop) -> Proof {
    let nodes = nodes_a_move.saturating_mul(BUDGET_IN_MOVES).min(MAX_NODES);
    let mut provers = Side::BOTH.map(|attacker| Prover::new(start.rules(), attacker, nodes / 2, stop));
    let mut position = start.clone();
    let mut proof = Proof { plies: 0, win: None, drawn: false };
    while proof.plies < MAX_PLIES && proof.win.is_none() && !proof.drawn {
        let plies = proof.plies + 1;
        let answers = provers.each_mut().map(|prover| prover.solve(&mut position, plies));
        if let Some(winner) = answers.iter().position(|&answer| answer == Some(Answer::Wins)) {
            let side = start.rules().side_name(Side::BOTH[winner]).into();
            proof.win = Some(ForcedWin { side, line: provers[winner].line(start.clone(), plies) });
        } else if answers.contains(&None) {
            break;
        }
        proof.drawn = answers == [Some(Answer::Never); 2];
        proof.plies = plies;
    }
    proof
}

#[cfg(test)]
mod tests {
    use nightrider::Rng;

    use super::*;

    const PLIES: u32 = 9;
    const ENDINGS: [&str; 8] = [
        "ending.repetition.count = 2",
        "ending.quiet_moves = 3",
        "ending.repetition = { count = 2, result = 'loss' }",
        "ending.repetition = { count = 2, result = 'win' }",
        "ending.repetition = { count = 2, perpetual_check = true }",
        "ending.repetition.count = 2\nending.tiebreak = { by = 'nothing', komi = 1 }",
        "ending.mate_needs = 'a'",
        "duties.superko = true",
    ];

    /// Follows every line by the verdict alone, and remembers nothing.
    fn wins_within(position: &mut Position, attacker: Side, plies: u32) -> bool {
        match position.verdict().unwrap().outcome() {
            Some(outcome) => return outcome.winner == Some(attacker),
            None if plies == 0 => return false,
            None => {}
        }
        let (attacks, mut moves) = (position.side() == attacker, position.legal_moves().into_iter());
        let wins = |mv| {
            position.play(mv);
            let wins = wins_within(position, attacker, plies - 1);
            position.undo();
            wins
        };
        if attacks { moves.any(wins) } else { moves.all(wins) }
    }

    #[test]
    fn every_answer_is_that_of_a_search_without_memory() {
        let (mut rng, stop) = (Rng::with_seed(1), Stop::new());
        for ending in ENDINGS {
            let text = format!(
                "board = '3x3'\nstart = 'k2/3/2K w'\nending.stalemate = 'loss'\n{ending}\n\
                 pieces = {{ k = {{ moves = 'W', royal = true }}, a = 'W', b = 'F' }}"
            );
            let (rules, mut wins) = (Rules::from_toml(&text).unwrap(), 0);
            for _ in 0..60 {
                let mut cells =
                    ['K', 'k', 'A', rng.choice(['a', 'b', 'B']).unwrap(), '1', '1', '1', '1', '1'];
                rng.shuffle(&mut cells);
                let ranks: Vec<_> = cells.chunks(3).map(String::from_iter).collect();
                let board = ranks.join("/").replace("111", "3").replace("11", "2");
                let Ok(mut position) = rules.parse_fen(&format!("{board} w"), false) else { continue };
                for attacker in Side::BOTH {
                    let mut prover = Prover::new(&rules, attacker, u64::MAX, &stop);
                    for plies in 1..=PLIES {
                        let proved = prover.solve(&mut position, plies) == Some(Answer::Wins);
                        assert_eq!(
                            proved,
                            wins_within(&mut position, attacker, plies),
                            "{ending}: {board}, {plies} plies"
                        );
                        if proved {
                            wins += 1;
                            break;
                        }
                    }
                }
            }
            assert!(wins > 0, "{ending}");
        }
    }

    #[test]
    fn a_position_too_complex_to_judge_proves_nothing() {
        let rules = r#"
            board = "8x8"
            start = "pppppppp/pppppppp/pppppppp/pppppppp/pppppppp/pppppppp/ppppppp1/Qppppppp b"
            pieces = { q = "(ca)Q", p = "mfW" }
        "#;
        let proof = search(&Rules::from_toml(rules).unwrap().start(), 100, &Stop::new());
        assert_eq!(proof, Some(Proof { plies: 0, win: None, drawn: false }));
    }
}
