//! Lists what a format cannot hold of a record, so that the user can be warned before saving.

use std::collections::BTreeSet;

use lian_text::{Encoding, Phrase, impl_phrase, phrase};

use super::{NodeId, Record, pos, properties::set_up_stone};
use crate::{Rule, Rules};

/// A format that records are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// SGF, which holds everything.
    Sgf,
    /// PSQ, which holds one game.
    Psq,
    /// A binary `.pos` file, which holds one game.
    BinaryPos,
    /// A pos string for each game.
    Pos,
    /// A RenLib library with its text in this encoding. Several games are [merged](Record::merged)
    /// into one library.
    Library(Encoding),
}

/// Something that a format leaves out or changes. A loss is displayed as a noun phrase, for a list
/// of what is lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// This many games after the first.
    FurtherGames(usize),
    /// This many games that cannot be merged, since they have set-up stones or another board size.
    UnmergedGames(usize),
    /// This many side branches.
    Variations(usize),
    /// This many comments.
    Comments(usize),
    /// This many labels and shapes.
    Marks(usize),
    /// This many triangles, squares and circles become the only mark that RenLib has, a cross.
    Shapes(usize),
    /// The players' names.
    Names,
    /// The date.
    Date,
    /// The result.
    Result,
    /// The rules.
    Rule,
    /// The board size. A pos string does not store the size, and would be read with a different
    /// size.
    Size,
    /// Set-up stones become moves.
    SetUp,
    /// Passes after the last stone, and with them the side to move.
    FinalPasses,
    /// What the players did between moves.
    Actions,
    /// The other SGF properties with these names, such as `EV` for the event.
    Details(Vec<String>),
    /// The characters that this encoding lacks, with the first such character as an example.
    Characters(Encoding, char),
    /// RenLib will garble the text, since it cannot read UTF-8.
    Legibility,
}

impl_phrase!(Loss, |loss| match loss {
    Loss::FurtherGames(1) => phrase!("loss-further-game", "the second game"),
    Loss::FurtherGames(count) => phrase!(
        "loss-further-games",
        "the {count} games after the first",
        count = count
    ),
    Loss::UnmergedGames(1) => phrase!(
        "loss-unmerged-game",
        "a game with set-up stones or another board size"
    ),
    Loss::UnmergedGames(count) => phrase!(
        "loss-unmerged-games",
        "{count} games with set-up stones or another board size",
        count = count
    ),
    Loss::Variations(1) => phrase!("loss-variation", "1 variation"),
    Loss::Variations(count) => phrase!("loss-variations", "{count} variations", count = count),
    Loss::Comments(1) => phrase!("loss-comment", "1 comment"),
    Loss::Comments(count) => phrase!("loss-comments", "{count} comments", count = count),
    Loss::Marks(1) => phrase!("loss-mark", "1 mark"),
    Loss::Marks(count) => phrase!("loss-marks", "{count} marks", count = count),
    Loss::Shapes(1) => phrase!("loss-shape", "the shape of 1 mark"),
    Loss::Shapes(count) => phrase!("loss-shapes", "the shapes of {count} marks", count = count),
    Loss::Names => phrase!("loss-names", "the players' names"),
    Loss::Date => phrase!("loss-date", "the date"),
    Loss::Result => phrase!("loss-result", "the result"),
    Loss::Rule => phrase!("loss-rule", "the rule"),
    Loss::Size => phrase!("loss-size", "the board's size"),
    Loss::SetUp => phrase!("loss-set-up", "the set-up stones (they become moves)"),
    Loss::FinalPasses => phrase!("loss-final-passes", "the passes after the last stone"),
    Loss::Actions => phrase!(
        "loss-actions",
        "swaps, offers and other actions between moves"
    ),
    Loss::Details(names) => phrase!(
        "loss-details",
        "other details (SGF's {names})",
        names = names.join(", ")
    ),
    Loss::Characters(encoding, first) => phrase!(
        "loss-characters",
        "the characters that {encoding} lacks (such as {first})",
        encoding = encoding,
        first = format!("{first:?}")
    ),
    Loss::Legibility => phrase!(
        "loss-legibility",
        "readable text in RenLib (it garbles UTF-8)"
    ),
});

/// Properties that say nothing about the game: the version of Lian's properties, and other
/// programs' display and print settings.
const UNIMPORTANT: [&str; 4] = ["XV", "ST", "FG", "PM"];
/// The maximum number of property names that are listed, because a file may have any number of
/// unknown properties.
const MAX_DETAILS: usize = 12;

impl Target {
    /// What writing `games` in this format would lose. The list is empty if nothing would be lost.
    ///
    /// A record that the format cannot hold at all is refused by its writer instead.
    ///
    /// ```
    /// use lian_gomoku::record::{self, Loss, Target};
    ///
    /// let games = record::read(b"(;PB[Ann];B[hh](;W[ig])(;W[ii]))")?;
    /// assert_eq!(Target::Psq.losses(&games), [Loss::Variations(1), Loss::Names]);
    /// # Ok::<(), record::ReadError>(())
    /// ```
    pub fn losses(self, games: &[Record]) -> Vec<Loss> {
        match (self, games) {
            (Self::Sgf, _) | (_, []) => Vec::new(),
            (Self::Library(encoding), _) => library_losses(games, encoding),
            (Self::Pos, _) => {
                let mut losses = Contents::of(games).losses_beyond_main_line();
                let is_resized = |game: &Record| {
                    game.size != pos::size_for(game.alternating_moves().into_iter().flatten())
                };
                losses.extend(games.iter().any(is_resized).then_some(Loss::Size));
                losses
            }
            (Self::Psq | Self::BinaryPos, [first, further @ ..]) => {
                let mut losses = Vec::from_iter(counted(Loss::FurtherGames, further.len()));
                losses.extend(Contents::of([first]).losses_beyond_main_line());
                let ends_on_pass = first.alternating_moves().last() == Some(&None);
                losses.extend((self == Self::Psq && ends_on_pass).then_some(Loss::FinalPasses));
                losses
            }
        }
    }
}

impl Loss {
    /// One sentence that lists the `losses`, or `None` if the list is empty.
    pub fn summary(losses: &[Self]) -> Option<Phrase> {
        let list = losses.iter().map(Phrase::from).reduce(|earlier, next| {
            phrase!("loss-list", "{earlier}, {next}"; earlier = earlier, next = next)
        })?;
        Some(phrase!("loss-summary", "this format loses {list}"; list = list))
    }
}

fn counted(loss: fn(usize) -> Loss, count: usize) -> Option<Loss> {
    (count > 0).then(|| loss(count))
}

/// The losses for a library, which keeps the tree and its text, and stores the players, date and
/// result in a comment.
fn library_losses(games: &[Record], encoding: Encoding) -> Vec<Loss> {
    let merged = (games.len() > 1).then(|| Record::merged(games));
    let (record, refused, marks_lost_in_merge) = match &merged {
        Some((record, report)) => (record, &report.refused[..], report.lost_marks),
        None => (&games[0], &[][..], 0),
    };
    let Ok(library) = record.to_library_lossy(encoding) else {
        return Vec::new();
    };
    let kept = games
        .iter()
        .enumerate()
        .filter(|(index, _)| refused.binary_search(index).is_err());
    let kept = kept.map(|(_, game)| game);
    let mut contents = Contents::of(kept.clone());
    if merged.is_none() {
        contents.details.remove("HO");
    }
    // A library is always read as Renju.
    let has_other_rule =
        |game: &Record| game.fact("RU").is_some() && game.rules() != Some(Rules::new(Rule::Renju));
    let is_garbled = encoding.is_unicode() && !library.is_ascii;
    let losses = [
        counted(Loss::UnmergedGames, refused.len()),
        counted(Loss::Marks, library.lost_marks + marks_lost_in_merge),
        counted(Loss::Shapes, library.lost_shapes),
        kept.into_iter().any(has_other_rule).then_some(Loss::Rule),
        contents.has_set_up.then_some(Loss::SetUp),
        contents.has_actions.then_some(Loss::Actions),
        contents.details(),
        library
            .lacking
            .map(|first| Loss::Characters(encoding, first)),
        is_garbled.then_some(Loss::Legibility),
    ];
    losses.into_iter().flatten().collect()
}

/// What some records hold besides the moves of their main lines.
#[derive(Default)]
struct Contents {
    variations: usize,
    comments: usize,
    marks: usize,
    has_names: bool,
    has_date: bool,
    has_result: bool,
    has_rule: bool,
    has_set_up: bool,
    has_actions: bool,
    details: BTreeSet<String>,
}

impl Contents {
    fn of<'a>(games: impl IntoIterator<Item = &'a Record>) -> Self {
        let mut contents = Self::default();
        for game in games {
            for node in game.nodes() {
                contents.variations += usize::from(game.tree.next_sibling(node).is_some());
                if !game.tree.notes(node).is_empty() {
                    contents.add(game, node);
                }
            }
        }
        contents
    }

    fn add(&mut self, game: &Record, node: NodeId) {
        let (properties, is_root) = (game.properties(node), node == NodeId::ROOT);
        let is_by_lian = is_root && properties.get("XV").is_some();
        let is_ours = |name: &str| is_by_lian && ["XO", "XF", "XC"].contains(&name);
        let mut has_comment = false;
        for name in properties.non_blank_names() {
            match name {
                "C" | "N" => has_comment = true,
                "PB" | "PW" if is_root => self.has_names = true,
                "DT" if is_root => self.has_date = true,
                "RE" if is_root => self.has_result = true,
                "RU" if is_root => self.has_rule = true,
                "XA" => self.has_actions = true,
                // Marks are counted below, and passes keep the side to move.
                "LB" | "MA" | "TR" | "SQ" | "CR" | "PL" => {}
                _ if set_up_stone(name).is_some() => self.has_set_up = true,
                _ if is_ours(name) || UNIMPORTANT.contains(&name) => {}
                _ if self.details.len() < MAX_DETAILS => _ = self.details.insert(name.into()),
                _ => {}
            }
        }
        self.comments += usize::from(has_comment);
        self.marks += game.own_marks(node).len();
    }

    fn details(&self) -> Option<Loss> {
        let names = Vec::from_iter(self.details.iter().cloned());
        (!names.is_empty()).then_some(Loss::Details(names))
    }

    /// The losses for a format that holds only the main line's moves.
    fn losses_beyond_main_line(&self) -> Vec<Loss> {
        let losses = [
            counted(Loss::Variations, self.variations),
            counted(Loss::Comments, self.comments),
            counted(Loss::Marks, self.marks),
            self.has_names.then_some(Loss::Names),
            self.has_date.then_some(Loss::Date),
            self.has_result.then_some(Loss::Result),
            self.has_rule.then_some(Loss::Rule),
            self.has_set_up.then_some(Loss::SetUp),
            self.has_actions.then_some(Loss::Actions),
            self.details(),
        ];
        losses.into_iter().flatten().collect()
    }
}
