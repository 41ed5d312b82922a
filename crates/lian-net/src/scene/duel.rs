//! The scene of a game of Gomoku.

use lian_gomoku::{Action, ByPlayer, Foul, Game, Player, Point, Position, Rules, Step};
use serde::{Deserialize, Serialize};

use crate::{Duel, MemberId, Turn};

/// A game of Gomoku, for one member.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DuelScene {
    /// The rules.
    pub rules: Rules,
    /// The stones, and the colour of the next.
    pub position: Position,
    /// The number of stones and passes so far.
    pub moves: usize,
    /// The latest move, unless it was a pass.
    pub last: Option<Point>,
    /// The first and the second player, once a game has started.
    pub players: Option<[MemberId; 2]>,
    /// Their names, which are kept if they leave.
    pub names: [String; 2],
    /// What the game is waiting for, with the clocks as they stand now.
    pub turn: Option<Turn>,
    /// Whether the opening rule has steps left.
    pub in_opening: bool,
    /// The fifth moves on offer.
    pub offers: Vec<Point>,
    /// The points that would be fouls, unless the rules leave it to White to see them.
    pub forbidden: Vec<(Point, Foul)>,
    /// Every action that the server would accept from this member now.
    pub allowed: Vec<Action>,
    /// The player whose offer of a draw is open.
    pub draw_offered_by: Option<MemberId>,
    /// The player who is waiting for the answer to an undo.
    pub undo_asked_by: Option<MemberId>,
}

impl DuelScene {
    pub(super) fn of(duel: &Duel, you: MemberId) -> Self {
        let game = &duel.game;
        let member = |player| Some(ByPlayer::from(duel.players?)[player]);
        Self {
            rules: game.rules(),
            position: game.position(),
            moves: game.moves().len(),
            last: game.moves().last().and_then(|last| last.point),
            players: duel.players,
            names: duel.names.clone(),
            turn: duel.players.map(|players| Turn::of(game, players)),
            in_opening: game.is_in_opening(),
            offers: game.offers().into(),
            forbidden: game.forbidden(),
            allowed: duel
                .player(you)
                .map(|it| allowed(game, it))
                .unwrap_or_default(),
            draw_offered_by: game.draw_offer().and_then(member),
            undo_asked_by: duel.undo_asked_by,
        }
    }
}

fn allowed(game: &Game, player: Player) -> Vec<Action> {
    use Action::*;
    let most = if let Step::Declare { most } = game.step() {
        most
    } else {
        0
    };
    let points = game
        .board()
        .size()
        .points()
        .map(|point| game.action_at(point));
    let others = [
        Pass,
        Keep,
        Swap,
        PlaceTwo,
        OfferTen,
        OfferDraw,
        AcceptDraw,
        DeclineDraw,
        Resign,
    ];
    let actions = points.chain((1..=most).map(Declare)).chain(others);
    let accepted = actions.filter(|&action| game.check(player, action).is_ok());
    // Whether a claim would succeed is for the player to see.
    let may_claim = game.may_claim() && game.actor() == player;
    accepted.chain(may_claim.then_some(Claim)).collect()
}
