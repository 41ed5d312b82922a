//! The level editor. The work in hand is stored as it changes, so closing the game loses none of it.

mod canvas;
mod dialogs;
mod panel;
mod sketch;

use bevy::prelude::*;
use lian_text::{Name, Version};
use lian_tiles::{Draft, Grid, Level, LevelError};
pub(super) use panel::view;
use serde::{Deserialize, Serialize};
use sketch::Mirror;

use super::{
    background::{self, Ticket},
    dialog::confirm,
    mods,
    screen::Screen,
    store::{self, Corrections, Document},
    table, tiles, toast,
};
use crate::{
    content::{Library, Locale},
    ui::t,
};

const VERSION: u32 = 1;
/// The mod that the editor saves into.
const OWN_MOD: &str = "my-levels";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>().add_plugins((store::keep::<Work>, canvas::plugin));
    app.add_systems(Update, judge.after(crate::board::BoardSystems::Referee).run_if(in_state(Screen::Editor)));
}

#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Work {
    #[serde(default)]
    version: Version<VERSION>,
    draft: Draft,
    /// The draft as it was when last saved or opened.
    saved: Draft,
    /// The stem of its file in the player's own mod, once it has one.
    file: Option<String>,
}

impl Document for Work {
    const FILE: &str = "editor.ron";
    const VERSION: u32 = VERSION;

    fn correct(&mut self, corrections: &mut Corrections) {
        for draft in [&mut self.draft, &mut self.saved] {
            let mut width = draft.layout.iter().map(|row| row.chars().count()).max().unwrap_or(0);
            corrections.clamp("the layout's width", &mut width, 1..=Grid::MAX_SIDE);
            corrections.clamp("the layout's height", &mut draft.layout.len(), 1..=Grid::MAX_SIDE);
            *draft = sketch::squared(draft.clone());
        }
    }
}

impl Work {
    fn of(draft: Draft, file: Option<String>) -> Self {
        let draft = sketch::squared(draft);
        Self { version: Version, saved: draft.clone(), draft, file }
    }
}

impl Default for Work {
    fn default() -> Self {
        Self::of(Draft::rectangle(Name::from("My level"), 8, 6, 8), None)
    }
}

#[derive(Resource)]
struct Tools {
    /// The character that a click puts in the layout.
    brush: char,
    /// The letter of the hand-set face that the brush has or last had.
    face: char,
    mirror: Mirror,
    undo: Vec<Draft>,
    redo: Vec<Draft>,
    /// The draft that was last judged, and the job that does so.
    judged: Option<(Draft, Ticket)>,
    verdict: Verdict,
    dialog: Option<dialogs::Dialog>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            brush: '*',
            face: 'a',
            mirror: Mirror::default(),
            undo: Vec::new(),
            redo: Vec::new(),
            judged: None,
            verdict: Verdict::Pending,
            dialog: None,
        }
    }
}

enum Verdict {
    Pending,
    Clearable(Box<Level>),
    Unclearable,
    Invalid(LevelError),
}

/// A draft to start from, with a name in the player's language.
fn new_draft(world: &World) -> Draft {
    let mut draft = Work::default().draft;
    draft.name.set(world.resource::<Locale>().language(), &t!(world, "new-level-name"));
    draft
}

pub(super) fn open(world: &mut World) {
    Screen::Editor.open(world);
    if *world.resource::<Work>() == Work::default() {
        world.insert_resource(Work::of(new_draft(world), None));
    }
    // The file may have been changed by hand.
    let draft = sketch::squared(world.resource::<Work>().draft.clone());
    world.resource_mut::<Work>().draft = draft;
    let faces = mods::tile_set(world);
    table::lay(world, Screen::Editor, (canvas::Canvas, faces));
}

fn tools(world: &mut World) -> &mut Tools {
    world.resource_mut::<Tools>().into_inner()
}

/// Changes the draft as one step that can be undone.
fn edit(world: &mut World, change: impl FnOnce(&mut Draft)) {
    let before = world.resource::<Work>().draft.clone();
    change(&mut world.resource_mut::<Work>().draft);
    if world.resource::<Work>().draft != before {
        tools(world).undo.push(before);
        tools(world).redo.clear();
    }
}

fn step(world: &mut World, is_undo: bool) {
    world.resource_scope(|world, tools: Mut<Tools>| {
        let Tools { undo, redo, .. } = tools.into_inner();
        let (from, to) = if is_undo { (undo, redo) } else { (redo, undo) };
        to.extend(from.pop().map(|draft| std::mem::replace(&mut world.resource_mut::<Work>().draft, draft)));
    });
}

/// Tries the draft on a thread, one version at a time.
fn judge(world: &mut World) {
    let (draft, current) = (world.resource::<Work>().draft.clone(), world.resource::<Tools>());
    if current
        .judged
        .as_ref()
        .is_some_and(|(judged, _)| *judged == draft || matches!(current.verdict, Verdict::Pending))
    {
        return;
    }
    let tried = sketch::finished(draft.clone());
    let try_out = move || match Level::try_from(tried) {
        Ok(level) if level.deal(0).is_ok() => Verdict::Clearable(Box::new(level)),
        Ok(_) => Verdict::Unclearable,
        Err(error) => Verdict::Invalid(error),
    };
    let ticket = background::run(world, try_out, |world, ticket, verdict| {
        if tools(world).judged.as_ref().is_some_and(|&(_, latest)| latest == ticket) {
            tools(world).verdict = verdict;
        }
    });
    let tools = tools(world);
    (tools.judged, tools.verdict) = (Some((draft, ticket)), Verdict::Pending);
}

/// The draft as a level, if it has been found to work.
fn level(world: &World) -> Option<&Level> {
    let tools = world.resource::<Tools>();
    let Verdict::Clearable(level) = &tools.verdict else { return None };
    tools.judged.as_ref().filter(|(judged, _)| *judged == world.resource::<Work>().draft).map(|_| &**level)
}

fn play(world: &mut World) {
    if let Some(Ok(run)) = level(world).map(|level| tiles::Run::new(tiles::Mode::Trial, None, level.clone(), None)) {
        tiles::begin(world, run);
    }
}

fn own_path(world: &World, stem: &str) -> std::path::PathBuf {
    mods::folder(world).join(OWN_MOD).join("levels").join(format!("{stem}.ron"))
}

/// A new level gets a file name that no other level has, so that saving never replaces one.
fn save(world: &mut World) {
    let Some(Ok(text)) = level(world).map(|level| lian_text::to_ron(level.draft(), 2)) else { return };
    let work = world.resource::<Work>();
    let stem = work.file.clone().filter(|stem| sketch::file_stem(stem) == *stem).unwrap_or_else(|| {
        let wanted = sketch::file_stem(work.draft.name.get("en"));
        let is_free =
            |stem: &String| world.resource::<Library>().levels.get(stem).is_none() && !own_path(world, stem).exists();
        crate::content::numbered(&wanted).find(is_free).unwrap_or_default()
    });
    let (path, manifest) = (own_path(world, &stem), mods::folder(world).join(OWN_MOD).join(crate::content::MANIFEST));
    if !manifest.exists() {
        store::write(
            world,
            manifest,
            "(\n    version: 1,\n    name: {\"en\": \"My levels\", \"zh\": \"我的关卡\"},\n)\n".into(),
        );
    }
    store::write(world, path.clone(), text.clone());
    store::flush(world);
    if std::fs::read_to_string(&path).is_ok_and(|written| written == text) {
        let mut work = world.resource_mut::<Work>();
        (work.saved, work.file) = (work.draft.clone(), Some(stem));
        toast::show(world, t!(world, "saved-as", file = path.display().to_string()));
        mods::reload(world);
    }
}

/// Puts other work on the table, and asks first if that would lose some.
fn replace(world: &mut World, draft: Draft, file: Option<String>) {
    let replace = move |world: &mut World| {
        world.insert_resource(Work::of(draft.clone(), file.clone()));
        world.insert_resource(Tools::default());
    };
    let work = world.resource::<Work>();
    if work.draft == work.saved {
        replace(world)
    } else {
        confirm(world, "ask-discard-level", t!(world, "ask-discard-level-text"), replace)
    }
}
