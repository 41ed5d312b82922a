//! The dialog that adds a player, changes a player's name and picture, or removes a player.

use bevy::prelude::*;
use lian_content::Hue;

use super::{PLAYERS, name_of, switch_to, use_name};
use crate::app::{
    platform::{
        players::{Animal, Player, Players},
        store::PlayerId,
    },
    play::icons::player_picture,
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, view)
        .add_systems(OnExit(PLAYERS), |mut commands: Commands| {
            commands.remove_resource::<Form>()
        });
}

/// The player as typed so far, while the dialog is open.
#[derive(Resource, Clone)]
pub(super) struct Form {
    player: Player,
    /// The name of the player who has just been added, if that is why this form is shown.
    newcomer: Option<String>,
}

impl Form {
    pub(super) fn of(player: Player) -> Self {
        Self {
            player,
            newcomer: None,
        }
    }
}

fn view(form: If<Res<Form>>, players: Res<Players>, locale: Res<Locale>) -> View {
    let Form { player, newcomer } = &**form;
    let typed = player.name.trim().to_lowercase();
    let is_namesake = |other: &Player| other.id != player.id && other.name.to_lowercase() == typed;
    let is_taken = !typed.is_empty() && players.all.iter().any(is_namesake);
    let rename = set(|form: &mut Form, name| form.player.name = name);
    let name = field(&player.name, 1, Some(lian_net::NAME_LENGTH), rename).preferred();
    let warning = is_taken.then(|| text(Type::Small, t!(locale, "name-taken")).ink(Hue::Vermilion));
    let option = |animal: Animal| {
        let option = button_with([player_picture(animal, 60.0)]).chosen(animal == player.picture);
        snug(option.on(edit(move |form: &mut Form| form.player.picture = animal)))
            .named(&variant(&locale, "animal", animal))
    };
    let known = players.get(player.id);
    let removal = known
        .filter(|_| players.are_several() && newcomer.is_none())
        .map(|known| {
            let question = t!(
                locale,
                "ask-remove-player-text",
                name = name_of(&locale, known)
            );
            let remove = remove::<Form>().then(Callback::new(remove_player).with(known.id));
            button(t!(locale, "remove")).on(confirm("ask-remove-player", question, remove))
        });
    let done = command(&locale, "ok", &["Enter"])
        .primary()
        .enabled(!is_taken && (known.is_some() || !typed.is_empty()));
    let buttons = [
        command(&locale, "cancel", &["Esc"]).on(remove::<Form>()),
        done.on(keep.into_callback().then(use_name)),
    ];
    let reason = newcomer.as_ref().map(|name| {
        text(
            Type::Body,
            t!(locale, "first-player-text", name = name.clone()),
        )
        .centred()
    });
    let body = [
        column(S)
            .child(reason)
            .child(labelled(t!(locale, "column-name"), name))
            .child(warning),
        grid(S, 6, Animal::ALL.map(option)),
        equal_row(M, removal.into_iter().chain(buttons)),
    ];
    let title = match known {
        Some(_) if newcomer.is_some() => "first-player",
        Some(_) => "name-and-picture",
        None => "add-player",
    };
    dialog("player", 540.0, t!(locale, title), body).keyed(format!("{:?}", player.id))
}

/// After a second player is added, the first is asked for a name if they have none.
fn keep(form: Res<Form>, mut players: ResMut<Players>, mut commands: Commands) {
    let (name, was_alone) = (form.player.name.trim().to_owned(), !players.are_several());
    players.put(Player {
        name,
        ..form.player.clone()
    });
    match &players.all[..] {
        [first, second] if was_alone && first.name.is_empty() => commands.insert_resource(Form {
            player: first.clone(),
            newcomer: Some(second.name.clone()),
        }),
        _ => commands.remove_resource::<Form>(),
    }
}

/// Takes the player off the list. The player's files stay in the data folder.
fn remove_player(In(id): In<PlayerId>, world: &mut World) {
    let players = world.resource::<Players>();
    let others = players.all.iter().map(|player| player.id);
    let next = [players.current]
        .into_iter()
        .chain(others)
        .find(|&other| other != id);
    if next.is_some_and(|next| switch_to(world, next)) {
        world
            .resource_mut::<Players>()
            .all
            .retain(|player| player.id != id);
    }
}
