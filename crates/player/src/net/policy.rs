//! Learned preferences among moves, for tree search.

/// What each feature of a move adds to the logarithm of its odds of being tried. [`Guide`](super::Guide) hashes a
/// move's features to these weights, so that a policy suits a board of any size.
#[derive(Clone, PartialEq)]
pub struct Policy {
    pub weights: Vec<f32>,
}

impl Policy {
    pub const WEIGHTS: usize = 1 << 17;
}

impl Default for Policy {
    fn default() -> Policy {
        Policy { weights: vec![0.0; Policy::WEIGHTS] }
    }
}
