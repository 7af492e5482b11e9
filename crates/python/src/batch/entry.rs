//! Narrowing the legal moves down to one, an action at a time.

use nightrider::{Move, Position};

use super::actions::{Action, Actions, FINISH, OTHER};

/// The moves that the actions so far leave open.
#[derive(Clone, Default)]
pub struct Entry {
    pub moves: Vec<Move>,
    /// The action that each of them asks for next.
    pub next: Vec<Action>,
    /// The parts that they all begin with.
    pub chosen: Vec<Action>,
}

impl Entry {
    pub fn begin(&mut self, position: &Position, actions: &Actions) {
        position.legal_moves_into(&mut self.moves);
        let side = position.side();
        self.next.clear();
        self.next.extend(self.moves.iter().map(|&mv| actions.first(side, mv)));
        self.chosen.clear();
    }

    pub fn close(&mut self) {
        self.moves.clear();
        self.next.clear();
        self.chosen.clear();
    }

    /// Takes one of the actions in `next`, and gives the move once no other is left.
    pub fn choose(&mut self, position: &Position, actions: &Actions, action: Action) -> Option<Move> {
        let first = self.next.iter().position(|&next| next == action)?;
        if !self.next[first + 1..].contains(&action) {
            return Some(self.moves[first]);
        }
        let mut next = self.next.iter();
        self.moves.retain(|_| next.next() == Some(&action));
        self.moves.sort_unstable();
        let parts: Vec<_> = self.moves.iter().map(|&mv| actions.parts(position, mv)).collect();
        let agreed = |&depth: &usize| parts.iter().all(|other| other.get(depth) == parts[0].get(depth));
        let shared = (0..parts[0].len()).take_while(agreed).count();
        self.chosen = parts[0][..shared].to_vec();
        let tie_break = |index| if index == 0 { FINISH } else { OTHER };
        self.next = parts
            .iter()
            .enumerate()
            .map(|(i, parts)| parts.get(shared).copied().unwrap_or(tie_break(i)))
            .collect();
        None
    }

    /// The actions that lead from here to one of the open moves.
    pub fn route(mut self, position: &Position, actions: &Actions, target: Move) -> Option<Vec<Action>> {
        let mut route = Vec::new();
        loop {
            let action = self.next[self.moves.iter().position(|&mv| mv == target)?];
            route.push(action);
            if self.choose(position, actions, action).is_some() {
                return Some(route);
            }
        }
    }
}
