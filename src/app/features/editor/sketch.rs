//! Changes to a draft's layout.

use bevy::math::IVec2;
use lian_tiles::Draft;

use crate::app::play::layout::size;

/// Which ways a stroke is repeated.
#[derive(Clone, Copy, Default)]
pub(super) struct Mirror {
    pub(super) across: bool,
    pub(super) down: bool,
}

/// Cuts cells off, or adds empty ones, at the right and at the bottom.
pub(super) fn resize(draft: &mut Draft, size: IVec2) {
    draft.layout.resize(size.y as usize, String::new());
    for row in &mut draft.layout {
        *row = row
            .replace(' ', ".")
            .chars()
            .chain(std::iter::repeat('.'))
            .take(size.x as usize)
            .collect();
    }
}

/// The draft with rows of equal length.
pub(super) fn squared(mut draft: Draft) -> Draft {
    let size = size(&draft);
    resize(&mut draft, size);
    draft
}

pub(super) fn paint(draft: &mut Draft, cell: IVec2, brush: char, mirror: Mirror) {
    let image = size(draft) - 1 - cell;
    let is_hit =
        |at: i32, own: i32, mirrored: i32, is_on: bool| at == own || is_on && at == mirrored;
    for (_, row) in (0..)
        .zip(&mut draft.layout)
        .filter(|&(y, _)| is_hit(y, cell.y, image.y, mirror.down))
    {
        *row = (0..)
            .zip(row.chars())
            .map(|(x, old)| {
                if is_hit(x, cell.x, image.x, mirror.across) {
                    brush
                } else {
                    old
                }
            })
            .collect();
    }
}

/// The draft as it is played and saved: a hand-set puzzle has no `kinds`, and others no more than they have pairs.
pub(super) fn finished(mut draft: Draft) -> Draft {
    let pairs = draft
        .layout
        .iter()
        .map(|row| row.matches('*').count())
        .sum::<usize>()
        / 2;
    draft.kinds = (pairs > 0).then(|| draft.kinds.unwrap_or(8).clamp(1, pairs as u16));
    draft
}
