//! The screen on which the people who share a computer choose who plays, and add players.
//!
//! The list is `platform/players.rs`, and `form.rs` is the dialog for one player. Every stored
//! document that says that it is personal follows the choice by itself.

mod form;

use bevy::prelude::*;

use self::form::Form;
use crate::app::{
    platform::{
        players::{Animal, Player, Players},
        store::{self, PlayerId},
    },
    play::{icons::player_picture, settings::PlaySettings},
    shell::prelude::*,
};

const PLAYERS: Screen = Screen::new("Players");
const COLUMNS: usize = 4;

pub(crate) fn plugin(app: &mut App) {
    let are_several = |players: Res<Players>| players.are_several();
    let ask_who_plays = |mut commands: Commands| commands.set_state(PLAYERS);
    app.add_plugins(form::plugin)
        .add_screen(PLAYERS, view)
        .add_menu_entry(
            MenuSection::More.at(0, 0),
            link_to("players-here", &["P"], PLAYERS),
        )
        .add_menu_entry(MenuSection::Home.at(1, 3), current_player)
        .add_systems(Startup, (use_name, ask_who_plays).run_if(are_several))
        .add_systems(OnEnter(PLAYERS), take_name.run_if(not(are_several)));
}

/// Someone who plays alone has given their name, if at all, to a leaderboard or to a room.
fn take_name(mut players: ResMut<Players>, settings: Res<PlaySettings>) {
    players.all[0].name = settings.name.trim().to_owned();
}

fn use_name(players: Res<Players>, mut settings: ResMut<PlaySettings>) {
    settings.name.clone_from(&players.current().name);
}

fn name_of(locale: &Locale, player: &Player) -> String {
    match player.name.as_str() {
        "" => variant(locale, "animal", player.picture),
        name => name.to_owned(),
    }
}

/// Makes `id` the current player, and returns whether that worked.
fn switch_to(world: &mut World, id: PlayerId) -> bool {
    match store::change_player(world, id) {
        Ok(()) => {
            world.resource_mut::<Players>().current = id;
            use_name.into_callback().call(()).apply(world);
            true
        }
        Err(problem) => {
            world
                .resource_mut::<Dialogs>()
                .notify("notice-player-unsaved", problem);
            false
        }
    }
}

fn play_as(In(id): In<PlayerId>, world: &mut World) {
    if switch_to(world, id) {
        Screen::HOME.open().call(()).apply(world);
    }
}

fn current_player(players: Res<Players>, locale: Res<Locale>) -> Option<View> {
    let player = players.are_several().then(|| players.current())?;
    let name = text(Type::Body, name_of(&locale, player))
        .unbroken()
        .clipped();
    let face = [
        player_picture(player.picture, 28.0),
        name.with(|node| node.max_width = px(160)),
    ];
    Some(button_with(face).on(PLAYERS.open()))
}

fn view(players: Res<Players>, locale: Res<Locale>) -> View {
    let card = |(player, keys): (&Player, _)| {
        let name = name_of(&locale, player);
        let label = text(Type::Heading, &name).unbroken().clipped();
        let face = column(S).centred().padding(S).children([
            player_picture(player.picture, 112.0),
            label.with(|node| node.max_width = px(140)),
        ]);
        let is_current = player.id == players.current;
        let choose = button_with([face]).keys(keys).chosen(is_current);
        let choose = choose.on(Callback::new(play_as).with(player.id));
        let change = tool(t!(locale, "change"))
            .quiet()
            .on(insert(Form::of(player.clone())));
        column(0.0).children([
            if is_current {
                choose.preferred()
            } else {
                choose
            },
            low(change).described(t!(locale, "change-player", name = name)),
        ])
    };
    let is_free = |&animal: &Animal| players.all.iter().all(|player| player.picture != animal);
    let newcomer = move |In(picture): In<Animal>, mut commands: Commands| {
        let (id, name) = (PlayerId::random(), String::new());
        commands.insert_resource(Form::of(Player { id, name, picture }));
    };
    let picture = Animal::ALL.into_iter().find(is_free).unwrap_or_default();
    let add = command(&locale, "add-player", &["A"]).on(Callback::new(newcomer).with(picture));
    let cards = grid(M, COLUMNS, players.all.iter().zip(digits()).map(card));
    let about = text(Type::Small, t!(locale, "players-text")).grow();
    let body = [
        cards.padding(S).scrolling().at_most(440.0),
        row(L).children([about, add]),
    ];
    page(&locale, "who-plays", 780.0, body)
}
