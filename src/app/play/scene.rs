//! The scene around the card that opens or ends a game. It is centred on the board, and grows with
//! the player's feat.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{Icon, Part, Theme, artwork::Artwork, graphic::Inset};

use crate::app::shell::{boards::BoardPlace, prelude::*};

const GARLAND: Vec2 = Vec2::new(640.0, 130.0);
/// Where in the garland's picture the card's top edge lies.
const GARLAND_EDGE: f32 = 85.0;
const DRAGON: Vec2 = Vec2::new(760.0, 220.0);
const RAYS: f32 = 860.0;
/// The width of the card that the garland was drawn for.
pub(crate) const CARD_WIDTH: f32 = 520.0;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Feat {
    /// Nothing is celebrated, and the window is dimmed.
    None,

    /// A garland hangs on the card.
    Good,
    /// Rays shine from behind the card too, and sparks fly.
    Great,
    /// A dragon rises over the card, among lanterns.
    Greatest,
}

#[derive(SystemParam)]
pub(crate) struct Stage<'w> {
    pub(crate) theme: Res<'w, Theme>,
    canvas: Res<'w, Canvas>,
    board: Res<'w, BoardPlace>,
}

impl Stage<'_> {
    /// A card with `title` and `body`, which blocks input to everything behind it.
    pub(crate) fn scene(
        &self,
        key: &'static str,
        feat: Feat,
        title: String,
        body: impl IntoIterator<Item = View>,
    ) -> View {
        self.scene_beside(None, key, feat, title, body)
    }

    /// Like [`Self::scene`], with the whole of `prize` beside the card, or in an upright window above.
    pub(crate) fn scene_beside(
        &self,
        prize: Option<&Artwork>,
        key: &'static str,
        feat: Feat,
        title: String,
        body: impl IntoIterator<Item = View>,
    ) -> View {
        let card = sheet(M, CARD_WIDTH)
            .padding(XL)
            .child(
                text(Type::Title, abridged(&title))
                    .unbroken()
                    .clipped()
                    .centred(),
            )
            .children(body);
        let holder = column(0.0)
            .centred()
            .with(|node| node.max_height = percent(100));
        let holder = match feat {
            Feat::None => holder.child(card),
            Feat::Greatest => {
                let size = DRAGON * ((self.canvas.y - 520.0) / DRAGON.y).clamp(0.5, 1.0);
                let dragon =
                    drawing("endings/dragon", size).moving(Motion::Float(Vec2::Y * size.y));
                holder
                    .child(dragon.with(|node| node.flex_shrink = 0.0))
                    .child(card)
            }
            Feat::Good | Feat::Great => {
                let garland = drawing("endings/garland", GARLAND).moving(Motion::Pop);
                let card = card.with(|node| node.padding.top = px(GARLAND.y - GARLAND_EDGE));
                holder
                    .with(|node| node.padding.top = px(GARLAND_EDGE))
                    .child(card)
                    .child(garland.at(Vec2::X * (CARD_WIDTH - GARLAND.x) / 2.0))
            }
        };
        let rays = || drawing("endings/rays", Vec2::splat(RAYS)).at(Vec2::splat(-RAYS / 2.0));
        let behind = (feat >= Feat::Great).then(|| {
            let lanterns = (0..16).filter(|_| feat == Feat::Greatest).map(lantern);
            from_middle([rays().moving(Motion::Pop)].into_iter().chain(lanterns))
        });
        let sparks = (feat >= Feat::Great).then(|| confetti(&self.theme));
        let scene = column(0.0).with(|node| node.max_height = percent(100));
        let scene = scene.child(behind).child(holder).child(sparks);
        let (scene, width) = match prize {
            Some(prize) => (self.beside(prize, scene), self.canvas.x),
            None => (scene, GARLAND.x),
        };
        self.board
            .overlay(*self.canvas, width)
            .keyed(key)
            .skin(if feat == Feat::None {
                Skin::Scrim
            } else {
                Skin::Shield
            })
            .described(title)
            .child(scene)
    }

    fn beside(&self, prize: &Artwork, scene: View) -> View {
        const CARD_HEIGHT: f32 = 680.0;
        let (both, room) = match self.canvas.is_upright() {
            true => (column(S), **self.canvas - Vec2::Y * CARD_HEIGHT),
            false => (row(L), **self.canvas - Vec2::X * (CARD_WIDTH + L)),
        };
        let (shape, room) = (
            Vec2::new(prize.aspect(), 1.0),
            (room - 4.0 * L).min(Vec2::splat(760.0)),
        );
        let size = shape * (room / shape).min_element();
        let framed = card(0.0).padding(S).child(picture(
            Inset::new(prize, size).covering(8.0).into(),
            size.x,
        ));
        // The picture comes second, so that the scene's rays pass behind it.
        let direction = if self.canvas.is_upright() {
            FlexDirection::ColumnReverse
        } else {
            FlexDirection::RowReverse
        };
        let both = both
            .centred()
            .with(|node| (node.height, node.flex_direction) = (percent(100), direction));
        both.child(scene).child(framed.moving(Motion::Pop))
    }
}

/// Places views by their offsets from the middle of the parent.
fn from_middle(views: impl IntoIterator<Item = View>) -> View {
    overlay().centred().child(View::default().children(views))
}

/// A sky lantern that floats up to its place on either side of the card.
fn lantern(index: u8) -> View {
    let (side, step) = (
        if index.is_multiple_of(2) { -1.0 } else { 1.0 },
        f32::from(index),
    );
    let size = Vec2::new(60.0, 80.0) * [1.0, 0.6, 0.8][usize::from(index % 3)];
    let place = Vec2::new(
        side * (310.0 + (step * 0.618).fract() * 190.0),
        36.0 * step - 290.0,
    );
    drawing("endings/lantern", size)
        .at(place - size / 2.0)
        .moving(Motion::Float(Vec2::Y * (900.0 - place.y)))
}

/// Sparks that fly from the middle of the parent view when that view appears.
fn confetti(theme: &Theme) -> View {
    const SIDE: f32 = 34.0;
    let spark = theme.picture(Part::Icon(Icon::Spark), Vec2::splat(SIDE));
    let piece = |index: u8| {
        let way = Vec2::from_angle(f32::from(index) * 2.4) * (230.0 + 7.0 * f32::from(index));
        picture(spark.clone().into(), SIDE)
            .at(Vec2::splat(-SIDE / 2.0))
            .moving(Motion::Confetti(way - Vec2::Y * 60.0))
    };
    from_middle((0..36).map(piece))
}
