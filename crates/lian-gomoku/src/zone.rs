//! Where an opening rule lets a stone go.

use serde::{Deserialize, Serialize};

use crate::{Point, Size};

/// Where a stone may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Zone {
    /// On any point.
    Anywhere,
    /// Inside the central square whose side has this many points.
    Within(u8),
    /// Outside the central square whose side has this many points.
    Outside(u8),
}

impl Zone {
    /// Whether `point` is in the zone.
    pub fn contains(self, point: Point, size: Size) -> bool {
        let distance = point.distance(size.centre());
        match self {
            Self::Anywhere => true,
            Self::Within(side) => distance <= side / 2,
            Self::Outside(side) => distance > side / 2,
        }
    }
}
