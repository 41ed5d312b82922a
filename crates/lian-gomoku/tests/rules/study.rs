//! Editing, merging, exploring and writing libraries.

use lian_gomoku::{
    Board, Color, Move, Point, Position, Size, Symmetry,
    record::{self, Encoding, Explorer, Mark, NoLibrary, NodeId, Record},
};
use proptest::prelude::*;

fn read(text: impl AsRef<[u8]>) -> Record {
    record::read(text.as_ref()).unwrap().remove(0)
}

fn at(point: &str) -> Point {
    point.parse().unwrap()
}

fn main_line(record: &Record) -> Vec<NodeId> {
    record.continuation(NodeId::ROOT).collect()
}

fn position(moves: &str) -> Position {
    let mut position = Position::empty(Size::STANDARD);
    moves
        .split_whitespace()
        .for_each(|point| position.play(at(point)).unwrap());
    position
}

/// The record's SGF without the header.
fn tree(record: &Record) -> String {
    let sgf = record.to_sgf().replace('\n', "");
    sgf.split_once("SZ[15]").unwrap().1.replace("RU[Renju]", "")
}

fn through_renlib(record: &Record) -> Record {
    read(record.to_library(Encoding::UTF_8).unwrap().bytes)
}

#[test]
fn symmetries_turn_clockwise_and_undo_each_other() {
    assert_eq!(Symmetry::TURN.apply(at("h9"), Size::STANDARD), at("i8"));
    assert_eq!(Symmetry::MIRROR.apply(at("a3"), Size::MAX), at("t3"));
    for symmetry in Symmetry::all() {
        let there = symmetry.apply(at("b5"), Size::MAX);
        assert_eq!(symmetry.inverse().apply(there, Size::MAX), at("b5"));
    }
}

#[test]
fn promoting_a_variation_drops_the_result_and_undo_brings_it_back() {
    let mut record = read("(;RE[B+];B[hh](;W[aa])(;W[bb](;B[cc])(;B[dd])))");
    let (before, first) = (tree(&record), main_line(&record)[0]);
    let second = record.children(first).nth(1).unwrap();
    let third = record.children(second).nth(1).unwrap();
    let ((), edit) = record.edit(|record| record.promote(&[first, second, third]));
    assert_eq!(tree(&record), ";B[hh](;W[bb](;B[dd])(;B[cc]))(;W[aa]))");
    record.revert(edit);
    assert_eq!(tree(&record), before);
}

#[test]
fn the_label_of_a_variation_is_shown_and_edited_before_its_move() {
    let mut record = read("(;B[hh]TR[aa:ab](;W[ig]LB[ig:A][cc:later])(;W[hg]))");
    let node = main_line(&record)[0];
    let shapes = [(at("a14"), Mark::Triangle), (at("a15"), Mark::Triangle)];
    assert_eq!(record.marks(node)[..2], shapes);
    assert_eq!(
        record.marks(node)[2..],
        [(at("i9"), Mark::Label("A".into()))]
    );
    record.set_mark(node, at("i9"), None);
    record.set_mark(node, at("a15"), Some(Mark::Label("a]:b".into())));
    let marks = read(record.to_sgf()).marks(node);
    assert_eq!(
        marks,
        [(at("a15"), Mark::Label("a]:b".into())), shapes[0].clone()]
    );
}

#[test]
fn a_library_is_written_back_byte_for_byte() {
    let header = b"\xFFRenLib\xFF\x03\x04\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";
    let nodes: &[&[u8]] = &[
        b"\x00\x00",
        b"\x78\x0Chead\x08one\r\ntwo\x00",
        b"\x68\xD9\x00\x01\xBA\xC3\xC6\xE5\xA3\xA1\x00\x00A\x00",
        b"\x69\xC8only a headline!\x00\x00",
        b"\x87\x43\x00\x01bc\x00\x00",
    ];
    let file = [header, &nodes.concat()[..]].concat();
    let library = read(&file).to_library("gbk".parse().unwrap()).unwrap();
    assert_eq!((library.bytes, library.lost_marks), (file, 0));
}

#[test]
fn what_renlib_cannot_hold_is_converted_or_counted_as_lost() {
    for (sgf, expected, lost) in [
        ("(;AB[hh][ii]PL[B];B[aa])", ";B[ii];W[];B[hh];W[];B[aa])", 0),
        ("(;B[hh](;B[aa])(;W[bb]))", ";B[hh](;W[];B[aa])(;W[bb]))", 0),
        (
            "(;B[hh]C[a];C[b](;W[aa])(;W[bb]))",
            ";B[hh]C[ab]N[a](;W[aa])(;W[bb]))",
            0,
        ),
        (
            "(;B[hh];W[aa]TR[hh][aa][cc])",
            ";B[hh];W[aa]MA[aa]TR[cc])",
            1,
        ),
        (
            "(;B[hh]N[name]LB[ii:A];W[ii]LB[ii:win])",
            ";B[hh]C[name];W[ii]LB[ii:A])",
            1,
        ),
        ("(;PB[Ann]RE[B+];B[hh])", "C[Ann - ?, B+];B[hh])", 0),
    ] {
        let library = read(sgf).to_library(Encoding::UTF_8).unwrap();
        assert_eq!(
            (&*tree(&read(library.bytes)), library.lost_marks),
            (expected, lost)
        );
    }
    let refusal =
        |sgf, encoding: &str| read(sgf).to_library(encoding.parse().unwrap()).unwrap_err();
    assert_eq!(refusal("(;SZ[19];B[hh])", "gbk"), NoLibrary::Size(Size::GO));
    assert_eq!(refusal("(;B[hh];AB[aa])", "gbk"), NoLibrary::SetUp);
    assert!(matches!(
        refusal("(;CA[UTF-8]C[да 好])", "cp1251"),
        NoLibrary::Character(_, '好')
    ));
}

#[test]
fn a_merged_game_is_rotated_to_fit_and_adds_nothing_twice() {
    let mut library = read("(;B[hh];W[hg];B[ig]C[ours])");
    let game = read("(;PB[Ann]PW[Bo];B[hh];W[ih];B[ii]C[theirs]LB[ji:x];W[jj])");
    assert_eq!(library.merge(&game), Ok(1));
    let merged = tree(&library);
    assert_eq!(
        merged,
        ";B[hh];W[hg];B[ig]LB[if:x]C[ourstheirs];W[jf]C[Ann - Bo])"
    );
    assert_eq!(
        (library.merge(&game), tree(&library)),
        (Ok(0), merged.clone())
    );
    for other in ["(;SZ[19];B[hh])", "(;AB[aa];W[hh])", "(;B[aa];AB[bb])"] {
        assert!(library.merge(&read(other)).is_err());
    }
    assert_eq!(tree(&library), merged);
}

#[test]
fn many_games_that_end_on_one_position_are_each_named_there_once() {
    // If merging scanned the whole comment for each game, this test would take far too long.
    const GAMES: usize = 40_000;
    let game = |number| format!("(;PB[Player {number}];B[hh];W[ig]TR[aa]C[Both])");
    let games = record::read(String::from_iter((0..GAMES).map(game)).as_bytes()).unwrap();
    let (mut library, merged) = Record::merged(&games);
    let comment = library.comment(main_line(&library)[1]);
    assert_eq!((merged.nodes, merged.lost_marks), (2, 0));
    assert_eq!(comment.lines().count(), GAMES + 1);
    assert!(comment.starts_with("Both\nPlayer 0 - ?\nPlayer 1 - ?\n"));
    let (again, edit) = library.edit(|library| library.merge_all(&games[..100]));
    assert!(again.nodes == 0 && edit.is_empty());
}

#[test]
fn a_shape_on_a_vacant_point_has_the_text_that_renlib_needs_to_keep_it() {
    let record = read("(;B[hh]MA[aa]TR[bb]SQ[cc]CR[dd])");
    let bytes = record.to_library(Encoding::UTF_8).unwrap().bytes;
    assert_eq!(
        bytes[20..],
        *b"\0\0\x78\0\x01\xD3\0\x01x\0\x12\xD3\0\x01^\0\x23\xD3\0\x01#\0\x34\x53\0\x01o\0"
    );
    assert_eq!(tree(&read(bytes)), tree(&record));
}

#[test]
fn a_game_whose_comment_names_a_point_is_merged_unrotated_with_its_comments() {
    let mut library = read("(;B[hh];W[ii])");
    library
        .merge(&read("(;C[A short one];B[hh];W[gg]C[next f10 wins];B[ff])"))
        .unwrap();
    assert_eq!(
        tree(&library),
        ";B[hh](;W[ii])(;W[gg]C[next f10 wins];B[ff]C[A short one]))"
    );
}

#[test]
fn a_library_finds_a_position_in_every_move_order_and_orientation() {
    let library = read(
        "(;B[hh](;W[hg];B[ig];W[gi]C[first](;B[jf]LB[jf:A]C[wins])(;B[aa]))\
        (;W[gg];B[ii];W[ih]C[second];B[hi]))",
    );
    let entry = library.look_up(&position("h8 g7 i9 h9"));
    assert_eq!(
        (entry.lines, entry.comments),
        (2, vec!["first".into(), "second".into()])
    );
    let moves =
        [("j10", "wins"), ("a15", ""), ("i8", "")].map(|(point, text)| (at(point), text.into()));
    assert_eq!(entry.moves, moves);
    assert_eq!(entry.marks, [(at("j10"), Mark::Label("A".into()))]);
    assert_eq!(library.look_up(&position("h8 g7 i9 h10")).lines, 0);
}

#[test]
fn the_explorer_counts_results_and_joins_mirrored_moves() {
    let text = "(;RE[B+];B[hh];W[hg];B[ig])(;RE[0];B[hh];W[hg];B[gg])(;RE[W+];B[hh];W[ih];B[jh])\
        (;B[hh];W[hg])(;SZ[19];B[hh];W[hg])(;AB[hh][aa]AW[hg];W[bb])(;B[hh];W[hg];B[];W[aa])";
    let explorer = Explorer::new(&record::read(text.as_bytes()).unwrap());
    let found = explorer.find(&position("h8 h9"));
    let moves = found.moves.iter().map(|next| {
        let results = next.results;
        (
            next.point.map(|point| point.row()),
            [results.games, results.black, results.draws, results.white],
        )
    });
    assert_eq!(
        Vec::from_iter(moves),
        [
            (Some(8), [2, 1, 1, 0]),
            (None, [1, 0, 0, 0]),
            (Some(9), [1, 0, 0, 1])
        ]
    );
    let hits = found.hits.iter().map(|hit| (hit.game, hit.moves_left));
    assert_eq!(
        Vec::from_iter(hits),
        [(6, 2), (3, 0), (2, 1), (1, 1), (0, 1)]
    );
    assert_eq!(explorer.find(&position("h8 h9 a15")).hits[0].game, 5);
}

/// Short games on the nine middle points, so that many games reach the same positions.
fn games() -> impl Strategy<Value = Vec<Record>> {
    let points = Vec::from_iter(["g7", "g8", "g9", "h7", "h8", "h9", "i7", "i8", "i9"]);
    let game = (Just(points).prop_shuffle(), 1..7_usize)
        .prop_map(|(points, count)| read(points[..count].concat()));
    prop::collection::vec(game, 1..40)
}

fn positions(game: &Record) -> impl Iterator<Item = Position> {
    let line = main_line(game);
    (0..=line.len()).map(move |count| game.position(&line[..count]))
}

proptest! {
    #[test]
    fn the_explorer_and_a_merged_library_agree_with_looking_at_every_position(games in games()) {
        let (explorer, mut library) = (Explorer::new(&games), games[0].clone());
        games.iter().for_each(|game| _ = library.merge(game).unwrap());
        let library = through_renlib(&library);
        for wanted in positions(&games[0]) {
            let is_wanted = |board: &Board| Symmetry::all().any(|symmetry| board.turned(symmetry) == wanted.board);
            let expected = (0..games.len()).rev().filter(|&index| positions(&games[index]).any(|own| is_wanted(&own.board)));
            let found = explorer.find(&wanted);
            prop_assert_eq!(Vec::from_iter(found.hits.iter().map(|hit| hit.game)), Vec::from_iter(expected));
            for hit in &found.hits {
                let own: Vec<_> = positions(&games[hit.game]).collect();
                prop_assert_eq!(&own[own.len() - 1 - hit.moves_left].board.turned(hit.symmetry), &wanted.board);
            }
            prop_assert_eq!(library.look_up(&wanted).moves.len(), found.moves.len());
        }
    }

    #[test]
    fn any_edits_are_undone_and_redone_exactly(edits in prop::collection::vec((0..6, 0..9_usize, 0..4_usize), 1..30)) {
        let mut record = read("(;RE[B+];B[hh](;W[aa]C[x];B[bb])(;W[bb](;B[cc])(;B[dd]))(;W[ee]))");
        let (mut states, mut log) = (vec![tree(&record)], Vec::new());
        for (kind, pick, depth) in edits {
            let mut line = vec![NodeId::ROOT];
            for _ in 0..depth {
                let children = Vec::from_iter(record.children(line[line.len() - 1]));
                line.extend(children.get(pick % children.len().max(1)));
            }
            let (node, parent) = (line[line.len() - 1], line[line.len().saturating_sub(2)]);
            let point = Point::new(pick as i32, line.len() as i32);
            let ((), edit) = record.edit(|record| match kind {
                0 => record.remove(parent, node),
                1 => record.reorder(parent, node, pick % 3),
                2 => record.promote(&line[1..]),
                3 => record.set_comment(node, &"c".repeat(pick)),
                4 => _ = record.merge(&read("h8a15c3")),
                _ => _ = record.add_move(node, Move { color: Color::Black, point }),
            });
            log.push(edit);
            states.push(tree(&record));
        }
        let mut redos = Vec::new();
        for (edit, before) in log.into_iter().zip(&states).rev() {
            redos.push(record.revert(edit));
            prop_assert_eq!(&tree(&record), before);
        }
        for (edit, after) in redos.into_iter().rev().zip(&states[1..]) {
            record.revert(edit);
            prop_assert_eq!(&tree(&record), after);
        }
    }
}
