//! A board in a node of Bevy's UI.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use lian::{prelude::*, tiles::rules::Pos};

use crate::{devices::click, host::*};

/// Spawns a board of one row in a padded node of 401 by 300, whose corner is at 100, 50. Returns
/// the board and the node.
fn in_node(app: &mut App) -> (Entity, Entity) {
    let node = Node {
        left: px(100),
        top: px(50),
        width: px(401),
        height: px(300),
        padding: px(10).all(),
        ..default()
    };
    let node = spawn(app, (node, BackgroundColor(Color::BLACK)));
    let board = spawn(
        app,
        (
            TileBoard::new(tile_game(r#"layout: ["aabb"]"#)),
            BoardNode(node),
        ),
    );
    settle(app);
    (board, node)
}

fn settle(app: &mut App) {
    (0..4).for_each(|_| app.update());
}

/// Clicks where the third tile is if the node's centre is at `middle`. Returns whether the click
/// selected or deselected that tile.
fn third_tile_is_hit(app: &mut App, board: Entity, middle: Vec2, scale: f32) -> bool {
    let place = app
        .world()
        .get::<BoardGeometry>(board)
        .unwrap()
        .position(Pos::new(0, 2));
    click(
        app,
        middle + place * Vec2::new(scale, -scale),
        MouseButton::Left,
    );
    heard::<TileReport>(app).iter().any(|report| matches!(report.event, TileEvent::Selected(pos) | TileEvent::Deselected(pos) if pos == Pos::new(0, 2)))
}

const MIDDLE: Vec2 = Vec2::new(300.5, 200.0);

#[test]
fn a_board_follows_its_nodes_size_and_takes_clicks_there_at_any_scale() {
    let mut app = full_host();
    let (board, node) = in_node(&mut app);
    assert_eq!(
        app.world().get(board),
        Some(&BoardArea(Vec2::new(381.0, 280.0)))
    );
    assert!(third_tile_is_hit(&mut app, board, MIDDLE, 1.0));

    app.world_mut().get_mut::<Node>(node).unwrap().width = px(200);
    app.insert_resource(UiScale(2.0));
    settle(&mut app);
    assert_eq!(
        app.world().get(board),
        Some(&BoardArea(Vec2::new(180.0, 280.0)))
    );
    let image = &app.world().get::<ImageNode>(node).unwrap().image;
    assert_eq!(
        app.world()
            .resource::<Assets<Image>>()
            .get(image)
            .unwrap()
            .size(),
        UVec2::new(360, 560)
    );
    assert!(third_tile_is_hit(
        &mut app,
        board,
        Vec2::new(400.0, 400.0),
        2.0
    ));
}

#[test]
fn a_node_over_the_board_takes_the_click_and_a_hidden_board_takes_no_input() {
    let mut app = full_host();
    let (board, node) = in_node(&mut app);
    let cover = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    };
    let dialog = spawn(&mut app, (cover, GlobalZIndex(1)));
    assert!(!third_tile_is_hit(&mut app, board, MIDDLE, 1.0));
    app.world_mut().despawn(dialog);
    app.update();
    assert!(third_tile_is_hit(&mut app, board, MIDDLE, 1.0));

    app.world_mut().get_mut::<Node>(node).unwrap().display = Display::None;
    settle(&mut app);
    press(&mut app, &[KeyCode::Space, KeyCode::Space]);
    assert!(
        !third_tile_is_hit(&mut app, board, MIDDLE, 1.0)
            && tiles(&app, board).selected() == Some(Pos::new(0, 2))
    );
    app.world_mut().despawn(node);
    settle(&mut app);
    assert_eq!(
        ask_tiles(&mut app, board, [TileAction::Pause]),
        [TileEvent::Paused]
    );
}

#[test]
fn each_board_is_seen_by_its_own_camera_alone_and_leaves_nothing_behind() {
    let mut app = full_host();
    let [(first, first_node), (second, second_node)] = [in_node(&mut app), in_node(&mut app)];
    let tile = piece(&app, first, Pos::new(0, 0)).unwrap();
    let badge = spawn(&mut app, (Sprite::default(), ChildOf(tile)));
    let layers = |app: &App, entity| {
        app.world()
            .get::<RenderLayers>(entity)
            .cloned()
            .unwrap_or_default()
    };
    assert_eq!(
        [tile, badge].map(|entity| layers(&app, entity)),
        [first; 2].map(|board| layers(&app, board))
    );
    assert!(!layers(&app, first).intersects(&layers(&app, second).with(0)));

    app.world_mut().entity_mut(first).remove::<BoardNode>();
    app.world_mut().despawn(second);
    settle(&mut app);
    assert_eq!(
        app.world_mut().query::<&Camera>().iter(app.world()).count(),
        1
    );
    assert_eq!(
        [first, tile, badge].map(|entity| layers(&app, entity)),
        [(); 3].map(|()| RenderLayers::default())
    );
    assert!(
        [first_node, second_node]
            .iter()
            .all(|&node| app.world().get::<ImageNode>(node).is_none())
    );
}
