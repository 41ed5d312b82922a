//! The commands that Yixin-Board adds to the protocol.

use lian_gomoku::{Point, Size};

use super::{
    brain::{Brain, Error, point},
    coordinates,
    message::Naming,
};
use crate::{Attack, Engine, Limits, Proof, Query, Score, board::MAX_POINTS, threads::cores};

/// Whether lines up to `DONE` follow the command.
pub(super) fn takes_list(word: &str) -> bool {
    let is_about_a_position = word.contains("DATABASE") && word != "YXSETDATABASE";
    [
        "YXBOARD",
        "YXBLOCK",
        "YXBLOCKUNDO",
        "YXBLOCKPATH",
        "YXBLOCKPATHUNDO",
    ]
    .contains(&word)
        || word.starts_with("YXSOOSORVSTEP") && word != "YXSOOSORVSTEP1"
        || word.starts_with("YX") && is_about_a_position
}

/// Parses a command's argument as a count from 1 up.
pub(super) fn count(argument: &str) -> Result<usize, Error> {
    let count = argument.parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| Error::NoCount(argument.chars().take(40).collect()))
}

impl Brain<'_> {
    pub(super) fn answer_yixin(
        &mut self,
        word: &str,
        argument: &str,
        list: &[String],
        limits: &Limits,
    ) -> Result<Option<String>, Error> {
        match word {
            "YXBOARD" => self.set_up(list, false)?,
            "YXBLOCK" | "YXBLOCKUNDO" => {
                let points = self.points(list)?;
                self.blocked.retain(|blocked| !points.contains(blocked));
                self.blocked
                    .extend(points.into_iter().filter(|_| word == "YXBLOCK"));
            }
            "YXBLOCKRESET" => self.blocked.clear(),
            "YXHASHCLEAR" => self.engine = None,
            // Yixin-Board sends these commands automatically after every move.
            "YXBLOCKPATHRESET" | "YXQUERYDATABASEALL" => {}
            _ => return self.reply_to_yixin(word, argument, list, limits).map(Some),
        }
        Ok(None)
    }

    fn reply_to_yixin(
        &mut self,
        word: &str,
        argument: &str,
        list: &[String],
        limits: &Limits,
    ) -> Result<String, Error> {
        match word {
            "YXSHOWFORBID" => self.fouls(),
            "YXSHOWINFO" => {
                self.naming = Naming::RowFirst;
                Ok(format!("MESSAGE INFO MAX_THREAD_NUM {}", cores()))
            }
            "YXNBEST" => self.think(count(argument)?.min(MAX_POINTS), limits),
            "YXBALANCEONE" | "YXBALANCETWO" => {
                self.balance(word == "YXBALANCETWO", argument, limits)
            }
            "YXSEARCHDEFEND" => self.show_defences(limits),
            "YXSWAP2STEP1" | "YXSWAP2STEP2" | "YXSWAP2STEP3" => self.swap2_step(word, limits),
            _ => match word
                .strip_prefix("YXSOOSORVSTEP")
                .and_then(|step| step.parse().ok())
            {
                Some(step @ 1..=6) => self.soosyrv_step(step, argument, list, limits),
                _ => Err(Error::Unknown(word.chars().take(40).collect())),
            },
        }
    }

    pub(super) fn size(&mut self) -> Result<Size, Error> {
        Ok(self.position()?.board.size())
    }

    pub(super) fn points(&mut self, list: &[String]) -> Result<Vec<Point>, Error> {
        let size = self.size()?;
        list.iter().map(|line| point(line, size)).collect()
    }

    fn fouls(&mut self) -> Result<String, Error> {
        let (rule, size, position) = (self.rule()?, self.size()?, self.position()?);
        let fouls = size
            .points()
            .filter(|&point| position.foul(point, rule).is_some());
        let fouls = fouls.map(|point| format!("{:02}{:02}", point.col(), size.row_from_top(point)));
        Ok(format!("FORBID {}.", fouls.collect::<String>()))
    }

    /// Plays one move or two, after which the engine's side has the score in `argument`, or an even game.
    fn balance(&mut self, is_pair: bool, argument: &str, limits: &Limits) -> Result<String, Error> {
        let target = if argument.is_empty() {
            Ok(0)
        } else {
            argument.parse::<i16>()
        };
        let target = Score(
            target
                .map_err(|_| Error::NoScore(argument.chars().take(40).collect()))?
                .into(),
        );
        let (rule, size) = (self.rule()?, self.size()?);
        let query = Query::new(self.position()?.clone(), rule).without(self.blocked.clone());
        let line = Engine::new(1 << 20)
            .balance(&query, is_pair, target, limits)
            .ok_or(Error::Full)?;
        let moves = line
            .moves
            .iter()
            .map(|&point| self.play(&coordinates(point, size)));
        Ok(moves.collect::<Result<Vec<_>, _>>()?.join(" "))
    }

    /// Tells Yixin-Board to cross out every move that loses to the opponent's threat, and then
    /// moves.
    fn show_defences(&mut self, limits: &Limits) -> Result<String, Error> {
        let (rule, size, position) = (self.rule()?, self.size()?, self.position()?);
        let found = Attack::Threes.defences(position, rule, &limits.divided(2));
        let loses = |point: &Point| {
            let stands = found.holding.contains(point) || found.undecided.contains(point);
            matches!(found.threat, Proof::Win(_)) && position.board.get(*point).is_none() && !stands
        };
        let losing = size.points().filter(loses);
        let crosses: String = losing
            .map(|point| format!("MESSAGE REALTIME LOSE {}\n", coordinates(point, size)))
            .collect();
        Ok(crosses + &self.think(found.holding.len().max(1), &limits.divided(2))?)
    }
}
