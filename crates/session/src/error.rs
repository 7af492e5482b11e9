//! Why a session refuses to do something.

use nightrider::TooComplex;
use nightrider::notation::MoveError;

/// Why a session refuses to do something. The game is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SessionError {
    /// The game has ended, as this sentence says.
    #[error("the game is over. {0}")]
    Over(String),
    /// The text or move is not a legal move.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The position cannot be judged. That is no result.
    #[error(transparent)]
    TooComplex(#[from] TooComplex),
    /// The side has not moved yet.
    #[error("there is no move to take back")]
    NothingToTakeBack,
    /// The opponent has made no such offer, or it has lapsed.
    #[error("there is no such offer to accept")]
    NoOffer,
}
