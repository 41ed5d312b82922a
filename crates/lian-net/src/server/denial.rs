//! A refused request.

use lian_club::Refusal;

use crate::{ErrorCode, Reply};

/// A refusal, with its reason in English.
#[derive(Debug)]
pub(super) struct Denial(pub(super) ErrorCode, pub(super) String);

impl Denial {
    pub(super) fn not_saved(cause: impl std::fmt::Display) -> Self {
        Self(
            ErrorCode::NotSaved,
            format!("{}: {cause}", ErrorCode::NotSaved),
        )
    }
}

impl From<ErrorCode> for Denial {
    fn from(code: ErrorCode) -> Self {
        Self(code, code.to_string())
    }
}

impl From<Refusal> for Denial {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal {
            Refusal::Full => ErrorCode::TournamentFull,
            Refusal::TooLate => ErrorCode::EntriesClosed,
            Refusal::TooFewPlayers => ErrorCode::TooFewPlayers,
            Refusal::RoundUnfinished => ErrorCode::RoundUnfinished,
            Refusal::NoPairing => ErrorCode::NoPairing,
            Refusal::NotFound => ErrorCode::NotFound,
            Refusal::NoRoundLeft => ErrorCode::NotNow,
            _ => ErrorCode::Refused,
        };
        Self(code, refusal.to_string())
    }
}

impl From<rusqlite::Error> for Denial {
    fn from(error: rusqlite::Error) -> Self {
        match error {
            rusqlite::Error::QueryReturnedNoRows => ErrorCode::NotFound.into(),
            other => Self::not_saved(other),
        }
    }
}

impl From<Denial> for Reply {
    fn from(Denial(code, message): Denial) -> Self {
        Self::Error { code, message }
    }
}
