//! Shows the rule that a record is judged by, and lets the player change that rule.

use bevy::prelude::*;
use lian_gomoku::Rule;

use crate::app::{
    features::study::{
        settings::StudySettings,
        state::{Study, StudyDialog},
    },
    play::gomoku::words,
    shell::prelude::*,
};

/// The button that opens the rule dialog. The label is the record's own rules, or the rule used for
/// judging if the record names no rule or a different rule.
pub(crate) fn button(locale: &Locale, study: &Study) -> View {
    let rule = variant(locale, "rule", study.rule());
    let label = match study.record.rules() {
        Some(rules) if rules.rule == study.rule() => words::record_rules(locale, &study.record),
        Some(_) => t!(locale, "judged-as", rule = rule),
        None => format!(
            "{} · {}",
            words::record_rules(locale, &study.record),
            t!(locale, "judged-as", rule = rule)
        ),
    };
    button_with([
        text(Type::Small, label).unbroken().clipped().grow(),
        text(Type::Small, t!(locale, "change")).unbroken(),
    ])
    .quiet()
    .unshown_keys(&["K"])
    .on(edit(|study: &mut Study| {
        study.dialog = Some(StudyDialog::Rule)
    }))
    .padding(0.0)
    .with(|node| node.min_height = px(20))
}

pub(crate) fn view(locale: &Locale, study: &Study, close: Callback) -> View {
    let options = Rule::ALL
        .iter()
        .copied()
        .map(|rule| (variant(locale, "rule", rule), rule));
    let about = if study.record.rules().is_some() {
        "judged-named-text"
    } else {
        "judged-unnamed-text"
    };
    let body = [
        text(Type::Body, t!(locale, about)).centred(),
        choice(options, study.rule(), Callback::new(choose)),
        command(locale, "ok", &["Enter", "Esc"]).primary().on(close),
    ];
    dialog("rule", 480.0, t!(locale, "rule"), body)
}

fn choose(In(rule): In<Rule>, mut study: ResMut<Study>, mut settings: ResMut<StudySettings>) {
    study.rule = Some(rule);
    if study.record.rules().is_none() {
        settings.record_rule = rule;
    }
}
