//! Why a request is refused.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use nightrider::definition::LoadError;

use crate::protocol::{ErrorCode, Reply};
use crate::store::StoreError;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub code: ErrorCode,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Refusal>;

impl ErrorCode {
    pub(crate) fn because(self, message: impl Display) -> Refusal {
        Refusal { code: self, message: message.to_string() }
    }

    pub(crate) fn status(self) -> StatusCode {
        match self {
            ErrorCode::Invalid => StatusCode::BAD_REQUEST,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::Forbidden => StatusCode::FORBIDDEN,
            ErrorCode::Stale | ErrorCode::Declined => StatusCode::CONFLICT,
            ErrorCode::Illegal => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::Busy => StatusCode::SERVICE_UNAVAILABLE,
            ErrorCode::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

pub fn invalid(message: impl Display) -> Refusal {
    ErrorCode::Invalid.because(message)
}

impl From<Refusal> for Reply {
    fn from(Refusal { code, message }: Refusal) -> Reply {
        Reply::Error { code, message }
    }
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Refusal {
        invalid(error)
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Refusal {
        match error {
            StoreError::Stopped => ErrorCode::Busy.because(error),
            _ => ErrorCode::Internal.because(format!("the server's storage has failed: {error}")),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.code.status(), Json(Reply::from(self))).into_response()
    }
}
