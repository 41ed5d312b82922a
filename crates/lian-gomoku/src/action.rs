//! What a game asks of a player, what a player can do, and why an action may be refused.

use serde::{Deserialize, Serialize};

use crate::{Color, Foul, Outcome, Point, Zone};

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Step {
    /// [`Action::Place`]. In some openings a player places stones of both colours.
    Place {
        /// The stone's colour.
        color: Color,
        /// Where the stone may be placed.
        zone: Zone,
    },
    /// [`Action::Keep`] or [`Action::Swap`].
    Choose {
        /// A third choice: [`Action::PlaceTwo`] or [`Action::OfferTen`].
        or: Option<Action>,
    },
    /// [`Action::Declare`].
    Declare {
        /// The highest number allowed.
        most: u8,
    },
    /// [`Action::Offer`].
    Offer {
        /// The total number of fifth moves to offer.
        total: u8,
    },
    /// [`Action::Pick`].
    Pick,
    /// Nothing: the game has ended.
    Over(Outcome),
}

/// Something that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Clone, Debug, PartialEq)
)]
pub enum Action {
    /// Places the next stone.
    Place(Point),
    /// Skips the player's move. Not allowed during the opening or the first three moves.
    Pass,
    /// Keeps the colours as they are.
    Keep,
    /// Exchanges the players' colours.
    Swap,
    /// In Swap2: adds two stones, and leaves the choice of colour to the opponent.
    PlaceTwo,
    /// In Taraguchi-10: keeps Black, and offers ten fifth moves.
    OfferTen,
    /// Says how many fifth moves Black must offer.
    Declare(u8),
    /// Offers a fifth move.
    Offer(Point),
    /// Keeps one of the offered fifth moves.
    Pick(Point),
    /// Points out that Black's last stone is a foul.
    Claim,
    /// Offers a draw. A player may do so at any time, but only once per move. The offer expires
    /// when the opponent moves.
    OfferDraw,
    /// Accepts the opponent's offer.
    AcceptDraw,
    /// Declines the opponent's offer.
    DeclineDraw,
    /// Gives up the game, at any time.
    Resign,
    /// Leaves the game, and so loses.
    Abandon,
    /// Loses on time. [`Game::tick`](crate::Game::tick) performs this action, which is refused
    /// while the player has time left.
    TimeOut,
}

/// Why an action was not accepted. A refused action leaves the game unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// The other player has to act.
    #[error("it is the other player's turn")]
    NotYourTurn,
    /// The game is waiting for something else.
    #[error("that cannot be done at this step")]
    NotNow,
    /// The board does not have that point.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// The point holds a stone or an offer.
    #[error("{0} is taken")]
    Occupied(Point),
    /// The opening rule requires the stone to be in this zone.
    #[error("the opening rule does not allow a stone there")]
    OutsideZone(Zone),
    /// Black may not play there.
    #[error("{0} is forbidden: it makes {1}")]
    Forbidden(Point, Foul),
    /// The offer gives the same shape as this earlier offer, rotated or mirrored.
    #[error("that gives the same shape as {0}")]
    Equivalent(Point),
    /// Only an offered move can be kept.
    #[error("{0} was not offered")]
    NotOffered(Point),
    /// The declared number is not between 1 and this limit.
    #[error("the number of offers must be from 1 to {0}")]
    OfferCount(u8),
    /// It is too early to pass.
    #[error("nobody may pass in the opening or the first three moves")]
    EarlyPass,
    /// White claimed a foul, but Black's last move is legal.
    #[error("Black's last move is not a foul")]
    NoFoul,
    /// A draw offer is still open, or this player has already offered a draw since the last move.
    #[error("a draw has already been offered")]
    DrawAlreadyOffered,
    /// There is no offer to answer.
    #[error("the opponent has not offered a draw")]
    NoDrawOffer,
}
