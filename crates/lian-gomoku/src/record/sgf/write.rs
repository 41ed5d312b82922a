//! Writes SGF, in UTF-8.

use std::fmt::{self, Display};

use crate::{
    Color, Move,
    record::{
        NodeId, Record,
        properties::{Properties, letters},
    },
};

impl Record {
    /// The whole record as SGF, ending in a line break.
    pub fn to_sgf(&self) -> String {
        self.sgf().to_string()
    }

    /// Like [`Self::to_sgf`], but can be written out without holding the whole text in memory.
    pub fn sgf(&self) -> impl Display {
        fmt::from_fn(|f| self.write_sgf(f))
    }

    fn write_sgf(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let notes = |node| Properties::without_repeats(self.tree.notes(node), self.size);
        writeln!(
            f,
            "(;FF[4]GM[4]CA[UTF-8]AP[Lian:{}]SZ[{}]{}",
            env!("CARGO_PKG_VERSION"),
            self.size,
            notes(NodeId::ROOT)
        )?;
        // The first node of each variation that is open.
        let mut open = Vec::new();
        let mut node = NodeId::ROOT;
        loop {
            node = match self.tree.first_child(node) {
                Some(only) if self.tree.next_sibling(only).is_none() => only,
                mut next => {
                    while next.is_none() {
                        f.write_str(")")?;
                        let Some(closed) = open.pop() else {
                            return writeln!(f);
                        };
                        next = self.tree.next_sibling(closed);
                    }
                    open.extend(next);
                    f.write_str("\n(")?;
                    next.unwrap_or(node)
                }
            };
            f.write_str(";")?;
            if let Some(Move { color, point }) = self.move_at(node) {
                let point = point
                    .map(|point| letters(point, self.size))
                    .unwrap_or_default();
                write!(
                    f,
                    "{}[{point}]",
                    if color == Color::Black { 'B' } else { 'W' }
                )?;
            }
            f.write_str(&notes(node))?;
        }
    }
}
