//! The game's readers of music.

use lian_sound::{midi, score, synth};

pub fn midi(bytes: &[u8]) {
    play(midi::read(bytes).ok());
}

pub fn score(bytes: &[u8]) {
    play(score::read(bytes).ok());
}

/// A long piece that is within the limits would only slow the search down.
fn play(piece: Option<synth::Piece>) {
    let is_slow = |piece: &synth::Piece| {
        piece.notes.len() > 3 || (3.0..=synth::MAX_SECONDS).contains(&piece.seconds)
    };
    if let Some(Ok(frames)) = piece
        .filter(|piece| !is_slow(piece))
        .map(|piece| piece.render(true))
    {
        assert!(
            frames
                .iter()
                .all(|frame| frame.left.is_finite() && frame.right.is_finite())
        );
        synth::sound(frames);
    }
}
