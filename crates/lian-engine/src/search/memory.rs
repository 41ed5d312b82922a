//! The memory of the tables that threads share without locks.

use std::{ops::Range, sync::atomic::AtomicU64};

use crate::eval::vector::prefetch;

/// One line of the processor's cache. Reading from memory is slow, so each table keeps all that it
/// knows of a position in one line.
pub(super) type CacheLine = [AtomicU64; 8];

const HUGE_PAGE: usize = 2 << 20;

/// Cache lines that start as zeroes. The high bits of a position's hash choose its line.
pub(super) struct Memory {
    /// Plain zeroed words, so that the system can provide each page when it is first used.
    words: Vec<AtomicU64>,
    /// The words that are used. They start at a huge page, or in a small table at a cache line.
    used: Range<usize>,
}

impl Memory {
    pub(super) fn new(bytes: usize) -> Self {
        const LINE: usize = size_of::<CacheLine>();
        const WORD: usize = size_of::<AtomicU64>();
        let bytes = (bytes / LINE).max(1) * LINE;
        let alignment = if bytes < HUGE_PAGE { LINE } else { HUGE_PAGE };
        // The conversion reuses the allocation and compiles to nothing, so no page is touched.
        let zeroes = vec![0; (bytes + alignment) / WORD];
        let mut words: Vec<_> = zeroes.into_iter().map(AtomicU64::new).collect();
        let start = words.as_ptr().addr().wrapping_neg() % alignment / WORD;
        let used = start..start + bytes / WORD;
        if alignment == HUGE_PAGE {
            ask_for_huge_pages(&mut words[used.clone()]);
        }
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

/// A table is read at random, so with small pages most reads also wait for the page's address.
#[cfg_attr(target_os = "linux", expect(unsafe_code, reason = "a system call"))]
fn ask_for_huge_pages(words: &mut [AtomicU64]) {
    // SAFETY: the range is that of `words`, and the advice does not change its contents. If the
    // system refuses, the pages stay small.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::madvise(
            words.as_mut_ptr().cast(),
            size_of_val(words),
            libc::MADV_HUGEPAGE,
        );
    }
    #[cfg(not(target_os = "linux"))]
    let _ = words;
}
