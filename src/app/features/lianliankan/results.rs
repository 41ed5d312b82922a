//! The cards after a level: one leads to the next classic level, and one shows the run's results.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{Hue, Library, art::tiles as art};
use lian_tiles::{Game, Status};

use super::{
    daily,
    deal::{self, DifficultyState, RunBoard},
    ending::Ending,
    goals, leaderboard,
    pause::leave_button,
    run::{Mode, Run},
    scores::Scores,
};
use crate::{
    app::{
        platform::players::Players,
        play::{
            finale::Finale,
            scene::{Feat, Stage},
            settings::PlaySettings,
            tiles::{
                Difficulty, campaign,
                messages::ShowEnding,
                progress::{Progress, stars},
            },
        },
        shell::{
            mods::ChosenTileSet,
            prelude::*,
            rewards::{Reward, UsedRewards},
        },
    },
    board::clock_face,
};

/// The most leftover tiles that the results dialog shows.
const MOST_LEFTOVERS: usize = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, level_cleared)
        .add_overlay(Layer::Screen, run_over);
}

#[derive(SystemParam)]
struct Results<'w, 's> {
    board: RunBoard<'w, 's>,
    run: If<Res<'w, Run>>,
    finale: Option<Res<'w, Finale>>,
    library: Res<'w, Library>,
    progress: Res<'w, Progress>,
    locale: Res<'w, Locale>,
    stage: Stage<'w>,
    used_rewards: Res<'w, UsedRewards>,
    faces: Res<'w, ChosenTileSet>,
}

fn totals(locale: &Locale, game: &Game) -> View {
    let total = |label: &str, value: View| {
        well(0.0)
            .centred()
            .child(text(Type::Small, t!(locale, label)))
            .child(value)
    };
    let bonus = if game.status() == Status::Cleared {
        game.time_bonus()
    } else {
        0
    };
    let time = (game.status() == Status::Cleared).then(|| match game.time_limit() {
        Some(_) => total("time-bonus", counter(Type::Figure, "+", 0, bonus)),
        None => total(
            "time-taken",
            text(Type::Figure, clock_face(game.time_played())),
        ),
    });
    let score = counter(
        Type::Figure,
        "",
        game.score().saturating_sub(bonus),
        game.score(),
    );
    equal_row(M, time.into_iter().chain([total("score", score)]))
}

fn level_cleared(results: Results, ending: Option<Res<Ending>>) -> Option<View> {
    let (locale, game) = (&*results.locale, results.board.game());
    let is_between_levels = ending.is_none() && game.status() == Status::Cleared;
    let next = results
        .run
        .difficulty
        .next()
        .filter(|_| is_between_levels)?;
    let onward = button(t!(locale, "next-level", level = t!(locale, &next.name())))
        .primary()
        .keys(&["Enter"])
        .on(move |mut commands: Commands| commands.set_state(DifficultyState(next)));
    let buttons = row(M)
        .child(leave_button(locale, &results.run, &["M"]))
        .child(onward.grow());
    let bag = results.run.bag.view(locale, &results.stage.theme);
    let body = [totals(locale, game)]
        .into_iter()
        .chain(bag)
        .chain([buttons]);
    let card = results
        .stage
        .scene("cleared", Feat::Good, t!(locale, "cleared"), body);
    Some(Finale::hold(results.finale.as_deref(), card))
}

fn run_over(
    results: Results,
    ending: If<Res<Ending>>,
    settings: Res<PlaySettings>,
    players: Res<Players>,
) -> View {
    let (locale, run, game) = (&*results.locale, &**results.run, results.board.game());
    let is_starred = ending.status == Status::Cleared && run.mode.has_stars();
    let is_flawless =
        stars(&run.level, game) == [true; 3] && game.lives() >= run.level.draft().lives;
    let message = match ending.status {
        _ if is_starred && is_flawless => "flawless",
        Status::Cleared if run.difficulty == Difficulty::Custom => "cleared",
        Status::Cleared => "won",
        Status::OutOfTime => "out-of-time",
        Status::OutOfMoves if game.lives() > 0 || game.shuffles() > 0 => "walled-in",
        Status::OutOfMoves => "out-of-moves",
        Status::OutOfLives => "out-of-lives",
        _ => "stopped",
    };
    let is_lost = !matches!(ending.status, Status::Cleared | Status::Playing);
    let feat = match message {
        // An endless run always ends in a loss.
        _ if run.mode == Mode::Endless && ending.rank == Some(0) && run.boards_cleared > 0 => {
            Feat::Good
        }
        _ if ending.status != Status::Cleared => Feat::None,
        _ if ending.has_trophy => Feat::Greatest,
        "won" => Feat::Greatest,
        "flawless" => Feat::Great,
        _ if ending.is_best_time => Feat::Great,
        _ => Feat::Good,
    };
    let mut body = vec![match is_starred {
        true => results.stars(),
        false => text(Type::Body, t!(locale, &format!("{message}-text"))).centred(),
    }];
    body.extend(is_lost.then(|| results.leftovers()));
    body.push(totals(locale, game));
    body.extend(
        ending
            .rank
            .map(|rank| place_on_leaderboard(locale, &settings, &players, rank)),
    );
    let best_time = text(Type::Heading, t!(locale, "new-best-time"))
        .ink(Hue::Jade)
        .centred();
    body.extend(ending.is_best_time.then_some(best_time));
    if let (Mode::Daily(date), true) = (run.mode, is_starred) {
        let line = daily::result_line(locale, &results.progress, date).unwrap_or_default();
        body.push(strip().children([
            text(Type::Small, line).grow(),
            daily::copy_button(locale, &results.progress, date),
        ]));
    }
    body.extend(ending.has_trophy.then(|| trophy(locale)));
    let earned = ending.rewards.last().map(|&reward| results.reward(reward));
    let next = || {
        Reward::next(locale, results.progress.star_total())
            .filter(|_| is_starred && !ending.has_trophy)
    };
    body.extend(earned.or_else(next));
    body.extend(
        run.bag
            .view(locale, &results.stage.theme)
            .filter(|_| run.mode == Mode::Level),
    );
    body.push(results.buttons(is_starred, is_lost));
    let uncovered = run
        .hidden_picture(&results.library)
        .filter(|_| ending.status == Status::Cleared);
    let scene = results
        .stage
        .scene_beside(uncovered, "ended", feat, t!(locale, message), body);
    Finale::hold(results.finale.as_deref(), scene)
}

impl Results<'_, '_> {
    /// The three stars, of which the earned ones appear one by one.
    fn stars(&self) -> View {
        let game = self.board.game();
        let earned = stars(&self.run.level, game);
        let is_shown =
            |star: usize| earned[star] && Finale::has_reached(self.finale.as_deref(), star + 1);
        goals::after(
            &self.locale,
            &self.stage.theme,
            &self.run,
            game,
            std::array::from_fn(is_shown),
        )
    }

    fn reward(&self, reward: Reward) -> View {
        let (locale, is_used) = (&*self.locale, self.used_rewards.has(reward));
        let words = column(0.0).grow().children([
            text(Type::Small, t!(locale, "reward-earned")),
            text(Type::Heading, reward.name(locale)),
        ]);
        let label = if is_used {
            "reward-in-use"
        } else {
            "use-reward"
        };
        let use_it = command(locale, label, &["U"])
            .chosen(is_used)
            .on(UsedRewards::toggle(reward));
        let sample = reward.sample(48.0).moving(Motion::Pop);
        strip()
            .padding(S)
            .skin(Skin::Fill(Hue::Highlight))
            .children([sample, words, use_it])
    }

    fn leftovers(&self) -> View {
        let grid = self.board.game().grid();
        let mut faces: Vec<_> = grid.tiles().map(|(_, face)| face).collect();
        faces.sort();
        if faces.len() > MOST_LEFTOVERS {
            faces.dedup();
        }
        let tile = |&face| picture(art::tile(&self.faces.0, face, 0, &self.stage.theme), 40.0);
        column(XS)
            .centred()
            .child(row(2.0).children(faces.iter().take(MOST_LEFTOVERS).map(tile)))
            .child(text(
                Type::Small,
                t!(self.locale, "pairs-were-left", count = grid.pairs()),
            ))
    }

    fn buttons(&self, is_starred: bool, is_lost: bool) -> View {
        let (locale, run) = (&*self.locale, &**self.run);
        let main = |label| -> ButtonView { command(locale, label, &["Enter"]).primary() };
        let again = || command(locale, "play-again", &["R"]).on(deal::play_again());
        let pages = match is_starred {
            true => campaign::pages(&self.library, &self.progress, locale),
            false => Vec::new(),
        };
        let leaderboard = || button(t!(locale, "leaderboard")).on(leaderboard::open_at_ending);
        let level = run.campaign_level();
        let (other, main) = match (
            level
                .as_ref()
                .and_then(|level| campaign::page_ended_by(&pages, level)),
            level
                .as_ref()
                .and_then(|level| campaign::level_after(&pages, level)),
        ) {
            (Some(page), _) => (
                Some(again()),
                main("finish-chapter").on(send(ShowEnding(page))),
            ),
            (_, Some(next)) => (Some(again()), main("next-on-map").on(next.play())),
            _ if run.mode.is_ranked() && !is_lost => (
                Some(again()),
                main("leaderboard").on(leaderboard::open_at_ending),
            ),
            _ => {
                let again = main(if is_lost { "try-again" } else { "play-again" })
                    .unshown_keys(&["Enter", "R"]);
                (
                    run.mode.is_ranked().then(leaderboard),
                    again.on(deal::play_again()),
                )
            }
        };
        row(S)
            .child(leave_button(locale, run, &["Esc"]))
            .child(other)
            .child(main.grow())
    }
}

fn trophy(locale: &Locale) -> View {
    row(M).centred().children([
        drawing("endings/trophy", Vec2::splat(48.0)).moving(Motion::Pop),
        text(Type::Heading, t!(locale, "trophy-earned"))
            .ink(Hue::Jade)
            .unbroken(),
    ])
}

/// Someone who plays alone can type a name here. Each of several players has a name already.
fn place_on_leaderboard(
    locale: &Locale,
    settings: &PlaySettings,
    players: &Players,
    rank: usize,
) -> View {
    let news = if rank == 0 {
        t!(locale, "new-record")
    } else {
        t!(locale, "ranked", rank = rank + 1)
    };
    let rename = move |In(name): In<String>,
                       run: Res<Run>,
                       mut scores: ResMut<Scores>,
                       mut settings: ResMut<PlaySettings>| {
        scores.rename(&run, rank, name.trim());
        name.trim().clone_into(&mut settings.name);
    };
    let label = t!(locale, "your-name");
    let name = field(
        &settings.name,
        1,
        Some(lian_net::NAME_LENGTH),
        Callback::new(rename),
    )
    .named(&label);
    let line = row(M)
        .child(text(Type::Body, label))
        .child(name.preferred().grow());
    column(M)
        .child(text(Type::Heading, news).ink(Hue::Jade).centred())
        .child((!players.are_several()).then_some(line))
}
