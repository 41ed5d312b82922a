//! Deals a room's battles, takes the players' steps, and passes on those of the rules' own referee.

use lian_tiles::battle::{self, Battle, COUNTDOWN, Seat, Step, Team};
use tokio::time::Instant;

use super::{Denial, Referee};
use crate::{
    ErrorCode, Event, MemberId, Request,
    entry::millis,
    scene::MatchLine,
    server::{
        command::Newcomer,
        limits::{Cooldown, RateLimiter},
    },
    text::plain_name,
};

/// How many milliseconds the server waits for `land`. That is far longer than a playable link takes,
/// and is all that a client gains by not answering.
const PATIENCE: u64 = 2000;
/// How many seconds' worth of matches may arrive at once, as they do after a hiccup of the network.
const PACE_BURST_SECONDS: f64 = 2.5;

pub(super) fn new_referee() -> battle::Referee {
    battle::Referee::new(rand::random()).with_patience(PATIENCE)
}

impl Referee {
    /// Decides a request that only a player in a room for battles can make.
    pub(super) fn decide_for_battle(
        &mut self,
        id: MemberId,
        request: Request,
    ) -> Result<(), Denial> {
        let room = self.room();
        let battle = room.table.battle().ok_or(ErrorCode::NotNow)?;
        let is_bird = |id| room.member(id).is_some_and(|it| it.seat.bird.is_some());
        let may_arrange = room.may_arrange(id);
        match request {
            Request::Take { .. } if room.is_battle_paused() => Err(ErrorCode::NotNow.into()),
            Request::Take { pair } => self.take(id, battle::Event::Took { pair }),
            Request::Aim { target } => {
                let target = target.map(Into::into);
                self.emit_step(id, battle::Event::Aimed { target })
            }
            Request::Land { due } => {
                let landing = landing(battle, id, due).ok_or(ErrorCode::NotNow)?;
                self.emit_step(id, battle::Event::Landed(landing))
            }
            Request::Seat {
                member,
                team,
                handicap,
            } if may_arrange && member.is_none_or(|member| member == id || is_bird(member)) => {
                let member = room.member(member.unwrap_or(id)).ok_or(ErrorCode::NotNow)?;
                let seat = Seat {
                    team: team.or(member.seat.team).filter(|_| battle.rules.teams),
                    handicap: handicap.unwrap_or(member.seat.handicap),
                    ..member.seat
                };
                self.emit(Some(member.id), Event::Seated { seat })
            }
            Request::AddBird { bird, name } if may_arrange && room.terms.is_none() => {
                let newcomer = Newcomer {
                    name: plain_name(&name)?,
                    plays: true,
                    computer: true,
                    ..Newcomer::default()
                };
                self.admit(newcomer, Some(bird))?;
                Ok(())
            }
            Request::RemoveBird { member } if may_arrange && is_bird(member) => {
                self.remove_member(member);
                Ok(())
            }
            _ => Err(ErrorCode::NotNow.into()),
        }
    }

    /// The pace is measured in real time, because the battle's clock stands still after a restart.
    fn take(&mut self, id: MemberId, took: battle::Event) -> Result<(), Denial> {
        let most = self.limits.pace;
        let new_pace = || RateLimiter::new(most.into(), f64::from(most) * PACE_BURST_SECONDS);
        if self.paces.entry(id).or_insert_with(new_pace).is_spent() {
            let reason = format!("nobody can keep up more than {most} matches a second");
            return Err(Denial(ErrorCode::Refused, reason));
        }
        self.emit_step(id, took)?;
        self.paces.entry(id).and_modify(|pace| _ = pace.take());
        Ok(())
    }

    /// Every step has the room's present time, so that a member who has just joined never gets a
    /// step from before their copy of the battle.
    fn emit_step(&mut self, id: MemberId, event: battle::Event) -> Result<(), Denial> {
        let millis = millis(self.spent);
        let line = match event {
            battle::Event::Took { pair: (a, b) } => {
                let rival = self
                    .room()
                    .table
                    .battle()
                    .and_then(|it| it.rival(id.into()));
                rival.and_then(|rival| rival.board.grid.path(a, b))
            }
            _ => None,
        };
        self.emit(Some(id), Event::Battle { millis, event })?;
        self.new_lines.extend(line.map(|path| MatchLine {
            member: id,
            points: path.points().into(),
        }));
        Ok(())
    }

    /// Takes every step of the battle whose time has come.
    pub(super) fn advance_battle(&mut self) {
        while let Some(battle) = self.saved.room.table.battle()
            && let Some(Step { rival, event, .. }) =
                self.battle_referee.next(battle, millis(self.spent))
            && self.emit_step(rival.into(), event).is_ok()
        {}
    }

    /// The team that a new player joins, which is the smaller one.
    pub(super) fn smaller_team(&self) -> Option<Team> {
        let rules = self.room().table.battle()?.rules;
        let teams = [Team::Red, Team::Green].into_iter().filter(|_| rules.teams);
        teams.min_by_key(|&team| self.room().team_size(team))
    }

    /// Deals a battle, unless a team has nobody in it.
    pub(super) fn deal_battle(&mut self) {
        let has_empty_team = self
            .smaller_team()
            .is_some_and(|team| self.room().team_size(team) == 0);
        let Some(battle) = self.room().table.battle().filter(|_| !has_empty_team) else {
            return;
        };
        let started = Instant::now();
        // The level was dealt once when the room was opened, so another seed hardly ever fails.
        let deal = (0..4).find_map(|_| battle.level.deal(rand::random()).ok());
        // A program that knows only plain races takes its first pair as soon as it has the deal.
        let countdown = if battle.rules.attacks { COUNTDOWN } else { 0 };
        self.cooldown = Some(Cooldown::after_work_since(started));
        let Some(deal) = deal else { return };
        let grid = deal.grid().clone();
        self.emit_infallible(None, Event::Dealt { grid, countdown });
        self.battle_referee = new_referee();
        self.paces.clear();
        let head_starts = self.room().table.battle().map(|it| it.head_starts(&deal));
        for Step { rival, event, .. } in head_starts.into_iter().flatten() {
            _ = self.emit_step(rival.into(), event);
        }
    }
}

/// The landing of the change that became due for this player at the time `due`.
fn landing(battle: &Battle, id: MemberId, due: u64) -> Option<battle::Landing> {
    let rival = battle.rival(id.into()).filter(|_| battle.running)?;
    let change = rival.due.filter(|it| it.millis == due)?.change;
    Some(battle.landing(rival.id, &rival.board, change).0)
}
