//! Keeps a tile board for each rival, and passes on the matches that people make on theirs.

use std::{borrow::Cow, collections::BTreeMap};

use bevy::{prelude::*, window::PrimaryWindow};
use lian_runtime::Wake;
use lian_tiles::battle::{Event, RivalId};
use lian_ui::{Fonts, Spot, schedule::Upkeep};

use super::{Arena, BattleSystems, OwnEvent, news::News};
use crate::{
    app::{
        play::finale::Finale,
        shell::{boards::fit_to, devices::ViewOnly, mods::ChosenTileSet, prelude::*},
    },
    audio::Silent,
    board::{BoardArea, BoardDrawing, BoardInput, BoardPart, BoardZoom, Origin},
    tiles::{TileAction, TileBoard, TileEvent, TileReport, TileRequest},
};

pub(super) fn plugin(app: &mut App) {
    let show = (
        follow_battle.run_if(resource_exists_and_changed::<Arena>),
        fit_boards,
    );
    app.init_resource::<Centres>()
        .add_systems(Update, show.in_set(BattleSystems::Show))
        .add_systems(Update, pass_on_matches.in_set(BattleSystems::Listen))
        .add_systems(
            Last,
            log_a_move.run_if(resource_exists_and_changed::<Arena>),
        )
        .add_systems(Upkeep, wake_for_changes.run_if(resource_exists::<Arena>));
}

#[derive(Component)]
pub(crate) struct RivalBoard {
    pub(super) id: RivalId,
    is_mirrored: bool,
}

/// Where the middle of each rival's board is in the window, in layout units.
#[derive(Resource, Default, PartialEq)]
pub(super) struct Centres(pub(super) BTreeMap<RivalId, Vec2>);

/// Shows a battle on `screen`, in place of any other.
pub(crate) fn open(In((screen, arena)): In<(Screen, Arena)>, mut commands: Commands) {
    commands.run(close);
    commands.set_state_if_neq(screen);
    commands.insert_resource(arena);
    commands.init_resource::<News>();
    commands.run_with(spawn_boards, screen);
}

/// Takes the battle off the screen.
pub(crate) fn close(boards: Query<Entity, With<RivalBoard>>, mut commands: Commands) {
    boards
        .iter()
        .for_each(|board| commands.entity(board).try_despawn());
    commands.remove_resource::<Arena>();
    commands.remove_resource::<News>();
    commands.remove_resource::<Finale>();
}

/// Gives the large board to the rival whom a spectator has chosen.
pub(super) fn feature(
    In(id): In<RivalId>,
    mut arena: If<ResMut<Arena>>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    arena.featured = id;
    commands.run_with(spawn_boards, **screen);
}

fn spawn_boards(
    In(screen): In<Screen>,
    arena: Res<Arena>,
    earlier: Query<Entity, With<RivalBoard>>,
    (faces, fonts): (Res<ChosenTileSet>, Res<Fonts>),
    mut commands: Commands,
) {
    earlier
        .iter()
        .for_each(|board| commands.entity(board).try_despawn());
    for rival in &arena.battle.rivals {
        let (id, board) = (rival.id, arena.board(rival));
        let mut entity = commands.spawn((
            TileBoard::new(board.game(arena.battle.level.shift())),
            RivalBoard {
                id,
                is_mirrored: board.mirrored,
            },
            (faces.0.clone(), fonts.get(Type::Heading)),
            (BoardArea(Vec2::ZERO), BoardInput::NONE, Visibility::Hidden),
        ));
        let own = arena.own.iter().find(|&&(own, _)| own == id);
        if let Some(&(_, Some(device))) = own {
            entity.insert(device.alone());
        }
        if own.is_some() {
            entity.insert(BoardZoom::default());
        }
        if id == arena.featured {
            entity.insert(ScreenBoard(screen));
        } else if own.is_none() {
            // Sparks and points on the rivals' boards would draw the eye from one's own.
            entity.insert((Silent, BoardDrawing::ALL.without(BoardPart::Effects)));
        }
    }
}

/// Plays the rivals' tries on their boards, and makes up any other difference with an edit.
fn follow_battle(
    mut arena: ResMut<Arena>,
    mut boards: Query<(Entity, &TileBoard, &mut RivalBoard, Has<ViewOnly>)>,
    mut requests: MessageWriter<TileRequest>,
    mut commands: Commands,
) {
    let tries = std::mem::take(&mut arena.bypass_change_detection().tries);
    let is_hidden = arena.is_paused || arena.countdown().is_some();
    for (entity, board, mut own, is_view_only) in &mut boards {
        let Some(rival) = arena.battle.rival(own.id) else {
            continue;
        };
        let mut ask = |action| _ = requests.write(TileRequest::new(entity, action));
        if is_hidden != board.is_paused() {
            ask(if is_hidden {
                TileAction::Pause
            } else {
                TileAction::Resume
            });
        }
        let mut shown = Cow::Borrowed(board.game().grid());
        for &(_, pair) in tries.iter().filter(|(id, _)| *id == own.id && !is_hidden) {
            _ = shown.to_mut().take(pair, board.game().shift());
            ask(TileAction::Take(pair.0, pair.1));
        }
        let wanted = arena.board(rival);
        if let Some(edit) = wanted.edit_from(&shown, own.is_mirrored) {
            own.is_mirrored = wanted.mirrored;
            ask(TileAction::Edit(edit));
        }
        let takes_input =
            arena.is_own(own.id) && arena.battle.running && !arena.away.contains(&own.id);
        match (takes_input, is_view_only) {
            (true, true) => _ = commands.entity(entity).remove::<ViewOnly>(),
            (false, false) => _ = commands.entity(entity).insert(ViewOnly),
            _ => {}
        }
    }
}

/// Fits each board to its spot in the previous frame's layout. The shell fits the screen's own board.
fn fit_boards(
    mut boards: Query<
        (&RivalBoard, &mut BoardArea, &mut Transform, &mut Visibility),
        Without<ScreenBoard>,
    >,
    spots: Query<(&Spot, &ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut centres: ResMut<Centres>,
) {
    for (board, area, transform, visibility) in &mut boards {
        if let Some((_, node, place)) = spots.iter().find(|(spot, ..)| spot.0 == board.id.0) {
            fit_to((node, place), &window, (area, transform, visibility));
        }
    }
    let places = spots.iter().map(|(spot, node, place)| {
        (
            RivalId(spot.0),
            place.translation * node.inverse_scale_factor,
        )
    });
    centres.set_if_neq(Centres(places.collect()));
}

/// With `RUST_LOG=lian=debug`, this tells tools that click on the window what they can match.
fn log_a_move(arena: Res<Arena>) {
    let first = |rival| {
        arena
            .board(rival)
            .grid
            .moves()
            .first()
            .map(|&(a, b)| [a.row, a.col, b.row, b.col])
    };
    debug!(
        "a move: {:?}",
        arena.battle.rival(arena.featured).and_then(first)
    );
}

fn pass_on_matches(
    mut reports: MessageReader<TileReport>,
    boards: Query<&RivalBoard>,
    mut events: MessageWriter<OwnEvent>,
) {
    for report in reports
        .read()
        .filter(|report| report.origin == Origin::Device)
    {
        if let (&TileEvent::Matched(pair, _), Ok(board)) = (&report.event, boards.get(report.board))
        {
            events.write(OwnEvent(board.id, Event::Took { pair }));
        }
    }
}

/// The boards follow a change to the arena or to its layout in the frame after it.
fn wake_for_changes(
    arena: Res<Arena>,
    moved: Query<
        (),
        (
            With<Spot>,
            Or<(Changed<ComputedNode>, Changed<UiGlobalTransform>)>,
        ),
    >,
    mut wake: ResMut<Wake>,
) {
    if arena.is_changed() || !moved.is_empty() {
        wake.now();
    }
}
