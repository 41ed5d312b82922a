//! Accepts or refuses a room's requests, and starts and ends its games. The referee does no input
//! or output.

mod deadlines;
mod members;

use std::{collections::BTreeMap, time::Duration};

use lian_gomoku::{Action, Player};
use tokio::time::Instant;
use tracing::info;

use super::{
    limits::{Cooldown, Limits, seconds},
    saved::{FinishedGame, Saved},
};
use crate::{
    Entry, ErrorCode, Event, MemberId, Reply, Request, Room, Table, Turn, entry::millis,
    text::plain_text,
};

pub(super) struct Referee {
    pub(super) saved: Saved,
    limits: Limits,
    now: Instant,
    /// The time since the last action of a duel, or since the start of a race.
    spent: Duration,
    /// When each disconnected player loses their seat.
    absences: BTreeMap<MemberId, Instant>,
    /// When each board that has no move is reshuffled.
    reshuffles: BTreeMap<MemberId, Instant>,
    /// The pause after dealing a race. The next race is not dealt until the pause is over.
    cooldown: Option<Cooldown>,
    /// The entries that the room's task has yet to save and send.
    pub(super) new_entries: Vec<(Entry, Option<Turn>)>,
    /// The finished games that have yet to be archived.
    pub(super) finished_games: Vec<FinishedGame>,
}

/// A refusal, with its reason in English.
pub(super) struct Denial(ErrorCode, String);

impl From<ErrorCode> for Denial {
    fn from(code: ErrorCode) -> Self {
        Self(code, code.to_string())
    }
}

impl From<Denial> for Reply {
    fn from(Denial(code, message): Denial) -> Self {
        Self::Error { code, message }
    }
}

impl Referee {
    pub(super) fn new(saved: Saved, limits: Limits) -> Self {
        let spent = Duration::from_millis(saved.room.table.race().map_or(0, |race| race.millis));
        let (absences, reshuffles) = Default::default();
        let mut referee = Self {
            saved,
            limits,
            now: Instant::now(),
            spent,
            absences,
            reshuffles,
            cooldown: None,
            new_entries: Vec::new(),
            finished_games: Vec::new(),
        };
        if !referee.room().members.is_empty() {
            referee.emit_infallible(None, Event::Restarted);
            let players: Vec<_> = referee.room().players().map(|player| player.id).collect();
            referee.absences = players
                .iter()
                .map(|&player| (player, referee.now + seconds(limits.away_seconds)))
                .collect();
            players
                .into_iter()
                .for_each(|player| referee.schedule_reshuffle_if_stuck(player));
            referee.start_or_finish_game();
        }
        referee
    }

    pub(super) fn room(&self) -> &Room {
        &self.saved.room
    }

    pub(super) fn decide(&mut self, id: MemberId, request: Request) -> Result<(), Denial> {
        let member = self.room().member(id).ok_or(ErrorCode::NotNow)?;
        let duel = self.room().table.duel();
        let event = match request {
            Request::Act { action } => return self.act(id, action),
            Request::Chat { text } => Event::Said {
                text: plain_text(&text, self.limits.chat_length)?,
            },
            Request::Ready if member.plays && !member.ready && !self.room().table.is_in_play() => {
                Event::Ready
            }
            Request::Take { pair } if duel.is_none() => Event::Took {
                pair,
                millis: millis(self.spent),
            },
            Request::AskUndo if duel.is_some_and(|duel| duel.may_ask_undo(id)) => Event::AskedUndo,
            Request::AnswerUndo { accept } => {
                let asked = |duel: &crate::Duel| {
                    duel.actions_to_undo(
                        duel.undo_asked_by
                            .filter(|&asker| asker != id && duel.player(id).is_some())?,
                    )
                };
                let count = duel.and_then(asked).ok_or(ErrorCode::NotNow)?;
                if accept {
                    Event::Undone { count }
                } else {
                    Event::DeclinedUndo
                }
            }
            _ => return Err(ErrorCode::NotNow.into()),
        };
        let is_take = matches!(event, Event::Took { .. });
        self.emit(Some(id), event)?;
        if is_take {
            self.schedule_reshuffle_if_stuck(id);
        }
        Ok(())
    }

    fn act(&mut self, id: MemberId, action: Action) -> Result<(), Denial> {
        let player = self
            .room()
            .table
            .duel()
            .and_then(|duel| duel.player(id))
            .ok_or(ErrorCode::NotNow)?;
        self.emit(
            Some(id),
            Event::Acted {
                player,
                action,
                millis: millis(self.spent),
            },
        )
    }

    /// Removes every member, which closes the room. An unfinished game is archived as far as it was
    /// played.
    pub(super) fn close_room(&mut self) {
        if self.room().table.is_in_play() {
            self.archive();
        }
        self.saved.room.members.clear();
    }

    fn archive(&mut self) {
        self.finished_games.extend(self.saved.latest_game());
    }

    /// Ends a race that is decided, and starts a game that everyone is ready for.
    pub(super) fn start_or_finish_game(&mut self) {
        let room = self.room();
        if let Some(race) = room.table.race().filter(|race| race.running) {
            let racing = || race.racers.iter().filter(|racer| !racer.gave_up);
            let is_walled_in = |racer: &crate::Racer| {
                !self.reshuffles.contains_key(&racer.member) && !racer.grid.has_move()
            };
            if racing().count() < 2
                || racing().any(|racer| racer.grid.is_cleared())
                || racing().all(is_walled_in)
            {
                self.finish_race();
            }
            return;
        }
        let players: Vec<_> = room.players().map(|player| player.id).collect();
        if players.len() < 2
            || self.cooldown.is_some()
            || !room
                .players()
                .all(|player| player.ready && player.connected)
        {
            return;
        }
        let event = match &room.table {
            Table::Gomoku(duel) if duel.player(players[0]) == Some(Player::First) => {
                Some(Event::Started {
                    players: [players[1], players[0]],
                })
            }
            Table::Gomoku(_) => Some(Event::Started {
                players: [players[0], players[1]],
            }),
            Table::Race(race) => {
                let started = Instant::now();
                // The level was dealt once when the room was opened, so another seed hardly ever
                // fails.
                let dealt = || {
                    (0..4)
                        .find_map(|_| race.level.deal(rand::random()).ok())
                        .map(|deal| deal.grid().clone())
                };
                let grid = race.level.hand_set_grid().cloned().or_else(dealt);
                self.cooldown = Some(Cooldown::after_work_since(started));
                grid.map(|grid| Event::Dealt { grid })
            }
        };
        if let Some(event) = event {
            self.emit_infallible(None, event);
        }
    }

    fn finish_race(&mut self) {
        let ranking: Vec<_> = self
            .room()
            .table
            .race()
            .into_iter()
            .flat_map(|race| race.standings())
            .map(|racer| racer.member)
            .collect();
        self.reshuffles.clear();
        self.emit_infallible(ranking.first().copied(), Event::Finished { ranking });
    }

    /// Emits an event that the rules cannot refuse.
    fn emit_infallible(&mut self, member: Option<MemberId>, event: Event) {
        _ = self.emit(member, event);
    }

    fn emit(&mut self, member: Option<MemberId>, event: Event) -> Result<(), Denial> {
        let who = member
            .and_then(|id| self.room().member(id))
            .map(|member| member.name.clone())
            .unwrap_or_default();
        self.apply_entry(Entry {
            member,
            who,
            computer: false,
            event,
        })
    }

    fn apply_entry(&mut self, entry: Entry) -> Result<(), Denial> {
        let room = &mut self.saved.room;
        let was_in_play = room.table.is_in_play();
        room.apply(&entry)
            .map_err(|cause| Denial(ErrorCode::Refused, cause.to_string()))?;
        if was_in_play && !room.table.is_in_play() {
            let winner = room
                .table
                .winner()
                .and_then(|id| room.member(id))
                .map(|member| &member.name);
            info!(room = room.code, game = room.games, ?winner, outcome = ?room.table.duel().and_then(|duel| duel.game.outcome()), "finished");
            self.archive();
        }
        let is_new_turn = matches!(
            entry.event,
            Event::Started { .. }
                | Event::Acted { .. }
                | Event::Undone { .. }
                | Event::Dealt { .. }
        );
        if is_new_turn {
            self.spent = Duration::ZERO;
        }
        self.new_entries
            .push((entry, self.room().table.turn().filter(|_| is_new_turn)));
        Ok(())
    }
}
