//! A small synthesiser: a plucked string, a bell and a wood block, in a quiet room.

use std::f32::consts::TAU;

use bevy_kira_audio::prelude::{Frame, StaticSoundData};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde::Deserialize;

const RATE: f32 = 32_000.0;
pub(super) const MAX_SECONDS: f32 = 600.0;
const MAX_NOTES: usize = 50_000;
/// Leaves room for the music and a couple of effects at once.
const DEFAULT_PEAK: f32 = 0.3;
/// How long the room goes on sounding.
const ECHO_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) enum Voice {
    Pluck,
    Bell,
    Wood,
}

/// A struck note, which dies away by itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub(super) voice: Voice,
    /// The MIDI number: 69 is A4.
    pub(super) key: u8,
    pub(super) start: f32,
    pub(super) strength: f32,
}

#[derive(Debug, Default)]
pub(super) struct Piece {
    pub(super) notes: Vec<Note>,
    pub(super) seconds: f32,
    pub(super) peak: Option<f32>,
}

#[derive(Debug, thiserror::Error)]
#[error("a piece needs 1 to {MAX_NOTES} notes, and may last up to {MAX_SECONDS} seconds")]
pub(super) struct Unplayable;

pub(super) fn sound(frames: Vec<Frame>) -> StaticSoundData {
    StaticSoundData {
        sample_rate: RATE as u32,
        frames: frames.into(),
        settings: Default::default(),
        slice: None,
    }
}

fn samples(seconds: f32) -> usize {
    (seconds * RATE) as usize
}

impl Piece {
    /// Plays the piece. In a loop, the last notes ring on over the beginning.
    pub(super) fn render(&self, looped: bool) -> Result<Vec<Frame>, Unplayable> {
        if !(1..=MAX_NOTES).contains(&self.notes.len()) || self.seconds > MAX_SECONDS {
            return Err(Unplayable);
        }
        let end = self
            .notes
            .iter()
            .map(|note| note.start + note.voice.seconds())
            .fold(self.seconds, f32::max);
        let mut mix = vec![Frame::ZERO; samples(end + ECHO_SECONDS)];
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for note in &self.notes {
            // Low strings lie to the left and high ones to the right, as on a zither.
            let right = 0.5 + ((f32::from(note.key) - 64.0) / 120.0).clamp(-0.2, 0.2);
            for (frame, sample) in mix[samples(note.start)..]
                .iter_mut()
                .zip(note.play(&mut rng))
            {
                *frame += Frame::new(1.0 - right, right) * (sample * note.strength);
            }
        }
        add_room(&mut mix);
        if looped {
            let tail = mix.split_off(samples(self.seconds.max(0.5)));
            let length = mix.len();
            tail.into_iter()
                .enumerate()
                .for_each(|(index, frame)| mix[index % length] += frame);
        }
        let loudest = mix
            .iter()
            .map(|frame| frame.left.abs().max(frame.right.abs()))
            .fold(f32::EPSILON, f32::max);
        let gain = self.peak.unwrap_or(DEFAULT_PEAK) / loudest;
        mix.iter_mut().for_each(|frame| *frame *= gain);
        Ok(mix)
    }
}

impl Voice {
    fn seconds(self) -> f32 {
        match self {
            Self::Pluck => 2.8,
            Self::Bell => 1.0,
            Self::Wood => 0.12,
        }
    }
}

impl Note {
    fn play(&self, rng: &mut ChaCha8Rng) -> Vec<f32> {
        let frequency = (440.0 * ((f32::from(self.key) - 69.0) / 12.0).exp2()).min(RATE / 6.0);
        let length = samples(self.voice.seconds());
        let mut wave = match self.voice {
            Voice::Pluck => string(frequency, length, rng),
            Voice::Bell => struck(
                frequency,
                length,
                &[(1.0, 1.0, 0.2), (2.0, 0.25, 0.12), (4.07, 0.1, 0.05)],
            ),
            Voice::Wood => struck(
                frequency,
                length,
                &[(1.0, 1.0, 0.016), (2.43, 0.6, 0.008), (4.1, 0.35, 0.004)],
            ),
        };
        // A wave that starts or stops abruptly clicks.
        for (index, sample) in wave.iter_mut().enumerate() {
            *sample *= (index as f32 / 16.0)
                .min((length - index) as f32 * 4.0 / length as f32)
                .min(1.0);
        }
        wave
    }
}

/// Karplus and Strong's string: a shape goes round a delay of one period, and is smoothed a little each time.
fn string(frequency: f32, length: usize, rng: &mut ChaCha8Rng) -> Vec<f32> {
    // Smoothing delays the wave by half a sample; interpolating between two taps gives the rest of the fraction.
    let period = RATE / frequency - 0.5;
    let (whole, fraction) = (period as usize, period.fract());
    let pulled = |along: f32| (along / 0.13).min((1.0 - along) / 0.87);
    let mut wave: Vec<f32> = (0..whole + 2)
        .map(|at| pulled(at as f32 / (whole + 2) as f32) + rng.random_range(-0.12..0.12))
        .collect();
    let mean = wave.iter().sum::<f32>() / wave.len() as f32;
    wave.iter_mut().for_each(|sample| *sample -= mean);

    let keep = (-1.3 / frequency).exp();
    while wave.len() < length {
        let tap = |back: usize| wave[wave.len() - whole - back];
        wave.push(keep * 0.5 * ((1.0 - fraction) * tap(0) + tap(1) + fraction * tap(2)));
    }
    wave
}

/// Decaying sines, each given as its multiple of the frequency, its strength and its time constant.
fn struck(frequency: f32, length: usize, partials: &[(f32, f32, f32)]) -> Vec<f32> {
    let at = |time: f32| {
        let audible = partials
            .iter()
            .filter(|(multiple, ..)| multiple * frequency < RATE / 2.0);
        audible
            .map(|(multiple, strength, decay)| {
                strength * (TAU * frequency * multiple * time).sin() * (-time / decay).exp()
            })
            .sum()
    };
    (0..length).map(|index| at(index as f32 / RATE)).collect()
}

/// Echoes at unrelated delays, which cross between the ears and lose their treble.
fn add_room(mix: &mut [Frame]) {
    let mut echoes = [0.0371, 0.0533, 0.0719, 0.0977]
        .map(|delay| (vec![Frame::ZERO; samples(delay)], Frame::ZERO));
    for (index, frame) in mix.iter_mut().enumerate() {
        let dry = *frame;
        for (line, dulled) in &mut echoes {
            let slot = index % line.len();
            *dulled = *dulled * 0.6 + line[slot] * 0.4;
            line[slot] = dry + Frame::new(dulled.right, dulled.left) * 0.5;
            *frame += *dulled * 0.06;
        }
    }
}
