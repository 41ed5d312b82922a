//! The playing screen: the bar at the top, a tip, the board, and the item buttons.

use bevy::prelude::*;
use lian_content::Theme;
use lian_tiles::Status;

use super::{
    InRun, TILES, bar,
    deal::LevelNumber,
    guide::Guide,
    item_buttons,
    novelty::Novelties,
    pause,
    run::{Mode, Run},
    undo::UndoStack,
};
use crate::{
    app::{
        play::finale::Finale,
        shell::{mods::ChosenTileSet, prelude::*},
    },
    board::{BoardDrawing, BoardPart, BoardSystems},
    tiles::TileBoard,
};

const MOST_TIP_HEIGHT: f32 = 104.0;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(TILES, view).add_systems(
        Update,
        choose_drawn_parts
            .before(BoardSystems::Measure)
            .in_set(super::WithRun),
    );
}

/// The time is shown in the bar. A cleared tray makes way for the ending, which then stands in the
/// theme's scenery.
fn choose_drawn_parts(
    board: Single<(&TileBoard, &mut BoardDrawing), With<InRun>>,
    (run, finale): (If<Res<Run>>, Option<Res<Finale>>),
    mut was_cleared: Local<bool>,
) {
    let (board, mut drawing) = board.into_inner();
    let is_cleared = board.game().status() == Status::Cleared && run.mode != Mode::Endless;
    // The finale begins only at the end of the frame in which the board is cleared.
    let is_ending = std::mem::replace(&mut *was_cleared, is_cleared) && is_cleared;
    let usual = BoardDrawing::ALL.without(BoardPart::TimerBar);
    drawing.set_if_neq(
        match is_ending && Finale::has_reached(finale.as_deref(), 0) {
            true => usual.without(BoardPart::Board),
            false => usual,
        },
    );
}

fn view(
    board: Single<(&TileBoard, &LevelNumber)>,
    run: If<Res<Run>>,
    (undo, guide, novelties): (Res<UndoStack>, Res<Guide>, Res<Novelties>),
    finale: Option<Res<Finale>>,
    (locale, canvas): (Res<Locale>, Res<Canvas>),
    (theme, faces): (Res<Theme>, Res<ChosenTileSet>),
) -> View {
    let (board, number) = *board;
    let are_results_shown = Finale::has_reached(finale.as_deref(), 0);
    let bar = bar::view((&locale, &theme), &run, board, number, are_results_shown);
    let own_tip = run
        .level
        .draft()
        .tip
        .as_ref()
        .map(|tip| abridged(&local(&locale, tip)));
    let tip = own_tip
        .or_else(|| guide.message().map(|key| t!(locale, &key)))
        .map(|tip| text(Type::Heading, tip).centred())
        .or_else(|| novelties.view(&locale, &theme, &faces.0));
    let is_won = board.game().status() == Status::Cleared && run.mode != Mode::Endless;
    let tip = tip.filter(|_| !(is_won && are_results_shown)).map(|tip| {
        let tip = card(0.0)
            .padding(S)
            .child(tip)
            .scrolling()
            .at_most(MOST_TIP_HEIGHT);
        tip.with(|node| node.flex_shrink = 0.0)
    });
    let items = item_buttons::all(&locale, &theme, &run, board, &undo);
    let slot = board_slot(&locale).preferred();
    let play = match canvas.is_upright() {
        true => column(S)
            .child(slot)
            .child(row(L).centred().padding(S).children(items)),
        false => row(S)
            .child(slot)
            .child(column(M).padding(XS).children(items)),
    };
    overlay()
        .with(|node| (node.row_gap, node.padding) = (px(XS), px(S).all()))
        .child(bar)
        .child(tip)
        .child(play.filling(0.0))
        .children(pause::hotkeys(&locale, &run))
}
