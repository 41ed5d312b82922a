//! The draft that is being edited, the tools, and the steps that can be undone.

use bevy::prelude::*;
use lian_text::{Name, Version};
use lian_tiles::{Draft, Grid};
use serde::{Deserialize, Serialize};

use super::{
    EDITOR,
    sketch::{self, Brush, Mirror},
};
use crate::app::{
    platform::store::{self, Corrections, Document},
    shell::prelude::*,
};

const VERSION: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>()
        .init_resource::<Steps>()
        .add_plugins(store::keep::<Work>)
        .add_systems(OnEnter(EDITOR), name_first_draft);
}

#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Work {
    #[serde(default)]
    version: Version<VERSION>,
    pub(super) draft: Draft,
    /// The draft as it was when last saved or opened.
    pub(super) saved: Draft,
    /// The mod that it is saved in. `None` is the player's own.
    #[serde(default)]
    pub(super) target: Option<String>,
    /// The stem of its file in that mod, once it has one.
    pub(super) file: Option<String>,
}

impl Document for Work {
    const FILE: &str = "editor.ron";
    const VERSION: u32 = VERSION;

    fn correct(&mut self, corrections: &mut Corrections) {
        for draft in [&mut self.draft, &mut self.saved] {
            let mut width = draft
                .layout
                .iter()
                .map(|row| row.chars().count())
                .max()
                .unwrap_or(0);
            corrections.clamp("the layout's width", &mut width, 1..=Grid::MAX_SIDE);
            corrections.clamp(
                "the layout's height",
                &mut draft.layout.len(),
                1..=Grid::MAX_SIDE,
            );
            *draft = sketch::squared(draft.clone());
        }
    }
}

impl Default for Work {
    fn default() -> Self {
        Self::of(Draft::rectangle(Name::from("My level"), 8, 6, 8), None)
    }
}

impl Work {
    pub(super) fn of(draft: Draft, file: Option<String>) -> Self {
        let draft = sketch::squared(draft);
        Self {
            version: Version,
            saved: draft.clone(),
            draft,
            target: None,
            file,
        }
    }

    /// A draft to start from, with a name in the player's language.
    pub(super) fn fresh(locale: &Locale) -> Self {
        let mut draft = Self::default().draft;
        draft
            .name
            .set(locale.language(), &t!(locale, "new-level-name"));
        Self::of(draft, None)
    }
}

#[derive(Resource)]
pub(super) struct Tools {
    pub(super) brush: Brush,
    /// The letter of the hand-set face that the brush has or last had.
    pub(super) face: char,
    pub(super) mirror: Mirror,
    pub(super) dialog: Option<Dialog>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            brush: Brush::Cell('*'),
            face: 'a',
            mirror: Mirror::default(),
            dialog: None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Dialog {
    Details,
    Look,
    Open,
}

#[derive(Resource, Default)]
pub(super) struct Steps {
    pub(super) undo: Vec<Draft>,
    pub(super) redo: Vec<Draft>,
}

impl Steps {
    /// Changes the draft as one step that can be undone.
    pub(super) fn edit(&mut self, work: &mut Work, change: impl FnOnce(&mut Draft)) {
        let before = work.draft.clone();
        change(&mut work.draft);
        if work.draft != before {
            self.undo.push(before);
            self.redo.clear();
        }
    }
}

fn name_first_draft(mut work: ResMut<Work>, locale: Res<Locale>) {
    if *work == Work::default() {
        *work = Work::fresh(&locale);
    }
}

/// A callback that does [`Steps::edit`].
pub(super) fn set_draft<T: Send + 'static>(
    change: impl Fn(&mut Draft, T) + Copy + Send + Sync + 'static,
) -> Callback<T> {
    Callback::new(
        move |In(value): In<T>, mut work: ResMut<Work>, mut steps: ResMut<Steps>| {
            steps.edit(&mut work, |draft| change(draft, value));
        },
    )
}

pub(super) fn undo(mut work: ResMut<Work>, mut steps: ResMut<Steps>) {
    if let Some(draft) = steps.undo.pop() {
        steps.redo.push(std::mem::replace(&mut work.draft, draft));
    }
}

pub(super) fn redo(mut work: ResMut<Work>, mut steps: ResMut<Steps>) {
    if let Some(draft) = steps.redo.pop() {
        steps.undo.push(std::mem::replace(&mut work.draft, draft));
    }
}

/// Takes up other work, and asks first if that would lose some.
pub(super) fn replace(
    In(other): In<Work>,
    work: Res<Work>,
    locale: Res<Locale>,
    mut commands: Commands,
) {
    let target = work.target.clone();
    let other = Work { target, ..other };
    let replace = move |mut commands: Commands| {
        commands.insert_resource(other.clone());
        commands.insert_resource(Tools::default());
        commands.insert_resource(Steps::default());
    };
    if work.draft == work.saved {
        commands.run(replace);
    } else {
        commands.run(ask(&locale, "ask-discard-level", replace));
    }
}
