//! A Lianliankan battle in a room. Its rules are those of [`lian_tiles::battle`].

use lian_tiles::battle::{self, Battle, Entrant, RivalId, Step};

use crate::entry::mismatch;
use crate::{Entry, Event, Member, MemberId, Mismatch};

impl From<MemberId> for RivalId {
    fn from(member: MemberId) -> Self {
        Self(member.0)
    }
}

impl From<RivalId> for MemberId {
    fn from(rival: RivalId) -> Self {
        Self(rival.0)
    }
}

impl Entry {
    /// The step of a battle that this entry tells of, if any.
    pub fn step(&self) -> Option<Step> {
        let Event::Battle { millis, event } = &self.event else {
            return None;
        };
        Some(Step::new(self.member?.into(), *millis, event.clone()))
    }
}

pub(super) fn apply(
    battle: &mut Battle,
    entry: &Entry,
    members: &[Member],
) -> Result<(), Mismatch> {
    match (&entry.event, entry.member) {
        (Event::Dealt { grid, countdown }, _) => {
            let players = members.iter().filter(|member| member.plays);
            let entrants = players.map(|it| Entrant::new(it.id.0, &it.name, it.seat));
            battle.begin(grid, *countdown, entrants);
        }
        // The step is refused unless the member is playing a battle, so the error is expected.
        (Event::Left, Some(id)) => {
            _ = battle.apply(&Step::new(id.into(), 0, battle::Event::GaveUp))
        }
        _ => {}
    }
    let applied = entry.step().map(|step| battle.apply(&step));
    applied.unwrap_or(Ok(())).map_err(mismatch)
}
