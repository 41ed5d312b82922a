//! Reads a Standard MIDI File, for the plucked string to play.

use midly::{ErrorKind, Format, MetaMessage, MidiMessage, Smf, Timing, TrackEventKind};

use super::synth::{Note, Piece, Voice};

/// General MIDI's percussion, whose keys are instruments rather than pitches.
const DRUM_CHANNEL: u8 = 9;

pub(super) fn read(bytes: &[u8]) -> Result<Piece, midly::Error> {
    // `midly` negates a frame rate, which overflows for this one.
    if bytes
        .windows(13)
        .any(|header| header.starts_with(b"MThd") && header[12] == 0x80)
    {
        return Err(midly::Error::new(&ErrorKind::Invalid("invalid frame rate")));
    }
    let file = Smf::parse(bytes)?;
    let (mut events, mut tick) = (Vec::new(), 0_u64);
    for track in &file.tracks {
        if file.header.format != Format::Sequential {
            tick = 0;
        }
        for event in track {
            tick += u64::from(event.delta.as_int());
            events.push((tick, event.kind));
        }
    }
    events.sort_by_key(|&(tick, _)| tick);

    let mut piece = Piece::default();
    let (mut beat, mut seconds, mut previous) = (0.5, 0.0, 0);
    for (tick, event) in events {
        let tick_length = match file.header.timing {
            Timing::Metrical(ticks) => beat / f64::from(ticks.as_int().max(1)),
            Timing::Timecode(frames, ticks) => {
                1.0 / f64::from(frames.as_f32()) / f64::from(ticks.max(1))
            }
        };
        seconds += (tick - previous) as f64 * tick_length;
        previous = tick;
        match event {
            TrackEventKind::Meta(MetaMessage::Tempo(micros)) => {
                beat = f64::from(micros.as_int()) / 1e6
            }
            TrackEventKind::Midi {
                channel,
                message: MidiMessage::NoteOn { key, vel },
            } if vel > 0 && channel != DRUM_CHANNEL => {
                let strength = f32::from(vel.as_int()) / 127.0;
                piece.notes.push(Note {
                    voice: Voice::Pluck,
                    key: key.as_int(),
                    start: seconds as f32,
                    strength,
                });
            }
            _ => {}
        }
    }
    piece.seconds = seconds as f32;
    Ok(piece)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_impossible_frame_rate_is_an_error() {
        assert!(
            read(b"MThd\0\0\0\x06\0\x01\0\x02\x80\x28")
                .unwrap_err()
                .to_string()
                .contains("frame rate")
        );
    }

    #[test]
    fn a_tempo_in_one_track_times_the_notes_of_another() {
        let header = b"MThd\0\0\0\x06\0\x01\0\x02\0\x60";
        let one_second_a_beat_after_the_first =
            b"MTrk\0\0\0\x0b\x60\xff\x51\x03\x0f\x42\x40\0\xff\x2f\0";
        let three_beats_and_a_drum =
            b"MTrk\0\0\0\x12\0\x90\x3c\x64\x60\x3e\x64\x60\x40\x64\0\x99\x24\x64\0\xff\x2f\0";
        let piece = read(
            &[
                &header[..],
                one_second_a_beat_after_the_first,
                three_beats_and_a_drum,
            ]
            .concat(),
        )
        .unwrap();
        assert_eq!(
            piece
                .notes
                .iter()
                .map(|note| (note.key, note.start))
                .collect::<Vec<_>>(),
            [(60, 0.0), (62, 0.5), (64, 1.5)]
        );
    }
}
