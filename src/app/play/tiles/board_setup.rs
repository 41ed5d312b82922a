//! Gives tile boards the combo praise in the player's language, and the position of the score in the
//! panel.

use bevy::{prelude::*, window::PrimaryWindow};

use crate::{
    app::shell::{boards::in_world, prelude::*},
    board::BoardSystems,
    tiles::{ComboPraise, ScorePlace, TileBoard},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (translate, find_score)
            .before(BoardSystems::Mirror)
            .in_set(WithBoard::Tiles),
    );
}

fn translate(mut boards: Query<&mut ComboPraise>, locale: Res<Locale>) {
    for mut praise in boards
        .iter_mut()
        .filter(|it| it.is_added() || locale.is_changed())
    {
        praise.0 = std::array::from_fn(|index| t!(locale, &format!("praise-{}", index + 1)));
    }
}

fn find_score(
    board: Single<(Entity, &Transform, Option<&ScorePlace>), With<TileBoard>>,
    moving: Query<(&Motion, &UiGlobalTransform)>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut commands: Commands,
) {
    let (board, transform, known) = *board;
    let counter = moving
        .iter()
        .find(|(motion, _)| matches!(motion, Motion::Count { .. }));
    if let Some((_, node)) = counter {
        let place = ScorePlace(in_world(node, &window) - transform.translation.truncate());
        if known != Some(&place) {
            commands.entity(board).try_insert(place);
        }
    }
}
