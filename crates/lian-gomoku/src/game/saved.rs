//! The serialised form of a game. Loading replays the actions, which checks them against the rules.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Entry, Game};
use crate::{Position, Refusal, Rules};

/// The serialised form of a [`Game`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Saved {
    rules: Rules,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<Position>,
    actions: Vec<Entry>,
    #[serde(default)]
    undone: Vec<Entry>,
    #[serde(default)]
    thinking_millis: u64,
}

impl From<Game> for Saved {
    fn from(game: Game) -> Self {
        Self {
            rules: game.rules(),
            start: Some(game.start()).filter(|start| *start != Position::empty(game.rules().size)),
            actions: game.past.clone(),
            thinking_millis: game.thinking_millis(),
            undone: game.undone.into_iter().rev().collect(),
        }
    }
}

impl TryFrom<Saved> for Game {
    type Error = Refusal;

    fn try_from(saved: Saved) -> Result<Self, Refusal> {
        let rules = saved.rules;
        let mut game = saved.start.map_or_else(
            || Self::new(rules),
            |start| Self::from_position(rules, start),
        );
        saved
            .actions
            .iter()
            .try_for_each(|&entry| game.apply_entry(entry))?;
        let mut redone = game.clone();
        saved
            .undone
            .iter()
            .try_for_each(|&entry| redone.apply_entry(entry))?;
        game.undone = saved.undone.into_iter().rev().collect();
        game.tick(Duration::from_millis(saved.thinking_millis));
        Ok(game)
    }
}
