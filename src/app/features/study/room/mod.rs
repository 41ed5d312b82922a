//! The study room: the replay view with a tree of variations, marks, an explorer, solvers and a fuller analysis.

mod analysis;
mod arrival;
mod explorer;
mod references;
mod solver;
mod tools;
mod tree;

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::Theme;
use lian_gomoku::{Point, Symmetry};

pub(super) use self::{
    arrival::Arrival,
    references::{consult, keep_library, release_library},
    tools::Desk,
};
use self::{explorer::Explored, references::References, solver::Solving};
use super::{
    export, moves, open,
    record::{Study, Tab},
    replay, tabs,
};
use crate::{
    app::{
        platform::settings::Settings,
        play::{
            coach::{Coach, Review},
            gomoku::numbers_button,
            messages::OpenRecord,
            records,
        },
        shell::{boards::beside, prelude::*},
    },
    board::{BoardSystems, MarkShape},
    gomoku::GomokuMark,
};

const PANEL_WIDTH: f32 = 344.0;
const TABS: [Tab; 5] = [
    Tab::Comment,
    Tab::Explorer,
    Tab::Analysis,
    Tab::Solver,
    Tab::Review,
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Findings>()
        .configure_sets(Update, LookingUp.after(BoardSystems::Referee))
        .add_plugins((
            arrival::plugin,
            references::plugin,
            explorer::plugin,
            solver::plugin,
        ));
}

/// Brings the [`Findings`] up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct LookingUp;

/// What the room has found out about the record's positions.
#[derive(Resource, Default)]
pub(super) struct Findings {
    explored: Explored,
    solving: Option<Solving>,
}

impl Findings {
    /// What the open tab draws on the board.
    pub(super) fn notes(&self, study: &Study) -> Vec<(Point, GomokuMark)> {
        match (study.tab, &self.solving) {
            (Tab::Explorer, _) => self.explored.notes(study),
            (Tab::Solver, Some(solving)) => solving.notes(study),
            (Tab::Analysis, _) => study
                .left_out()
                .iter()
                .map(|&point| (point, GomokuMark::Shape(MarkShape::Cross)))
                .collect(),
            _ => Vec::new(),
        }
    }
}

pub(super) fn go_through_door(mut study: ResMut<Study>, mut settings: ResMut<Settings>) {
    settings.study_room = !study.is_in_room();
    study.room = Some(settings.study_room);
    if matches!(study.tab, Tab::Explorer | Tab::Solver) {
        study.tab = Tab::Comment;
    }
}

#[derive(SystemParam)]
pub(super) struct Room<'w> {
    locale: Res<'w, Locale>,
    theme: Res<'w, Theme>,
    settings: Res<'w, Settings>,
    references: Res<'w, References>,
    findings: Res<'w, Findings>,
}

impl Room<'_> {
    pub(super) fn view(&self, study: &Study, coach: &Coach, review: Option<&Review>) -> View {
        let (locale, theme, settings) = (&*self.locale, &*self.theme, &*self.settings);
        let body = match study.tab {
            Tab::Comment => tools::view(locale, study),
            Tab::Explorer => self.findings.explored.view(locale, &self.references),
            Tab::Analysis => analysis::view(locale, study, coach, settings),
            Tab::Solver => solver::view(locale, study, self.findings.solving.as_ref(), settings),
            Tab::Review => review
                .map(|review| tabs::review_view(locale, theme, review))
                .unwrap_or_default(),
        };
        let panel = sheet(S, PANEL_WIDTH).children([
            replay::heading(locale, study),
            moves::steps(locale, study),
            tabs::bar(locale, study, &TABS),
            body.grow(),
            self.commands(study),
        ]);
        let below = card(XS).padding(S).children([
            tree::view(locale, theme, study, review),
            editing(locale, study),
        ]);
        let left = column(XS)
            .grow()
            .with(|node| node.align_self = AlignSelf::Stretch);
        let keys = [
            hotkey(&["↑"], moves::follow_another(-1)),
            hotkey(&["↓"], moves::follow_another(1)),
        ];
        beside(left.children([board_slot(locale), below]), panel)
            .children(keys)
            .keyed("room")
    }

    fn commands(&self, study: &Study) -> View {
        let locale = &*self.locale;
        let merge = Callback::new(open::choose_file).with(Callback::new(arrival::merge));
        let files = [
            tool(t!(locale, "open-short")).on(send(OpenRecord::ChooseFile)),
            tool(t!(locale, "merge")).on(merge),
            replay::save_button(locale).compact(),
            tool(t!(locale, "diagram"))
                .unshown_keys(&["D"])
                .on(export::save_diagram),
        ];
        let [play_on, set_up] = replay::position_buttons(locale);
        let position = [
            play_on,
            set_up,
            records::copy_button(locale, replay::line_so_far),
            numbers_button(locale, &self.settings),
        ];
        column(XS).children([
            tool_bar(files),
            tool_bar(position.map(View::compact)),
            button_grid([replay::last_buttons(locale, study)]),
        ])
    }
}

pub(super) fn undo_buttons(locale: &Locale, study: &Study) -> [View; 2] {
    let undo = tool(t!(locale, "undo-edit")).unshown_keys(&["Z", "Ctrl+Z"]);
    let redo = tool(t!(locale, "redo-edit")).unshown_keys(&["Y", "Ctrl+Y", "Ctrl+Shift+Z"]);
    [
        undo.enabled(study.edits.can_undo()).on(edit(Study::undo)),
        redo.enabled(study.edits.can_redo()).on(edit(Study::redo)),
    ]
}

/// The commands below the tree. Nothing asks first, since all can be undone.
fn editing(locale: &Locale, study: &Study) -> View {
    let key = |label, keys| tool(t!(locale, label)).unshown_keys(keys);
    let turn = set(|study: &mut Study, turn| study.orientation = study.orientation.then(turn));
    let reorder = set(Study::reorder);
    let lines = [
        key("promote", &["M"])
            .enabled(study.main_line_shared() < study.line.len())
            .on(edit(Study::promote)),
        key("move-up", &["Ctrl+↑"]).on_some(study.shifted(-1), &reorder),
        key("move-down", &["Ctrl+↓"]).on_some(study.shifted(1), &reorder),
        key("cut", &["Del"])
            .enabled(study.at > 0)
            .on(edit(Study::cut)),
    ];
    let board = [
        key("turn", &["Q"]).on(turn.with(Symmetry::TURN)),
        key("mirror", &["I"]).on(turn.with(Symmetry::MIRROR)),
    ];
    tool_bar(
        lines
            .into_iter()
            .chain(undo_buttons(locale, study))
            .chain(board),
    )
}
