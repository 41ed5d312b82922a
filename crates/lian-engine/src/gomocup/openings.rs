//! The commands for opening rules: Gomocup's Swap2, and Yixin-Board's steps of Swap2 and Soosõrv.

use lian_gomoku::{Action, Color, Game, Opening, Player, Point, Rules, Step};

use super::{
    brain::{Brain, Error},
    coordinates, yixin,
};
use crate::{Computer, Engine, Level, Limits, Query};

impl Brain<'_> {
    /// The game after these stones, with the colours kept wherever they could have been swapped on
    /// the way.
    fn opening(&mut self, opening: Opening, stones: &[Point]) -> Result<Game, Error> {
        let mut game = Game::new(
            Rules::new(self.rule()?)
                .with_size(self.size()?)
                .with_opening(opening),
        );
        for &point in stones {
            if let Step::Choose { or } = game.step() {
                game.act(game.actor(), or.unwrap_or(Action::Keep))?;
            }
            game.act(game.actor(), Action::Place(point))?;
        }
        Ok(game)
    }

    /// Acts for the player whose turn it is, until the turn passes or `goes_on` returns false.
    fn act(
        &mut self,
        game: &mut Game,
        limits: &Limits,
        goes_on: impl Fn(&Game) -> bool,
    ) -> Result<(), Error> {
        // Frees the old transposition table first, so that two tables never exceed the memory
        // limit.
        self.engine = None;
        let engine = Engine::new(self.settings.table_bytes());
        let (mut computer, player) = (
            Computer::with_engine(Level::MAX, engine, rand::random()),
            game.actor(),
        );
        while let Some(action) = computer.decide(game, player, &limits.divided(3)) {
            game.act(player, action)?;
            if !goes_on(game) {
                break;
            }
        }
        self.position = Some(game.position());
        Ok(())
    }

    pub(super) fn swap2(&mut self, list: &[String], limits: &Limits) -> Result<String, Error> {
        if ![0, 3, 5].contains(&list.len()) {
            return Err(Error::NotSwap2);
        }
        let (stones, size) = (self.points(list)?, self.size()?);
        let mut game = self.opening(Opening::Swap2, &stones)?;
        self.act(&mut game, limits, |_| true)?;
        let placed = game.moves()[stones.len()..]
            .iter()
            .filter_map(|made| Some(coordinates(made.point?, size)));
        Ok(Some(placed.collect::<Vec<_>>().join(" "))
            .filter(|points| !points.is_empty())
            .unwrap_or("SWAP".into()))
    }

    /// Answers a step of Yixin-Board's Swap2. The stones came with `YXBOARD`. The manager asks with
    /// `BOARD` for any move after the choice of colour.
    pub(super) fn swap2_step(&mut self, word: &str, limits: &Limits) -> Result<String, Error> {
        let board = &self.position()?.board;
        let [black, white] =
            [Color::Black, Color::White].map(|color| Vec::from_iter(board.points_of(color)));
        let count = match (word.chars().last(), black.len(), white.len()) {
            (Some('1'), ..) => 0,
            (Some('2'), 2, 1) | (Some('3'), 3, 2) => black.len() + white.len(),
            _ => return Err(Error::WrongStep),
        };
        let in_turn = |index: usize| [&black, &white][index % 2][index / 2];
        let stones = Vec::from_iter((0..count).map(in_turn));
        let mut game = self.opening(Opening::Swap2, &stones)?;
        let player = game.actor();
        self.act(&mut game, limits, Game::is_in_opening)?;
        let has_black = if game.holder(Color::Black) == player {
            "YES"
        } else {
            "NO"
        };
        Ok(match stones.len() {
            count if count < game.moves().len() => placed("SWAP2", &game, count),
            3 => format!("MESSAGE SWAP2 SWAP1 {has_black}"),
            _ => format!("MESSAGE SWAP2 SWAP2 {has_black}"),
        })
    }

    /// Answers a step of Soosõrv. The `list` has the stones so far, followed in step 6 by the
    /// offers.
    pub(super) fn soosyrv_step(
        &mut self,
        step: usize,
        argument: &str,
        list: &[String],
        limits: &Limits,
    ) -> Result<String, Error> {
        let points = self.points(list)?;
        let (stones, offers) = points
            .split_at_checked([0, 3, 3, 4, 4, 4][step - 1])
            .ok_or(Error::WrongStep)?;
        if offers.is_empty() == (step == 6) {
            return Err(Error::WrongStep);
        }
        let mut game = self.opening(Opening::Soosyrv8, stones)?;
        if let 4 | 5 = step {
            let count = u8::try_from(yixin::count(argument)?).unwrap_or(u8::MAX);
            game.act(game.actor(), Action::Declare(count))?;
        }
        if let 3 | 5 = step {
            game.act(game.actor(), Action::Keep)?;
        }
        if step == 6 {
            return self.pick(&game, offers, limits);
        }
        let limits = if step == 5 {
            limits.divided(2)
        } else {
            limits.clone()
        };
        self.act(&mut game, &limits, |game| {
            step != 2 && step != 4 && game.is_in_opening()
        })?;
        let swapped = if game.holder(Color::Black) == Player::First {
            "NO"
        } else {
            "YES"
        };
        let declared = game.actions().find_map(|(_, action)| match action {
            Action::Declare(count) => Some(count),
            _ => None,
        });
        let offer = |&point: &Point| {
            format!(
                "MESSAGE SOOSORV MOVE5 {}\n",
                coordinates_with_space(point, &game)
            )
        };
        Ok(match step {
            1 => placed("SOOSORV", &game, 0),
            2 | 4 => format!("MESSAGE SOOSORV SWAP{} {swapped}", step / 2),
            3 => format!("{} {}", placed("SOOSORV", &game, 3), declared.unwrap_or(1)),
            _ => {
                // A single offer becomes the fifth move at once.
                let fifth = Vec::from_iter(game.moves().get(4).and_then(|made| made.point));
                let offers: String = game.offers().iter().chain(&fifth).map(offer).collect();
                format!("MESSAGE SOOSORV MOVE5 REFRESH\n{offers}MESSAGE SOOSORV MOVE5 DONE")
            }
        })
    }

    /// Keeps the offer that is worst for Black.
    fn pick(&mut self, game: &Game, offers: &[Point], limits: &Limits) -> Result<String, Error> {
        let query = Query::new(game.position(), game.rules().rule)
            .among(offers.to_vec())
            .with_variations(offers.len());
        self.engine = None;
        let mut engine = Engine::new(self.settings.table_bytes());
        let worst = engine
            .search(&query, limits)
            .variations
            .pop()
            .ok_or(Error::WrongStep)?;
        Ok(format!(
            "MESSAGE SOOSORV MOVE5C {}",
            coordinates_with_space(worst.moves[0], game)
        ))
    }
}

fn coordinates_with_space(point: Point, game: &Game) -> String {
    coordinates(point, game.board().size()).replace(',', " ")
}

/// A message for each stone after the first `known`.
fn placed(rule: &str, game: &Game, known: usize) -> String {
    let numbered = game.moves().iter().zip(1..).skip(known);
    let messages = numbered.filter_map(|(made, number)| {
        Some(format!(
            "MESSAGE {rule} MOVE{number} {}",
            coordinates_with_space(made.point?, game)
        ))
    });
    Vec::from_iter(messages).join("\n")
}
