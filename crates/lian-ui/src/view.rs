//! A description of some interface: a tree of boxes, text, pictures and controls.

use std::borrow::Cow;

use bevy::prelude::*;
use lian_content::{Hue, graphic::Graphic};

use super::{List, Motion, Skin, fonts::Words, style::Style};
use crate::callback::{Callback, IntoCallback};

#[derive(Clone, Default)]
pub struct View {
    /// A view with another key than the one before it in its place starts afresh.
    pub(super) key: Cow<'static, str>,
    /// Boxed, since it is large and each step of building a view moves that.
    pub(super) node: Box<Style>,
    pub(super) skin: Skin,
    /// What a screen reader calls it.
    pub(super) name: String,
    pub(super) content: Content,
    pub(super) control: Option<Control>,
    pub(super) list: Option<List>,
    /// Whether its list scrolls to it.
    pub(super) is_current: bool,
    pub(super) motion: Option<Motion>,
    pub(super) children: Vec<View>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) enum Content {
    #[default]
    None,
    Text(Words),
    Picture(Graphic),
}

/// Something that the player can use.
#[derive(Clone)]
pub struct Control {
    pub role: Role,
    pub enabled: bool,
    /// Key names such as `H` or `Ctrl+Z`.
    pub(super) shortcuts: &'static [&'static str],
    /// Whether it takes the focus when nothing else has it.
    pub(super) preferred: bool,
    pub focusable: bool,
    /// For a button that is on or off, or chosen or not.
    pub(super) is_on: Option<bool>,
    pub(super) is_switch: bool,
}

#[derive(Clone)]
pub enum Role {
    Button(Callback),
    /// A value from 0 to 1.
    Slider(f32, Callback<f32>),
    Field(Field),
    /// The room for a board, which gets the keyboard while this has the focus.
    Board,
    /// The scroll bar of the list that it lies in.
    ScrollBar,
}

#[derive(Clone)]
pub struct Field {
    /// What it holds when it first appears.
    pub(super) initial: String,
    pub(super) lines: u8,
    pub(super) max_characters: Option<usize>,
    pub(crate) on_edit: Callback<String>,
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
    pub fn hidden() -> Self {
        Self::default().with(|node| node.display = Display::None)
    }

    pub fn is_hidden(&self) -> bool {
        self.node.display == Display::None
    }

    pub fn moving(self, motion: impl Into<Option<Motion>>) -> Self {
        Self {
            motion: motion.into(),
            ..self
        }
    }

    /// Lies at this place in its parent, over whatever else is there.
    pub fn at(self, corner: Vec2) -> Self {
        self.with(|node| {
            (node.position_type, node.left, node.top) =
                (PositionType::Absolute, px(corner.x), px(corner.y))
        })
    }

    /// Nothing of it shows, but the shortcuts of its controls work.
    pub fn keys_only(self) -> Self {
        let children = self.children.into_iter().map(Self::keys_only).collect();
        Self {
            control: self.control,
            children,
            ..Self::hidden()
        }
        .unfocusable()
    }

    /// Makes a button's words small, and leaves out the key that it shows.
    pub fn compact(mut self) -> Self {
        self.children
            .retain(|child| !matches!(child.skin, Skin::Keycap(_)));
        for child in &mut self.children {
            if let Content::Text(words) = &mut child.content {
                words.style = super::Type::Small;
            }
        }
        self
    }

    /// Tells screen readers what the controls in it are for, where those have no words of their own.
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

    /// Gives a picture words for screen readers.
    pub fn described(self, name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// All of its text, in reading order.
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

    pub fn child(mut self, child: impl Into<Option<Self>>) -> Self {
        // A child that is left out keeps its place, so that those after it keep their entities and the focus.
        self.children
            .push(child.into().unwrap_or_else(Self::hidden));
        self
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn keyed(self, key: impl Into<Cow<'static, str>>) -> Self {
        Self {
            key: key.into(),
            ..self
        }
    }

    pub fn skin(self, skin: Skin) -> Self {
        Self { skin, ..self }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Style)) -> Self {
        change(&mut self.node);
        self
    }

    /// Text stays on one line: Bevy 0.19 would give it the height that it has when wrapped as narrowly as it can be.
    /// The same befalls the text in a box that a child of fixed width fills exactly.
    pub fn width(self, width: f32) -> Self {
        self.unbroken()
            .with(|node| (node.width, node.flex_shrink) = (px(width), 0.0))
    }

    pub fn height(self, height: f32) -> Self {
        self.with(|node| node.height = px(height))
    }

    pub fn padding(self, padding: f32) -> Self {
        self.with(|node| node.padding = px(padding).all())
    }

    /// Takes an equal share of its parent's spare room.
    pub fn grow(self) -> Self {
        // Text would take a stated minimum for its width.
        let minimum = if matches!(self.content, Content::Text(_)) {
            Val::Auto
        } else {
            px(0)
        };
        self.with(|node| (node.flex_grow, node.flex_basis, node.min_width) = (1.0, px(0), minimum))
    }

    /// Centres its children, or its lines of text.
    pub fn centred(mut self) -> Self {
        if let Content::Text(words) = &mut self.content {
            words.justify = Justify::Center;
        }
        self.with(|node| {
            (node.align_items, node.justify_content) = (AlignItems::Center, JustifyContent::Center)
        })
    }

    /// Colours its text, and that of its children.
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

    /// Keeps its text on one line.
    pub fn unbroken(mut self) -> Self {
        if let Content::Text(words) = &mut self.content {
            words.linebreak = LineBreak::NoWrap;
        }
        self
    }

    /// Ends its lines of text with an ellipsis where they do not fit in it.
    pub fn clipped(self) -> Self {
        // A node clips its children, but not its own text.
        let clipping = match self.content {
            Content::Text(_) => Self::default().child(self),
            _ => self,
        };
        clipping.with(|node| (node.overflow, node.min_width) = (Overflow::clip_x(), px(0)))
    }

    /// Makes a column a list, which scrolls when its children do not fit. Give it a height or a `max_height`, or call
    /// [`Self::filling`].
    pub fn scrolling(self) -> Self {
        self.scrolling_as(List::default())
    }

    /// The same for a log, which shows its latest lines until the player scrolls back.
    pub fn scrolling_with_its_end(self) -> Self {
        self.scrolling_as(List {
            follows_end: true,
            ..default()
        })
    }

    pub(super) fn scrolling_as(self, list: List) -> Self {
        Self {
            list: Some(list),
            ..self
        }
        .with(|node| node.overflow = Overflow::scroll_y())
    }

    /// Makes a list take the spare height of its column, and at least `least`, however long its content is.
    pub fn filling(self, least: f32) -> Self {
        self.with(|node| {
            (node.flex_grow, node.flex_basis, node.min_height) = (1.0, px(least), px(least))
        })
    }

    /// Makes a list as high as its content, up to `height`.
    pub fn at_most(self, height: f32) -> Self {
        self.with(|node| node.max_height = px(height))
    }

    /// Its list scrolls to it when it becomes the current item.
    pub fn current(self, is_current: bool) -> Self {
        Self { is_current, ..self }
    }

    /// Gives a text field something to do on Enter.
    pub fn on_enter<M>(mut self, callback: impl IntoCallback<M>) -> Self {
        if let Some(Control {
            role: Role::Field(field),
            ..
        }) = &mut self.control
        {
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

    /// Gives a text field keys that move the focus into it. Esc then moves it out again.
    pub fn focused_by(self, shortcuts: &'static [&'static str]) -> Self {
        self.with_control(|control| control.shortcuts = shortcuts)
    }

    /// Leaves it to the pointer, for something that the keyboard does another way.
    pub fn unfocusable(self) -> Self {
        self.with_control(|control| control.focusable = false)
    }

    pub fn preferred(self) -> Self {
        self.with_control(|control| control.preferred = true)
    }
}
