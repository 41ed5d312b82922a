//! The opening book, which `cargo lab book` computes with this engine.
//!
//! `book.txt` has a line for each search: the rule, the moves that lead to the position, and the
//! best moves with their scores, as in `Renju h8,h9,i9 g7:-410 i8:-455 +`. A final `+` says that the
//! position has more moves. A later line for the same position adds some of those.

use std::{cmp::Reverse, collections::HashMap, sync::LazyLock};

use lian_gomoku::{Color, Point, Position, Rule, Size, Symmetry};

use crate::Score;

/// The book is for this board only.
pub(crate) const SIZE: Size = Size::STANDARD;

/// What the engine has found out about the 26 openings of Renju, and about even starts for Swap2.
///
/// ```
/// use lian_engine::Book;
/// use lian_gomoku::{Pattern, Rule};
///
/// let kagetsu = Pattern::all().find(|it| it.code() == "D4").unwrap().position();
/// let for_white = Book::built_in().score(&kagetsu, Rule::Renju).unwrap();
/// assert!(for_white.chance() < 0.2);
/// ```
#[derive(Debug, Default)]
pub struct Book(HashMap<u64, Node>);

/// A position in whichever of its eight orientations has the lowest hash.
#[derive(Debug, Default)]
struct Node {
    stones: usize,
    /// For the side to move: the best of its moves, or for a leaf, what its parent's search found.
    score: Score,
    /// Each move, with the key of the position after it.
    moves: Vec<(Point, u64)>,
    is_searched: bool,
    /// The most that any move that is not listed has scored.
    rest: Option<Score>,
}

/// A move of the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// Where the stone goes.
    pub point: Point,
    /// The score for the side that plays it.
    pub score: Score,
}

/// The key of a position, and the symmetry that turns it into its node's orientation.
pub(crate) fn key(position: &Position, rule: Rule) -> (u64, Symmetry) {
    let mix = |number: u64| {
        let mixed = (number + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed ^ mixed >> 29)
            .wrapping_mul(0xBF58_476D_1CE4_E5B9)
            .rotate_left(31)
    };
    let (size, stones) = (
        position.board.size(),
        Vec::from_iter(position.board.stones()),
    );
    let game =
        mix(1 << 20 | u64::from(size.lines()) << 4 | (rule as u64) << 1 | position.to_move as u64);
    let hash = |symmetry: Symmetry| {
        let stone = |&(point, color): &(Point, Color)| {
            let point = symmetry.apply(point, size);
            mix((point.col() as u64) << 8 | (point.row() as u64) << 1 | color as u64)
        };
        stones
            .iter()
            .map(stone)
            .fold(game, |hash, stone| hash ^ stone)
    };
    let hashes = Symmetry::all().map(|symmetry| (hash(symmetry), symmetry));
    hashes.min_by_key(|&(hash, _)| hash).unwrap_or_default()
}

impl Book {
    /// The book that comes with the engine. The first call reads it.
    pub fn built_in() -> &'static Self {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            Book::read(include_str!("../book.txt")).expect("the embedded book is whole")
        });
        &BOOK
    }

    /// `None` if `text` is no book.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let mut book = Self::default();
        text.lines().try_for_each(|line| book.add(line))?;
        book.back_up();
        Some(book)
    }

    /// Adds one line of the file. The scores are out of date until [`Self::back_up`].
    pub(crate) fn add(&mut self, line: &str) -> Option<()> {
        let mut words = line.split(' ');
        let name = words.next()?;
        let rule = [Rule::Freestyle, Rule::Standard, Rule::Renju]
            .into_iter()
            .find(|rule| format!("{rule:?}") == name)?;
        let mut position = Position::empty(SIZE);
        for point in words.next()?.split(',') {
            self.link(&mut position, rule, point.parse().ok()?)?;
        }
        let mut least = None;
        for (point, score) in words.filter_map(|word| word.split_once(':')) {
            let score = Score(score.parse().ok()?);
            let leaf = self.link(&mut position.clone(), rule, point.parse().ok()?)?;
            leaf.score = -score.one_move_later();
            least = Some(score);
        }
        let node = self.0.get_mut(&key(&position, rule).0)?;
        (node.is_searched, node.rest) = (true, least.filter(|_| line.ends_with('+')));
        Some(())
    }

    /// Plays a move, adds it to the book, and returns the node that it leads to.
    fn link(&mut self, position: &mut Position, rule: Rule, point: Point) -> Option<&mut Node> {
        let ((parent, symmetry), stones) = (key(position, rule), position.board.stones().count());
        position.play(point).ok()?;
        let (child, _) = key(position, rule);
        let parent = self.0.entry(parent).or_default();
        if parent.moves.iter().all(|&(_, known)| known != child) {
            parent.moves.push((symmetry.apply(point, SIZE), child));
        }
        let child = self.0.entry(child).or_default();
        child.stones = stones + 1;
        Some(child)
    }

    /// Gives each position the score of its best move, from the ends of the lines back.
    pub(crate) fn back_up(&mut self) {
        let mut keys = Vec::from_iter(
            self.0
                .iter()
                .map(|(&key, node)| (Reverse(node.stones), key)),
        );
        keys.sort_unstable();
        for (_, key) in keys {
            let node = &self.0[&key];
            let scores = node
                .moves
                .iter()
                .map(|(_, child)| self.score_of_move_to(*child));
            if let Some(best) = scores.chain(node.rest).max() {
                self.0.entry(key).and_modify(|node| node.score = best);
            }
        }
    }

    fn score_of_move_to(&self, child: u64) -> Score {
        (-self.0[&child].score).one_move_earlier()
    }

    /// Whether the position itself has been searched. The book also holds the positions before and just
    /// after those.
    pub fn has_searched(&self, position: &Position, rule: Rule) -> bool {
        self.0
            .get(&key(position, rule).0)
            .is_some_and(|node| node.is_searched)
    }

    /// Whether the moves that the book lists are the best of the position. In Renju that holds for the
    /// third stone too, since the book has every opening. The starts for Swap2 are only a sample.
    pub(crate) fn has_compared_moves(&self, position: &Position, rule: Rule) -> bool {
        self.0
            .get(&key(position, rule).0)
            .is_some_and(|node| node.is_searched || rule == Rule::Renju && node.stones == 2)
    }

    /// The score for the side to move, from three stones on. It is an estimate, unless it is a win or a loss.
    pub fn score(&self, position: &Position, rule: Rule) -> Option<Score> {
        let node = self.0.get(&key(position, rule).0)?;
        (node.stones >= 3).then_some(node.score)
    }

    /// The moves of the book, best first. Of moves that give the same position in a mirror, only one is
    /// listed. Before the third stone they are the ways into the book, which need not be the best moves.
    pub fn moves(&self, position: &Position, rule: Rule) -> Vec<BookMove> {
        let (key, symmetry) = key(position, rule);
        let (moves, back) = (
            self.0.get(&key).map_or(&[][..], |node| &node.moves),
            symmetry.inverse(),
        );
        let mut moves = Vec::from_iter(moves.iter().map(|&(point, child)| BookMove {
            point: back.apply(point, SIZE),
            score: self.score_of_move_to(child),
        }));
        moves.sort_by_key(|it| Reverse(it.score));
        moves
    }

    /// The most that a move outside the book has scored here, unless the book lists every move.
    pub fn rest(&self, position: &Position, rule: Rule) -> Option<Score> {
        self.0.get(&key(position, rule).0)?.rest
    }

    /// The score of a move for the side that plays it, if the book has the position after it.
    pub fn score_of(&self, position: &Position, rule: Rule, point: Point) -> Option<Score> {
        let mut after = position.clone();
        after.play(point).ok()?;
        Some((-self.score(&after, rule)?).one_move_earlier())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(moves: &str) -> Position {
        let mut position = Position::empty(SIZE);
        moves
            .split(' ')
            .for_each(|point| position.play(point.parse().unwrap()).unwrap());
        position
    }

    #[test]
    fn scores_are_backed_up_and_found_in_any_orientation_and_order() {
        let book =
            Book::read("Renju h8,h9,i9 g7:-100 i8:-200 +\nRenju h8,h9,i9,g7 j10:29991 +").unwrap();
        // The best defence turned out to lose, and no move outside the book is better than the second.
        assert_eq!(
            book.score(&after("h8 h9 i9"), Rule::Renju),
            Some(Score(-200))
        );
        let moves = book.moves(&after("g7 g8 h8"), Rule::Renju);
        let listed = Vec::from_iter(moves.iter().map(|it| format!("{} {}", it.point, it.score)));
        assert_eq!(listed, ["h7 31%", "i9 loss in 5"]);
        assert_eq!(
            book.score_of(&after("h8 h9 i9 g7"), Rule::Renju, "j10".parse().unwrap()),
            Some(Score(29991))
        );
        assert_eq!(book.score(&after("h8 h9 i9"), Rule::Freestyle), None);
    }

    #[test]
    fn moves_have_been_compared_where_a_search_was_made_and_before_an_opening_of_renju() {
        let book = Book::read("Renju h8,h9,i9 g7:-100 +\nFreestyle h8,h9,i9 g7:-100 +").unwrap();
        let lines = ["h8", "h8 h9", "g7 g8", "h8 h9 i9", "h8 h9 i9 g7"];
        let compared = |rule| lines.map(|line| book.has_compared_moves(&after(line), rule));
        assert_eq!(compared(Rule::Renju), [false, true, false, true, false]);
        assert_eq!(
            compared(Rule::Freestyle),
            [false, false, false, true, false]
        );
    }

    #[test]
    fn a_position_is_lost_only_once_every_move_is() {
        let lines = "Renju h8,h9,i9 g7:-100 +\nRenju h8,h9,i9,g7 j10:29991 +\n";
        let score = |text: &str| {
            Book::read(text)
                .unwrap()
                .score(&after("h8 h9 i9"), Rule::Renju)
                .unwrap()
        };
        assert_eq!(score(lines).loses_in(), None);
        assert_eq!(
            score(&format!("{lines}Renju h8,h9,i9 i8:-29994 +")).loses_in(),
            Some(5)
        );
    }
}
