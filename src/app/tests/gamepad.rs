//! A gamepad and a screen reader, on the interface as Bevy lays it out.

use std::collections::BTreeSet;

use accesskit::{Action, Role as Kind};
use bevy::{
    a11y::{AccessibilityNode, ActionRequest},
    input::gamepad::{
        GamepadConnection, GamepadConnectionEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
    },
    input_focus::InputFocus,
    prelude::*,
};
use lian_ui::Controls;

use super::{Lian, screens::visit_screens};

impl Lian {
    pub(super) fn plug_in_gamepad(&mut self) -> Entity {
        let gamepad = self.world().spawn_empty().id();
        let connection = GamepadConnection::Connected {
            name: "Pad".into(),
            vendor_id: None,
            product_id: None,
        };
        self.world()
            .write_message(GamepadConnectionEvent::new(gamepad, connection));
        self.settle();
        gamepad
    }

    pub(super) fn push(&mut self, gamepad: Entity, buttons: &[GamepadButton]) {
        for &button in buttons {
            for value in [1.0, 0.0] {
                self.world().write_message(RawGamepadEvent::from(
                    RawGamepadButtonChangedEvent::new(gamepad, button, value),
                ));
                self.app.update();
            }
            self.settle();
        }
    }

    pub(super) fn focused(&self) -> Entity {
        self.app.world().resource::<InputFocus>().get().unwrap()
    }

    fn ask_as_screen_reader(&mut self, entity: Entity, action: Action) {
        let request = accesskit::ActionRequest {
            action,
            target_tree: accesskit::TreeId::ROOT,
            target_node: accesskit::NodeId(entity.to_bits()),
            data: None,
        };
        self.world().write_message(ActionRequest(request));
        self.settle();
    }
}

#[test]
fn a_gamepad_sets_a_slider_and_plays_a_move() {
    use GamepadButton::{DPadLeft, DPadRight, East, RightTrigger, South};

    let mut lian = Lian::with_layout();
    let gamepad = lian.plug_in_gamepad();
    let go_to = |lian: &mut Lian, target: Entity| {
        let found = (0..40).any(|_| {
            lian.focused() == target || {
                lian.push(gamepad, &[RightTrigger]);
                false
            }
        });
        assert!(found);
    };
    let settings = lian.button("Settings");
    go_to(&mut lian, settings);
    lian.push(gamepad, &[South]);
    let slider = lian.slider();
    go_to(&mut lian, slider);
    lian.push(gamepad, &[DPadLeft, DPadLeft]);
    assert_eq!(lian.music_percent(), 60);

    lian.push(gamepad, &[East, DPadRight, South, South]);
    assert_eq!(lian.screen(), "Gomoku");
    lian.push(gamepad, &[DPadRight, DPadRight, South]);
    assert_eq!(lian.gomoku().moves()[0].point, "i8".parse().ok());
}

#[test]
fn on_every_screen_a_gamepad_reaches_every_control_and_each_has_a_role_and_a_name() {
    visit_screens(Lian::with_layout, |lian, screen| {
        let controls = lian.world().resource::<Controls>().0.clone();
        let mut unreached = BTreeSet::new();
        for (entity, control) in controls {
            let node = lian.world().get::<AccessibilityNode>(entity).unwrap();
            if node.is_hidden() || matches!(control.role, lian_ui::Role::ScrollBar) {
                continue;
            }
            let name = node.label().unwrap_or_default();
            assert!(
                name.chars().any(char::is_alphanumeric),
                "a {:?} on {screen} is called {name:?}",
                node.role()
            );
            assert_ne!(node.role(), Kind::GenericContainer, "{name} on {screen}");
            if control.enabled && control.focusable {
                unreached.insert(entity);
            }
        }
        let gamepad = lian.plug_in_gamepad();
        for _ in 0..2 * unreached.len() {
            if unreached.is_empty() {
                break;
            }
            lian.push(gamepad, &[GamepadButton::RightTrigger]);
            unreached.remove(&lian.focused());
        }
        assert_eq!(unreached.len(), 0, "on {screen}");
    });
}

#[test]
fn a_screen_reader_presses_a_button_and_moves_a_slider() {
    let mut lian = Lian::with_layout();
    let settings = lian.button("Settings");
    lian.ask_as_screen_reader(settings, Action::Click);
    let slider = lian.slider();
    lian.ask_as_screen_reader(slider, Action::Increment);
    assert_eq!(lian.music_percent(), 75);
    let node = lian.world().get::<AccessibilityNode>(slider).unwrap();
    assert_eq!(
        (node.role(), node.label(), node.numeric_value()),
        (Kind::Slider, Some("Music"), Some(0.75))
    );
}
