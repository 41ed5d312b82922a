//! Rearranging a record's variations, and taking any change back.

use super::{NodeId, Record, tree::Overwritten};

/// What takes a change to a [`Record`] back. Its size follows the change, not the record.
#[derive(Clone, Debug, Default)]
pub struct Edit(Vec<Overwritten>);

impl Edit {
    /// Whether nothing was changed.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Record {
    /// Makes a `change`, and gives what [`Self::revert`] needs to take it back.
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

    /// Takes back the latest edit, and gives the one that makes it again. Nodes keep their ids throughout.
    pub fn revert(&mut self, Edit(entries): Edit) -> Edit {
        let restore = |record: &mut Self| {
            for entry in entries.into_iter().rev() {
                record.tree.restore(entry);
            }
        };
        self.edit(restore).1
    }

    /// Removes a child of `parent`, and all that follows it. Cutting the main line also removes the result.
    pub fn remove(&mut self, parent: NodeId, child: NodeId) {
        self.rearrange(parent, |children| children.retain(|&known| known != child));
    }

    /// Makes `child` number `index`, from 0, among the children of `parent`. Another main line has no result.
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
