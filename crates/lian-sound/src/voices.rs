//! The synthesiser's instruments: a plucked string, a bell, a wood block, a flute and a fiddle.

use std::{collections::HashMap, f32::consts::TAU};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde::Deserialize;

pub(crate) const RATE: f32 = 32_000.0;
/// How long a sustained note takes to fade after its written end, so that it joins the next note.
const RELEASE_SECONDS: f32 = 0.1;
/// The base-2 logarithm of a wavetable's length. This many top bits of a phase index the table.
const TABLE_BITS: u32 = 11;
const TABLE_LENGTH: usize = 1 << TABLE_BITS;
/// Far enough below half the sample rate that vibrato cannot make a harmonic alias.
const HIGHEST_HARMONIC: f32 = 0.45 * RATE;
/// Makes a sustained note about as loud as the first second of a pluck.
const SUSTAINED_RMS: f32 = 0.17;
/// The vibrato starts and reaches its full depth at these times, so short notes have no vibrato.
const VIBRATO_SECONDS: [f32; 2] = [0.25, 0.75];
const SLIDE_SECONDS: f32 = 0.09;

/// An instrument of the synthesiser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Voice {
    /// A plucked string.
    Pluck,
    /// A bell.
    Bell,
    /// A wood block.
    Wood,
    /// A bamboo flute, which sustains its notes.
    Flute,
    /// A bowed string, which sustains its notes.
    Bow,
}

impl Voice {
    /// Whether a note is held for its written length instead of fading by itself.
    pub(crate) fn is_sustained(self) -> bool {
        matches!(self, Self::Flute | Self::Bow)
    }

    pub(crate) fn sounding_seconds(self, written: f32) -> f32 {
        match self {
            Self::Pluck => 2.8,
            Self::Bell => 1.0,
            Self::Wood => 0.12,
            Self::Flute | Self::Bow => written + RELEASE_SECONDS,
        }
    }
}

pub(crate) fn samples(seconds: f32) -> usize {
    (seconds * RATE) as usize
}

const BELL: [(f32, f32, f32); 3] = [(1.0, 1.0, 0.2), (2.0, 0.25, 0.12), (4.07, 0.1, 0.05)];
const WOOD: [(f32, f32, f32); 3] = [(1.0, 1.0, 0.016), (2.43, 0.6, 0.008), (4.1, 0.35, 0.004)];

/// A bamboo flute, between a dizi and a xiao.
const FLUTE: Sustained = Sustained {
    harmonics: &[1.0, 0.32, 0.2, 0.06, 0.045, 0.015, 0.01],
    body: |_| 1.0,
    attack_seconds: 0.07,
    slide: 0.006,
    vibrato_hertz: 4.9,
    vibrato: 0.006,
    tremolo: 0.1,
    noise: 0.035,
};

/// An erhu: the sawtooth wave of a bowed string, filtered by a small, nasal-sounding body.
const BOW: Sustained = Sustained {
    harmonics: &[
        1.0, 0.5, 0.33, 0.25, 0.2, 0.17, 0.14, 0.12, 0.11, 0.1, 0.09, 0.08, 0.07, 0.06, 0.04, 0.02,
    ],
    body: |hertz| {
        let resonance = |centre: f32, width: f32| 1.0 / (1.0 + ((hertz - centre) / width).powi(2));
        let peaks = 1.0 + 1.6 * resonance(950.0, 300.0) + resonance(2300.0, 450.0);
        peaks / (1.0 + (hertz / 3000.0).powi(4))
    },
    attack_seconds: 0.1,
    slide: 0.025,
    vibrato_hertz: 5.7,
    vibrato: 0.011,
    tremolo: 0.04,
    noise: 0.012,
};

/// Plays the notes of one piece.
pub(crate) struct Instruments {
    rng: ChaCha8Rng,
    /// For each voice and key, the data that never varies: a struck note's wave, or a sustained
    /// note's wavetable.
    cache: HashMap<(Voice, u8), Vec<f32>>,
}

impl Instruments {
    pub fn new() -> Self {
        Self {
            rng: ChaCha8Rng::seed_from_u64(0),
            cache: HashMap::new(),
        }
    }

    /// The samples of a note with the MIDI number `key` and a written length of `seconds`.
    pub fn play(&mut self, voice: Voice, key: u8, seconds: f32) -> Vec<f32> {
        let frequency = (440.0 * ((f32::from(key) - 69.0) / 12.0).exp2()).min(RATE / 6.0);
        let length = samples(voice.sounding_seconds(seconds));
        let cached = self.cache.entry((voice, key));
        match voice {
            Voice::Pluck => faded(string(frequency, length, &mut self.rng)),
            Voice::Bell | Voice::Wood => {
                let partials = if voice == Voice::Bell { &BELL } else { &WOOD };
                let wave = cached.or_insert_with(|| faded(struck(frequency, length, partials)));
                wave.clone()
            }
            Voice::Flute | Voice::Bow => {
                let instrument = if voice == Voice::Flute { &FLUTE } else { &BOW };
                let table = cached.or_insert_with(|| instrument.wavetable(frequency));
                instrument.play(table, frequency, length, Noise::new(self.rng.random()))
            }
        }
    }
}

/// Fades a wave in and out, because a wave that starts or stops abruptly clicks.
fn faded(mut wave: Vec<f32>) -> Vec<f32> {
    let length = wave.len();
    for (index, sample) in wave.iter_mut().enumerate() {
        *sample *= (index as f32 / 16.0)
            .min((length - index) as f32 * 4.0 / length as f32)
            .min(1.0);
    }
    wave
}

/// Karplus-Strong string synthesis: a waveform circulates in a delay line of one period, and is
/// smoothed a little on each pass.
fn string(frequency: f32, length: usize, rng: &mut ChaCha8Rng) -> Vec<f32> {
    // Smoothing delays the wave by half a sample. Interpolating between two taps gives the rest of
    // the fractional delay.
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

/// Sums decaying sines. Each partial is a multiple of the frequency, a strength and a time
/// constant.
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

/// An instrument that sounds for as long as it is blown or bowed.
struct Sustained {
    /// The strength of each harmonic, from the fundamental up.
    harmonics: &'static [f32],
    /// The gain of the instrument's body at a frequency.
    body: fn(f32) -> f32,
    attack_seconds: f32,
    /// How flat a note starts, as a fraction of its frequency.
    slide: f32,
    vibrato_hertz: f32,
    /// How far vibrato varies the frequency, as a fraction of the frequency.
    vibrato: f32,
    /// How far the loudness varies with the vibrato.
    tremolo: f32,
    /// The strength of the breath, or of the bow's hair.
    noise: f32,
}

impl Sustained {
    /// One period of the wave, with the first sample repeated at the end for interpolation.
    fn wavetable(&self, frequency: f32) -> Vec<f32> {
        let harmonics: Vec<(f32, f32)> = (1_u8..)
            .map(f32::from)
            .zip(self.harmonics)
            .take_while(|(multiple, _)| multiple * frequency < HIGHEST_HARMONIC)
            .map(|(multiple, strength)| (multiple, strength * (self.body)(multiple * frequency)))
            .collect();
        let power: f32 = harmonics
            .iter()
            .map(|(_, strength)| strength * strength / 2.0)
            .sum();
        let gain = SUSTAINED_RMS / power.sqrt();
        let at = |angle: f32| -> f32 {
            harmonics
                .iter()
                .map(|(multiple, strength)| strength * (multiple * angle).sin())
                .sum()
        };
        (0..=TABLE_LENGTH)
            .map(|index| gain * at(TAU * index as f32 / TABLE_LENGTH as f32))
            .collect()
    }

    fn play(&self, table: &[f32], frequency: f32, length: usize, mut noise: Noise) -> Vec<f32> {
        let end = length as f32 / RATE;
        // A very short note must reach its full volume before it ends.
        let attack_seconds = self.attack_seconds.min(end / 3.0);
        let [vibrato_start, vibrato_full] = VIBRATO_SECONDS;
        // Returns the amplitude, and the increment of a phase that wraps once per period.
        let controls = |index: usize| {
            let time = index as f32 / RATE;
            let depth = ease((time - vibrato_start) / (vibrato_full - vibrato_start));
            let swing = depth * (TAU * self.vibrato_hertz * time).sin();
            let flat = self.slide * (1.0 - ease(time / SLIDE_SECONDS));
            let hertz = frequency * (1.0 + self.vibrato * swing - flat);
            let envelope = ease(time / attack_seconds) * ease((end - time) / RELEASE_SECONDS);
            // Musicians play the middle of a note louder. A constant level sounds like an organ.
            let swell = 0.8 + time / end * (1.0 - time / end);
            let amplitude = envelope * swell * (1.0 + self.tremolo * swing);
            (amplitude, (hertz / RATE * u32::MAX as f32) as u32)
        };

        // The controls change slowly, so computing them once per millisecond is enough.
        const BLOCK: usize = 32;
        let mut wave = vec![0.0; length];
        let (mut phase, mut amplitude) = (0_u32, 0.0);
        for (number, block) in wave.chunks_mut(BLOCK).enumerate() {
            let (target, step) = controls(number * BLOCK + block.len());
            let slope = (target - amplitude) / block.len() as f32;
            for sample in block {
                *sample = amplitude * (look_up(table, phase) + self.noise * noise.sample());
                phase = phase.wrapping_add(step);
                amplitude += slope;
            }
        }
        wave
    }
}

/// Smoothstep: rises from 0 to 1 without a corner at either end.
fn ease(along: f32) -> f32 {
    let along = along.clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

fn look_up(table: &[f32], phase: u32) -> f32 {
    let index = (phase >> (u32::BITS - TABLE_BITS)) as usize;
    let fraction = (phase << TABLE_BITS) as f32 / u32::MAX as f32;
    table[index] + fraction * (table[index + 1] - table[index])
}

/// Low-pass filtered noise. It uses a linear congruential generator, because ChaCha would cost more
/// than the rest of the note.
struct Noise {
    state: u32,
    /// Two one-pole low-pass filters in series.
    filtered: [f32; 2],
}

impl Noise {
    fn new(state: u32) -> Self {
        Self {
            state,
            filtered: [0.0; 2],
        }
    }

    fn sample(&mut self) -> f32 {
        self.state = self
            .state
            .wrapping_mul(1_664_525)
            .wrapping_add(1_013_904_223);
        let white = self.state.cast_signed() as f32 / i32::MAX as f32;
        let [once, twice] = &mut self.filtered;
        *once = 0.6 * *once + 0.4 * white;
        *twice = 0.6 * *twice + 0.4 * *once;
        *twice
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SUSTAINED: [Voice; 2] = [Voice::Flute, Voice::Bow];

    fn between(wave: &[f32], start: f32, end: f32) -> &[f32] {
        &wave[samples(start)..samples(end)]
    }

    fn rms(wave: &[f32]) -> f32 {
        (wave.iter().map(|sample| sample * sample).sum::<f32>() / wave.len() as f32).sqrt()
    }

    /// The amplitude of the wave's component at a frequency.
    fn strength(wave: &[f32], hertz: f32) -> f32 {
        let (mut real, mut imaginary) = (0.0, 0.0);
        for (index, sample) in wave.iter().enumerate() {
            let (sin, cos) = (TAU * hertz * index as f32 / RATE).sin_cos();
            real += sample * cos;
            imaginary += sample * sin;
        }
        2.0 * f32::hypot(real, imaginary) / wave.len() as f32
    }

    /// How many cents the strongest frequency within a semitone of `hertz` lies above it.
    fn cents_off(wave: &[f32], hertz: f32) -> i16 {
        let at = |cents: &i16| strength(wave, hertz * (f32::from(*cents) / 1200.0).exp2());
        (-100..=100)
            .max_by_key(|cents| (at(cents) * 1e7) as u32)
            .unwrap()
    }

    #[test]
    fn sustained_voices_are_in_tune() {
        for voice in SUSTAINED {
            for (key, hertz) in [(57, 220.0), (69, 440.0), (84, 1046.5)] {
                let wave = Instruments::new().play(voice, key, 1.0);
                let settled = between(&wave, 0.1, 0.3);
                assert!(cents_off(settled, hertz).abs() <= 2, "{voice:?} {key}");
                assert!(strength(settled, hertz) > 0.1, "{voice:?} {key}");
            }
        }
    }

    #[test]
    fn a_sustained_note_holds_for_its_written_length() {
        for voice in SUSTAINED {
            for seconds in [0.3, 5.0] {
                let wave = Instruments::new().play(voice, 69, seconds);
                assert_eq!(wave.len(), samples(seconds + RELEASE_SECONDS));
                let last = rms(between(&wave, seconds - 0.1, seconds));
                assert!((0.12..0.2).contains(&last), "{voice:?} ends at {last}");
            }
        }
    }

    #[test]
    fn a_sustained_note_of_any_length_starts_and_stops_without_a_click() {
        for voice in SUSTAINED {
            for seconds in [0.0, 0.01, 0.2, 2.0] {
                let wave = Instruments::new().play(voice, 81, seconds);
                assert!(rms(&wave[..32]) < 0.001, "{voice:?} {seconds}");
                assert!(rms(&wave[wave.len() - 32..]) < 0.001, "{voice:?} {seconds}");
            }
        }
    }

    #[test]
    fn vibrato_comes_late_in_a_note() {
        for voice in SUSTAINED {
            let wave = Instruments::new().play(voice, 81, 2.0);
            let widest = |start: f32| {
                let windows = between(&wave, start, start + 0.2).chunks_exact(samples(0.04));
                windows
                    .map(|window| cents_off(window, 880.0).abs())
                    .max()
                    .unwrap()
            };
            assert!(widest(0.1) <= 3, "{voice:?}");
            assert!((7..=22).contains(&widest(1.0)), "{voice:?}");
        }
    }

    #[test]
    fn a_high_note_does_not_alias() {
        for voice in SUSTAINED {
            let wave = Instruments::new().play(voice, 105, 1.0);
            let fifth_harmonic_folded = RATE - 5.0 * 3520.0;
            assert!(
                strength(between(&wave, 0.1, 0.25), fifth_harmonic_folded) < 1e-4,
                "{voice:?}"
            );
        }
    }
}
