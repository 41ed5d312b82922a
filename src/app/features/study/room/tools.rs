//! The study room's comment tab, with the tools that put marks on the board.

use bevy::prelude::*;
use lian_gomoku::record::Mark;

use crate::app::{
    features::study::{
        replay::{moves, tabs},
        state::Study,
    },
    shell::prelude::*,
};

const LABEL_LENGTH: usize = 6;

pub(crate) fn view(locale: &Locale, study: &Study) -> View {
    let choose = set(|study: &mut Study, mark| study.click_tools.mark = mark);
    let option = |(face, name, mark): (Option<&str>, &str, Option<Mark>)| {
        let name = t!(locale, name);
        tool(face.unwrap_or(&name))
            .chosen(study.click_tools.mark == mark)
            .on(choose.with(mark))
            .named(&name)
    };
    let options = [
        (None, "tool-stone", None),
        (None, "tool-label", Some(Mark::Label(String::new()))),
        (Some("×"), "tool-cross", Some(Mark::Cross)),
        (Some("△"), "tool-triangle", Some(Mark::Triangle)),
        (Some("□"), "tool-square", Some(Mark::Square)),
        (Some("○"), "tool-circle", Some(Mark::Circle)),
    ];
    let below = match study.click_tools.mark {
        None => moves::remark(locale, study).keyed("remark"),
        Some(Mark::Label(_)) => {
            let write = set(|study: &mut Study, text| study.click_tools.label = text);
            let label = field(&study.click_tools.label, 1, Some(LABEL_LENGTH), write)
                .named(&t!(locale, "tool-label"));
            row(S).keyed("label").children([
                label.width(90.0),
                text(Type::Small, t!(locale, "tool-label-text")).grow(),
            ])
        }
        Some(_) => text(Type::Small, t!(locale, "tool-shape-text")).keyed("shape"),
    };
    column(S).keyed("tools").children([
        text(Type::Small, t!(locale, "comment-here")),
        tabs::comment(locale, study, 7).grow(),
        tool_bar(options.map(option)),
        column(0.0).height(56.0).scrolling().child(below),
    ])
}
