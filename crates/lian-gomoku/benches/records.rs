//! Reads generated records at two sizes, ten times apart, and prints the time and the peak memory
//! of each.
//!
//! `cargo bench -p lian-gomoku --bench records`. A format and a size in MB after `--` measure only
//! that case. A path after the size also saves the generated file.

use std::{env, error::Error, fs, process::Command, time::Instant};

use lian_gomoku::record::{self, Record};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    let [format, megabytes, path @ ..] = &arguments[..] else {
        // Each case runs in its own process, because peak memory is measured per process.
        for case in [
            ["renlib", "20"],
            ["renlib", "200"],
            ["sgf", "20"],
            ["sgf", "200"],
            ["pos", "4"],
            ["pos", "40"],
        ] {
            Command::new(env::current_exe()?).args(case).status()?;
        }
        return Ok(());
    };
    let bytes = generate(format, megabytes.parse::<usize>()? * 1_000_000);
    path.iter().try_for_each(|path| fs::write(path, &bytes))?;

    let start = Instant::now();
    let games = record::read(&bytes)?;
    let (seconds, nodes) = (
        start.elapsed().as_secs_f64(),
        games.iter().map(Record::node_count).sum::<usize>(),
    );
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap_or("unknown")
        .trim();
    println!("{format}, {megabytes} MB: {nodes} nodes in {seconds:.2} s, peak memory {peak}");
    Ok(())
}

/// Generates about `length` bytes: a tree in which every node has three children, or games of 40
/// moves for the pos format.
fn generate(format: &str, length: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(length + 1000);
    match format {
        "renlib" => {
            bytes.extend(b"\xFFRenLib\xFF\x03\x04".iter().chain(&[0xFF; 10]));
            write_subtree(
                &mut bytes,
                0,
                length,
                &|bytes, (x, y), has_sibling, is_leaf| {
                    bytes.extend([
                        16 * y + x + 1,
                        u8::from(has_sibling) << 7 | u8::from(is_leaf) << 6,
                    ]);
                },
                b"",
            );
        }
        "sgf" => {
            bytes.extend(b"(;GM[4]");
            write_subtree(
                &mut bytes,
                0,
                length,
                &|bytes, (x, y), _, _| {
                    bytes.extend([
                        b'(',
                        b';',
                        b"BW"[usize::from((15 * y + x) / 3 % 2)],
                        b'[',
                        b'a' + x,
                        b'a' + y,
                        b']',
                    ]);
                },
                b")",
            );
            bytes.push(b')');
        }
        _ => {
            let game: String = (0..40)
                .map(|index| format!("{}{}", char::from(b'a' + index % 15), index / 15 + 1))
                .collect();
            bytes.extend(
                (game + "\n")
                    .into_bytes()
                    .into_iter()
                    .cycle()
                    .take(length / 81 * 81),
            );
        }
    }
    bytes
}

type WriteNode = dyn Fn(&mut Vec<u8>, (u8, u8), bool, bool);

fn write_subtree(bytes: &mut Vec<u8>, depth: u8, length: usize, write: &WriteNode, close: &[u8]) {
    const DEPTH: u8 = 18;
    for child in 0..3 {
        let (is_full, index) = (bytes.len() >= length, depth * 3 + child);
        let is_leaf = is_full || depth == DEPTH;
        write(
            bytes,
            (index % 15, index / 15),
            child < 2 && !is_full,
            is_leaf,
        );
        if !is_leaf {
            write_subtree(bytes, depth + 1, length, write, close);
        }
        bytes.extend(close);
        if is_full {
            return;
        }
    }
}
