//! What has been learned about a game.
//!
//! A [`Net`] holds a [`Model`]: a [`ValueNet`] that scores positions for alpha-beta, or a [`Policy`] that guides
//! tree search. Playing needs only [`Net`]. The rest is for `nightrider_lab::learn`, and may change with it.

mod file;
pub mod inputs;
mod policy;
mod samples;
mod shipped;
pub mod value;

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use nightrider::Rules;
use serde::{Deserialize, Serialize};

pub use crate::eval::{Scales, TERM_NAMES, TERMS, derived_scales};
pub use crate::search::{Bound, Guide};
use crate::traits::SearchTraits;
pub use crate::traits::Style;
pub use policy::Policy;
pub use samples::{Sample, winning_chance};
pub use value::ValueNet;

/// Weights that a player can use.
#[derive(Clone, PartialEq)]
pub enum Model {
    Value(Arc<ValueNet>),
    Policy(Arc<Policy>),
}

impl Model {
    /// Whether the game is one that learns a [`Policy`].
    pub fn is_policy_for(rules: &Rules) -> bool {
        SearchTraits::of(rules).tree_search
    }
}

/// One run of learning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// A command that does the same.
    pub command: String,
    /// The game whose net it began from, if that was another.
    pub from: Option<String>,
    /// The time of all its threads together.
    pub core_minutes: f64,
    /// The games of self-play.
    pub games: u64,
}

/// What has been learned about one game. Clones share the weights.
#[derive(Clone, PartialEq)]
pub struct Net {
    /// The name that the game had.
    pub game: String,
    /// The game's [essence](nightrider::definition::Definition::essence).
    pub essence: String,
    /// What plays. With `None`, nothing has yet beaten the derived evaluation, and that plays.
    pub proven: Option<Model>,
    /// Later weights that have not yet been shown to play better. Learning goes on from these.
    pub draft: Option<Model>,
    pub runs: Vec<Run>,
}

/// Why a net cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    #[error("it is not a net, or it is damaged: {0}")]
    Damaged(String),
    #[error("it has format {0}, and this release reads up to format {max}", max = Net::FORMAT)]
    LaterFormat(u32),
    #[error("it was learned for {game}, whose rules {difference}")]
    OtherGame { game: String, difference: String },
}

impl Net {
    /// A net that has learned nothing.
    pub fn blank(rules: &Rules) -> Net {
        Net {
            game: rules.name().into(),
            essence: rules.definition().essence(),
            proven: None,
            draft: None,
            runs: Vec::new(),
        }
    }

    /// Refuses a game that differs from the net's in more than names, looks, notation and draw rules.
    pub fn check(&self, rules: &Rules) -> Result<(), NetError> {
        let essence = rules.definition().essence();
        if essence != self.essence {
            let only_in = |one: &str, other: &str| {
                let others: HashSet<_> = other.lines().collect();
                let mut lines = one.lines().filter(|line| !others.contains(line));
                let first = lines.clone().next();
                lines
                    .find(|line| !line.starts_with('['))
                    .or(first)
                    .map(|line| line.chars().take(120).collect::<String>())
            };
            let difference = match (only_in(&self.essence, &essence), only_in(&essence, &self.essence)) {
                (Some(line), _) => format!("have `{line}`, unlike those of {}", rules.name()),
                (_, Some(line)) => format!("lack `{line}`"),
                _ => format!("are in another order than those of {}", rules.name()),
            };
            return Err(NetError::OtherGame { game: self.game.clone(), difference });
        }
        let suits = |model: &Model| match model {
            Model::Value(net) => net.layout.suits(rules),
            Model::Policy(_) => Model::is_policy_for(rules),
        };
        if self.proven.iter().chain(&self.draft).all(suits) {
            Ok(())
        } else {
            Err(NetError::Damaged("its inputs are not those of its game".into()))
        }
    }

    /// The weights that learning goes on from.
    pub fn latest(&self) -> Option<&Model> {
        self.draft.as_ref().or(self.proven.as_ref())
    }

    /// About the memory that its weights take.
    pub fn bytes(&self) -> usize {
        let bytes = |model: &Model| match model {
            Model::Value(net) => net.bytes(),
            Model::Policy(policy) => size_of_val(&*policy.weights),
        };
        self.proven.iter().chain(&self.draft).map(bytes).sum()
    }
}

impl fmt::Debug for Net {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Net").field("game", &self.game).field("runs", &self.runs).finish_non_exhaustive()
    }
}
