//! Sets up the graphics card, and switches to a new device if the driver loses the current device.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::{
        GpuResourceAppExt, RenderApp, RenderPlugin,
        error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy},
        settings::{MemoryHints, RenderCreation, WgpuSettings},
    },
    sprite_render::{ImageBindGroups, SpriteMeta},
};
use lian_content::Theme;
use lian_runtime::{Gallery, Wake, Waker};

/// If the device is lost again within this time, the last recovery counts as a failed try.
const SETTLING_TIME: Duration = Duration::from_secs(10);
const MOST_TRIES: u8 = 3;
/// How many frames to run after the device is lost. Bevy needs one frame to create a device, one to
/// set it up, and one to draw with it.
const RECOVERY_FRAMES: u8 = 8;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(handle_error))
        .add_systems(Update, restore_pictures.run_if(resource_exists::<Recovery>));
    // Bevy 0.19 creates these resources only once, and would pass the lost device's buffers to the
    // new device.
    app.sub_app_mut(RenderApp)
        .init_gpu_resource::<SpriteMeta>()
        .init_gpu_resource::<ImageBindGroups>();
}

pub(super) fn render_plugin() -> RenderPlugin {
    RenderPlugin {
        // Otherwise a frame skips whatever is still being compiled, and that frame could be the
        // last before a long sleep.
        synchronous_pipeline_compilation: true,
        render_creation: creation(),
        ..default()
    }
}

/// Allocates graphics memory in small blocks. The default is 128 MiB, and one small image is enough
/// to keep a whole block from being freed.
fn creation() -> RenderCreation {
    let memory_hints = MemoryHints::Manual {
        suballocated_device_memory_block_size: 4 << 20..4 << 20,
    };
    WgpuSettings {
        memory_hints,
        ..default()
    }
    .into()
}

/// The latest loss of the device.
#[derive(Resource)]
struct Recovery {
    at: Duration,
    tries: u8,
    frames_left: u8,
}

/// Ignores validation errors, and recovers from a lost device. By default Bevy quits on any error,
/// although a rejected frame does not affect the next frame.
fn handle_error(error: &RenderError, main: &mut World, render: &mut World) -> RenderErrorPolicy {
    let at = main.resource::<Time<Real>>().elapsed();
    let recent = main
        .get_resource::<Recovery>()
        .filter(|last| at < last.at + SETTLING_TIME);
    let tries = recent.map_or(0, |last| last.tries) + 1;
    match error.ty {
        ErrorType::Validation => RenderErrorPolicy::Ignore,
        ErrorType::DeviceLost if tries <= MOST_TRIES => {
            main.insert_resource(Recovery {
                at,
                tries,
                frames_left: RECOVERY_FRAMES,
            });
            main.resource::<Waker>().wake();
            RenderErrorPolicy::Recover(creation())
        }
        _ => RenderErrorHandler::default().0(error, main, render),
    }
}

/// Draws the game's pictures again, because their pixels were stored only on the lost device.
fn restore_pictures(
    mut recovery: ResMut<Recovery>,
    gallery: Res<Gallery>,
    mut theme: ResMut<Theme>,
    mut images: ResMut<Assets<Image>>,
    mut wake: ResMut<Wake>,
) {
    if recovery.frames_left == RECOVERY_FRAMES / 2 {
        gallery.draw_again(&mut images);
        // The backdrop is not in the gallery. It is drawn again when the theme changes.
        theme.set_changed();
    }
    if recovery.frames_left > 0 {
        recovery.frames_left -= 1;
        wake.now();
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use bevy::{
        app::TerminalCtrlCHandlerPlugin,
        camera::RenderTarget,
        log::LogPlugin,
        render::{
            pipelined_rendering::PipelinedRenderingPlugin,
            render_resource::{PollType, TextureFormat},
            renderer::RenderDevice,
            view::screenshot::{Screenshot, ScreenshotCaptured},
        },
        window::ExitCondition,
        winit::WinitPlugin,
    };

    use super::*;
    use lian_content::graphic::Graphic;

    fn middle_pixel(app: &mut App, target: &Handle<Image>) -> [u8; 4] {
        (0..2 * RECOVERY_FRAMES).for_each(|_| app.update());
        let (sender, pixels) = std::sync::mpsc::channel();
        let send = move |shot: On<ScreenshotCaptured>| {
            _ = sender.send(shot.image.get_color_at(8, 8).unwrap())
        };
        app.world_mut()
            .spawn(Screenshot::image(target.clone()))
            .observe(send);
        let mut frames = (0..10_000).map(|_| {
            app.update();
            pixels.try_recv()
        });
        frames
            .find_map(Result::ok)
            .unwrap()
            .to_srgba()
            .to_u8_array()
    }

    #[test]
    fn a_picture_is_drawn_again_after_the_device_is_lost() {
        let mut app = App::new();
        let no_window = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let bevy = DefaultPlugins
            .set(no_window)
            .set(render_plugin())
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        app.add_plugins((bevy, plugin))
            .init_resource::<Theme>()
            .init_resource::<Wake>()
            .init_resource::<Waker>();
        app.finish();
        app.cleanup();
        let mut gallery = Gallery::default();
        let mut images = app.world_mut().resource_mut::<Assets<Image>>();
        let target = images.add(Image::new_target_texture(
            16,
            16,
            TextureFormat::Rgba8UnormSrgb,
            None,
        ));
        let red = gallery.image(
            &Graphic::new(16.0, 16.0, r#"<circle r="9" fill="red"/>"#),
            1.0,
            &mut images,
        );
        app.insert_resource(gallery);
        app.world_mut().spawn(Sprite::from_image(red));
        app.world_mut()
            .spawn((Camera2d, RenderTarget::from(target.clone())));
        assert_eq!(middle_pixel(&mut app, &target), [255, 0, 0, 255]);

        let device = app.world().resource::<RenderDevice>();
        device.wgpu_device().destroy();
        _ = device.poll(PollType::wait_indefinitely());
        assert_eq!(middle_pixel(&mut app, &target), [255, 0, 0, 255]);
        assert!(app.world().contains_resource::<Recovery>() && app.should_exit().is_none());
    }
}
