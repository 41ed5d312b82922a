//! [`View`], the description of a part of the interface.

use std::{borrow::Cow, sync::Arc};

use bevy::prelude::*;
use lian_content::{Hue, graphic::Graphic};

use super::{
    List, Motion, Skin, Spot,
    fonts::Words,
    style::{SharedStyle, Style},
};
use crate::callback::{Callback, IntoCallback};

/// A description of a part of the interface: a tree of boxes, text, pictures and controls.
///
/// Start with a function from [`widgets`](crate::widgets), then adjust the result with the methods
/// here.
#[derive(Clone, Default)]
pub struct View {
    /// Identifies the view among its siblings. See [`Self::keyed`]. Most views have no key, and
    /// `None` is far quicker to compare than an empty string, whose pointer leads nowhere.
    pub(super) key: Option<Cow<'static, str>>,
    /// The large fields are behind pointers, because every builder method moves the view.
    pub(super) node: SharedStyle,
    pub(super) skin: Skin,
    /// The name that a screen reader gives the view.
    pub(super) name: String,
    pub(super) content: Content,
    pub(super) control: Option<Box<Control>>,
    pub(super) list: Option<Box<List>>,
    /// Whether this view is the current item of its list. See [`Self::current`].
    pub(super) is_current: bool,
    pub(super) motion: Option<Motion>,
    pub(super) spot: Option<Spot>,
    pub(super) children: Vec<View>,
    /// In place of `children`, those that a [`Memo`](super::Memo) keeps.
    pub(super) kept: Option<Arc<[View]>>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) enum Content {
    #[default]
    None,
    Text(Words),
    Picture(Graphic),
}

/// The interactive part of a view, such as a button or a slider.
#[derive(Clone)]
pub struct Control {
    /// The kind of control, with its callbacks.
    pub role: Role,
    /// Whether the control responds to input.
    pub enabled: bool,
    /// Key names such as `H` or `Ctrl+Z`.
    pub(super) shortcuts: &'static [&'static str],
    /// Whether the control takes the focus when nothing else has the focus.
    pub(super) preferred: bool,
    /// Whether the keyboard can move the focus to the control.
    pub focusable: bool,
    /// Whether a switch is on or an option is selected. `None` for other controls.
    pub(super) is_on: Option<bool>,
    pub(super) is_switch: bool,
}

/// The kind of a control, with the callbacks that the control runs.
#[derive(Clone)]
pub enum Role {
    /// A button, with the callback that a press runs.
    Button(Callback),
    /// A slider, with its value from 0 to 1 and the callback that receives a new value.
    Slider(f32, Callback<f32>),
    /// An area to point in, with the callback that receives the place, from 0 to 1 across and down.
    Pad(Callback<Vec2>),
    /// A text field.
    Field(Field),
    /// The space for a board. The board receives keys while this control has the focus.
    Board,
    /// The scroll bar of the parent list.
    ScrollBar,
}

/// The settings and callbacks of a text field.
#[derive(Clone)]
pub struct Field {
    /// The text that the field holds when it first appears.
    pub(super) initial: String,
    pub(super) lines: u8,
    pub(super) max_characters: Option<usize>,
    pub(crate) on_edit: Callback<String>,
    /// The callback to run when the player presses Enter in the field.
    pub on_enter: Option<Callback>,
}

impl Control {
    pub(super) fn new(role: Role) -> Self {
        Self {
            role,
            enabled: true,
            shortcuts: &[],
            preferred: false,
            focusable: true,
            is_on: None,
            is_switch: false,
        }
    }
}

impl View {
    /// A view that is not drawn and takes no space.
    pub fn hidden() -> Self {
        Self {
            node: SharedStyle::Hidden,
            ..default()
        }
    }

    /// Whether the view is hidden, like [`Self::hidden`].
    pub fn is_hidden(&self) -> bool {
        self.node.display == Display::None
    }

    /// Gives the view an animation, or removes the animation if `motion` is `None`.
    pub fn moving(self, motion: impl Into<Option<Motion>>) -> Self {
        Self {
            motion: motion.into(),
            ..self
        }
    }

    /// Gives the view's node a [`Spot`], by which the app can find where the view is.
    pub fn spot(self, number: u32) -> Self {
        Self {
            spot: Some(Spot(number)),
            ..self
        }
    }

    /// Places the view's top left corner at `corner` in its parent, outside the normal layout.
    pub fn at(self, corner: Vec2) -> Self {
        self.with(|node| {
            (node.position_type, node.left, node.top) =
                (PositionType::Absolute, px(corner.x), px(corner.y))
        })
    }

    /// Hides the view, but keeps the shortcuts of its controls working.
    pub fn keys_only(self) -> Self {
        let children = self.children.into_iter().map(Self::keys_only).collect();
        Self {
            control: self.control,
            children,
            ..Self::hidden()
        }
        .unfocusable()
    }

    /// Makes a button's label small.
    pub fn compact(mut self) -> Self {
        for child in &mut self.children {
            if let Content::Text(words) = &mut child.content {
                words.style = super::Type::Small;
            }
        }
        self
    }

    /// Gives `name` to the controls in this view that have no words of their own, so that a screen
    /// reader can say what they are for.
    pub fn named(mut self, name: &str) -> Self {
        if self.control.is_some() && !self.name.chars().any(char::is_alphanumeric) {
            self.name = format!("{name} {}", self.name).trim().to_owned();
        }
        self.children = self
            .children
            .into_iter()
            .map(|child| child.named(name))
            .collect();
        self
    }

    /// Sets the description that a screen reader gives for a picture.
    pub fn described(self, name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// All the text in the view and its children, in reading order.
    pub(super) fn words(&self) -> Vec<&str> {
        let own = if let Content::Text(words) = &self.content {
            Some(words.text.as_str())
        } else {
            None
        };
        own.into_iter()
            .chain(self.children.iter().flat_map(Self::words))
            .collect()
    }

    /// Adds a child. `None` adds a hidden placeholder.
    pub fn child(mut self, child: impl Into<Option<Self>>) -> Self {
        // The placeholder keeps later children at the same index, so that they keep their entities
        // and the focus.
        self.children
            .push(child.into().unwrap_or_else(Self::hidden));
        self
    }

    /// Adds several children.
    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Sets the key that identifies the view among its siblings. A view keeps its entity and state
    /// when it moves with the same key, and gets a new entity when the key changes.
    pub fn keyed(self, key: impl Into<Cow<'static, str>>) -> Self {
        Self {
            key: Some(key.into()),
            ..self
        }
    }

    /// Sets how the view's box is painted.
    pub fn skin(self, skin: Skin) -> Self {
        Self { skin, ..self }
    }

    /// Changes the view's layout fields directly.
    pub fn with(mut self, change: impl FnOnce(&mut Style)) -> Self {
        change(self.node.to_mut());
        self
    }

    /// Sets a fixed width.
    ///
    /// A text view is also kept on one line, because Bevy 0.19 would give the text the height that
    /// it has when wrapped as narrowly as possible. The same layout bug affects text in a box that
    /// a fixed-width child fills exactly.
    pub fn width(self, width: f32) -> Self {
        self.unbroken()
            .with(|node| (node.width, node.flex_shrink) = (px(width), 0.0))
    }

    /// Sets a fixed height.
    pub fn height(self, height: f32) -> Self {
        self.with(|node| node.height = px(height))
    }

    /// Sets the same padding on all four sides.
    pub fn padding(self, padding: f32) -> Self {
        self.with(|node| node.padding = px(padding).all())
    }

    /// Makes the view take an equal share of its parent's spare space.
    pub fn grow(self) -> Self {
        // Text with an explicit minimum width would use that minimum as its width.
        let minimum = if matches!(self.content, Content::Text(_)) {
            Val::Auto
        } else {
            px(0)
        };
        self.with(|node| (node.flex_grow, node.flex_basis, node.min_width) = (1.0, px(0), minimum))
    }

    /// Centres the view's children, or its lines of text.
    pub fn centred(mut self) -> Self {
        if let Content::Text(words) = &mut self.content {
            words.justify = Justify::Center;
        }
        self.with(|node| {
            (node.align_items, node.justify_content) = (AlignItems::Center, JustifyContent::Center)
        })
    }

    /// Sets the colour of the text in the view and its children.
    pub fn ink(mut self, color: Hue) -> Self {
        if let Content::Text(words) = &mut self.content {
            words.color = color;
        }
        self.children = self
            .children
            .into_iter()
            .map(|child| child.ink(color))
            .collect();
        self
    }

    /// Keeps the view's text on one line.
    pub fn unbroken(mut self) -> Self {
        if let Content::Text(words) = &mut self.content {
            words.linebreak = LineBreak::NoWrap;
        }
        self
    }

    /// Clips the view's content at the sides. Single-line text that does not fit ends with an
    /// ellipsis.
    pub fn clipped(self) -> Self {
        // A node clips its children, but not its own text.
        let clipping = match self.content {
            Content::Text(_) => Self::default().child(self),
            _ => self,
        };
        clipping.with(|node| (node.overflow, node.min_width) = (Overflow::clip_x(), px(0)))
    }

    /// Turns a column into a list, which scrolls when its children do not fit. Give the list a
    /// height or a `max_height`, or call [`Self::filling`].
    pub fn scrolling(self) -> Self {
        self.scrolling_as(List::default())
    }

    /// Like [`Self::scrolling`], but for a log: the list shows its latest lines until the player
    /// scrolls back.
    pub fn scrolling_with_its_end(self) -> Self {
        self.scrolling_as(List {
            follows_end: true,
            ..default()
        })
    }

    pub(super) fn scrolling_as(self, list: List) -> Self {
        Self {
            list: Some(list.into()),
            ..self
        }
        .with(|node| node.overflow = Overflow::scroll_y())
    }

    /// Makes a list fill the spare height of its column, whatever the length of its content. The
    /// height is never less than `least`.
    pub fn filling(self, least: f32) -> Self {
        self.with(|node| {
            (node.flex_grow, node.flex_basis, node.min_height) = (1.0, px(least), px(least))
        })
    }

    /// Makes a list as tall as its content, up to `height`.
    pub fn at_most(self, height: f32) -> Self {
        self.with(|node| node.max_height = px(height))
    }

    /// Marks the view as the current item of its list. The list scrolls to an item when the item
    /// becomes current.
    pub fn current(self, is_current: bool) -> Self {
        Self { is_current, ..self }
    }

    /// Makes a button also run `next`, after its own callback.
    pub fn then(self, next: Callback) -> Self {
        self.with_control(|control| {
            if let Role::Button(callback) = &mut control.role {
                *callback = callback.clone().then(next);
            }
        })
    }

    /// Sets the callback that a text field runs when the player presses Enter.
    pub fn on_enter<M>(mut self, callback: impl IntoCallback<M>) -> Self {
        if let Some(Role::Field(field)) = self.control.as_mut().map(|control| &mut control.role) {
            field.on_enter = Some(callback.into_callback());
        }
        self
    }

    pub(super) fn with_control(mut self, change: impl FnOnce(&mut Control)) -> Self {
        if let Some(control) = &mut self.control {
            change(control);
        }
        self
    }

    /// Sets the keys that move the focus into a text field. Esc then moves the focus out again.
    pub fn focused_by(self, shortcuts: &'static [&'static str]) -> Self {
        self.with_control(|control| control.shortcuts = shortcuts)
    }

    /// Stops the keyboard from focusing the control. Use this when the keyboard has another way to
    /// do the same thing.
    pub fn unfocusable(self) -> Self {
        self.with_control(|control| control.focusable = false)
    }

    /// Makes the control take the focus when nothing else has the focus.
    pub fn preferred(self) -> Self {
        self.with_control(|control| control.preferred = true)
    }
}
