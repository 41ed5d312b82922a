//! The opening rules, each as a script of stages.

use serde::{Deserialize, Serialize};

use crate::{Action, Color, Zone};

/// How the first moves are made, to reduce the first player's advantage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Opening {
    /// No restriction.
    #[default]
    Free,
    /// Move 1 on the centre, move 2 next to it, move 3 in the central 5×5.
    Classic,
    /// One player makes the three Classic moves and the other may swap. Black offers two fifth
    /// moves.
    Rif,
    /// Like RIF, but the opener declares how many fifth moves are offered, up to 12.
    Yamaguchi,
    /// Like RIF, but White declares that number, up to 8, with move 4; then Black may swap.
    Soosyrv8,
    /// Five moves in widening squares with a swap after each, or ten fifth moves offered.
    Taraguchi10,
    /// One player places three stones. The other picks a colour, or adds two stones and hands the
    /// choice back.
    Swap2,
    /// Move 1 on the centre, move 3 outside the central 5×5.
    Pro,
}

/// One step of an opening. A [`Color`] here means the player who holds that colour at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The colour's holder places the next stone, whichever colour it has.
    Place(Color, Zone),
    /// The colour's holder may swap, or choose the [`Branch`] if there is a branch.
    Choose(Color, Option<Branch>),
    /// The colour's holder declares the number of offers, up to a limit.
    Declare(Color, u8),
    /// Black offers this many fifth moves, or as many as were declared.
    Offer(Option<u8>),
    /// White keeps one of the offered fifth moves.
    Pick,
}

/// An action, and the script that replaces the remaining stages if the player chooses that action.
pub(crate) type Branch = (Action, Script);

pub(crate) type Script = &'static [Stage];

impl Opening {
    /// Every opening rule.
    pub const ALL: &[Self] = &[
        Self::Free,
        Self::Classic,
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosyrv8,
        Self::Taraguchi10,
        Self::Swap2,
        Self::Pro,
    ];

    /// Whether the players can exchange colours under this opening rule.
    pub fn has_swaps(self) -> bool {
        self.script()
            .iter()
            .any(|stage| matches!(stage, Stage::Choose(..)))
    }

    /// The stages of this opening. After the last stage, the players take turns and may play
    /// anywhere.
    #[rustfmt::skip]
    pub(crate) fn script(self) -> Script {
        use {Color::*, Stage::*, Zone::*};
        match self {
            Self::Free => &[],
            Self::Classic => &[Place(Black, Within(1)), Place(White, Within(3)), Place(Black, Within(5))],
            Self::Rif => &[
                Place(Black, Within(1)), Place(Black, Within(3)), Place(Black, Within(5)), Choose(White, None),
                Place(White, Anywhere),
                Offer(Some(2)), Pick,
            ],
            Self::Yamaguchi => &[
                Place(Black, Within(1)), Place(Black, Within(3)), Place(Black, Within(5)), Declare(Black, 12),
                Choose(White, None),
                Place(White, Anywhere),
                Offer(None), Pick,
            ],
            Self::Soosyrv8 => &[
                Place(Black, Within(1)), Place(Black, Within(3)), Place(Black, Within(5)), Choose(White, None),
                Place(White, Anywhere), Declare(White, 8), Choose(Black, None),
                Offer(None), Pick,
            ],
            Self::Taraguchi10 => &[
                Place(Black, Within(1)), Choose(White, None),
                Place(White, Within(3)), Choose(Black, None),
                Place(Black, Within(5)), Choose(White, None),
                Place(White, Within(7)), Choose(Black, Some((Action::OfferTen, &[Offer(Some(10)), Pick]))),
                Place(Black, Within(9)), Choose(White, None),
            ],
            Self::Swap2 => &[
                Place(Black, Anywhere), Place(Black, Anywhere), Place(Black, Anywhere),
                Choose(White, Some((Action::PlaceTwo, &[
                    Place(White, Anywhere), Place(White, Anywhere), Choose(Black, None),
                ]))),
            ],
            Self::Pro => &[Place(Black, Within(1)), Place(White, Anywhere), Place(Black, Outside(5))],
        }
    }
}
