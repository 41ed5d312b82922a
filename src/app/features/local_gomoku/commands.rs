//! What a player can do in a game: a few buttons in the panel, and the rest in a menu.

use bevy::prelude::*;
use lian_engine::Computer;
use lian_gomoku::{Action, Game, Player, Rule, record::Record};

use super::{GOMOKU, save::Series};
use crate::{
    app::{
        play::{
            coach::{Coach, hint_button},
            computer::Opponent,
            gomoku::{GamePanel, act, numbers_button, request},
            messages::{OpenHelp, OpenSettings},
            records,
            settings::PlaySettings,
        },
        shell::{prelude::*, screens::Detour},
    },
    gomoku::{GomokuAction, GomokuBoard},
};

/// Exists while the game's menu is open.
#[derive(Resource, Clone)]
pub(super) struct GameMenu;

/// The buttons that apply to the game in its current state.
pub(super) struct GameCommands {
    in_panel: Vec<View>,
    in_menu: Vec<View>,
    /// These have only their keys.
    unlisted: Vec<View>,
}

impl GameCommands {
    pub(super) fn new(
        panel: &GamePanel,
        opponent: Option<&Opponent>,
        coach: &Coach,
        (settings, series): (&PlaySettings, &Series),
        new_game: Callback,
    ) -> Self {
        let (locale, game) = (&*panel.locale, panel.game());
        let player = opponent.map_or(game.actor(), |opponent| !opponent.seat);
        let is_on = game.outcome().is_none();
        let has_help = !opponent.is_some_and(|opponent| opponent.is_serious);
        let (mut in_panel, mut in_menu, mut unlisted) = (Vec::new(), Vec::new(), Vec::new());
        if has_help {
            let [undo, redo] = undo_and_redo(panel, opponent);
            in_panel.push(undo);
            in_menu.push(redo);
        }
        if has_help && is_on {
            in_panel.push(hint_button(locale, game.actor() == player));
            in_menu.push(coach.analysis_button(locale));
        }
        if !is_on {
            in_panel.push(link(locale, "menu", &["Esc", "M"], Screen::LAST_MENU));
        } else {
            let [pass, draw] = panel.pass_and_draw_buttons(player);
            let question = panel.about("ask-resign-text", player);
            let resign = panel.allowed("resign", &["G"], player, Action::Resign);
            let resign = resign.on(confirm("ask-resign", question, act(player, Action::Resign)));
            in_menu.push(draw);
            if has_help {
                &mut in_menu
            } else {
                &mut in_panel
            }
            .push(resign);
            // Only fouls give a reason to pass.
            if game.rules().rule == Rule::Renju {
                &mut in_menu
            } else {
                &mut unlisted
            }
            .push(pass);
            in_menu.push(command(locale, "new-game", &["R"]).on(new_game));
        }
        in_menu.push(numbers_button(locale, settings));
        in_menu.extend((has_help || !is_on).then(|| records::copy_button(locale, main_line)));
        let is_blank = series
            .scoreboard(opponent.map(|opponent| &opponent.kind))
            .is_blank();
        let reset = ask(
            locale,
            "ask-reset",
            set(Series::reset).with(opponent.cloned()),
        );
        in_menu.extend((!is_blank).then(|| button(t!(locale, "reset")).on(reset)));
        Self {
            in_panel,
            in_menu,
            unlisted,
        }
    }

    /// The panel's row of buttons, and the menu if it is open. Every command's keys always work.
    pub(super) fn views(self, locale: &Locale, is_menu_open: bool) -> (View, Option<View>) {
        let leave = |keys| link(locale, "menu", keys, Screen::LAST_MENU);
        let menu = is_menu_open.then(|| {
            let close = command(locale, "back-to-game", &["Esc", "E"])
                .primary()
                .on(remove::<GameMenu>());
            let visit = |label, keys, open: Callback| {
                let promise_return =
                    |mut commands: Commands| commands.insert_resource(Detour(GOMOKU.open()));
                command(locale, label, keys).on(open.then(promise_return))
            };
            let line = |pair: &[View]| {
                equal_row(
                    S,
                    pair.iter()
                        .map(|entry| entry.clone().then(remove::<GameMenu>())),
                )
            };
            let screens = [
                visit("settings", &["S"], send(OpenSettings)),
                visit("help", &["H", "F1"], send(OpenHelp)),
            ];
            let buttons = [close.height(46.0)]
                .into_iter()
                .chain(self.in_menu.chunks(2).map(line))
                .chain([equal_row(S, screens), leave(&["M"])]);
            dialog(
                "game-menu",
                400.0,
                t!(locale, "gomoku"),
                [column(S).children(buttons)],
            )
        });
        let more = command(locale, "more", &["E"]).on(insert(GameMenu));
        let hidden = self
            .in_menu
            .into_iter()
            .chain(self.unlisted)
            .chain([leave(&["Esc", "M"])]);
        let buttons = self.in_panel.into_iter().chain([more]).map(snug);
        let buttons = equal_row(S, buttons)
            .height(46.0)
            .with(|node| node.flex_shrink = 0.0);
        (buttons.children(hidden.map(View::keys_only)), menu)
    }
}

/// The Undo and Redo buttons. Against the computer, each also steps over the computer's reply.
fn undo_and_redo(panel: &GamePanel, opponent: Option<&Opponent>) -> [View; 2] {
    let game = panel.game();
    let (player, back, forward) = match opponent.map(|opponent| !opponent.seat) {
        Some(person) => {
            let back = game.actions_to_undo(person).unwrap_or(game.actions().len());
            (person, back, actions_until_turn(game.clone(), person))
        }
        None => (game.actor(), 1, 1),
    };
    let undo = command(&panel.locale, "undo", &["Z", "Ctrl+Z", "Backspace"])
        .enabled(game.actions().len() > 0);
    let redo =
        command(&panel.locale, "redo", &["Y", "Ctrl+Y", "Ctrl+Shift+Z"]).enabled(game.can_redo());
    [
        undo.on(request(player, GomokuAction::Undo, back)),
        redo.on(request(player, GomokuAction::Redo, forward)),
    ]
}

/// How many actions to redo so that the computer's reply is redone too.
fn actions_until_turn(mut game: Game, person: Player) -> usize {
    let mut count = 0;
    while (count == 0 || Computer::is_asked(&game, !person)) && game.redo() {
        count += 1;
    }
    count
}

fn main_line(board: Single<&GomokuBoard, With<ScreenBoard>>) -> String {
    Record::of_game(board.game()).to_pos()
}
