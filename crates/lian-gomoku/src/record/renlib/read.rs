//! Reads a library.

use std::borrow::Cow;

use lian_text::{Doubt, Encoding, Hints};

use super::*;
use crate::{
    Point,
    record::{
        Collection, Expected, Fault, Inside, Location, Part, ReadError,
        builder::Builder,
        collection::Collector,
        properties::{escape, letters},
    },
};

/// `None` if the bytes are not a library.
pub(in crate::record) fn read(
    bytes: &[u8],
    hints: &Hints,
) -> Option<Result<Collection, ReadError>> {
    if bytes.starts_with(MAGIC) {
        return Some(match bytes.len() {
            ..HEADER_LENGTH => Err(error_at(bytes.len(), Fault::CutOff(Inside::Header))),
            _ => Reader::new(bytes, HEADER_LENGTH, hints).library(),
        });
    }
    // The oldest libraries have no header and start on the centre. The byte for the centre is also
    // the letter x, so such a file is accepted only if its tree also ends properly.
    let is_binary = bytes.iter().take(64).any(|&byte| byte < b'\t');
    let mut reader =
        (bytes.first() == Some(&CENTRE) && is_binary).then(|| Reader::new(bytes, 0, hints))?;
    reader
        .library()
        .ok()
        .filter(|_| reader.is_complete && reader.nodes.rest().len() < 2)
        .map(Ok)
}

fn error_at(offset: usize, fault: Fault) -> ReadError {
    ReadError {
        location: Location::Byte(offset),
        fault,
    }
}

struct Node<'a> {
    offset: usize,
    position: u8,
    flags: u8,
    comment: Option<Comment<'a>>,
    label: Option<&'a [u8]>,
}

enum Comment<'a> {
    Old(String),
    /// A comment in the library's encoding.
    New(&'a [u8]),
}

/// Old comments are in the Swedish variant of ASCII.
fn decode_swedish_ascii(byte: u8) -> char {
    match byte {
        b'{' => 'ä',
        b'|' => 'ö',
        b'}' => 'å',
        b'[' => 'Ä',
        b'\\' => 'Ö',
        b']' => 'Å',
        _ => byte.into(),
    }
}

/// The nodes of a file from an offset on. A single byte left at the end is ignored.
#[derive(Clone)]
struct Nodes<'a> {
    file: &'a [u8],
    offset: usize,
}

impl<'a> Nodes<'a> {
    fn rest(&self) -> &'a [u8] {
        self.file.get(self.offset..).unwrap_or_default()
    }

    fn pair(&mut self) -> Option<[u8; 2]> {
        self.rest()
            .first_chunk()
            .copied()
            .inspect(|_| self.offset += 2)
    }

    /// Reads a text, and returns the bytes before the first byte that `is_last`, and that byte. The
    /// file pads each text to an even length.
    fn text(&mut self, is_last: fn(&u8) -> bool) -> Result<(&'a [u8], u8), Fault> {
        let rest = self.rest();
        let end = rest
            .iter()
            .position(is_last)
            .ok_or(Fault::CutOff(Inside::Text))?;
        self.offset += (end | 1) + 1;
        Ok((&rest[..end], rest[end]))
    }

    #[inline]
    fn next(&mut self) -> Result<Option<Node<'a>>, ReadError> {
        let offset = self.offset;
        let Some([position, flags]) = self.pair() else {
            return Ok(None);
        };
        let mut node = Node {
            offset,
            position,
            flags,
            comment: None,
            label: None,
        };
        if flags & (HAS_EXTENSION | HAS_COMMENT | HAS_OLD_COMMENT) != 0 {
            self.texts(&mut node)
                .map_err(|fault| error_at(offset, fault))?;
        }
        Ok(Some(node))
    }

    fn texts(&mut self, node: &mut Node<'a>) -> Result<(), Fault> {
        let extension = if node.flags & HAS_EXTENSION == 0 {
            Some([0; 2])
        } else {
            self.pair()
        };
        let [_, extension] = extension.ok_or(Fault::CutOff(Inside::Node))?;
        if node.flags & HAS_OLD_COMMENT != 0 {
            // An old comment uses 7-bit characters, and sets the top bit on its last character.
            let (start, last) = self.text(|byte| !byte.is_ascii())?;
            let bytes = start.iter().copied().chain([last & 0x7F]);
            node.comment = Some(Comment::Old(bytes.map(decode_swedish_ascii).collect()));
        } else if node.flags & HAS_COMMENT != 0 {
            node.comment = Some(Comment::New(self.text(|&byte| byte == 0)?.0));
        }
        if extension & HAS_BOARD_TEXT != 0 {
            node.label = Some(self.text(|&byte| byte == 0)?.0);
        }
        Ok(())
    }

    /// Detects the encoding from the library's texts together, because a library does not declare
    /// an encoding and a single label is too short for detection.
    fn encoding(mut self, hints: &Hints) -> Encoding {
        let (mut texts, mut length) = (Vec::new(), 0);
        while let Ok(Some(node)) = self.next()
            && length < Encoding::SAMPLE_BYTES
        {
            let comment = match node.comment {
                Some(Comment::New(comment)) => Some(comment),
                _ => None,
            };
            for text in comment
                .into_iter()
                .chain(node.label)
                .filter(|text| !text.is_ascii())
            {
                let text = &text[..text.len().min(Encoding::SAMPLE_BYTES)];
                length += text.len();
                texts.push(text);
            }
        }
        Encoding::of_texts(&texts, hints)
    }
}

struct Reader<'a> {
    nodes: Nodes<'a>,
    hints: &'a Hints<'a>,
    /// The encoding, which is detected when the first non-ASCII text is read.
    encoding: Option<Encoding>,
    doubts: Vec<Doubt>,
    is_complete: bool,
}

impl<'a> Reader<'a> {
    fn new(file: &'a [u8], offset: usize, hints: &'a Hints) -> Self {
        Self {
            nodes: Nodes { file, offset },
            hints,
            encoding: None,
            doubts: Vec::new(),
            is_complete: false,
        }
    }

    /// Reads the whole library. RenLib itself reads until the file ends, so a sibling that is
    /// announced but missing is not an error.
    fn library(&mut self) -> Result<Collection, ReadError> {
        let (mut builder, mut collector) = (Builder::new(SIZE), Collector::new(""));
        builder.describe(&[("RU", "Renju")]);
        let first_node = self.nodes.offset;
        let mut branches = Vec::new();
        // While a bad branch is being skipped, the number of branches that were open at its start.
        let mut skipping = None;
        while !self.is_complete {
            let node = match self.nodes.next() {
                Ok(Some(node)) => node,
                Ok(None) => break,
                Err(error) if builder.is_on_main_line() && builder.depth() == 0 => {
                    return Err(error);
                }
                Err(error) => {
                    collector.omit_at(Part::Rest, error);
                    break;
                }
            };
            if node.flags & HAS_SIBLING != 0 {
                branches.push(builder.depth() as u32);
            }
            if skipping.is_none()
                && let Err(fault) = self.add(&mut builder, &node, node.offset == first_node)
            {
                if builder.is_on_main_line() && node.flags & IS_LABEL == 0 {
                    return Err(error_at(node.offset, fault));
                }
                collector.omit_at(Part::Variation(1), error_at(node.offset, fault));
                skipping = Some(branches.len());
            }
            if node.flags & IS_LEAF != 0 {
                skipping.take_if(|open| branches.len() <= *open);
                branches.pop().map_or_else(
                    || self.is_complete = true,
                    |depth| builder.go_back_to(depth as usize),
                );
            }
        }
        // A line break may have been added to the file.
        if !self
            .nodes
            .rest()
            .trim_ascii()
            .iter()
            .all(|&byte| matches!(byte, 0 | 0x1A))
            && self.is_complete
        {
            collector.omit_at(
                Part::Rest,
                error_at(self.nodes.offset, Fault::Expected(Expected::FileEnd)),
            );
        }
        collector.add(Ok(builder.record));
        collector.finish().map(|collection| Collection {
            encoding: self.encoding,
            doubts: std::mem::take(&mut self.doubts),
            ..collection
        })
    }

    fn add(&mut self, builder: &mut Builder, node: &Node, is_first: bool) -> Result<(), Fault> {
        let point = (node.position != 0)
            .then(|| point(node.position).ok_or(Fault::OffBoard(SIZE)))
            .transpose()?;
        // A first node with no stone is the root; any later node with no stone is a pass.
        let is_root = is_first && point.is_none();
        let is_label = node.flags & IS_LABEL != 0 && !is_root;
        if !is_root && !is_label {
            builder.play(point)?;
        }
        if let Some(comment) = node.comment.as_ref().filter(|_| !is_label) {
            let comment = match comment {
                Comment::Old(text) => text.into(),
                Comment::New(bytes) => self.decode(bytes, node),
            };
            let comment = comment.replace("\r\n", "\n").replace('\0', "");
            let whole = comment.replace(BACKSPACE, "\n");
            builder.annotate(&format!("C[{}]", escape(whole.trim())));
            // A headline above a body is also the node's name, so that the writer can restore the
            // headline.
            let headline = comment.split(BACKSPACE).next().unwrap_or_default().trim();
            if !headline.is_empty() && headline != whole.trim() {
                builder.annotate(&format!("N[{}]", escape(headline)));
            }
        }
        if node.flags & IS_START != 0 && !is_label {
            builder.annotate("HO[1]");
        }
        if let Some(point) = point.filter(|_| node.label.is_some() || node.flags & IS_MARKED != 0) {
            self.add_marks(builder, node, point);
        }
        // The nodes below a label belong to a deleted move, and RenLib does not show them.
        if is_label && node.flags & IS_LEAF == 0 {
            Err(Fault::Expected(Expected::NoMoveAfterLabel))
        } else {
            Ok(())
        }
    }

    fn add_marks(&mut self, builder: &mut Builder, node: &Node, point: Point) {
        let is_marked = node.flags & IS_MARKED != 0;
        let is_symbol = |text: &str| {
            is_marked && node.flags & IS_LABEL != 0 && node.label == Some(text.as_bytes())
        };
        let shape = SYMBOLS
            .iter()
            .find(|(_, text)| is_symbol(text))
            .map(|(shape, _)| shape.property());
        if let Some(label) = node.label.filter(|_| shape.is_none()) {
            let label = self.decode(label, node);
            builder.annotate(&format!("LB[{}:{}]", letters(point, SIZE), escape(&label)));
        }
        if is_marked {
            builder.annotate(&format!(
                "{}[{}]",
                shape.unwrap_or("MA"),
                letters(point, SIZE)
            ));
        }
    }

    fn decode<'t>(&mut self, text: &'t [u8], node: &Node) -> Cow<'t, str> {
        if text.is_ascii() {
            return String::from_utf8_lossy(text);
        }
        let from_here = Nodes {
            offset: node.offset,
            ..self.nodes
        };
        let encoding = *self
            .encoding
            .get_or_insert_with(|| from_here.encoding(self.hints));
        if !encoding.is_unicode() && self.hints.encoding.is_none() {
            Doubt::Assumed(encoding).add_to(&mut self.doubts);
        }
        encoding.decode_noting(text, &mut self.doubts)
    }
}

fn point(position: u8) -> Option<Point> {
    SIZE.point_from_top(i32::from(position & 15) - 1, (position >> 4).into())
}
