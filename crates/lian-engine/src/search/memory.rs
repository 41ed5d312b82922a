//! The memory of the tables that threads share without locks.

use std::{ops::Range, sync::atomic::AtomicU64};

use crate::eval::vector::prefetch;

/// One line of the processor's cache. Reading from memory is slow, so each table keeps all that it
/// knows of a position in one line.
pub(super) type CacheLine = [AtomicU64; 8];

/// Cache lines that start as zeroes. The high bits of a position's hash choose its line.
///
/// Huge pages would make a search about 5% faster. But on a virtual machine it can wait over 20 ms
/// for one, and so could not stop in time.
pub(super) struct Memory {
    /// Plain zeroed words, so that the system can provide each page when it is first used.
    words: Vec<AtomicU64>,
    /// The words that are used. They start at a cache line.
    used: Range<usize>,
}

impl Memory {
    pub(super) fn new(bytes: usize) -> Self {
        const LINE: usize = size_of::<CacheLine>();
        const WORD: usize = size_of::<AtomicU64>();
        let bytes = (bytes / LINE).max(1) * LINE;
        // The conversion reuses the allocation and compiles to nothing, so no page is touched.
        let zeroes = vec![0; (bytes + LINE) / WORD];
        let words: Vec<_> = zeroes.into_iter().map(AtomicU64::new).collect();
        let start = words.as_ptr().addr().wrapping_neg() % LINE / WORD;
        let used = start..start + bytes / WORD;
        Self { words, used }
    }

    pub(super) fn bytes(&self) -> usize {
        self.used.len() * size_of::<AtomicU64>()
    }

    #[inline(always)]
    pub(super) fn line(&self, hash: u64) -> &CacheLine {
        let lines = self.words[self.used.clone()].as_chunks().0;
        &lines[((u128::from(hash) * lines.len() as u128) >> u64::BITS) as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(self.line(hash));
    }
}
