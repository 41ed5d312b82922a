//! The level editor.

use bevy::math::IVec2;

use super::Lian;

#[test]
fn a_level_is_drawn_judged_played_and_saved_into_the_players_mod() {
    let mut lian = Lian::new();
    lian.press("Level editor");
    lian.press("Wall");
    lian.click_cell(IVec2::new(1, 1));
    lian.expect("It has 47 tiles");
    lian.press("Undo");
    lian.press("Mirror ↔");
    lian.press("Mirror ↕");
    lian.click_cell(IVec2::new(1, 1));
    lian.press("Details");
    lian.type_in_field(1, "../Four \"Walls\"");
    lian.press("OK");
    lian.expect("It can be cleared");

    lian.press("Play");
    lian.take(&lian.tiles().grid().moves()[..1]);
    lian.expect("21 pairs left");
    lian.press("Editor");
    lian.reopen();
    assert!(!lian.words().contains("Continue"));
    lian.press("Level editor");
    lian.press("New");
    lian.expect("Discard your changes?");
    lian.press("Cancel");
    lian.press("Save");
    assert!(
        lian.file("data/mods/my-levels/levels/four-walls.ron")
            .contains("\n        \"*#****#*\",\n        \"********\",\n")
    );
    lian.press("Menu");
    lian.open_loose_levels();
    assert!(lian.find_button("1. ../Four").is_some());
}

#[test]
fn a_built_in_level_is_opened_and_saved_as_a_copy() {
    let mut lian = Lian::new();
    lian.press("Level editor");
    lian.press("Open");
    lian.press("Abacus");
    lian.press("Set face");
    lian.press("Save");
    assert!(
        lian.file("data/mods/my-levels/levels/abacus-2.ron")
            .contains("shift: Left")
    );
}

#[test]
fn a_level_whose_file_has_an_unusual_name_is_saved_there_and_its_comments_are_kept() {
    let level = |name: &str| format!("(name: {name:?}, layout: [\"**\"], kinds: 1)");
    let (unusual, usual) = (
        "data/mods/my-levels/levels/A B.ron",
        "data/mods/my-levels/levels/a-b.ron",
    );
    let written = level("Spaced") + " // Mine.";
    let mut lian = Lian::with_files("en", &[(unusual, &written), (usual, &level("Other"))]);
    ["Level editor", "Open", "Spaced", "Save"]
        .into_iter()
        .for_each(|label| lian.press(label));
    assert_eq!(lian.file(usual), level("Other"));
    assert!(lian.file(unusual).contains("version: "));
    assert_eq!(lian.file("data/removed-mods/A B.ron"), written);
}

#[test]
fn another_mods_level_is_not_saved_over_the_players_own_of_that_name() {
    let level = |name: &str| format!("(name: {name:?}, layout: [\"aa\"])");
    let own = "data/mods/my-levels/levels/advanced.ron";
    let mut lian = Lian::with_files(
        "en",
        &[
            (own, &level("Mine")),
            ("data/mods/other/levels/advanced.ron", &level("Theirs")),
        ],
    );
    for label in ["Level editor", "Open", "Theirs", "Save"] {
        lian.press(label);
    }
    assert_eq!(lian.file(own), level("Mine"));
    assert!(
        lian.file("data/mods/my-levels/levels/theirs.ron")
            .contains("Theirs")
    );
}

#[test]
fn levels_get_a_look_and_are_ordered_into_the_campaign_of_a_chosen_mod() {
    let written = r#"// By hand.
        (name: "Trip", chapters: [(name: "Day 1", idea: "Kept", levels: ["a"])])"#;
    let mut lian = Lian::with_files(
        "en",
        &[
            ("data/mods/trip/campaigns/a.ron", written),
            (
                "data/mods/trip/levels/a.ron",
                r#"(name: "Old", layout: ["aa"])"#,
            ),
        ],
    );
    for label in ["Level editor", "Details", "trip", "OK", "Look", "›", "OK"] {
        lian.press(label);
    }
    assert_eq!(lian.look()[0], "Lamplight");
    lian.press("Save");
    let level = lian.file("data/mods/trip/levels/my-level.ron");
    assert!(
        level.contains("version: 2") && level.contains(r#"theme: "dark""#),
        "{level}"
    );

    lian.press_all(&["Campaign", "+", "↑", "Done", "Back", "Campaign"]);
    lian.press("Trip");
    lian.expect("Kept");
    assert!(
        ["1. My level", "2. Old"]
            .iter()
            .all(|level| lian.find_button(level).is_some())
    );
    assert_eq!(lian.file("data/removed-mods/trip-files/a.ron"), written);
}
