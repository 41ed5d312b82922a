//! The screen where the player chooses Gomoku's rules: a preset, or the rule, board size, opening,
//! fouls and clock.
//!
//! A `ChooseRules` message opens the screen, and `view` is the place to start reading. The choices
//! are stored in `PlaySettings::gomoku`. The rules themselves are in `lian-gomoku`.

mod clocks;

use bevy::prelude::*;
use lian_content::Library;
use lian_gomoku::{FoulMode, Game, Opening, Rule, Rules, Size};
use lian_ui::schedule::HandOver;

use crate::app::{
    play::{
        computer::messages::StartGame,
        gomoku::words,
        messages::{ChooseRules, SavedGame},
        settings::PlaySettings,
    },
    shell::prelude::*,
};

const RULES: Screen = Screen::new("Rules");

pub(crate) fn plugin(app: &mut App) {
    app.add_screen(RULES, view)
        .add_menu_entry(MenuSection::GOMOKU.at(3, 2), menu_entry)
        .add_systems(PreUpdate, open.in_set(HandOver));
}

fn menu_entry(locale: Res<Locale>) -> View {
    snug(
        ChooseRules {
            back_to: Screen::LAST_MENU,
            starts_game: true,
        }
        .button(&locale),
    )
}

fn open(mut requests: MessageReader<ChooseRules>, mut commands: Commands) {
    if let Some(&request) = requests.read().last() {
        commands.insert_resource(request);
        commands.set_state_if_neq(RULES);
    }
}

fn set_rules<T: Send + 'static>(change: fn(&mut Rules, T)) -> Callback<T> {
    set(move |settings: &mut PlaySettings, value| change(&mut settings.gomoku, value))
}

/// Whether `opening` is offered under `rule`. Swap2 and Pro belong to Gomoku, and the openings with
/// offered fifth moves belong to Renju.
fn suits(opening: Opening, rule: Rule) -> bool {
    match opening {
        Opening::Swap2 | Opening::Pro => rule != Rule::Renju,
        _ => rule == Rule::Renju || !opening.has_swaps(),
    }
}

fn set_rule(rules: &mut Rules, rule: Rule) {
    rules.rule = rule;
    if !suits(rules.opening, rule) {
        rules.opening = Opening::Free;
    }
}

fn view(
    request: If<Res<ChooseRules>>,
    locale: Res<Locale>,
    settings: Res<PlaySettings>,
    library: Res<Library>,
) -> View {
    let current = settings.gomoku;
    let presets = library
        .presets
        .iter()
        .map(|(_, preset)| (local(&locale, &preset.name), preset.rules));
    let presets = choice_among(
        presets.collect(),
        &current,
        set_rules(|rules, preset| *rules = preset),
    );
    let finish = if request.starts_game {
        let start = StartGame {
            game: Game::new(current),
            opponent: None,
            saved: SavedGame::AskToReplace,
        };
        command(&locale, "start", &["G"]).primary().on(send(start))
    } else {
        command(&locale, "use-rules", &["G"])
            .primary()
            .on(request.back_to.open())
    };
    let back = link(&locale, "back", &["Esc"], request.back_to);
    let body = [
        labelled(t!(locale, "presets"), presets),
        divider(),
        form(&locale, current),
        finish.height(46.0),
    ];
    page_with_back_button(t!(locale, "gomoku-setup"), back, 860.0, body)
}

fn form(locale: &Locale, current: Rules) -> View {
    let explained = |group: &str, options: View, explanation: String| {
        labelled(
            t!(locale, group),
            column(XS)
                .child(options)
                .child(text(Type::Small, explanation)),
        )
    };
    let rules = Rule::ALL
        .iter()
        .copied()
        .map(|rule| (variant(locale, "rule", rule), rule));
    let rules = choice(rules, current.rule, set_rules(set_rule));
    let openings = Opening::ALL
        .iter()
        .filter(|&&opening| suits(opening, current.rule));
    let openings = openings.map(|&opening| (variant(locale, "opening", opening), opening));
    let openings = choice(
        openings,
        current.opening,
        set_rules(|rules, opening| rules.opening = opening),
    );
    let about_fouls = match current.foul_mode() {
        Some(mode) => words::explanation(locale, "fouls", mode),
        None => t!(locale, "fouls-none"),
    };
    column(M).children([
        explained(
            "rule",
            rules,
            words::explanation(locale, "rule", current.rule),
        ),
        labelled(t!(locale, "board-size"), sizes(current.size)),
        explained(
            "opening",
            openings,
            words::explanation(locale, "opening", current.opening),
        )
        .height(80.0),
        explained("fouls", fouls(locale, current), about_fouls),
        labelled(
            t!(locale, "clock"),
            clocks::view(
                locale,
                current.clock,
                set_rules(|rules, clock| rules.clock = clock),
            ),
        ),
    ])
}

fn fouls(locale: &Locale, current: Rules) -> View {
    let choose = set_rules(|rules, mode| rules.fouls = mode);
    let option = |mode| {
        button(variant(locale, "fouls", mode))
            .chosen(current.fouls == mode)
            .enabled(current.foul_mode().is_some())
            .on(choose.with(mode))
    };
    equal_row(
        S,
        [FoulMode::Prevent, FoulMode::Lose, FoulMode::Claim].map(option),
    )
}

fn sizes(current: Size) -> View {
    let choose = set_rules(|rules, size| rules.size = size);
    let usual = |size: Size| {
        button(format!("{size} × {size}"))
            .chosen(size == current)
            .on(choose.with(size))
    };
    let all: Vec<Size> = Size::all().collect();
    let any = stepper(
        format!("{current} × {current}"),
        &all,
        current,
        choose.clone(),
    );
    equal_row(S, [usual(Size::STANDARD), usual(Size::GO), any])
}
