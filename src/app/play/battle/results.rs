//! The card that ends a battle, with the ranking and what the birds make of it.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::Hue;
use lian_tiles::battle::Rival;

use super::{Arena, parts::team_hue};
use crate::{
    app::{
        play::{
            finale::Finale,
            scene::{Feat, Stage},
        },
        shell::prelude::*,
    },
    board::clock_face,
};

#[derive(SystemParam)]
pub(crate) struct Results<'w> {
    pub(crate) arena: If<Res<'w, Arena>>,
    pub(crate) locale: Res<'w, Locale>,
    finale: Option<Res<'w, Finale>>,
    stage: Stage<'w>,
}

impl Results<'_> {
    /// The card with these `buttons`, once the battle is over.
    pub(crate) fn view(&self, buttons: impl FnOnce() -> Vec<View>) -> Option<View> {
        let (arena, locale) = (&**self.arena, &*self.locale);
        let winner = arena.battle.winner()?;
        let has_won = arena.own.iter().any(|&(id, _)| arena.battle.has_won(id));
        let title = match winner.seat.team {
            Some(team) => variant(locale, "team-wins", team),
            None if has_won && arena.own.len() == 1 => t!(locale, "wins-you"),
            None => t!(locale, "wins", who = &winner.name),
        };
        let feat = match arena.beaten_bird() {
            Some(bird) if bird.next().is_none() => Feat::Greatest,
            _ if has_won => Feat::Great,
            _ => Feat::None,
        };
        let lines = arena
            .battle
            .rivals
            .iter()
            .zip(1..)
            .map(|(rival, place)| self.line(rival, place));
        let why = (winner.pairs() > 0).then(|| {
            let is_time_up = arena.battle.opponents(winner).next().is_some();
            text(
                Type::Body,
                t!(
                    locale,
                    if is_time_up {
                        "battle-time-up"
                    } else {
                        "battle-walkover"
                    }
                ),
            )
            .centred()
        });
        let buttons = equal_row(
            S,
            buttons()
                .into_iter()
                .map(|button| snug(button).height(46.0)),
        );
        let body = why.into_iter().chain([column(XS).children(lines), buttons]);
        let scene = self.stage.scene("battle-results", feat, title, body);
        Some(Finale::hold(self.finale.as_deref(), scene))
    }

    fn line(&self, rival: &Rival, place: u32) -> View {
        let (arena, locale) = (&**self.arena, &*self.locale);
        let (has_won, is_roomy) = (
            arena.battle.has_won(rival.id),
            arena.battle.rivals.len() <= 4,
        );
        let remark = rival.seat.bird.filter(|_| is_roomy).map(|bird| {
            let key = format!("bird-{bird}-{}", if has_won { "happy" } else { "beaten" });
            text(Type::Small, t!(locale, &key)).unbroken()
        });
        let name = text(Type::Heading, &rival.name)
            .ink(rival.seat.team.map_or(Hue::Ink, team_hue))
            .unbroken();
        let result = match rival.pairs() {
            _ if rival.gave_up => t!(locale, "battle-gave-up"),
            0 => clock_face(Duration::from_millis(
                rival.millis.saturating_sub(arena.battle.countdown),
            )),
            left => t!(locale, "pairs-to-go", count = left),
        };
        let wins = arena.wins.get(&rival.id).filter(|&&wins| wins > 0);
        let line = strip()
            .padding(XS)
            .with(|node| node.padding = UiRect::axes(px(M), px(XS)));
        line.skin(if has_won {
            Skin::Fill(Hue::Highlight)
        } else {
            Skin::Well
        })
        .child(text(Type::Heading, place.to_string()).width(16.0))
        .child(arena.face(
            rival,
            arena.final_mood(rival),
            if is_roomy { 56.0 } else { 36.0 },
        ))
        .child(column(0.0).grow().clipped().child(name).child(remark))
        .child(text(Type::Body, result).unbroken())
        .child(wins.map(|wins| text(Type::Body, format!("★ {wins}")).unbroken()))
    }
}
