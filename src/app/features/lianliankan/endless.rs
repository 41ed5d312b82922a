//! Endless mode: ever harder boards that share one clock. Each match adds time to the clock.

use std::{num::NonZeroU32, time::Duration};

use bevy::prelude::*;
use lian_content::Problem;
use lian_runtime::Wake;
use lian_tiles::{Draft, Game, Item, Level, Shift, Status};

use super::{
    InRun, TILES,
    ending::Ending,
    run::{Mode, Run, random_seed},
    start::start,
};
use crate::{
    app::{
        play::tiles::{bag::Bag, bilingual},
        shell::prelude::*,
    },
    board::BoardSystems,
    tiles::{TileAction, TileBoard, TileRequest},
};

const SECONDS: u32 = 90;
/// How long a cleared board stays, so that the player sees the last match and some fireworks.
const PAUSE_BETWEEN_BOARDS: Duration = Duration::from_millis(1000);
/// The marks of each special, and how many boards are cleared before the special first appears.
/// Later boards repeat the marks, up to three times.
const SPECIALS: [(&str, u32); 6] = [
    ("++", 2),
    ("g", 1),
    ("kll", 6),
    ("ii", 4),
    ("hh", 8),
    ("f", 10),
];

pub(super) fn plugin(app: &mut App) {
    let is_on = in_state(TILES).and_then(not(resource_exists::<Ending>));
    app.add_menu_entry(MenuSection::LIANLIANKAN.at(2, 2), menu_button)
        .add_systems(
            Update,
            load_next_board.in_set(BoardSystems::Input).run_if(is_on),
        );
}

fn menu_button(locale: Res<Locale>) -> View {
    let play = |mut commands: Commands| commands.run_with(start, first_board(None));
    let picture = mode_picture(&illustration("endless"));
    snug(
        mode_card(
            picture,
            t!(locale, "endless"),
            t!(locale, "endless-note"),
            &["I"],
        )
        .on(play),
    )
}

pub(super) fn first_board(seed: Option<u64>) -> Result<Run, Problem> {
    Ok(Run {
        seed,
        ..board(0, seed.unwrap_or_else(random_seed))?
    })
}

fn draft(cleared: u32, seed: u64) -> Draft {
    let number = cleared.saturating_add(1);
    let name = bilingual(&format!("Board {number}"), &format!("第 {number} 盘"));
    let (width, height) = (6 + cleared.min(16) / 2, 4 + cleared.min(12) / 4 * 2);
    let kinds = (width * height * (16 + cleared.min(14)) / 100 + 2) as u16;
    let mut draft = Draft::rectangle(name, width as usize, height as usize, kinds);
    draft.seconds = NonZeroU32::new(SECONDS);
    draft.seconds_per_match = match cleared {
        ..4 => 4,
        4..10 => 3,
        10..16 => 2,
        _ => 1,
    };
    if cleared % 2 == 1 || cleared > 10 {
        let mixed = seed.wrapping_add(u64::from(cleared) * 5);
        // Early boards use only the four plain directions.
        let shifts = &Shift::ALL[1..if cleared < 6 { 5 } else { Shift::ALL.len() }];
        draft.shift = shifts[(mixed % shifts.len() as u64) as usize];
    }
    let marks = SPECIALS.map(|(marks, first)| {
        let times = cleared
            .checked_sub(first)
            .map_or(0, |since| (1 + since / 4).min(3));
        marks.repeat(times as usize)
    });
    draft.scatter(&marks.concat(), seed.wrapping_add(cleared.into()));
    draft
}

fn board(cleared: u32, seed: u64) -> Result<Run, Problem> {
    let level =
        Level::try_from(draft(cleared, seed)).map_err(|error| Problem::new("endless", error))?;
    Ok(Run {
        boards_cleared: cleared,
        ..Run::new(Mode::Endless, None, level, Some(seed))?
    })
}

/// The game with no more items than a bag holds.
fn within_limit(game: Game) -> Game {
    Item::ALL.into_iter().fold(game, |game, item| {
        let count = game.items(item).min(Bag::LIMIT);
        game.with_items(item, count)
    })
}

/// Loads the next board shortly after a board is cleared. `due` is the time to load it.
fn load_next_board(
    shown: Single<(Entity, &TileBoard), With<InRun>>,
    If(mut run): If<ResMut<Run>>,
    (time, mut wake): (Res<Time<Real>>, ResMut<Wake>),
    mut due: Local<Option<Duration>>,
    mut requests: MessageWriter<TileRequest>,
    mut dialogs: ResMut<Dialogs>,
) {
    let (entity, game) = (shown.0, shown.1.game());
    if run.mode != Mode::Endless || game.status() != Status::Cleared || dialogs.is_open() {
        *due = None;
        return;
    }
    let now = time.elapsed();
    let left = due
        .get_or_insert(now + PAUSE_BETWEEN_BOARDS)
        .saturating_sub(now);
    if !left.is_zero() {
        return wake.after(left);
    }
    match board(run.boards_cleared.saturating_add(1), game.seed()) {
        Ok(next) => {
            *run = Run {
                seed: run.seed,
                game: within_limit(next.game.following(game)),
                ..next
            };
            requests.write(TileRequest::new(
                entity,
                TileAction::Load(Box::new(run.game.clone())),
            ));
        }
        Err(problem) => dialogs.notify("notice-record", problem),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_can_be_dealt_and_none_is_smaller_than_an_earlier_one() {
        for seed in (0..60).chain([u64::MAX]) {
            let mut area = 0;
            for cleared in (0..24).chain([u32::MAX]) {
                let level = board(cleared, seed).unwrap().level;
                assert!(std::mem::replace(&mut area, level.area()) <= area);
                assert_eq!(level.draft().has_specials(), cleared > 0);
            }
        }
    }
}
