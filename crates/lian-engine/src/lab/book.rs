//! Computes the opening book.

use std::{
    collections::HashMap,
    fs::{self, OpenOptions},
    io::Write,
    num::NonZeroUsize,
    path::PathBuf,
    sync::Mutex,
};

use lian_gomoku::{Pattern, Point, Position, Rule};

use super::{
    Outcome,
    openings::{self, Line},
    seeded_random,
};
use crate::{
    Book, Engine, Limits, Query, Score,
    board::Board,
    book::{SIZE, key},
    score::PROVED,
    threads,
};

/// How many fourth moves count as reasonable, and how many fifth moves are listed after each.
const FOURTH_MOVES: usize = 20;
const FIFTH_MOVES: usize = 10;
/// How many of those fifth moves are always searched themselves.
const SEARCHED_FIFTH_MOVES: usize = 8;
const LATER_MOVES: usize = 3;
const SWAP2_STARTS: usize = 48;
/// What each move adds to a line's cost, beside what its score is below the best move's.
const MOVE_COST: i32 = 25;
/// The cost from which the lines after an even fifth move, or after a start for Swap2, begin.
const EVEN_START_COST: i32 = 110;
/// The searches that are chosen together. The book is the same for any number of jobs.
const BATCH: usize = 32;

/// Adds searches to a book, and can be stopped at any time. It searches every reasonable fourth move and its
/// best fifth moves. It follows a line further the less either side gives away in it.
#[derive(clap::Args)]
pub(super) struct MakeBook {
    file: PathBuf,
    /// The searches that the book should hold. The fourth and fifth moves may take more.
    #[arg(long)]
    searches: usize,
    /// The nodes of one search. A position of three or four stones gets more.
    #[arg(long, default_value_t = 2_000_000)]
    nodes: u64,
    #[arg(long, default_value = "1")]
    jobs: NonZeroUsize,
    /// Decides the starts for Swap2.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A search that the book lacks. The one with the lowest cost is done first.
struct Task {
    rule: Rule,
    line: Line,
    cost: i32,
    is_required: bool,
}

impl MakeBook {
    pub(super) fn run(self) -> Outcome {
        let mut text = if self.file.exists() {
            fs::read_to_string(&self.file)?
        } else {
            String::new()
        };
        // A line that was cut off is dropped.
        text.truncate(text.rfind('\n').map_or(0, |end| end + 1));
        fs::write(&self.file, &text)?;
        let (mut book, mut count) = (
            Book::read(&text).ok_or("that is no book")?,
            text.lines().count(),
        );
        let (mut file, roots) = (
            OpenOptions::new().append(true).open(&self.file)?,
            self.roots(),
        );
        loop {
            let mut tasks = Planner::tasks(&book, &roots);
            let required = tasks.iter().filter(|task| task.is_required).count();
            println!("{count} searches, and at least {required} to come");
            tasks.retain(|task| task.is_required || count + required < self.searches);
            tasks.truncate(BATCH);
            if tasks.is_empty() {
                return Ok(());
            }
            let queue = Mutex::new(tasks.iter().enumerate());
            let next = || queue.lock().ok()?.next();
            let job = || {
                Vec::from_iter(
                    std::iter::from_fn(next).map(|(index, task)| (index, self.search(&book, task))),
                )
            };
            let mut lines = threads::run_on(self.jobs.get(), job).concat();
            lines.sort();
            file.write_all(
                String::from_iter(lines.iter().map(|(_, line)| format!("{line}\n"))).as_bytes(),
            )?;
            lines
                .iter()
                .try_for_each(|(_, line)| book.add(line))
                .ok_or("a search gave no line of a book")?;
            book.back_up();
            count += lines.len();
        }
    }

    fn roots(&self) -> Vec<(Rule, Line)> {
        let patterns = Pattern::all().map(|pattern| {
            let mut line = Line::new(SIZE);
            pattern
                .points()
                .into_iter()
                .for_each(|point| line.play(point));
            (Rule::Renju, line)
        });
        let starts = (0..2 * SWAP2_STARTS).map(|number| {
            let (rule, random) = (
                [Rule::Freestyle, Rule::Standard][number % 2],
                &mut seeded_random(self.seed, number),
            );
            (
                rule,
                openings::even(
                    &mut Engine::new(1 << 20),
                    (rule, SIZE, 3..=3),
                    random,
                    30,
                    50_000,
                ),
            )
        });
        patterns.chain(starts).collect()
    }

    /// Searches the moves that the book lacks in a position, and returns the line to add.
    fn search(&self, book: &Book, Task { rule, line, .. }: &Task) -> String {
        let (position, known) = (&line.position, book.moves(&line.position, *rule));
        let is_new = !book.has_searched(position, *rule);
        let (count, nodes) = match line.moves.len() {
            3 if is_new && *rule == Rule::Renju => (FOURTH_MOVES, 4 * self.nodes),
            4 if is_new && *rule == Rule::Renju => (FIFTH_MOVES, 3 * self.nodes / 2),
            _ => (LATER_MOVES, self.nodes),
        };
        let mut points = distinct_moves(position, *rule, line.moves.len() == 4);
        let is_known = |point| {
            known
                .iter()
                .any(|it| after(position, *rule, it.point) == after(position, *rule, point))
        };
        points.retain(|&point| is_new || !is_known(point));
        let query = Query::new(position.clone(), *rule)
            .among(points.clone())
            .with_variations(count);
        let mut best = Engine::new(64 << 20)
            .search(&query, &Limits::default().with_nodes(nodes))
            .variations;
        best.sort_by_key(|it| -it.score);
        let moves = Vec::from_iter(line.moves.iter().map(Point::to_string)).join(",");
        let scores = String::from_iter(
            best.iter()
                .map(|it| format!(" {}:{}", it.moves[0], it.score.0)),
        );
        format!(
            "{rule:?} {moves}{scores}{}",
            if points.len() > best.len() { " +" } else { "" }
        )
    }
}

fn after(position: &Position, rule: Rule, point: Point) -> u64 {
    let mut position = position.clone();
    _ = position.play(point);
    key(&position, rule).0
}

/// The sensible moves, with only the most central of those that give the same position in a mirror. Fifth moves
/// that give the same shape anywhere on the board count as one, because only one of them may be offered.
fn distinct_moves(position: &Position, rule: Rule, are_fifth_moves: bool) -> Vec<Point> {
    let mut points = Vec::from_iter(
        Board::new(position, rule)
            .sensible_moves()
            .into_iter()
            .filter_map(|it| it.point()),
    );
    let centre = SIZE.centre();
    points.sort_by_key(|it| (it.col() - centre.col()).pow(2) + (it.row() - centre.row()).pow(2));
    let mut distinct = Vec::new();
    for point in points {
        let is_same = |&other: &Point| match are_fifth_moves {
            true => position.board.are_equivalent(other, point),
            false => after(position, rule, other) == after(position, rule, point),
        };
        if !distinct.iter().any(is_same) {
            distinct.push(point);
        }
    }
    distinct
}

/// Walks the book, and lists the searches at its edge.
struct Planner<'a> {
    book: &'a Book,
    /// The lowest cost at which each position has been reached.
    costs: HashMap<u64, i32>,
    tasks: HashMap<u64, Task>,
}

impl Planner<'_> {
    fn tasks(book: &Book, roots: &[(Rule, Line)]) -> Vec<Task> {
        let mut planner = Planner {
            book,
            costs: HashMap::new(),
            tasks: HashMap::new(),
        };
        for (rule, line) in roots {
            planner.require(*rule, line, i32::MIN);
            planner.visit(
                *rule,
                line,
                if *rule == Rule::Renju {
                    0
                } else {
                    EVEN_START_COST
                },
            );
        }
        let mut tasks = Vec::from_iter(planner.tasks);
        tasks.sort_by_key(|(key, task)| (task.cost, *key));
        tasks.into_iter().map(|(_, task)| task).collect()
    }

    fn require(&mut self, rule: Rule, line: &Line, cost: i32) {
        if !self.book.has_searched(&line.position, rule) {
            self.plan(rule, line, cost).is_required = true;
        }
    }

    fn plan(&mut self, rule: Rule, line: &Line, cost: i32) -> &mut Task {
        let new = || Task {
            rule,
            line: line.clone(),
            cost,
            is_required: false,
        };
        let task = self
            .tasks
            .entry(key(&line.position, rule).0)
            .or_insert_with(new);
        task.cost = task.cost.min(cost);
        task
    }

    fn visit(&mut self, rule: Rule, line: &Line, cost: i32) {
        let (book, position, stones) = (self.book, &line.position, line.moves.len());
        let lowest = self.costs.entry(key(position, rule).0).or_insert(i32::MAX);
        let best = book.score(position, rule).unwrap_or_default();
        let is_offered_from = rule == Rule::Renju && stones <= 4;
        if cost >= *lowest || best.0.abs() >= PROVED && !is_offered_from {
            return;
        }
        *lowest = cost;
        if !book.has_searched(position, rule) {
            self.plan(rule, line, cost);
            return;
        }
        let cost_of = |score: Score| cost + MOVE_COST + best.0 - score.0;
        if let Some(rest) = book.rest(position, rule).filter(|_| best.0.abs() < PROVED) {
            self.plan(rule, line, cost_of(rest) + MOVE_COST);
        }
        for (rank, next) in book.moves(position, rule).into_iter().enumerate() {
            let (mut line, mut cost) = (line.clone(), cost_of(next.score));
            line.play(next.point);
            if is_offered_from && stones == 3 {
                self.require(rule, &line, -1);
            } else if is_offered_from && next.score.0.abs() < PROVED {
                if rank < SEARCHED_FIFTH_MOVES {
                    self.require(rule, &line, 2 * MOVE_COST + next.score.0.abs() / 4);
                }
                cost = cost.min(EVEN_START_COST + 2 * next.score.0.abs());
            }
            self.visit(rule, &line, cost);
        }
    }
}
