//! RenLib libraries: a header, then the tree in pre-order, as a position byte and a flag byte for each node.

use std::fmt::Write;

use super::{
    Fault, Location, ReadError, Record,
    builder::Builder,
    properties::{escape, letters},
};
use crate::{Point, Rule, Size};

const MAGIC: &[u8] = b"\xFFRenLib\xFF";
const HEADER_LENGTH: usize = 20;
const CENTRE: u8 = 0x78;
const SIZE: Size = Size::STANDARD;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const HAS_EXTENSION: u8 = 0x01;
/// In the second byte of the extension.
const HAS_BOARD_TEXT: u8 = 0x01;

/// `None` if the bytes are not a library.
pub(super) fn read(bytes: &[u8]) -> Option<Result<Record, ReadError>> {
    if bytes.starts_with(MAGIC) {
        let cut_off = ReadError { location: Location::Byte(bytes.len()), fault: Fault::CutOff("the header") };
        return Some(bytes.get(HEADER_LENGTH..).ok_or(cut_off).and_then(|nodes| Reader::new(bytes, nodes).library()));
    }
    // The oldest have no header and start on the centre. That is the letter x, so they must also end properly.
    let mut reader = Reader::new(bytes, bytes.first().filter(|&&first| first == CENTRE).and(Some(bytes))?);
    let is_binary = bytes.iter().take(64).any(|&byte| byte < b'\t');
    reader.library().ok().filter(|_| is_binary && reader.is_complete && reader.rest.len() < 2).map(Ok)
}

struct Reader<'a> {
    length: usize,
    rest: &'a [u8],
    is_complete: bool,
}

impl<'a> Reader<'a> {
    fn new(file: &[u8], nodes: &'a [u8]) -> Self {
        Self { length: file.len(), rest: nodes, is_complete: false }
    }

    fn offset(&self) -> usize {
        self.length - self.rest.len()
    }

    fn library(&mut self) -> Result<Record, ReadError> {
        let mut builder = Builder::new(SIZE);
        let (mut branches, mut is_main_line, mut notes) = (Vec::new(), true, String::new());
        let first_node = self.offset();
        while !self.is_complete
            && let Some((&[position, flags], rest)) = self.rest.split_first_chunk()
        {
            let offset = self.offset();
            let here = |fault| ReadError { location: Location::Byte(offset), fault };
            self.rest = rest;
            let point =
                (position != 0).then(|| point(position).ok_or(Fault::OffBoard(SIZE))).transpose().map_err(here)?;
            if flags & HAS_SIBLING != 0 {
                branches.push(builder.depth());
            }
            // A first node with no stone is the root; any other is a pass.
            if point.is_some() || offset != first_node {
                let made = Some(builder.next_move(point));
                // Real libraries have side branches on occupied points, which must not keep the rest from opening.
                if is_main_line { builder.push(made) } else { builder.push_or_skip(made) }.map_err(here)?;
            }
            notes.clear();
            self.notes(flags, point, &mut notes).map_err(here)?;
            if !notes.is_empty() {
                builder.annotate(&notes);
            }
            if flags & IS_LEAF != 0 {
                is_main_line = false;
                branches.pop().map_or_else(|| self.is_complete = true, |depth| builder.go_back_to(depth));
            }
        }
        if !branches.is_empty() {
            return Err(ReadError { location: Location::Byte(self.length), fault: Fault::CutOff("a variation") });
        }
        builder.record.set_rule(Rule::Renju);
        Ok(builder.record)
    }

    /// Reads what follows a node's flags, and writes it as SGF properties.
    fn notes(&mut self, flags: u8, point: Option<Point>, notes: &mut String) -> Result<(), Fault> {
        let mut extension = 0;
        if flags & HAS_EXTENSION != 0 {
            let (&[_, second], rest) = self.rest.split_first_chunk().ok_or(Fault::CutOff("this node"))?;
            (extension, self.rest) = (second, rest);
        }
        if flags & (HAS_COMMENT | HAS_OLD_COMMENT) != 0 {
            // A backspace parts a comment's headline from its body.
            let comment = self.text()?.replace("\r\n", "\n").replace('\u{8}', "\n");
            _ = write!(notes, "C[{}]", escape(comment.trim()));
        }
        let label = (extension & HAS_BOARD_TEXT != 0).then(|| self.text()).transpose()?;
        if let Some(point) =
            point.filter(|_| label.is_some() || flags & IS_MARKED != 0).map(|point| letters(point, SIZE))
        {
            notes.extend(label.map(|label| format!("LB[{point}:{}]", escape(&label))));
            notes.extend((flags & IS_MARKED != 0).then(|| format!("MA[{point}]")));
        }
        Ok(())
    }

    /// Text ends with a zero, and is padded to an even length.
    fn text(&mut self) -> Result<String, Fault> {
        let end = self.rest.iter().position(|&byte| byte == 0).ok_or(Fault::CutOff("this node's text"))?;
        let text = lian_text::decode(&self.rest[..end]).into_owned();
        self.rest = self.rest.get((end | 1) + 1..).unwrap_or_default();
        Ok(text)
    }
}

fn point(position: u8) -> Option<Point> {
    SIZE.point_from_top(i32::from(position & 15) - 1, (position >> 4).into())
}
