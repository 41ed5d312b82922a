//! The screen where two people each pick a device, and then battle or share a board.

use bevy::prelude::*;
use lian_content::{Hue, Library, Theme};
use lian_tiles::battle::{Handicap, Seat};

use super::{
    TWO_PLAYERS,
    referee::{self, Contender},
};
use crate::app::{
    platform::players::{Animal, Players},
    play::{
        battle::{levels::BattleChoice, parts::handicap_stepper},
        icons::player_picture,
        tiles::{
            messages::{OpenCampaign, OpenRelaxed},
            together::Together,
        },
    },
    shell::{devices::Device, prelude::*},
};

const DEFAULT_DEVICES: [Device; 2] = [Device::LeftKeys, Device::Mouse];
/// More gamepads than this would not fit on the screen, and two people need only two.
const MOST_GAMEPADS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>()
        .init_resource::<PluggedIn>()
        .add_screen(TWO_PLAYERS, view)
        .add_systems(Update, follow_gamepads.run_if(in_state(TWO_PLAYERS)));
}

#[derive(Resource, Clone)]
struct Form {
    devices: [Device; 2],
    handicaps: [Handicap; 2],
    /// The place of the second person among the computer's other players.
    second: usize,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            devices: DEFAULT_DEVICES,
            handicaps: default(),
            second: 0,
        }
    }
}

/// The gamepads that can be picked.
#[derive(Resource, Default, PartialEq)]
struct PluggedIn(Vec<Entity>);

impl Form {
    /// Taking the other's device gives them one's own. Only a touch screen can serve both.
    fn pick(&mut self, side: usize, device: Device) {
        if self.devices[1 - side] == device && device != Device::Touch {
            self.devices[1 - side] = self.devices[side];
        }
        self.devices[side] = device;
    }

    /// The name and the picture of each side. The first is the player whose turn it is at this computer.
    fn people(&self, players: &Players, locale: &Locale) -> [(String, Animal); 2] {
        let others = Vec::from_iter(players.all.iter().filter(|it| it.id != players.current));
        let second = others.get(self.second % others.len().max(1));
        let spare = Animal::ALL[usize::from(players.current().picture == Animal::ALL[0])];
        [
            (Some(players.current()), "player-first"),
            (second.copied(), "player-second"),
        ]
        .map(|(player, unnamed)| {
            let name = player
                .map(|it| it.name.clone())
                .filter(|name| !name.trim().is_empty());
            (
                name.unwrap_or_else(|| t!(locale, unnamed)),
                player.map_or(spare, |it| it.picture),
            )
        })
    }
}

/// A gamepad that is pulled out gives way to a device that every computer has.
fn follow_gamepads(
    gamepads: Query<Entity, With<Gamepad>>,
    mut plugged: ResMut<PluggedIn>,
    mut form: ResMut<Form>,
) {
    let mut present = Vec::from_iter(&gamepads);
    present.sort_by_key(|gamepad| gamepad.index());
    present.truncate(MOST_GAMEPADS);
    for side in 0..2 {
        if matches!(form.devices[side], Device::Gamepad(gamepad) if !present.contains(&gamepad)) {
            let other = form.devices[1 - side];
            form.devices[side] = DEFAULT_DEVICES[usize::from(other == DEFAULT_DEVICES[0])];
        }
    }
    plugged.set_if_neq(PluggedIn(present));
}

fn start(form: Res<Form>, players: Res<Players>, locale: Res<Locale>, mut commands: Commands) {
    let people = form.people(&players, &locale).into_iter().enumerate();
    let contenders = people.map(|(side, (name, picture))| Contender {
        name,
        seat: Seat {
            handicap: form.handicaps[side],
            ..default()
        },
        picture: Some(picture),
        device: Some(form.devices[side]),
    });
    commands.run_with(referee::start, Vec::from_iter(contenders));
}

fn device_buttons(locale: &Locale, form: &Form, plugged: &PluggedIn, side: usize) -> View {
    let usual = [
        Device::Mouse,
        Device::Touch,
        Device::LeftKeys,
        Device::RightKeys,
    ];
    let usual = usual.map(|device| {
        (
            device,
            variant(locale, "device", device),
            format!("{device:?}").to_lowercase(),
        )
    });
    let gamepads = plugged
        .0
        .iter()
        .zip(1..)
        .map(|(&gamepad, number): (_, u32)| {
            (
                Device::Gamepad(gamepad),
                t!(locale, "device-gamepad", number = number),
                "gamepad".into(),
            )
        });
    let option = |(device, label, name): (Device, String, String)| {
        let icon = drawing(&format!("devices/{name}"), Vec2::splat(44.0));
        let face = column(0.0)
            .centred()
            .children([icon, text(Type::Small, label).ink(Hue::Ink).unbroken()]);
        let pick = edit(move |form: &mut Form| form.pick(side, device));
        snug(
            button_with([face])
                .chosen(form.devices[side] == device)
                .on(pick),
        )
    };
    let how = form.devices[side].how_to_play(locale);
    let options = grid(XS, 4, usual.into_iter().chain(gamepads).map(option));
    column(XS).children([options, text(Type::Small, how).unbroken().clipped()])
}

fn view(
    (form, choice, plugged): (Res<Form>, Res<BattleChoice>, Res<PluggedIn>),
    (players, library): (Res<Players>, Res<Library>),
    (locale, theme): (Res<Locale>, Res<Theme>),
) -> Option<View> {
    let (_, level) = choice.level(&library)?;
    let person = |(side, (name, picture)): (usize, (String, Animal))| {
        let other = (side == 1 && players.all.len() > 2).then(|| {
            button(t!(locale, "someone-else")).on(edit(|form: &mut Form| form.second += 1))
        });
        let heading = row(S).children([
            player_picture(picture, 40.0),
            text(Type::Heading, name).unbroken().clipped().grow(),
        ]);
        let handicap = set(move |form: &mut Form, handicap| form.handicaps[side] = handicap);
        let handicap = handicap_stepper(&locale, level, form.handicaps[side], handicap);
        well(S).children([
            heading.child(other),
            device_buttons(&locale, &form, &plugged, side),
            handicap,
        ])
    };
    let people = equal_row(
        M,
        form.people(&players, &locale)
            .into_iter()
            .enumerate()
            .map(person),
    );
    let choices = equal_row(
        M,
        [
            choice.level_button(&locale, &theme, &library)?,
            row(0.0).child(choice.attacks_switch(&locale).grow()),
        ],
    );
    let battle = command(&locale, "start-battle", &["G"])
        .primary()
        .on(start)
        .height(46.0);
    // A touch screen cannot tell whose finger is whose.
    let can_share = form.devices[0] != form.devices[1];
    let share = |label, keys, open: Callback| {
        command(&locale, label, keys)
            .enabled(can_share)
            .on(insert(Together(form.devices)).then(open))
    };
    let together = row(S).children([
        text(
            Type::Body,
            t!(
                locale,
                if can_share {
                    "together-text"
                } else {
                    "together-needs-two"
                }
            ),
        )
        .grow(),
        share("relaxed", &["X"], send(OpenRelaxed)),
        share("campaign", &["C"], send(OpenCampaign)),
    ]);
    Some(page(
        &locale,
        "tiles-for-two",
        860.0,
        [column(M).children([people, choices, battle, divider(), together])],
    ))
}
