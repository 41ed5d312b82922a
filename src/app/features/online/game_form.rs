//! The part of a form that says what to play: Gomoku with its rules, or a battle with its level.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{Library, Theme};
use lian_gomoku::Clock;
use lian_net::Setup;
use lian_tiles::battle;

use super::battle_panel;
use crate::app::{
    play::{
        battle::levels::BattleChoice, gomoku::words, messages::ChooseRules, settings::PlaySettings,
    },
    shell::prelude::*,
};

/// What was last chosen for a room, a challenge or a tournament.
#[derive(Resource, Default)]
pub(super) struct GameChoice {
    pub(super) is_battle: bool,
    pub(super) is_unrated: bool,
}

#[derive(SystemParam)]
pub(super) struct GameForm<'w> {
    pub(super) choice: Res<'w, GameChoice>,
    battle: Res<'w, BattleChoice>,
    library: Res<'w, Library>,
    theme: Res<'w, Theme>,
    screen: Res<'w, State<Screen>>,
    pub(super) settings: Res<'w, PlaySettings>,
    pub(super) locale: Res<'w, Locale>,
}

impl GameForm<'_> {
    pub(super) fn view(&self) -> View {
        let locale = &*self.locale;
        let games = [
            (t!(locale, "gomoku"), false),
            (t!(locale, "tile-battle"), true),
        ];
        let game = choice(
            games,
            self.choice.is_battle,
            set(|it: &mut GameChoice, is_battle| it.is_battle = is_battle),
        );
        let options = match self.choice.is_battle {
            true => column(XS)
                .keyed("battle")
                .child(self.battle.level_button(locale, &self.theme, &self.library))
                .child(self.battle.attacks_switch(locale)),
            false => {
                let choose = ChooseRules {
                    back_to: **self.screen,
                    starts_game: false,
                };
                column(XS).children([
                    choose.button(locale),
                    text(Type::Small, rules_and_clock(locale, self.settings.gomoku)),
                ])
            }
        };
        column(S).children([game, options])
    }

    pub(super) fn rated_switch(&self) -> View {
        let turn = set(|it: &mut GameChoice, is_rated: bool| it.is_unrated = !is_rated);
        labelled_switch(
            t!(self.locale, "rated-switch"),
            !self.choice.is_unrated,
            turn,
        )
    }

    pub(super) fn setup(&self, teams: bool) -> Option<Setup> {
        if !self.choice.is_battle {
            return Some(Setup::Gomoku {
                rules: self.settings.gomoku,
            });
        }
        let level = Box::new(self.battle.level(&self.library)?.1.clone().for_a_race());
        Some(Setup::Battle {
            level,
            rules: battle::Rules {
                attacks: self.battle.has_attacks,
                teams,
            },
        })
    }
}

/// Such as "Renju · 15×15 · 10 min +5 s a turn".
pub(super) fn rules_and_clock(locale: &Locale, rules: lian_gomoku::Rules) -> String {
    let clock = match rules.clock {
        Clock::Game { seconds, increment } => {
            let plus = (increment > 0).then(|| t!(locale, "clock-plus", seconds = increment));
            format!(
                " · {} {}",
                t!(
                    locale,
                    "clock-minutes",
                    minutes = seconds.get().div_ceil(60)
                ),
                plus.unwrap_or_default()
            )
        }
        Clock::Move { seconds } => format!(
            " · {}",
            t!(locale, "seconds-a-move", seconds = seconds.get())
        ),
        _ => String::new(),
    };
    words::rules(locale, rules) + clock.trim_end()
}

pub(super) fn setup_words(locale: &Locale, setup: &Setup) -> String {
    match setup {
        Setup::Gomoku { rules } | Setup::Position { rules, .. } => rules_and_clock(locale, *rules),
        Setup::Battle { level, rules } => format!(
            "{} · {}",
            battle_panel::game_name(locale, *rules),
            local(locale, level.name())
        ),
        _ => t!(locale, "class-board"),
    }
}
