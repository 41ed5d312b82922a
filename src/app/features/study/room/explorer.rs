//! The explorer tab: what the libraries or the opening book say about the position, and the games that
//! reach it.

use bevy::prelude::*;
use lian_content::Hue;
use lian_engine::{Book, BookMove};
use lian_gomoku::{
    Point, Position, Rule,
    record::{self, Continuation, Entry, Hit, Results},
};

use crate::{
    app::{
        features::study::{
            files::{
                listing,
                references::{Games, References},
                saving,
                show::show_record,
            },
            state::{Study, Tab, UpdateFindings, is_wide},
        },
        play::gomoku::{book, words},
        shell::prelude::*,
    },
    gomoku::GomokuMark,
};

const ROW_HEIGHT: f32 = 24.0;
/// The most moves that show their number of games on the board. More would hide the stones.
const MOST_COUNTS: usize = 12;
const LIBRARY_COLUMNS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    let is_open = |study: Option<Res<Study>>, canvas: Res<Canvas>| {
        study.is_some_and(|study| {
            study.tab == Tab::Explorer || study.is_in_room() && is_wide(*canvas)
        })
    };
    let is_outdated = resource_exists_and_changed::<Study>
        .or_else(resource_changed::<References>)
        .or_else(resource_changed::<Canvas>);
    app.init_resource::<ExplorerTab>().add_systems(
        Update,
        look_up
            .in_set(UpdateFindings)
            .run_if(is_outdated.and_then(is_open)),
    );
}

/// What the explorer found for the current position, and the state of its list.
#[derive(Resource, Default)]
pub(crate) struct ExplorerTab {
    /// What the open record itself says about the position.
    own: Entry,
    library: Entry,
    games: record::Findings,
    /// The opening book's moves, with the position that they are for, while no file is open.
    book: Option<(Position, Rule, Vec<BookMove>)>,
    lists_games: bool,
    /// The index of the top visible row in the list of games or moves.
    first: usize,
}

fn look_up(study: Res<Study>, references: Res<References>, mut explorer_tab: ResMut<ExplorerTab>) {
    let position = study.position();
    let explorer = references
        .games
        .as_ref()
        .and_then(|games| games.explorer.as_ref());
    let library = references
        .library
        .as_ref()
        .map(|(_, library)| library.look_up(&position));
    let (games, before) = (
        explorer
            .map(|explorer| explorer.find(&position))
            .unwrap_or_default(),
        &*explorer_tab,
    );
    let has_no_file = references.games.is_none() && library.is_none();
    let has_opened = position.board.stones().count() >= 3;
    let book = (has_no_file && has_opened).then(|| Book::built_in().moves(&position, study.rule()));
    *explorer_tab = ExplorerTab {
        book: book
            .filter(|moves| !moves.is_empty())
            .map(|moves| (position.clone(), study.rule(), moves)),
        own: study.record.look_up(&position),
        library: library.unwrap_or_default(),
        lists_games: before.lists_games,
        first: before.first,
        games,
    };
}

fn change<T: Send + 'static>(change: fn(&mut ExplorerTab, T)) -> Callback<T> {
    set(change)
}

/// Plays `point` only if it is empty, because the explorer may be a frame behind the board.
fn play(point: Point) -> Callback {
    let play = edit(move |study: &mut Study| {
        if study.position().board.get(point).is_none() {
            study.play(point);
        }
    });
    play.then(change(|explorer_tab, ()| explorer_tab.first = 0))
}

impl ExplorerTab {
    /// The marks to draw, in order of priority: the libraries' labelled moves, the number of games
    /// that continued with each move, the libraries' other moves, and their marks.
    pub(crate) fn board_marks(&self) -> Vec<(Point, GomokuMark)> {
        let entries = [&self.own, &self.library];
        let known = entries.into_iter().flat_map(|entry| {
            entry
                .moves
                .iter()
                .map(move |&(point, _)| (point, entry.label(point).to_owned()))
        });
        let (labelled, bare): (Vec<_>, Vec<_>) = known.partition(|(_, label)| !label.is_empty());
        let candidate = |(point, label)| (point, GomokuMark::Variation(label));
        let counts = self
            .games
            .moves
            .iter()
            .take(MOST_COUNTS)
            .zip(0..)
            .filter_map(|(next, rank)| {
                let game_count = words::count(next.results.games as u64);
                Some((
                    next.point?,
                    GomokuMark::Badge {
                        text: game_count,
                        is_chosen: rank == 0,
                    },
                ))
            });
        let marks = entries
            .into_iter()
            .flat_map(|entry| &entry.marks)
            .map(|(point, mark)| (*point, mark.clone().into()));
        labelled
            .into_iter()
            .map(candidate)
            .chain(counts)
            .chain(bare.into_iter().map(candidate))
            .chain(marks)
            .collect()
    }

    pub(crate) fn view(&self, locale: &Locale, references: &References) -> View {
        let library = match &references.library {
            Some((name, _)) => entry_view(
                locale,
                name,
                &self.library,
                Some(edit(|references: &mut References| {
                    references.library = None
                })),
            ),
            None => entry_view(locale, &t!(locale, "this-record"), &self.own, None),
        };
        let games = match (&references.games, &self.book) {
            (Some(games), _) => self.games_view(locale, games),
            (None, Some((position, rule, moves))) => book_view(locale, position, *rule, moves),
            (None, None) => text(Type::Small, t!(locale, "explorer-text")),
        };
        column(XS)
            .keyed("explorer")
            .children([library.height(140.0), divider(), games])
    }

    fn games_view(&self, locale: &Locale, games: &Games) -> View {
        let Results { games: count, .. } = self.games.results;
        let summary = match games.explorer {
            Some(_) => t!(
                locale,
                "games-here",
                count = count,
                all = games.collection.games.len()
            ),
            None => t!(locale, "indexing"),
        };
        let close = edit(|references: &mut References| references.games = None);
        let length = if self.lists_games {
            self.games.hits.len()
        } else {
            self.games.moves.len()
        };
        let entry = |index: usize| match self.lists_games {
            true => self
                .games
                .hits
                .get(index)
                .map(|&hit| hit_view(locale, games, hit)),
            false => self.games.moves.get(index).map(move_view),
        };
        let rows = LongList {
            count: length,
            first: self.first,
            pitch: ROW_HEIGHT,
        };
        let rows = rows.view(
            |index| entry(index).unwrap_or_default(),
            change(|explorer_tab, first| explorer_tab.first = first),
        );
        let list = change(|explorer_tab, lists_games| {
            (explorer_tab.lists_games, explorer_tab.first) = (lists_games, 0)
        });
        let footer = [
            tool(t!(locale, "next-moves"))
                .chosen(!self.lists_games)
                .on(list.with(false)),
            tool(t!(locale, "the-games"))
                .chosen(self.lists_games)
                .on(list.with(true)),
        ];
        column(XS).grow().children([
            header(locale, &games.name, summary, Some(close)),
            rows.filling(3.0 * ROW_HEIGHT),
            tool_bar(footer),
        ])
    }
}

fn book_view(locale: &Locale, position: &Position, rule: Rule, moves: &[BookMove]) -> View {
    let row = |&next: &BookMove| {
        flat(
            button_with(book::move_row(locale, position, rule, next))
                .quiet()
                .on(play(next.point)),
        )
    };
    column(XS).grow().children([
        header(
            locale,
            &t!(locale, "book-title"),
            t!(locale, "book-source"),
            None,
        ),
        column(2.0)
            .children(moves.iter().map(row))
            .scrolling()
            .filling(3.0 * ROW_HEIGHT),
    ])
}

fn flat(button: View) -> View {
    button.with(|node| (node.min_height, node.padding) = (px(22), px(XS).horizontal()))
}

fn header(locale: &Locale, name: &str, summary: String, close: Option<Callback>) -> View {
    let close = close.map(|close| {
        flat(tool("×").quiet().on(close)).named(&t!(locale, "close-file", name = name))
    });
    row(S)
        .child(text(Type::Body, name).unbroken().clipped().grow())
        .child(text(Type::Small, summary).unbroken())
        .child(close)
}

fn entry_view(locale: &Locale, name: &str, entry: &Entry, close: Option<Callback>) -> View {
    let chip = |(point, comment): &(Point, String)| {
        let face = format!(
            "{} {}{}",
            words::point(*point),
            entry.label(*point),
            if comment.is_empty() { "" } else { "*" }
        );
        let face = text(Type::Small, face.trim()).ink(Hue::Ink);
        flat(button_with([face.unbroken().clipped()]).on(play(*point)))
    };
    let comments = text(Type::Small, abridged(&entry.comments.join("\n"))).ink(Hue::Ink);
    let list = column(2.0).children([
        grid(2.0, LIBRARY_COLUMNS, entry.moves.iter().map(chip)),
        comments,
    ]);
    let summary = t!(locale, "lines-here", count = entry.lines);
    column(2.0).children([
        header(locale, name, summary, close),
        list.scrolling().filling(ROW_HEIGHT),
    ])
}

/// A row with a move, its number of games, and a bar of Black's wins, draws and White's wins.
fn move_view(&Continuation { point, results, .. }: &Continuation) -> View {
    let decided = results.black + results.draws + results.white;
    let part = |count: usize, fill, ink| {
        let percent = (100.0 * count as f32 / decided.max(1) as f32).round();
        let percent_label =
            (percent >= 18.0).then(|| text(Type::Small, format!("{percent}%")).ink(ink).unbroken());
        let part = row(0.0)
            .centred()
            .height(18.0)
            .clipped()
            .skin(Skin::Fill(fill))
            .child(percent_label);
        part.with(|node| {
            (node.flex_grow, node.flex_basis, node.min_width) = (count as f32, px(0), px(0))
        })
    };
    let parts = [
        part(results.black, Hue::Black, Hue::White),
        part(results.draws, Hue::WhiteRim, Hue::Black),
        part(results.white, Hue::WhiteLight, Hue::Black),
    ];
    let face = [
        text(Type::Body, words::point(point)).width(36.0),
        text(Type::Small, results.games.to_string()).width(52.0),
        row(0.0)
            .grow()
            .skin(Skin::Frame(Hue::Edge))
            .with(|node| node.border = px(1).all())
            .children(parts),
    ];
    let button = button_with(face).quiet();
    flat(match point {
        Some(point) => button.on(play(point)),
        None => button.on(|| {}),
    })
}

fn hit_view(locale: &Locale, games: &Games, hit: Hit) -> View {
    let Some(game) = games.collection.games.get(hit.game) else {
        return View::default();
    };
    let year = game
        .date()
        .map(|date| date.chars().take(10).collect::<String>());
    let face = [
        text(Type::Small, words::players_title(locale, game))
            .ink(Hue::Ink)
            .unbroken()
            .clipped()
            .grow(),
        text(Type::Small, year.unwrap_or_default()).unbroken(),
        text(Type::Small, words::result(game.verdict())).width(30.0),
    ];
    flat(
        button_with(face).quiet().on(saving::save
            .into_callback()
            .then(Callback::new(open_game).with(hit))),
    )
}

/// Opens a game that the explorer found, at the matching position, and rotated or mirrored to match
/// the board.
fn open_game(
    In(hit): In<Hit>,
    current: Res<Study>,
    mut references: ResMut<References>,
    locale: Res<Locale>,
    mut commands: Commands,
) {
    if current.parent.is_none() {
        references
            .library
            .get_or_insert_with(|| (current.title(&locale), current.record.clone()));
    }
    let Some(games) = references
        .games
        .as_ref()
        .filter(|games| hit.game < games.collection.games.len())
    else {
        return;
    };
    let mut game = listing::study(&games.collection, games.source.clone(), hit.game, 0);
    let is_move = |&index: &usize| game.record.move_at(game.line[index]).is_some();
    let next_move = (0..game.line.len())
        .filter(is_move)
        .rev()
        .take(hit.moves_left)
        .last();
    game.at = next_move.unwrap_or(game.line.len());
    game.orientation = hit.symmetry.then(current.orientation);
    (game.tab, game.room) = (Tab::Explorer, Some(true));
    // After opening several games in a row, Back still returns to the record explored first.
    game.parent = current
        .parent
        .clone()
        .or_else(|| Some(Box::new(current.clone())));
    commands.run_with(show_record, game);
}
