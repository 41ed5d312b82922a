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
        let words: Vec<_> = zeroes.into_iter().map(AtomicU64::new).collect();
        let start = words.as_ptr().addr().wrapping_neg() % alignment / WORD;
        let used = start..start + bytes / WORD;
        #[cfg(target_os = "linux")]
        if alignment == HUGE_PAGE {
            ask_for_huge_pages(&words[used.clone()]);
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
///
/// A search must not wait for a new huge page, which can take over 20 ms on a virtual machine. So a
/// small page is first put in the place of each, and the system merges the pages in the background.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "a system call")]
fn ask_for_huge_pages(words: &[AtomicU64]) {
    let (start, bytes) = (words.as_ptr().cast_mut().cast(), size_of_val(words));
    // SAFETY: the range is that of `words`, and neither advice changes its contents. If the system
    // refuses, the pages stay as they are.
    let advise = |advice| unsafe { libc::madvise(start, bytes, advice) };
    // Some systems give huge pages unasked.
    advise(libc::MADV_NOHUGEPAGE);
    for word in words.iter().step_by(HUGE_PAGE / size_of::<AtomicU64>()) {
        word.store(0, std::sync::atomic::Ordering::Relaxed);
    }
    advise(libc::MADV_HUGEPAGE);
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::sync::atomic::Ordering;

    use super::*;

    /// The page faults that this thread has had.
    fn faults() -> usize {
        let stat = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        let after_name = stat.rsplit_once(')').unwrap().1;
        after_name
            .split_whitespace()
            .nth(7)
            .unwrap()
            .parse()
            .unwrap()
    }

    #[test]
    fn a_new_table_is_provided_in_small_pages() {
        let memory = Memory::new(64 << 20);
        let before = faults();
        for hash in (0..1 << 10).map(|step| step << 54) {
            memory.line(hash)[0].store(1, Ordering::Relaxed);
        }
        // Huge pages would take 32 faults. The system may have merged a few pages already.
        assert!(faults() - before > 256);
    }
}
