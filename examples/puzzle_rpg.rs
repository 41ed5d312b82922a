//! A puzzle RPG in a UI layout: `cargo run --example puzzle_rpg`.
//!
//! Each match hits the dragon, and a tile with a badge also heals the hero. After every third match
//! the dragon strikes, freezes tiles and adds more tiles. The fight is saved when the window
//! closes, and continues at the next start.

use std::{fs, path::PathBuf};

use bevy::{prelude::*, window::ExitSystems};
use lian::{
    prelude::*,
    tiles::{
        TileMark, TileMarks, TilePos,
        rules::{Change, Edit, Game, Item, Level, Pos, Special, Status},
    },
};
use rand::seq::IteratorRandom;
use serde::{Deserialize, Serialize};

const CAVE: &str =
    r#"(name: "Cave", layout: ["********", "********", "********", "********"], kinds: 8)"#;
const HERO_HEALTH: u32 = 60;
const DRAGON_HEALTH: u32 = 150;

#[derive(Resource, Serialize, Deserialize)]
struct Fight {
    hero: u32,
    dragon: u32,
    matches: u32,
    news: String,
    /// The positions of the healing tiles. Used only for saving and restoring the fight.
    healing: Vec<Pos>,
}

/// This example's own component on a tile. It stays with the tile through shuffles and edits.
#[derive(Component)]
struct Healing;

/// A health bar. The function returns how full the bar is, from 0 to 1.
#[derive(Component)]
struct HealthBar(fn(&Fight) -> f32);

#[derive(Component)]
struct News;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TilesPlugin::default()))
        .add_systems(Startup, spawn_screen)
        .add_systems(
            Update,
            (
                show_fight,
                (restore_healing_tiles, mark_healing_tiles).after(BoardSystems::Mirror),
            ),
        )
        .add_systems(Last, save.after(ExitSystems).run_if(on_message::<AppExit>))
        .run()
}

fn save_file() -> PathBuf {
    std::env::temp_dir().join("lian-puzzle-rpg.ron")
}

fn new_fight() -> Result<(Fight, Game)> {
    let news = "A dragon! Match tiles to hit it.".into();
    let fight = Fight {
        hero: HERO_HEALTH,
        dragon: DRAGON_HEALTH,
        matches: 0,
        news,
        healing: Vec::new(),
    };
    Ok((
        fight,
        Game::new(&Level::from_ron(CAVE.as_bytes())?, rand::random())?,
    ))
}

fn save(
    mut fight: ResMut<Fight>,
    board: Single<&TileBoard>,
    healing: Query<&TilePos, With<Healing>>,
) -> Result {
    fight.healing = healing.iter().map(|pos| **pos).collect();
    Ok(fs::write(save_file(), ron::to_string(&(&*fight, *board))?)?)
}

fn spawn_screen(mut commands: Commands) -> Result {
    let (fight, board): (Fight, TileBoard) = match fs::read_to_string(save_file()) {
        Ok(saved) => ron::from_str(&saved)?,
        Err(_) => new_fight().map(|(fight, game)| (fight, TileBoard::new(game)))?,
    };
    let input = input_for(&fight);
    commands.insert_resource(fight);
    commands.spawn(Camera2d);

    let whole = Node {
        width: percent(100),
        height: percent(100),
        padding: px(16).all(),
        column_gap: px(16),
        ..default()
    };
    let root = commands
        .spawn((whole, BackgroundColor(Color::srgb(0.08, 0.07, 0.12))))
        .id();
    let sidebar = Node {
        width: px(260),
        flex_shrink: 0.0,
        flex_direction: FlexDirection::Column,
        row_gap: px(12),
        ..default()
    };
    let sidebar = commands
        .spawn((
            panel(sidebar),
            ChildOf(root),
            children![
                Text::new("Dragon"),
                bar(Color::srgb(0.8, 0.25, 0.2), |fight| fight.dragon as f32
                    / DRAGON_HEALTH as f32),
                Text::new("You"),
                bar(Color::srgb(0.3, 0.7, 0.4), |fight| fight.hero as f32
                    / HERO_HEALTH as f32),
                (
                    News,
                    Text::default(),
                    Node {
                        flex_grow: 1.0,
                        ..default()
                    }
                ),
            ],
        ))
        .id();
    commands
        .spawn((button("Hint"), ChildOf(sidebar)))
        .observe(ask_for_hint);
    commands
        .spawn((button("New fight"), ChildOf(sidebar)))
        .observe(start_again);
    let slot = commands
        .spawn((
            panel(Node {
                flex_grow: 1.0,
                ..default()
            }),
            ChildOf(root),
        ))
        .id();
    commands
        .spawn((board, BoardNode(slot), input))
        .observe(fight_on);
    Ok(())
}

fn panel(node: Node) -> impl Bundle {
    let node = Node {
        padding: px(16).all(),
        border_radius: BorderRadius::all(px(12)),
        ..node
    };
    (node, BackgroundColor(Color::srgb(0.2, 0.18, 0.28)))
}

fn bar(color: Color, share: fn(&Fight) -> f32) -> impl Bundle {
    let fill = (HealthBar(share), Node::default(), BackgroundColor(color));
    (
        Node {
            height: px(18),
            ..default()
        },
        BackgroundColor(Color::BLACK),
        children![fill],
    )
}

fn button(label: &str) -> impl Bundle {
    let node = Node {
        padding: px(10).all(),
        justify_content: JustifyContent::Center,
        ..default()
    };
    (
        node,
        BackgroundColor(Color::srgb(0.35, 0.3, 0.5)),
        children![Text::new(label)],
    )
}

fn input_for(fight: &Fight) -> BoardInput {
    match fight.hero.min(fight.dragon) {
        0 => BoardInput::NONE,
        _ => BoardInput::default(),
    }
}

fn ask_for_hint(
    _: On<Pointer<Click>>,
    board: Single<Entity, With<TileBoard>>,
    mut commands: Commands,
) {
    commands.trigger(TileRequest::new(*board, TileAction::Hint));
}

fn start_again(
    _: On<Pointer<Click>>,
    board: Single<Entity, With<TileBoard>>,
    mut commands: Commands,
) -> Result {
    let (fight, game) = new_fight()?;
    commands.entity(*board).insert(input_for(&fight));
    commands.insert_resource(fight);
    commands.trigger(TileRequest::new(*board, TileAction::Load(Box::new(game))));
    Ok(())
}

fn fight_on(
    report: On<TileReport>,
    board: Single<(&TileBoard, &mut BoardInput)>,
    healing: Query<(), With<Healing>>,
    mut fight: ResMut<Fight>,
    mut commands: Commands,
) {
    let (board, mut input) = board.into_inner();
    let edit = match &report.event {
        TileEvent::Matched(_, matched) => {
            let cures = report
                .removed
                .iter()
                .filter(|tile| healing.contains(tile.entity))
                .count() as u32;
            // Faces with an even index are weapons, and hit harder.
            let is_weapon = report.removed.iter().any(|tile| tile.face.index() % 2 == 0);
            fight.strike(
                matched.combo.min(3) + if is_weapon { 4 } else { 2 },
                8 * cures,
            );
            let is_dragons_turn = fight.matches.is_multiple_of(3)
                && fight.dragon > 0
                && !board.game().grid().is_cleared();
            is_dragons_turn.then(|| fight.suffer(board.game()))
        }
        TileEvent::Ended(Status::Cleared | Status::OutOfMoves) => {
            Some(Edit::new([Change::Refill, Change::Give(Item::Hint, 1)]))
        }
        TileEvent::Edited(_) => {
            if let Some(&tile) = report.added.first() {
                commands.entity(tile).insert(Healing);
            }
            None
        }
        _ => None,
    };
    if let Some(edit) = edit {
        commands.trigger(TileRequest::new(
            report.board,
            TileAction::Edit(edit.keeping_clearable()),
        ));
    }
    input.set_if_neq(input_for(&fight));
}

impl Fight {
    fn strike(&mut self, damage: u32, cure: u32) {
        self.matches += 1;
        self.dragon = self.dragon.saturating_sub(damage);
        self.hero = (self.hero + cure).min(HERO_HEALTH);
        self.news = match (self.dragon, cure) {
            (0, _) => "The dragon is beaten!".into(),
            (_, 0) => format!("You hit for {damage}."),
            _ => format!("You hit for {damage}, and heal {cure}."),
        };
    }

    /// The dragon's turn. The last three matches have made room for the two pairs that it adds.
    fn suffer(&mut self, game: &Game) -> Edit {
        self.hero = self.hero.saturating_sub(7);
        self.news = match self.hero {
            0 => "The dragon has won.".into(),
            _ => format!("{} The dragon breathes frost for 7!", self.news),
        };
        let victims = game.grid().tiles().sample(&mut rand::rng(), 2);
        let frost = victims
            .into_iter()
            .map(|(pos, _)| Change::SetSpecial(pos, Some(Special::Ice)));
        Edit::new(frost.chain([Change::AddPairs(2)]))
    }
}

fn restore_healing_tiles(
    pieces: Single<&BoardPieces>,
    mut fight: ResMut<Fight>,
    mut commands: Commands,
) {
    for tile in fight
        .bypass_change_detection()
        .healing
        .drain(..)
        .filter_map(|pos| pieces.get(pos))
    {
        commands.entity(tile).insert(Healing);
    }
}

fn mark_healing_tiles(tiles: Query<&TilePos, With<Healing>>, mut marks: Single<&mut TileMarks>) {
    marks.set_if_neq(TileMarks(
        tiles
            .iter()
            .map(|pos| (**pos, TileMark::Label("+8".into())))
            .collect(),
    ));
}

fn show_fight(
    fight: Res<Fight>,
    mut bars: Query<(&HealthBar, &mut Node)>,
    mut news: Single<&mut Text, With<News>>,
) {
    if fight.is_changed() {
        for (share, mut node) in &mut bars {
            node.width = percent(100.0 * share.0(&fight));
        }
        news.0.clone_from(&fight.news);
    }
}
