//! Narrowing the legal moves down to one, an action at a time.

use nightrider::{Move, Position, TooComplex};

use super::actions::{Action, ActionSpace, FINISH, OTHER};
use crate::{GameEnd, Recorder, Session};

/// The moves that the actions so far leave open.
#[derive(Clone, Debug, Default)]
pub struct ActionEntry {
    moves: Vec<Move>,
    next: Vec<Action>,
    chosen: Vec<Action>,
}

impl ActionEntry {
    /// Opens the legal moves, and gives the session's [end](Session::end). Only an unfinished game has open moves.
    #[inline]
    pub fn begin<R: Recorder>(
        &mut self,
        session: &Session<R>,
        actions: &ActionSpace,
    ) -> Result<Option<GameEnd>, TooComplex> {
        let end = session.end_with_moves(&mut self.moves);
        if !matches!(end, Ok(None)) {
            self.moves.clear();
        }
        let side = session.position().side();
        self.next.clear();
        self.next.extend(self.moves.iter().map(|&mv| actions.first(side, mv)));
        self.chosen.clear();
        end
    }

    /// The action that each open move asks for next. Several can ask for the same one.
    #[inline]
    pub fn legal_actions(&self) -> &[Action] {
        &self.next
    }

    /// The parts that all the open moves begin with.
    #[inline]
    pub fn chosen(&self) -> &[Action] {
        &self.chosen
    }

    /// Takes a legal action, and gives the move once no other is left. Any other action changes nothing.
    #[inline]
    pub fn choose(&mut self, position: &Position, actions: &ActionSpace, action: Action) -> Option<Move> {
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
    pub fn actions_for(
        mut self,
        position: &Position,
        actions: &ActionSpace,
        target: Move,
    ) -> Option<Vec<Action>> {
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
