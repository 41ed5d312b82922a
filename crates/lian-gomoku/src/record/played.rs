//! Converts a [`Game`] to a record, and back.
//!
//! What the players do between two moves is kept on the earlier move's node, in Lian's property
//! `XA`, as values like `2:swap` or `1:offer:hg`. The number is the player: 1 starts as Black.

use super::{
    NodeId, Record,
    properties::{letters, point},
};
use crate::{Action, Color, Game, Outcome, Player, Size, Victory};

const ACTION_NAMES: [(Action, &str); 11] = [
    (Action::Keep, "keep"),
    (Action::Swap, "swap"),
    (Action::PlaceTwo, "place-two"),
    (Action::OfferTen, "offer-ten"),
    (Action::Claim, "claim"),
    (Action::OfferDraw, "offer-draw"),
    (Action::AcceptDraw, "accept-draw"),
    (Action::DeclineDraw, "decline-draw"),
    (Action::Resign, "resign"),
    (Action::Abandon, "abandon"),
    (Action::TimeOut, "time-out"),
];

impl Record {
    /// Sets the players' names. `names` lists the first and then the second player of `game`, and
    /// each name goes to the colour that the player holds now.
    pub fn set_players(&mut self, game: &Game, names: &[String; 2]) {
        for color in [Color::Black, Color::White] {
            self.set_player(color, &names[game.holder(color) as usize]);
        }
    }

    /// The record of a game, finished or not. The record keeps everything except the time that each
    /// action took.
    pub fn of_game(game: &Game) -> Self {
        let mut record = Self::new(game.rules(), &game.start());
        record.set(NodeId::ROOT, "RE", game.outcome().map(result));
        let size = record.size;
        let (mut node, mut moves, mut between) = (NodeId::ROOT, game.moves().iter(), Vec::new());
        for (player, action) in game.actions() {
            if let Some(value) = write_action(player, action, size) {
                between.push(value);
            } else if let Some(&made) = moves.next() {
                record.store_actions(node, std::mem::take(&mut between));
                node = record.add_move(node, made);
            }
        }
        record.store_actions(node, between);
        record
    }

    fn store_actions(&mut self, node: NodeId, values: Vec<String>) {
        // Labels let other programs show the offers too.
        let offers = values
            .iter()
            .filter_map(|value| value.split_once(":offer:"));
        self.set(
            node,
            "LB",
            offers
                .zip('A'..)
                .map(|((_, point), letter)| format!("{point}:{letter}"))
                .collect::<Vec<_>>(),
        );
        self.set(node, "XA", values);
    }

    /// What the players did after the move at `node` and before the next: swaps, offers, claims and
    /// so on.
    pub fn actions(&self, node: NodeId) -> Vec<(Player, Action)> {
        let actions: Vec<_> = self
            .properties(node)
            .all("XA")
            .filter_map(|value| read_action(value, self.size))
            .collect();
        if actions.is_empty() || self.properties(NodeId::ROOT).get("XV").is_some() {
            actions
        } else {
            Vec::new()
        }
    }

    /// The game at the end of `line`, with full clocks. Returns `None` unless the record names its
    /// rules and the line follows them.
    pub fn game(&self, line: &[NodeId]) -> Option<Game> {
        let (rules, start) = (self.rules()?, self.position(&[]));
        let mut game = if start == crate::Position::empty(self.size) {
            Game::new(rules)
        } else {
            Game::from_position(rules, start)
        };
        for &node in [NodeId::ROOT].iter().chain(line) {
            if let Some(made) = self.move_at(node) {
                game.act(
                    game.actor(),
                    made.point
                        .map_or(Action::Pass, |point| game.action_at(point)),
                )
                .ok()?;
            }
            for (player, action) in self.actions(node) {
                match action {
                    Action::TimeOut => game.tick(game.time_left(player)?).then_some(())?,
                    _ => game.act(player, action).ok()?,
                }
            }
        }
        // A game cannot set up stones during play or move out of turn, so the board differs if the
        // line does either.
        Some(game).filter(|game| *game.board() == self.position(line).board)
    }
}

fn result(outcome: Outcome) -> String {
    let Outcome::Win(color, victory) = outcome else {
        return "0".to_owned();
    };
    let how = match victory {
        Victory::Five(_) => "",
        Victory::Resignation => "R",
        Victory::Time => "T",
        Victory::Foul(..) | Victory::Abandonment => "F",
    };
    format!("{}+{how}", if color == Color::Black { 'B' } else { 'W' })
}

/// The `XA` value for an action, or `None` if the action is a move.
fn write_action(player: Player, action: Action, size: Size) -> Option<String> {
    let words = match action {
        Action::Declare(count) => format!("declare:{count}"),
        Action::Offer(point) => format!("offer:{}", letters(point, size)),
        _ => ACTION_NAMES
            .iter()
            .find(|&&(known, _)| known == action)?
            .1
            .to_owned(),
    };
    Some(format!("{}:{words}", player as u8 + 1))
}

fn read_action(value: &str, size: Size) -> Option<(Player, Action)> {
    let (player, words) = match value.split_once(':')? {
        ("1", words) => (Player::First, words),
        ("2", words) => (Player::Second, words),
        _ => return None,
    };
    let action = match words.split_once(':') {
        Some(("declare", count)) => Action::Declare(count.parse().ok()?),
        Some(("offer", letters)) => Action::Offer(point(letters, size).ok()?),
        _ => ACTION_NAMES.iter().find(|&&(_, known)| known == words)?.0,
    };
    Some((player, action))
}
