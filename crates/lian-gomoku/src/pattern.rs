//! The 26 named openings of Renju.

use crate::{
    Color, Move, Point, Position, Size,
    symmetry::{Offset, SYMMETRIES},
};

/// One of the 26 shapes that the first three stones can make around the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    direct: bool,
    index: usize,
}

/// The direct openings, whose second stone is above the centre. Each entry has the third stone's
/// offset, the Japanese reading and the Chinese name.
const DIRECT: [(Offset, &str, &str); 13] = [
    ((0, 2), "Kansei", "寒星"),
    ((1, 2), "Keigetsu", "溪月"),
    ((2, 2), "Sosei", "疏星"),
    ((1, 1), "Kagetsu", "花月"),
    ((2, 1), "Zangetsu", "残月"),
    ((1, 0), "Ugetsu", "雨月"),
    ((2, 0), "Kinsei", "金星"),
    ((0, -1), "Shogetsu", "松月"),
    ((1, -1), "Kyugetsu", "丘月"),
    ((2, -1), "Shingetsu", "新月"),
    ((0, -2), "Zuisei", "瑞星"),
    ((1, -2), "Sangetsu", "山月"),
    ((2, -2), "Yusei", "游星"),
];

/// The indirect openings, whose second stone is to the upper right of the centre. The entries have
/// the same fields as in [`DIRECT`].
const INDIRECT: [(Offset, &str, &str); 13] = [
    ((2, 2), "Chosei", "长星"),
    ((2, 1), "Kyogetsu", "峡月"),
    ((2, 0), "Kosei", "恒星"),
    ((2, -1), "Suigetsu", "水月"),
    ((2, -2), "Ryusei", "流星"),
    ((1, 0), "Ungetsu", "云月"),
    ((1, -1), "Hogetsu", "浦月"),
    ((1, -2), "Rangetsu", "岚月"),
    ((0, -1), "Gingetsu", "银月"),
    ((0, -2), "Myojo", "明星"),
    ((-1, -1), "Shagetsu", "斜月"),
    ((-1, -2), "Meigetsu", "名月"),
    ((-2, -2), "Suisei", "彗星"),
];

impl Pattern {
    /// The 13 direct openings, and then the 13 indirect ones.
    pub fn all() -> impl Iterator<Item = Self> {
        [true, false]
            .into_iter()
            .flat_map(|direct| (0..DIRECT.len()).map(move |index| Self { direct, index }))
    }

    /// The three moves on a board of 15 lines, as they are usually drawn.
    pub fn points(self) -> [Point; 3] {
        let centre = Size::STANDARD.centre();
        let offsets = [
            (0, 0),
            (i32::from(!self.direct), 1),
            table(self.direct)[self.index].0,
        ];
        offsets.map(|(right, up)| {
            Point::new(centre.col() + right, centre.row() + up).unwrap_or(centre)
        })
    }

    /// The position after [those moves](Self::points).
    pub fn position(self) -> Position {
        let mut position = Position::empty(Size::STANDARD);
        self.points()
            .into_iter()
            .for_each(|point| _ = position.play(point));
        position
    }

    /// The opening that a game's first three moves make, in any orientation.
    pub fn of(moves: &[Move], size: Size) -> Option<Self> {
        let centre = size.centre();
        let offset = |index: usize, color| {
            let point = moves.get(index).filter(|made| made.color == color)?.point?;
            Some((point.col() - centre.col(), point.row() - centre.row()))
        };
        offset(0, Color::Black).filter(|&first| first == (0, 0))?;
        let (second, third) = (offset(1, Color::White)?, offset(2, Color::Black)?);
        SYMMETRIES.into_iter().find_map(|symmetry| {
            let direct = match symmetry(second) {
                (0, 1) => true,
                (1, 1) => false,
                _ => return None,
            };
            let index = table(direct)
                .iter()
                .position(|&(offset, ..)| offset == symmetry(third))?;
            Some(Self { direct, index })
        })
    }

    /// The opening's code: `D1` to `D13` if the second stone is horizontally or vertically next to
    /// the first, and otherwise `I1` to `I13`.
    pub fn code(self) -> String {
        format!("{}{}", if self.direct { 'D' } else { 'I' }, self.index + 1)
    }

    /// The opening's name in Chinese for `zh`, and otherwise the Japanese reading that players use
    /// in English.
    pub fn name(self, language: &str) -> &'static str {
        let (_, reading, chinese) = table(self.direct)[self.index];
        if language == "zh" { chinese } else { reading }
    }
}

fn table(direct: bool) -> &'static [(Offset, &'static str, &'static str); 13] {
    if direct { &DIRECT } else { &INDIRECT }
}
