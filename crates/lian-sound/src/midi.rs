//! Reads a Standard MIDI File as a piece for the synthesiser's plucked string.

use midly::{ErrorKind, Format, MetaMessage, MidiMessage, Timing, TrackEventKind, TrackIter};

use super::{
    synth::{MAX_NOTES, MAX_SECONDS, Note, Piece},
    voices::Voice,
};

/// General MIDI's percussion, whose keys are instruments rather than pitches.
const DRUM_CHANNEL: u8 = 9;
/// Enough for a change every 12 milliseconds of the longest piece.
const MAX_TEMPOS: usize = 50_000;

const TOO_MANY_NOTES: ErrorKind = ErrorKind::Invalid("more than 50000 notes");
const TOO_MANY_TEMPOS: ErrorKind = ErrorKind::Invalid("more than 50000 changes of tempo");
const TOO_LONG: ErrorKind = ErrorKind::Invalid("longer than 600 seconds");

/// The MIDI events that affect the synthesised sound.
enum Event {
    Tempo { micros_per_beat: u32 },
    Note { key: u8, velocity: u8 },
    End,
}

impl Event {
    fn of(kind: TrackEventKind) -> Option<Self> {
        match kind {
            TrackEventKind::Meta(MetaMessage::Tempo(micros)) => Some(Self::Tempo {
                micros_per_beat: micros.as_int(),
            }),
            TrackEventKind::Midi {
                channel,
                message: MidiMessage::NoteOn { key, vel },
            } if vel > 0 && channel != DRUM_CHANNEL => Some(Self::Note {
                key: key.as_int(),
                velocity: vel.as_int(),
            }),
            _ => None,
        }
    }
}

/// Parses a MIDI file. Every note becomes a pluck, and percussion is left out.
pub fn read(bytes: &[u8]) -> Result<Piece, midly::Error> {
    // `midly` negates the frame rate byte, which overflows for 0x80.
    if bytes
        .windows(13)
        .any(|header| header.starts_with(b"MThd") && header[12] == 0x80)
    {
        return Err(midly::Error::new(&ErrorKind::Invalid("invalid frame rate")));
    }
    let (header, tracks) = midly::parse(bytes)?;
    let events = merge_tracks(tracks, header.format)?;

    let mut piece = Piece::default();
    let (mut beat, mut seconds, mut previous) = (0.5, 0.0, 0);
    for (tick, event) in events {
        let tick_length = match header.timing {
            Timing::Metrical(ticks) => beat / f64::from(ticks.as_int().max(1)),
            Timing::Timecode(frames, ticks) => {
                1.0 / f64::from(frames.as_f32()) / f64::from(ticks.max(1))
            }
        };
        seconds += (tick - previous) as f64 * tick_length;
        previous = tick;
        if seconds as f32 > MAX_SECONDS {
            return Err(midly::Error::new(&TOO_LONG));
        }
        match event {
            Event::Tempo { micros_per_beat } => beat = f64::from(micros_per_beat) / 1e6,
            Event::Note { key, velocity } => piece.notes.push(Note {
                voice: Voice::Pluck,
                key,
                start: seconds as f32,
                seconds: 0.0,
                strength: f32::from(velocity) / 127.0,
            }),
            Event::End => {}
        }
    }
    piece.seconds = seconds as f32;
    Ok(piece)
}

/// The events of every track with their ticks, in order. Parsing is lazy, so the limits on events
/// also limit memory use.
fn merge_tracks(tracks: TrackIter, format: Format) -> Result<Vec<(u64, Event)>, midly::Error> {
    let mut events = Vec::new();
    let (mut tick, mut last_tick) = (0_u64, 0);
    let (mut notes, mut tempos) = (0, 0);
    for track in tracks {
        if format != Format::Sequential {
            tick = 0;
        }
        for event in track? {
            let event = event?;
            tick += u64::from(event.delta.as_int());
            let Some(event) = Event::of(event.kind) else {
                continue;
            };
            notes += usize::from(matches!(event, Event::Note { .. }));
            tempos += usize::from(matches!(event, Event::Tempo { .. }));
            if notes > MAX_NOTES {
                return Err(midly::Error::new(&TOO_MANY_NOTES));
            }
            if tempos > MAX_TEMPOS {
                return Err(midly::Error::new(&TOO_MANY_TEMPOS));
            }
            events.push((tick, event));
        }
        last_tick = last_tick.max(tick);
    }
    events.push((last_tick, Event::End));
    events.sort_by_key(|&(tick, _)| tick);
    Ok(events)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: &[u8] = b"\0\x90\x45\x64";
    const TEMPO: &[u8] = b"\0\xff\x51\x03\x07\xa1\x20";
    const PEDAL_A_TICK_LATER: &[u8] = b"\x01\xb0\x40\x7f";

    /// Reads tracks in which a tick is half a second.
    fn read_tracks(tracks: &[&[u8]]) -> Result<Piece, midly::Error> {
        let mut file = b"MThd\0\0\0\x06\0\x01\0\x02\0\x01".to_vec();
        for track in tracks {
            file.extend(b"MTrk");
            file.extend((track.len() as u32).to_be_bytes());
            file.extend(*track);
        }
        read(&file)
    }

    fn refusal(tracks: &[&[u8]]) -> &'static str {
        read_tracks(tracks).unwrap_err().kind().message()
    }

    #[test]
    fn the_notes_of_all_tracks_share_one_limit() {
        let most = NOTE.repeat(MAX_NOTES);
        assert_eq!(read_tracks(&[&most]).unwrap().notes.len(), MAX_NOTES);
        assert_eq!(
            refusal(&[&most, NOTE]),
            format!("more than {MAX_NOTES} notes")
        );
    }

    #[test]
    fn changes_of_tempo_have_a_limit() {
        let most = TEMPO.repeat(MAX_TEMPOS);
        assert!(read_tracks(&[&most, NOTE]).is_ok());
        assert_eq!(
            refusal(&[&most, TEMPO]),
            format!("more than {MAX_TEMPOS} changes of tempo")
        );
    }

    #[test]
    fn silent_events_count_towards_the_length() {
        let piece = read_tracks(&[&PEDAL_A_TICK_LATER.repeat(1200), NOTE]).unwrap();
        assert_eq!(piece.seconds, 600.0);
        assert_eq!(
            refusal(&[&PEDAL_A_TICK_LATER.repeat(1201), NOTE]),
            format!("longer than {MAX_SECONDS} seconds")
        );
    }

    #[test]
    fn silent_events_are_not_kept() {
        let track = [NOTE, &PEDAL_A_TICK_LATER.repeat(1000)].concat();
        let chunk = [b"MTrk", &(track.len() as u32).to_be_bytes(), &track[..]].concat();
        let events = merge_tracks(TrackIter::new(&chunk), Format::Parallel).unwrap();
        assert!(matches!(
            events[..],
            [(0, Event::Note { .. }), (1000, Event::End)]
        ));
    }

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
