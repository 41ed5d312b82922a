//! A list, scrolled with each device.

use bevy::{
    input::{
        keyboard::Key,
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
};
use lian_ui::{Controls, Role};

use super::{super::Lian, faults::rect};

/// The list of puzzle books, and its scroll bar.
fn books() -> (Lian, Entity, Entity) {
    let mut lian = Lian::with_long_content();
    lian.press("Puzzles");
    let book = lian.button("Forks");
    let list = lian.world().get::<ChildOf>(book).unwrap().parent();
    let bar = *lian.world().get::<Children>(list).unwrap().last().unwrap();
    (lian, list, bar)
}

fn position(lian: &mut Lian, list: Entity) -> f32 {
    lian.world().get::<ScrollPosition>(list).unwrap().y
}

#[test]
fn the_wheel_a_finger_and_the_bar_scroll_a_list_and_a_drag_presses_nothing() {
    let (mut lian, list, bar) = books();
    let (middle, window) = (rect(lian.world(), list).center(), lian.window());
    assert_eq!(
        lian.world().get::<Visibility>(bar),
        Some(&Visibility::Inherited)
    );
    lian.queue(CursorMoved {
        window,
        position: middle,
        delta: None,
    });
    lian.settle();
    lian.queue(MouseWheel {
        unit: MouseScrollUnit::Line,
        x: 0.0,
        y: -2.0,
        window,
        phase: TouchPhase::Moved,
    });
    lian.settle();
    assert_eq!(position(&mut lian, list), 96.0);

    lian.swipe(&[middle, middle - Vec2::Y * 30.0, middle - Vec2::Y * 60.0]);
    assert_eq!(position(&mut lian, list), 156.0);
    assert!(
        !lian.folder.path().join("data/puzzles.ron").exists(),
        "a book was opened"
    );

    let thumb = lian.world().get::<Children>(bar).unwrap()[0];
    let thumb = rect(lian.world(), thumb).center();
    lian.swipe(&[thumb, thumb + Vec2::Y * 20.0, thumb + Vec2::Y * 340.0]);
    assert!(position(&mut lian, list) > 1500.0);
}

#[test]
fn the_focus_goes_through_a_whole_list_and_stays_in_sight() {
    let (mut lian, list, _) = books();
    let books = lian.world().get::<Children>(list).unwrap().to_vec();
    lian.world()
        .insert_resource(bevy::input_focus::InputFocus::from_entity(books[0]));
    let gamepad = lian.plug_in_gamepad();
    for &book in &books[1..books.len() - 1] {
        lian.push(gamepad, &[GamepadButton::DPadDown]);
        assert_eq!(lian.focused(), book);
        assert!(rect(lian.world(), list).contains(rect(lian.world(), book).center()));
    }
    let end = position(&mut lian, list);
    lian.push(gamepad, &[GamepadButton::LeftTrigger2]);
    assert!((end - position(&mut lian, list) - 0.9 * 306.0).abs() < 0.1);
}

#[test]
fn keys_on_the_bar_of_a_long_list_reach_its_last_row() {
    let mut lian = Lian::with_long_content();
    lian.press("Game records");
    assert!(!lian.words().contains("|40|"));
    let controls = lian.world().resource::<Controls>().0.clone();
    let (bar, _) = controls
        .iter()
        .find(|(_, control)| matches!(control.role, Role::ScrollBar))
        .unwrap();
    lian.world()
        .insert_resource(bevy::input_focus::InputFocus::from_entity(*bar));
    lian.key(KeyCode::End, Key::End);
    lian.press("40|");
    assert_eq!(lian.screen(), "Replay");
    lian.press("Back");
    lian.expect("|40|");
}
