//! Decodes a recording, after checking that it is not too long.

use std::{io::Cursor, sync::Arc};

use kira::{Frame, sound::static_sound::StaticSoundData};
use lian_text::{impl_phrase, phrase};
use symphonia::core::{
    codecs::{CodecParameters, audio::AudioCodecParameters},
    errors::Error,
    formats::{FormatReader, TrackType},
    io::MediaSourceStream,
    packet::Packet,
};

/// A recording with at least twice this sample rate is downsampled, because the difference is
/// inaudible.
const ENOUGH_HERTZ: u32 = 44_100;

/// Why a recording cannot be decoded.
#[derive(Debug, thiserror::Error)]
pub enum Undecodable {
    /// The file is not in a supported format.
    Format,
    /// Decoding errors lost more than half of the recording.
    Damaged(#[from] Error),
    /// The recording has no samples.
    Empty,
    /// The recording is too long. Holds the limit in seconds.
    TooLong(usize),
}

impl_phrase!(Undecodable, |error| match error {
    Undecodable::Format => phrase!(
        "sound-format",
        "this is not an MP3, an M4A, a FLAC, an Ogg Vorbis or a WAV that Lian can play; save it as an MP3"
    ),
    Undecodable::Damaged(detail) => phrase!(
        "sound-damaged",
        "the recording is damaged: {detail}",
        detail = detail
    ),
    Undecodable::Empty => phrase!("sound-empty", "the recording is empty"),
    Undecodable::TooLong(seconds) => phrase!(
        "sound-long",
        "the recording is longer than the {seconds} seconds that there is room for",
        seconds = seconds
    ),
});

/// The packets of a file's audio track.
struct Packets<'a> {
    reader: Box<dyn FormatReader + 'a>,
    track: u32,
    codec: AudioCodecParameters,
}

impl<'a> Packets<'a> {
    fn open(bytes: &'a [u8]) -> Option<Self> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe
            .probe(
                &Default::default(),
                stream,
                Default::default(),
                Default::default(),
            )
            .ok()?;
        let track = reader.default_track(TrackType::Audio)?;
        let Some(CodecParameters::Audio(codec)) = track.codec_params.clone() else {
            return None;
        };
        let track = track.id;
        Some(Self {
            reader,
            track,
            codec,
        })
    }
}

/// A read error, such as from a truncated download or a trailing tag, just ends the sound, as in
/// other audio players.
impl Iterator for Packets<'_> {
    type Item = Packet;

    fn next(&mut self) -> Option<Packet> {
        let mut all = std::iter::from_fn(|| self.reader.next_packet().ok().flatten());
        all.find(|packet| packet.track_id == self.track)
    }
}

/// Decodes a recording, and refuses it if it has more than `most_frames` frames. A header may be
/// wrong, so the length is found by counting the packets, which is quick.
pub fn decode(bytes: &[u8], most_frames: usize) -> Result<StaticSoundData, Undecodable> {
    let open = || Packets::open(bytes).ok_or(Undecodable::Format);
    let packets = open()?;
    let rate = packets
        .codec
        .sample_rate
        .filter(|&rate| rate > 0)
        .ok_or(Undecodable::Format)?;
    let step = (rate / ENOUGH_HERTZ).clamp(1, 8) as usize;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(&packets.codec, &Default::default())
        .map_err(|_| Undecodable::Format)?;
    let within_limit = |sum: usize, packet: Packet| {
        let sum = sum.saturating_add(usize::try_from(packet.dur.get()).unwrap_or(usize::MAX));
        (sum / step <= most_frames).then_some(sum)
    };
    let length = open()?.try_fold(0, within_limit);
    let length = length.ok_or(Undecodable::TooLong(most_frames * step / rate as usize))? / step;

    // Filling the frames in place avoids a copy, which for a song is a hundred megabytes.
    let mut frames: Arc<[Frame]> = std::iter::repeat_n(Frame::ZERO, length).collect();
    let (room, mut filled) = (Arc::make_mut(&mut frames), 0);
    let (mut samples, mut failure) = (Vec::<f32>::new(), None);
    for packet in packets {
        let decoded = match decoder.decode(&packet) {
            Ok(decoded) => decoded,
            // Other audio players also skip a bad packet.
            Err(error) => {
                failure = Some(error);
                continue;
            }
        };
        let channels = decoded.num_planes().max(1);
        decoded.copy_to_vec_interleaved(&mut samples);
        for sample in samples.chunks_exact(channels) {
            let Some(frame) = room.get_mut(filled / step) else {
                break;
            };
            let [left, right] = stereo(sample);
            frame.left += left / step as f32;
            frame.right += right / step as f32;
            filled += 1;
        }
        if filled / step >= length {
            break;
        }
    }
    match (filled / step, failure) {
        (played, Some(error)) if played < length / 2 => Err(error.into()),
        (0, _) => Err(Undecodable::Empty),
        (played, _) => Ok(StaticSoundData {
            sample_rate: rate / step as u32,
            frames,
            settings: Default::default(),
            slice: Some((0, played)),
        }),
    }
}

/// Mono and surround sound become the mean of their channels, on both sides.
fn stereo(sample: &[f32]) -> [f32; 2] {
    match *sample {
        [left, right] => [left, right],
        _ => [sample.iter().sum::<f32>() / sample.len() as f32; 2],
    }
}
