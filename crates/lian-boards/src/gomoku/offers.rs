//! Fifth moves that a player has marked, and can still take back before offering them.

use bevy::prelude::*;
use lian_gomoku::{Action, Game, Point, Refusal, Step};

/// Put this on a board to make a press mark or unmark a fifth move instead of offering the move.
/// The host sends the offers when the player confirms them.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct MarkedOffers(Vec<Point>);

impl MarkedOffers {
    /// The marks that `game` would accept as offers now. Leaves out marks that an undo or a
    /// server's update has made invalid.
    pub fn valid_in(&self, game: &Game) -> Vec<Point> {
        let mut game = self.0.first().map(|_| game.clone());
        let offer = |&point: &Point| game.as_mut().is_some_and(|game| offer(game, point).is_ok());
        self.0.iter().copied().filter(offer).collect()
    }

    /// The game to analyse for advice: `game` with the marks offered, but with at least one offer
    /// still to make.
    pub fn supposed_in(&self, game: &Game) -> Game {
        let mut supposed = game.clone();
        let marks = self.valid_in(game).into_iter();
        for point in marks.take(offers_due(game).saturating_sub(1)) {
            _ = offer(&mut supposed, point);
        }
        supposed
    }

    /// Marks or unmarks `point`. If there are already enough marks, the new mark replaces the
    /// latest.
    pub(super) fn toggle(&mut self, game: &Game, point: Point) -> Result<(), Refusal> {
        let mut marks = self.valid_in(game);
        if let Some(index) = marks.iter().position(|&marked| marked == point) {
            marks.remove(index);
        } else {
            marks.truncate(offers_due(game).saturating_sub(1));
            marks.push(point);
            let mut game = game.clone();
            marks
                .iter()
                .try_for_each(|&point| offer(&mut game, point))?;
        }
        self.0 = marks;
        Ok(())
    }

    /// Removes every mark.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn offer(game: &mut Game, point: Point) -> Result<(), Refusal> {
    game.act(game.actor(), Action::Offer(point))
}

/// How many more fifth moves have to be offered.
pub(super) fn offers_due(game: &Game) -> usize {
    match game.step() {
        Step::Offer { total } => usize::from(total).saturating_sub(game.offers().len()),
        _ => 0,
    }
}
