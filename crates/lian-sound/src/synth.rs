//! A small synthesiser that mixes the notes of a piece and adds a light reverb.

use kira::{Frame, sound::static_sound::StaticSoundData};
use lian_text::{impl_phrase, phrase};

use super::voices::{Instruments, RATE, Voice, samples};

/// The longest that a piece may last, in seconds.
pub const MAX_SECONDS: f32 = 600.0;
pub(crate) const MAX_NOTES: usize = 50_000;
/// Low enough that the music and a couple of effects can play at once without clipping.
const DEFAULT_PEAK: f32 = 0.3;
/// How long the reverb lasts after the last note.
const ECHO_SECONDS: f32 = 0.6;

/// One note of a [`Piece`].
#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// The instrument that plays the note.
    pub voice: Voice,
    /// The pitch as a MIDI number: 69 is A4.
    pub key: u8,
    /// When the note starts, in seconds from the start of the piece.
    pub start: f32,
    /// The written length in seconds. Only sustained voices use it.
    pub seconds: f32,
    /// The loudness, from 0 to 1.
    pub strength: f32,
}

impl Note {
    /// How many notes this note counts as towards a piece's limit. A sustained note counts once per
    /// second, because one sustained second is less work than one pluck.
    pub fn cost(&self) -> usize {
        if self.voice.is_sustained() {
            self.seconds.clamp(1.0, MAX_SECONDS).ceil() as usize
        } else {
            1
        }
    }
}

/// Music that the synthesiser can play.
#[derive(Debug, Default)]
pub struct Piece {
    /// The notes, in any order.
    pub notes: Vec<Note>,
    /// The written length in seconds, without the time that the last notes take to fade.
    pub seconds: f32,
    /// The level that the loudest sample is scaled to, from 0 to 1. `None` uses a default.
    pub peak: Option<f32>,
}

/// The error for a piece that has no notes, has too many notes, or is too long.
#[derive(Debug, thiserror::Error)]
pub struct Unplayable;

impl_phrase!(Unplayable, |_| phrase!(
    "score-unplayable",
    "a piece needs 1 to {notes} notes, and may last up to {seconds} seconds; \
     a Flute or Bow note counts once for each second that it is held",
    notes = MAX_NOTES,
    seconds = MAX_SECONDS
));

/// Wraps the frames from [`Piece::render`] as a sound that Kira can play.
pub fn sound(frames: Vec<Frame>) -> StaticSoundData {
    StaticSoundData {
        sample_rate: RATE as u32,
        frames: frames.into(),
        settings: Default::default(),
        slice: None,
    }
}

impl Piece {
    /// The piece's written length, in audio frames.
    pub fn frames(&self) -> usize {
        samples(self.seconds.min(MAX_SECONDS))
    }

    /// Synthesises the piece. If it is `looped`, the sound that continues past the end is mixed
    /// into the beginning.
    pub fn render(&self, looped: bool) -> Result<Vec<Frame>, Unplayable> {
        let cost: usize = self.notes.iter().map(Note::cost).sum();
        if !(1..=MAX_NOTES).contains(&cost) || self.seconds > MAX_SECONDS {
            return Err(Unplayable);
        }
        let end = self
            .notes
            .iter()
            .map(|note| note.start + note.voice.sounding_seconds(note.seconds))
            .fold(self.seconds, f32::max);
        let mut mix = vec![Frame::ZERO; samples(end + ECHO_SECONDS)];
        let mut instruments = Instruments::new();
        for note in &self.notes {
            // Low notes are panned to the left and high notes to the right, as on a zither.
            let right = 0.5 + ((f32::from(note.key) - 64.0) / 120.0).clamp(-0.2, 0.2);
            // `Frame`'s operators are not inlined across crates, so the hot loops use its fields.
            let wave = instruments.play(note.voice, note.key, note.seconds);
            for (frame, sample) in mix[samples(note.start)..].iter_mut().zip(wave) {
                let level = sample * note.strength;
                frame.left += (1.0 - right) * level;
                frame.right += right * level;
            }
        }
        add_reverb(&mut mix);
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

/// Adds echoes at unrelated delays. Each echo swaps the stereo channels and loses some treble.
fn add_reverb(mix: &mut [Frame]) {
    let mut echoes = [0.0371, 0.0533, 0.0719, 0.0977]
        .map(|delay| (vec![Frame::ZERO; samples(delay)], 0, Frame::ZERO));
    for frame in mix {
        let dry = *frame;
        for (line, slot, dulled) in &mut echoes {
            let delayed = &mut line[*slot];
            dulled.left = dulled.left * 0.6 + delayed.left * 0.4;
            dulled.right = dulled.right * 0.6 + delayed.right * 0.4;
            delayed.left = dry.left + dulled.right * 0.5;
            delayed.right = dry.right + dulled.left * 0.5;
            frame.left += dulled.left * 0.06;
            frame.right += dulled.right * 0.06;
            *slot += 1;
            if *slot == line.len() {
                *slot = 0;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn note(voice: Voice, seconds: f32) -> Note {
        Note {
            voice,
            key: 69,
            start: 0.0,
            seconds,
            strength: 1.0,
        }
    }

    #[test]
    fn a_sustained_note_counts_once_for_each_second() {
        let costs = |voice| [0.01, 1.0, 1.5, 600.0].map(|seconds| note(voice, seconds).cost());
        assert_eq!(costs(Voice::Flute), [1, 1, 2, 600]);
        assert_eq!(costs(Voice::Bow), [1, 1, 2, 600]);
        assert_eq!(costs(Voice::Pluck), [1; 4]);
    }

    #[test]
    fn a_few_long_notes_can_be_too_many() {
        let piece = Piece {
            notes: vec![note(Voice::Bow, 500.0); 101],
            seconds: 500.0,
            peak: None,
        };
        assert!(piece.render(false).is_err());
    }

    #[test]
    fn a_note_held_to_the_end_of_a_loop_does_not_click_when_the_loop_restarts() {
        let piece = Piece {
            notes: vec![note(Voice::Flute, 1.3)],
            seconds: 1.3,
            peak: None,
        };
        let frames = piece.render(true).unwrap();
        assert_eq!(frames.len(), samples(1.3));
        let steps = frames
            .windows(2)
            .map(|pair| (pair[1].left - pair[0].left).abs());
        let seam = (frames[0].left - frames[frames.len() - 1].left).abs();
        assert!(seam <= steps.fold(0.0, f32::max));
    }
}
