//! The organiser's dialogs for a tournament: making it, its entries, a result, and the tie-breaks.

use bevy::prelude::*;
use lian_net::{
    Account, NAME_LENGTH, Request, TOURNAMENT_NAME_LENGTH, TournamentState,
    tournaments::{MOST_ROUNDS, Outcome, Pairing, System, TieBreak, Verdict},
};

use super::{
    ClubData, ClubDialog, Question, TOURNAMENT,
    dialogs::{cancel_or, close},
    look_for, members,
};
use crate::app::{
    features::online::{
        game_form::GameForm,
        session::{Session, request, request_with},
    },
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TournamentForm>();
}

#[derive(Resource)]
pub(super) struct TournamentForm {
    name: String,
    system: System,
    rounds: usize,
}

impl Default for TournamentForm {
    fn default() -> Self {
        Self {
            name: String::new(),
            system: System::Swiss,
            rounds: 5,
        }
    }
}

impl TournamentForm {
    pub(super) fn view(&self, game: &GameForm) -> View {
        let locale = &*game.locale;
        let usual = t!(
            locale,
            "usual-tournament-name",
            day = day_words(locale, jiff::Zoned::now().date())
        );
        let name = if self.name.trim().is_empty() {
            usual
        } else {
            self.name.clone()
        };
        let typed = field(
            &name,
            1,
            Some(TOURNAMENT_NAME_LENGTH),
            set(|form: &mut Self, name| form.name = name),
        );
        let systems =
            [System::Swiss, System::RoundRobin].map(|it| (variant(locale, "system", it), it));
        let length = (self.system == System::Swiss).then(|| {
            let turn = set(|form: &mut Self, rounds| form.rounds = rounds);
            stepper(
                t!(locale, "round-count", count = self.rounds),
                &Vec::from_iter(1..=MOST_ROUNDS),
                self.rounds,
                turn,
            )
        });
        let system = column(XS)
            .child(choice(
                systems,
                self.system,
                set(|form: &mut Self, system| form.system = system),
            ))
            .child(length)
            .child(text(
                Type::Small,
                variant(locale, "system-text", self.system),
            ));
        let create = game.setup(false).map(|setup| Request::CreateTournament {
            name,
            system: self.system,
            rounds: Some(self.rounds),
            rules: default(),
            game: Some(setup),
            rated: !game.choice.is_unrated,
            tie_breaks: None,
        });
        let create = command(locale, "create-tournament", &["G"])
            .primary()
            .on_some(create, &request_with(|it| it));
        let create = create
            .then(look_for(|club, ()| club.is_creating = true))
            .then(close())
            .then(edit(|form: &mut Self| form.name.clear()));
        let body = [
            labelled(t!(locale, "tournament-name"), typed),
            labelled(t!(locale, "tournament-system"), system),
            labelled(
                t!(locale, "tournament-game"),
                game.view().child(game.rated_switch()),
            ),
            cancel_or(locale, create),
        ];
        dialog("new-tournament", 600.0, t!(locale, "new-tournament"), body)
    }
}

pub(super) fn view(locale: &Locale, club: &ClubData, open: &ClubDialog) -> Option<View> {
    let state = club.open_tournament()?;
    match open {
        ClubDialog::Entries => Some(entries(locale, club, state)),
        ClubDialog::Result(round, pairing) => result(locale, state, *round, pairing),
        ClubDialog::TieBreaks => Some(tie_breaks(locale, state)),
        _ => None,
    }
}

fn done(locale: &Locale) -> View {
    command(locale, "ok", &["Esc"]).primary().on(close())
}

fn entries(locale: &Locale, club: &ClubData, state: &TournamentState) -> View {
    let has_entered = |member: &Account| {
        state
            .report
            .standings
            .iter()
            .any(|it| it.member == member.id && !it.withdrawn)
    };
    let enter = |member: &Account, is_in| {
        let (tournament, member) = (state.id.clone(), Some(member.id));
        request(if is_in {
            Request::EnterTournament { tournament, member }
        } else {
            Request::Withdraw { tournament, member }
        })
    };
    let members = || club.members.iter().filter(|member| !member.removed);
    let rows = members().map(|member| {
        let is_in = has_entered(member);
        let toggle = switch(is_in, enter(member, !is_in).map(drop)).named(&member.name);
        let name = row(S).grow().clipped().children([
            text(Type::Body, &member.name).unbroken(),
            members::notes(locale, member),
        ]);
        row(S)
            .keyed(member.id.0.to_string())
            .children([toggle, name])
    });
    let missing =
        members().filter(|member| member.here && !member.organiser && !has_entered(member));
    let everyone = missing
        .map(|member| enter(member, true))
        .reduce(Callback::then)
        .filter(|_| state.report.takes_entries);
    let run = Callback::new(|In(it): In<Callback>, mut commands: Commands| commands.run(it));
    let add = Question::ask(
        "add-member",
        "",
        NAME_LENGTH,
        request_with(|name| Request::AddMember { name }),
    );
    let buttons = [
        button(t!(locale, "enter-everyone")).on_some(everyone, &run),
        button(t!(locale, "add-member"))
            .enabled(state.report.takes_entries)
            .on(add),
        done(locale),
    ];
    let body = [
        row(M).children([
            members::search(locale, club).grow(),
            members::pages(locale, club),
        ]),
        list_or(locale, "no-members", rows).height(320.0),
        row(S).children(buttons.map(View::grow)),
    ];
    dialog("entries", 640.0, t!(locale, "entries"), body)
}

/// A member who is added by name on a tournament's page is also entered in it.
pub(super) fn enter_if_added(
    In(member): In<Account>,
    mut session: ResMut<Session>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    session.club.refresh_now();
    if let Some(state) = session
        .club
        .open_tournament()
        .filter(|_| **screen == TOURNAMENT)
    {
        session.client.send(Request::EnterTournament {
            tournament: state.id.clone(),
            member: Some(member.id),
        });
        commands.insert_resource(ClubDialog::Entries);
    }
}

fn result(
    locale: &Locale,
    state: &TournamentState,
    round: usize,
    pairing: &Pairing,
) -> Option<View> {
    let Pairing::Game {
        board,
        first,
        second,
        ..
    } = pairing
    else {
        return None;
    };
    let options = [
        (
            Outcome::played(Verdict::First),
            t!(locale, "result-wins", name = first),
        ),
        (Outcome::played(Verdict::Draw), t!(locale, "result-draw")),
        (
            Outcome::played(Verdict::Second),
            t!(locale, "result-wins", name = second),
        ),
        (
            Outcome::forfeit(Verdict::First),
            t!(locale, "result-absent", name = second),
        ),
        (
            Outcome::forfeit(Verdict::Second),
            t!(locale, "result-absent", name = first),
        ),
        (
            Outcome::forfeit(Verdict::Neither),
            t!(locale, "result-neither"),
        ),
    ];
    let buttons = options
        .into_iter()
        .zip(digits())
        .map(|((outcome, label), keys)| {
            let Outcome {
                verdict: result,
                forfeit,
            } = outcome;
            let enter = request(Request::EnterResult {
                tournament: state.id.clone(),
                round: Some(round),
                board: *board,
                result,
                forfeit,
            });
            let face = [
                text(Type::Body, label).unbroken().clipped().grow(),
                text(Type::Body, outcome.score()).unbroken(),
            ];
            button_with(face)
                .keys(keys)
                .chosen(pairing.outcome() == Some(outcome))
                .on(enter.then(close()))
        });
    let is_playing = round == state.report.rounds.len()
        && state
            .live
            .iter()
            .any(|it| it.board == *board && it.state == lian_net::RoomState::Playing);
    let note = text(
        Type::Small,
        t!(
            locale,
            if is_playing {
                "result-stops-game"
            } else {
                "result-text"
            }
        ),
    );
    let title = t!(locale, "round-and-board", round = round, board = *board);
    Some(dialog(
        "result",
        520.0,
        title,
        [column(XS).children(buttons), note, cancel_or(locale, None)],
    ))
}

fn tie_breaks(locale: &Locale, state: &TournamentState) -> View {
    let (report, order) = (&state.report, &state.report.tie_breaks);
    let tournament = state.id.clone();
    let reorder = request_with(move |tie_breaks| Request::OrderTieBreaks {
        tournament: tournament.clone(),
        tie_breaks,
    });
    let unused = TieBreak::ALL.into_iter().filter(|it| !order.contains(it));
    let rows = order
        .iter()
        .copied()
        .chain(unused)
        .enumerate()
        .map(|(place, tie_break)| {
            let (is_used, mut toggled) = (place < order.len(), order.clone());
            if is_used {
                _ = toggled.remove(place)
            } else {
                toggled.push(tie_break)
            }
            let raised = (1..order.len()).contains(&place).then(|| {
                let mut raised = order.clone();
                raised.swap(place - 1, place);
                raised
            });
            let label = variant(locale, "tie-break", tie_break);
            let words = column(0.0).grow().children([
                text(Type::Body, &label),
                text(Type::Small, variant(locale, "tie-break-text", tie_break)),
            ]);
            let parts = [
                switch(is_used, reorder.with(toggled).map(drop)).named(&label),
                words,
                button(t!(locale, "tie-break-up")).on_some(raised, &reorder),
            ];
            row(M).keyed(format!("{tie_break:?}")).children(parts)
        });
    let end = ask(
        locale,
        "ask-end-tournament",
        request(Request::EndTournament {
            tournament: state.id.clone(),
        })
        .then(close()),
    );
    let end = button(t!(locale, "end-tournament"))
        .enabled(report.rounds.len() < report.length)
        .on(end);
    let body = [
        column(S).children(rows),
        text(Type::Small, t!(locale, "tie-breaks-text")),
        equal_row(S, [end, done(locale)]),
    ];
    dialog("tie-breaks", 660.0, t!(locale, "tie-breaks"), body)
}
