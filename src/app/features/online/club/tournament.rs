//! A tournament's page: a round's pairings beside the standings.

use bevy::prelude::*;
use lian_content::Hue;
use lian_net::{Address, Request, RoomState, TournamentState, tournaments::Pairing};

use super::{
    ClubData, ClubDialog, Search, TOURNAMENTS, WALL, games, look_for, tables, tournaments::progress,
};
use crate::app::{
    features::online::{
        game_form::setup_words,
        hosting::Hosting,
        lobby::PAGE_WIDTH,
        session::{Session, move_to, request},
    },
    platform::jobs::Jobs,
    shell::{clipboard, prelude::*},
};

const LIST_HEIGHT: f32 = 330.0;

pub(super) fn view(
    session: If<Res<Session>>,
    hosting: Option<Res<Hosting>>,
    locale: Res<Locale>,
) -> View {
    let (club, back) = (&session.club, link(&locale, "back", &["Esc"], TOURNAMENTS));
    let Some(state) = club.open_tournament() else {
        return page_with_back_button(
            t!(locale, "tournaments"),
            back,
            PAGE_WIDTH,
            [column(0.0).height(480.0)],
        );
    };
    let (report, own) = (
        &state.report,
        club.you.as_ref().map(|you| you.name.as_str()),
    );
    let (headings, rows) = tables::standings(&locale, state, &report.standings, own);
    let standings = column(XS).width(320.0).children([
        headings.height(CONTROL_HEIGHT),
        list_or(&locale, "no-entries", rows).height(LIST_HEIGHT),
    ]);
    let halves = row(XL)
        .with(|node| node.align_items = AlignItems::Start)
        .children([round(&locale, club, state).grow(), standings]);
    let details = [
        match session.is_connected {
            true => progress(&locale, report.rounds.len(), report.length, report.finished),
            false => t!(locale, "reconnecting"),
        },
        variant(&locale, "system", report.system),
        t!(locale, if state.rated { "rated" } else { "unrated" }),
        setup_words(&locale, &state.game),
    ];
    let shared = hosting
        .and_then(|hosting| hosting.addresses.first().copied())
        .map_or_else(|| session.address.clone(), Address::from);
    let page = |address: &Address| {
        format!(
            "{}?lang={}",
            address.tournament_page(&state.id),
            locale.language()
        )
    };
    let tools = [
        link(&locale, "projector-wall", &["W"], WALL),
        command(&locale, "print-and-export", &["P"])
            .on(Callback::new(open_page).with(page(&session.address))),
        button(t!(locale, "copy-link"))
            .on(Callback::new(clipboard::copy).with((page(&shared), "link-copied"))),
        games::button(&locale, None, Some(state.id.clone())),
    ];
    let buttons = column(S).children([
        equal_row(S, tools),
        equal_row(S, actions(&locale, club, state)),
    ]);
    let body = column(S).children([
        text(Type::Small, details.join(" · ")).unbroken().clipped(),
        halves,
        buttons,
    ]);
    page_with_back_button(report.name.clone(), back, PAGE_WIDTH, [body])
}

fn open_page(In(url): In<String>, jobs: Jobs) {
    let tell = set(|dialogs: &mut Dialogs, unopened: Option<String>| {
        unopened
            .into_iter()
            .for_each(|url| dialogs.notify("net-no-browser", url))
    });
    jobs.run(
        move || opener::open_browser(&url).is_err().then_some(url),
        tell,
    )
    .detach();
}

fn round(locale: &Locale, club: &ClubData, state: &TournamentState) -> View {
    let rounds = &state.report.rounds;
    let number = club.round.unwrap_or(rounds.len()).min(rounds.len());
    let Some(pairings) = number.checked_sub(1).map(|index| &rounds[index]) else {
        return nothing_here(t!(
            locale,
            if club.is_organiser() {
                "before-rounds-organiser"
            } else {
                "before-rounds"
            }
        ));
    };
    let present = rounds.len();
    let turn = look_for(move |club, number| club.round = (number < present).then_some(number));
    let header = stepper(
        t!(locale, "round-number", round = number),
        &Vec::from_iter(1..=present),
        number,
        turn,
    );
    let rows = pairings
        .iter()
        .map(|pairing| pairing_row(locale, club, state, number, pairing));
    column(XS).children([
        header,
        column(XS).children(rows).scrolling().height(LIST_HEIGHT),
    ])
}

fn pairing_row(
    locale: &Locale,
    club: &ClubData,
    state: &TournamentState,
    round: usize,
    pairing: &Pairing,
) -> View {
    let is_own = |name: &String| club.you.as_ref().is_some_and(|you| you.name == *name);
    let name = |name: &String| {
        let name = text(Type::Body, name)
            .ink(if is_own(name) {
                Hue::Vermilion
            } else {
                Hue::Ink
            })
            .unbroken();
        row(0.0)
            .child(name)
            .clipped()
            .grow()
            .with(|node| node.flex_basis = px(0))
    };
    let (line, score) = (
        strip().padding(XS).height(46.0),
        tables::score(locale, pairing),
    );
    let (board, first, second) = match pairing {
        Pairing::Bye { bye } => {
            return line.children([
                row(0.0).width(24.0),
                name(bye),
                text(Type::Small, score).unbroken(),
            ]);
        }
        Pairing::Game {
            board,
            first,
            second,
            ..
        } => (*board, first, second),
    };
    let result = match club.is_organiser() {
        true => {
            let label = if pairing.outcome().is_some() {
                score
            } else {
                t!(locale, "enter-result")
            };
            snug(button(label).on(insert(ClubDialog::Result(round, pairing.clone()))))
        }
        false => row(0.0).centred().child(text(Type::Body, score).unbroken()),
    };
    let live = state
        .live
        .iter()
        .find(|it| it.board == board && round == state.report.rounds.len());
    let enter = live
        .filter(|it| it.state != RoomState::Finished)
        .and_then(|it| it.code.clone())
        .map(|code| {
            let plays = is_own(first) || is_own(second);
            let go = Callback::new(move_to).with(Request::Join {
                code,
                watch: !plays,
            });
            snug(
                button(t!(locale, if plays { "sit-down" } else { "watch" }))
                    .chosen(plays)
                    .on(go),
            )
        });
    let number = row(0.0)
        .centred()
        .width(24.0)
        .child(text(Type::Small, board.to_string()).unbroken());
    line.keyed(format!("{round}.{board}")).children([
        number,
        name(first),
        result.width(72.0),
        name(second),
        column(0.0).width(68.0).child(enter),
    ])
}

fn actions(locale: &Locale, club: &ClubData, state: &TournamentState) -> Vec<View> {
    let (report, tournament) = (&state.report, || state.id.clone());
    let own = report
        .standings
        .iter()
        .find(|line| club.you.as_ref().is_some_and(|you| you.id == line.member));
    let has_rounds_left = report.rounds.len() < report.length;
    let entry = match own {
        Some(line) if !line.withdrawn => {
            let withdraw = request(Request::Withdraw {
                tournament: tournament(),
                member: None,
            });
            button(t!(locale, "withdraw"))
                .enabled(has_rounds_left)
                .on(withdraw)
        }
        _ => {
            let enter = command(locale, "enter-tournament", &["J"])
                .chosen(true)
                .enabled(report.takes_entries || own.is_some() && has_rounds_left);
            enter.on(request(Request::EnterTournament {
                tournament: tournament(),
                member: None,
            }))
        }
    };
    if !club.is_organiser() {
        return vec![entry];
    }
    let is_running = report
        .rounds
        .last()
        .into_iter()
        .flatten()
        .any(|it| matches!(it, Pairing::Game { result: None, .. }));
    let players = report
        .standings
        .iter()
        .filter(|line| !line.withdrawn)
        .count();
    let start = request(Request::StartRound {
        tournament: tournament(),
    })
    .then(look_for(|club, ()| club.round = None));
    let start = confirm(
        "ask-start-round",
        t!(locale, "ask-start-round-text", count = players),
        start,
    );
    let next = t!(
        locale,
        "start-round",
        round = report.length.min(report.rounds.len() + 1)
    );
    let entries =
        look_for(|club, ()| club.search = Search::default()).then(insert(ClubDialog::Entries));
    vec![
        entry,
        command(locale, "entries", &["L"])
            .enabled(has_rounds_left)
            .on(entries),
        button(t!(locale, "tie-breaks")).on(insert(ClubDialog::TieBreaks)),
        button(next)
            .primary()
            .keys(&["G"])
            .enabled(has_rounds_left && !is_running && players >= 2)
            .on(start),
    ]
}
