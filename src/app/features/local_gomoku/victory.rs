//! Adds finished games to the player's statistics, and celebrates the first win against each
//! computer opponent.

use bevy::prelude::*;
use lian_engine::Level;
use lian_gomoku::{Game, Player, Rule};

use super::{
    GOMOKU, InSeries,
    save::Series,
    settings::NewGameSettings,
    stats::{COMPUTER_WINS, RENJU_WINS, STRONGEST_BEATEN},
};
use crate::{
    app::{
        play::{
            computer::{
                OpponentKind,
                messages::StartGame,
                portrait::{Mood, portrait},
            },
            finale::Finale,
            messages::SavedGame,
            scene::{Feat, Stage},
            settings::PlaySettings,
            stats::{Stat, StatsWriter},
        },
        shell::prelude::*,
    },
    audio::{PlaySound, Sound},
};

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, view)
        .add_systems(Startup, raise_stats_from_scoreboards)
        .add_systems(OnExit(GOMOKU), |mut commands: Commands| {
            commands.remove_resource::<FirstWin>()
        });
}

#[derive(Resource)]
struct FirstWin(Level);

/// Raises the statistics to at least the totals on the saved scoreboards.
fn raise_stats_from_scoreboards(series: Res<Series>, mut tally: StatsWriter) {
    let (mut games, mut wins) = (0, 0);
    for (kind, board) in series.scoreboards() {
        let won = u64::from(board.wins(Player::First));
        games += won + u64::from(board.draws()) + u64::from(board.wins(Player::Second));
        wins += kind.map_or(0, |_| won);
        if let Some(&OpponentKind::Level(level)) = kind.filter(|_| won > 0) {
            record_win_against(&mut tally, level);
        }
    }
    tally.raise(Stat::GOMOKU_GAMES, games);
    tally.raise(COMPUTER_WINS, wins);
}

/// Records a win against `level`, and returns whether this is the first such win.
fn record_win_against(tally: &mut StatsWriter, level: Level) -> bool {
    tally.raise(STRONGEST_BEATEN, u8::from(level));
    !tally.beaten.contains(&level) && tally.beaten.insert(level)
}

/// Updates the statistics. The input is the series as it was just after its game changed.
pub(super) fn update_stats(In(series): In<Series>, mut tally: StatsWriter, mut commands: Commands) {
    tally.play(GameKind::Gomoku);
    let game = series.game.as_ref().filter(|_| !series.is_practice());
    let Some((game, outcome)) = game.and_then(|game| Some((game, game.outcome()?))) else {
        return;
    };
    let is_won = series
        .person()
        .is_some_and(|person| outcome.winner() == Some(game.color_of(person)));
    if tally.counted_game != series.started {
        tally.counted_game.clone_from(&series.started);
        tally.count(Stat::GOMOKU_GAMES);
    }
    if is_won && tally.counted_win != series.started {
        tally.counted_win.clone_from(&series.started);
        tally.count(COMPUTER_WINS);
        if game.rules().rule == Rule::Renju {
            tally.count(RENJU_WINS);
        }
    }
    if let Some(&OpponentKind::Level(level)) =
        series.opponent.as_ref().map(|opponent| &opponent.kind)
        && is_won
        && record_win_against(&mut tally, level)
    {
        commands.insert_resource(FirstWin(level));
        commands.insert_resource(Finale::new([(2.4, Some(PlaySound::new(Sound::Fanfare)))]));
    }
}

/// Updates the player's rating, if a serious game has just ended.
pub(super) fn update_rating(In(series): In<Series>, mut tally: StatsWriter) {
    let opponent = series
        .opponent
        .as_ref()
        .filter(|opponent| opponent.is_serious);
    if let Some((opponent, game)) = opponent.zip(series.game.as_ref())
        && let Some((rating, outcome)) = opponent.kind.rating().zip(game.outcome())
    {
        let score = outcome.winner().map_or(0.5, |winner| {
            f32::from(game.holder(winner) != opponent.seat)
        });
        tally.rating.update(rating, score);
    }
}

fn view(
    won: If<Res<FirstWin>>,
    _board: Single<(), With<InSeries>>,
    finale: Option<Res<Finale>>,
    (series, settings, new_game): (Res<Series>, Res<PlaySettings>, Res<NewGameSettings>),
    (locale, stage): (Res<Locale>, Stage),
) -> View {
    let FirstWin(level) = **won;
    let opponent_card = |level: Level, mood, words: String| {
        let face = picture(portrait(level, mood, 150.0).into(), 150.0).moving(Motion::Pop);
        let name = text(Type::Heading, OpponentKind::Level(level).name(&locale));
        column(XS)
            .with(|node| node.align_items = AlignItems::Center)
            .children([face, name, text(Type::Small, words).centred()])
    };
    let next = Level::all().find(|&other| other > level);
    let beaten = opponent_card(
        level,
        Mood::Beaten,
        t!(locale, &format!("opponent-{level}-beaten")),
    );
    let waiting = next.map(|next| {
        opponent_card(
            next,
            Mood::Calm,
            t!(locale, &format!("opponent-{next}-text")),
        )
    });
    let challenge = next.map(|next| {
        let start = StartGame {
            game: Game::new(series.game.as_ref().map_or(settings.gomoku, Game::rules)),
            opponent: Some(series.next_opponent(OpponentKind::Level(next), &new_game)),
            saved: SavedGame::AskToReplace,
        };
        let choose =
            edit(move |settings: &mut PlaySettings| settings.opponent = OpponentKind::Level(next));
        let label = t!(
            locale,
            "challenge",
            name = OpponentKind::Level(next).name(&locale)
        );
        button(label)
            .primary()
            .keys(&["Enter"])
            .on(choose.then(remove::<FirstWin>()).then(send(start)))
    });
    let stay = command(&locale, "see-the-board", &["Esc"]).on(remove::<FirstWin>());
    let body = [
        equal_row(XL, [beaten].into_iter().chain(waiting)),
        equal_row(M, [stay].into_iter().chain(challenge)),
    ];
    let title = t!(
        locale,
        "first-win",
        name = OpponentKind::Level(level).name(&locale)
    );
    Finale::hold(
        finale.as_deref(),
        stage.scene(
            "first-win",
            next.map_or(Feat::Greatest, |_| Feat::Great),
            title,
            body,
        ),
    )
}
