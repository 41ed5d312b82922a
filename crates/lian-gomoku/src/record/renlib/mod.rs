//! RenLib libraries: a header, then the tree in pre-order, as a position byte and a flag byte for
//! each node.

mod read;
mod write;

pub(super) use read::read;
pub use write::{Library, NoLibrary};

use crate::{Size, record::Mark};

const MAGIC: &[u8] = b"\xFFRenLib\xFF";
const HEADER_LENGTH: usize = 20;
const CENTRE: u8 = 0x78;
const SIZE: Size = Size::STANDARD;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
/// The position that RenLib opens the library at.
const IS_START: u8 = 0x04;
/// The node is not a move. It only puts a label on a point of its parent's position.
const IS_LABEL: u8 = 0x02;
const HAS_EXTENSION: u8 = 0x01;
/// A flag in the second byte of the extension.
const HAS_BOARD_TEXT: u8 = 0x01;

/// Separates a comment's headline from its body.
const BACKSPACE: char = '\u{8}';

/// RenLib drops a node that has neither a move nor text, so a shape on a vacant point is a marked
/// node with this text.
const SYMBOLS: [(Mark, &str); 4] = [
    (Mark::Cross, "x"),
    (Mark::Triangle, "^"),
    (Mark::Square, "#"),
    (Mark::Circle, "o"),
];
