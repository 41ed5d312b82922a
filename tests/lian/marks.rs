//! A host's marks, its diagrams, and the ghost stone.

use bevy::prelude::*;
use lian::{
    board::{CellPressed, MarkShape},
    gomoku::{
        GomokuDiagram, GomokuMark, GomokuMarks, MoveNumbers,
        rules::{Color, Player, Point, Symmetry},
    },
    prelude::*,
    tiles::{DiagramCell, TileDiagram, TileMark, TileMarks, rules::Pos},
};

use crate::{
    devices::{click, on_screen},
    host::*,
};

/// The texts of the board's children, each with its cell.
fn texts<C: lian::board::BoardCell>(app: &App, board: Entity) -> Vec<(C, String)> {
    let world = app.world();
    let geometry = world.get::<BoardGeometry>(board).unwrap();
    let text = |child| {
        let place = world.get::<Transform>(child)?.translation.truncate();
        Some((
            geometry.cell_at(place)?,
            world.get::<Text2d>(child)?.0.clone(),
        ))
    };
    world
        .get::<Children>(board)
        .unwrap()
        .iter()
        .filter_map(text)
        .collect()
}

/// The board's children that are centred on this point, each with its z, lowest first.
fn stack(app: &App, board: Entity, at: Point) -> Vec<(Entity, f32)> {
    let centre = app
        .world()
        .get::<BoardGeometry>(board)
        .unwrap()
        .position(at);
    let children = pieces::<Transform, Visibility>(app, board).into_iter();
    let mut stack = Vec::from_iter(
        children
            .filter(|child| child.1.translation.truncate() == centre)
            .map(|child| (child.0, child.1.translation.z)),
    );
    stack.sort_by(|a, b| a.1.total_cmp(&b.1));
    stack
}

#[test]
fn marks_are_written_over_stones_and_replace_their_numbers() {
    let mut app = full_host();
    let marks = GomokuMarks::default()
        .with(point("c3"), GomokuMark::Percent(62))
        .with(point("c3"), GomokuMark::Label("unseen".into()))
        .with(point("c3"), GomokuMark::Arrow(point("c7")))
        .with(point("s19"), GomokuMark::Label("off the board".into()))
        .with(point("e5"), GomokuMark::Label("far too long".into()))
        .with_line(Color::White, ["f6", "g7"].map(point));
    let board = spawn(&mut app, (GomokuBoard::default(), MoveNumbers, marks));
    ask_gomoku(&mut app, board, Player::First, [place("c3")]);
    wait(&mut app, 2);
    let mut written = Vec::from_iter(
        texts::<Point>(&app, board)
            .into_iter()
            .map(|(point, text)| format!("{point} {text}")),
    );
    written.sort();
    assert_eq!(written, ["c3 62%", "e5 far t…", "f6 1", "g7 2"]);
    let on_stone = stack(&app, board, point("c3"));
    assert_eq!(
        (Some(on_stone[0].0), on_stone.len()),
        (piece(&app, board, point("c3")), 4)
    );
    assert_eq!(stack(&app, board, point("c5")).len(), 1);

    app.world_mut()
        .get_mut::<GomokuMarks>(board)
        .unwrap()
        .clear();
    app.update();
    assert_eq!(texts(&app, board), [(point("c3"), "1".to_owned())]);
    assert!(stack(&app, board, point("c5")).is_empty());
}

#[test]
fn the_ghost_stone_and_the_stones_of_marks_follow_a_change_of_art() {
    let mut app = full_host();
    let marks = GomokuMarks::default()
        .with_line(Color::Black, [point("b2")])
        .with(point("c3"), GomokuMark::Candidate(Color::Black, "A".into()));
    let board = spawn(&mut app, (GomokuBoard::default(), marks));
    press(&mut app, &[KeyCode::ArrowUp, KeyCode::ArrowUp]);
    for _ in 0..2 {
        let [black, white] = [(); 2].map(|()| {
            app.world_mut()
                .resource_mut::<Assets<Image>>()
                .add(Image::default())
        });
        app.world_mut()
            .entity_mut(board)
            .insert(GomokuArt::default().with_stones(black.clone(), white));
        app.update();
        for at in ["h9", "b2", "c3"] {
            let mut sprites = stack(&app, board, point(at))
                .into_iter()
                .filter_map(|(child, _)| app.world().get::<Sprite>(child));
            assert!(
                sprites.any(|sprite| sprite.image == black && sprite.color.alpha() <= 0.5),
                "{at}"
            );
        }
    }
}

#[test]
fn a_turned_diagram_has_no_rules_and_names_the_points_that_are_clicked() {
    let mut app = full_host();
    let mut diagram = GomokuDiagram::default();
    diagram.board.place(point("b3"), Color::White).unwrap();
    let board = spawn(&mut app, diagram);
    let stone = piece(&app, board, point("b3")).unwrap();
    for orientation in Symmetry::all() {
        app.world_mut()
            .get_mut::<GomokuDiagram>(board)
            .unwrap()
            .orientation = orientation;
        wait(&mut app, 1);
        assert_eq!(stack(&app, board, point("b3"))[0].0, stone);
        let place = on_screen::<Camera2d>(&mut app, board, point("b3"));
        click(&mut app, place, MouseButton::Left);
        let [press] = heard::<CellPressed>(&mut app).try_into().unwrap();
        assert_eq!(
            press.cell(app.world().get(board).unwrap()),
            Some(point("b3"))
        );
        assert_eq!(
            [
                piece(&app, board, press.coordinates),
                piece(&app, board, point("b3"))
            ],
            [Some(stone); 2]
        );
    }
}

#[test]
fn a_tile_diagram_shows_unpaired_cells_and_takes_marks() {
    let mut app = full_host();
    let mut diagram = TileDiagram::new(IVec2::new(3, 1));
    diagram.set(
        Pos::new(0, 1),
        DiagramCell::FaceDown,
        Some(lian::tiles::rules::Special::Fuse(7)),
    );
    let marks = TileMarks(vec![
        (Pos::new(0, 2), TileMark::Label("A".into())),
        (Pos::new(0, 0), TileMark::Shape(MarkShape::Circle)),
        (Pos::new(5, 5), TileMark::Label("B".into())),
    ]);
    let board = spawn(&mut app, (diagram, marks));
    assert_eq!(texts(&app, board), [(Pos::new(0, 2), "A".to_owned())]);
    assert_eq!(
        app.world_mut()
            .query::<&Text2d>()
            .iter(app.world())
            .filter(|text| text.0 == "7")
            .count(),
        1
    );
    app.update();
    let place = on_screen::<Camera2d>(&mut app, board, Pos::new(0, 1));
    click(&mut app, place, MouseButton::Right);
    let [press] = heard::<CellPressed>(&mut app).try_into().unwrap();
    assert_eq!(
        (press.coordinates, press.control),
        (IVec2::X, lian::board::BoardControl::Inspect)
    );
}

#[test]
fn a_board_in_play_can_be_turned_for_the_other_player() {
    let mut app = full_host();
    let board = spawn(&mut app, GomokuBoard::default());
    app.world_mut()
        .get_mut::<GomokuDiagram>(board)
        .unwrap()
        .orientation = Symmetry::TURN.then(Symmetry::TURN);
    for corner in [IVec2::ZERO, IVec2::X] {
        app.world_mut()
            .write_message(CellPressed::new(board, corner));
        app.update();
    }
    assert_eq!(played(&app, board), ["o1", "n1"]);
}
