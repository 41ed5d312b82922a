//! `lian find`, which looks up a position in a collection of games or in a library.

use std::io::{self, BufWriter, Write};

use lian_gomoku::{
    Color, Point, Position, Size,
    record::{self, Explorer, Findings, NodeId, Record, Results},
};
use serde::Serialize;

use super::{
    records::RecordFile,
    terminal::{self, one_line, warn},
    tools::CommandResult,
};

use crate::app::play::gomoku::words;

#[derive(Serialize)]
struct Answer {
    games: usize,
    moves: Vec<NextMove>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
}

#[derive(Default, Serialize)]
struct NextMove {
    #[serde(rename = "move")]
    point: String,
    games: usize,
    black: usize,
    draws: usize,
    white: usize,
    #[serde(skip_serializing_if = "String::is_empty")]
    label: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
}

impl RecordFile {
    pub(super) fn find(&self, pos: &str, is_json: bool) -> CommandResult {
        let games = &self.collection.games;
        let commonest = |size: &Size| games.iter().filter(|game| game.size() == *size).count();
        let size = Size::all().max_by_key(commonest).unwrap_or_default();
        let others = Some(games.len() - commonest(&size)).filter(|&count| count > 0);
        warn(others.map(|count| {
            format!("{count} games are left out, since their boards do not have {size} lines")
        }));
        let position =
            position(pos, size).map_err(|cause| format!("the position {pos:?}: {cause}"))?;
        let findings = Explorer::new(games).find(&position);
        let mut answer = Answer {
            games: findings.results.games,
            moves: findings
                .moves
                .iter()
                .map(|next| NextMove::new(next.point, next.results))
                .collect(),
            comments: Vec::new(),
        };
        if let [library] = &games[..] {
            answer.add_variations(library, &position);
        }
        let mut out = BufWriter::new(io::stdout().lock());
        match is_json {
            true => writeln!(out, "{}", terminal::json(&answer)?)?,
            false => self.print(&answer, &findings, &mut out)?,
        }
        Ok(out.flush()?)
    }

    fn print(&self, answer: &Answer, findings: &Findings, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "{} of {} games reach the position",
            answer.games,
            self.collection.games.len()
        )?;
        answer
            .comments
            .iter()
            .try_for_each(|comment| writeln!(out, "{}", one_line(comment)))?;
        if !answer.moves.is_empty() {
            writeln!(out, "\nmove   games   black   draws   white")?;
        }
        for NextMove {
            point,
            games,
            black,
            draws,
            white,
            label,
            comment,
        } in &answer.moves
        {
            let line = format!(
                "{point:4} {games:7} {black:7} {draws:7} {white:7}  {}",
                one_line(&format!("{label} {comment}"))
            );
            writeln!(out, "{}", line.trim_end())?;
        }
        let hits = findings
            .hits
            .iter()
            .rev()
            .filter(|_| self.collection.games.len() > 1);
        for (hit, index) in hits.zip(0..) {
            let game = &self.collection.games[hit.game];
            let [black, white] =
                [Color::Black, Color::White].map(|color| game.player(color).unwrap_or("?".into()));
            let result = words::result(game.verdict());
            let (gap, number) = (
                if index == 0 { "\n" } else { "" },
                self.collection.numbers[hit.game],
            );
            let facts = format!(
                "{black} - {white} {result} {}",
                game.date().unwrap_or_default()
            );
            writeln!(out, "{gap}game {number}: {}", one_line(&facts))?;
        }
        Ok(())
    }
}

impl Answer {
    /// Lists the next move of each of the library's variations. Only the move on the main line is
    /// credited with the game's result.
    fn add_variations(&mut self, library: &Record, position: &Position) {
        let entry = library.look_up(position);
        let played = std::mem::take(&mut self.moves);
        for &(point, ref comment) in &entry.moves {
            let name = point.to_string();
            let own = played.iter().find(|next| next.point == name);
            let [black, draws, white] = own.map_or([0; 3], |own| [own.black, own.draws, own.white]);
            let (label, comment) = (entry.label(point).to_owned(), comment.clone());
            self.moves.push(NextMove {
                point: name,
                games: 1,
                black,
                draws,
                white,
                label,
                comment,
            });
        }
        self.moves
            .extend(played.into_iter().filter(|next| next.point == PASS));
        (self.games, self.comments) = (self.games.max(entry.lines.min(1)), entry.comments);
    }
}

const PASS: &str = "--";

impl NextMove {
    fn new(
        point: Option<Point>,
        Results {
            games,
            black,
            draws,
            white,
            ..
        }: Results,
    ) -> Self {
        let point = point.map_or(PASS.into(), |point| point.to_string());
        Self {
            point,
            games,
            black,
            draws,
            white,
            ..Self::default()
        }
    }
}

/// Parses the moves in `pos`. An empty string gives the empty board.
fn position(pos: &str, size: Size) -> Result<Position, Box<dyn std::error::Error>> {
    let mut position = Position::empty(size);
    if pos.trim().is_empty() {
        return Ok(position);
    }
    let read = record::open(pos.as_bytes(), &record::Options::default())?;
    let ([game], None) = (&read.games[..], read.omissions.first()) else {
        return Err("expected the moves of one game, such as h8i9j10".into());
    };
    let end = game.position(&Vec::from_iter(game.continuation(NodeId::ROOT)));
    end.board
        .stones()
        .try_for_each(|(point, color)| position.board.place(point, color))?;
    Ok(Position {
        to_move: end.to_move,
        ..position
    })
}
