//! Opens generated collections at two sizes, ten times apart, and looks positions up in them.
//!
//! `cargo bench -p lian-gomoku --bench explorer`. A number of games after `--` measures only that
//! size. A path after the number also saves the generated file.

use std::{env, error::Error, fmt::Write, fs, process::Command, time::Instant};

use lian_gomoku::{
    Point, Size, Symmetry,
    record::{self, Explorer, NodeId, Options},
};

const PLAYERS: u64 = 6000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    let [count, path @ ..] = &arguments[..] else {
        // Each size runs in its own process, because peak memory is measured per process.
        for count in ["15000", "150000"] {
            Command::new(env::current_exe()?).arg(count).status()?;
        }
        return Ok(());
    };
    let text = database(count.parse()?)?;
    path.iter().try_for_each(|path| fs::write(path, &text))?;

    let start = Instant::now();
    let games = record::open(text.as_bytes(), &Options::default())?.games;
    let explorer = Explorer::new(&games);
    let seconds = start.elapsed().as_secs_f64();

    // The positions range from the empty board, which every game reaches, to move 30.
    let mut millis = Vec::new();
    for (game, moves) in games
        .iter()
        .step_by(games.len().div_ceil(1000))
        .zip((0..=30).cycle())
    {
        let position = game.position(&Vec::from_iter(game.continuation(NodeId::ROOT).take(moves)));
        let start = Instant::now();
        let findings = explorer.find(&position);
        millis.push(start.elapsed().as_secs_f64() * 1e3);
        assert!(!findings.hits.is_empty());
    }
    millis.sort_by(f64::total_cmp);
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!(
        "{count} games, {} MB: ready in {seconds:.2} s, peak memory {}; a lookup takes {:.3} ms, and at most {:.2} ms",
        text.len() / 1_000_000,
        peak.unwrap_or("unknown").trim(),
        millis[millis.len() / 2],
        millis[millis.len() - 1],
    );
    Ok(())
}

/// Generates a database in renju.net's format, with games of 20 to 80 moves. Early moves mostly
/// come from a few popular points.
fn database(count: u64) -> Result<String, Box<dyn Error>> {
    let mut state = 1_u64;
    let mut random_below = |limit: u64| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) % limit
    };
    let mut text = String::from(
        r#"<?xml version="1.0" encoding="UTF-8"?><database><rules><rule id="1" name="RIF"/></rules><players>"#,
    );
    for id in 0..PLAYERS {
        writeln!(
            text,
            r#"<player id="{id}" name="Player" surname="No{id}"/>"#
        )?;
    }
    text += "</players><tournaments>";
    for year in 1990..2026 {
        writeln!(
            text,
            r#"<tournament id="{year}" name="Championship {year}" start="{year}-08-01" rule="1"/>"#
        )?;
    }
    text += "</tournaments><games>";
    let size = Size::STANDARD;
    let mut by_distance: Vec<Point> = size.points().collect();
    by_distance.sort_by_key(|point| (point.col() - 7).pow(2) + (point.row() - 7).pow(2));
    for id in 0..count {
        let symmetry = Symmetry::all()
            .nth(random_below(8) as usize)
            .unwrap_or_default();
        let (mut vacant, mut moves) = (by_distance.clone(), String::new());
        for number in 0..20 + random_below(61) {
            let choices = 1 + random_below(1 + 3 * number.min(12));
            let point = vacant.remove(random_below(choices) as usize);
            write!(moves, "{} ", symmetry.apply(point, size))?;
        }
        let (black, white, year) = (
            random_below(PLAYERS),
            random_below(PLAYERS),
            1990 + id * 36 / count,
        );
        let result = ["1", "1", "0", "0", "0.5"][random_below(5) as usize];
        writeln!(
            text,
            r#"<game id="{id}" tournament="{year}" round="1" rule="1" black="{black}" white="{white}" bresult="{result}" alt="g6" swap="-"><move>{moves}</move></game>"#
        )?;
    }
    Ok(text + "</games></database>")
}
