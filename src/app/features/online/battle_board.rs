//! A room's battle on the screen. The player's own matches, and the attacks on their board, show at
//! once, and the server confirms them afterwards.

use bevy::prelude::*;
use lian_net::{Entry, Event, OwnBoard, Request};
use lian_tiles::battle::{self as rules, Step};

use super::{
    ROOM,
    session::{JoinedRoom, Session},
};
use crate::app::{
    platform::players::Players,
    play::battle::{self, Arena, BattleSystems, OwnEvent},
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        follow_room
            .run_if(resource_exists_and_changed::<Session>)
            .before(BattleSystems::Clock),
        relay.in_set(BattleSystems::Answer),
    );
    app.add_systems(Update, systems.run_if(in_state(ROOM)))
        .add_systems(OnExit(ROOM), battle::close);
}

/// The player's own board, unless they only watch.
#[derive(Resource)]
pub(super) struct Ahead(Option<OwnBoard>);

/// Shows the room's battle as it stands, if one is running or has ended while the player was away.
pub(super) fn show(
    session: Res<Session>,
    players: Res<Players>,
    shown: Option<ResMut<Arena>>,
    mut commands: Commands,
) {
    let Some(JoinedRoom { you, room, .. }) = &session.joined else {
        return;
    };
    if let Some(mut arena) = shown.filter(|arena| arena.battle.running)
        && let Some(battle) = room.table.battle().filter(|battle| !battle.running)
        && let Some(winner) = battle.winner()
    {
        let ranking = battle.rivals.iter().map(|rival| rival.id).collect();
        (arena.battle, arena.ahead) = (battle.clone(), None);
        return arena.show(Step::new(
            winner.id,
            battle.millis,
            rules::Event::Finished { ranking },
        ));
    }
    let Some(battle) = room.table.battle().filter(|battle| battle.running) else {
        return commands.run(battle::close);
    };
    let (id, own) = ((*you).into(), OwnBoard::of(battle, (*you).into()));
    let mut arena = Arena::new(
        battle.clone(),
        Vec::from_iter(own.is_some().then_some((id, None))),
    );
    arena.pictures.insert(id, players.current().picture);
    commands.insert_resource(Ahead(own));
    commands.run_with(battle::open, (ROOM, arena));
    commands.run(land);
}

/// Passes on an entry that the room has just applied. Once the battle is over, it stays as it ended.
pub(super) fn follow(
    In(entry): In<Entry>,
    session: Res<Session>,
    (mut arena, mut ahead): (If<ResMut<Arena>>, If<ResMut<Ahead>>),
    mut commands: Commands,
) {
    let battle = session
        .joined
        .as_ref()
        .and_then(|joined| joined.room.table.battle());
    let Some(battle) = battle.filter(|_| arena.battle.running) else {
        return;
    };
    let step = entry.step();
    // A step is quicker to apply again than the battle is to copy.
    let has_followed = entry.event.is_mid_battle()
        && step
            .as_ref()
            .is_some_and(|step| arena.battle.apply(step).is_ok());
    if !has_followed && matches!(entry.event, Event::Battle { .. } | Event::Left) {
        arena.battle.clone_from(battle);
    }
    if let Some(step) = step {
        if let Some(own) = &mut ahead.0.0 {
            own.follow(battle, &step);
        }
        let is_shown = arena.is_own(step.rival) && matches!(step.event, rules::Event::Landed(_));
        if !is_shown {
            arena.show(step);
        }
        commands.run(land);
    }
}

/// Makes any change that is due on the player's board.
fn land(session: Res<Session>, (mut arena, mut ahead): (If<ResMut<Arena>>, If<ResMut<Ahead>>)) {
    let Some(own) = &mut ahead.0.0 else { return };
    if let Some(((landing, request), player)) = own.land(&arena.battle).zip(arena.player()) {
        session.client.send(request);
        let step = Step::new(player.id, arena.now, rules::Event::Landed(landing));
        arena.show(step);
    }
    arena.ahead = Some(own.board().clone());
}

/// Goes back to the server's copy of the player's board, after the server has refused a request.
pub(super) fn take_back((mut arena, mut ahead): (If<ResMut<Arena>>, If<ResMut<Ahead>>)) {
    if let Some(own) = &mut ahead.0.0 {
        own.reset(&arena.battle);
        arena.ahead = Some(own.board().clone());
    }
}

/// A battle with attacks waits while the room does, after a restart of the server.
fn follow_room(session: Res<Session>, mut arena: If<ResMut<Arena>>) {
    let Some(JoinedRoom { you, room, .. }) = &session.joined else {
        return;
    };
    let is_away = |member: &&lian_net::Member| {
        !member.connected || member.id == *you && !session.is_connected
    };
    arena.away = room
        .players()
        .filter(is_away)
        .map(|it| it.id.into())
        .collect();
    arena.wins = room.players().map(|it| (it.id.into(), it.wins)).collect();
    arena.is_paused = room.is_battle_paused();
}

fn relay(
    mut events: MessageReader<OwnEvent>,
    session: If<Res<Session>>,
    (mut arena, mut ahead): (ResMut<Arena>, If<ResMut<Ahead>>),
) {
    let Some(own) = &mut ahead.0.0 else { return };
    for OwnEvent(_, event) in events.read() {
        let request = match *event {
            rules::Event::Took { pair } if arena.battle.running => own.take(&arena.battle, pair),
            rules::Event::Aimed { target } => Some(Request::Aim {
                target: target.map(Into::into),
            }),
            _ => None,
        };
        request
            .into_iter()
            .for_each(|request| session.client.send(request));
        arena.ahead = Some(own.board().clone());
    }
}
