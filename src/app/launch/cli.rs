//! Runs the command that the arguments ask for, or opens the game's window.

use std::{
    io::{self, IsTerminal},
    path::Path,
    process::ExitCode,
};

use bevy::prelude::*;
use clap::{CommandFactory, Parser, error::ErrorKind};
use lian_content::{Content, DoubtfulText, Problem};
use lian_gomoku::{Game, Rule, Rules};
use lian_ui::callback::send;

use super::{
    arguments::{Arguments, Command},
    records::RecordFile,
    terminal,
    tools::{self, CommandResult, seeds},
    window,
};
use crate::{
    app::{
        features::{
            FEATURES,
            lianliankan::{Run, StartRun},
        },
        platform::{NetworkScope, store::Store},
        play::{
            computer::messages::StartGame,
            messages::{ReturnToRoom, SavedGame},
            records::{Source, messages::OpenRecord},
        },
        shell::{
            language::{self, ForcedLanguage},
            mods,
        },
    },
    audio::SoundPlugin,
};

/// Runs the `lian` program.
pub fn main() -> ExitCode {
    #[cfg(windows)]
    attach_console();
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // The program reading the output has stopped early, as in `lian deal … | head`.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            terminal::report(format_args!("lian: {error}"));
            // Someone who started the program from its icon has no console, so show a message box
            // too. Linux has no message box that is always available.
            if error.is::<window::NoWindow>()
                && !cfg!(target_os = "linux")
                && !io::stderr().is_terminal()
            {
                rfd::MessageDialog::new()
                    .set_title("Lian")
                    .set_description(format!("Lian {error}"))
                    .show();
            }
            ExitCode::FAILURE
        }
    }
}

/// Prints to the console that started the program, if any, since the program has none of its own.
/// Redirected output stays redirected.
#[cfg(windows)]
#[expect(unsafe_code, reason = "a system call")]
fn attach_console() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: `AttachConsole` takes no pointer, and fails harmlessly if there is no console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

fn run(
    Arguments {
        command,
        file,
        data_dir,
        lang,
        mods,
    }: Arguments,
) -> CommandResult {
    let mut extra = Content::with_mods(mods)?;
    let store = Store::new(data_dir);
    let installed = store.as_ref().map(mods::enabled).unwrap_or_default();
    let content = Content::of([installed, extra.layers.clone()].concat());
    let lang = lang.map(|typed| language_code(&content, &typed));
    let language = || language::language_for_command(&content, store.as_ref().ok(), lang.clone());
    let source = |file: &Path, encoding| {
        let earlier = store.as_ref().map(Store::peek).unwrap_or_default();
        Source::chosen(file, encoding, &earlier)
    };

    let begin = match command {
        None if let Some(path_buf) = file => send(FileDragAndDrop::DroppedFile {
            window: Entity::PLACEHOLDER,
            path_buf,
        }),
        None => send(ReturnToRoom),
        Some(_) if file.is_some() => Arguments::command()
            .error(
                ErrorKind::ArgumentConflict,
                "give a file or a command, not both",
            )
            .exit(),
        Some(Command::Deal { level, seed, count }) => {
            return tools::print_deals(&content, &level, seeds(seed, count));
        }
        Some(Command::Openings { json }) => return tools::print_openings(json),
        Some(Command::Battle {
            level,
            rivals,
            seed,
            count,
            summary,
        }) => {
            return tools::print_battles(&content, &level, &rivals.0, seeds(seed, count), summary);
        }
        Some(Command::Tiles { level, seed }) => {
            terminal::warn(DoubtfulText::warning(&level));
            let run = Run::of(&content, &level, seed)?;
            // Adding the level file as a layer makes the game watch it for changes, like a mod.
            extra
                .layers
                .extend(level.canonicalize().ok().filter(|_| run.is_from_file()));
            send(StartRun::directly(run))
        }
        Some(Command::Check { paths }) => {
            return tools::check(&paths, &language(), content.clone());
        }
        Some(Command::Export { name, out }) => {
            return tools::export(&name, &out, store.as_ref().ok());
        }
        Some(Command::Record {
            file,
            to,
            game,
            encoding,
            to_encoding,
        }) => {
            return RecordFile::read(source(&file, encoding), &language())?.convert(
                to,
                game,
                to_encoding,
            );
        }
        Some(Command::Find {
            file,
            pos,
            json,
            encoding,
        }) => {
            return RecordFile::read(source(&file, encoding), &language())?.find(&pos, json);
        }
        Some(Command::Diagram {
            file,
            out,
            game,
            moves,
            encoding,
        }) => {
            return RecordFile::read(source(&file, encoding), &language())?.draw(game, moves, &out);
        }
        Some(Command::Gomoku {
            rule,
            open: Some(file),
            encoding,
            ..
        }) => {
            let source = Source {
                rule: rule.map(Rule::from),
                ..source(&file, encoding)
            };
            let collection = source.read(&language())?;
            terminal::warn(source.warnings(&collection));
            send(OpenRecord::Collection(collection.into(), source))
        }
        Some(Command::Gomoku {
            rule,
            size,
            open: None,
            ..
        }) => {
            let rules = Rules::new(rule.map(Rule::from).unwrap_or_default()).with_size(size);
            send(StartGame {
                game: Game::new(rules),
                opponent: None,
                saved: SavedGame::Protect,
            })
        }
    };
    let store = store?;
    terminal::warn(content.doubtful_texts().iter().map(Problem::from));
    let mut app = window::open()?;
    app.insert_resource(extra)
        .insert_resource(store)
        .insert_resource(ForcedLanguage(lang))
        .insert_resource(NetworkScope::Lan);
    super::add_game(&mut app, FEATURES);
    app.add_plugins((SoundPlugin::default(), lian_boards::music::plugin));
    app.world_mut().commands().queue(begin.call(()));
    app.world_mut().flush();
    if window::run(app).is_success() {
        Ok(())
    } else {
        Err("the window closed after an error".into())
    }
}

/// The code of the language that was typed. Exits with a usage error if there are no messages in
/// that language.
fn language_code(content: &Content, typed: &str) -> String {
    let known: Vec<_> = content.sources("locales", &["ftl"]).into_keys().collect();
    known
        .iter()
        .find(|code| code.eq_ignore_ascii_case(typed))
        .cloned()
        .unwrap_or_else(|| {
            Arguments::command()
                .error(
                    ErrorKind::InvalidValue,
                    format!("the languages are {}", known.join(", ")),
                )
                .exit()
        })
}
