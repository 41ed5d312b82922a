//! The study room: the replay screen with a tree of variations, marks, an explorer, solvers and
//! more analysis settings.

mod analysis;
mod explorer;
mod pending_file;

mod solver;
mod tools;
mod tree;

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::Theme;
use lian_gomoku::{Point, Symmetry};

use self::{explorer::ExplorerTab, solver::Solver};
use super::{
    files::{export, open, references::References},
    replay::{moves, panel, tabs},
    settings::StudySettings,
    state::{Study, Tab, UpdateFindings},
};
use crate::{
    app::{
        play::{
            coach::{Coach, Review},
            gomoku::numbers_button,
            records::{self, messages::OpenRecord},
            settings::PlaySettings,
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
    app.configure_sets(Update, UpdateFindings.after(BoardSystems::Referee))
        .add_plugins((pending_file::plugin, explorer::plugin, solver::plugin));
}

/// What the explorer and the solver have found out about the record's positions.
#[derive(SystemParam)]
pub(crate) struct Findings<'w> {
    explorer_tab: Res<'w, ExplorerTab>,
    solver: Res<'w, Solver>,
}

impl Findings<'_> {
    /// A run condition: whether the explorer's or the solver's results have changed.
    pub(crate) fn have_changed(findings: Findings) -> bool {
        findings.explorer_tab.is_changed() || findings.solver.is_changed()
    }

    /// The marks that the open tab draws on the board.
    pub(crate) fn board_marks(&self, study: &Study) -> Vec<(Point, GomokuMark)> {
        match (study.tab, &self.solver.solving) {
            (Tab::Explorer, _) => self.explorer_tab.board_marks(study),
            (Tab::Solver, Some(solving)) => solving.board_marks(study),
            (Tab::Analysis, _) => study
                .left_out()
                .iter()
                .map(|&point| (point, GomokuMark::Shape(MarkShape::Cross)))
                .collect(),
            _ => Vec::new(),
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Room<'w> {
    locale: Res<'w, Locale>,
    theme: Res<'w, Theme>,
    settings: Res<'w, PlaySettings>,
    study_settings: Res<'w, StudySettings>,
    references: Res<'w, References>,
    findings: Findings<'w>,
}

impl Room<'_> {
    pub(crate) fn view(&self, study: &Study, coach: &Coach, review: Option<&Review>) -> View {
        let (locale, theme, options) = (&*self.locale, &*self.theme, &self.study_settings.analysis);
        let body = match study.tab {
            Tab::Comment => tools::view(locale, study),
            Tab::Explorer => self.findings.explorer_tab.view(locale, &self.references),
            Tab::Analysis => analysis::view(locale, study, coach, options, &self.settings.engines),
            Tab::Solver => solver::view(
                locale,
                study,
                self.findings.solver.solving.as_ref(),
                options,
            ),
            Tab::Review => review
                .map(|review| tabs::review_view(locale, theme, review))
                .unwrap_or_default(),
        };
        let sheet = sheet(S, PANEL_WIDTH).children([
            panel::heading(locale, study),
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
            hotkey(&["↑"], moves::switch_variation(-1)),
            hotkey(&["↓"], moves::switch_variation(1)),
        ];
        beside(left.children([board_slot(locale), below]), sheet)
            .children(keys)
            .keyed("room")
    }

    fn commands(&self, study: &Study) -> View {
        let locale = &*self.locale;
        let merge = Callback::new(open::choose_file).with(Callback::new(pending_file::merge));
        let files = [
            tool(t!(locale, "open-short")).on(send(OpenRecord::ChooseFile)),
            tool(t!(locale, "merge")).on(merge),
            panel::save_button(locale).compact(),
            tool(t!(locale, "diagram"))
                .unshown_keys(&["D"])
                .on(export::save_diagram),
        ];
        let [play_on, set_up] = panel::position_buttons(locale);
        let position = [
            play_on,
            set_up,
            records::copy_button(locale, panel::line_so_far),
            numbers_button(locale, &self.settings),
        ];
        column(XS).children([
            tool_bar(files),
            tool_bar(position.map(View::compact)),
            button_grid([panel::room_and_back_buttons(locale, study)]),
        ])
    }
}

/// The editing commands below the tree. None asks for confirmation, because all can be undone.
fn editing(locale: &Locale, study: &Study) -> View {
    let key = |label, keys| tool(t!(locale, label)).unshown_keys(keys);
    let turn = set(|study: &mut Study, turn| study.orientation = study.orientation.then(turn));
    let reorder = set(|study: &mut Study, to| study.reorder(to));
    let lines = [
        key("promote", &["M"])
            .enabled(study.nodes_on_main_line() < study.line.len())
            .on(edit(|study: &mut Study| study.promote())),
        key("move-up", &["Ctrl+↑"]).on_some(study.reorder_target(-1), &reorder),
        key("move-down", &["Ctrl+↓"]).on_some(study.reorder_target(1), &reorder),
        key("cut", &["Del"])
            .enabled(study.at > 0)
            .on(edit(|study: &mut Study| study.cut())),
    ];
    let board = [
        key("turn", &["Q"]).on(turn.with(Symmetry::TURN)),
        key("mirror", &["I"]).on(turn.with(Symmetry::MIRROR)),
    ];
    tool_bar(
        lines
            .into_iter()
            .chain(panel::undo_buttons(locale, study))
            .chain(board),
    )
}
