//! Keeps a large part of a view from one build to the next.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use super::View;

/// Numbered parts of a view, each with the `Key` that it was built for. Use it as a `Local` of the view's
/// system. A part that is kept costs almost nothing to build or to show.
///
/// Tests set `CHECKS` to find a key that lacks something.
pub struct Memo<Key, const CHECKS: bool = false>(Mutex<BTreeMap<u32, (Key, View)>>);

impl<Key, const CHECKS: bool> Default for Memo<Key, CHECKS> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key: PartialEq, const CHECKS: bool> Memo<Key, CHECKS> {
    /// The part with this `number`, which is built again only if `key` has changed. So the key must hold
    /// all that the part depends on. The caller may change the part's own box, but not what is in it.
    ///
    /// # Panics
    ///
    /// With `CHECKS`, if the kept part differs from one that is built now.
    pub fn part(&self, number: u32, key: Key, build: impl FnOnce() -> View) -> View {
        let mut parts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, kept)) = parts.get(&number).filter(|(old, _)| *old == key) {
            assert!(
                !CHECKS || kept.looks_like(&build()),
                "a kept view is out of date"
            );
            return kept.clone();
        }
        let mut view = build();
        view.kept = Some(std::mem::take(&mut view.children).into());
        parts.insert(number, (key, view.clone()));
        view
    }
}

impl View {
    /// Whether two views would be drawn alike.
    fn looks_like(&self, other: &Self) -> bool {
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
        let memo = Memo::<u8>::default();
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

    #[test]
    #[should_panic = "out of date"]
    fn a_check_finds_a_key_that_lacks_something() {
        let memo = Memo::<(), true>::default();
        for words in ["a", "b"] {
            memo.part(0, (), || text(Type::Body, words));
        }
    }
}
