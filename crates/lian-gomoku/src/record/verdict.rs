//! The result of a game, as formats and people write it.

use crate::Color;

/// The result that a record states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This colour won.
    Win(Color),
    /// The game was drawn.
    Draw,
}

/// The words that are read as a result even among moves. The first word of each list is the SGF
/// form.
const VERDICTS: [(Verdict, &[&str]); 3] = [
    (
        Verdict::Draw,
        &[
            "0", "draw", "jigo", "b+draw", "w+draw", "1/2-1/2", "½-½", "0.5-0.5", "和棋", "和局",
            "平局",
        ],
    ),
    (
        Verdict::Win(Color::Black),
        &[
            "B+",
            "black",
            "1-0",
            "黑胜",
            "黑勝",
            "黑方胜",
            "黑棋胜",
            "先手胜",
            "先手勝",
        ],
    ),
    (
        Verdict::Win(Color::White),
        &[
            "W+",
            "white",
            "0-1",
            "白胜",
            "白勝",
            "白方胜",
            "白棋胜",
            "后手胜",
            "後手勝",
        ],
    ),
];

/// What a word means in a sentence about the result.
#[derive(Clone, Copy, PartialEq)]
enum Term {
    Side(Color),
    Wins,
    Loses,
    Draws,
}

/// The words for each term. Chinese, Japanese and Korean text is matched one character at a time.
const TERMS: [(Term, &[&str]); 5] = [
    (
        Term::Side(Color::Black),
        &["b", "black", "黑", "黒", "先", "흑"],
    ),
    (
        Term::Side(Color::White),
        &["w", "white", "白", "后", "後", "백"],
    ),
    (
        Term::Wins,
        &[
            "win", "wins", "won", "winner", "victory", "胜", "勝", "赢", "贏", "승",
        ],
    ),
    (
        Term::Loses,
        &[
            "loses", "lost", "resign", "resigns", "resigned", "forfeits", "负", "負", "败", "敗",
            "输", "輸", "패",
        ],
    ),
    (
        Term::Draws,
        &["draw", "drawn", "tie", "和", "平", "満", "满"],
    ),
];

impl Verdict {
    /// The result that `word` names exactly. Use this where the word could also be something else.
    pub(super) fn named(word: &str) -> Option<Self> {
        let is_named = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        VERDICTS
            .iter()
            .find(|(_, names)| is_named(names))
            .map(|&(verdict, _)| verdict)
    }

    /// The result in a field that is meant to hold a result, such as `B`, `W+R`, `1:0`,
    /// `Black wins` or `黑中盘胜`.
    pub(super) fn stated(text: &str) -> Option<Self> {
        let text = text.trim();
        let score = text.replace(':', "-").replace(' ', "");
        let exact = Self::named(&score).or(["1/2", "½"].contains(&text).then_some(Self::Draw));
        exact.or_else(
            || match text.split_once('+').and_then(|(side, _)| term(side.trim())) {
                Some(Term::Side(winner)) => Some(Self::Win(winner)),
                _ => Self::in_sentence(text),
            },
        )
    }

    /// Reads a result from a sentence. The first word for an outcome refers to the last side named
    /// before that word, or else to the first side named after it.
    fn in_sentence(text: &str) -> Option<Self> {
        if let Some(Term::Side(winner)) = term(text) {
            return Some(Self::Win(winner));
        }
        let terms = Vec::from_iter(words(text).filter_map(term));
        let side = |term: &Term| match term {
            Term::Side(color) => Some(*color),
            _ => None,
        };
        let (before, after) = terms.split_at(terms.iter().position(|term| side(term).is_none())?);
        let subject = before.last().and_then(side).or(after.iter().find_map(side));
        match after[0] {
            Term::Wins => subject.map(Self::Win),
            Term::Loses => subject.map(|loser| Self::Win(!loser)),
            // A character for a draw may also be part of a name, so any word for a win or a loss
            // rules out a draw.
            _ => (!terms.contains(&Term::Wins) && !terms.contains(&Term::Loses))
                .then_some(Self::Draw),
        }
    }

    /// This result as the value of SGF's `RE` property.
    pub(super) fn sgf(self) -> &'static str {
        VERDICTS
            .iter()
            .find(|&&(verdict, _)| verdict == self)
            .map_or("", |(_, names)| names[0])
    }
}

fn term(word: &str) -> Option<Term> {
    let is_named = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    TERMS
        .iter()
        .find(|(_, names)| is_named(names))
        .map(|&(term, _)| term)
}

/// Splits `text` into runs of ASCII letters and single other characters.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        let word;
        (word, text) = text.split_at(letters.max(text.chars().next()?.len_utf8()));
        Some(word)
    })
}
