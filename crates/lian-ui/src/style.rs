//! The fields of Bevy's `Node` that screens use. A whole `Node` is three times the size, and slow
//! to create and compare.

use std::{ops::Deref, sync::LazyLock};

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
                let node = Node::DEFAULT;
                Self { $($field: node.$field),* }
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

/// A view's style. Many views are plain or hidden, and these need no copy of their own.
#[derive(Clone, Default)]
pub(super) enum SharedStyle {
    #[default]
    Plain,
    Hidden,
    Own(Box<Style>),
}

impl SharedStyle {
    pub(super) fn to_mut(&mut self) -> &mut Style {
        match self {
            Self::Own(style) => style,
            shared => {
                *shared = Self::Own(Box::new(**shared));
                shared.to_mut()
            }
        }
    }
}

impl Deref for SharedStyle {
    type Target = Style;

    fn deref(&self) -> &Style {
        static PLAIN: LazyLock<Style> = LazyLock::new(Style::default);
        static HIDDEN: LazyLock<Style> = LazyLock::new(|| Style {
            display: Display::None,
            ..*PLAIN
        });
        match self {
            Self::Plain => &PLAIN,
            Self::Hidden => &HIDDEN,
            Self::Own(style) => style,
        }
    }
}

impl PartialEq for SharedStyle {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq::<Style>(&**self, &**other) || **self == **other
    }
}
