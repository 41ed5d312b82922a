//! Decodes a recording, once it is known not to be too long.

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

/// A recording at twice this rate or more is thinned out, since nobody hears the difference.
const ENOUGH_HERTZ: u32 = 44_100;

#[derive(Debug, thiserror::Error)]
pub enum Undecodable {
    Format,
    Damaged(#[from] Error),
    Empty,
    /// With the seconds that there is room for.
    TooLong(usize),
}

impl_phrase!(Undecodable, |error| match error {
    Undecodable::Format => phrase!(
        "sound-format",
        "this is not an MP3, a FLAC, an Ogg Vorbis or a plain WAV; save it as one of those"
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

/// The packets of a file's sound.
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

/// A download that was cut short, or a tag at the end, ends the sound as it does in any player.
impl Iterator for Packets<'_> {
    type Item = Packet;

    fn next(&mut self) -> Option<Packet> {
        let mut all = std::iter::from_fn(|| self.reader.next_packet().ok().flatten());
        all.find(|packet| packet.track_id == self.track)
    }
}

/// Refuses one of more than `most_frames`. A header may lie, so the packets are counted, which is quick.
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

    // Filling them in place saves a copy, which for a song is a hundred megabytes.
    let mut frames: Arc<[Frame]> = std::iter::repeat_n(Frame::ZERO, length).collect();
    let (room, mut filled) = (Arc::make_mut(&mut frames), 0);
    let (mut samples, mut failure) = (Vec::<f32>::new(), None);
    for packet in packets {
        let decoded = match decoder.decode(&packet) {
            Ok(decoded) => decoded,
            // Players skip a bad packet too.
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

/// Surround sound is heard as the mean of its channels.
fn stereo(sample: &[f32]) -> [f32; 2] {
    match *sample {
        [left, right] => [left, right],
        _ => [sample.iter().sum::<f32>() / sample.len() as f32; 2],
    }
}
