//! A card at the top of the window that lists the mods' problems, until the files are fixed.

use bevy::prelude::*;
use lian_content::{Library, Problem, Problems};
use lian_ui::{UiSystems, prelude::*, schedule::Interface};

use crate::app::shell::registry::{Layer, Registries};

/// The card shows at most this many problems. The Mods screen lists all of them.
const MOST_SHOWN: usize = 50;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ModProblem>()
        .init_resource::<Dismissed>()
        .add_overlay(Layer::Banner, view)
        .add_systems(
            Interface,
            (collect, forget_dismissal)
                .chain()
                .in_set(UiSystems::Prepare),
        );
}

/// A problem that was found after loading. The problem stays listed until the next reload.
#[derive(Message)]
pub(crate) struct ModProblem(pub(crate) Problem);

/// The problems as they were when the player closed the card.
#[derive(Resource, Clone, Default)]
struct Dismissed(Problems);

fn collect(mut found: MessageReader<ModProblem>, mut library: ResMut<Library>) {
    for ModProblem(problem) in found.read() {
        if !library.problems.contains(problem) {
            library.problems.push(problem.clone());
        }
    }
}

fn forget_dismissal(library: Res<Library>, mut dismissed: ResMut<Dismissed>) {
    if library.is_changed() && library.problems != dismissed.0 {
        dismissed.0.clear();
    }
}

fn view(library: Res<Library>, dismissed: Res<Dismissed>, locale: Res<Locale>) -> Option<View> {
    let problems = &library.problems;
    if problems.is_empty() || *problems == dismissed.0 {
        return None;
    }
    let close = command(&locale, "close", &["F8"])
        .on(insert(Dismissed(problems.clone())))
        .unfocusable();
    let heading = text(
        Type::Heading,
        t!(locale, "mod-problems", count = problems.len()),
    );
    let header = row(M).child(heading.grow()).child(low(close));
    let line = |problem: &Problem| text(Type::Small, locale.say(problem));
    let lines = column(XS).children(problems.iter().take(MOST_SHOWN).map(line));
    Some(
        overlay().padding(S).child(
            card(XS)
                .padding(M)
                .width(560.0)
                .child(header)
                .child(lines.scrolling().at_most(120.0)),
        ),
    )
}
