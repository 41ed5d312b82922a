//! Lookup tables of the shapes and threats under one rule, computed once.

use std::sync::LazyLock;

use lian_gomoku::{Color, Rule};

use super::{
    COLORS,
    line::{FAR, FAR_KEYS, sides},
    shape::{Classifier, Overlines, Shape, Window},
    threat::Threats,
};

const SHAPE_SETS: usize = 1 << 16;

pub(super) struct Tables {
    /// Indexed by key: Black's shape in the low four bits, and White's in the high four.
    pub(super) shapes: Box<[u8; FAR_KEYS]>,
    /// Indexed by colour and key: a bit for each neighbour that turns the four into a five.
    pub(super) fives: [Box<[u8; FAR_KEYS]>; 2],
    /// The threats, indexed by colour and by four shapes of four bits each.
    pub(super) threats: [Box<[u8; SHAPE_SETS]>; 2],
}

impl Tables {
    pub(super) fn of(rule: Rule) -> &'static Self {
        static FREESTYLE: LazyLock<Tables> = LazyLock::new(|| Tables::new(Rule::Freestyle));
        static STANDARD: LazyLock<Tables> = LazyLock::new(|| Tables::new(Rule::Standard));
        static RENJU: LazyLock<Tables> = LazyLock::new(|| Tables::new(Rule::Renju));
        match rule {
            Rule::Renju => &RENJU,
            Rule::Standard => &STANDARD,
            _ => &FREESTYLE,
        }
    }

    fn new(rule: Rule) -> Self {
        let mut tables = Self {
            shapes: zeroes(),
            fives: [zeroes(), zeroes()],
            threats: [zeroes(), zeroes()],
        };
        for color in COLORS {
            tables.fill(color, Overlines::of(rule, color));
        }
        tables
    }

    fn fill(&mut self, color: Color, overlines: Overlines) {
        let mut classifier = Classifier::new(overlines);
        let [behind, ahead] = [false, true].map(|ahead| {
            (0..sides(FAR))
                .map(|side| Window::of_side(side, color, ahead))
                .collect::<Vec<_>>()
        });
        let windows = behind
            .iter()
            .flat_map(|behind| ahead.iter().map(|&ahead| behind.join(ahead)));
        for (key, window) in windows.enumerate() {
            let (shape, fives) = classifier.classify(window);
            self.shapes[key] |= (shape as u8) << (4 * color as u8);
            self.fives[color as usize][key] = fives;
        }
        for (bits, threats) in (0..).zip(self.threats[color as usize].iter_mut()) {
            *threats = Threats::of(
                [0, 4, 8, 12].map(|shift| Shape::from_bits(bits >> shift)),
                overlines,
            )
            .0;
        }
    }
}

fn zeroes<const N: usize>() -> Box<[u8; N]> {
    vec![0; N].try_into().expect("the length is the array's")
}
