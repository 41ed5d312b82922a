//! Removes the tags from the kinds of recording that phones make, since a tag can tell the place.

use std::path::Path;

use crate::extension;

/// The file without its tags, if it is an M4A, an MP3 or an AAC. Any other file stays as it is.
pub(super) fn without_tags(path: &Path, mut bytes: Vec<u8>) -> Vec<u8> {
    match &*extension(path) {
        "m4a" => blank_boxes(&mut bytes, 0),
        "mp3" | "aac" => return without_id3(&bytes).to_vec(),
        _ => {}
    }
    bytes
}

/// ID3v2 tags stand at the start, and an ID3v1 tag is the last 128 bytes.
fn without_id3(mut song: &[u8]) -> &[u8] {
    const HEADER: usize = 10;
    while let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = song.first_chunk::<HEADER>() {
        let size = size
            .iter()
            .fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7F));
        let footer = if flags & 0x10 == 0 { 0 } else { HEADER };
        song = song.get(HEADER + size + footer..).unwrap_or_default();
    }
    match song.split_last_chunk::<128>() {
        Some((rest, [b'T', b'A', b'G', ..])) => rest,
        _ => song,
    }
}

/// Blanks the boxes of an M4A that hold tags. Their size stays, because other boxes count
/// bytes from the start of the file.
fn blank_boxes(mut boxes: &mut [u8], depth: u8) {
    while let Some(size) = boxes
        .first_chunk()
        .map(|&size| u32::from_be_bytes(size) as usize)
    {
        let long = boxes
            .get(8..)
            .and_then(<[u8]>::first_chunk)
            .filter(|_| size == 1);
        let size = long.map_or(size, |&long| u64::from_be_bytes(long) as usize);
        let Some((whole, rest)) = boxes.split_at_mut_checked(size).filter(|_| size >= 8) else {
            return;
        };
        let (head, body) = whole.split_at_mut(8);
        match &head[4..] {
            b"moov" | b"trak" if depth < 2 => blank_boxes(body, depth + 1),
            b"udta" | b"meta" => {
                head[4..].copy_from_slice(b"free");
                body.fill(0);
            }
            _ => {}
        }
        boxes = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_mp3_loses_the_tags_at_both_ends() {
        let song = [
            &b"ID3\x04\0\0\0\0\x01\x02"[..],
            &[b'x'; 130],
            b"music",
            b"TAG",
            &[b'x'; 125],
        ]
        .concat();
        assert_eq!(without_tags("a.MP3".as_ref(), song), b"music");
    }
}
