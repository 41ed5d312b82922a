//! Times dealing, landing attacks, listing moves and solving: `cargo bench -p lian-tiles --bench speed`.

use std::{
    error::Error,
    hint::black_box,
    time::{Duration, Instant},
};

use lian_tiles::{
    Cell, Draft, Face, Grid, Level, Shift, Solution,
    battle::{Battle, Bird, Entrant, Event, Referee, Rules, Seat},
};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

/// Marks for a quarter of the cells of a 12×10 board.
const SPECIALS: &str = "++++++kklllliiiiiiiifffhhhhhgg";

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

/// A board of 36 faces in a random order. Unlike a dealt board, it may be impossible to clear.
fn random_board(seed: u64) -> Result<Grid, Box<dyn Error>> {
    let mut cells: Vec<_> = (0..144)
        .map(|index| Cell::Tile(Face::from_index(index / 4)))
        .collect();
    cells.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    Ok(cells
        .chunks(18)
        .map(<[Cell]>::to_vec)
        .collect::<Vec<_>>()
        .try_into()?)
}

/// Times each attack that lands in battles of six Phoenixes at 12×10, under every shift.
fn time_landings(marks: &str) -> Result<(), Box<dyn Error>> {
    let (mut times, mut reshuffles) = (Vec::new(), 0);
    for (&shift, seed) in Shift::ALL.iter().cycle().zip(0..130) {
        let mut draft = Draft::rectangle("".into(), 12, 10, 20);
        draft.shift = shift;
        draft.scatter(marks, 1);
        let (level, seat) = (Level::try_from(draft)?, Seat::of(Bird::try_from(8)?));
        let entrants = (0..6).map(|id| Entrant::new(id, "", seat));
        let mut battle = Battle::dealt(&level, Rules::ATTACKS, &level.deal(seed)?, entrants);
        let mut referee = Referee::new(seed);
        while let (Some(step), time) = timed(|| referee.next(&battle, u64::MAX)) {
            let (applied, more) = timed(|| battle.apply(&step));
            applied?;
            if let Event::Landed(landing) = step.event
                && landing.change.attack().is_some()
            {
                times.push(time + more);
                reshuffles += usize::from(landing.reshuffled);
            }
        }
    }
    times.sort();
    let [median, p99, worst] = [500, 990, 1000].map(|at| times[(times.len() - 1) * at / 1000]);
    println!(
        "landing {} attacks at 12×10 with {} specials: median {median:.2?}, p99 {p99:.2?}, worst {worst:.2?}; {reshuffles} reshuffled",
        times.len(),
        marks.len()
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    for (width, height, kinds, deals, marks) in [
        (12, 10, 20, 200, ""),
        (30, 16, 60, 30, ""),
        (64, 64, 64, 2, ""),
        (12, 10, 20, 200, SPECIALS),
        (30, 16, 60, 30, &SPECIALS.repeat(4)),
    ] {
        let mut means = Vec::new();
        for &shift in Shift::ALL {
            let mut draft = Draft::rectangle("".into(), width, height, kinds);
            draft.shift = shift;
            draft.scatter(marks, 1);
            let level = Level::try_from(draft)?;
            let (dealt, time) =
                timed(|| (0..deals).try_for_each(|seed| level.deal(seed.into()).map(drop)));
            dealt?;
            means.push(time / deals);
        }
        println!(
            "dealing {width}×{height} with {} specials: {:.2?} with no shift, {:.2?} with the slowest",
            marks.len(),
            means[0],
            means.iter().max().unwrap_or(&means[0])
        );
    }

    time_landings("")?;
    time_landings(SPECIALS)?;

    let boards = (0..1000).map(random_board).collect::<Result<Vec<_>, _>>()?;
    println!(
        "listing moves at 18×8: {:.2?}",
        timed(|| boards
            .iter()
            .map(|board| board.moves().len())
            .sum::<usize>())
        .1 / 1000
    );

    let mut results: Vec<_> = boards
        .iter()
        .map(|board| timed(|| board.solve(Shift::None, Grid::USUAL_BUDGET)))
        .collect();
    results.sort_by_key(|&(_, time)| time);
    let decided = results
        .iter()
        .filter(|(solution, time)| {
            *solution != Solution::Unknown && *time < Duration::from_millis(100)
        })
        .count();
    let impossible = results
        .iter()
        .filter(|(solution, _)| *solution == Solution::Impossible)
        .count();
    println!(
        "solving 1000 random 18×8 boards: {decided} decided within 100 ms, {impossible} impossible; median {:.2?}, worst {:.2?}",
        results[500].1, results[999].1
    );
    Ok(())
}
