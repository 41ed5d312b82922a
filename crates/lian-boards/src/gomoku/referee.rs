//! Accepts or refuses requests.

use bevy::prelude::*;
use lian_gomoku::{Action, Game, Player};

use super::{GomokuAction, GomokuBoard, GomokuEvent, GomokuReport, GomokuRequest};
use crate::board::{
    HostReferee, IgnoreReason, Proposal,
    referee::{Route, Stamp},
    reports::{Announce, Judge, has_requests, queue_request, trigger_reports},
};

pub(super) fn plugin(app: &mut App) {
    let judge = judge_requests.run_if(has_requests::<GomokuBoard, GomokuRequest>);
    let announce = trigger_reports::<GomokuReport>;
    app.add_observer(queue_request::<GomokuRequest>)
        .add_systems(Update, (judge.in_set(Judge), announce.in_set(Announce)));
}

/// An event to report, with the action if the event is an undo or a redo.
type Answer = (GomokuEvent, Option<(Player, Action)>);

fn judge_requests(
    mut requests: MessageReader<GomokuRequest>,
    mut boards: Query<(&mut GomokuBoard, Has<HostReferee>)>,
    mut reports: MessageWriter<GomokuReport>,
) {
    for request in requests.read() {
        let answers = match boards.get_mut(request.board) {
            Ok((mut board, has_referee)) => board.judge(request, has_referee),
            Err(_) => vec![(GomokuEvent::Ignored(IgnoreReason::NoBoard), None)],
        };
        reports.write_batch(answers.into_iter().map(|(event, action)| GomokuReport {
            action,
            origin: request.origin,
            ..GomokuReport::new(request.board, event)
        }));
    }
}

impl GomokuBoard {
    fn judge(&mut self, request: &GomokuRequest, has_referee: bool) -> Vec<Answer> {
        use GomokuEvent::*;
        let GomokuRequest {
            seat, ref action, ..
        } = *request;
        let (outcome, last) = (self.game.outcome(), self.game.actions().next_back());
        let event = match Route::of(request.origin, request.verdict, has_referee, self.position) {
            Route::Ignored(reason) => Ignored(reason),
            Route::Rejected => Rejected(seat, action.clone()),
            Route::ToHost if self.would_change(seat, action) => {
                Proposed(Proposal::at(self.position, request.clone()))
            }
            _ if let GomokuAction::Update(game) = action
                && (game.rules(), game.start()) == (self.game.rules(), self.game.start()) =>
            {
                return self.update(game);
            }
            _ => self.answer(seat, action),
        };
        let ending = self
            .game
            .outcome()
            .filter(|_| outcome.is_none() && event != Loaded);
        let named = match event {
            Undone => last,
            Redone => self.game.actions().next_back(),
            _ => None,
        };
        self.update_stamp(&event);
        [(event, named)]
            .into_iter()
            .chain(ending.map(|ending| (Ended(ending), None)))
            .collect()
    }

    /// Whether `action` is allowed, and would change the game or pause or resume the board.
    pub(crate) fn would_change(&self, seat: Player, action: &GomokuAction) -> bool {
        match *action {
            GomokuAction::Load(_) | GomokuAction::Update(_) => true,
            GomokuAction::Resume => self.paused,
            _ if self.paused => false,
            GomokuAction::Pause => true,
            GomokuAction::Act(action) => self.game.check(seat, action).is_ok(),
            GomokuAction::Undo => self.game.clone().undo(),
            GomokuAction::Redo => self.game.can_redo(),
        }
    }

    /// Renews the position stamp if `event` changed the game. Offers are exempt: fifth moves are
    /// offered together, so one offer must not outdate the proposal of the next.
    fn update_stamp(&mut self, event: &GomokuEvent) {
        if event.changes_game() && !matches!(event, GomokuEvent::Acted(_, Action::Offer(_))) {
            self.position = Stamp::new();
        }
    }

    fn answer(&mut self, seat: Player, action: &GomokuAction) -> GomokuEvent {
        use GomokuEvent::*;
        match action {
            GomokuAction::Load(game) | GomokuAction::Update(game) => {
                self.game.clone_from(game);
                self.deal = Stamp::new();
                Loaded
            }
            GomokuAction::Resume if self.paused => {
                self.paused = false;
                Resumed
            }
            GomokuAction::Resume => Ignored(IgnoreReason::NotPaused),
            _ if self.paused => Ignored(IgnoreReason::Paused),
            GomokuAction::Pause => {
                self.paused = true;
                Paused
            }
            &GomokuAction::Act(action) => match self.game.act(seat, action) {
                Ok(()) => Acted(seat, action),
                Err(refusal) => Refused(seat, refusal),
            },
            GomokuAction::Undo if self.game.undo() => Undone,
            GomokuAction::Undo => Ignored(IgnoreReason::NothingToUndo),
            GomokuAction::Redo if self.game.redo() => Redone,
            GomokuAction::Redo => Ignored(IgnoreReason::NothingToRedo),
        }
    }

    /// Replaces the board's game with `game`, and returns the events that lead from the old state
    /// to the new state.
    fn update(&mut self, game: &Game) -> Vec<Answer> {
        use GomokuEvent::*;
        let old = std::mem::replace(&mut self.game, game.clone());
        let shared = old
            .actions()
            .zip(game.actions())
            .take_while(|(a, b)| a == b)
            .count();
        let undone = old
            .actions()
            .skip(shared)
            .rev()
            .map(|action| (Undone, Some(action)));
        let done = game
            .actions()
            .skip(shared)
            .map(|(seat, action)| (Acted(seat, action), None));
        let mut answers = Vec::from_iter([(Updated, None)].into_iter().chain(undone).chain(done));
        let is_news = answers.len() > 1 || old.outcome() != game.outcome();
        answers.extend(
            game.outcome()
                .filter(|_| is_news)
                .map(|ending| (Ended(ending), None)),
        );
        answers
            .iter()
            .for_each(|(event, _)| self.update_stamp(event));
        answers
    }
}
