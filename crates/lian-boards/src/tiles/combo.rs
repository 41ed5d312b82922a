//! The combo counter on the tray's rim, and the gauge of the time left to extend the combo.

use bevy::prelude::*;
use lian_content::{
    graphic::{Graphic, centred},
    palette,
};

use super::{TileBoard, TileEvent, TileReport, WithTiles, art, layers};
use crate::board::{
    BoardGeometry, BoardSystems,
    draw::{Decor, Gesture, Mark, Picture, stage::Stages},
};

/// The combo lengths that earn a word of praise.
pub(crate) const MILESTONES: [u32; 5] = [5, 10, 15, 25, 40];
const HEIGHT: f32 = 70.0;
const FONT_SIZE: f32 = 36.0;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<ComboPraise>()
        .register_required_components::<TileBoard, ComboPraise>()
        .register_required_components::<TileBoard, Shown>()
        .add_systems(
            Update,
            (draw_counter, celebrate_milestones)
                .in_set(BoardSystems::Mirror)
                .in_set(WithTiles),
        );
}

/// The words shown beside the combo counter once a combo reaches 5, 10, 15, 25 and 40. The default
/// words are English.
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct ComboPraise(pub [String; MILESTONES.len()]);

impl Default for ComboPraise {
    fn default() -> Self {
        Self(["Good!", "Great!", "Superb!", "Dazzling!", "Legendary!"].map(String::from))
    }
}

/// The combo that the counter was last drawn for.
#[derive(Component, Default, PartialEq)]
struct Shown(u32);

/// A combo's tier, from 0 to 5. A higher tier has larger effects and a higher match sound.
pub(crate) fn tier(combo: u32) -> u8 {
    [2, 3, 5, 7, 10]
        .into_iter()
        .map(|length| u8::from(combo >= length))
        .sum()
}

pub(super) fn color(tier: u8) -> Srgba {
    match tier {
        0..=1 => palette::IVORY,
        2..=4 => palette::GOLD,
        _ => palette::ROSE,
    }
}

/// The counter's position, and a scale that keeps the counter readable among small cells.
fn place(geometry: &BoardGeometry) -> (Vec2, f32) {
    let cells = geometry.view.cells.as_vec2();
    let top = geometry.view.first.y as f32 - 0.5 - art::RIM * 0.6;
    (
        geometry.middle().with_y(top),
        (cells.max_element() / 12.0).clamp(0.8, 1.4),
    )
}

fn draw_counter(
    mut boards: Query<(
        Entity,
        &TileBoard,
        Ref<BoardGeometry>,
        &ComboPraise,
        &mut Shown,
    )>,
    mut decor: Decor,
) {
    for (entity, board, geometry, praise, mut shown) in &mut boards {
        let combo = Some(board.game.combo()).filter(|&combo| combo > 1 && board.is_in_play());
        if !shown.set_if_neq(Shown(combo.unwrap_or(0))) && !geometry.is_changed() {
            continue;
        }
        decor.show(entity, layers::COMBO_GAUGE, []);
        let Some(combo) = combo else {
            decor.show(entity, layers::COMBO, []);
            continue;
        };
        let reached = MILESTONES
            .iter()
            .zip(&praise.0)
            .rfind(|&(&length, _)| combo >= length);
        let words = reached.map_or_else(
            || format!("x{combo}"),
            |(_, word)| format!("x{combo}  {word}"),
        );
        let ems: f32 = words
            .chars()
            .map(|letter| if letter.is_ascii() { 0.6 } else { 1.0 })
            .sum();
        let ((at, scale), color) = (place(&geometry), color(tier(combo)));
        let size = Vec2::new((ems + 1.6).ceil() * FONT_SIZE, HEIGHT) * scale;
        let (fill, edge) = (palette::INK.to_hex(), color.to_hex());
        let plate = format!(
            r#"<rect {} fill="{fill}" stroke="{edge}" stroke-width="4"/>"#,
            centred(size - 4.0, size.y * 0.4)
        );
        let gauge_size = Vec2::new(size.x - size.y * 0.7, 8.0 * scale);
        let groove = Picture::Bar(gauge_size, palette::IVORY.with_alpha(0.22));
        let below = Vec2::Y * 22.0 * scale;
        let words = (
            Picture::Text(words, FONT_SIZE * scale, color),
            Vec2::NEG_Y * 9.0 * scale,
        );
        let counter =
            Picture::from(Graphic::new(size.x, size.y, plate)).under([words, (groove, below)]);
        decor.show(
            entity,
            layers::COMBO,
            [Mark::new(counter, at).entering(Gesture::Pop.now())],
        );

        let gauge = Picture::Bar(gauge_size, color);
        let drain = Gesture::Drain(board.game.combo_time_left().as_secs_f32());
        decor.add(
            entity,
            layers::COMBO_GAUGE,
            Mark::new(gauge, at + below / art::PITCH.y).entering(drain.now()),
        );
    }
}

fn celebrate_milestones(mut reports: MessageReader<TileReport>, mut stages: Stages) {
    for report in reports.read() {
        if let TileEvent::Matched(_, matched) = &report.event
            && MILESTONES.contains(&matched.combo)
            && let Some(mut stage) = stages.of(report.board)
        {
            let (at, scale) = place(stage.geometry);
            stage.burst(&stage.spark(56.0 * scale), at, (12, 3.0 * scale), 0.0);
        }
    }
}
