//! The labels and shapes that a record draws on points.

use super::{
    NodeId, Record,
    properties::{letters, point, rectangle},
};
use crate::Point;

/// What is drawn on a point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// A few characters.
    Label(String),
    /// A cross, which is also the only mark that RenLib has.
    Cross,
    /// A triangle.
    Triangle,
    /// A square.
    Square,
    /// A circle.
    Circle,
}

const SHAPES: [(&str, Mark); 4] = [
    ("MA", Mark::Cross),
    ("TR", Mark::Triangle),
    ("SQ", Mark::Square),
    ("CR", Mark::Circle),
];

impl Mark {
    /// The name of the SGF property that stores this mark.
    pub(super) fn property(&self) -> &'static str {
        let shape = SHAPES.iter().find(|(_, shape)| shape == self);
        shape.map_or("LB", |&(name, _)| name)
    }
}

impl Record {
    /// The marks that `node` itself holds, the labels first.
    pub(super) fn own_marks(&self, node: NodeId) -> Vec<(Point, Mark)> {
        let properties = self.properties(node);
        let label = |value: &str| {
            let (letters, text) = value.split_once(':')?;
            Some((point(letters, self.size).ok()?, Mark::Label(text.into())))
        };
        let mut marks: Vec<_> = properties.all("LB").filter_map(label).collect();
        for (name, shape) in SHAPES {
            let points = properties
                .all(name)
                .filter_map(|value| rectangle(value, self.size).ok());
            marks.extend(points.flatten().map(|point| (point, shape.clone())));
        }
        marks
    }

    /// The marks to draw at `node`, one for each point.
    ///
    /// These are the node's own marks, and any mark that a next move has on its own point. RenLib
    /// labels variations in that way.
    pub fn marks(&self, node: NodeId) -> Vec<(Point, Mark)> {
        let of_variations = self.children(node).flat_map(|child| {
            let marks = self.own_marks(child).into_iter();
            marks.filter(move |&(point, _)| Some(point) == self.point_at(child))
        });
        let mut marks: Vec<(Point, Mark)> = Vec::new();
        for (point, mark) in self.own_marks(node).into_iter().chain(of_variations) {
            if marks.iter().all(|&(taken, _)| taken != point) {
                marks.push((point, mark));
            }
        }
        marks
    }

    /// Replaces or removes the mark that [`Self::marks`] returns for `point` at `node`.
    pub fn set_mark(&mut self, node: NodeId, point: Point, mark: Option<Mark>) {
        let is_there = |&child: &NodeId| self.point_at(child) == Some(point);
        for child in Vec::from_iter(self.children(node).filter(is_there)) {
            self.set_own_mark(child, point, None);
        }
        self.set_own_mark(node, point, mark);
    }

    fn set_own_mark(&mut self, node: NodeId, point: Point, mark: Option<Mark>) {
        let before = self.own_marks(node);
        let others = before.iter().filter(|&&(known, _)| known != point).cloned();
        let mark = mark.filter(|_| self.size.contains(point));
        let after: Vec<_> = others.chain(mark.map(|mark| (point, mark))).collect();
        if after != before {
            self.set_own_marks(node, &after);
        }
    }

    pub(super) fn set_own_marks(&mut self, node: NodeId, marks: &[(Point, Mark)]) {
        let size = self.size;
        let labels = marks.iter().filter_map(|(point, mark)| match mark {
            Mark::Label(text) => Some(format!("{}:{text}", letters(*point, size))),
            _ => None,
        });
        self.set(node, "LB", labels);
        for (name, shape) in SHAPES {
            let marked = marks.iter().filter(|(_, mark)| *mark == shape);
            self.set(node, name, marked.map(|&(point, _)| letters(point, size)));
        }
    }

    pub(super) fn point_at(&self, node: NodeId) -> Option<Point> {
        self.move_at(node)?.point
    }
}
