//! Searches the listed games by player, opening, result and date.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;
use lian_gomoku::{
    Color, Pattern,
    record::{NodeId, Record, Verdict},
};

use super::listing::{Games, Listing};
use crate::app::{
    platform::jobs::{Job, Jobs},
    play::{gomoku::words, records::files::HistoryFiles},
    shell::prelude::*,
};

const FIELD_LENGTH: usize = 60;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        gather_facts.run_if(resource_exists_and_changed::<Search>),
    );
}

/// Exists while the search form is open.
#[derive(Resource, Default)]
pub(crate) struct Search {
    query: Query,
    /// The searchable facts of each listed game, once the games have been read.
    facts: Option<Arc<[Facts]>>,
    job: Option<Job>,
    found: Vec<usize>,
}

#[derive(Clone, Default, PartialEq)]
struct Query {
    player: String,
    opening: String,
    dates: String,
    verdict: Option<Verdict>,
}

/// A date as a number such as 20180415. An unknown month or day is 0.
type Day = u32;

/// The facts about a game that a search can match. All text is in lower case.
#[derive(Default)]
struct Facts {
    players: String,
    pattern: Option<Pattern>,
    rules: String,
    day: Option<Day>,
    verdict: Option<Verdict>,
}

impl Facts {
    fn of(record: &Record) -> Self {
        let first_moves = record
            .continuation(NodeId::ROOT)
            .filter_map(|node| record.move_at(node))
            .take(3);
        let players = [Color::Black, Color::White].map(|color| {
            let names = record
                .player_names(color)
                .reduce(|all, name| all + "\n" + &name);
            names.or(record.title()).unwrap_or_default()
        });
        Self {
            players: players.join("\n").to_lowercase(),
            pattern: Pattern::of(&Vec::from_iter(first_moves), record.size()),
            rules: record.rules().map_or_else(String::new, |rules| {
                format!("{:?}", rules.opening).to_lowercase()
            }),
            day: record.date().and_then(|date| Some(*days(&date)?.start())),
            verdict: record.verdict(),
        }
    }
}

/// The range of days that a year, a month or a date covers. Any separators are accepted, but the
/// year must have four digits and come first or last.
fn days(text: &str) -> Option<RangeInclusive<Day>> {
    let numbers = text
        .split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty());
    let mut numbers: Vec<_> = numbers.take(3).collect();
    if numbers.first()?.len() != 4 {
        numbers.reverse();
    }
    let year: Day = Some(numbers[0])
        .filter(|year| year.len() == 4)?
        .parse()
        .ok()?;
    let part = |index: usize, most| match numbers.get(index) {
        Some(digits) => digits
            .parse()
            .ok()
            .filter(|&number| number <= most)
            .map(|number| (number, number)),
        None => Some((0, most)),
    };
    let (month, day) = (part(1, 12)?, part(2, 31)?);
    Some(year * 10_000 + month.0 * 100 + day.0..=year * 10_000 + month.1 * 100 + day.1)
}

impl Query {
    /// The range of days to search: one date, or two separated by `..` or `~`, either of which may
    /// be missing. `None` if the text is in neither form.
    fn period(&self) -> Option<RangeInclusive<Day>> {
        let dates = self.dates.replace(['~', '～', '–'], "..");
        let (from, to) = dates.split_once("..").unwrap_or((&dates, &dates));
        let end = |text: &str| {
            if text.trim().is_empty() {
                Some(0..=Day::MAX)
            } else {
                days(text)
            }
        };
        Some(*end(from)?.start()..=*end(to)?.end())
    }

    fn find(&self, facts: &[Facts]) -> Vec<usize> {
        let (player, opening) = (
            self.player.to_lowercase(),
            self.opening.trim().to_lowercase(),
        );
        // Spell the opening rule as the code does: Soosõrv-8 is `soosyrv8`.
        let rule = opening
            .replace('õ', "y")
            .replace("soosorv", "soosyrv")
            .replace(['-', ' '], "");
        let is_named = |pattern: Pattern| {
            let has_name = |language| pattern.name(language).to_lowercase().starts_with(&opening);
            has_name("en") || has_name("zh") || pattern.code().eq_ignore_ascii_case(&opening)
        };
        let period = self.period();
        let is_in_period = |day: Day| period.as_ref().is_some_and(|period| period.contains(&day));
        let is_wanted = |game: &Facts| {
            player
                .split_whitespace()
                .all(|word| game.players.contains(word))
                && self
                    .verdict
                    .is_none_or(|verdict| game.verdict == Some(verdict))
                && (self.dates.trim().is_empty() || game.day.is_some_and(is_in_period))
                && (game.rules.starts_with(&rule) || game.pattern.is_some_and(is_named))
        };
        (0..facts.len())
            .filter(|&index| is_wanted(&facts[index]))
            .collect()
    }
}

fn gather_facts(
    mut search: ResMut<Search>,
    listing: Res<Listing>,
    locale: Res<Locale>,
    files: Res<HistoryFiles>,
    jobs: Jobs,
) {
    if search.facts.is_some() || search.job.is_some() {
        return;
    }
    let (games, language) = (listing.games.clone(), locale.language().to_owned());
    let files = files.clone();
    let gather = move || match games {
        Games::File(collection, _) => collection.games.iter().map(Facts::of).collect(),
        Games::History(paths) => {
            let records = paths.iter().map(|path| files.outline(path, &language));
            records
                .map(|record| record.as_deref().map(Facts::of).unwrap_or_default())
                .collect()
        }
    };
    let store = set(|search: &mut Search, facts: Arc<[Facts]>| {
        search.found = search.query.find(&facts);
        search.facts = Some(facts);
    });
    search.job = Some(jobs.run(gather, store));
}

pub(crate) fn toggle(locale: &Locale, is_open: bool) -> View {
    let toggle = move |mut listing: ResMut<Listing>, mut commands: Commands| {
        listing.first = 0;
        match is_open {
            true => commands.remove_resource::<Search>(),
            false => commands.init_resource::<Search>(),
        }
    };
    command(locale, "search", &["F", "Ctrl+F"])
        .chosen(is_open)
        .on(toggle)
}

fn change<T: Send + 'static>(change: fn(&mut Query, T)) -> Callback<T> {
    let search = set(move |search: &mut Search, value| {
        change(&mut search.query, value);
        search.found = search
            .query
            .find(search.facts.as_deref().unwrap_or_default());
    });
    search.then(edit(|listing: &mut Listing| listing.first = 0))
}

impl Search {
    /// The indices of the matching games, or `None` if the query is empty.
    pub(crate) fn found(&self) -> Option<&[usize]> {
        (self.query != Query::default()).then_some(&self.found)
    }

    /// Discards the facts and the results. Call this when the list of games changes.
    pub(crate) fn forget_games(&mut self) {
        (self.facts, self.job, self.found) = default();
    }

    pub(crate) fn no_results_message(&self, locale: &Locale) -> String {
        let reason = match (&self.facts, self.query.period()) {
            (None, _) => "searching",
            (_, None) => "search-bad-date",
            _ => "search-none",
        };
        t!(locale, reason)
    }

    pub(crate) fn view(&self, locale: &Locale) -> View {
        let titled = |title: String, control: View| {
            column(2.0)
                .child(text(Type::Small, &title).unbroken())
                .child(control.named(&title))
        };
        let typed = |title, initial: &str, set| {
            titled(
                t!(locale, title),
                field(initial, 1, Some(FIELD_LENGTH), change(set)),
            )
        };
        let won = |color| {
            (
                t!(locale, "wins", who = words::color(locale, color)),
                Some(Verdict::Win(color)),
            )
        };
        let verdicts = [
            (t!(locale, "any-result"), None),
            won(Color::Black),
            (t!(locale, "drawn"), Some(Verdict::Draw)),
            won(Color::White),
        ];
        let index = verdicts
            .iter()
            .position(|&(_, verdict)| verdict == self.query.verdict)
            .unwrap_or(0);
        let next = change(|query, verdict| query.verdict = verdict)
            .with(verdicts[(index + 1) % verdicts.len()].1);
        let count = self
            .found()
            .map(|found| t!(locale, "games-found", count = found.len()));
        let Query {
            player,
            opening,
            dates,
            ..
        } = &self.query;
        let fields = [
            typed("search-player", player, |query, text| query.player = text),
            typed("search-opening", opening, |query, text| {
                query.opening = text
            }),
            typed("search-dates", dates, |query, text| query.dates = text),
            titled(
                count.unwrap_or_else(|| t!(locale, "search-result")),
                button(&verdicts[index].0).on(next),
            ),
        ];
        equal_row(S, fields).keyed("search")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_understood_however_it_is_written() {
        for date in [
            "2018-04-15",
            "2018.4.15 10:30:00",
            "2018年4月15日",
            "15.04.2018",
        ] {
            assert_eq!(days(date), Some(20_180_415..=20_180_415), "{date}");
        }
        let period = |dates: &str| {
            Query {
                dates: dates.into(),
                ..default()
            }
            .period()
        };
        assert_eq!(period("2018"), Some(20_180_000..=20_181_231));
        assert_eq!(period("2018-04..2020"), Some(20_180_400..=20_201_231));
        assert_eq!(period("2018 ~"), Some(20_180_000..=Day::MAX));
        assert_eq!(
            ["18", "2018-13", "2018-2020", "May"].map(period),
            [const { None }; 4]
        );
    }
}
