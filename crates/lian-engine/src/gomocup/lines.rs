//! Splits what another program writes into lines.

use std::io::BufRead;

/// The rest of a longer line is dropped, so that a program that never ends its line cannot fill the
/// memory.
const MAX_LINE_BYTES: usize = 4096;

/// The lines that are not blank, trimmed, however they end and whatever their encoding.
pub(super) fn read(input: impl BufRead) -> impl Iterator<Item = String> {
    let mut bytes = input.bytes().map_while(Result::ok).peekable();
    let lines = std::iter::from_fn(move || {
        bytes.peek()?;
        let line = bytes.by_ref().take_while(|byte| !b"\r\n".contains(byte));
        let line: Vec<_> = line
            .enumerate()
            .filter(|&(index, _)| index < MAX_LINE_BYTES)
            .map(|(_, byte)| byte)
            .collect();
        Some(
            String::from_utf8_lossy(&line)
                .trim_start_matches('\u{FEFF}')
                .trim()
                .to_owned(),
        )
    });
    lines.filter(|line| !line.is_empty())
}
