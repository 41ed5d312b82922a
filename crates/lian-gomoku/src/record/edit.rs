//! Rearranging a record's variations, and undoing any change.

use super::{NodeId, Record, tree::Overwritten};

/// The data needed to undo a change to a [`Record`]. The amount of data depends on the size of the
/// change, not of the record.
#[derive(Clone, Debug, Default)]
pub struct Edit(Vec<Overwritten>);

impl Edit {
    /// Whether nothing was changed.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Record {
    /// Makes a `change`, and returns its result with the [`Edit`] that [`Self::revert`] needs to
    /// undo the change.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> (T, Edit) {
        let outer = self.tree.start_journal();
        let outcome = change(self);
        let own = std::mem::replace(&mut self.tree.journal, outer);
        let entries = own.map(|journal| journal.entries).unwrap_or_default();
        if let Some(outer) = &mut self.tree.journal {
            outer.entries.extend(entries.iter().cloned());
        }
        (outcome, Edit(entries))
    }

    /// Undoes the latest edit, and returns an edit that redoes the change. Node ids stay valid
    /// through both.
    pub fn revert(&mut self, Edit(entries): Edit) -> Edit {
        let restore = |record: &mut Self| {
            for entry in entries.into_iter().rev() {
                record.tree.restore(entry);
            }
        };
        self.edit(restore).1
    }

    /// Removes a child of `parent`, and the child's descendants. Cutting the main line also removes
    /// the result.
    pub fn remove(&mut self, parent: NodeId, child: NodeId) {
        self.rearrange(parent, |children| children.retain(|&known| known != child));
    }

    /// Moves `child` to position `index`, counted from 0, among the children of `parent`. If that
    /// changes the main line, the result is removed.
    pub fn reorder(&mut self, parent: NodeId, child: NodeId, index: usize) {
        self.rearrange(parent, |children| {
            if let Some(from) = children.iter().position(|&known| known == child) {
                children.remove(from);
                children.insert(index.min(children.len()), child);
            }
        });
    }

    /// Makes `line` the start of the main line.
    pub fn promote(&mut self, line: &[NodeId]) {
        for (&parent, &child) in [NodeId::ROOT].iter().chain(line).zip(line) {
            self.reorder(parent, child, 0);
        }
    }

    fn rearrange(&mut self, parent: NodeId, change: impl FnOnce(&mut Vec<NodeId>)) {
        let before: Vec<_> = self.children(parent).collect();
        let mut after = before.clone();
        change(&mut after);
        let is_main = |first: &NodeId| self.continuation(NodeId::ROOT).any(|node| node == *first);
        if before.first() != after.first() && before.first().is_some_and(is_main) {
            self.set(NodeId::ROOT, "RE", [""]);
        }
        if before != after {
            self.tree.set_children(parent, &after);
        }
    }
}
