//! The mouse and touch, on the interface as Bevy lays it out.

use bevy::{
    input::{ButtonState, keyboard::Key, mouse::MouseButtonInput, touch::TouchPhase},
    prelude::*,
};
use lian_content::art::gomoku::cell;
use lian_ui::{Controls, Role};

use super::Lian;
use crate::{app::shell::settings::Settings, board::BoardGeometry};

impl Lian {
    fn place_of(&self, entity: Entity) -> Vec2 {
        self.app
            .world()
            .get::<UiGlobalTransform>(entity)
            .unwrap()
            .translation
    }

    #[track_caller]
    fn place_of_button(&mut self, label: &str) -> Vec2 {
        let button = self.button(label);
        self.place_of(button)
    }

    fn place_of_cell(&mut self, cell: Vec2) -> Vec2 {
        let place = self.board::<Transform>().translation.truncate()
            + self.board::<BoardGeometry>().position(cell.as_ivec2());
        let window = self.window();
        self.world().get::<Window>(window).unwrap().size() / 2.0 + place * Vec2::new(1.0, -1.0)
    }

    fn place_of_point(&mut self, point: &str) -> Vec2 {
        self.place_of_cell(cell(point.parse().unwrap(), self.gomoku().board().size()))
    }

    /// Queues a click, as the window would between two frames.
    pub(super) fn queue_click(&mut self, position: Vec2, button: MouseButton) {
        let window = self.window();
        self.queue(CursorMoved {
            window,
            position,
            delta: None,
        });
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.queue(MouseButtonInput {
                button,
                state,
                window,
            });
        }
    }

    /// Drags a finger through `places`, from the first to the last.
    pub(super) fn swipe(&mut self, places: &[Vec2]) {
        let window = self.window();
        let moves = places[1..].iter().map(|&place| (TouchPhase::Moved, place));
        let phases = [(TouchPhase::Started, places[0])]
            .into_iter()
            .chain(moves)
            .chain([(TouchPhase::Ended, places[places.len() - 1])]);
        for (phase, position) in phases {
            self.queue(TouchInput {
                phase,
                position,
                window,
                force: None,
                id: 7,
            });
            self.app.update();
        }
        self.settle();
    }

    #[track_caller]
    fn tap(&mut self, label: &str) {
        let place = self.place_of_button(label);
        self.swipe(&[place]);
    }

    pub(super) fn slider(&self) -> Entity {
        let controls = &self.app.world().resource::<Controls>().0;
        controls
            .iter()
            .find(|(_, control)| matches!(control.role, Role::Slider(..)))
            .unwrap()
            .0
    }

    pub(super) fn music_percent(&self) -> u8 {
        self.app.world().resource::<Settings>().music.percent
    }
}

#[test]
fn clicks_and_keys_that_arrive_within_one_frame_all_count() {
    let mut lian = Lian::with_layout();
    lian.press("Two players, 15");
    let places = ["h8", "i9", "j10", "a1"].map(|point| lian.place_of_point(point));
    lian.click("c3");
    let undo = lian.place_of_button("Undo");
    for place in [undo].into_iter().chain(places).chain([undo; 3]) {
        lian.queue_click(place, MouseButton::Left);
    }
    (0..2).for_each(|_| lian.queue_key(KeyCode::KeyY, Key::Character("y".into())));
    (0..5).for_each(|_| lian.settle());
    let moves: Vec<_> = lian
        .gomoku()
        .moves()
        .iter()
        .map(|made| made.point.unwrap().to_string())
        .collect();
    assert_eq!(moves, ["h8", "i9", "j10"]);
}

#[test]
fn each_key_within_one_frame_acts_on_the_screen_that_the_previous_key_opened() {
    let mut lian = Lian::with_layout();
    for (code, key) in [
        (KeyCode::KeyS, Key::Character("s".into())),
        (KeyCode::Escape, Key::Escape),
        (KeyCode::KeyA, Key::Character("a".into())),
    ] {
        lian.queue_key(code, key);
    }
    lian.settle();
    assert_eq!(lian.screen(), "About");
}

#[test]
fn only_the_left_button_presses_controls_and_never_under_a_dialog() {
    let mut lian = Lian::with_layout();
    let beginner = lian.place_of_button("Beginner");
    lian.queue_click(beginner, MouseButton::Right);
    lian.settle();
    assert_eq!(lian.screen(), "TilesMenu");
    lian.queue_click(beginner, MouseButton::Left);
    lian.settle();
    let menu = lian.place_of_button("Menu");
    lian.press("Restart");
    lian.queue_click(menu, MouseButton::Left);
    lian.settle();
    assert_eq!(lian.screen(), "Tiles");
}

#[test]
fn the_right_button_moves_no_slider() {
    let mut lian = Lian::with_layout();
    lian.press("Settings");
    let middle = lian.place_of(lian.slider());
    for (button, percent) in [(MouseButton::Right, 70), (MouseButton::Left, 50)] {
        lian.queue_click(middle, button);
        lian.settle();
        assert_eq!(lian.music_percent(), percent);
    }
}

#[test]
fn enter_presses_with_shift_still_down_and_space_does_not() {
    let mut lian = Lian::with_layout();
    lian.key(KeyCode::ShiftLeft, Key::Shift);
    lian.key(KeyCode::Space, Key::Space);
    assert_eq!(lian.screen(), "Menu");
    lian.key(KeyCode::Enter, Key::Enter);
    assert_eq!(lian.screen(), "TilesMenu");
}

#[test]
fn an_arrow_with_nothing_beside_the_focus_leaves_it_there() {
    let mut lian = Lian::with_layout();
    lian.press("Beginner");
    lian.press("Pause");
    lian.key(KeyCode::ArrowRight, Key::ArrowRight);
    let resume = lian.button("Resume");
    assert_eq!(lian.focused(), resume);
}

#[test]
fn a_finger_presses_buttons_drags_a_slider_and_plays() {
    let mut lian = Lian::with_layout();
    lian.tap("Settings");
    let middle = lian.place_of(lian.slider());
    lian.swipe(&[middle]);
    assert_eq!(lian.music_percent(), 50);
    lian.swipe(&[middle, middle + Vec2::X * 20.0, middle + Vec2::X * 400.0]);
    assert_eq!(lian.music_percent(), 100);

    lian.tap("Back");
    lian.tap("Two players, 15");
    let centre = lian.place_of_point("h8");
    lian.swipe(&[centre]);
    lian.expect("White to move");
}

#[test]
fn a_finger_paints_a_stroke_that_is_undone_in_one_step() {
    let mut lian = Lian::with_layout();
    lian.tap("Level editor");
    lian.tap("Wall");
    let stroke = [1.0, 2.0, 3.0].map(|column| lian.place_of_cell(Vec2::new(column, 1.0)));
    lian.swipe(&stroke);
    lian.expect("It has 45 tiles");
    lian.tap("Undo");
    lian.expect("It can be cleared");
}

#[test]
fn the_chat_follows_its_end_until_a_finger_scrolls_it_back() {
    let _turn = super::online::turn();
    let mut lian = Lian::with_layout();
    for label in [
        "Play together",
        "Host on this computer",
        "Open the room",
        "Send",
    ] {
        lian.until(label);
        lian.tap(label);
    }
    let say = |lian: &mut Lian, words: &str| {
        lian.type_in(words);
        lian.tap("Send");
        lian.until(&format!("“{words}”"));
    };
    let place_of_line = |lian: &mut Lian, words: &str| {
        let mut lines = lian.world().query::<(&Text, &UiGlobalTransform)>();
        let (_, place) = lines
            .iter(lian.world())
            .find(|(text, _)| text.contains(words))
            .unwrap();
        place.translation
    };
    (0..30).for_each(|number| say(&mut lian, &format!("line {number}")));
    let end = place_of_line(&mut lian, "line 29");
    say(&mut lian, "latest");
    assert!(
        place_of_line(&mut lian, "latest").distance(end) < 30.0
            && end.y < lian.place_of_button("Send").y
    );
    let log = end - Vec2::Y * 80.0;
    lian.swipe(&[log, log + Vec2::Y * 25.0, log + Vec2::Y * 60.0]);
    let held = place_of_line(&mut lian, "latest");
    say(&mut lian, "later still");
    assert!(held.y > end.y + 50.0 && held == place_of_line(&mut lian, "latest"));
}
