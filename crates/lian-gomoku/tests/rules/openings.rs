//! Every opening rule, step by step.

use std::collections::BTreeSet;

use lian_gomoku::{
    Color, Game,
    Opening::{self, *},
    Pattern, Player,
    Refusal::{self, *},
    Rule, Rules, Size,
    Zone::{Outside, Within},
};

use crate::{action, play, played, point};

fn rules(opening: Opening) -> Rules {
    Rules::new(Rule::Renju).with_opening(opening)
}

#[test]
fn each_step_belongs_to_the_right_player() {
    // Each row has the opening, its actions, the player who does each action, the player who is
    // Black at the end, and the final number of stones.
    for (opening, words, actors, black, stones) in [
        (Classic, "h8 i9 j10 a1", "1212", '1', 4),
        (Pro, "h8 a1 k8 h9", "1212", '1', 4),
        (Rif, "h8 h9 h10 keep a1 b1 b2 b2 c3", "111221122", '1', 6),
        (Rif, "h8 h9 h10 swap a1 b1 b2 b2 c3", "111212211", '2', 6),
        (
            Yamaguchi,
            "h8 i9 j8 3 swap a1 b1 b2 b3 b1 c3",
            "11112122211",
            '2',
            6,
        ),
        (
            Yamaguchi,
            "h8 i9 j8 1 keep a1 b1 b1 c3",
            "111122122",
            '1',
            6,
        ),
        (
            Soosyrv8,
            "h8 h9 j9 keep a1 2 keep b1 b2 b1 c3",
            "11122211122",
            '1',
            6,
        ),
        (
            Soosyrv8,
            "h8 h9 j9 swap a1 2 swap b1 b2 b1 c3",
            "11121121122",
            '1',
            6,
        ),
        (
            Taraguchi10,
            "h8 keep h9 keep j10 keep k11 keep l12 keep a1",
            "12211221122",
            '1',
            6,
        ),
        (
            Taraguchi10,
            "h8 swap h9 swap j10 swap k11 swap l12 swap a1",
            "12121212121",
            '2',
            6,
        ),
        (
            Taraguchi10,
            "h8 keep h9 keep j10 keep k11 ten a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a5 b1",
            "12211221111111111122",
            '1',
            6,
        ),
        (Swap2, "a1 b2 c4 keep d4", "11122", '1', 4),
        (Swap2, "a1 b2 c4 swap d4", "11121", '2', 4),
        (Swap2, "a1 b2 c4 two d4 e6 keep f6", "11122212", '1', 6),
        (Swap2, "a1 b2 c4 two d4 e6 swap f6", "11122211", '2', 6),
    ] {
        let digit = |player| if player == Player::First { '1' } else { '2' };
        let mut game = Game::new(rules(opening));
        for word in words.split(' ') {
            assert_eq!(
                game.check(!game.actor(), action(&game, word)),
                Err(NotYourTurn),
                "{words}"
            );
            play(&mut game, word).unwrap();
        }
        assert_eq!(
            game.actions()
                .map(|(player, _)| digit(player))
                .collect::<String>(),
            actors,
            "{words}"
        );
        assert_eq!(
            (
                digit(game.holder(Color::Black)),
                game.board().stones().count()
            ),
            (black, stones),
            "{words}"
        );
        assert!(
            game.moves()
                .iter()
                .step_by(2)
                .all(|made| made.color == Color::Black),
            "{words}"
        );
        assert!(!game.is_in_opening() && game.offers().is_empty(), "{words}");
    }
}

#[test]
fn illegal_steps_are_refused_with_their_reason() {
    let table: [(Opening, &str, &str, Refusal); _] = [
        (Free, "", "swap", NotNow),
        (Classic, "", "h9", OutsideZone(Within(1))),
        (Classic, "h8", "h10", OutsideZone(Within(3))),
        (Classic, "h8 h9", "k8", OutsideZone(Within(5))),
        (Classic, "h8 h9 h10", "swap", NotNow),
        (Pro, "", "a1", OutsideZone(Within(1))),
        (Pro, "h8 h9", "j10", OutsideZone(Outside(5))),
        (Rif, "h8 h9", "swap", NotNow),
        (Rif, "h8 h9 h10", "a1", NotNow),
        (Rif, "h8 h9 h10", "two", NotNow),
        (Rif, "h8 h9 h10 keep", "pass", EarlyPass),
        (Rif, "h8 h9 h10 keep a1", "h8", Occupied(point("h8"))),
        (Rif, "h8 h9 h10 keep a1 b1", "b1", Occupied(point("b1"))),
        (
            Rif,
            "h8 h9 h10 keep a1 b1 b2",
            "b3",
            NotOffered(point("b3")),
        ),
        (Yamaguchi, "h8 h9 h10", "swap", NotNow),
        (Yamaguchi, "h8 h9 h10", "0", OfferCount(12)),
        (Yamaguchi, "h8 h9 h10", "13", OfferCount(12)),
        (Soosyrv8, "h8 h9 h10", "2", NotNow),
        (Soosyrv8, "h8 h9 h10 keep a1", "9", OfferCount(8)),
        (Taraguchi10, "h8", "ten", NotNow),
        (Taraguchi10, "h8 swap", "swap", NotNow),
        (
            Taraguchi10,
            "h8 keep h9 keep h10 keep",
            "l8",
            OutsideZone(Within(7)),
        ),
        (
            Taraguchi10,
            "h8 keep h9 keep h10 keep k8 keep",
            "m8",
            OutsideZone(Within(9)),
        ),
        (
            Taraguchi10,
            "h8 keep h9 keep h10 keep k8 swap",
            "ten",
            NotNow,
        ),
        (Swap2, "a1 b2", "keep", NotNow),
        (Swap2, "a1 b2 c4", "ten", NotNow),
        (Swap2, "a1 b2 c4 two d4 e6", "two", NotNow),
    ];
    for (opening, before, word, refusal) in table {
        let mut game = played(rules(opening), before);
        assert_eq!(
            play(&mut game, word),
            Err(refusal),
            "{opening:?}: {word} after {before}"
        );
        assert_eq!(game, played(rules(opening), before));
    }
}

#[test]
fn fifth_moves_that_give_the_same_shape_are_refused() {
    for (stones, first, second, equivalent) in [
        ("h8 h9 h6 keep h10", "g7", "i7", true),
        ("h8 h9 h6 keep h10", "g7", "g9", false),
        // Symmetric about the middle of the 2x2 block, and about column i.
        ("h8 h9 i9 keep i8", "g7", "j10", true),
        ("h8 i9 j8 keep i7", "g9", "k9", true),
        // This reflection would map black stones onto white ones.
        ("h8 h9 i9 keep i8", "g8", "j8", false),
        ("h8 h9 j10 keep a1", "g7", "i7", false),
    ] {
        let mut game = played(rules(Rif), &format!("{stones} {first}"));
        assert_eq!(
            play(&mut game, second).err(),
            equivalent.then_some(Equivalent(point(first))),
            "{stones}"
        );
    }
}

#[test]
fn the_26_openings_are_named_in_any_orientation() {
    let pattern = |words: &str| Pattern::of(played(rules(Free), words).moves(), Size::STANDARD);
    let names = |words| {
        pattern(words).map(|pattern| (pattern.code(), pattern.name("en"), pattern.name("zh")))
    };
    for words in ["h8 h9 i9", "h8 h9 g9", "h8 g8 g7", "h8 h7 i7"] {
        assert_eq!(names(words), Some(("D4".to_owned(), "Kagetsu", "花月")));
    }
    assert_eq!(
        names("h8 g7 i7"),
        Some(("I7".to_owned(), "Hogetsu", "浦月"))
    );
    assert_eq!(
        [
            names("h8 h9"),
            names("h9 h8 i9"),
            names("h8 h10 i9"),
            names("h8 h9 k8")
        ],
        [const { None }; 4]
    );

    let mut codes = BTreeSet::new();
    let within = |side| {
        Size::STANDARD
            .points()
            .filter(move |&at| Within(side).contains(at, Size::STANDARD) && at != point("h8"))
    };
    for second in within(3) {
        for third in within(5).filter(|&third| third != second) {
            codes.insert(pattern(&format!("h8 {second} {third}")).unwrap().code());
        }
    }
    assert_eq!(codes.len(), 26);
}
