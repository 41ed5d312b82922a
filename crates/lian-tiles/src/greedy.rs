//! Looks for a solution by taking each pair as soon as it is found. That clears most boards, far
//! sooner than the solver does.

use rand::{rngs::ChaCha8Rng, seq::SliceRandom};

use crate::{Face, Grid, Pair, Pos, Shift, Slide};

impl Grid {
    /// Plays one game, looking at the tiles in a random order. Returns its moves if they clear the
    /// board with no fuse going off.
    pub(crate) fn clear_greedily(&self, shift: Shift, rng: &mut ChaCha8Rng) -> Option<Vec<Pair>> {
        let tiles = self.tiles_by_face();
        let places = |same: &[(Pos, Face)]| Vec::from_iter(same.iter().map(|&(pos, _)| pos));
        let mut faces = Vec::from_iter(tiles.chunk_by(|a, b| a.1 == b.1).map(places));
        faces.shuffle(rng);
        faces.iter_mut().for_each(|places| places.shuffle(rng));
        let (mut board, mut moves) = (self.clone(), Vec::new());
        let (mut face, mut failures) = (0, 0);
        while moves.len() * 2 < tiles.len() {
            face = (face + 1) % faces.len();
            let defusing = (failures == 0)
                .then(|| board.defusing_move(&faces))
                .flatten();
            let usual = || Some((face, board.first_move_among(&faces[face])?));
            let Some((face, pair)) = defusing.or_else(usual) else {
                failures += 1;
                if failures == faces.len() {
                    return None;
                }
                continue;
            };
            faces[face].retain(|&pos| pos != pair.0 && pos != pair.1);
            let mut explosions = Vec::new();
            board.remove_pair(pair, &mut Vec::new());
            board.shorten_fuses(&mut explosions);
            if !explosions.is_empty() {
                return None;
            }
            board.slide(shift, |Slide { from, to }| {
                let mut places = faces.iter_mut().flatten();
                if let Some(pos) = places.find(|pos| **pos == from) {
                    *pos = to;
                }
            });
            moves.push(pair);
            failures = 0;
        }
        Some(moves)
    }

    /// A move that takes a firecracker, with the index of its face in `faces`.
    fn defusing_move(&self, faces: &[Vec<Pos>]) -> Option<(usize, Pair)> {
        self.fuses().find_map(|(fuse, _)| {
            let face = faces.iter().position(|places| places.contains(&fuse))?;
            let is_partner = |&&other: &&Pos| {
                other != fuse && self.connects(fuse, other) && self.refusal_at(other).is_none()
            };
            Some((face, (fuse, *faces[face].iter().find(is_partner)?)))
        })
    }

    fn first_move_among(&self, same_face: &[Pos]) -> Option<Pair> {
        let is_free = |pos: &Pos| self.refusal_at(*pos).is_none();
        let mut firsts = same_face.iter().enumerate().filter(|(_, a)| is_free(a));
        firsts.find_map(|(index, &a)| {
            let mut seconds = same_face[index + 1..].iter().copied();
            let b = seconds.find(|b| self.connects(a, *b) && is_free(b))?;
            Some((a, b))
        })
    }
}
