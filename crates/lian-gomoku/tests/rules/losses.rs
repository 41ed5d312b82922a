//! The losses that are reported before a record is written in each format.

use lian_gomoku::record::{
    self, Encoding,
    Loss::{self, *},
    Target,
};

use crate::records::{body, single_record};

const LIBRARY: Target = Target::Library(Encoding::GBK);

fn losses(target: Target, text: &str) -> Vec<Loss> {
    target.losses(&record::read(text.as_bytes()).unwrap())
}

fn details(names: &[&str]) -> Loss {
    Details(names.iter().map(ToString::to_string).collect())
}

#[test]
fn plain_moves_lose_nothing_anywhere() {
    for target in [
        Target::Sgf,
        Target::Psq,
        Target::BinaryPos,
        Target::Pos,
        LIBRARY,
    ] {
        assert_eq!(losses(target, "(;FF[4]AP[x]ST[2]PB[ ]C[];B[hh];W[ig])"), []);
    }
}

#[test]
fn formats_that_hold_only_moves_report_everything_else_as_lost() {
    let sgf = "(;XV[1]RU[Renju]XO[RIF]PB[Ann]DT[2020]RE[B+]EV[Cup]AB[aa]C[a]\
        ;W[hh]XA[1:swap]TR[bb][cc](;B[ig]N[b]BL[5])(;B[ii]C[c])(;B[jj]))";
    let all = [
        Variations(2),
        Comments(3),
        Marks(2),
        Names,
        Date,
        Result,
        Rule,
        SetUp,
        Actions,
        details(&["BL", "EV"]),
    ];
    for target in [Target::Psq, Target::BinaryPos, Target::Pos] {
        assert_eq!(losses(target, sgf), all);
    }
    assert_eq!(losses(Target::Sgf, sgf), []);
    assert_eq!(
        losses(LIBRARY, sgf),
        [Rule, SetUp, Actions, details(&["BL", "EV"])]
    );
}

#[test]
fn each_format_has_limits_of_its_own() {
    let latin = "cp1252".parse().unwrap();
    let table: [(Target, &str, &[Loss]); _] = [
        (
            Target::Psq,
            "(;B[hh])(;PB[Ann];B[aa])(;B[bb])",
            &[FurtherGames(2)],
        ),
        (Target::Pos, "(;B[hh])(;PB[Ann];B[aa])", &[Names]),
        (Target::Psq, "h8--", &[FinalPasses]),
        (Target::BinaryPos, "h8--", &[]),
        (Target::Pos, "(;SZ[19];B[hh])", &[Size]),
        (Target::Pos, "(;SZ[19];B[sa])", &[]),
        (Target::Psq, "(;SZ[19];B[hh])", &[]),
        (
            LIBRARY,
            "(;RU[Renju]PB[李];B[hh]C[好]HO[1]TR[aa]LB[bb:A](;W[ig])(;W[ii]))",
            &[],
        ),
        (LIBRARY, "(;B[hh];W[aa]TR[hh][aa])", &[Marks(1), Shapes(1)]),
        (
            LIBRARY,
            "(;B[hh]LB[aa:A])(;AB[aa]EV[x])(;GN[x];B[hh]LB[aa:B])",
            &[UnmergedGames(1), Marks(1), details(&["GN"])],
        ),
        (
            Target::Library(latin),
            "(;C[é好棋])",
            &[Characters(latin, '好')],
        ),
        (Target::Library(Encoding::UTF_8), "(;C[好])", &[Legibility]),
        (Target::Library(Encoding::UTF_8), "(;C[good])", &[]),
    ];
    for (target, text, expected) in table {
        assert_eq!(losses(target, text), expected, "{target:?}: {text}");
    }
    let replaced = single_record("(;C[a好b];B[hh])")
        .to_library_lossy(latin)
        .unwrap();
    assert_eq!(
        body(&single_record(replaced.bytes)),
        "RU[Renju]C[a?b];B[hh])"
    );
}

#[test]
fn the_losses_make_one_sentence() {
    let sgf = "(;PB[Ann]PW[Bo];B[hh]C[The centre.](;W[ig])(;W[ii]C[The other side.]))";
    assert_eq!(
        Loss::summary(&losses(Target::Psq, sgf))
            .unwrap()
            .to_string(),
        "this format loses 1 variation, 2 comments, the players' names"
    );
    assert_eq!(Loss::summary(&[]), None);
}
