//! What a reader was looking for when it failed.

use lian_text::{impl_phrase, phrase};

/// What a reader expected at the place where it found something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expected {
    /// A move in the same notation as this example.
    Move(&'static str),
    /// Only games that can be read.
    ReadableGames,
    /// The `(` that opens an SGF game.
    GameStart,
    /// The `)` that closes an SGF game.
    GameEnd,
    /// An SGF property, `;`, `(` or `)`.
    Property,
    /// The name of an SGF property.
    PropertyName,
    /// The value of an SGF property.
    Value,
    /// A point in SGF.
    Point,
    /// The end of a RenLib file.
    FileEnd,
    /// No child node after a label in a RenLib library.
    NoMoveAfterLabel,
    /// The end of a game in XML.
    ClosingTag,
    /// Well-formed XML.
    Xml,
    /// The two hex digits of a move in a RenjuPortal link.
    HexDigits,
    /// The number of the next move.
    MoveNumber,
    /// A move of the other colour.
    OtherColor,
    /// The end of a `.sav` file.
    NoMoreMoves,
    /// A game of Gomoku, among PlayOK's games.
    Gomoku,
}

impl_phrase!(Expected, |expected| match expected {
    Expected::Move(example) => phrase!(
        "record-expected-move",
        "expected a move such as `{example}`",
        example = example
    ),
    Expected::ReadableGames => phrase!(
        "record-expected-readable-games",
        "expected only games that can be read"
    ),
    Expected::GameStart => phrase!(
        "record-expected-game-start",
        "expected `(` before this move, which is outside any game"
    ),
    Expected::GameEnd => phrase!(
        "record-expected-game-end",
        "expected `)` before the next game"
    ),
    Expected::Property => phrase!(
        "record-expected-property",
        "expected a property, `;`, `(` or `)`"
    ),
    Expected::PropertyName => phrase!(
        "record-expected-property-name",
        "expected a property's name"
    ),
    Expected::Value => phrase!(
        "record-expected-value",
        "expected `[` after a property's name"
    ),
    Expected::Point => phrase!(
        "record-expected-point",
        "expected a point of two letters, such as `hh`"
    ),
    Expected::FileEnd => phrase!(
        "record-expected-file-end",
        "expected the file to end with its tree"
    ),
    Expected::NoMoveAfterLabel => phrase!(
        "record-expected-no-move-after-label",
        "expected no move after a label"
    ),
    Expected::ClosingTag => phrase!("record-expected-closing-tag", "expected `</game>`"),
    Expected::Xml => phrase!("record-expected-xml", "expected well-formed XML"),
    Expected::HexDigits => phrase!(
        "record-expected-hex-digits",
        "expected two hex digits for each move of the link"
    ),
    Expected::MoveNumber => phrase!(
        "record-expected-move-number",
        "expected the number of the next move"
    ),
    Expected::OtherColor => phrase!(
        "record-expected-other-color",
        "expected a move of the other colour"
    ),
    Expected::NoMoreMoves => phrase!(
        "record-expected-no-more-moves",
        "expected no more moves than the third line counts"
    ),
    Expected::Gomoku => phrase!(
        "record-expected-gomoku",
        "expected a game of Gomoku, whose `GameType` is 61"
    ),
});

/// What a file ends in the middle of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inside {
    /// An SGF game.
    Game,
    /// A game in the format of China's computer games contest.
    ContestGame,
    /// An SGF property.
    Property,
    /// The value of an SGF property.
    Value,
    /// The header of a RenLib library.
    Header,
    /// A node of a RenLib library.
    Node,
    /// The comment or label of a RenLib node.
    Text,
    /// renju.net's database.
    Database,
    /// The moves of a `.sav` file.
    Moves,
}

impl_phrase!(Inside, |inside| match inside {
    Inside::Game => phrase!(
        "record-cut-off-game",
        "the file ends inside a game, which has no `)`"
    ),
    Inside::ContestGame => phrase!(
        "record-cut-off-contest-game",
        "the file ends inside a game, which has no `}}`"
    ),
    Inside::Property => phrase!("record-cut-off-property", "the file ends inside a property"),
    Inside::Value => phrase!(
        "record-cut-off-value",
        "the file ends inside this value, which has no `]`"
    ),
    Inside::Header => phrase!("record-cut-off-header", "the file ends inside the header"),
    Inside::Node => phrase!("record-cut-off-node", "the file ends inside this node"),
    Inside::Text => phrase!(
        "record-cut-off-text",
        "the file ends inside this node's text"
    ),
    Inside::Database => phrase!(
        "record-cut-off-database",
        "the file ends inside the database"
    ),
    Inside::Moves => phrase!(
        "record-cut-off-moves",
        "the file ends inside the moves that it counts"
    ),
});
