//! The small formats: a Gomoku preset, a book of puzzles, and a lesson.

use lian_engine::Puzzle;
use lian_gomoku::{Opening, Player, Rules};
use lian_text::{Name, Phrase, Version, phrase};
use serde::{Deserialize, Deserializer, Serialize, de};

/// A named set of Gomoku rules.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    #[serde(default, rename = "version")]
    _version: Version<1>,
    /// The name shown to the player.
    pub name: Name,
    /// The rules that the preset selects.
    pub rules: Rules,
}

/// A named collection of Gomoku puzzles.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Puzzles", deny_unknown_fields)]
pub struct Book {
    #[serde(default, rename = "version")]
    _version: Version<{ Book::VERSION }>,
    /// The name shown to the player.
    pub name: Name,
    /// The puzzles, in order.
    pub puzzles: Vec<Puzzle>,
}

impl Book {
    /// The newest version of the format.
    pub const VERSION: u32 = 3;
    /// How many nodes the engine searches for the solution of a book's puzzle.
    pub const PROOF_NODES: u64 = 3_000_000;

    /// A book with no puzzles.
    pub fn new(name: Name) -> Self {
        Self {
            _version: Version,
            name,
            puzzles: Vec::new(),
        }
    }
}

/// A Gomoku tutorial, made of steps.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[serde(default, rename = "version")]
    _version: Version<1>,
    /// The name shown to the player.
    pub name: Name,
    /// Lessons with the same chapter are listed together.
    pub chapter: Option<Name>,
    /// The steps, in order. There is at least one.
    #[serde(deserialize_with = "some_steps")]
    pub steps: Vec<LessonStep>,
}

fn some_steps<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<LessonStep>, D::Error> {
    let steps = Some(Vec::deserialize(deserializer)?).filter(|steps| !steps.is_empty());
    steps.ok_or_else(|| {
        de::Error::custom(phrase!("lesson-empty", "a lesson needs at least one step"))
    })
}

/// One step of a [`Lesson`].
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "WrittenStep")]
pub struct LessonStep {
    /// The instructions for the player.
    pub text: Name,
    /// The text shown when the task is complete.
    pub done: Option<Name>,
    /// The text shown after a wrong move.
    pub wrong: Option<Name>,
    /// What the player must do.
    pub task: Task,
}

/// What the player must do in one step of a [`Lesson`].
#[derive(Clone, Debug)]
pub enum Task {
    /// Solve this puzzle.
    Solve(Box<Puzzle>),
    /// Play the opening of these rules against the computer, as this player.
    Open(Rules, Player),
}

#[derive(Deserialize)]
#[serde(rename = "Step", deny_unknown_fields)]
struct WrittenStep {
    text: Name,
    done: Option<Name>,
    wrong: Option<Name>,
    puzzle: Option<Puzzle>,
    rules: Option<Rules>,
    seat: Option<Player>,
}

impl TryFrom<WrittenStep> for LessonStep {
    type Error = Phrase;

    fn try_from(
        WrittenStep {
            text,
            done,
            wrong,
            puzzle,
            rules,
            seat,
        }: WrittenStep,
    ) -> Result<Self, Self::Error> {
        let task = match (puzzle, rules, seat) {
            (Some(puzzle), None, None) => Task::Solve(puzzle.into()),
            (None, Some(rules), seat) if rules.opening != Opening::Free => {
                Task::Open(rules, seat.unwrap_or(Player::First))
            }
            _ => {
                return Err(phrase!(
                    "lesson-step",
                    "a step has either a `puzzle`, or `rules` with an opening rule and perhaps a `seat`"
                ));
            }
        };
        Ok(Self {
            text,
            done,
            wrong,
            task,
        })
    }
}

impl Lesson {
    /// The puzzles in the lesson's steps.
    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.steps.iter().filter_map(|step| match &step.task {
            Task::Solve(puzzle) => Some(&**puzzle),
            Task::Open(..) => None,
        })
    }
}
