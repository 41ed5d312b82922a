//! The example boards on the help pages. Each is written as text, with a space between rows.

use std::sync::LazyLock;

use lian_content::{Theme, TileSet};
use lian_gomoku::Rule;

use crate::app::play::help_pictures::{self, HelpPicture};

fn tray(rows: &str) -> HelpPicture {
    help_pictures::tray(rows, &TileSet::default(), &Theme::default())
}

fn gomoku_board(rows: &str, rule: Rule) -> HelpPicture {
    help_pictures::gomoku_board(rows, rule, &Theme::default())
}

pub(super) static PATHS: LazyLock<[HelpPicture; 4]> = LazyLock::new(|| {
    [
        "bcde A..A edcb",
        "A..b cd.e ecAb",
        "AbcA deed cbff",
        "bAcd cbef deAf",
    ]
    .map(tray)
});
pub(super) static ROWS: LazyLock<[HelpPicture; 3]> = LazyLock::new(|| {
    let six = "....... ....... ..o.o.. xxxxxx. .oo..o. ....... .......";
    [
        gomoku_board(
            "....... .....x. ..o.x.. ..oxo.. ..xo... .x..... .......",
            Rule::Freestyle,
        ),
        gomoku_board(six, Rule::Freestyle),
        gomoku_board(six, Rule::Standard),
    ]
});
pub(super) static FOULS: LazyLock<[HelpPicture; 4]> = LazyLock::new(|| {
    [
        "....... ....x.. ....x.. ..xx?.. ....... ....... .......",
        "....o.. ....x.. ....x.. ....x.. oxxx?.. ....... .......",
        "....... ....... ....... xxx?xx. ....... ....... .......",
        "....... ....x.. ....x.. oxxx?.. ....... ....... .......",
    ]
    .map(|rows| gomoku_board(rows, Rule::Renju))
});
pub(super) static OPENINGS: LazyLock<[HelpPicture; 3]> = LazyLock::new(|| {
    [
        "....... ....... ...23.. ...1... ....... ....... .......",
        "....... ..4.... ...23.. ...1B.. ..A.... ....... .......",
        "....... ...4... ...2... ...1... ..A.B.. ...3... .......",
    ]
    .map(|rows| gomoku_board(rows, Rule::Renju))
});
