//! Why a request is refused.

use std::fmt::Display;

use nightrider::definition::LoadError;

use super::protocol::{ErrorCode, Reply};
use crate::SessionError;

/// A request that was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// The cause, for a program.
    pub code: ErrorCode,
    /// The cause, for a person.
    pub message: String,
}

impl ErrorCode {
    /// A refusal with this code.
    pub fn because(self, message: impl Display) -> Refusal {
        Refusal { code: self, message: message.to_string() }
    }
}

impl From<Refusal> for Reply {
    fn from(Refusal { code, message }: Refusal) -> Reply {
        Reply::Error { code, message }
    }
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Refusal {
        ErrorCode::Invalid.because(error)
    }
}

impl From<SessionError> for Refusal {
    fn from(error: SessionError) -> Refusal {
        let code = match error {
            SessionError::Over(_) | SessionError::NoOffer => ErrorCode::Stale,
            SessionError::Move(_) => ErrorCode::Illegal,
            SessionError::TooComplex(_) => ErrorCode::TooLarge,
            SessionError::NothingToTakeBack => ErrorCode::Declined,
        };
        code.because(error)
    }
}
