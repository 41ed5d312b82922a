//! Tells whether two pictures look the same on a small tile.

use resvg::tiny_skia::IntSize;

use super::{Artwork, Fit};

/// About the size of a face on the largest board.
const SIDE: u32 = 24;
/// The largest difference in a colour channel (out of 255) that counts as the same colour. Saving a
/// photo again at another size changes no pixel by more than this.
const TOLERANCE: u8 = 20;

/// A thumbnail of a picture on a white background, for comparing pictures.
#[derive(PartialEq)]
pub struct Likeness(Vec<[u8; 3]>);

impl Likeness {
    /// Draws the thumbnail of `artwork`.
    pub fn of(artwork: &Artwork, fit: Fit) -> Self {
        let small = IntSize::from_wh(SIDE, SIDE).and_then(|room| artwork.draw(room, fit, ""));
        let pixels = small.iter().flat_map(|small| small.pixels());
        let on_white = pixels.map(|pixel| {
            [pixel.red(), pixel.green(), pixel.blue()]
                .map(|channel| channel.saturating_add(u8::MAX - pixel.alpha()))
        });
        Self(on_white.collect())
    }

    /// Whether the whole thumbnail is white or nearly white.
    pub fn is_blank(&self) -> bool {
        let mut channels = self.0.as_flattened().iter();
        channels.all(|&channel| channel >= u8::MAX - TOLERANCE)
    }

    /// Whether the two pictures look too much alike to be told apart.
    pub fn is_like(&self, other: &Self) -> bool {
        let mut pairs = self.0.as_flattened().iter().zip(other.0.as_flattened());
        pairs.all(|(a, b)| a.abs_diff(*b) <= TOLERANCE)
    }

    /// Whether two photos are easily mistaken for each other at a glance, as two of one burst are.
    /// Unlike [`Self::is_like`], this compares only broad areas of colour.
    pub fn resembles(&self, other: &Self) -> bool {
        const BLOCK: usize = 4;
        const BLOCKS: usize = SIDE as usize / BLOCK;
        /// The largest root mean square of the blocks' differences, out of 255.
        const MOST: f32 = 16.0;
        let mut differences = [[0.0; 3]; BLOCKS * BLOCKS];
        for (index, (own, other)) in self.0.iter().zip(&other.0).enumerate() {
            let (column, row) = (index % SIDE as usize / BLOCK, index / SIDE as usize / BLOCK);
            for (channel, sum) in differences[row * BLOCKS + column].iter_mut().enumerate() {
                *sum +=
                    (f32::from(own[channel]) - f32::from(other[channel])) / (BLOCK * BLOCK) as f32;
            }
        }
        let all = differences.as_flattened();
        all.iter()
            .map(|difference| difference * difference)
            .sum::<f32>()
            <= MOST * MOST * all.len() as f32
    }

    /// The root mean square of the difference in brightness, from 0 to 255.
    #[cfg(test)]
    pub(crate) fn distance_in_grey(&self, other: &Self) -> f32 {
        let grey = |[red, green, blue]: [u8; 3]| {
            0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)
        };
        let pairs = self.0.iter().zip(&other.0);
        let squares: f32 = pairs.map(|(&a, &b)| (grey(a) - grey(b)).powi(2)).sum();
        (squares / self.0.len() as f32).sqrt()
    }
}
