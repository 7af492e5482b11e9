//! What one side asks of the other: a draw, or to take a move back.

use nightrider::Side;
use serde::{Deserialize, Serialize};

use crate::{GameEnd, Scoresheet, Session, SessionError};

/// What a side can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "protocol.ts"))]
#[serde(rename_all = "kebab-case")]
pub enum Proposal {
    /// To end the game in a draw.
    Draw,
    /// To take back its own last move, and all that followed it.
    TakeBack,
}

/// A proposal that waits for the opponent's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "protocol.ts"))]
pub struct Offer {
    /// What is asked for.
    pub of: Proposal,
    /// Who asks.
    #[cfg_attr(feature = "typescript", ts(as = "crate::screen::protocol::Colour"))]
    pub by: Side,
}

impl Offer {
    /// A move turns the opponent's offer down, and outdates any request to take one back.
    pub(crate) fn lapses_when_moving(self, mover: Side) -> bool {
        self.by != mover || self.of == Proposal::TakeBack
    }
}

impl<R: Scoresheet> Session<R> {
    /// The offer that waits for an answer.
    pub fn open_offer(&self) -> Option<Offer> {
        self.offer
    }

    /// Makes an offer, in place of any other. Only [`Session::accept`] carries it out.
    ///
    /// A take-back can be asked for after an end on the board, but not after a resignation, agreement or forfeit.
    pub fn offer(&mut self, by: Side, of: Proposal) -> Result<(), SessionError> {
        self.expect_possible(of, Some(by))?;
        self.offer = Some(Offer { of, by });
        Ok(())
    }

    /// Carries out the offer of `side`'s opponent, if it is this one.
    pub fn accept(&mut self, side: Side, of: Proposal) -> Result<(), SessionError> {
        if self.offer != Some(Offer { of, by: !side }) {
            return Err(SessionError::NoOffer);
        }
        self.grant(of, Some(!side))
    }

    /// Turns down or withdraws the open offer, and returns it.
    pub fn decline(&mut self) -> Option<Offer> {
        self.offer.take()
    }

    /// Carries out a proposal that needs no offer first. `None` stands for one person who plays both sides.
    pub fn grant(&mut self, of: Proposal, asker: Option<Side>) -> Result<(), SessionError> {
        self.expect_possible(of, asker)?;
        match of {
            Proposal::Draw => self.settle(GameEnd::Agreement),
            Proposal::TakeBack => self.take_back(asker)?,
        }
        Ok(())
    }

    fn expect_possible(&self, of: Proposal, asker: Option<Side>) -> Result<(), SessionError> {
        match (of, self.settled()) {
            (Proposal::TakeBack, None | Some(GameEnd::Recorded(_))) => self.last_move_of(asker).map(drop),
            _ => self.expect_unfinished(),
        }
    }
}
