//! What the fuzz targets share.

pub mod audio;
pub mod content;

use lian_gomoku::record::{self, NodeId, Options, Target};

/// Reads `bytes` as they are and after `start`, which leads to one format's reader. What opens must survive as SGF.
pub fn record(start: &[u8], bytes: &[u8]) {
    for file in [bytes, &[start, bytes].concat()] {
        let Ok(collection) = record::open(file, &Options::default()) else {
            continue;
        };
        assert_eq!(collection.games.len(), collection.numbers.len());
        let few = &collection.games[..collection.games.len().min(4)];
        for target in [Target::Pos, Target::Library(record::Encoding::GBK)] {
            _ = target.losses(few);
        }
        for game in few {
            let line: Vec<_> = game.continuation(NodeId::ROOT).collect();
            _ = (game.game(&line), game.to_psq(), game.to_binary_pos());
            if let Ok(library) = game.to_library(record::Encoding::UTF_8) {
                record::read(&library.bytes).unwrap();
            }
            let sgf = game.to_sgf();
            let again =
                record::read(sgf.as_bytes()).unwrap_or_else(|error| panic!("{error}: {sgf:?}"));
            assert_eq!(again.len(), 1, "{sgf:?}");
            assert_eq!(
                (again[0].to_pos(), again[0].verdict()),
                (game.to_pos(), game.verdict()),
                "{sgf:?}"
            );
        }
    }
}
