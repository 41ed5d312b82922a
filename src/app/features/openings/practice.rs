//! Plays a line of the book against the player, and judges each of their moves.

use bevy::prelude::*;
use lian_engine::{Book, BookMove, Score};
use lian_gomoku::{Action, Color, Game, Player, Point};
use rand::seq::IndexedRandom;

use super::{OPENINGS, PRACTICE, RULE, browse, game_after, missed::Missed, points};
use crate::{
    app::{
        play::{
            computer::{Opponent, messages::StartGame},
            gomoku::{GamePanel, Prompt, act, book, game_changed, words},
            messages::SavedGame,
            settings::PlaySettings,
        },
        shell::{boards::with_panel, devices::ViewOnly, prelude::*},
    },
    audio::{PlaySound, Sound},
    board::BoardSystems,
    gomoku::{GomokuBoard, GomokuMark, GomokuMarks},
};

/// The computer plays any move that gives away at most this much of its chances, as opponents will.
const MOST_GIVEN_AWAY: f32 = 0.15;

pub(super) fn plugin(app: &mut App) {
    let follow =
        follow_game.run_if(game_changed::<Practice>.or_else(any_match_filter::<Added<Practice>>));
    let follow = follow
        .after(BoardSystems::Referee)
        .before(BoardSystems::Measure);
    app.add_screen(PRACTICE, view)
        .add_systems(Update, follow.in_set(WithBoard::Gomoku));
}

#[derive(Component, Clone)]
struct Practice {
    /// The moves after which each line begins.
    start: Vec<Point>,
    color: Color,
    /// Whether the player is going through the missed positions, and not through the lines of one opening.
    is_of_missed: bool,
    /// The number of moves that had been played when the player last missed. They were then shown the answer.
    missed_at: Option<usize>,
    /// The number of moves that have been judged or were there at the start.
    judged: usize,
    stage: Stage,
}

#[derive(Clone, PartialEq)]
enum Stage {
    /// Holds the player's latest move, which was good.
    Playing(Option<(Point, Score)>),
    /// Holds the player's move, its score if the book has one, and the book's best move.
    Missed(Point, Option<Score>, BookMove),
    /// Holds the player's move, which the book lacks but may be good, and the book's best move.
    Left(Point, BookMove),
    Ended,
}

pub(super) fn begin(In((start, color)): In<(Vec<Point>, Color)>, mut commands: Commands) {
    let practice = Practice::new(start.clone(), color);
    commands.run_with(open, (start, practice));
}

pub(super) fn begin_with_missed(mut missed: ResMut<Missed>, mut commands: Commands) {
    // The book may have changed since a position was stored.
    let is_in_book = |moves: &[Point]| {
        let game = game_after(moves);
        points(&game) == moves && Book::built_in().has_searched(&game.position(), RULE)
    };
    let Some(moves) = missed.take_turn(is_in_book) else {
        return commands.set_state_if_neq(OPENINGS);
    };
    let practice = Practice {
        is_of_missed: true,
        ..Practice::new(moves.clone(), game_after(&moves).to_move())
    };
    commands.run_with(open, (moves, practice));
}

fn open(In((moves, practice)): In<(Vec<Point>, Practice)>, mut commands: Commands) {
    let practice = Practice {
        judged: moves.len(),
        stage: Stage::Playing(None),
        ..practice
    };
    commands.open_board(PRACTICE, (GomokuBoard::new(game_after(&moves)), practice));
}

impl Practice {
    fn new(start: Vec<Point>, color: Color) -> Self {
        Self {
            judged: start.len(),
            start,
            color,
            is_of_missed: false,
            missed_at: None,
            stage: Stage::Playing(None),
        }
    }

    /// Judges the player's move, which is the last of `moves`.
    fn judge(&mut self, moves: &[Point], missed: &mut Missed) {
        let Some((&point, before)) = moves.split_last() else {
            return;
        };
        let (book, position) = (Book::built_in(), game_after(before).position());
        let Some(&best) = book.moves(&position, RULE).first() else {
            return;
        };
        let is_good = |score: Score| !book::is_poor(score.chance(), best.score.chance());
        match book.score_of(&position, RULE, point) {
            None if book.rest(&position, RULE).is_some_and(is_good) => {
                self.stage = Stage::Left(point, best)
            }
            Some(score) if is_good(score) => {
                self.stage = Stage::Playing(Some((point, score)));
                if self.missed_at != Some(before.len()) {
                    missed.remove(before);
                }
            }
            score => {
                (self.stage, self.missed_at) =
                    (Stage::Missed(point, score, best), Some(before.len()));
                missed.add(before.into());
            }
        }
    }
}

fn follow_game(
    board: Single<(Entity, &GomokuBoard, &mut Practice, &mut GomokuMarks)>,
    mut missed: ResMut<Missed>,
    mut sounds: MessageWriter<PlaySound>,
    mut commands: Commands,
) {
    let (entity, board, mut practice, mut marks) = board.into_inner();
    let (game, moves) = (board.game(), points(board.game()));
    let is_new = std::mem::replace(&mut practice.judged, moves.len()) < moves.len();
    if is_new && game.to_move() != practice.color {
        practice.judge(&moves, &mut missed);
    }
    let replies = Book::built_in().moves(&game.position(), RULE);
    if let Stage::Missed(.., best) | Stage::Left(_, best) = practice.stage {
        marks.0 = vec![(
            best.point,
            GomokuMark::Badge {
                text: "!".into(),
                is_chosen: true,
            },
        )];
        let is_missed = matches!(practice.stage, Stage::Missed(..));
        sounds.write_batch(is_missed.then(|| PlaySound::new(Sound::Miss)));
    } else if replies.is_empty() {
        practice.stage = Stage::Ended;
        sounds.write(PlaySound::new(Sound::Hint));
    } else if game.to_move() != practice.color {
        return commands.run(act(
            game.actor(),
            Action::Place(reply(&replies, &moves, &missed)),
        ));
    } else {
        return;
    }
    commands.entity(entity).insert(ViewOnly);
}

/// One of the `replies`, which are not empty. One that leads to a missed position is the most likely.
fn reply(replies: &[BookMove], moves: &[Point], missed: &Missed) -> Point {
    let weight = |next: &BookMove| {
        let is_likely = next.score.chance() >= replies[0].score.chance() - MOST_GIVEN_AWAY;
        if missed.lies_after(&[moves, &[next.point]].concat()) {
            6
        } else {
            u32::from(is_likely)
        }
    };
    replies
        .choose_weighted(&mut rand::rng(), weight)
        .unwrap_or(&replies[0])
        .point
}

fn prompt(locale: &Locale, game: &Game, practice: &Practice) -> Prompt {
    let verdict = |score| book::verdict(locale, score, practice.color);
    match practice.stage {
        Stage::Playing(last) => {
            let task = t!(
                locale,
                "practice-task",
                color = words::color(locale, practice.color)
            );
            let praise = last.map(|(point, score)| {
                t!(
                    locale,
                    "practice-good",
                    point = words::point(point),
                    verdict = verdict(score)
                )
            });
            Prompt::new(t!(locale, "to-move-you"), task).after(praise)
        }
        Stage::Missed(point, score, best) => {
            let (point, better) = (words::point(point), words::point(best.point));
            let cause = match score {
                Some(score) => t!(
                    locale,
                    "practice-weaker",
                    point = point,
                    verdict = verdict(score)
                ),
                None => t!(locale, "practice-unlisted", point = point),
            };
            let answer = t!(
                locale,
                "practice-answer",
                point = better,
                verdict = verdict(best.score)
            );
            Prompt::new(t!(locale, "practice-missed"), answer).after(Some(cause))
        }
        Stage::Left(point, best) => {
            let detail = t!(
                locale,
                "practice-left-text",
                point = words::point(point),
                better = words::point(best.point),
                verdict = verdict(best.score)
            );
            Prompt::new(t!(locale, "practice-left"), detail)
        }
        Stage::Ended => {
            let score = Book::built_in().score(&game.position(), RULE);
            let verdict = score.map(|score| book::verdict(locale, score, game.to_move()));
            Prompt::new(t!(locale, "practice-ended"), verdict.unwrap_or_default()).into_result()
        }
    }
}

fn view(panel: GamePanel, practice: Single<&Practice>, settings: Res<PlaySettings>) -> View {
    let (locale, game, practice) = (&*panel.locale, panel.game(), *practice);
    let name = words::pattern(locale, game.moves(), game.rules().size).unwrap_or_default();
    let (is_missed, has_ended) = (
        matches!(practice.stage, Stage::Missed(..) | Stage::Left(..)),
        practice.stage == Stage::Ended,
    );
    let mut before = points(game);
    before.truncate(before.len().saturating_sub(is_missed.into()));
    let again = command(locale, "try-again", &["R"])
        .primary()
        .enabled(is_missed);
    let next = command(locale, "practice-next", &["N"]);
    let next = if has_ended { next.primary() } else { next }.on(match practice.is_of_missed {
        true => begin_with_missed.into_callback(),
        false => Callback::new(begin).with((practice.start.clone(), practice.color)),
    });
    let seat = if practice.color == Color::Black {
        Player::Second
    } else {
        Player::First
    };
    let play_on = StartGame {
        game: game.clone(),
        opponent: Some(Opponent {
            kind: settings.opponent.clone(),
            seat,
            is_practice: true,
            is_serious: false,
        }),
        saved: SavedGame::AskToReplace,
    };
    let commands = button_grid([
        vec![
            again.on(Callback::new(open).with((before.clone(), practice.clone()))),
            next,
        ],
        vec![
            command(locale, "practice-book", &["B"]).on(Callback::new(browse::open).with(before)),
            command(locale, "play-on", &["P"]).on(send(play_on)),
        ],
        vec![link(locale, "back", &["Esc"], OPENINGS)],
    ]);
    let parts = [
        text(Type::Title, name).unbroken().clipped(),
        prompt(locale, game, practice).view().grow(),
    ];
    with_panel(
        *panel.canvas,
        board_slot(locale).preferred(),
        parts,
        [commands],
    )
}
