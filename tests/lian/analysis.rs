//! The `Analyse` component, and two computer players on one board.

use bevy::prelude::*;
use lian::{
    board::CellPressed,
    computer::{Analyse, Analysis, EngineThreads, NodeLimit, Progress},
    engine::Level,
    gomoku::{
        GomokuMark, LocalSeat,
        rules::{Color, Game, Opening, Player, Rule, Rules},
    },
    prelude::*,
};

use crate::host::*;

fn table(nodes: u64) -> App {
    let mut app = host((GomokuPlugin::default(), ComputerPlugin::default()));
    app.insert_resource(NodeLimit(Some(nodes)));
    app
}

fn play(app: &mut App, board: Entity, points: &str) {
    for point in points.split(' ') {
        let seat = gomoku(app, board).actor();
        ask_gomoku(app, board, seat, [place(point)]);
    }
}

fn analysed(app: &mut App, entity: Entity) -> Analysis {
    until(app, |app| {
        app.world().get::<Analysis>(entity).unwrap().is_done
    });
    app.world().get::<Analysis>(entity).unwrap().clone()
}

#[test]
fn analysis_follows_the_game_and_is_never_about_an_earlier_position() {
    let mut app = table(20_000);
    let board = spawn(&mut app, (GomokuBoard::default(), Analyse::default()));
    play(&mut app, board, "h8 g8 i8 a1");
    assert_eq!(analysed(&mut app, board).lines.len(), 3);
    play(&mut app, board, "j8");
    assert!(app.world().get::<Analysis>(board).unwrap().lines.is_empty());
    play(&mut app, board, "a3 k8 a5");
    let analysis = analysed(&mut app, board);
    assert_eq!(
        (
            analysis.lines[0].color,
            analysis.lines[0].score.unwrap().wins_in()
        ),
        (Color::Black, Some(1))
    );
    assert_eq!(
        analysis.marks(0)[0],
        (
            point("l8"),
            GomokuMark::Badge {
                text: "+1".into(),
                is_chosen: true
            }
        )
    );
    play(&mut app, board, "l8");
    assert!(analysed(&mut app, board).lines.is_empty());
}

#[test]
fn any_entity_can_have_a_position_analysed_under_its_opening_rule_or_without_some_moves() {
    let mut app = table(5_000);
    let game = Game::new(Rules::new(Rule::Renju).with_opening(Opening::Soosyrv8));
    let asker = spawn(&mut app, Analyse::default().of_game(&game));
    let firsts =
        |analysis: Analysis| Vec::from_iter(analysis.lines.iter().map(|line| line.moves[0]));
    assert_eq!(firsts(analysed(&mut app, asker)), [point("h8")]);
    let mut position = game.position();
    position.play(point("h8")).unwrap();
    let request = Analyse::default()
        .of_position(position, Rule::Freestyle)
        .with_lines(1);
    app.world_mut().entity_mut(asker).insert(request.clone());
    let best = firsts(analysed(&mut app, asker));
    app.world_mut()
        .entity_mut(asker)
        .insert(request.clone().without(best.clone()));
    let next_best = firsts(analysed(&mut app, asker));
    assert!(next_best.len() == 1 && next_best != best);
    app.world_mut()
        .entity_mut(asker)
        .insert(request.with_program("no/such/pbrain"));
    assert!(matches!(
        analysed(&mut app, asker).progress,
        Some(Progress::Failed(_))
    ));
}

#[test]
fn removing_the_request_stops_the_search() {
    let mut app = table(u64::MAX);
    let board = spawn(
        &mut app,
        (GomokuBoard::default(), Analyse::default().with_time(None)),
    );
    play(&mut app, board, "h8 i9 j8");
    let is_busy = |app: &mut App| {
        app.world_mut()
            .run_system_cached(|threads: EngineThreads| threads.is_busy())
            .unwrap()
    };
    until(&mut app, |app| {
        !app.world().get::<Analysis>(board).unwrap().lines.is_empty()
    });
    assert!(is_busy(&mut app));
    app.world_mut().entity_mut(board).remove::<Analyse>();
    until(&mut app, |app| !is_busy(app));
    assert!(app.world().get::<Analysis>(board).is_none());
}

#[test]
fn two_computers_play_a_game_that_no_device_joins_until_one_leaves() {
    let mut app = table(300);
    let board = spawn(
        &mut app,
        GomokuBoard::new(Game::new(
            Rules::new(Rule::Renju).with_opening(Opening::Soosyrv8),
        )),
    );
    let [first, _] =
        [(Level::MIN, Player::First), (Level::MAX, Player::Second)].map(|(level, seat)| {
            spawn(
                &mut app,
                (
                    ComputerPlayer::new(level, seat).with_seed(1),
                    ChildOf(board),
                ),
            )
        });
    until(&mut app, |app| {
        app.world_mut()
            .write_message(CellPressed::new(board, IVec2::ZERO));
        assert!(
            heard::<GomokuReport>(app)
                .iter()
                .all(|report| report.origin == lian::board::Origin::Computer)
        );
        gomoku(app, board).outcome().is_some()
    });
    app.world_mut().despawn(first);
    app.update();
    assert_eq!(app.world().get(board), Some(&LocalSeat(Player::First)));
}
