//! Crates and special tiles, alone and where they meet.

use std::time::Duration;

use lian_tiles::{Effect, Game, Grid, Outlook, Refusal, Shift, Solution, Status};

use super::{at, game, grid, level, marks, picture, position};

/// Each effect's name, with its place as two digits.
pub(super) fn names(effects: &[Effect]) -> String {
    let name = |effect: &Effect| {
        let text = format!("{effect:?}");
        let digits: String = text.matches(char::is_numeric).collect();
        format!("{}{digits}", text.split('(').next().unwrap())
    };
    effects.iter().map(name).collect::<Vec<_>>().join(" ")
}

/// The columns: rule | tiles | specials | shift | move | tiles after | specials after | effects
const MATCHES: &str = "
a crate breaks beside either tile   | +aa+ bb..    | .... ....    | None | 01 02 | .... bb..    | .... ....    | Broken00 Broken03
but not at a corner                 | .aa. +bb+    | .... ....    | None | 01 02 | .... +bb+    | .... ....    |
nor beside the line                 | a..a #+bb    | .... ....    | None | 00 03 | .... #+bb    | .... ....    |
a crate holds up what slides        | bb. ++. ... .aa | ... ... ... ... | Down | 31 32 | bb. ++. ... ... | ... ... ... ... |
and lets it fall once broken        | bb ++ aa     | .. .. ..     | Down | 20 21 | .. .. bb     | .. .. ..     | Broken10 Broken11
ice melts beside either tile        | baab cc..    | i..i ....    | None | 01 02 | b..b cc..    | .... ....    | Melted00 Melted03
but not at a corner                 | .aa. bccb    | .... i...    | None | 01 02 | .... bccb    | .... i...    |
ice melts before tiles slide        | b. c. aa bc  | i. i. .. ..  | Down | 20 21 | .. b. c. bc  | .. i. .. ..  | Melted10
a lock stays while a key does       | aabb.cc      | k.k..l.      | None | 00 01 | ..bb.cc      | ..k..l.      |
the last key opens every lock       | aa.bb.cc     | k..l...l     | None | 00 01 | ...bb.cc     | ........     | Unlocked03 Unlocked07
two keys may go together            | aa.bb        | kk.l.        | None | 00 01 | ...bb        | .....        | Unlocked03
a match beside a lock does nothing  | aabb.cc      | ..l..k.      | None | 00 01 | ..bb.cc      | ..l..k.      |
each fuse drops by one              | aabbcc       | ..3..2       | None | 00 01 | ..bbcc       | ..2..1       |
a fuse at its end goes off          | aabbcc       | ..1..2       | None | 00 01 | ..bbcc       | .....1       | Exploded02
a fuse that is taken in time is safe| aabb         | 1...         | None | 00 01 | ..bb         | ....         |
a hidden tile matches as any other  | aabb         | h..h         | None | 00 01 | ..bb         | ...h         |
a gift gives an item                | aabb         | g...         | None | 00 01 | ..bb         | ....         | Unwrapped00 Earned
two gifts give two                  | aabb         | gg..         | None | 00 01 | ..bb         | ....         | Unwrapped00 Unwrapped01 Earned Earned
specials slide with their tiles     | aa.bbccddee  | ...k.l3hgi.  | Left | 00 01 | bbccddee...  | k.l2hgi....  |
a key melts ice and breaks a crate  | +aabb.cc     | .k.i..l.     | None | 01 02 | ...bb.cc     | ........     | Broken00 Melted03 Unlocked06
so does a firecracker               | +aabb        | .1.i.        | None | 01 02 | ...bb        | .....        | Broken00 Melted03
so does a hidden tile               | +aabb        | .h.i.        | None | 01 02 | ...bb        | .....        | Broken00 Melted03
so does a gift                      | +aabb        | .g.i.        | None | 01 02 | ...bb        | .....        | Unwrapped01 Broken00 Melted03 Earned
a key goes with a firecracker       | aa.bb        | k1.l.        | None | 00 01 | ...bb        | .....        | Unlocked03
a key goes with a hidden tile       | aa.bb        | kh.l.        | None | 00 01 | ...bb        | .....        | Unlocked03
a key goes with a gift              | aa.bb        | kg.l.        | None | 00 01 | ...bb        | .....        | Unwrapped01 Unlocked03 Earned
a firecracker goes with a gift      | aabb         | 1g.2         | None | 00 01 | ..bb         | ...1         | Unwrapped01 Earned
a firecracker goes with a hidden one| aabb         | 1h..         | None | 00 01 | ..bb         | ....         |
a gift goes with a hidden tile      | aabb         | hg..         | None | 00 01 | ..bb         | ....         | Unwrapped01 Earned
a blast frees nothing               | aa.+bcbcdd   | ....1i.lk.   | None | 00 01 | ...+bcbcdd   | .....i.lk.   | Exploded04
a fuse goes off before tiles slide  | aa.bb        | ...1.        | Left | 00 01 | bb...        | .....        | Exploded03
everything comes in order           | +aabbccdd    | .kgi.1.l.    | None | 01 02 | ...bbccdd    | .........    | Unwrapped02 Broken00 Melted03 Unlocked07 Exploded05 Earned
";

fn columns<const N: usize>(table: &str) -> impl Iterator<Item = [&str; N]> {
    let lines = table.trim().lines();
    lines.map(|line| {
        Vec::from_iter(line.split('|').map(str::trim))
            .try_into()
            .unwrap()
    })
}

#[test]
fn a_match_does_what_each_rule_says() {
    for [rule, tiles, specials, shift, pair, expected @ ..] in columns::<8>(MATCHES) {
        let mut game = position(tiles, specials, shift);
        let made = game.take(at(pair), at(&pair[3..])).expect(rule);
        let found = [
            picture(game.grid()),
            marks(game.grid()),
            names(&made.effects),
        ];
        assert_eq!(found, expected, "{rule}");
        assert_eq!(game.lives() < 3, expected[2].contains("Exploded"), "{rule}");
    }
}

#[test]
fn a_refusal_names_the_obstacle_and_changes_nothing() {
    let refusals = "
        aabb        | i...        | 00 01 | Frozen
        aabb        | .i..        | 00 01 | Frozen
        aabb        | .l.k        | 00 01 | Locked
        aabb        | ..i.        | 00 02 | Frozen
        aabb        | kl..        | 00 01 | Locked
        aabb        | 1i..        | 00 01 | Frozen
        aabb        | hh..        | 00 02 | DifferentFaces
        ++aa        | ....        | 00 01 | NotTwoTiles
        bbb a+a cbc | ... ... ... | 10 12 | NoPath";
    for [tiles, specials, pair, refusal] in columns(refusals) {
        let mut game = position(tiles, specials, "None");
        let before = game.clone();
        let found = game.take(at(pair), at(&pair[3..])).unwrap_err();
        assert_eq!(format!("{found:?}"), refusal, "{tiles} {specials}");
        assert_eq!(game, before);
    }
    assert!(Refusal::Frozen.to_string().contains("frozen"));
    assert!(Refusal::Locked.to_string().contains("locked"));
}

#[test]
fn each_explosion_costs_a_life_and_ends_the_game_if_none_is_left() {
    for (specials, lives, status) in [
        ("..11....", 1, Status::Playing),
        ("..111...", 0, Status::Playing),
        ("..1111..", 0, Status::OutOfLives),
    ] {
        let mut game = position("aabbccdd", specials, "None");
        game.take(at("00"), at("01")).unwrap();
        assert_eq!((game.lives(), game.status()), (lives, status));
    }
}

#[test]
fn crates_need_not_be_broken() {
    let mut game = position("aa.+", "....", "None");
    game.take(at("00"), at("01")).unwrap();
    assert_eq!(game.status(), Status::Cleared);
}

#[test]
fn a_board_whose_only_pairs_are_frozen_or_locked_has_no_move() {
    assert!(!grid("aabb", "i.i.").has_move());
    assert!(!grid("aa", "lk").has_move());
    assert_eq!(grid("aabb", "i...").moves(), [(at("02"), at("03"))]);

    let mut game = position("cc.abab", "...i..i", "None");
    assert!(game.take(at("00"), at("01")).unwrap().lost_life);
    assert_eq!(marks(game.grid()), "...i..i");
    assert_eq!(game.grid().moves(), [(at("04"), at("05"))]);
}

#[test]
fn a_reshuffle_melts_ice_that_no_order_of_tiles_can_reach() {
    let mut game = position("aa.bb", "...ii", "None");
    let made = game.take(at("00"), at("01")).unwrap();
    assert_eq!(names(&made.effects), "Melted03 Melted04");
    assert_eq!((game.lives(), game.status()), (2, Status::Playing));
}

#[test]
fn a_shuffle_leaves_specials_in_place_and_gives_fuses_new_lengths() {
    let mut game = position("abc+ abcd ddd.", "ik.. .1hl g...", "None");
    game.shuffle().unwrap();
    assert!(game.grid().special(at("11")) != grid("aa", "1.").special(at("00")));
    assert_eq!(
        marks(game.grid()).replace(char::is_numeric, "f"),
        "ik.. .fhl g..."
    );
    assert_eq!(
        picture(game.grid()).replace(char::is_alphabetic, "*"),
        "***+ **** ***."
    );
}

#[test]
fn a_hint_takes_the_firecracker_or_the_move_that_frees_the_ice() {
    for (tiles, specials, hint) in [
        ("aa.bb.cc", "......1.", ["06", "07"]),
        ("aa.aabb", ".....i.", ["03", "04"]),
    ] {
        let mut game = position(tiles, specials, "None");
        let Solution::Found(moves) = game.grid().solve(Shift::None, Grid::USUAL_BUDGET) else {
            panic!("{tiles}")
        };
        let (first, outlook) = game.take_hint(&Solution::Found(moves.clone())).unwrap();
        assert_eq!((first, outlook), (moves[0], Outlook::Clearable));
        assert!(!specials.contains('1') || first == hint.map(at).into());
        for (a, b) in moves {
            game.take(a, b).unwrap();
        }
        assert_eq!((game.status(), game.lives()), (Status::Cleared, 3));
    }
    let doomed = grid("aabb", "1.1.");
    assert_eq!(
        doomed.solve(Shift::None, Grid::USUAL_BUDGET),
        Solution::Impossible
    );
}

#[test]
fn a_match_gives_time_back_up_to_the_limit() {
    let mut game = game("aabbcc", "seconds: 10, seconds_per_match: 3");
    for (passed, pair, left) in [(5, ["00", "01"], 8), (0, ["02", "03"], 10)] {
        game.tick(Duration::from_secs(passed));
        game.take(at(pair[0]), at(pair[1])).unwrap();
        assert_eq!(game.time_left(), Some(Duration::from_secs(left)));
    }
    assert_eq!(game.time_played(), Duration::from_secs(5));
}

#[test]
fn a_check_explains_what_is_wrong_with_the_marks() {
    let flaws = r#"
        ["****"]      | ["l..."]       | there is a lock but no key
        ["**.**"]     | ["...ii"]      | nothing can reach the ice in row 1, column 4
        ["****"]      | ["....i"]      | row 1 of `specials` has 'i' in column 5, where the layout has no tile
        ["****"]      | ["", "g"]      | row 2 of `specials` has 'g' in column 1, where the layout has no tile
        ["**+**"]     | ["..h"]        | in column 3, where the layout has no tile
        ["****"]      | ["I"]          | row 1 of `specials` has 'I' in column 1; use
        ["****"]      | ["klll"]       | the keys cannot all be matched
        ["****"]      | [".iii"]       | some ice never has a match beside it
        [".+..", "+*+.", ".+.*"] | []  | crates shut some tiles in"#;
    for [layout, specials, words] in columns(flaws) {
        let text = format!("(name: \"x\", kinds: 1, layout: {layout},\nspecials: {specials})");
        let problems = super::check(text.as_bytes());
        assert!(
            problems.len() == 1 && problems[0].contains(words),
            "{problems:?}"
        );
        assert_eq!(problems[0].starts_with("2:"), specials != "[]");
    }
    let no_clock = super::check(br#"(name: "x", layout: ["aa"], seconds_per_match: 1)"#);
    assert!(no_clock[0].contains("needs `seconds`"));
}

#[test]
fn a_game_with_specials_is_saved_with_nothing_lost() {
    let fields =
        r#"kinds: 4, specials: ["k..ii..g", ".l.f..lh"], seconds: 40, seconds_per_match: 2"#;
    let level = level("**+**+** ********", fields);
    let mut game = Game::new(&level, 3).unwrap().with_combo_items();
    let (a, b) = game.grid().moves()[0];
    game.tick(Duration::from_secs(9));
    game.take(a, b).unwrap();
    let saved = ron::to_string(&(&level, &game)).unwrap();
    assert_eq!(ron::from_str(&saved), Ok((level, game)));
}
