//! The players and the moves of the game on the screen, for its panel.

use bevy::{
    ecs::{change_detection::Tick, system::SystemParam},
    prelude::*,
};
use lian_content::{Hue, Theme};
use lian_gomoku::{Action, ByPlayer, Color, Game, Move, Outcome, Player, Victory};

use super::words;
use crate::{
    app::{play::icons, shell::prelude::*},
    board::clock_face,
    gomoku::{GomokuBoard, MarkedOffers},
};

/// The players on a board. A game between two people at this computer has no `Seating`.
#[derive(Component)]
pub(crate) struct Seating {
    pub(crate) names: ByPlayer<String>,
    /// The player at this computer, or `None` for a spectator.
    pub(crate) local: Option<Player>,
}

/// Builds the parts of the panel beside the screen's Gomoku board.
#[derive(SystemParam)]
pub(crate) struct GamePanel<'w, 's> {
    pub(crate) locale: Res<'w, Locale>,
    pub(crate) theme: Res<'w, Theme>,
    pub(crate) canvas: Res<'w, Canvas>,
    board: Single<
        'w,
        's,
        (
            &'static GomokuBoard,
            Option<&'static Seating>,
            &'static MarkedOffers,
        ),
    >,
    /// The parts of the list of moves, so that a move costs no more in a long game than in a short one.
    listed: Local<'s, Memo<Vec<(Move, u32)>>>,
    stones: Local<'s, Memo<Tick>>,
}

impl GamePanel<'_, '_> {
    pub(crate) fn game(&self) -> &Game {
        self.board.0.game()
    }

    /// How many fifth moves are marked, and not offered yet.
    pub(super) fn marked_offers(&self) -> usize {
        self.board.2.valid_in(self.game()).len()
    }

    pub(super) fn is_local(&self, player: Player) -> bool {
        self.board
            .1
            .is_none_or(|seating| seating.local == Some(player))
    }

    pub(crate) fn name(&self, player: Player) -> String {
        match self.board.1 {
            Some(seating) => seating.names[player].clone(),
            None => words::default_player_name(&self.locale, self.game(), player),
        }
    }

    /// The message `key` about `player`, whose name is the argument `who`. The person at this
    /// computer gets the message `<key>-you`.
    pub(crate) fn about(&self, key: &str, player: Player) -> String {
        match self
            .board
            .1
            .is_some_and(|seating| seating.local == Some(player))
        {
            true => t!(self.locale, &format!("{key}-you")),
            false => t!(self.locale, key, who = self.name(player)),
        }
    }

    /// Who has won, and how.
    pub(super) fn outcome(&self, outcome: Outcome) -> (String, String) {
        let locale = &self.locale;
        let (color, victory) = match outcome {
            Outcome::Win(color, victory) => (color, victory),
            Outcome::Draw(draw) => return (t!(locale, "drawn"), variant(locale, "drawn", draw)),
        };
        let loser = self.game().holder(!color);
        let how = match victory {
            Victory::Five(_) => t!(locale, "by-five"),
            Victory::Foul(point, foul) => {
                t!(
                    locale,
                    "by-foul",
                    point = words::point(point),
                    foul = variant(locale, "foul", foul)
                )
            }
            Victory::Time => self.about("by-time", loser),
            Victory::Abandonment => self.about("by-abandonment", loser),
            _ => self.about("by-resignation", loser),
        };
        (self.about("wins", !loser), how)
    }

    /// A button that is enabled while `player` may do `action`.
    pub(crate) fn allowed(
        &self,
        label: &str,
        keys: &'static [&'static str],
        player: Player,
        action: Action,
    ) -> ButtonView {
        command(&self.locale, label, keys).enabled(self.game().check(player, action).is_ok())
    }

    pub(crate) fn pass_and_draw_buttons(&self, player: Player) -> [View; 2] {
        let buttons: [(_, &'static [_], _); 2] = [
            ("pass", &["P"], Action::Pass),
            ("offer-draw", &["D"], Action::OfferDraw),
        ];
        buttons.map(|(label, keys, action)| {
            self.allowed(label, keys, player, action)
                .on(super::act(player, action))
        })
    }

    /// A row with a player's stone, name, wins and clock. The player who has to act is framed and
    /// in bold.
    pub(crate) fn seat(&self, player: Player, name: String, wins: Option<u32>) -> View {
        let game = self.game();
        let is_acting = game.outcome().is_none() && game.actor() == player;
        let clock = game.time_left(player).map(|left| {
            match (self.board.0.is_low_on_time(player), is_acting) {
                (true, _) => {
                    text(Type::Heading, format!("! {}", clock_face(left))).ink(Hue::Vermilion)
                }
                (false, true) => text(Type::Heading, clock_face(left)),
                (false, false) => text(Type::Heading, clock_face(left)).ink(Hue::InkSoft),
            }
        });
        let (style, frame) = if is_acting {
            (Type::Heading, Hue::Vermilion)
        } else {
            (Type::Body, Hue::PaperDeep)
        };
        let wins = wins
            .filter(|&wins| wins > 0)
            .map(|wins| text(Type::Small, format!("★ {wins}")).unbroken());
        row(S)
            .height(40.0)
            .skin(Skin::Frame(frame))
            .with(|node| {
                node.border = px(2).all();
                node.border_radius = BorderRadius::all(px(10));
                node.padding = px(S).horizontal();
            })
            .child(self.stone(game.color_of(player), 30))
            .child(text(style, name).unbroken().clipped().grow())
            .child(wins)
            .child(clock)
    }

    fn stone(&self, color: Color, side: u16) -> View {
        let number = 2 * u32::from(side) + color as u32;
        let draw = || icons::stone(&self.theme, color, side.into());
        self.stones.part(number, self.theme.last_changed(), draw)
    }

    /// The moves so far, in a column for each colour.
    pub(crate) fn latest_moves(&self) -> View {
        const MOVES_IN_A_PART: usize = 4;
        let entry = |&(made, number): &(Move, u32)| {
            text(
                Type::Small,
                format!("{number}.  {}", words::point(made.point)),
            )
            .unbroken()
        };
        let of_color = |color| {
            let numbered = self.game().moves().iter().copied().zip(1..);
            let moves = Vec::from_iter(numbered.filter(|(made, _)| made.color == color));
            let parts = moves.chunks(MOVES_IN_A_PART).map(|part| {
                let build = || column(XS).children(part.iter().map(entry));
                self.listed.part(part[0].1, part.to_vec(), build)
            });
            let stone = (!moves.is_empty()).then(|| self.stone(color, 18));
            row(S)
                .with(|node| node.align_items = AlignItems::End)
                .child(stone)
                .child(column(XS).children(parts))
        };
        let columns = [Color::Black, Color::White].map(|color| of_color(color).grow());
        let moves = row(XS).with(|node| node.align_items = AlignItems::Start);
        let list = column(0.0).child(moves.children(columns));
        list.keyed("moves").scrolling_with_its_end().filling(20.0)
    }
}
