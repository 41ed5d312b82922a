//! A game of Gomoku in a room.

use lian_gomoku::{ByPlayer, Game, Player, record::Record};
use serde::{Deserialize, Serialize};

use crate::entry::mismatch;
use crate::{Entry, Event, Member, MemberId, Mismatch};

/// The present or the latest game of Gomoku.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Duel {
    /// The game. Until the room's first game starts, this only holds the rules.
    pub game: Game,
    /// The first and the second player, once the game has started.
    pub players: Option<[MemberId; 2]>,
    /// The players' names, which are kept if the players leave.
    pub names: [String; 2],
    /// The number of draws between these two players.
    pub draws: u32,
    /// The player who has asked for an undo and is waiting for the answer.
    pub undo_asked_by: Option<MemberId>,
    /// The players who have been refused an undo since the last action, and so cannot ask again
    /// yet.
    pub undo_declined_to: Vec<MemberId>,
}

impl Duel {
    /// Which of the game's two players a member is.
    pub fn player(&self, member: MemberId) -> Option<Player> {
        [Player::First, Player::Second].into_iter().find(|&player| {
            self.players
                .is_some_and(|players| ByPlayer::from(players)[player] == member)
        })
    }

    /// Whether `member` may ask for an undo now.
    pub fn may_ask_undo(&self, member: MemberId) -> bool {
        let is_free = self.undo_asked_by.is_none() && !self.undo_declined_to.contains(&member);
        is_free && self.game.outcome().is_none() && self.actions_to_undo(member).is_some()
    }

    /// How many actions would be taken back, if `member` has been asked for an undo.
    pub(crate) fn undo_asked_of(&self, member: MemberId) -> Option<usize> {
        let is_asked = |&asker: &MemberId| asker != member && self.player(member).is_some();
        self.actions_to_undo(self.undo_asked_by.filter(is_asked)?)
    }

    fn actions_to_undo(&self, member: MemberId) -> Option<usize> {
        self.game.actions_to_undo(self.player(member)?)
    }

    /// The record of the game, with the players' names.
    pub fn record(&self) -> Record {
        let mut record = Record::of_game(&self.game);
        record.set_date(&jiff::Zoned::now().date().to_string());
        record.set_players(&self.game, &self.names);
        record
    }

    pub(super) fn apply(&mut self, entry: &Entry, members: &[Member]) -> Result<(), Mismatch> {
        match entry.event {
            Event::Joined { plays: true } => self.draws = 0,
            Event::Started { players } => {
                let name = |id| {
                    members
                        .iter()
                        .find(|member| member.id == id)
                        .map(|member| member.name.clone())
                        .unwrap_or_default()
                };
                (self.game, self.players, self.names) = (
                    super::new_game(self.game.rules(), self.game.start()),
                    Some(players),
                    players.map(name),
                );
            }
            Event::Acted {
                player,
                action,
                millis,
            } => {
                self.game
                    .act_after(millis, player, action)
                    .map_err(mismatch)?;
                self.draws += u32::from(
                    self.game
                        .outcome()
                        .is_some_and(|outcome| outcome.winner().is_none()),
                );
            }
            Event::AskedUndo => self.undo_asked_by = entry.member,
            Event::DeclinedUndo => self.undo_declined_to.extend(self.undo_asked_by.take()),
            Event::Undone { count } => (0..count).take_while(|_| self.game.undo()).for_each(drop),
            _ => {}
        }
        if matches!(entry.event, Event::Acted { .. } | Event::Undone { .. }) {
            (self.undo_asked_by, self.undo_declined_to) = (None, Vec::new());
        }
        Ok(())
    }
}
