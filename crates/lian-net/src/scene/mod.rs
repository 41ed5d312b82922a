//! A room as one member should draw it, with all that the rules say already worked out. A client that
//! asks for [`Request::Scenes`](crate::Request::Scenes) needs to know no rule, and to apply no event.

mod battle;
mod duel;

use serde::{Deserialize, Serialize};

pub use self::{
    battle::{BattleScene, MatchLine, Racer},
    duel::DuelScene,
};
use crate::{Member, MemberId, Room, RoomState, Slide, Table};

/// A room, for one of its members.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scene {
    /// Players and spectators, in the order in which they joined.
    pub members: Vec<Member>,
    /// How far the game is.
    pub state: RoomState,
    /// Whether the clocks wait for the players to return after a restart of the server.
    pub held: bool,
    /// The requests that the member can make now, apart from moves, chat and leaving.
    pub may: Vec<Permission>,
    /// The game.
    pub table: TableScene,
}

/// The `type` of a request that the server would accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each has the name of a request")]
pub enum Permission {
    Ready,
    AskUndo,
    AnswerUndo,
    Take,
    Aim,
    Seat,
    AddBird,
}

/// The game in a [`Scene`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum TableScene {
    /// Gomoku or Renju.
    Gomoku(Box<DuelScene>),
    /// A battle or a race.
    #[serde(rename = "race")]
    Battle(BattleScene),
    /// A class board.
    Class {
        /// What the teacher shows.
        slide: Box<Slide>,
        /// Who is asked for the next move.
        floor: crate::Floor,
        /// The points with which the member can answer, if they are asked.
        allowed: Vec<lian_gomoku::Point>,
        /// The member's own answer.
        answer: Option<lian_gomoku::Point>,
    },
}

impl Scene {
    /// The scene of `room` for the member `you`, with the `lines` of the matches since the last one.
    pub(crate) fn of(room: Room, you: MemberId, lines: &[MatchLine]) -> Self {
        let table = match &room.table {
            Table::Gomoku(duel) => TableScene::Gomoku(Box::new(DuelScene::of(duel, you))),
            Table::Battle(battle) => TableScene::Battle(BattleScene::of(battle, lines)),
            Table::Class(class) => {
                let is_asked = class.asks(you) && room.member(you).is_some_and(|it| !it.plays);
                let position = &class.slide.position;
                let is_allowed = |&point: &_| is_asked && position.clone().play(point).is_ok();
                TableScene::Class {
                    slide: Box::new(class.slide.clone()),
                    floor: class.floor,
                    allowed: position.board.size().points().filter(is_allowed).collect(),
                    answer: class.answers.iter().find(|it| it.0 == you).map(|it| it.1),
                }
            }
        };
        Self {
            state: room.state(),
            held: room.held,
            may: permissions(&room, you),
            table,
            members: room.members,
        }
    }
}

fn permissions(room: &Room, you: MemberId) -> Vec<Permission> {
    let duel = room.table.duel();
    let battle = room.table.battle().filter(|battle| battle.running);
    let racer = battle.and_then(|battle| Some((battle, battle.rival(you.into())?)));
    let has_choice_of_target = racer
        .is_some_and(|(battle, rival)| battle.rules.attacks && battle.opponents(rival).count() > 1);
    [
        (Permission::Ready, room.may_get_ready(you)),
        (
            Permission::AskUndo,
            !room.is_rated() && duel.is_some_and(|it| it.may_ask_undo(you)),
        ),
        (
            Permission::AnswerUndo,
            duel.is_some_and(|it| it.undo_asked_of(you).is_some()),
        ),
        (
            Permission::Take,
            racer.is_some() && !room.is_battle_paused(),
        ),
        (Permission::Aim, has_choice_of_target),
        (Permission::Seat, room.may_arrange(you)),
        (
            Permission::AddBird,
            room.may_arrange(you) && room.terms.is_none() && room.has_free_seat(),
        ),
    ]
    .into_iter()
    .filter_map(|(permission, is_given)| is_given.then_some(permission))
    .collect()
}
