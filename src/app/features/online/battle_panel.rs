//! The parts of the room's panel that belong to a battle, and the card that ends one.

use bevy::prelude::*;
use lian_net::Request;
use lian_tiles::battle::{Battle, Rules, Team};

use super::{
    ROOM,
    room_parts::{GameParts, before_match, invitation, ready_button},
    session::{JoinedRoom, Session, leave_room, request},
};
use crate::app::{
    play::{
        battle::{self, results::Results},
        gomoku::Prompt,
    },
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, results);
}

/// Such as "Tile battle in teams".
pub(super) fn game_name(locale: &Locale, rules: Rules) -> String {
    t!(
        locale,
        match (rules.attacks, rules.teams) {
            (true, false) => "tile-battle",
            (true, true) => "tile-battle-teams",
            (false, false) => "race",
            (false, true) => "race-teams",
        }
    )
}

pub(super) fn parts(locale: &Locale, joined: &JoinedRoom, battle: &Battle) -> GameParts {
    GameParts {
        name: game_name(locale, battle.rules),
        players: View::hidden(),
        prompt: prompt(locale, joined, battle),
        commands: Vec::new(),
    }
}

fn prompt(locale: &Locale, joined: &JoinedRoom, battle: &Battle) -> Option<Prompt> {
    let room = &joined.room;
    let words = |key: &str| Prompt::new(t!(locale, key), t!(locale, &format!("{key}-text")));
    let has_empty_team = [Team::Red, Team::Green]
        .iter()
        .any(|&team| room.team_size(team) == 0);
    let prompt = match room.players().count() {
        _ if battle.running => {
            return room.is_battle_paused().then(|| words("battle-held"));
        }
        _ if room.terms.is_some() && room.games == 0 => return before_match(locale, joined),
        _ if room.board().is_some() => {
            let winner = battle.winner().map_or("", |winner| &winner.name);
            Prompt::new(t!(locale, "wins", who = winner), String::new())
        }
        ..2 => invitation(locale, room),
        _ if battle.rules.teams && has_empty_team => words("battle-empty-team"),
        _ => words("battle-waiting"),
    };
    Some(prompt.with_choices(ready_button(locale, joined, "ready")))
}

fn results(
    results: Results,
    session: If<Res<Session>>,
    screen: Res<State<Screen>>,
) -> Option<View> {
    let joined = session.joined.as_ref().filter(|_| *screen == ROOM)?;
    results.view(|| {
        let locale = &*results.locale;
        let back = command(locale, "back-to-room", &["Esc"]).on(battle::close);
        let onward = if joined.room.board().is_some() {
            Some(
                command(locale, "standings", &["R"])
                    .primary()
                    .on(leave_room),
            )
        } else {
            let rematch = command(locale, "rematch", &["R"]).primary();
            joined
                .plays()
                .then(|| rematch.on(request(Request::Ready).then(battle::close)))
        };
        [back].into_iter().chain(onward).collect()
    })
}
