//! Why a request is refused.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
pub use nightrider_session::screen::Refusal;

use crate::protocol::{ErrorCode, Reply};
use crate::store::StoreError;

pub type Result<T> = std::result::Result<T, Refusal>;

pub fn status(code: ErrorCode) -> StatusCode {
    match code {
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

pub fn invalid(message: impl Display) -> Refusal {
    ErrorCode::Invalid.because(message)
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Refusal {
        match error {
            StoreError::Stopped => ErrorCode::Busy.because(error),
            _ => ErrorCode::Internal.because(format!("the server's storage has failed: {error}")),
        }
    }
}

/// A refusal as an HTTP response with a JSON body.
pub struct ApiError(Refusal);

/// What a route or its middleware gives.
pub type ApiResult<T> = std::result::Result<T, ApiError>;

impl<E: Into<Refusal>> From<E> for ApiError {
    fn from(error: E) -> ApiError {
        ApiError(error.into())
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (status(self.0.code), Json(Reply::from(self.0))).into_response()
    }
}
