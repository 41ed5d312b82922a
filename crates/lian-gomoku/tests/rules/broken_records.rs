//! Files that are damaged, or too large.

use lian_gomoku::record::{self, Fault, MAX_BYTES, MAX_DEPTH};

use crate::records::{library, main_lines, single_record};

#[test]
fn a_broken_file_is_reported_with_the_position_and_the_cause() {
    let table: [(&[u8], &str); _] = [
        (b"", "this is not a game record: the file is empty"),
        (b"Dear all, no game today.", "this is not a game record"),
        (b"h8i9z9", "1:5: expected a move"),
        (b"z99 h8 i9", "1:1: expected a move"),
        (b"h8 i9\nj10 i21", "2:5: expected a move"),
        (b"h8i9h8", "1:5: h8 is already taken"),
        (b"(;B[hh]\n;W[hh])", "2:4: h8 is already taken"),
        (b"(;B[hh](;W[aa])(;W[hh]))", "1:20: h8 is already taken"),
        (
            b"(;B[pp])",
            "1:5: this point is not on the board of 15 lines",
        ),
        (b"(;AB[h8])", "1:6: this point is not on the board"),
        (b"(;B[h])", "1:5: expected a point"),
        (b"(;SZ[25])", "1:6: a board has 9 to 20 lines"),
        (b"(;B[hh]C[oops", "1:9: the file ends inside this value"),
        (b"(;B[hh];W[ig]", "1:14: the file ends inside a game"),
        (b"(;B[hh];W ig)", "1:11: expected `[`"),
        (b"(;B[hh]);W[ig])", "1:9: expected `(`"),
        (b"(;XV[2])", "1:6: this record was saved by a newer Lian"),
        (b"Piskvorky 15x20, 11:11, 0", "1:11: a board has"),
        (
            b"Piskvorky 15x15, 11:11, 0\n8,8,0\n16,1,0",
            "3:1: this point is not on the board",
        ),
        (
            b"Piskvorky 15x15, 11:11, 0\n8,8,0\n9,x,0\n1,1,0",
            "3:1: expected a move",
        ),
        (
            b"\xFFRenLib\xFF\x03",
            "byte 9: the file ends inside the header",
        ),
        (
            &library(b"\x78\0\x70\x40"),
            "byte 22: this point is not on the board",
        ),
        (
            &library(b"\x78\x08no end"),
            "byte 20: the file ends inside this node's text",
        ),
        (
            &library(b"\x78\0\x69\x08no end"),
            "byte 22: the file ends inside this node's text",
        ),
        (b"(;B[hh];2W[ig])", "1:9: expected a property's name"),
        (b"\x03\x70\x62\x70", "byte 3: h8 is already taken"),
        (b"15\n15\n2\n7 7\n", "5:1: the file ends inside the moves"),
        (b"15\n15\n1\n7 7\n6 8", "5:1: expected no more moves"),
        (b"Ann\nBo\n7,7,0\n8,x,0\n9,9,0", "4:1: expected a move"),
        (b"{[C5][a][b];B(H,8);W(I9)}", "1:20: expected a move"),
        (
            b"[GameType \"20\"]\n1. e4 e5",
            "1:12: expected a game of Gomoku",
        ),
        (
            b"https://renjuportal.com/board?mvs=778",
            "1:37: expected two hex digits",
        ),
    ];
    for (bytes, message) in table {
        let error = record::read(bytes).unwrap_err().to_string();
        assert!(
            error.starts_with(message),
            "{}: {error}",
            String::from_utf8_lossy(bytes)
        );
    }
}

#[test]
fn deep_nesting_fits_a_small_stack_and_the_limits_are_enforced() {
    let deep = move || {
        let nested = |depth| {
            format!(
                "(;GM[4]{}{})",
                "(;B[](;W[])".repeat(depth),
                ")".repeat(depth)
            )
        };
        let record = single_record(nested(MAX_DEPTH - 1));
        assert_eq!(
            single_record(record.to_sgf()).node_count(),
            record.node_count()
        );
        assert_eq!(
            record::read(nested(MAX_DEPTH).as_bytes())
                .unwrap_err()
                .fault,
            Fault::TooDeep
        );
        assert_eq!(
            main_lines(format!(
                "(;B[hh]{};W[ig]{})",
                "(".repeat(1 << 20),
                ")".repeat(1 << 20)
            )),
            "h8i9"
        );
    };
    std::thread::Builder::new()
        .stack_size(128 << 10)
        .spawn(deep)
        .unwrap()
        .join()
        .unwrap();
    assert_eq!(
        record::read(&vec![0; MAX_BYTES + 1]).unwrap_err().fault,
        Fault::TooLong
    );
}
