//! Shows the analysis in a panel.

use bevy::prelude::*;
use lian_gomoku::Point;

use super::{Coach, analysis::is_picking, opening, score_words, state::LiveAnalysis};
use crate::{
    app::{
        play::{computer::failure_words, gomoku::words},
        shell::{boards::set_on_board, prelude::*},
    },
    computer::{AnalysisLine, Progress},
};

impl Coach {
    pub(crate) fn analysis_button(&self, locale: &Locale) -> View {
        let is_on = self.live.is_some();
        command(locale, "analysis", &["L"])
            .chosen(is_on)
            .on(set_on_board(Self::set_analysis).with(!is_on))
    }

    fn live(&self) -> Option<&LiveAnalysis> {
        self.live.as_ref().filter(|_| self.subject.is_some())
    }

    /// A button for each analysis line, which shows the line on the board. If `add` is given, each
    /// line gets a second button that passes the line's moves to `add`.
    pub(crate) fn lines_view(
        &self,
        locale: &Locale,
        add: Option<&Callback<Vec<Point>>>,
    ) -> Option<View> {
        let live = self.live()?;
        let waiting = (live.lines.is_empty() && !live.is_done).then(|| t!(locale, "thinking"));
        let worst = live
            .lines
            .first()
            .filter(|_| is_picking(self.opening.as_ref()));
        let advice = worst
            .and_then(|worst| Some(opening::pick_words(locale, worst.moves[0], worst.score?)))
            .or_else(|| live.choice_words(locale));
        let lines = live.lines.iter().take(self.analysis_request.0.lines.into());
        let lines = lines.map(|line| line_view(locale, line, Some(line) == live.shown(), add));
        let remarks = [waiting, advice]
            .map(|remark| remark.map_or_else(View::hidden, |remark| text(Type::Small, remark)));
        Some(
            column(0.0)
                .keyed("lines")
                .children(remarks)
                .children(lines)
                .scrolling()
                .filling(44.0),
        )
    }

    /// A line of text about the progress of the analysis.
    pub(crate) fn progress_words(&self, locale: &Locale) -> Option<String> {
        let live = self.live()?;
        let seconds = |time: &std::time::Duration| format!("{:.1}", time.as_secs_f32());
        let state = t!(
            locale,
            if live.is_done {
                "analysis-done"
            } else {
                "analysis-running"
            }
        );
        Some(match live.progress.as_ref()? {
            Progress::Search { depth, nodes, time } => {
                t!(
                    locale,
                    "search-progress",
                    state = state,
                    depth = depth,
                    nodes = words::count(*nodes),
                    seconds = seconds(time)
                )
            }
            Progress::Program { time, cannot_block } => {
                let remark = live.shown().map_or("", |line| &line.remark);
                let limit = if *cannot_block {
                    t!(locale, "cannot-block")
                } else {
                    String::new()
                };
                let remark: String = remark.chars().take(90).collect();
                t!(
                    locale,
                    "program-progress",
                    state = state,
                    seconds = seconds(time),
                    limit = limit,
                    remark = remark
                )
            }
            Progress::Failed(failure) => failure_words(locale, failure),
            _ => return None,
        })
    }
}

fn line_view(
    locale: &Locale,
    line: &AnalysisLine,
    is_shown: bool,
    add: Option<&Callback<Vec<Point>>>,
) -> View {
    let first = line.moves[0];
    let rest = line
        .moves
        .iter()
        .skip(1)
        .take(if add.is_some() { 5 } else { 3 });
    let rest: Vec<_> = rest.map(|&point| words::point(point)).collect();
    let score = line
        .score
        .map(|score| text(Type::Small, score_words(locale, score)).width(72.0));
    let face = [
        text(Type::Body, words::point(first)).width(32.0),
        score.unwrap_or_else(View::hidden),
        text(Type::Small, rest.join(" "))
            .unbroken()
            .clipped()
            .grow(),
    ];
    let pick = set_on_board(|coach: &mut Coach, first| {
        coach.live.get_or_insert_default().picked = Some(first)
    });
    let flat = |button: View| {
        button.with(|node| (node.min_height, node.padding) = (px(22), px(S).horizontal()))
    };
    let adding = add.map(|add| {
        button("+")
            .quiet()
            .on(add.with(line.moves.clone()))
            .named(&t!(locale, "add-line"))
    });
    row(0.0)
        .child(
            flat(
                button_with(face)
                    .quiet()
                    .chosen(is_shown)
                    .on(pick.with(first)),
            )
            .grow(),
        )
        .child(adding.map(flat))
}
