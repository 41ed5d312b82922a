//! The default look, the chapters' scenery and the rewards.

use lian_content::{Library, Part, Theme, artwork::Artwork};

use super::Lian;
use crate::app::shell::illustrations::illustration;

impl Lian {
    fn artwork(&mut self, part: Part) -> Artwork {
        self.world().resource::<Theme>().artwork(part).clone()
    }

    fn shows_first_landscape(&mut self) -> bool {
        let backdrop = self.artwork(Part::Backdrop);
        let campaign = self
            .world()
            .resource::<Library>()
            .campaigns
            .get("garden-to-summit");
        campaign.unwrap().chapters[0].landscape == Some(backdrop)
    }
}

#[test]
fn a_chapters_scenery_gives_way_to_a_chosen_theme_and_to_a_mods_light_theme() {
    let cases: [(&[_], _, _); 3] = [
        (&[], ["Spring Garden", "Chinese Life"], true),
        (
            &[("data/settings.ron", r#"(theme: "dark")"#)],
            ["Lamplight", "Chinese Life"],
            false,
        ),
        (
            &[
                ("themes/light.ron", r#"(name: "Mine")"#),
                ("tilesets/garden.ron", r#"(name: "Own", faces: ["🍎"])"#),
            ],
            ["Mine", "Own"],
            false,
        ),
    ];
    for (files, look, has_scenery) in cases {
        let mut lian = Lian::with_files("en", files);
        lian.press_all(&["Campaign", "From Garden"]);
        assert!(lian.shows_first_landscape());
        lian.press("1. ");
        assert_eq!(lian.look()[..2], look);
        assert_eq!(lian.shows_first_landscape(), has_scenery);
    }
}

#[test]
fn a_reward_is_shown_on_the_results_card_and_used_from_there() {
    let progress = r#"(levels: {"first-leaves": (stars: 3, score: 9)})"#;
    let mut lian = Lian::with_files("en", &[("data/progress.ron", progress)]);
    lian.press_all(&["Campaign", "From Garden", "2. "]);
    lian.clear_board();
    lian.expect("Porcelain tile backs");
    lian.press_all(&["Use it", "Play again"]);
    lian.clear_board();
    lian.expect("3 ★ more for a reward: Plum blossom");
    lian.reopen();
    assert_eq!(
        lian.artwork(Part::TileBack),
        illustration("rewards/back-porcelain")
    );
}

#[test]
fn a_road_outside_its_picture_is_a_problem_with_the_campaign() {
    let campaign = r#"(name: "C", chapters: [(name: "A", road: [(20, 150)], levels: ["well"])])"#;
    Lian::with_files("en", &[("campaigns/c.ron", campaign)]).expect("two numbers from 0 to 100");
}
