//! The scene of a battle or a race.

use lian_text::Name;
use lian_tiles::{
    Grid, Pos, Shift,
    battle::{Attack, Battle, COMBO_FOR_AN_ATTACK, Incoming, Rival, Rules, Seat},
};
use serde::{Deserialize, Serialize};

use crate::MemberId;

/// A battle or a race. Times are in milliseconds since the deal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BattleScene {
    /// The level's name.
    pub level: Name,
    /// How the tiles slide.
    pub shift: Shift,
    /// Whether there are attacks and teams.
    #[serde(flatten)]
    pub rules: Rules,
    /// The time now.
    pub millis: u64,
    /// The time from which pairs may be taken.
    pub countdown: u64,
    /// The time at which the level's clock runs out, if it has one.
    pub ends_at: Option<u64>,
    /// How many matches of a combo earn an attack.
    pub full_charge: u32,
    /// Everyone who started the latest battle. Once it is over, they are in the order of the ranking.
    pub racers: Vec<Racer>,
    /// The matches since the previous scene.
    pub lines: Vec<MatchLine>,
}

/// One rival in a [`BattleScene`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Racer {
    /// The rival's ID in the room.
    pub member: MemberId,
    /// The rival's name.
    pub name: String,
    /// The rival's team and handicap, and whether they are a bird.
    #[serde(flatten)]
    pub seat: Seat,
    /// The board.
    pub grid: Grid,
    /// The tiles that cannot be matched just now, because they are frozen or locked.
    pub blocked: Vec<Pos>,
    /// Whether the board has no move, and waits to be reshuffled.
    pub stuck: bool,
    /// The number of pairs left.
    pub pairs: usize,
    /// The share of the rival's pairs that is cleared, from 0 to 1.
    pub progress: f32,
    /// Whether the rival left during the battle.
    pub gave_up: bool,
    /// Whether the rival has won, alone or in a team.
    pub won: bool,
    /// How many matches the rival has towards the next attack.
    pub charge: u32,
    /// The time at which the charge is lost, unless there is another match.
    pub charged_until: u64,
    /// The kind of the next attack.
    pub next_attack: Attack,
    /// Those whom the rival can attack.
    pub opponents: Vec<MemberId>,
    /// The one of them whom the rival has chosen, if any.
    pub target: Option<MemberId>,
    /// The attacks on their way to this rival, oldest first.
    pub incoming: Vec<Incoming>,
    /// The time to send with [`Request::Land`](crate::Request::Land), if a change is waiting for that.
    pub due: Option<u64>,
}

/// The line that joined the two tiles of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchLine {
    /// On whose board.
    pub member: MemberId,
    /// The first tile, the corners, and the second tile. A corner may lie just outside the board.
    pub points: Vec<Pos>,
}

impl BattleScene {
    pub(super) fn of(battle: &Battle, lines: &[MatchLine]) -> Self {
        Self {
            level: battle.level.name().clone(),
            shift: battle.level.shift(),
            rules: battle.rules,
            millis: battle.millis,
            countdown: battle.countdown,
            ends_at: battle.ends_at(),
            full_charge: COMBO_FOR_AN_ATTACK,
            racers: battle
                .rivals
                .iter()
                .map(|rival| Racer::of(battle, rival))
                .collect(),
            lines: lines.into(),
        }
    }
}

impl Racer {
    fn of(battle: &Battle, rival: &Rival) -> Self {
        let grid = &rival.board.grid;
        let blocked = grid
            .specials()
            .filter(|(_, special)| special.refusal().is_some());
        Self {
            member: rival.id.into(),
            name: rival.name.clone(),
            seat: rival.seat,
            grid: grid.clone(),
            blocked: blocked.map(|(pos, _)| pos).collect(),
            stuck: !grid.has_move() && !grid.is_cleared(),
            pairs: rival.pairs(),
            progress: battle.progress(rival),
            gave_up: rival.gave_up,
            won: battle.has_won(rival.id),
            charge: rival.charge(battle.millis),
            charged_until: rival.combo_ends_at(),
            next_attack: rival.next_attack(),
            opponents: battle.opponents(rival).map(|it| it.id.into()).collect(),
            target: rival.target.map(Into::into),
            incoming: rival.incoming.iter().copied().collect(),
            due: rival.due.map(|due| due.millis),
        }
    }
}
