//! Opens the window.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin},
    diagnostic::FrameCount,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        Extract, RenderApp, pipelined_rendering::PipelinedRenderingPlugin, texture::TextureCache,
    },
    window::{PrimaryWindow, WindowResized, WindowResolution},
};
use lian_content::Locale;
use lian_runtime::Wake;
use lian_ui::t;

use super::{frames, graphics, signals, sleep, window_icon};
use crate::app::shell::backdrop;

/// By this frame the first screen is laid out and drawn.
const FIRST_COMPLETE_FRAME: u32 = 2;

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot open a window. Lian needs a desktop (X11 or Wayland on Linux) and a Vulkan, Metal or DirectX 12 driver.\n{0}"
)]
pub(super) struct NoWindow(String);

/// An app with Bevy's plugins and a window.
pub(super) fn open() -> Result<App, NoWindow> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    return_large_blocks();
    let mut app = App::new();
    // Bevy reports a missing display, library or graphics driver only by panicking.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(bevy_plugins())));
    panic::set_hook(hook);
    opened.map_err(|payload| {
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        NoWindow(innermost_cause(message.unwrap_or_default()))
    })?;

    sleep::start(&mut app).map_err(|error| NoWindow(error.to_string()))?;
    app.add_plugins((
        graphics::plugin,
        signals::plugin,
        backdrop::plugin,
        window_icon::plugin,
    ))
    .add_systems(
        Update,
        (reveal, translate_title.run_if(resource_changed::<Locale>)),
    );
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render.add_systems(ExtractSchedule, drop_textures_after_resize);
    }
    // The art is antialiased already, and multisampling halves the speed of software rendering.
    app.world_mut().spawn((Camera2d, Msaa::Off));
    Ok(app)
}

/// Frees the window's old textures after a resize. Bevy would keep them for three frames after
/// their last use, which means three extra sets of textures during a resize.
fn drop_textures_after_resize(
    mut resizes: Extract<MessageReader<WindowResized>>,
    mut cache: ResMut<TextureCache>,
) {
    if resizes.read().count() > 0 {
        *cache = default();
    }
}

/// Makes glibc return large freed blocks to the operating system. By default it comes to keep
/// blocks of up to 32 MiB, and every resize frees images of a different size.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "a system call")]
fn return_large_blocks() {
    // SAFETY: `mallopt` takes no pointer, and only sets a number under the allocator's lock.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20) };
}

/// Runs the app until its window is closed.
pub(super) fn run(mut app: App) -> AppExit {
    app.add_plugins((sleep::schedule_alarm, frames::plugin));
    super::use_one_thread(&mut app);
    app.run()
}

fn bevy_plugins() -> impl PluginGroup {
    let window = Window {
        title: "Lian".into(),
        name: Some("lian".into()),
        resolution: WindowResolution::new(1120, 720),
        resize_constraints: WindowResizeConstraints {
            min_width: 800.0,
            min_height: 600.0,
            ..default()
        },
        visible: false,
        ..default()
    };
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        // Content is embedded, and mods have a watcher of their own.
        .set(AssetPlugin {
            watch_for_changes_override: Some(false),
            ..default()
        })
        .set(LogPlugin {
            level: Level::WARN,
            ..default()
        })
        .set(graphics::render_plugin())
        // A frame has to show its own update, since it may be the last before a long sleep.
        .disable::<PipelinedRenderingPlugin>()
        // Bevy's Ctrl+C handler would not wake the sleeping window. `signals.rs` replaces it.
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<PanicHandlerPlugin>()
}

/// Extracts the cause from a panic message. The windowing library surrounds the cause with source
/// locations, which are of no use to a player.
fn innermost_cause(message: &str) -> String {
    if message.contains("XOpenDisplayFailed") {
        return format!(
            "The X display {} cannot be reached.",
            std::env::var("DISPLAY").unwrap_or_default()
        );
    }
    let Some((_, cause)) = message.rsplit_once("error: ") else {
        return message
            .rsplit("value: ")
            .next()
            .unwrap_or(message)
            .to_owned();
    };
    cause
        .split('"')
        .nth(1)
        .unwrap_or(cause)
        .trim_end_matches([')', '}', ' '])
        .to_owned()
}

/// Keeps the window hidden until the first screen is drawn, so that it never appears black.
fn reveal(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    frames: Res<FrameCount>,
    mut wake: ResMut<Wake>,
) {
    if frames.0 == FIRST_COMPLETE_FRAME {
        window.visible = true;
    }
    // The frame before this one was the first on the screen.
    if frames.0 == FIRST_COMPLETE_FRAME + 1 {
        debug!("the first screen is drawn");
    }
    if frames.0 <= FIRST_COMPLETE_FRAME * 3 {
        wake.now();
    }
}

fn translate_title(locale: Res<Locale>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    window.title = t!(locale, "window-title");
}
