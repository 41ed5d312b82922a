//! Finds levels by name or by path.

use std::path::Path;

use lian_tiles::Level;

use super::{Content, File, Problem};

impl Content {
    /// The level in `levels/<name>.ron`.
    pub(crate) fn level(&self, name: &str) -> Result<Level, Problem> {
        parse(&self.find(&format!("levels/{name}"), &["ron"], Level::MAX_BYTES)?)
    }

    /// The level with this name, or else the one in this file.
    pub(crate) fn level_or_file(&self, name_or_path: &Path) -> Result<Level, Problem> {
        let names = self.names_in("levels");
        match names.iter().find(|&name| name_or_path == Path::new(name)) {
            Some(name) => self.level(name),
            None if name_or_path.exists() => parse(&File::read(name_or_path, Level::MAX_BYTES)?),
            None => {
                let cause = format!("there is no such level or file; the levels are {}", names.join(", "));
                Err(Problem::new(name_or_path, cause))
            }
        }
    }
}

fn parse(file: &File) -> Result<Level, Problem> {
    Level::from_ron(&file.bytes).map_err(|error| file.problem(error))
}
