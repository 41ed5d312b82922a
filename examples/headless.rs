//! A board with no window, played by messages alone: `cargo run --example headless`.

use bevy::prelude::*;
use lian::{gomoku::rules::Action, prelude::*};

const MOVES: [&str; 10] = ["h8", "h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"];

fn main() -> AppExit {
    App::new()
        .add_plugins((MinimalPlugins, GomokuPlugin::default()))
        .add_systems(Startup, |mut commands: Commands| {
            _ = commands.spawn(GomokuBoard::default())
        })
        .add_systems(
            Update,
            (
                play.before(BoardSystems::Referee),
                listen.after(BoardSystems::Referee),
            ),
        )
        .run()
}

fn play(
    board: Single<(Entity, &GomokuBoard)>,
    mut turn: Local<usize>,
    mut requests: MessageWriter<GomokuRequest>,
) -> Result {
    let (entity, board) = *board;
    let place = GomokuAction::Act(Action::Place(MOVES[*turn].parse()?));
    requests.write(GomokuRequest::new(entity, board.game().actor(), place));
    *turn += 1;
    Ok(())
}

fn listen(mut reports: MessageReader<GomokuReport>, mut exit: MessageWriter<AppExit>) {
    for report in reports.read() {
        println!("{:?}", report.event);
        if matches!(report.event, GomokuEvent::Ended(_)) {
            exit.write(AppExit::Success);
        }
    }
}
