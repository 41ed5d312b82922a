//! Two people battle on the same deal: `cargo run --example race`.
//!
//! The left player uses W, A, S, D and E. The right player uses a gamepad or the mouse. Four quick
//! matches in a row send an attack. With `Rules::default()` it is a plain race.
//!
//! The `Battle` holds the rules. The boards report their matches to it, and follow it by edits.

use bevy::prelude::*;
use lian::{
    board::{BoardBindings, Gamepads},
    prelude::*,
    tiles::{
        built_in_level,
        rules::battle::{Battle, Entrant, Event, Referee, RivalId, Rules, Seat, Step},
    },
};

#[derive(Resource)]
struct Contest {
    battle: Battle,
    referee: Referee,
}

#[derive(Component)]
struct Side {
    id: RivalId,
    is_mirrored: bool,
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TilesPlugin::default()))
        .add_systems(Startup, deal)
        .add_systems(
            Update,
            (run_battle, follow_battle, show_state)
                .chain()
                .before(BoardSystems::Input),
        )
        .add_observer(report_match)
        .run()
}

fn deal(mut commands: Commands) -> Result {
    let (level, seed) = (
        built_in_level("beginner").ok_or("no such level")?,
        rand::random(),
    );
    let entrants =
        [(0, "Left"), (1, "Right")].map(|(id, name)| Entrant::new(id, name, Seat::default()));
    let battle = Battle::dealt(&level, Rules::ATTACKS, &level.deal(seed)?, entrants);
    let left = BoardInput::NONE.with_keyboard(true);
    let right = BoardInput::NONE
        .with_gamepad(Gamepads::Any)
        .with_pointer(true);
    for (rival, (x, input)) in battle.rivals.iter().zip([(-310.0, left), (310.0, right)]) {
        commands.spawn((
            TileBoard::new(rival.board.game(level.shift())),
            Side {
                id: rival.id,
                is_mirrored: false,
            },
            (
                Transform::from_xyz(x, -30.0, 0.0),
                BoardArea(Vec2::splat(600.0)),
            ),
            (input, BoardBindings::wasd()),
        ));
    }
    commands.spawn(Camera2d);
    commands.spawn(Text::default());
    let referee = Referee::new(seed);
    commands.insert_resource(Contest { battle, referee });
    Ok(())
}

fn millis(time: &Time) -> u64 {
    time.elapsed().as_millis() as u64
}

fn report_match(
    report: On<TileReport>,
    sides: Query<&Side>,
    mut contest: ResMut<Contest>,
    time: Res<Time>,
) {
    if let (&TileEvent::Matched(pair, _), Ok(side)) = (&report.event, sides.get(report.board)) {
        // If the battle refuses the match, `follow_battle` puts the pair back.
        _ = contest
            .battle
            .apply(&Step::new(side.id, millis(&time), Event::Took { pair }));
    }
}

fn run_battle(mut contest: ResMut<Contest>, time: Res<Time>) -> Result {
    let Contest { battle, referee } = &mut *contest;
    while let Some(step) = referee.next(battle, millis(&time)) {
        battle.apply(&step)?;
    }
    Ok(())
}

fn follow_battle(
    mut boards: Query<(Entity, &TileBoard, &mut Side)>,
    (contest, time): (Res<Contest>, Res<Time>),
    mut requests: MessageWriter<TileRequest>,
) {
    let is_on = contest.battle.running && millis(&time) >= contest.battle.countdown;
    for (entity, board, mut side) in &mut boards {
        let Some(rival) = contest.battle.rival(side.id) else {
            continue;
        };
        let mut ask = |action| _ = requests.write(TileRequest::new(entity, action));
        if let Some(edit) = rival.board.edit_from(board.game().grid(), side.is_mirrored) {
            side.is_mirrored = rival.board.mirrored;
            ask(TileAction::Edit(edit));
        }
        if is_on == board.is_paused() {
            ask(if is_on {
                TileAction::Resume
            } else {
                TileAction::Pause
            });
        }
    }
}

fn show_state(contest: Res<Contest>, mut text: Single<&mut Text>) {
    let lines = contest
        .battle
        .rivals
        .iter()
        .map(|rival| match rival.incoming.front() {
            _ if contest.battle.has_won(rival.id) => format!("{} wins!", rival.name),
            Some(incoming) => format!("{}: {:?} is coming!", rival.name, incoming.attack),
            None => format!("{}: {} pairs left", rival.name, rival.pairs()),
        });
    text.set_if_neq(Text(Vec::from_iter(lines).join("\n")));
}
