//! A host's own art on the boards, its own drawing, and its own components on the pieces.

use std::collections::BTreeSet;

use bevy::{
    camera::visibility::RenderLayers, image::ImageSampler, prelude::*, text::TextLayoutInfo,
};
use lian::{
    board::Theme,
    gomoku::{
        StoneColor, StonePoint,
        rules::{self, Player},
    },
    prelude::*,
    tiles::{TileFace, TilePos, rules::Pos},
};

use crate::host::*;

const PARTS: [BoardPart; 6] = {
    use BoardPart::*;
    [Board, Pieces, Marks, PathLine, Effects, TimerBar]
};

fn picture(width: u32, height: u32) -> Image {
    use bevy::render::render_resource::TextureFormat;
    Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None)
}

fn add<A: Asset>(app: &mut App, asset: A) -> Handle<A> {
    app.world_mut().resource_mut::<Assets<A>>().add(asset)
}

/// The entity and its descendants that would be visible.
fn drawn(app: &App, entity: Entity) -> BTreeSet<Entity> {
    let own = app.world().entity(entity);
    let children = own.get::<Children>().into_iter().flatten();
    let is_drawn = own.contains::<Sprite>() || own.contains::<TextLayoutInfo>();
    let below = children.flat_map(|&child| drawn(app, child));
    below.chain(is_drawn.then_some(entity)).collect()
}

fn sprites(app: &App, entity: Entity) -> Vec<&Sprite> {
    let all = drawn(app, entity).into_iter();
    all.filter_map(|entity| app.world().get(entity)).collect()
}

fn tile_at(app: &App, board: Entity, row: i32, col: i32) -> Entity {
    let mut all = pieces::<TilePos, TileFace>(app, board).into_iter();
    all.find(|tile| *tile.1 == Pos::new(row, col)).unwrap().0
}

fn redraw(app: &mut App, board: Entity, with: impl Bundle) -> BTreeSet<Entity> {
    app.world_mut().entity_mut(board).insert(with);
    app.update();
    drawn(app, board)
}

#[test]
fn each_part_can_be_drawn_alone_and_together_they_are_the_whole() {
    for part in PARTS {
        // A part's effects end when the part is switched off, so each part gets its own board.
        let mut app = full_host();
        app.insert_resource(lian::board::ReducedMotion(true));
        let game = tile_game(r#"layout: ["aab#bcc"], seconds: 60"#);
        let counts = [
            BoardDrawing::ALL,
            BoardDrawing::NONE.with(part),
            BoardDrawing::ALL.without(part),
            BoardDrawing::NONE,
        ];
        let [all, alone, others, none] = counts.map(|drawing| {
            let board = spawn(&mut app, (TileBoard::new(game.clone()), drawing));
            ask_tiles(&mut app, board, clicks([(0, 0), (0, 1), (0, 2)]));
            // The effects of a match follow its line.
            crate::host::wait_for(&mut app, std::time::Duration::from_millis(110));
            app.update();
            drawn(&app, board).len()
        });
        assert!(alone > 0, "{part:?}");
        assert_eq!((alone + others, none), (all, 0), "{part:?}");
    }
}

#[test]
fn a_click_a_match_and_new_ice_need_no_picture_that_is_not_drawn_yet() {
    use lian::tiles::rules::{Change, Edit, Special};

    let mut app = full_host();
    let board = spawn(
        &mut app,
        TileBoard::new(tile_game(r#"layout: ["aabb", "ccdd"]"#)),
    );
    wait(&mut app, 1);
    let ready = BTreeSet::from_iter(app.world().resource::<Assets<Image>>().ids());
    let frost = Edit::new([Change::SetSpecial(Pos::new(1, 0), Some(Special::Ice))]);
    let [first, second] = clicks([(0, 0), (0, 1)]);
    for action in [TileAction::Edit(frost), first, second] {
        ask_tiles(&mut app, board, [action]);
        for _ in 0..10 {
            wait_for(&mut app, std::time::Duration::from_millis(50));
            assert!(
                sprites(&app, board)
                    .iter()
                    .all(|it| ready.contains(&it.image.id()))
            );
        }
    }
    assert_eq!(tiles(&app, board).game().grid().pairs(), 3);
}

#[test]
fn drawing_is_switched_off_and_on_again_in_a_game() {
    let mut app = full_host();
    let board = spawn(
        &mut app,
        (GomokuBoard::default(), lian::gomoku::MoveNumbers),
    );
    ask_gomoku(&mut app, board, Player::First, [place("h8")]);
    wait(&mut app, 1);
    let (whole, stone) = (
        drawn(&app, board),
        pieces::<StonePoint, StoneColor>(&app, board)[0].0,
    );
    assert_eq!(redraw(&mut app, board, BoardDrawing::NONE), [].into());
    assert_eq!(
        app.world().get::<Transform>(stone).unwrap().scale,
        Vec3::ONE
    );
    let pieces_alone = BoardDrawing::NONE.with(BoardPart::Pieces);
    assert_eq!(redraw(&mut app, board, pieces_alone), [stone].into());
    assert_eq!(redraw(&mut app, board, BoardDrawing::ALL), whole);
}

#[test]
fn a_tile_that_the_host_draws_keeps_all_that_the_host_gave_it_and_goes_with_its_piece() {
    let mut app = full_host();
    let game = tile_game(r#"layout: ["bbcc", "aadd"], shift: Down"#);
    let board = spawn(&mut app, (TileBoard::new(game), BoardDrawing::NONE));
    let (tile, matched) = (tile_at(&app, board, 0, 0), tile_at(&app, board, 1, 0));
    let (glass, scale) = (Color::srgba(0.0, 1.0, 0.0, 0.5), Vec3::splat(3.0));
    let own = (
        Sprite::from_color(glass, Vec2::ONE),
        Transform::from_scale(scale),
        RenderLayers::layer(5),
    );
    app.world_mut().entity_mut(tile).insert(own);

    ask_tiles(&mut app, board, clicks([(1, 0), (1, 1)]));
    assert!(app.world().get_entity(matched).is_err());
    app.insert_resource(Theme::dark());
    redraw(
        &mut app,
        board,
        (BoardArea(Vec2::splat(300.0)), RenderLayers::layer(1)),
    );
    ask_tiles(&mut app, board, [TileAction::Pause]);
    wait(&mut app, 1);

    let geometry = app.world().get::<BoardGeometry>(board).unwrap();
    let tile = app.world().entity(tile);
    let place = tile.get::<Transform>().unwrap();
    assert_eq!(
        (place.translation.truncate(), place.scale),
        (geometry.position(Pos::new(1, 0)), scale)
    );
    assert_eq!(tile.get::<Sprite>().unwrap().color, glass);
    assert_eq!(tile.get(), Some(&RenderLayers::layer(5)));
}

#[test]
fn a_tile_keeps_its_entity_face_and_tint_through_a_shuffle_and_a_new_size() {
    let mut app = full_host();
    let game = tile_game(r#"layout: ["******", "******", "******"], kinds: 3"#);
    let board = spawn(&mut app, TileBoard::new(game));
    wait(&mut app, 1);
    let faces = |app: &App| {
        let all = pieces::<TileFace, TilePos>(app, board).into_iter();
        all.map(|(tile, face, _)| (tile, *face))
            .collect::<BTreeSet<_>>()
    };
    let (before, grid) = (faces(&app), tiles(&app, board).game().grid().clone());
    let (gilded, gold) = (tile_at(&app, board, 0, 0), Color::srgb(1.0, 0.8, 0.0));
    app.world_mut().get_mut::<Sprite>(gilded).unwrap().color = gold;

    ask_tiles(&mut app, board, [TileAction::Shuffle]);
    redraw(&mut app, board, BoardArea(Vec2::splat(300.0)));
    wait(&mut app, 1);
    assert_ne!(*tiles(&app, board).game().grid(), grid);
    assert_eq!(faces(&app), before);
    assert_eq!(app.world().get::<Sprite>(gilded).unwrap().color, gold);
}

#[test]
fn a_colour_given_as_a_tile_appears_is_kept() {
    let mut app = full_host();
    let gold = Color::srgb(1.0, 0.8, 0.0);
    app.add_observer(move |added: On<Add, TileFace>, mut commands: Commands| {
        commands
            .entity(added.entity)
            .insert(Sprite::from_color(gold, Vec2::ONE));
    });
    let board = spawn(&mut app, TileBoard::default());
    wait(&mut app, 1);
    let sprite = app
        .world()
        .get::<Sprite>(tile_at(&app, board, 0, 0))
        .unwrap();
    assert!(sprite.color == gold && sprite.image != Handle::default());
}

#[test]
fn a_stone_keeps_its_entity_through_a_new_theme_and_takes_the_hosts_picture() {
    let mut app = full_host();
    let board = spawn(&mut app, GomokuBoard::default());
    ask_gomoku(&mut app, board, Player::First, [place("h8")]);
    ask_gomoku(&mut app, board, Player::Second, [place("a1")]);
    let stones = pieces::<StonePoint, StoneColor>(&app, board);
    let [black, white, wood] = [(); 3].map(|()| add(&mut app, picture(20, 10)));
    app.insert_resource(Theme::dark());
    let art = GomokuArt::default().with_stones(black.clone(), white.clone());
    redraw(&mut app, board, art.with_board(wood.clone()));

    assert_eq!(pieces::<StonePoint, StoneColor>(&app, board), stones);
    let cell = app.world().get::<BoardGeometry>(board).unwrap().cell_size();
    for (stone, _, color) in stones {
        let sprite = app.world().get::<Sprite>(stone).unwrap();
        let own = if *color == rules::Color::Black {
            &black
        } else {
            &white
        };
        assert_eq!(
            (&sprite.image, sprite.custom_size),
            (own, Some(cell * Vec2::new(1.0, 0.5)))
        );
    }
    assert!(
        sprites(&app, board)
            .iter()
            .any(|sprite| sprite.image == wood)
    );
}

#[test]
fn pixel_art_from_an_atlas_is_a_whole_multiple_of_its_size_once_it_has_loaded() {
    let mut app = full_host();
    let sheet = app.world().resource::<Assets<Image>>().reserve_handle();
    let body = app.world().resource::<Assets<Image>>().reserve_handle();
    let layout = add(
        &mut app,
        TextureAtlasLayout::from_grid(UVec2::splat(12), 2, 1, None, None),
    );
    let art = TileArt::default()
        .with_atlas_faces(&sheet, &layout, 0..2)
        .with_body(body.clone())
        .pixel_art(UVec2::splat(16));
    let board = spawn(
        &mut app,
        (TileBoard::new(tile_game(r#"layout: ["aabbcc"]"#)), art),
    );
    let mut images = app.world_mut().resource_mut::<Assets<Image>>();
    images.insert(&sheet, picture(24, 12)).unwrap();
    images.insert(&body, picture(14, 16)).unwrap();
    (0..3).for_each(|_| app.update());

    let geometry = app.world().get::<BoardGeometry>(board).unwrap();
    assert_eq!(geometry.cell_size(), Vec2::splat(80.0));
    let seen = |app: &App, col| {
        let all = sprites(app, tile_at(app, board, 0, col));
        let of = |image: &Handle<Image>| all.iter().find(|sprite| sprite.image == *image);
        let face = of(&sheet).map(|face| {
            (
                face.texture_atlas.as_ref().unwrap().index,
                face.custom_size.unwrap(),
            )
        });
        (of(&body).unwrap().custom_size.unwrap(), face, all.len())
    };
    let (body_size, face_size) = (Vec2::new(70.0, 80.0), Vec2::splat(60.0));
    assert_eq!(seen(&app, 2), (body_size, Some((1, face_size)), 2));
    // The third face has a built-in picture, since the host gave only two.
    assert_eq!(seen(&app, 4), (body_size, None, 2));
    let images = app.world().resource::<Assets<Image>>();
    assert_eq!(images.get(&sheet).unwrap().sampler, ImageSampler::nearest());

    ask_tiles(&mut app, board, [TileAction::Pause]);
    assert_eq!(seen(&app, 2), (body_size, None, 1));
}

#[test]
fn the_hosts_faces_walls_and_tray_are_on_the_boards_layers() {
    let mut app = full_host();
    let [face, wall, tray] = [(); 3].map(|()| add(&mut app, picture(8, 8)));
    let art = TileArt::default()
        .with_faces([face.clone()])
        .with_wall(wall.clone())
        .with_board(tray.clone());
    let layer = RenderLayers::layer(2);
    let board = spawn(
        &mut app,
        (
            TileBoard::new(tile_game(r#"layout: ["aa#"]"#)),
            art,
            layer.clone(),
        ),
    );
    let count = |image| {
        sprites(&app, board)
            .iter()
            .filter(|sprite| sprite.image == image)
            .count()
    };
    assert_eq!([face, wall, tray].map(count), [2, 1, 1]);
    assert!(
        drawn(&app, board)
            .iter()
            .all(|&entity| app.world().get(entity) == Some(&layer))
    );
}

#[test]
fn a_hidden_picture_is_uncovered_where_tiles_have_gone_and_whole_at_the_end() {
    use lian::tiles::{Artwork, HiddenPicture, rules::Level};

    let mut app = full_host();
    let level = Level::from_ron(br#"(name: "x", layout: ["aa.bb"])"#).unwrap();
    let photo = Artwork::from_bytes(include_bytes!(
        "../data/phone/colour-profile/tilesets/photo.jpg"
    ))
    .unwrap();
    let game = tile_game(r#"layout: ["aa.bb"]"#);
    let board = spawn(
        &mut app,
        (
            TileBoard::new(game),
            BoardDrawing::NONE.with(BoardPart::Board),
        ),
    );
    let plain = drawn(&app, board).len();
    assert_eq!(
        redraw(&mut app, board, HiddenPicture::new(&photo, &level)).len(),
        plain
    );
    for (pair, parts) in [([(0, 0), (0, 1)], 2), ([(0, 3), (0, 4)], 5)] {
        ask_tiles(&mut app, board, clicks(pair));
        assert_eq!(drawn(&app, board).len(), plain + parts);
    }
    app.world_mut().entity_mut(board).remove::<HiddenPicture>();
    assert_eq!(redraw(&mut app, board, ()).len(), plain);
}
