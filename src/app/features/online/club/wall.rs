//! The wall for a projector: every board of the round as it is played, beside the standings.

use bevy::prelude::*;
use lian_content::{Hue, Theme};
use lian_net::{RoomState, TournamentState, tournaments::Pairing};

use super::{TOURNAMENT, miniature, tables, tournaments::progress};
use crate::app::{features::online::session::Session, shell::prelude::*};

/// With more boards or players than fit, the wall turns its pages by itself.
const MOST_BOARDS: usize = 20;
const SECONDS_A_PAGE: usize = 12;
const STANDINGS_WIDTH: f32 = 290.0;
const CAPTION_HEIGHT: f32 = 46.0;

pub(super) fn view(
    session: If<Res<Session>>,
    (locale, theme, canvas): (Res<Locale>, Res<Theme>, Res<Canvas>),
) -> View {
    let back = link(&locale, "back", &["Esc"], TOURNAMENT);
    let Some(state) = session.club.open_tournament() else {
        return overlay().centred().child(back);
    };
    let (report, page) = (&state.report, session.club.refreshes / SECONDS_A_PAGE);
    let stage = match session.is_connected {
        true => progress(&locale, report.rounds.len(), report.length, report.finished),
        false => t!(locale, "reconnecting"),
    };
    let title = text(Type::Title, &report.name).unbroken().clipped().grow();
    let header = row(M).children([
        title,
        text(Type::Title, stage).ink(Hue::Jade).unbroken(),
        back,
    ]);

    let size = **canvas - 2.0 * S;
    let room = size - Vec2::new(STANDINGS_WIDTH + 4.0 * L, 2.0 * L + 64.0);
    let lines = page_of(&report.standings, (room.y / 26.0) as usize - 1, page);
    let (headings, rows) = tables::standings(&locale, state, lines, None);
    let standings = column(0.0)
        .width(STANDINGS_WIDTH)
        .child(headings)
        .children(rows);

    let round = report.rounds.last().map_or(&[][..], Vec::as_slice);
    let count = round.len().clamp(1, MOST_BOARDS);
    let side = |columns: usize| {
        let cell = (room + L) / Vec2::new(columns as f32, count.div_ceil(columns) as f32) - L;
        cell.x.min(cell.y - CAPTION_HEIGHT).floor()
    };
    let columns = (1..=count)
        .max_by_key(|&columns| side(columns) as i32)
        .unwrap_or(1);
    let cards = |pairings: &[Pairing]| {
        row(L).centred().children(
            pairings
                .iter()
                .map(|it| board(&locale, &theme, state, it, side(columns))),
        )
    };
    let boards = column(L)
        .grow()
        .centred()
        .children(page_of(round, MOST_BOARDS, page).chunks(columns).map(cards));
    let boards = boards.child(
        round
            .is_empty()
            .then(|| text(Type::Heading, t!(locale, "before-rounds")).centred()),
    );
    let halves = row(L)
        .height(room.y)
        .with(|node| node.align_items = AlignItems::Stretch)
        .children([boards, standings]);
    overlay()
        .centred()
        .child(sheet(M, size.x).padding(L).children([header, halves]))
}

fn page_of<T>(all: &[T], length: usize, page: usize) -> &[T] {
    all.chunks(length)
        .nth(page % all.len().div_ceil(length).max(1))
        .unwrap_or_default()
}

fn board(
    locale: &Locale,
    theme: &Theme,
    state: &TournamentState,
    pairing: &Pairing,
    side: f32,
) -> View {
    let (number, names) = match pairing {
        Pairing::Game {
            board,
            first,
            second,
            ..
        } => (Some(*board), [first.as_str(), second]),
        Pairing::Bye { bye } => (None, [bye, ""]),
    };
    let live = state
        .live
        .iter()
        .find(|it| Some(it.board) == number && it.state != RoomState::Waiting);
    let face = match live {
        Some(live) => {
            let graphic = live.stones.as_ref().map_or_else(
                || miniature::tiles(theme, &live.grids),
                |stones| miniature::stones(theme, stones, live.last),
            );
            picture(graphic, side)
        }
        None => {
            let word = match (number, pairing.outcome()) {
                (Some(board), None) => t!(locale, "tournament-board", board = board),
                _ => tables::score(locale, pairing),
            };
            well(0.0)
                .centred()
                .width(side)
                .height(side)
                .child(text(Type::Heading, word).ink(Hue::InkSoft).centred())
        }
    };
    let points = pairing.outcome().map(|it| it.verdict.points());
    let caption = [0, 1].map(|player| {
        let point = points.map(|it| {
            text(Type::Body, ["0", "½", "1"][(2.0 * it[player]) as usize])
                .ink(Hue::Jade)
                .unbroken()
        });
        let number = number
            .filter(|_| player == 0)
            .map(|it| text(Type::Small, it.to_string()).unbroken());
        row(XS)
            .height(CAPTION_HEIGHT / 2.0)
            .children([
                row(0.0).width(18.0).child(number),
                text(Type::Body, names[player]).unbroken().clipped().grow(),
            ])
            .child(point)
    });
    column(0.0).width(side).child(face).children(caption)
}
