//! Every screen with long content, in both languages and in a small, an upright and a large window.

mod content;
mod faults;
mod scrolling;

use bevy::prelude::*;
use lian_net::Request;

use self::content::{HUNDRED_MOVES, Visitors};
use super::{Lian, screens::visit_screens};
use crate::app::shell::language::{self, ForcedLanguage};

/// The buttons to press, in order, to reach tabs and dialogs. A screen itself is tested without an
/// entry here.
const FURTHER: [(&str, &[&str]); 16] = [
    ("Achievements", &["Rewards", "Statistics"]),
    ("Battle", &["Pause"]),
    ("Birds", &["Beginner"]),
    ("Editor", &["Details", "OK", "Look", "OK", "Open"]),
    ("Gomoku", &["More", "Analysis", "Resign", "Resign"]),
    (
        "Help",
        &["Special", "Gomoku", "Renju fouls", "Openings", "Keyboard"],
    ),
    ("Lobby", &["Tile battle", "Any opponent"]),
    ("Members", &["Add by name"]),
    ("Tournaments", &["New tournament", "Tile battle"]),
    (
        "Tournament",
        &["Players", "OK", "Tie-breaks", "OK", "Result"],
    ),
    ("Mods", &["Remove", "Cancel", "Notes"]),
    (
        "Maker",
        &[
            "Look",
            "Cloth|",
            "Music",
            "Levels",
            "Make 12",
            "Add a chapter",
            "Card",
        ],
    ),
    (
        "Replay",
        &[
            "Review",
            "Analysis",
            "Study room",
            "Comment",
            "Explore",
            "Solve",
            "Save as a puzzle",
            "Cancel",
            "Review",
            "Play on",
        ],
    ),
    ("Players", &["Add a player"]),
    ("Settings", &["Theme", "OK", "Tile faces"]),
    ("Tiles", &["Pause", "End the game", "End it"]),
];

impl Lian {
    fn resize(&mut self, width: f32, height: f32) {
        let window = self.window();
        self.world()
            .get_mut::<Window>(window)
            .unwrap()
            .resolution
            .set(width, height);
        self.world().write_message(bevy::window::WindowResized {
            window,
            width,
            height,
        });
        self.settle();
    }

    fn speak(&mut self, code: &str) {
        self.world()
            .insert_resource(ForcedLanguage(Some(code.into())));
        self.run(language::follow_choice());
    }

    /// The layout faults of the current screen, in each language and window size. Leaves the
    /// language set to English.
    fn faults_everywhere(&mut self, place: &str) -> Vec<String> {
        let mut found = Vec::new();
        for code in ["zh", "en"] {
            self.speak(code);
            for (width, height) in [(800.0, 600.0), (800.0, 1280.0), (1920.0, 1080.0)] {
                self.resize(width, height);
                let faults = faults::of(self).into_iter().take(5);
                found.extend(
                    faults.map(|fault| format!("{place}, {code}, {width}×{height}: {fault}")),
                );
            }
        }
        found
    }
}

#[test]
fn on_every_screen_each_control_can_be_reached_and_no_text_overflows() {
    let mut found = Vec::new();
    visit_screens(Lian::with_long_content, |lian, screen| {
        let mut visitors = Visitors::default();
        match screen {
            "Gomoku" => lian.click(&HUNDRED_MOVES),
            "Lobby" => visitors.open_rooms(lian),
            "Maker" => lian.add_photos(40),
            "Replay" => ["Back", "1|"]
                .into_iter()
                .for_each(|label| lian.press(label)),
            "Member" | "Members" | "Tournament" | "Tournaments" | "Wall" => {
                visitors.hold_tournament(lian)
            }
            "Room" => visitors.play_and_chat(lian),
            _ => {}
        }
        found.extend(lian.faults_everywhere(screen));
        let further = FURTHER.iter().filter(|(name, _)| *name == screen);
        for label in further.flat_map(|(_, labels)| *labels) {
            lian.press(label);
            found.extend(lian.faults_everywhere(&format!("{screen} after {label}")));
        }
    });
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_battle_fits_with_the_most_rivals_and_the_longest_names() {
    let _turn = super::online::turn();
    let (mut lian, mut visitors) = (Lian::with_long_content(), Visitors::default());
    lian.press_all(&["Play together", "Host on this computer"]);
    lian.until("Tile battle");
    lian.press_all(&["Tile battle", "Two teams", "Open the room"]);
    visitors.join_battle(&mut lian);
    let mut found = lian.faults_everywhere("four seats");
    lian.press_all(&["Seat Kingfisher", "Seat Phoenix"]);
    lian.until("Phoenix (computer)");
    found.extend(lian.faults_everywhere("six seats"));
    visitors.send(&Request::Ready);
    lian.press("I am ready");
    lian.until("Match four pairs");
    found.extend(lian.faults_everywhere("the battle"));
    assert!(found.is_empty(), "{}", found.join("\n"));

    let mut lian = Lian::with_long_content();
    lian.press_all(&["Battle the birds", "Phoenix", "3 birds", "Start the battle"]);
    lian.wait(200);
    assert_eq!(lian.faults_everywhere("the results"), [""; 0]);
}

#[test]
fn a_control_out_of_reach_and_text_that_overflows_are_found() {
    use crate::app::shell::prelude::*;

    fn broken(app: &mut App) {
        app.add_screen(Screen::HOME, || {
            let buttons = (0..40).map(|number| button(format!("Button {number}")).on(|| {}));
            let narrow = row(0.0)
                .width(20.0)
                .child(text(Type::Body, "Far too wide").unbroken());
            overlay().child(narrow).child(column(S).children(buttons))
        });
    }
    let mut lian =
        Lian::start(|folder| super::game(super::headless_bevy(), &[broken], folder, "en"));
    let found = faults::of(&mut lian).join("\n");
    assert!(
        found.contains("Far too wide") && found.contains("Button 39"),
        "{found}"
    );
    assert!(!found.contains("Button 3\""), "{found}");
}

#[test]
fn in_an_upright_window_the_tiles_take_most_of_the_width_with_the_items_below() {
    let mut lian = Lian::with_layout();
    lian.resize(800.0, 1280.0);
    lian.press("Advanced");
    let cell = lian.board::<crate::board::BoardGeometry>().cell_size();
    assert!(12.0 * cell.x >= 0.8 * 800.0, "{cell}");
    let hint = lian.button("Hint");
    assert!(faults::rect(lian.app.world(), hint).min.y > 640.0 + 5.0 * cell.y);
}

#[test]
fn keys_show_on_the_buttons_only_while_the_keyboard_is_in_use() {
    use bevy::input::keyboard::Key;

    let mut lian = Lian::with_layout();
    let shown = |lian: &mut Lian| {
        let mut boxes = lian.world().query::<(&lian_ui::Skin, &Visibility)>();
        let mut hints = boxes
            .iter(lian.app.world())
            .filter(|(skin, _)| **skin == lian_ui::Skin::KeyHint);
        hints.any(|(_, visibility)| visibility != Visibility::Hidden)
    };
    assert!(!shown(&mut lian));
    lian.key(KeyCode::Tab, Key::Tab);
    assert!(shown(&mut lian));
    lian.queue_click(Vec2::ONE, MouseButton::Left);
    lian.settle();
    assert!(!shown(&mut lian));
}
