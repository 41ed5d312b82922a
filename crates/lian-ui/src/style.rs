//! The fields of Bevy's `Node` that screens use. A whole `Node` is three times the size, and slow
//! to create and compare.

use bevy::prelude::*;

macro_rules! style {
    ($($field:ident: $kind:ty),* $(,)?) => {
        /// A view's layout: the subset of [`Node`] that screens use.
        #[derive(Clone, Copy, PartialEq)]
        pub struct Style {
            $(
                #[doc = concat!("The same as [`Node::", stringify!($field), "`].")]
                pub $field: $kind,
            )*
        }

        impl Default for Style {
            fn default() -> Self {
                Self { $($field: Node::DEFAULT.$field),* }
            }
        }

        impl From<Style> for Node {
            fn from(style: Style) -> Self {
                Self { $($field: style.$field,)* ..Self::DEFAULT }
            }
        }
    };
}

style! {
    width: Val,
    height: Val,
    min_width: Val,
    min_height: Val,
    max_width: Val,
    max_height: Val,
    left: Val,
    right: Val,
    top: Val,
    bottom: Val,
    flex_basis: Val,
    row_gap: Val,
    column_gap: Val,
    margin: UiRect,
    padding: UiRect,
    border: UiRect,
    border_radius: BorderRadius,
    flex_grow: f32,
    flex_shrink: f32,
    display: Display,
    position_type: PositionType,
    overflow: Overflow,
    flex_direction: FlexDirection,
    align_items: AlignItems,
    align_self: AlignSelf,
    justify_content: JustifyContent,
}
