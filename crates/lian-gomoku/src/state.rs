//! The state machine: who acts next, what they may do, and what follows.

use std::time::Duration;

use crate::{
    Action, Board, Color, Draw, Foul, FoulMode, Move, Outcome, Player, Point, Position, Refusal,
    Rules, Step, Victory, Zone,
    opening::{Script, Stage},
    side::ByPlayer,
};

/// The state of a game between one action and the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) rules: Rules,
    pub(crate) board: Board,
    pub(crate) to_move: Color,
    pub(crate) moves: Vec<Move>,
    pub(crate) black: Player,
    pub(crate) offers: Vec<Point>,
    pub(crate) draw_offer: Option<Player>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) time_left: ByPlayer<Option<Duration>>,
    /// The remaining stages of the opening.
    pub(crate) script: Script,
    declared_offers: u8,
    /// Black's last stone, if that stone is a foul that White can still claim.
    unclaimed_foul: Option<(Point, Foul)>,
    has_offered_draw: ByPlayer<bool>,
}

impl State {
    pub(crate) fn new(rules: Rules, Position { board, to_move }: Position) -> Self {
        Self {
            rules,
            outcome: board.is_full().then_some(Outcome::Draw(Draw::FullBoard)),
            board,
            to_move,
            moves: Vec::new(),
            black: Player::First,
            offers: Vec::new(),
            draw_offer: None,
            time_left: ByPlayer::from_fn(|_| rules.clock.allowance()),
            script: rules.opening.script(),
            declared_offers: 0,
            unclaimed_foul: None,
            has_offered_draw: ByPlayer::default(),
        }
    }

    fn stage(&self) -> Stage {
        self.script
            .first()
            .copied()
            .unwrap_or(Stage::Place(self.to_move, Zone::Anywhere))
    }

    pub(crate) fn step(&self) -> Step {
        self.outcome
            .map(Step::Over)
            .unwrap_or_else(|| match self.stage() {
                Stage::Place(_, zone) => Step::Place {
                    color: self.to_move,
                    zone,
                },
                Stage::Choose(_, branch) => Step::Choose {
                    or: branch.map(|(action, _)| action),
                },
                Stage::Declare(_, most) => Step::Declare { most },
                Stage::Offer(total) => Step::Offer {
                    total: total.unwrap_or(self.declared_offers),
                },
                Stage::Pick => Step::Pick,
            })
    }

    pub(crate) fn actor(&self) -> Player {
        self.holder(match self.stage() {
            Stage::Place(color, _) | Stage::Choose(color, _) | Stage::Declare(color, _) => color,
            Stage::Offer(_) => Color::Black,
            Stage::Pick => Color::White,
        })
    }

    pub(crate) fn holder(&self, color: Color) -> Player {
        if color == Color::Black {
            self.black
        } else {
            !self.black
        }
    }

    pub(crate) fn color_of(&self, player: Player) -> Color {
        if player == self.black {
            Color::Black
        } else {
            Color::White
        }
    }

    /// The state after `player` does `action`, where `spent` is the time that the player to act has
    /// used since the previous action.
    pub(crate) fn after(
        &self,
        player: Player,
        action: Action,
        spent: Duration,
    ) -> Result<Self, Refusal> {
        if self.outcome.is_some() {
            return Err(Refusal::Over);
        }
        let mut next = self.clone();
        let actor = self.actor();
        let left = self.time_left[actor].map(|left| left.saturating_sub(spent));
        next.time_left[actor] = left;
        if (left == Some(Duration::ZERO)) != (action == Action::TimeOut) {
            return Err(Refusal::NotNow);
        }
        match action {
            Action::Resign => next.lose(player, Victory::Resignation),
            Action::Abandon => next.lose(player, Victory::Abandonment),
            Action::OfferDraw => next.offer_draw(player)?,
            Action::AcceptDraw | Action::DeclineDraw => {
                next.answer_draw(player, action == Action::AcceptDraw)?
            }
            _ if player != actor => return Err(Refusal::NotYourTurn),
            Action::TimeOut => next.lose(player, Victory::Time),
            Action::Claim => next.claim()?,
            _ => {
                next.play(action)?;
                next.draw_offer.take_if(|offerer| *offerer != player);
                next.has_offered_draw = ByPlayer::default();
                let turn_is_over = next.actor() != actor;
                next.time_left[actor] =
                    left.and_then(|left| self.rules.clock.refill(left, turn_is_over));
            }
        }
        Ok(next)
    }

    /// Does what the current stage asks for, and moves on in the script.
    fn play(&mut self, action: Action) -> Result<(), Refusal> {
        match (self.stage(), action) {
            (Stage::Place(_, zone), Action::Place(point)) => self.place(point, zone)?,
            (_, Action::Pass) => self.pass()?,
            (Stage::Choose(..), Action::Keep) => {}
            (Stage::Choose(..), Action::Swap) => self.black = !self.black,
            (Stage::Choose(_, Some((branch, script))), _) if action == branch => {
                self.script = script;
                return Ok(());
            }
            (Stage::Declare(_, most), Action::Declare(count)) if (1..=most).contains(&count) => {
                self.declared_offers = count
            }
            (Stage::Declare(_, most), Action::Declare(_)) => return Err(Refusal::OfferCount(most)),
            (Stage::Offer(total), Action::Offer(point)) => {
                self.offer(point)?;
                if self.offers.len() < total.unwrap_or(self.declared_offers).into() {
                    return Ok(());
                }
            }
            (Stage::Pick, Action::Pick(point)) if self.offers.contains(&point) => {
                self.offers.clear();
                self.place(point, Zone::Anywhere)?;
            }
            (Stage::Pick, Action::Pick(point)) => return Err(Refusal::NotOffered(point)),
            _ => return Err(Refusal::NotNow),
        }
        self.script = self.script.get(1..).unwrap_or_default();
        Ok(())
    }

    /// The foul that the next stone would commit at `point`, if any.
    pub(crate) fn foul(&self, point: Point) -> Option<Foul> {
        (self.to_move == Color::Black && self.rules.foul_mode().is_some())
            .then(|| self.board.foul(point))?
    }

    fn place(&mut self, point: Point, zone: Zone) -> Result<(), Refusal> {
        let (color, foul) = (self.to_move, self.foul(point));
        self.board.place(point, color)?;
        if !zone.contains(point, self.board.size()) {
            return Err(Refusal::OutsideZone(zone));
        }
        self.record_move(Some(point));
        self.outcome = match (foul, self.rules.fouls) {
            (Some(foul), FoulMode::Prevent) => return Err(Refusal::Forbidden(point, foul)),
            (Some(foul), FoulMode::Lose) => {
                Some(Outcome::Win(Color::White, Victory::Foul(point, foul)))
            }
            // Even if the foul fills the board, White gets the chance to claim.
            (Some(foul), FoulMode::Claim) => {
                self.unclaimed_foul = Some((point, foul));
                None
            }
            (None, _) => match self.board.five(point, self.rules.rule) {
                Some(five) => Some(Outcome::Win(color, Victory::Five(five))),
                None => self
                    .board
                    .is_full()
                    .then_some(Outcome::Draw(Draw::FullBoard)),
            },
        };
        Ok(())
    }

    fn pass(&mut self) -> Result<(), Refusal> {
        if !self.script.is_empty() || self.board.stones().count() < 3 {
            return Err(Refusal::EarlyPass);
        }
        if self.board.is_full() {
            self.outcome = Some(Outcome::Draw(Draw::FullBoard));
        } else if self.moves.last().is_some_and(|last| last.point.is_none()) {
            self.outcome = Some(Outcome::Draw(Draw::Passes));
        }
        self.record_move(None);
        Ok(())
    }

    fn record_move(&mut self, point: Option<Point>) {
        self.moves.push(Move {
            color: self.to_move,
            point,
        });
        self.to_move = !self.to_move;
        self.unclaimed_foul = None;
    }

    fn offer(&mut self, point: Point) -> Result<(), Refusal> {
        self.board.ensure_vacant(point)?;
        match self
            .offers
            .iter()
            .find(|&&earlier| self.board.are_equivalent(earlier, point))
        {
            Some(&earlier) if earlier == point => return Err(Refusal::Occupied(point)),
            Some(&earlier) => return Err(Refusal::Equivalent(earlier)),
            None => self.offers.push(point),
        }
        Ok(())
    }

    fn claim(&mut self) -> Result<(), Refusal> {
        if !self.may_claim() {
            return Err(Refusal::NotNow);
        }
        let (point, foul) = self.unclaimed_foul.ok_or(Refusal::NoFoul)?;
        self.outcome = Some(Outcome::Win(Color::White, Victory::Foul(point, foul)));
        Ok(())
    }

    pub(crate) fn may_claim(&self) -> bool {
        let black_has_placed = matches!(
            self.moves.last(),
            Some(Move {
                color: Color::Black,
                point: Some(_)
            })
        );
        let in_play = self.outcome.is_none() && self.script.is_empty();
        self.rules.foul_mode() == Some(FoulMode::Claim) && black_has_placed && in_play
    }

    fn offer_draw(&mut self, player: Player) -> Result<(), Refusal> {
        if self.draw_offer.is_some() || self.has_offered_draw[player] {
            return Err(Refusal::DrawAlreadyOffered);
        }
        self.draw_offer = Some(player);
        self.has_offered_draw[player] = true;
        Ok(())
    }

    fn answer_draw(&mut self, player: Player, accepts: bool) -> Result<(), Refusal> {
        self.draw_offer
            .take_if(|offerer| *offerer != player)
            .ok_or(Refusal::NoDrawOffer)?;
        self.outcome = accepts.then_some(Outcome::Draw(Draw::Agreement));
        Ok(())
    }

    fn lose(&mut self, player: Player, victory: Victory) {
        self.outcome = Some(Outcome::Win(!self.color_of(player), victory));
    }
}
