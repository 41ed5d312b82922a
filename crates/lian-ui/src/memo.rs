//! Keeps a large part of a view from one build to the next.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use super::View;

/// Numbered parts of a view, each with the `Key` that it was built for. Use it as a `Local` of the view's
/// system. A part that is kept costs almost nothing to build or to show.
pub struct Memo<Key>(Mutex<BTreeMap<u32, (Key, View)>>);

impl<Key> Default for Memo<Key> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key: PartialEq> Memo<Key> {
    /// The part with this `number`, which is built again only if `key` has changed. So the key must hold
    /// all that the part depends on. The caller may change the part's own box, but not what is in it.
    pub fn part(&self, number: u32, key: Key, build: impl FnOnce() -> View) -> View {
        let mut parts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if parts.get(&number).is_none_or(|(old, _)| *old != key) {
            let mut view = build();
            view.kept = Some(std::mem::take(&mut view.children).into());
            parts.insert(number, (key, view));
        }
        parts[&number].1.clone()
    }
}

impl View {
    /// Whether two views would be drawn alike. Tests use this to find a key that lacks something.
    pub fn looks_like(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|view| view.kept.as_deref().unwrap_or(&view.children));
        let look = |view: &Self| (view.skin, view.motion, view.control.is_some());
        (&self.key, &self.name, &self.content, &self.node)
            == (&other.key, &other.name, &other.content, &other.node)
            && look(self) == look(other)
            && ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(a, b)| a.looks_like(b))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Type,
        widgets::{row, text},
    };

    #[test]
    fn a_part_is_built_again_only_for_a_new_key() {
        let memo = Memo::default();
        let line = |words: &str| row(0.0).child(text(Type::Body, words));
        for (number, key, built, shown) in [
            (0, 1, "a", "a"),
            (0, 1, "b", "a"),
            (1, 1, "c", "c"),
            (0, 2, "d", "d"),
        ] {
            let part = memo.part(number, key, || line(built));
            assert!(
                part.looks_like(&line(shown)) && !part.looks_like(&line("z")),
                "{built}"
            );
        }
    }
}
