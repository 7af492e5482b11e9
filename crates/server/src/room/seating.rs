//! Who holds each seat of a game, and how an invited one is taken.

use nightrider::Side;
use nightrider_player::Level;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::chance::token;
use crate::digest::{digest, hex};
use crate::error::{Result, invalid};
use crate::protocol::ErrorCode::Forbidden;
use crate::protocol::Occupier;

/// The inviter knows the invitation, and could guess the guest's token from a shorter secret.
const SECRET_CHARACTERS: usize = 16;

/// The database holds only these, and so nothing that would open a seat.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TokenDigest(String);

impl TokenDigest {
    pub fn of(token: &str) -> TokenDigest {
        TokenDigest(hex(&Sha256::digest(token)))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seat {
    Person(TokenDigest),
    Computer(Level),
    Invited(TokenDigest),
}

/// The seats, White's first.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Seating(pub [Seat; 2]);

impl Seating {
    pub fn seat(&self, side: Side) -> &Seat {
        &self.0[side.index()]
    }

    pub fn occupier(&self, side: Side) -> Occupier {
        match self.seat(side) {
            Seat::Person(_) => Occupier::Person,
            Seat::Computer(level) => Occupier::Computer { level: level.number() },
            Seat::Invited(_) => Occupier::Open,
        }
    }

    pub fn sides_of(&self, token: &str) -> Vec<Side> {
        let holder = Seat::Person(TokenDigest::of(token));
        Side::BOTH.into_iter().filter(|&side| *self.seat(side) == holder).collect()
    }

    /// Takes up an invitation, and gives the seat's token. With a secret, that token follows from the two, so that
    /// a guest who has missed the reply can ask again.
    pub fn join(&mut self, invitation: &str, secret: Option<&str>) -> Result<String> {
        if secret.is_some_and(|secret| secret.chars().count() < SECRET_CHARACTERS) {
            return Err(invalid(format!("a `secret` needs at least {SECRET_CHARACTERS} random characters")));
        }
        let token = secret.map_or_else(token, |secret| digest(&[invitation, secret]));
        let (invited, guest) =
            (Seat::Invited(TokenDigest::of(invitation)), Seat::Person(TokenDigest::of(&token)));
        let seat = self.0.iter_mut().find(|seat| **seat == invited || **seat == guest);
        *seat.ok_or_else(|| Forbidden.because("that invitation is not open, so you can only watch"))? = guest;
        Ok(token)
    }

    /// Frees a seat, and gives the one invitation that now opens it.
    pub fn invite(&mut self, side: Side) -> String {
        let invitation = token();
        self.0[side.index()] = Seat::Invited(TokenDigest::of(&invitation));
        invitation
    }
}
