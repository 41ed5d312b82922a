//! Accepts or refuses a room's requests, and starts and ends its games. The referee does no input
//! or output.

mod battles;
mod classes;
mod deadlines;
mod members;

use std::{collections::BTreeMap, time::Duration};

use lian_club::{Outcome, Verdict};
use lian_gomoku::{Action, Player};
use lian_tiles::battle;
use tokio::time::Instant;
use tracing::info;

use super::{
    club::games::GameResult,
    denial::Denial,
    limits::{Cooldown, Limits, RateLimiter},
    saved::{FinishedGame, Saved},
};
use crate::{
    Entry, ErrorCode, Event, MemberId, Request, Room, Table, Turn, entry::millis, scene::MatchLine,
    text::plain_text,
};

pub(super) struct Referee {
    pub(super) saved: Saved,
    limits: Limits,
    now: Instant,
    /// The time since the last action of a duel, or since the deal of a battle.
    spent: Duration,
    /// When each disconnected member loses their place.
    absences: BTreeMap<MemberId, Instant>,
    battle_referee: battle::Referee,
    /// How quickly each player of a battle has been matching.
    paces: BTreeMap<MemberId, RateLimiter>,
    /// The pause after dealing a battle. The next one is not dealt until the pause is over.
    cooldown: Option<Cooldown>,
    /// The entries that the room's task has yet to save and send.
    pub(super) new_entries: Vec<(Entry, Option<Turn>)>,
    /// The lines of the matches among them.
    pub(super) new_lines: Vec<MatchLine>,
    /// The finished games that have yet to be archived.
    pub(super) finished_games: Vec<FinishedGame>,
    /// The results that the club has yet to store.
    pub(super) results: Vec<GameResult>,
}

impl Referee {
    pub(super) fn new(saved: Saved, is_restored: bool, limits: Limits) -> Self {
        let spent = Duration::from_millis(saved.room.table.battle().map_or(0, |it| it.millis));
        let mut referee = Self {
            saved,
            limits,
            now: Instant::now(),
            spent,
            absences: BTreeMap::new(),
            battle_referee: battles::new_referee(),
            paces: BTreeMap::new(),
            cooldown: None,
            new_entries: Vec::new(),
            new_lines: Vec::new(),
            finished_games: Vec::new(),
            results: Vec::new(),
        };
        if is_restored && !referee.room().members.is_empty() {
            referee.emit_infallible(None, Event::Restarted);
            for person in Vec::from_iter(referee.room().people().map(|person| person.id)) {
                referee.start_countdown(person);
            }
            for bird in referee.birds() {
                referee.emit_infallible(Some(bird), Event::Returned);
            }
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
            Request::Chat { text } => {
                let text = plain_text(&text, self.limits.chat_length)?;
                let aside = !member.plays && self.room().table.is_in_play();
                return self.apply_entry(Entry {
                    aside,
                    in_club: member.in_club,
                    ..self.entry(Some(id), Event::Said { text })
                });
            }
            other if self.room().table.class().is_some() => {
                return self.decide_for_class(id, other);
            }
            Request::Ready if self.room().may_get_ready(id) => Event::Ready,
            Request::AskUndo if self.room().is_rated() => {
                return Err(Denial(
                    ErrorCode::Refused,
                    "a rated game has no undo".into(),
                ));
            }
            Request::AskUndo if duel.is_some_and(|duel| duel.may_ask_undo(id)) => Event::AskedUndo,
            Request::AnswerUndo { accept } => {
                let count = duel
                    .and_then(|duel| duel.undo_asked_of(id))
                    .ok_or(ErrorCode::NotNow)?;
                if accept {
                    Event::Undone { count }
                } else {
                    Event::DeclinedUndo
                }
            }
            other => return self.decide_for_battle(id, other),
        };
        self.emit(Some(id), event)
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
            // A board is closed in play only when it has a result, which stays. This adds the moves.
            self.results
                .extend(self.result().filter(|_| self.room().board().is_some()));
        }
        self.saved.room.members.clear();
    }

    fn archive(&mut self) {
        self.finished_games.extend(self.saved.latest_game());
    }

    /// Goes on with a battle, which may end it, and starts a game that everyone is ready for.
    pub(super) fn start_or_finish_game(&mut self) {
        self.advance_battle();
        self.update_countdowns();
        let room = self.room();
        let players: Vec<_> = room.players().map(|player| player.id).collect();
        if players.len() < 2
            || self.cooldown.is_some()
            || room.table.is_in_play()
            || !room.people().all(|person| person.ready && person.connected)
        {
            return;
        }
        let players = match &room.table {
            Table::Battle(_) => return self.deal_battle(),
            Table::Gomoku(duel) if duel.player(players[0]) == Some(Player::First) => {
                [players[1], players[0]]
            }
            // The member who challenges does not always start.
            Table::Gomoku(_)
                if room.terms.is_some()
                    && room.board().is_none()
                    && room.games == 0
                    && rand::random() =>
            {
                [players[1], players[0]]
            }
            Table::Gomoku(_) => [players[0], players[1]],
            Table::Class(_) => return,
        };
        self.emit_infallible(None, Event::Started { players });
    }

    /// Emits an event that the rules cannot refuse.
    fn emit_infallible(&mut self, member: Option<MemberId>, event: Event) {
        _ = self.emit(member, event);
    }

    fn emit(&mut self, member: Option<MemberId>, event: Event) -> Result<(), Denial> {
        self.apply_entry(self.entry(member, event))
    }

    fn entry(&self, member: Option<MemberId>, event: Event) -> Entry {
        let who = member.and_then(|id| self.room().member(id));
        Entry::new(
            member,
            who.map(|it| it.name.clone()).unwrap_or_default(),
            event,
        )
    }

    /// What the club keeps of the game that has just ended. A game with no move counts as a forfeit.
    fn result(&self) -> Option<GameResult> {
        let table = &self.room().table;
        let (players, is_played) = match table {
            Table::Gomoku(duel) => (duel.players?, !duel.game.moves().is_empty()),
            Table::Battle(battle) => {
                let mut ids =
                    Vec::from_iter(battle.rivals.iter().map(|rival| MemberId::from(rival.id)));
                ids.sort();
                (ids.try_into().ok()?, true)
            }
            Table::Class(_) => return None,
        };
        let verdict = match table.winner() {
            Some(winner) if winner == players[0] => Verdict::First,
            Some(_) => Verdict::Second,
            None => Verdict::Draw,
        };
        self.saved.result(
            players,
            Outcome {
                verdict,
                forfeit: !is_played,
            },
        )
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
            self.results.extend(self.result());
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
