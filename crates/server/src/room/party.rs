//! Who sits at a game, and what they have agreed.

use nightrider::Side;
use nightrider_player::Level;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::digest::hex;
use crate::protocol::{Ending, Occupier, Offer};

/// The digest of a token: the database holds nothing that would open a seat.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Lock(String);

impl Lock {
    pub fn new(token: &str) -> Lock {
        Lock(hex(&Sha256::digest(token)))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seat {
    Person(Lock),
    Computer(Level),
    Invited(Lock),
}

impl Seat {
    pub fn occupier(&self) -> Occupier {
        match self {
            Seat::Person(_) => Occupier::Person,
            Seat::Computer(level) => Occupier::Computer { level: level.number() },
            Seat::Invited(_) => Occupier::Open,
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Party {
    /// By side.
    pub seats: [Seat; 2],
    pub offer: Option<Offer>,
    /// An end by resignation or agreement.
    pub settled: Option<Ending>,
    /// How many entries have been taken back in all.
    pub taken_back: u32,
}

impl Party {
    pub fn new(seats: [Seat; 2]) -> Party {
        Party { seats, offer: None, settled: None, taken_back: 0 }
    }

    pub fn seat(&self, side: Side) -> &Seat {
        &self.seats[side.index()]
    }

    pub fn sides_of(&self, token: &str) -> Vec<Side> {
        let holder = Seat::Person(Lock::new(token));
        Side::BOTH.into_iter().filter(|&side| *self.seat(side) == holder).collect()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a party is plain data")
    }
}
