//! The study room: the replay screen with a tree of variations, marks, an explorer, solvers and
//! more analysis settings.

mod analysis;
mod explorer;
mod new_puzzle;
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
    state::{Study, Tab, UpdateFindings, is_wide},
};
use crate::{
    app::{
        play::{
            coach::{Coach, Review},
            gomoku::numbers_button,
            records::{self, messages::OpenRecord},
            settings::PlaySettings,
        },
        shell::{boards::with_panel_of, prelude::*},
    },
    board::{BoardSystems, MarkShape},
    gomoku::GomokuMark,
};

const PANEL_WIDTH: f32 = 344.0;
const NOTES_WIDTH: f32 = 300.0;
const TABS: [Tab; 5] = [
    Tab::Comment,
    Tab::Explorer,
    Tab::Analysis,
    Tab::Solver,
    Tab::Review,
];

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(Update, UpdateFindings.after(BoardSystems::Referee))
        .add_plugins((
            pending_file::plugin,
            explorer::plugin,
            solver::plugin,
            new_puzzle::plugin,
        ));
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
            (Tab::Explorer, _) => self.explorer_tab.board_marks(),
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
    pub(crate) canvas: Res<'w, Canvas>,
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
        let canvas = *self.canvas;
        let state = [panel::heading(locale, study), moves::steps(locale, study)];
        let tab = [tabs::bar(locale, study, &TABS), body.grow()];
        let (state, controls): (Vec<_>, Vec<_>) = match canvas.is_upright() {
            true => (
                state
                    .into_iter()
                    .chain([spacer(), self.commands(study)])
                    .collect(),
                tab.into(),
            ),
            false => (
                state.into(),
                tab.into_iter().chain([self.commands(study)]).collect(),
            ),
        };
        let notes = is_wide(canvas).then(|| self.notes(study));
        let beside = notes.as_ref().map_or(0.0, |_| NOTES_WIDTH + S)
            + if canvas.is_upright() {
                0.0
            } else {
                PANEL_WIDTH
            };
        let rows = self.study_settings.tree_rows;
        let below = card(XS)
            .padding(S)
            .with(|node| node.flex_shrink = 0.0)
            .children([
                tree::view(
                    (locale, theme),
                    study,
                    review,
                    canvas.x - beside - 56.0,
                    rows,
                ),
                editing(locale, study),
            ]);
        let stretched = |view: View| {
            view.grow()
                .with(|node| node.align_self = AlignSelf::Stretch)
        };
        let middle = stretched(column(XS).children([board_slot(locale), below]));
        let slot = stretched(row(S).child(notes).child(middle));
        let keys = [
            hotkey(&["↑"], moves::switch_variation(-1)),
            hotkey(&["↓"], moves::switch_variation(1)),
        ];
        with_panel_of(canvas, sheet(S, PANEL_WIDTH), slot, state, controls)
            .children(keys)
            .keyed("room")
    }

    /// The comment and the explorer, except for whichever is the open tab.
    fn notes(&self, study: &Study) -> View {
        let locale = &*self.locale;
        let part = |tab, label, body: View| {
            let part = column(XS)
                .child(text(Type::Heading, t!(locale, label)))
                .child(body);
            (study.tab != tab).then_some(part)
        };
        let explorer = self.findings.explorer_tab.view(locale, &self.references);
        sheet(M, NOTES_WIDTH)
            .with(|node| (node.height, node.max_height) = (percent(100), px(720)))
            .child(part(
                Tab::Comment,
                "comment",
                tabs::comment(locale, study, 8),
            ))
            .child(part(Tab::Explorer, "explorer", explorer.grow()).map(View::grow))
    }

    fn commands(&self, study: &Study) -> View {
        let locale = &*self.locale;
        let merge = Callback::new(open::choose_file).with(Callback::new(pending_file::merge));
        let files = [
            tool(t!(locale, "open-short")).on(send(OpenRecord::ChooseFile)),
            tool(t!(locale, "merge")).on(merge),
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
            tool_bar(
                panel::save_buttons(locale, study)
                    .map(View::compact)
                    .chain(files),
            ),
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
