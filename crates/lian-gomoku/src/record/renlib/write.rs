//! Writes a library.

use lian_text::{Encoding, impl_phrase, phrase};

use super::*;
use crate::{
    Color, Point,
    record::{Mark, NodeId, Record, pos},
};

/// The format version that introduced labels, followed by the header's padding.
const HEADER_END: &[u8] = b"\x03\x04\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";

/// A RenLib file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Library {
    /// The file's content.
    pub bytes: Vec<u8>,
    /// The number of marks that the file could not hold. RenLib can mark no stone except the last
    /// move, and allows one label for each move.
    pub lost_marks: usize,
    /// Whether all the file's text is ASCII, and so reads the same in any encoding.
    pub is_ascii: bool,
    /// The number of triangles, squares and circles that became RenLib's only mark, a cross.
    pub(in crate::record) lost_shapes: usize,
    /// The first character that the file's encoding lacks.
    pub(in crate::record) lacking: Option<char>,
}

/// Why a record cannot be written as a RenLib library.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoLibrary {
    /// The record's board has this size instead of 15 lines.
    Size(Size),
    /// The record adds or removes set-up stones after its root.
    SetUp,
    /// A comment or a label has a character that the encoding lacks.
    Character(Encoding, char),
}

impl_phrase!(NoLibrary, |error| match error {
    NoLibrary::Size(size) => phrase!(
        "record-library-size",
        "a RenLib library has 15 lines, and this board has {size}",
        size = size
    ),
    NoLibrary::SetUp => phrase!(
        "record-library-set-up",
        "a RenLib library cannot set up stones in the middle of a line"
    ),
    NoLibrary::Character(encoding, character) => phrase!(
        "record-library-character",
        "{encoding} does not have the character {character}",
        encoding = encoding,
        character = format!("{character:?}")
    ),
});

/// A node in the form that the file stores.
#[derive(Default)]
struct Node {
    point: Option<Point>,
    flags: u8,
    comment: String,
    label: Option<String>,
    shape: Option<Mark>,
}

impl Node {
    /// Adds `mark`, and returns the number of marks lost, because a node holds only one label and
    /// one shape.
    fn mark(&mut self, mark: Mark) -> usize {
        usize::from(match mark {
            Mark::Label(text) => *self.label.get_or_insert_with(|| text.clone()) != text,
            shape => *self.shape.get_or_insert_with(|| shape.clone()) != shape,
        })
    }

    /// The text that represents the node's shape, if RenLib would drop the node without a text.
    fn symbol(&self) -> Option<&'static str> {
        let shape = self
            .shape
            .as_ref()
            .filter(|_| self.flags & IS_LABEL != 0 && self.label.is_none())?;
        SYMBOLS
            .iter()
            .find(|(known, _)| known == shape)
            .map(|&(_, text)| text)
    }
}

/// A node that is still to be written.
struct Pending {
    node: Node,
    /// The record's node whose children are written after this node.
    source: Option<NodeId>,
    /// Whether the move is played out of turn, so that a pass has to be written first.
    needs_pass: bool,
    /// The number of stones played before this node.
    depth: usize,
}

struct Writer<'a> {
    record: &'a Record,
    encoding: Encoding,
    library: Library,
    /// The stones on the way to the current node.
    stones: Vec<Point>,
    /// A stack of the nodes that are still to be written.
    pending: Vec<Pending>,
}

impl Record {
    /// The whole tree as a RenLib library, with its text in `encoding`.
    ///
    /// Set-up stones become the first moves, and the players, date and result go into the first
    /// comment. A shape on a move becomes RenLib's only mark, a cross. A shape on a vacant point
    /// also gets a symbol as its text.
    ///
    /// # Errors
    /// If the record has something that the format cannot hold, as listed in [`NoLibrary`].
    pub fn to_library(&self, encoding: Encoding) -> Result<Library, NoLibrary> {
        let library = self.to_library_lossy(encoding)?;
        match library.lacking {
            Some(character) => Err(NoLibrary::Character(encoding, character)),
            None => Ok(library),
        }
    }

    /// Like [`Self::to_library`], but writes `?` for each character that `encoding` lacks.
    ///
    /// # Errors
    /// If the board does not have 15 lines, or stones are set up after the root.
    pub fn to_library_lossy(&self, encoding: Encoding) -> Result<Library, NoLibrary> {
        if self.size != SIZE {
            return Err(NoLibrary::Size(self.size));
        }
        let mut writer = Writer {
            record: self,
            encoding,
            library: Library {
                bytes: [MAGIC, HEADER_END].concat(),
                lost_marks: 0,
                is_ascii: true,
                lost_shapes: 0,
                lacking: None,
            },
            stones: Vec::new(),
            pending: Vec::new(),
        };
        writer.start()?;
        while let Some(pending) = writer.pending.pop() {
            writer.write_with_children(pending)?;
        }
        Ok(writer.library)
    }
}

impl Writer<'_> {
    /// Writes the root and any set-up stones. The last node written gets the root's notes.
    fn start(&mut self) -> Result<(), NoLibrary> {
        let start = self.record.position(&[]);
        let mut node = Node::default();
        for point in pos::alternate(&start, std::iter::empty()) {
            self.write(&std::mem::take(&mut node));
            node.point = point;
            self.stones.extend(point);
        }
        node.comment = self.record.summary();
        self.fill_and_queue_children(&mut node, NodeId::ROOT, start.to_move)?;
        self.write(&node);
        Ok(())
    }

    fn write_with_children(&mut self, mut pending: Pending) -> Result<(), NoLibrary> {
        let node = &mut pending.node;
        self.stones.truncate(pending.depth);
        if pending.needs_pass {
            let flags = node.flags & HAS_SIBLING;
            node.flags ^= flags;
            self.write(&Node {
                flags,
                ..Node::default()
            });
        }
        let made = pending
            .source
            .and_then(|source| Some((source, self.record.move_at(source)?)));
        if let Some((source, made)) = made {
            self.stones.extend(made.point);
            self.fill_and_queue_children(node, source, !made.color)?;
        }
        self.write(node);
        Ok(())
    }

    /// Copies the notes of `source` to `node`, and queues the children of `source`. A child with no
    /// move is merged into `node`.
    fn fill_and_queue_children(
        &mut self,
        node: &mut Node,
        source: NodeId,
        to_move: Color,
    ) -> Result<(), NoLibrary> {
        let (record, first) = (self.record, self.pending.len());
        let mut marks = self.take_notes(node, source)?;
        let (mut next, mut later) = (record.tree.first_child(source), Vec::new());
        while let Some(child) = next.or_else(|| later.pop()) {
            next = record.tree.next_sibling(child);
            match record.move_at(child) {
                Some(made) => self.queue(made.point, Some(child), made.color != to_move),
                None => {
                    marks.extend(self.take_notes(node, child)?);
                    later.extend(std::mem::replace(&mut next, record.tree.first_child(child)));
                }
            }
        }
        for (point, mark) in marks {
            let is_there = |child: &Pending| child.node.point == Some(point) && !child.needs_pass;
            if matches!(&mark, Mark::Label(text) if text.replace('\0', "").is_empty()) {
                continue;
            } else if node.point == Some(point) {
                self.library.lost_marks += node.mark(mark);
            } else if self.stones.contains(&point) {
                self.library.lost_marks += 1;
            } else {
                let known = self.pending[first..].iter().position(is_there);
                let index = known.map_or(self.pending.len(), |index| first + index);
                if known.is_none() {
                    self.queue(Some(point), None, false);
                }
                self.library.lost_marks += self.pending[index].node.mark(mark);
            }
        }
        let children = &mut self.pending[first..];
        children.reverse();
        node.flags |= if children.is_empty() { IS_LEAF } else { 0 };
        for child in children.iter_mut().skip(1) {
            child.node.flags |= HAS_SIBLING;
        }
        Ok(())
    }

    /// Queues a node for writing. A node with no `source` is only a label on its point.
    fn queue(&mut self, point: Option<Point>, source: Option<NodeId>, needs_pass: bool) {
        let flags = source.map_or(IS_LABEL | IS_LEAF, |_| 0);
        self.pending.push(Pending {
            node: Node {
                point,
                flags,
                ..Node::default()
            },
            source,
            needs_pass,
            depth: self.stones.len(),
        });
    }

    /// Adds the comment of `source` to `node`, and returns the marks of `source`.
    fn take_notes(&self, node: &mut Node, source: NodeId) -> Result<Vec<(Point, Mark)>, NoLibrary> {
        if self.record.tree.notes(source).is_empty() {
            return Ok(Vec::new());
        }
        if source != NodeId::ROOT && self.record.sets_up(source) {
            return Err(NoLibrary::SetUp);
        }
        let properties = self.record.properties(source);
        node.flags |= properties.get("HO").map_or(0, |_| IS_START);
        let (name, comment) = (
            properties.get("N").unwrap_or_default(),
            self.record.comment(source),
        );
        let is_named = comment.lines().next().unwrap_or_default() == name || name.is_empty();
        let comment = if is_named {
            comment
        } else {
            format!("{name}\n{comment}")
        };
        let comment = comment.trim_end().replace(BACKSPACE, "");
        let (first_line, _) = comment.split_once('\n').unwrap_or((&comment, ""));
        let is_headline = first_line == comment || Some(first_line) == properties.get("N");
        let headline = Some(first_line).filter(|_| is_headline && node.comment.is_empty());
        node.comment += headline.unwrap_or_default();
        let body = comment[headline.map_or(0, str::len)..].trim_start_matches('\n');
        if !body.is_empty() {
            let has_body = node.comment.contains(BACKSPACE);
            node.comment.push(if has_body { '\n' } else { BACKSPACE });
            node.comment += body;
        }
        Ok(self.record.own_marks(source))
    }

    fn write(&mut self, node: &Node) {
        let position = node
            .point
            .map_or(0, |point| 16 * SIZE.row_from_top(point) + point.col() + 1);
        let comment = Some(&*node.comment).filter(|comment| !comment.is_empty());
        let label = node.label.as_deref().or(node.symbol());
        let is_other_shape = node
            .shape
            .as_ref()
            .is_some_and(|shape| *shape != Mark::Cross);
        self.library.lost_shapes += usize::from(is_other_shape && node.symbol().is_none());
        let flags = node.flags
            | node.shape.as_ref().map_or(0, |_| IS_MARKED)
            | comment.map_or(0, |_| HAS_COMMENT)
            | label.map_or(0, |_| HAS_EXTENSION);
        self.library.bytes.extend([position as u8, flags]);
        if label.is_some() {
            self.library.bytes.extend([0, HAS_BOARD_TEXT]);
        }
        for text in comment.into_iter().chain(label) {
            self.write_text(text);
        }
    }

    /// Writes `text` and a terminating zero, with a second zero if needed to make the length even.
    fn write_text(&mut self, text: &str) {
        let (text, encoding) = (text.replace('\0', "").replace('\n', "\r\n"), self.encoding);
        let library = &mut self.library;
        library.is_ascii &= text.is_ascii();
        if let Some(bytes) = encoding.encode(&text) {
            library.bytes.extend(&*bytes);
        } else {
            for character in text.chars() {
                match encoding.encode(&character.to_string()) {
                    Some(bytes) => library.bytes.extend(&*bytes),
                    None => {
                        library.lacking.get_or_insert(character);
                        library.bytes.push(b'?');
                    }
                }
            }
        }
        library.bytes.extend(&[0, 0][library.bytes.len() % 2..]);
    }
}
