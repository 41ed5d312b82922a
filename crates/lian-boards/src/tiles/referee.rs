//! Hands each request to the system that decides it, and reports every change.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_tiles::{Cell, Effect, Face, Item, Pos, Status};

use super::{
    TileAction, TileBoard, TileEvent, TileReport, TileRequest, connect, edit, hint, items,
    ledger::Ledger, select,
};
use crate::board::{
    Hand, HostReferee, IgnoreReason, Origin, Proposal,
    referee::{Route, Stamp},
    reports::{Announce, Judge, has_requests, queue_request, trigger_reports},
};

pub(super) fn plugin(app: &mut App) {
    let judge = (
        edit::deal_new_boards,
        dispatch.run_if(has_requests::<TileBoard, TileRequest>),
        hint::collect,
    );
    let announce = trigger_reports::<TileReport>;
    app.add_observer(queue_request::<TileRequest>).add_systems(
        Update,
        (judge.chain().in_set(Judge), announce.in_set(Announce)),
    );
}

/// The board that a request is for, and whom the request is from.
#[derive(Clone, Copy)]
pub(super) struct Asked {
    pub(super) board: Entity,
    pub(super) origin: Origin,
    pub(super) hand: Hand,
}

/// The boards, for a system that answers requests.
#[derive(SystemParam)]
pub(super) struct Referee<'w, 's> {
    pub(super) boards: Query<'w, 's, (Entity, &'static mut TileBoard, &'static mut Ledger)>,
    reports: ResMut<'w, Messages<TileReport>>,
    commands: Commands<'w, 's>,
}

impl Referee<'_, '_> {
    /// The board that a request is for. If there is no such board, reports `NoBoard` and returns
    /// `None`.
    pub(super) fn board(&mut self, asked: Asked) -> Option<Judged<'_>> {
        let Ok((_, board, ledger)) = self.boards.get_mut(asked.board) else {
            self.reports
                .write(asked.report(TileEvent::Ignored(IgnoreReason::NoBoard)));
            return None;
        };
        Some(Judged {
            asked,
            board: board.into_inner(),
            ledger,
            reports: &mut self.reports,
            commands: self.commands.reborrow(),
        })
    }

    /// Like [`Self::board`], but also reports `Paused` and returns `None` if the board is paused.
    pub(super) fn unpaused(&mut self, asked: Asked) -> Option<Judged<'_>> {
        let mut board = self.board(asked)?;
        if board.paused {
            board.ignore(IgnoreReason::Paused);
            return None;
        }
        Some(board)
    }
}

impl Asked {
    pub(super) fn by(origin: Origin, board: Entity) -> Self {
        let hand = Hand::First;
        Self {
            board,
            origin,
            hand,
        }
    }

    pub(super) fn request(self, action: TileAction) -> TileRequest {
        TileRequest::new(self.board, action)
            .with_origin(self.origin)
            .with_hand(self.hand)
    }

    fn report(self, event: TileEvent) -> TileReport {
        TileReport {
            origin: self.origin,
            hand: self.hand,
            ..TileReport::new(self.board, event)
        }
    }
}

/// A board whose request is being handled.
#[derive(Deref, DerefMut)]
pub(super) struct Judged<'a> {
    asked: Asked,
    #[deref]
    board: &'a mut TileBoard,
    pub(super) ledger: Mut<'a, Ledger>,
    reports: &'a mut Messages<TileReport>,
    commands: Commands<'a, 'a>,
}

impl Judged<'_> {
    pub(super) fn report(&mut self, event: TileEvent) {
        self.reports.write(self.asked.report(event));
    }

    pub(super) fn ignore(&mut self, reason: IgnoreReason) {
        self.report(TileEvent::Ignored(reason));
    }

    pub(super) fn select(&mut self, pos: Pos) {
        self.set_selection(self.asked.hand, Some(pos));
    }

    pub(super) fn deselect(&mut self) {
        self.set_selection(self.asked.hand, None);
    }

    pub(super) fn deselect_all(&mut self) {
        Hand::BOTH
            .into_iter()
            .for_each(|hand| self.set_selection(hand, None));
    }

    fn set_selection(&mut self, hand: Hand, place: Option<Pos>) {
        let before = std::mem::replace(&mut self.selected[hand as usize], place);
        if before != place {
            let events = before
                .map(TileEvent::Deselected)
                .into_iter()
                .chain(place.map(TileEvent::Selected));
            let asked = Asked { hand, ..self.asked };
            self.reports
                .write_batch(events.map(|event| asked.report(event)));
        }
    }

    pub(super) fn raise_hammer(&mut self, is_raised: bool) {
        if std::mem::replace(&mut self.is_hammer_raised, is_raised) != is_raised {
            self.report(TileEvent::HammerRaised(is_raised));
        }
    }

    pub(super) fn light(&mut self, face: Option<Face>) {
        if std::mem::replace(&mut self.lit, face) != face {
            self.report(TileEvent::Lit(face));
        }
    }

    /// Updates the ledger, then reports a change to the board, the change's effects, and the end of
    /// the game if the change ended it.
    pub(super) fn report_change(&mut self, event: TileEvent, effects: Vec<Effect>, was: Status) {
        let selected = self.selected.map(|pos| self.ledger.entity(pos?));
        let (removed, added) = (self.ledger.follow(&event), self.catch_up());
        for (hand, tile) in Hand::BOTH.into_iter().zip(selected) {
            self.follow_selection(hand, tile);
        }
        self.reports.write(TileReport {
            removed,
            added,
            ..self.asked.report(event)
        });
        for effect in effects {
            self.report(TileEvent::Affected(effect));
        }
        let status = self.game.status();
        if status != Status::Playing && status != was {
            self.report(TileEvent::Ended(status));
        }
    }

    /// Updates the ledger to match the game, and returns the new tiles.
    pub(super) fn catch_up(&mut self) -> Vec<Entity> {
        self.ledger.catch_up(self.board, || {
            self.commands.spawn(ChildOf(self.asked.board)).id()
        })
    }

    /// A stamp of what a proposal of `action` depends on: the game, and the tiles in the action's
    /// cells.
    fn position_of(&self, action: &TileAction) -> Stamp {
        let cells = match *action {
            TileAction::Take(a, b) => vec![a, b],
            TileAction::Hammer(pos) => vec![pos],
            _ => Vec::new(),
        };
        self.deal.with(Vec::from_iter(
            cells.into_iter().map(|pos| self.ledger.entity(pos)),
        ))
    }

    /// Moves the selection with its tile, as long as the tile can still be matched.
    fn follow_selection(&mut self, hand: Hand, tile: Option<Entity>) {
        let mut tiles = self.ledger.tiles.iter();
        let place = tile
            .and_then(|tile| tiles.find(|(_, other)| other.0 == tile))
            .map(|(&pos, _)| pos);
        let place = place.filter(|&pos| self.game.grid().refusal_at(pos).is_none());
        self.set_selection(hand, place);
    }
}

/// Finishes each request before starting the next, so that several clicks in one frame have the
/// same result as clicks in separate frames.
fn dispatch(mut requests: MessageReader<TileRequest>, mut commands: Commands) {
    for request in requests.read() {
        commands.run_system_cached_with(admit, request.clone());
    }
}

/// Proposes a request to the host's referee, or passes the request to the system that decides it.
pub(super) fn admit(
    In(request): In<TileRequest>,
    refereed: Query<(), With<HostReferee>>,
    mut referee: Referee,
    mut commands: Commands,
) {
    let asked = Asked {
        board: request.board,
        origin: request.origin,
        hand: request.hand,
    };
    let Some(mut board) = referee.board(asked) else {
        return;
    };
    let position = board.position_of(&request.action);
    let route = Route::of(
        asked.origin,
        request.verdict,
        refereed.contains(asked.board),
        position,
    );
    let is_proposal = route == Route::ToHost && board.would_change(&request.action);
    // The player can start the next move while the host decides.
    if matches!(request.action, TileAction::Take(..) | TileAction::Hammer(_)) && is_proposal {
        board.deselect();
        board.raise_hammer(false);
    }
    match route {
        Route::Ignored(reason) => board.ignore(reason),
        Route::Rejected => board.report(TileEvent::Rejected(request.action)),
        _ if is_proposal => board.report(TileEvent::Proposed(Proposal::at(position, request))),
        _ => decide(asked, request.action, &mut commands),
    }
}

impl TileBoard {
    /// Whether `action` is a legal move, or would otherwise change the game or pause or resume the
    /// board.
    fn would_change(&self, action: &TileAction) -> bool {
        let (game, has) = (&self.game, |item| self.game.check_item(item).is_ok());
        match *action {
            TileAction::Select(_) | TileAction::Light(_) | TileAction::ToggleHammer => false,
            TileAction::Load(_) | TileAction::Update(_) | TileAction::Edit(_) => true,
            TileAction::Resume => self.paused,
            _ if self.paused => false,
            TileAction::Pause => true,
            TileAction::Take(a, b) => self.is_in_play() && game.grid().check((a, b)).is_ok(),
            TileAction::Hint => game.check_hint().is_ok(),
            TileAction::Shuffle => has(Item::Shuffle),
            TileAction::StopClock => has(Item::Clock),
            TileAction::Hammer(pos) => has(Item::Hammer) && game.grid().get(pos) != Cell::Empty,
        }
    }
}

fn decide(asked: Asked, action: TileAction, commands: &mut Commands) {
    match action {
        TileAction::Select(pos) => {
            commands.run_system_cached_with(select::select_tile, (asked, pos))
        }
        TileAction::Take(a, b) => {
            commands.run_system_cached_with(connect::check_connection, (asked, (a, b)))
        }
        TileAction::Light(pos) => commands.run_system_cached_with(light, (asked, pos)),
        TileAction::Hint => commands.run_system_cached_with(hint::ask, asked),
        TileAction::Shuffle => commands.run_system_cached_with(items::shuffle, asked),
        TileAction::StopClock => commands.run_system_cached_with(items::stop_clock, asked),
        TileAction::Hammer(pos) => commands.run_system_cached_with(items::hammer, (asked, pos)),
        TileAction::ToggleHammer => commands.run_system_cached_with(items::toggle_hammer, asked),
        TileAction::Pause => commands.run_system_cached_with(pause, asked),
        TileAction::Resume => commands.run_system_cached_with(resume, asked),
        TileAction::Load(game) => commands.run_system_cached_with(edit::load, (asked, game)),
        TileAction::Update(game) => commands.run_system_cached_with(edit::update, (asked, game)),
        TileAction::Edit(changes) => commands.run_system_cached_with(edit::edit, (asked, changes)),
    }
}

fn light(In((asked, pos)): In<(Asked, Pos)>, mut referee: Referee) {
    let Some(mut board) = referee.unpaused(asked) else {
        return;
    };
    match (board.open_face(pos), board.lit) {
        (None, None) => board.ignore(IgnoreReason::NoTile),
        (face, lit) => board.light(face.filter(|_| face != lit)),
    }
}

fn pause(In(asked): In<Asked>, mut referee: Referee) {
    if let Some(mut board) = referee.unpaused(asked) {
        board.paused = true;
        board.report(TileEvent::Paused);
    }
}

fn resume(In(asked): In<Asked>, mut referee: Referee) {
    let Some(mut board) = referee.board(asked) else {
        return;
    };
    if std::mem::take(&mut board.paused) {
        board.report(TileEvent::Resumed);
    } else {
        board.ignore(IgnoreReason::NotPaused);
    }
}
