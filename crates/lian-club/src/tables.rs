//! A report's three tables, and each of them as CSV.

use std::collections::HashMap;

use crate::{Language, Pairing, Report, TieBreak};

/// One of the tables that a report can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// The places, with points and tie-breaks.
    Standings,
    /// Each player's opponent and result in each round.
    Cross,
    /// Every game of every round.
    Games,
}

#[derive(Clone)]
pub(crate) enum Cell {
    /// A name, which a person has typed.
    Name(String),
    Text(String),
}

impl Cell {
    fn of(value: impl ToString) -> Self {
        Self::Text(value.to_string())
    }

    /// A spreadsheet would run a name such as `=1+1` as a formula, and turn one such as `007` into a
    /// number. An apostrophe keeps both as text.
    fn for_a_spreadsheet(self) -> String {
        match self {
            Self::Name(name) if !name.starts_with(char::is_alphabetic) => format!("'{name}"),
            Self::Name(text) | Self::Text(text) => text,
        }
    }
}

impl Table {
    /// Every table.
    pub const ALL: [Self; 3] = [Self::Standings, Self::Cross, Self::Games];

    /// The name of the table's CSV file.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Standings => "standings.csv",
            Self::Cross => "cross-table.csv",
            Self::Games => "games.csv",
        }
    }
}

impl Report {
    /// A table as CSV. It begins with a byte order mark, without which Excel misreads Chinese names.
    pub fn csv(&self, table: Table, language: Language) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::NonNumeric)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{FEFF}"));
        for row in self.rows(table, language) {
            // Writing to memory cannot fail, and all rows have one length.
            _ = writer.write_record(row.into_iter().map(Cell::for_a_spreadsheet));
        }
        writer.into_inner().unwrap_or_default()
    }

    /// The headings, and then the rows.
    pub(crate) fn rows(&self, table: Table, language: Language) -> Vec<Vec<Cell>> {
        match table {
            Table::Standings => {
                let headings = self
                    .tie_breaks
                    .iter()
                    .map(|&it| Cell::of(tie_break_name(it, language)));
                self.by_player(language, headings.collect(), |line| {
                    let figures = self
                        .tie_breaks
                        .iter()
                        .map(|&it| self.standings[line].get(it));
                    figures.map(Cell::of).collect()
                })
            }
            Table::Cross => {
                let headings =
                    (1..=self.rounds.len()).map(|number| Cell::of(language.round(number)));
                let cells = self.cross_cells(language);
                let mut rows =
                    self.by_player(language, headings.collect(), |line| cells[line].clone());
                // Places can be shared, so the opponents are named by their lines.
                for (line, row) in rows.iter_mut().enumerate() {
                    row[0] = if line == 0 {
                        Cell::of(language.pick("No.", "序号"))
                    } else {
                        Cell::of(line)
                    };
                }
                rows
            }
            Table::Games => self.games(language),
        }
    }

    fn by_player(
        &self,
        language: Language,
        headings: Vec<Cell>,
        more: impl Fn(usize) -> Vec<Cell>,
    ) -> Vec<Vec<Cell>> {
        let first = language
            .pick(["Place", "Name", "Points"], ["名次", "姓名", "积分"])
            .map(Cell::of);
        let rows = self.standings.iter().enumerate().map(|(line, it)| {
            let first = vec![
                Cell::of(it.place),
                Cell::Name(it.name.clone()),
                Cell::of(it.points),
            ];
            [first, more(line)].concat()
        });
        [[first.into(), headings].concat()]
            .into_iter()
            .chain(rows)
            .collect()
    }

    /// For each player and round, the result and the opponent's line, such as "W 3".
    fn cross_cells(&self, language: Language) -> Vec<Vec<Cell>> {
        let lines: HashMap<_, _> = self.standings.iter().map(|it| &it.name).zip(0..).collect();
        let mut cells = vec![vec![Cell::of(""); self.rounds.len()]; self.standings.len()];
        let mut put = |name, round: usize, text: String| {
            if let Some(row) = lines
                .get(name)
                .and_then(|&line: &usize| cells.get_mut(line))
            {
                row[round] = Cell::Text(text);
            }
        };
        let letters = language.pick(["L", "D", "W"], ["负", "和", "胜"]);
        for (round, pairing) in self.pairings() {
            match pairing {
                Pairing::Bye { bye } => put(bye, round, language.bye().into()),
                Pairing::Game {
                    first,
                    second,
                    result,
                    forfeit,
                    ..
                } => {
                    for (side, (own, other)) in
                        [(first, second), (second, first)].into_iter().enumerate()
                    {
                        let letter =
                            result.map_or("?", |it| letters[(2.0 * it.points()[side]) as usize]);
                        let opponent = lines.get(other).map_or(0, |line| line + 1);
                        put(
                            own,
                            round,
                            format!("{letter} {opponent}{}", if *forfeit { "*" } else { "" }),
                        );
                    }
                }
            }
        }
        cells
    }

    fn pairings(&self) -> impl Iterator<Item = (usize, &Pairing)> {
        let rounds = self.rounds.iter().enumerate();
        rounds.flat_map(|(round, pairings)| pairings.iter().map(move |it| (round, it)))
    }

    /// Each player's points have a column, because a spreadsheet would take "1-0" for a date.
    fn games(&self, language: Language) -> Vec<Vec<Cell>> {
        let headings = language.pick(
            [
                "Round", "Board", "Starts", "Points", "Opponent", "Points", "Note",
            ],
            ["轮次", "台次", "开局方", "得分", "对手", "得分", "备注"],
        );
        let (none, name) = (|| Cell::of(""), |name: &String| Cell::Name(name.clone()));
        let rows = self.pairings().map(|(round, pairing)| match pairing {
            Pairing::Bye { bye } => [
                Cell::of(round + 1),
                none(),
                name(bye),
                Cell::of(1),
                none(),
                none(),
                Cell::of(language.bye()),
            ],
            Pairing::Game {
                board,
                first,
                second,
                result,
                forfeit,
            } => {
                let points =
                    |side: usize| result.map_or_else(none, |it| Cell::of(it.points()[side]));
                let note = if *forfeit {
                    language.pick("forfeit", "弃权")
                } else {
                    ""
                };
                [
                    Cell::of(round + 1),
                    Cell::of(board),
                    name(first),
                    points(0),
                    name(second),
                    points(1),
                    Cell::of(note),
                ]
            }
        });
        [headings.map(Cell::of)]
            .into_iter()
            .chain(rows)
            .map(Vec::from)
            .collect()
    }
}

fn tie_break_name(tie_break: TieBreak, language: Language) -> &'static str {
    match tie_break {
        TieBreak::Buchholz => language.pick("Buchholz", "对手分"),
        TieBreak::MedianBuchholz => language.pick("Median Buchholz", "中间对手分"),
        TieBreak::SonnebornBerger => language.pick("Sonneborn-Berger", "索伯分"),
        TieBreak::Direct => language.pick("Direct result", "直胜"),
        TieBreak::Wins => language.pick("Wins", "胜局数"),
    }
}
